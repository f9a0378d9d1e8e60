package dev.foundgine.authorization;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Claims;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A decision, and the caller and policy that it holds for. The gate checks it before any SQL. */
public final class AuthorizationBinding {
  private final Decision decision;
  private final Caller caller;
  private final Claims claims;

  AuthorizationBinding(Decision decision, Caller caller, Claims claims) {
    this.decision = decision;
    this.caller = caller;
    this.claims = claims;
  }

  /** A digest of {@code subject} and of everything about a caller that decides what it may see. */
  public static String digest(String subject, Caller caller, Claims claims) {
    return Digests.fingerprint(
        subject,
        caller.id(),
        caller.role(),
        Objects.requireNonNullElse(caller.tenant(), ""),
        sorted(caller.attributes()),
        sorted(claims.values()));
  }

  private static String sorted(Map<String, Object> values) {
    return values.isEmpty() ? "" : Json.text(new TreeMap<>(values));
  }

  public Decision decision() {
    return decision;
  }

  public Caller caller() {
    return caller;
  }

  /** A digest of the caller, the policy's version and the decision. */
  public String fingerprint() {
    return "auth:" + digest(decision.fingerprint(), caller, claims);
  }
}
