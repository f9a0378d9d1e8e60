package dev.foundgine.server.identity;

import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a request's credentials into its caller. */
public final class Identity {
  private static final String BEARER = "Bearer ";

  private final Engine engine;
  private final @Nullable String demoActor;
  private final Clock clock;
  private volatile @Nullable JwtVerifier verifier;

  /** Starts to fetch the issuer's keys, if the model names one. */
  public Identity(Engine engine, @Nullable String demoActor, Clock clock) {
    this.engine = engine;
    this.demoActor = demoActor;
    this.clock = clock;
    verifierInForce();
  }

  /**
   * The caller behind a request's {@code Authorization} headers. Only a request with none at all is
   * the demo actor's.
   *
   * @throws Refusal if there is no such caller
   * @throws KeysPending if it is too early to say, and the request {@code mayWait}
   */
  public Caller caller(List<String> authorization, boolean mayWait) {
    if (authorization.isEmpty()) {
      if (demoActor == null) {
        throw unauthenticated("missing_token", "The request has no bearer token.");
      }
      return engine.actor(demoActor).orElseThrow(Identity::unknownToken);
    }
    var token = bearerToken(authorization);
    if (token == null) {
      throw unauthenticated("invalid_token", "The Authorization header is not one bearer token.");
    }
    var jwts = token.indexOf('.') < 0 ? null : verifierInForce();
    if (jwts == null) {
      return engine.authenticate(token).orElseThrow(Identity::unknownToken);
    }
    return jwts.recall(token, mayWait)
        .or(() -> engine.authenticate(token))
        .orElseGet(() -> jwts.verify(token, mayWait));
  }

  /** The token in a request's {@code Authorization} headers, if they are one bearer token. */
  public static @Nullable String bearerToken(List<String> authorization) {
    var header = authorization.size() == 1 ? authorization.getFirst() : "";
    return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length()).strip()
        : null;
  }

  /** A new model ends every verdict, and keeps the keys if they come from the same place. */
  private @Nullable JwtVerifier verifierInForce() {
    var model = engine.model();
    var settings = model.jwt();
    if (settings == null) {
      return null;
    }
    var known = verifier;
    if (known == null || !known.isFor(model)) {
      var source = new KeySource(settings.issuer(), settings.jwks());
      var keys =
          known != null && known.keys().source().equals(source)
              ? known.keys()
              : new IssuerKeys(source, clock);
      keys.refresh();
      known = new JwtVerifier(model, settings, keys, clock);
      verifier = known;
    }
    return known;
  }

  /**
   * Checks the {@code actor} argument of a request that is not an intent.
   *
   * @throws Refusal if it names anyone but the caller
   */
  public static void confirmActor(Caller caller, @Nullable Object actor) {
    if (actor != null && !caller.id().equals(actor)) {
      throw Refusal.denied(
          "identity_in_request",
          "actor",
          "'actor' is not the authenticated actor.",
          "Remove it: identity comes from the bearer token.");
    }
  }

  static Refusal invalidToken(String message) {
    return new Refusal(
        Status.UNAUTHENTICATED,
        new Problem("invalid_token", "", message, "Get a new token from the issuer."));
  }

  private static Refusal unknownToken() {
    return unauthenticated("invalid_token", "The bearer token is not that of any actor.");
  }

  private static Refusal unauthenticated(String code, String message) {
    var hint = "Send 'Authorization: Bearer <token>', with a token from 'foundgine token'.";
    return new Refusal(Status.UNAUTHENTICATED, new Problem(code, "", message, hint));
  }
}
