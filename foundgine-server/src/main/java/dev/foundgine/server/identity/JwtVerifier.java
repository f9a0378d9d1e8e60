package dev.foundgine.server.identity;

import static com.nimbusds.jose.JWSAlgorithm.ES256;
import static com.nimbusds.jose.JWSAlgorithm.ES384;
import static com.nimbusds.jose.JWSAlgorithm.ES512;
import static com.nimbusds.jose.JWSAlgorithm.PS256;
import static com.nimbusds.jose.JWSAlgorithm.PS384;
import static com.nimbusds.jose.JWSAlgorithm.PS512;
import static com.nimbusds.jose.JWSAlgorithm.RS256;
import static com.nimbusds.jose.JWSAlgorithm.RS384;
import static com.nimbusds.jose.JWSAlgorithm.RS512;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import dev.foundgine.capacity.Heap;
import dev.foundgine.model.Caller;
import dev.foundgine.model.JwtSettings;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.text.ParseException;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;

/** Turns JWTs into the callers of one model, and remembers those that it has verified. */
final class JwtVerifier {
  /** No HMAC: with it, a public key would be taken for a shared secret. */
  private static final Set<JWSAlgorithm> ALGORITHMS =
      Set.of(RS256, RS384, RS512, PS256, PS384, PS512, ES256, ES384, ES512);

  private static final int BYTES_A_VERDICT = 250;

  private record Verdict(Caller caller, long expiresMillis, IssuerKeys.Held under) {}

  private final Model model;
  private final JwtSettings settings;
  private final IssuerKeys keys;
  private final Clock clock;
  private final Cache<String, Verdict> verdicts =
      Caffeine.newBuilder()
          .maximumWeight(Heap.TOKENS.bytes())
          .<String, Verdict>weigher(
              (token, verdict) ->
                  BYTES_A_VERDICT
                      + token.length() * (verdict.caller().attributes().isEmpty() ? 1 : 3))
          .build();

  JwtVerifier(Model model, JwtSettings settings, IssuerKeys keys, Clock clock) {
    this.model = model;
    this.settings = settings;
    this.keys = keys;
    this.clock = clock;
  }

  IssuerKeys keys() {
    return keys;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two models whole would cost every request.
  boolean isFor(Model other) {
    return model == other;
  }

  /** The caller of a token that was verified under the keys now in force, and has not expired. */
  @SuppressWarnings("ReferenceEquality") // Each fetch of the keys ends the verdicts before it.
  Optional<Caller> recall(String token, boolean mayWait) {
    var verdict = verdicts.getIfPresent(token);
    return verdict != null
            && clock.millis() < verdict.expiresMillis()
            && verdict.under() == keys.current(mayWait)
        ? Optional.of(verdict.caller())
        : Optional.empty();
  }

  Caller verify(String token, boolean mayWait) {
    JWSObject jwt;
    TokenClaims claims;
    try {
      jwt = JWSObject.parse(token);
      // Read here, because Nimbus would round a long number in a claim.
      claims = new TokenClaims(Json.asObject(Json.parse(jwt.getPayload().toBytes())), settings);
    } catch (ParseException | RuntimeException e) {
      // Nimbus has unchecked failures too, as for a header of "null".
      throw Identity.invalidToken("The bearer token is neither an actor's nor a signed JWT.");
    }
    if (!ALGORITHMS.contains(jwt.getHeader().getAlgorithm())) {
      throw Identity.invalidToken("The token's algorithm is not RSA or ECDSA.");
    }
    claims.check(clock.millis());
    var held = keys.current(mayWait);
    if (!isSigned(jwt, held.keys())) {
      if (mayWait) {
        // The issuer may have a new key.
        keys.refresh()
            .ifPresent(
                fetch -> {
                  throw new KeysPending(fetch);
                });
      }
      throw Identity.invalidToken("The token's signature is not that of any of the issuer's keys.");
    }
    var caller = claims.caller(model);
    verdicts.put(token, new Verdict(caller, claims.expiresMillis(), held));
    return caller;
  }

  private static boolean isSigned(JWSObject jwt, JWKSet keys) {
    var selector =
        new JWSVerificationKeySelector<SecurityContext>(ALGORITHMS, new ImmutableJWKSet<>(keys));
    try {
      for (var key : selector.selectJWSKeys(jwt.getHeader(), null)) {
        if (jwt.verify(new DefaultJWSVerifierFactory().createJWSVerifier(jwt.getHeader(), key))) {
          return true;
        }
      }
      return false;
    } catch (JOSEException e) {
      return false;
    }
  }
}
