// PostGraphile in production mode, on Node's own HTTP server, with no authentication
// and no policy. bench/run copies this file to where the packages are installed.
import cluster from "node:cluster";
import { createServer } from "node:http";
import { availableParallelism } from "node:os";
import { postgraphile } from "postgraphile";
import { makePgService } from "postgraphile/adaptors/pg";
import { grafserv } from "postgraphile/grafserv/node";
import { PostGraphileAmberPreset } from "postgraphile/presets/amber";
import { PostGraphileConnectionFilterPreset } from "postgraphile-plugin-connection-filter";

const { BENCH_DATABASE_URL, BENCH_PORT, BENCH_PROCESSES } = process.env;

// As many processes as Foundgine has event loops.
const processes = Number(BENCH_PROCESSES ?? Math.max(1, Math.floor(availableParallelism() / 2)));

if (cluster.isPrimary && processes > 1) {
  for (let i = 0; i < processes; i++) cluster.fork();
} else {
  const instance = postgraphile({
    // The filter plugin gives it ">=".
    extends: [PostGraphileAmberPreset, PostGraphileConnectionFilterPreset],
    pgServices: [makePgService({ connectionString: BENCH_DATABASE_URL, schemas: ["public"] })],
    // Plain lists are less work than Relay's connections.
    schema: { defaultBehavior: "+list -connection" },
    grafserv: { graphiql: false, graphqlOverGET: true, watch: false, websockets: false },
    grafast: { explain: false },
  });
  await instance.getSchema();
  const server = createServer();
  await instance.createServ(grafserv).addTo(server);
  server.listen(Number(BENCH_PORT), "127.0.0.1");
}
