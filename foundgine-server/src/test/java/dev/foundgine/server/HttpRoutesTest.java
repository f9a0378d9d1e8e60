package dev.foundgine.server;

import static dev.foundgine.server.Library.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.syntax.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpRoutesTest {
  static final String FIRST_BOOK =
      "{\"resource\": \"book\", \"select\": [\"title\"], \"where\": {\"id\": 1}}";
  private static final int REQUEST_BYTES = 1 << 20;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | ok                   | {"resource": "book", "where": {"id": 77}}
          400 | invalid              | {"resource": "book", "select": ["titel"]}
          400 | invalid              | {"resource": "book"
          400 | invalid              | ''
          403 | denied               | {"resource": "book", "where": {"cost": 4}}
          403 | denied               | {"resource": "book", "actor": "sam"}
          404 | not_found            | {"resource": "book", "where": {"pick": {"name": "Qqqq"}}}
          413 | limit_exceeded       | {"resource": "book", "limit": 5000}
          422 | clarification_needed | {"resource": "book", "where": {"pick": {"name": "Twin"}}}
          """)
  void eachStatusHasItsHttpStatus(int httpStatus, String status, String intent) {
    var response = execute().post(intent);

    assertThat(response.at("status")).isEqualTo(status);
    assertThat(response.status()).isEqualTo(httpStatus);
    assertThat(response.header("Content-Type")).isEqualTo("application/json");
  }

  @Test
  void aRateLimitAsksTheCallerToComeBack() {
    var server =
        Library.serve(Library.engine(Library.DATABASE, "limits: {requestsPerSecond: 1}"), "nora");

    var refused =
        Stream.generate(() -> new Call(server, "/foundgine/execute").post(FIRST_BOOK))
            .limit(100)
            .filter(response -> response.status() != 200)
            .findFirst()
            .orElseThrow();

    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.code()).isEqualTo("requestsPerSecond");
    assertThat(refused.header("Retry-After")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"application/x-www-form-urlencoded", "multipart/form-data", "text/plain", "x"})
  void aBodyIsJsonWhateverItsContentType(String type) {
    var intent = "{\"resource\": \"book\", \"where\": {\"id\": 1, \"title\": {\"ne\": \"%z&=\"}}}";

    var response = execute().header("Content-Type", type).post(intent);

    assertThat(response.at("data", 0, "title")).isEqualTo("Tides");
  }

  @Test
  void aBodyMayBeginWithAByteOrderMark() {
    assertThat(execute().post("\uFEFF" + FIRST_BOOK + "\r\n").at("data", 0, "title"))
        .isEqualTo("Tides");
  }

  @ParameterizedTest
  @CsvSource({
    "false, 0, 200",
    "false, 1, 413",
    "false, 4000000, 413",
    "true, 0, 200",
    "true, 1, 413",
    "true, 4000000, 413"
  })
  void aBodyMayBeAsLongAsTheLimitAndNoLonger(boolean chunked, int excess, int status) {
    var body =
        (FIRST_BOOK + " ".repeat(REQUEST_BYTES + excess - FIRST_BOOK.length())).getBytes(UTF_8);

    var response =
        execute()
            .send(
                "POST",
                chunked
                    ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
                    : BodyPublishers.ofByteArray(body));

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.http().body()).contains(status == 200 ? "Tides" : "requestBytes");
  }

  @Test
  void aLongBodyIsRefusedBeforeItIsSent() throws IOException {
    var response =
        Call.raw(
            SERVER,
            """
            POST /foundgine/execute HTTP/1.1
            Host: localhost
            Authorization: Bearer token-nora
            Expect: 100-continue
            Content-Length: 9999999999

            """);

    assertThat(response).startsWith("HTTP/1.1 413").contains("requestBytes");
  }

  @Test
  void aClientThatWaitsToContinueIsToldTo() throws IOException {
    var response =
        Call.raw(
            SERVER,
            """
            POST /foundgine/execute HTTP/1.1
            Host: localhost
            Authorization: Bearer token-nora
            Connection: close
            Expect: 100-continue
            Content-Length: %d

            %s\
            """
                .formatted(FIRST_BOOK.length(), FIRST_BOOK));

    assertThat(response).startsWith("HTTP/1.1 100").contains("HTTP/1.1 200", "Tides");
  }

  @Test
  void capabilitiesAreTheCallersOwn() {
    var member = new Call(SERVER, "/foundgine/capabilities").as("nora").get();
    var visitor = new Call(SERVER, "/foundgine/capabilities").as("vic").get();

    assertThat(Json.asArray(member.at("capabilities"))).contains("book.query");
    assertThat(Json.asArray(visitor.at("capabilities"))).isEmpty();
    assertThat(member.header("Cache-Control")).isEqualTo("no-store");
  }

  @ParameterizedTest
  @CsvSource({
    "entity=book, 200, sequels",
    "entity=bok, 400, invalid",
    "actor=nora, 200, book.query",
    "actor=sam, 403, denied"
  })
  void capabilitiesTakeAnEntity(String query, int status, String text) {
    var response = new Call(SERVER, "/foundgine/capabilities?" + query).as("nora").get();

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.http().body()).contains(text);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /foundgine/exec, 404, unknown_route,",
    "POST, /foundgine, 404, unknown_route,",
    "GET, /foundgine/execute, 405, wrong_method, POST",
    "GET, /mcp, 405, wrong_method, POST",
    "DELETE, /mcp, 405, wrong_method, POST",
    "PUT, /health/live, 405, wrong_method, GET"
  })
  void aWrongRouteOrMethodGetsAnAnswer(
      String method, String path, int status, String code, String allow) {
    var response = new Call(SERVER, path).send(method, BodyPublishers.noBody());

    assertThat(response.status()).isEqualTo(status);
    assertThat(response.code()).isEqualTo(code);
    assertThat(response.header("Allow")).isEqualTo(allow);
  }

  @ParameterizedTest
  @CsvSource({
    "/%zz, 0, 0, 400",
    "/foundgine/capabilities?entity=%zz, 0, 0, 400",
    "/health/live?, 5000, 0, 414",
    "/health/live, 0, 9000, 431"
  })
  void aMalformedRequestGetsAnAnswer(String url, int longUrl, int longHeader, int status)
      throws IOException {
    var response =
        Call.raw(
            SERVER,
            """
            GET %s HTTP/1.1
            Host: localhost
            Authorization: Bearer token-nora
            Connection: close
            Padding: x%s

            """
                .formatted(url + "x".repeat(longUrl), "x".repeat(longHeader)));

    assertThat(response).containsPattern("^HTTP/1.[01] " + status).contains("malformed_request");
  }

  private static Call execute() {
    return new Call(SERVER, "/foundgine/execute").as("nora");
  }
}
