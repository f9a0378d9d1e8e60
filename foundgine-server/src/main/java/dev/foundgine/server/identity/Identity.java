package dev.foundgine.server.identity;

import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a request's credentials into its caller. */
public final class Identity {
  private static final String BEARER = "Bearer ";

  private final Engine engine;
  private final @Nullable String demoActor;

  public Identity(Engine engine, @Nullable String demoActor) {
    this.engine = engine;
    this.demoActor = demoActor;
  }

  /**
   * The caller behind a request's {@code Authorization} headers. Only a request with none at all is
   * the demo actor's.
   *
   * @throws Refusal if there is no such caller
   */
  public Caller caller(List<String> authorization) {
    if (authorization.isEmpty()) {
      if (demoActor == null) {
        throw unauthenticated("missing_token", "The request has no bearer token.");
      }
      return engine.actor(demoActor).orElseThrow(Identity::unknownToken);
    }
    var header = authorization.getFirst();
    if (authorization.size() > 1 || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      throw unauthenticated("invalid_token", "The Authorization header is not one bearer token.");
    }
    return engine
        .authenticate(header.substring(BEARER.length()).strip())
        .orElseThrow(Identity::unknownToken);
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

  private static Refusal unknownToken() {
    return unauthenticated("invalid_token", "The bearer token is not that of any actor.");
  }

  private static Refusal unauthenticated(String code, String message) {
    var hint = "Send 'Authorization: Bearer <token>', with a token from 'foundgine token'.";
    return new Refusal(Status.UNAUTHENTICATED, new Problem(code, "", message, hint));
  }
}
