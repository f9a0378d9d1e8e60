package dev.foundgine.server.identity;

import dev.foundgine.answer.Refusal;
import dev.foundgine.model.Caller;
import dev.foundgine.model.JwtSettings;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Names;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a JWT says. Each method throws a {@link Refusal} that names the claim at fault. */
record TokenClaims(Map<String, @Nullable Object> claims, JwtSettings settings) {
  /** An issuer's clock may be a little ahead. The end of a token's life gets no such grace. */
  private static final long CLOCK_SKEW_MILLIS = 30_000;

  /** Checks that the token is meant for this server, now. */
  void check(long nowMillis) {
    if (!settings.issuer().equals(claims.get("iss"))) {
      throw Identity.invalidToken("The token is from another issuer.");
    }
    if (each(claims.get("aud")).noneMatch(settings.audience()::equals)) {
      throw Identity.invalidToken("The token is for another audience.");
    }
    if (nowMillis >= expiresMillis()) {
      throw Identity.invalidToken("The token has expired.");
    }
    if (claims.containsKey("nbf") && millis("nbf") > nowMillis + CLOCK_SKEW_MILLIS) {
      throw Identity.invalidToken("The token is not valid yet.");
    }
  }

  long expiresMillis() {
    return millis("exp");
  }

  Caller caller(Model model) {
    var id = name(settings.actorClaim());
    if (id == null) {
      throw Identity.invalidToken("The token has no " + Names.quote(settings.actorClaim()) + ".");
    }
    var attributes = new HashMap<String, Object>();
    settings
        .attributeClaims()
        .forEach(
            (attribute, claim) -> {
              var value = find(claims, claim);
              if (value != null) {
                attributes.put(attribute, value);
              }
            });
    var caller = new Caller(id, role(model), name(settings.tenantClaim()), attributes);
    requireOwnName(caller, model);
    return caller;
  }

  /** Idempotency keys, approvals and {@code caller.id} all go by an actor's name. */
  private static void requireOwnName(Caller caller, Model model) {
    var namesake = model.actors().get(caller.id());
    if (namesake != null
        && !(namesake.tokenSha256() == null
            && namesake.caller().role().equals(caller.role())
            && Objects.equals(namesake.caller().tenant(), caller.tenant()))) {
      throw Identity.invalidToken(
          "The token's subject has the name of one of the model's own actors.");
    }
  }

  /** Issuers often list all of a person's roles, most of which are for other applications. */
  private String role(Model model) {
    var roles =
        each(find(claims, settings.roleClaim()))
            .flatMap(
                role ->
                    role instanceof String name
                        ? model.roles().declared(name).stream()
                        : Stream.empty())
            .map(Role::name)
            .distinct()
            .toList();
    if (roles.size() == 1) {
      return roles.getFirst();
    }
    throw Refusal.denied(
        roles.isEmpty() ? "unknown_role" : "several_roles",
        "",
        "The token's %s names %s of the model's roles."
            .formatted(Names.quote(settings.roleClaim()), roles.isEmpty() ? "none" : "several"),
        "Get a token for exactly one.");
  }

  private @Nullable String name(String claim) {
    var value = find(claims, claim);
    if (value == null || (value instanceof String text && text.isBlank())) {
      return null;
    }
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof BigInteger
        || (value instanceof String text
            && text.codePoints().noneMatch(TokenClaims::isUnstorable))) {
      return value.toString();
    }
    throw Identity.invalidToken(
        "The token's " + Names.quote(claim) + " is not one name or number.");
  }

  /** Half of a surrogate pair would be stored as "?", which is another name. */
  private static boolean isUnstorable(int character) {
    return Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE;
  }

  private long millis(String claim) {
    if (claims.get(claim) instanceof Number seconds) {
      return (long) (seconds.doubleValue() * 1000);
    }
    throw Identity.invalidToken("The token has no time in " + Names.quote(claim) + ".");
  }

  /** A claim's own name may hold dots, as a URL does, so the whole name is tried before a path. */
  private static @Nullable Object find(Map<?, ?> object, String path) {
    if (object.containsKey(path)) {
      return object.get(path);
    }
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      if (object.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
        return find(inner, path.substring(dot + 1));
      }
    }
    return null;
  }

  private static Stream<?> each(@Nullable Object oneOrMany) {
    return oneOrMany instanceof List<?> many ? many.stream() : Stream.ofNullable(oneOrMany);
  }
}
