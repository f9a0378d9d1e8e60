package dev.foundgine.modelfile;

import dev.foundgine.model.Actor;
import dev.foundgine.model.Caller;
import dev.foundgine.model.Fault;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Digests;
import dev.foundgine.syntax.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code actors}.
 *
 * @param tenanted whether the model has tenants
 */
record ActorReader(Namespace<Role> roles, boolean tenanted, Faults faults) {
  private static final List<String> KEYS =
      List.of("description", "role", "tenant", "attributes", "tokenSha256");

  Map<String, Actor> actors(@Nullable Yaml declarations) {
    var actors = new LinkedHashMap<String, Actor>();
    var owners = new HashMap<String, String>();
    for (var entry : faults.entries(declarations)) {
      var section = new Section(entry, null, KEYS, faults);
      var token = token(section.get("tokenSha256"));
      var owner = token == null ? null : owners.putIfAbsent(token, entry.key());
      if (owner != null) {
        faults.error(
            entry.at(),
            Names.quote(entry.key()) + " has the same token as " + Names.quote(owner) + ".",
            "Give it its own with 'foundgine token'.");
      }
      var tenant = faults.text(section.get("tenant"), "a tenant's id").orElse(null);
      var attributes = attributes(section.get("attributes"), faults);
      var given = section.required("role", "reader");
      faults
          .text(given, "a role")
          .ifPresent(
              name ->
                  roles
                      .declared(name)
                      .ifPresentOrElse(
                          role -> {
                            actors.put(
                                entry.key(),
                                new Actor(
                                    new Caller(
                                        entry.key(),
                                        role.name(),
                                        tenant,
                                        attributes,
                                        Digests.fingerprint(String.valueOf(token))),
                                    token));
                            if (tenanted && section.get("tenant") == null && !role.allTenants()) {
                              faults.add(
                                  Fault.warning(
                                      entry.at(),
                                      Names.quote(entry.key())
                                          + " has no tenant, so it reads no tenant's rows.",
                                      "Add tenant: <id>."));
                            }
                          },
                          () ->
                              faults.unknown(
                                  given.at(),
                                  "There is no role",
                                  name,
                                  roles.all().stream().map(Role::name).toList())));
    }
    return Collections.unmodifiableMap(actors);
  }

  private @Nullable String token(@Nullable Yaml node) {
    if (node instanceof Yaml.Scalar scalar && scalar.text().matches("\\p{XDigit}{64}")) {
      return scalar.text().toLowerCase(Locale.ROOT);
    }
    if (node != null && !(node instanceof Yaml.Broken)) {
      // Not quoted: it may be the token itself.
      faults.error(
          node.at(),
          "'tokenSha256' is not 64 hex digits.",
          "Write the token's SHA-256, not the token; 'foundgine token' does that.");
    }
    return null;
  }

  static Map<String, Object> attributes(@Nullable Yaml node, Faults faults) {
    var attributes = new HashMap<String, Object>();
    var taken = new HashSet<>(List.of("id", "tenant"));
    for (var entry : faults.entries(node)) {
      if (!taken.add(Names.normalize(entry.key()))) {
        faults.error(
            entry.at(),
            "caller." + entry.key() + " already has a meaning.",
            "Give the attribute another name.");
      } else if (!(entry.value() instanceof Yaml.Scalar scalar)) {
        attributes.put(
            entry.key(), List.copyOf(faults.texts(entry.value(), "a value, or a list of values,")));
      } else if (!scalar.empty()) {
        attributes.put(entry.key(), scalar.text());
      }
    }
    return attributes;
  }
}
