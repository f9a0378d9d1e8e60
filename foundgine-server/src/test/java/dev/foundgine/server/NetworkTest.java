package dev.foundgine.server;

import static dev.foundgine.server.Library.ENGINE;
import static dev.foundgine.server.Library.VERTX;
import static dev.foundgine.server.Library.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foundgine.server.console.Console;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS, CORS and the public address. */
class NetworkTest {
  private static final String APP = "https://app.example";

  @TempDir Path folder;

  @Test
  void onlyANamedOriginMayReadAnswers() {
    var open =
        await(
            Server.start(
                VERTX,
                ENGINE,
                new ServerSettings(
                    "127.0.0.1", 0, null, null, Set.of(APP), null, Console.Demo.NONE)));

    assertThat(preflight(open, APP).status()).isEqualTo(204);
    assertThat(preflight(open, APP).header("Access-Control-Allow-Headers"))
        .contains("Authorization");
    var answer = new Call(open, "/foundgine/capabilities").as("nora").header("Origin", APP).get();
    assertThat(answer.status()).isEqualTo(200);
    assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo(APP);
    assertThat(preflight(open, APP + ".other.example").header("Access-Control-Allow-Origin"))
        .isNull();
    assertThat(preflight(Library.SERVER, APP).header("Access-Control-Allow-Origin")).isNull();
    assertThat(
            preflight(Library.SERVER, "http://localhost:3000")
                .header("Access-Control-Allow-Origin"))
        .isNull();
  }

  @Test
  void behindAProxyTheChallengeNamesThePublicAddress() {
    var settings =
        new ServerSettings(
            "127.0.0.1", 0, null, null, Set.of(), URI.create(APP), Console.Demo.NONE);
    var server = await(Server.start(VERTX, Shop.engine(new Issuer().auth()), settings));

    assertThat(new Call(server, "/foundgine/capabilities").get().header("WWW-Authenticate"))
        .endsWith("\"" + APP + "/.well-known/oauth-protected-resource\"");
  }

  @Test
  void servesHttps() throws Exception {
    var store = selfSigned();
    var certificate = pem("CERTIFICATE", store.getCertificate("own").getEncoded());
    var key = pem("PRIVATE KEY", store.getKey("own", "secret".toCharArray()).getEncoded());
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    var tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    var server = startWith(certificate, key);

    try (var client = HttpClient.newBuilder().sslContext(tls).build()) {
      var request =
          HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + server.port() + "/health/live"));
      assertThat(client.send(request.build(), BodyHandlers.ofString()).statusCode()).isEqualTo(200);
    }
    assertThatThrownBy(() -> startWith(key, certificate))
        .hasCauseInstanceOf(StartException.class)
        .hasMessageContaining("PEM");
  }

  private static Server startWith(Path certificate, Path key) {
    var tls = new ServerSettings.Tls(certificate, key);
    return await(
        Server.start(
            VERTX,
            ENGINE,
            new ServerSettings("127.0.0.1", 0, null, tls, Set.of(), null, Console.Demo.NONE)));
  }

  private KeyStore selfSigned() throws Exception {
    var file = folder.resolve("own.p12");
    var keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    new ProcessBuilder(
            keytool.toString(),
            "-genkeypair",
            "-alias",
            "own",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=ip:127.0.0.1",
            "-storepass",
            "secret",
            "-keystore",
            file.toString())
        .start()
        .waitFor();
    return KeyStore.getInstance(file.toFile(), "secret".toCharArray());
  }

  private Path pem(String kind, byte[] content) throws Exception {
    return Files.writeString(
        folder.resolve(kind + ".pem"),
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content)));
  }

  private static Call.Response preflight(Server server, String origin) {
    return new Call(server, "/mcp")
        .header("Origin", origin)
        .header("Access-Control-Request-Method", "POST")
        .send("OPTIONS", BodyPublishers.noBody());
  }
}
