// Uses the demo server at argv[2] through the official TypeScript clients, old and new.
import assert from "node:assert/strict";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const url = new URL(process.argv[2]);
const name = { name: "conformance", version: "1" };
const as = (token) => ({ requestInit: { headers: { Authorization: `Bearer ${token}` } } });

async function check(label, newClient, Transport) {
  await assert.rejects(newClient().connect(new Transport(url, as("wrong"))));

  const client = newClient();
  await client.connect(new Transport(url, as("demo-agent-42")));
  const call = async (tool, args) => {
    const result = await client.callTool({ name: tool, arguments: args });
    return { isError: result.isError, ...JSON.parse(result.content[0].text) };
  };

  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "foundgine_query"));
  assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));

  const overview = await call("foundgine_capabilities", {});
  assert.ok(overview.capabilities.includes("supplier.query"));

  const found = await call("foundgine_query", { resource: "supplier", where: { id: "sup-118" } });
  assert.equal(found.data[0].name, "Lonestar Components");

  const refused = await call("foundgine_query", { resource: "supplier", orderBy: ["negotiatedCost"] });
  assert.deepEqual([refused.status, refused.isError], ["denied", true]);

  const write = await call("foundgine_mutate", { operation: "delete", resource: "supplier", idempotencyKey: "k" });
  assert.deepEqual([write.status, write.isError], ["denied", true]);

  await client.close();
  console.log(`ok      TypeScript client ${label}`);
}

await check("1.x", () => new ClientV1(name), TransportV1);
await check("2.x, with a handshake", () => new Client(name), StreamableHTTPClientTransport);
await check(
  "2.x, revision 2026-07-28",
  () => new Client(name, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  StreamableHTTPClientTransport,
);
