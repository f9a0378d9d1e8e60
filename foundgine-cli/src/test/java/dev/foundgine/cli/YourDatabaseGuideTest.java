package dev.foundgine.cli;

import static dev.foundgine.cli.Manual.blocks;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.syntax.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/your-database.md} in a shell, as the user of {@code docs/connections.md}. */
class YourDatabaseGuideTest {
  private static final String MUSIC =
      """
      CREATE TABLE artist (artist_id int PRIMARY KEY, name text);
      CREATE TABLE album (album_id int PRIMARY KEY, title text, artist_id int REFERENCES artist);
      COMMENT ON TABLE album IS 'A record that we sell.';
      INSERT INTO artist VALUES (1, 'The Quiet Ones');
      INSERT INTO album VALUES (1, 'Low Tide', 1);
      """;

  /** Serves on a free port, in the shell's own process so that ending the shell ends it. */
  private static final String COMMAND =
      """
      set -euo pipefail
      foundgine() {
        local java=("$JAVA" -XX:TieredStopAtLevel=1 dev.foundgine.cli.Main)
        if [[ $1 == serve ]]; then echo "$TOKEN" >token; exec "${java[@]}" "$@" --port 0; fi
        "${java[@]}" "$@" >"$1.out"
        [[ $1 != token ]] || cat token.out
      }
      """;

  @Test
  void leadsFromADatabaseToAnAgentsAnswer(@TempDir Path folder) throws IOException {
    var url =
        EmbeddedDatabase.shared()
            .createDatabase(MUSIC + blocks("connections.md", "sql"))
            .replaceFirst("//.*@", "//foundgine:choose%20one@");
    var commands = blocks("your-database.md", "sh").replaceFirst("postgresql://[^']*", url);
    var errors = folder.resolve("errors");
    var builder = new ProcessBuilder("bash", "-c", COMMAND + commands);
    builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    var shell = builder.directory(folder.toFile()).redirectError(errors.toFile()).start();
    try {
      var serving = shell.inputReader(UTF_8).readLine();
      assertThat(serving).as(Files.readString(errors)).startsWith("Serving");
      var settings =
          blocks("your-database.md", "json")
              .replace("8080", serving.replaceFirst(".*127.0.0.1:(\\d+).*", "$1"))
              .replace("TOKEN", Files.readString(folder.resolve("token")).strip());

      assertThat(folder.resolve("foundgine.yaml"))
          .content()
          .contains(blocks("your-database.md", "yaml"));
      assertThat(Files.readString(folder.resolve("init.out")))
          .containsIgnoringWhitespaces(blocks("your-database.md", "json"));
      assertThat(folder.resolve("query.out")).content().contains("Low Tide", "The Quiet Ones");
      assertThat(askForAlbums(settings)).contains("Low Tide");
    } finally {
      shell.destroyForcibly();
    }
  }

  private static String askForAlbums(String settings) {
    var servers = Json.asObject(Json.asObject(Json.parse(settings)).get("mcpServers"));
    var server = Json.asObject(servers.get("foundgine"));
    var url = URI.create((String) server.get("url"));
    var request = HttpRequest.newBuilder();
    Json.asObject(server.get("headers"))
        .forEach((name, value) -> request.header(name, (String) value));
    var transport =
        HttpClientStreamableHttpTransport.builder("http://" + url.getAuthority())
            .endpoint(url.getPath())
            .customizeClient(http -> http.proxy(HttpClient.Builder.NO_PROXY))
            .requestBuilder(request)
            .build();
    try (var client = McpClient.sync(transport).build()) {
      var call = CallToolRequest.builder("foundgine_query").arguments(Map.of("resource", "album"));
      return client.callTool(call.build()).content().toString();
    }
  }
}
