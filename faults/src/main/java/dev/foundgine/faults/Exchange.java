package dev.foundgine.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request that has been sent. The blocking client leaves the most of the cores to the server. */
final class Exchange {
  private static final JsonMapper JSON = new JsonMapper();

  static {
    System.setProperty("http.maxConnections", "100");
  }

  private final HttpURLConnection connection;

  /** Sends {@code intent}, which is written with single quotes. */
  Exchange(ServerProcess server, int tenant, String intent, Duration patience) throws IOException {
    var body = intent.replace('\'', '"').getBytes(UTF_8);
    connection =
        (HttpURLConnection) server.base().resolve("/foundgine/execute").toURL().openConnection();
    connection.setRequestProperty("Authorization", "Bearer token-" + tenant);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setReadTimeout((int) patience.toMillis());
    connection.setDoOutput(true);
    // Otherwise the client would quietly send it again when the connection drops.
    connection.setFixedLengthStreamingMode(body.length);
    try (var out = connection.getOutputStream()) {
      out.write(body);
    }
  }

  JsonNode answer() throws IOException {
    boolean refused = connection.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
    try (var in = refused ? connection.getErrorStream() : connection.getInputStream()) {
      var body = in == null ? new byte[0] : in.readAllBytes();
      if (body.length != connection.getContentLength()) {
        throw new IOException("The answer was cut short.");
      }
      return JSON.readTree(body);
    }
  }

  void hangUp() {
    connection.disconnect();
  }
}
