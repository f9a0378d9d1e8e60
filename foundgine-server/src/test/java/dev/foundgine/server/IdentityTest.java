package dev.foundgine.server;

import static dev.foundgine.server.HttpRoutesTest.FIRST_BOOK;
import static dev.foundgine.server.Library.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {
  private static final Server DEMO = Library.serve(Library.ENGINE, "sam");

  @Test
  void callersWhoAskAtOnceEachGetTheirOwnRows() {
    var responses =
        IntStream.range(0, 40)
            .mapToObj(
                turn ->
                    new Call(SERVER, "/foundgine/execute")
                        .as(turn % 2 == 0 ? "nora" : "sam")
                        .start("POST", BodyPublishers.ofString(FIRST_BOOK)))
            .toList();

    for (int turn = 0; turn < responses.size(); turn++) {
      assertThat(Library.await(responses.get(turn)).at("data", 0, "title"))
          .isEqualTo(turn % 2 == 0 ? "Tides" : "Deserts");
    }
  }

  @ParameterizedTest
  @CsvSource({"POST, /foundgine/execute", "POST, /mcp", "GET, /foundgine/capabilities"})
  void aRequestWithNoTokenIsChallenged(String method, String path) {
    var response = new Call(SERVER, path).send(method, BodyPublishers.ofString(FIRST_BOOK));

    assertThat(response.status()).isEqualTo(401);
    assertThat(response.at("status")).isEqualTo("unauthenticated");
    assertThat(response.header("WWW-Authenticate")).isEqualTo("Bearer realm=\"foundgine\"");
  }

  @Test
  void theDemoActorServesOnlyRequestsWithNoToken() {
    assertThat(execute().post(FIRST_BOOK).at("data", 0, "title")).isEqualTo("Deserts");
    assertThat(execute().as("nora").post(FIRST_BOOK).at("data", 0, "title")).isEqualTo("Tides");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer wrong", "Bearer", "", "Basic token-nora", "token-nora"})
  void aWrongTokenNeverBecomesTheDemoActor(String authorization) {
    var response = execute().header("Authorization", authorization).post(FIRST_BOOK);

    assertThat(response.status()).isEqualTo(401);
    assertThat(response.header("WWW-Authenticate")).contains("invalid_token");
    assertThat(response.http().body()).doesNotContain("wrong", "nora");
  }

  @Test
  void twoTokensAreNone() {
    assertThat(execute().as("nora").as("sam").post(FIRST_BOOK).status()).isEqualTo(401);
  }

  @Test
  void theSchemeMayHaveAnyLetterCase() {
    var response = execute().header("authorization", "bearer  token-nora").post(FIRST_BOOK);

    assertThat(response.at("data", 0, "title")).isEqualTo("Tides");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:80, , 200",
    "LOCALHOST, http://localhost:6274, 200",
    "'[::1]:8080', https://127.0.0.1, 200",
    "shop.example, , 403",
    "localhost.shop.example, , 403",
    "127.0.0.1.shop.example, , 403",
    "localhost, http://shop.example, 403",
    "localhost, http://localhost.shop.example, 403",
    "localhost, null, 403"
  })
  void onLoopbackAForeignHostOrOriginIsRefused(String host, String origin, int status)
      throws IOException {
    var response =
        Call.raw(
            DEMO,
            "GET /foundgine/capabilities HTTP/1.1\nConnection: close\nHost: %s\n%s\n"
                .formatted(host, origin == null ? "" : "Origin: " + origin + "\n"));

    assertThat(response).startsWith("HTTP/1.1 " + status);
  }

  private static Call execute() {
    return new Call(DEMO, "/foundgine/execute");
  }
}
