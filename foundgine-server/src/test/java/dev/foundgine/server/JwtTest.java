package dev.foundgine.server;

import static dev.foundgine.server.Issuer.KEY;
import static dev.foundgine.server.Issuer.NEXT_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.foundgine.answer.Refusal;
import dev.foundgine.server.identity.Identity;
import dev.foundgine.server.identity.KeysPending;
import dev.foundgine.syntax.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JwtTest {
  private static final Issuer ISSUER = new Issuer();
  private static final Server SERVER = serve(ISSUER.auth());

  private volatile Duration later = Duration.ZERO;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | [{"name":"Rope"}] | {}
          200 | [{"name":"Sand"}] | {"https://shop.example/tenant": "south"}
          200 | "data":[]         | {"region": null}
          200 | Rope              | {"aud": ["other", "shop"], "access": {"roles": ["offline", "guest"]}}
          200 | Twin              | {"sub": "local", "access": {"roles": "clerk"}}
          401 | expired           | {"exp": 1700000000}
          401 | exp               | {"exp": null}
          401 | not valid yet     | {"nbf": 99999999999}
          401 | audience          | {"aud": "other"}
          401 | audience          | {"aud": null}
          401 | another issuer    | {"iss": "http://127.0.0.1/other"}
          401 | sub               | {"sub": " "}
          401 | sub               | {"sub": "a\\u0000"}
          401 | tenant            | {"https://shop.example/tenant": ["north", "south"]}
          401 | own actors        | {"sub": "gus"}
          401 | own actors        | {"sub": "local"}
          403 | unknown_role      | {"access": null}
          403 | several_roles     | {"access": {"roles": ["guest", "clerk"]}}
          """)
  void claimsMakeTheCaller(int status, String text, String changes) throws JOSEException {
    var response = read(SERVER, ISSUER.token(KEY, changes));

    assertThat(response.http().body()).contains(text);
    assertThat(response.status()).isEqualTo(status);
  }

  @Test
  void onlyTheIssuersOwnSignatureCounts() throws JOSEException {
    var id = KEY.getKeyID();
    var good = ISSUER.token(KEY, "{}").split("\\.", 3);
    var tokens =
        List.of(
            new PlainObject(ISSUER.claims("{}")).serialize(),
            ISSUER.sign(
                JWSAlgorithm.HS256, id, new MACSigner(KEY.toPublicKey().getEncoded()), "{}"),
            ISSUER.sign(JWSAlgorithm.RS512, id, new RSASSASigner(KEY), "{}"),
            ISSUER.sign(JWSAlgorithm.RS256, id, new RSASSASigner(NEXT_KEY), "{}"),
            good[0] + "." + ISSUER.claims("{\"region\": \"B\"}").toBase64URL() + "." + good[2],
            good[0] + "." + good[1] + ".",
            "bnVsbA.e30.e30",
            "a.b.c",
            ".");

    assertThat(tokens).allSatisfy(token -> assertThat(read(SERVER, token).status()).isEqualTo(401));
    assertThat(read(SERVER, "token-gus").status()).isEqualTo(200);
  }

  @Test
  void theChallengeLeadsToTheIssuer() {
    var base = "http://127.0.0.1:" + SERVER.port();
    var path = "/.well-known/oauth-protected-resource/mcp";

    assertThat(new Call(SERVER, "/mcp").post("{}").header("WWW-Authenticate"))
        .isEqualTo("Bearer realm=\"foundgine\", resource_metadata=\"" + base + path + "\"");
    var metadata = new Call(SERVER, path).get();
    assertThat(metadata.at("resource")).isEqualTo(base + "/mcp");
    assertThat(metadata.at("authorization_servers")).isEqualTo(List.of(ISSUER.url));
    assertThat(new Call(Shop.SERVER, path).get().status()).isEqualTo(404);
  }

  @Test
  void aNewKeyIsFetchedAndTheOldOnesTokensEnd() throws JOSEException {
    var issuer = new Issuer("/.well-known/oauth-authorization-server/realm");
    var server = serve(issuer.auth());
    var old = issuer.token(KEY, "{}");
    assertThat(read(server, old).status()).isEqualTo(200);

    issuer.published = NEXT_KEY;

    assertThat(read(server, issuer.token(NEXT_KEY, "{}")).at("data", 0, "name")).isEqualTo("Rope");
    for (int turn = 0; turn < 50; turn++) {
      assertThat(read(server, old).status()).isEqualTo(401);
    }
    assertThat(issuer.fetches).hasValueLessThan(25);
  }

  @Test
  void keysMayBeInAFile(@TempDir Path folder) throws Exception {
    var key = new ECKeyGenerator(Curve.P_256).generate();
    var file = Files.writeString(folder.resolve("jwks.json"), "\uFEFF" + new JWKSet(key));
    var server = serve(ISSUER.auth() + "    jwks: " + Json.text(file.toString()));

    assertThat(
            read(server, ISSUER.sign(JWSAlgorithm.ES256, null, new ECDSASigner(key), "{}"))
                .status())
        .isEqualTo(200);
    assertThat(read(server, ISSUER.token(KEY, "{}")).status()).isEqualTo(401);
  }

  @Test
  void aVerdictEndsWithItsTokenOrItsKey() throws JOSEException {
    var issuer = new Issuer();
    var identity = identity(issuer);
    var brief = issuer.token(KEY, "{\"exp\": " + (Instant.now().getEpochSecond() + 50) + "}");
    var lasting = issuer.token(KEY, "{}");
    assertThat(List.of(judge(identity, brief), judge(identity, lasting))).containsOnly("u-1");

    later = Duration.ofSeconds(51);
    assertThat(judge(identity, brief)).isEqualTo("invalid_token");

    issuer.published = NEXT_KEY;
    later = Duration.ofMinutes(6);
    assertThat(judge(identity, lasting)).isEqualTo("invalid_token");
  }

  @Test
  void knownKeysBridgeAnOutageForAnHour() throws JOSEException {
    var issuer = new Issuer();
    var identity = identity(issuer);
    var token = issuer.token(KEY, "{}");
    assertThat(judge(identity, token)).isEqualTo("u-1");

    issuer.published = null;
    later = Duration.ofMinutes(30);
    assertThat(judge(identity, token)).isEqualTo("u-1");

    later = Duration.ofMinutes(61);
    assertThat(judge(identity, token)).isEqualTo("keys_unavailable");
  }

  private Identity identity(Issuer issuer) {
    InstantSource clock = () -> Instant.now().plus(later);
    return new Identity(Shop.engine(issuer.auth()), null, clock.withZone(ZoneOffset.UTC));
  }

  /** The caller's id, or the refusal's code. */
  private static String judge(Identity identity, String token) {
    var header = List.of("Bearer " + token);
    try {
      try {
        return identity.caller(header, true).id();
      } catch (KeysPending pending) {
        Library.await(pending.fetch());
        return identity.caller(header, false).id();
      }
    } catch (Refusal refusal) {
      return refusal.problem().code();
    }
  }

  private static Server serve(String auth) {
    return Library.serve(Shop.engine(auth), null);
  }

  private static Call.Response read(Server server, String token) {
    return new Call(server, "/foundgine/execute")
        .header("Authorization", "Bearer " + token)
        .post("{\"resource\": \"item\", \"select\": [\"name\"]}");
  }
}
