package dev.foundgine.authorization;

import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Places;
import dev.foundgine.graph.Source;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Claims;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Digests;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the policy decided about one shape of request for one role. */
public final class Decision {
  private final Model model;
  private final Role role;
  private final Set<String> claims;
  private final String fingerprint;
  private final Places places = new Places();
  private final Set<String> deniedFields = new LinkedHashSet<>();
  private final IdentityHashMap<Expr.Rule, Declared> rules = new IdentityHashMap<>();

  Decision(Model model, Role role, Set<String> claims, String request) {
    this.model = model;
    this.role = role;
    this.claims = Set.copyOf(claims);
    this.fingerprint =
        Digests.fingerprint(
            model.version(), role.name(), new TreeSet<>(claims).toString(), request);
  }

  public Places places() {
    return places;
  }

  /** The claims whose values narrow its rows. */
  public Set<String> claims() {
    return claims;
  }

  public Model model() {
    return model;
  }

  public Role role() {
    return role;
  }

  /** Changes with the policy, the role and the request's shape. */
  public String fingerprint() {
    return fingerprint;
  }

  /** What was selected but left out, as {@code Entity.Field}. */
  public List<String> deniedFields() {
    return List.copyOf(deniedFields);
  }

  /** Whether this very object was issued as a rule about {@code subject}, an entity or a field. */
  @SuppressWarnings("ReferenceEquality")
  public boolean issued(Expr.Rule rule, Declared subject) {
    return rules.get(rule) == subject;
  }

  /** Ties the decision to the caller that it is about to be carried out for. */
  public AuthorizationBinding bind(Caller caller, Claims claimed) {
    return new AuthorizationBinding(this, caller, claimed);
  }

  Expr.Rule issue(Source source, Expr.Rule.Purpose purpose, Declared subject, Expr body) {
    var rule = new Expr.Rule(source, purpose, body);
    rules.put(rule, subject);
    return rule;
  }

  void leaveOut(String field) {
    deniedFields.add(field);
  }
}
