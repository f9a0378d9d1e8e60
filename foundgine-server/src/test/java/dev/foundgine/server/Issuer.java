package dev.foundgine.server;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.foundgine.syntax.Json;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** An OAuth issuer on loopback. */
final class Issuer {
  static final RSAKey KEY = generate("first");
  static final RSAKey NEXT_KEY = generate("second");

  final String url;
  final AtomicInteger fetches = new AtomicInteger();

  /** Null while the issuer is down. */
  volatile JWK published = KEY;

  Issuer(String discoveryPath) {
    var server =
        Library.VERTX
            .createHttpServer()
            .requestHandler(
                request -> {
                  var own = "http://" + request.authority();
                  var key = published;
                  if (key == null) {
                    request.response().setStatusCode(503).end();
                  } else if (request.path().equals(discoveryPath)) {
                    request
                        .response()
                        .end(
                            Json.text(
                                Json.object("issuer", own + "/realm", "jwks_uri", own + "/keys")));
                  } else if (request.path().equals("/keys")) {
                    fetches.incrementAndGet();
                    request.response().end(new JWKSet(key).toString());
                  } else {
                    request.response().setStatusCode(404).end();
                  }
                });
    url = "http://127.0.0.1:" + server.listen(0, "127.0.0.1").await().actualPort() + "/realm";
  }

  Issuer() {
    this("/realm/.well-known/openid-configuration");
  }

  /** The end of a model that trusts this issuer. */
  String auth() {
    return """
        auth:
          jwt:
            issuer: %s
            audience: shop
            claims: {role: access.roles, tenant: "https://shop.example/tenant", attributes: {aisle: region}}
        """
        .formatted(url);
  }

  /** A guest's claims, but for {@code changes}, a JSON object in which null removes a claim. */
  Payload claims(String changes) {
    var claims =
        Json.object(
            "iss",
            url,
            "aud",
            "shop",
            "sub",
            "u-1",
            "exp",
            Instant.now().getEpochSecond() + 7200,
            "access",
            Json.object("roles", "guest"),
            "https://shop.example/tenant",
            "north",
            "region",
            "A");
    Json.asObject(Json.parse(changes))
        .forEach((name, value) -> claims.compute(name, (same, old) -> value));
    return new Payload(Json.text(claims));
  }

  String token(RSAKey key, String changes) throws JOSEException {
    return sign(JWSAlgorithm.RS256, key.getKeyID(), new RSASSASigner(key), changes);
  }

  String sign(JWSAlgorithm algorithm, String keyId, JWSSigner signer, String changes)
      throws JOSEException {
    var token =
        new JWSObject(new JWSHeader.Builder(algorithm).keyID(keyId).build(), claims(changes));
    token.sign(signer);
    return token.serialize();
  }

  private static RSAKey generate(String id) {
    try {
      return new RSAKeyGenerator(2048).keyID(id).algorithm(JWSAlgorithm.RS256).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }
}
