package dev.foundgine.authorization;

import dev.foundgine.model.Caller;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Json;
import java.util.Objects;
import java.util.TreeMap;

/** A decision, and the caller and policy that it holds for. The gate checks it before any SQL. */
public final class AuthorizationBinding {
  private final Decision decision;
  private final Caller caller;
  private final String fingerprint;

  AuthorizationBinding(Decision decision, Caller caller) {
    this.decision = decision;
    this.caller = caller;
    var attributes =
        caller.attributes().isEmpty() ? "" : Json.text(new TreeMap<>(caller.attributes()));
    this.fingerprint =
        "auth:"
            + Digests.fingerprint(
                decision.fingerprint(),
                caller.id(),
                caller.role(),
                Objects.requireNonNullElse(caller.tenant(), ""),
                attributes);
  }

  public Decision decision() {
    return decision;
  }

  public Caller caller() {
    return caller;
  }

  /** A digest of the caller, the policy's version and the decision. */
  public String fingerprint() {
    return fingerprint;
  }
}
