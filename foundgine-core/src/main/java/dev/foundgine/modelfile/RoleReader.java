package dev.foundgine.modelfile;

import dev.foundgine.model.Capability;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Grant;
import dev.foundgine.model.Member;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.Role;
import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads one of {@code roles}. */
record RoleReader(Namespace<Entity> entities, Namespace<Capability> capabilities, Faults faults) {
  private static final List<String> KEYS =
      List.of(
          "description",
          "read",
          "write",
          "capabilities",
          "requires",
          "unrestricted",
          "allTenants",
          "explain");

  Role role(Yaml.Entry entry) {
    var section = new Section(entry, null, KEYS, faults);
    var reads = byEntity(section.get("read"), this::grant);
    var writes = byEntity(section.get("write"), new WriteGrantReader(entities, faults)::grant);
    var traits = new HashSet<Role.Trait>();
    Map.of(
            "unrestricted",
            Role.Trait.UNRESTRICTED,
            "allTenants",
            Role.Trait.ALL_TENANTS,
            "explain",
            Role.Trait.EXPLAIN)
        .forEach(
            (key, trait) -> {
              if (faults.flag(section.get(key))) {
                traits.add(trait);
              }
            });
    if (traits.contains(Role.Trait.UNRESTRICTED) && !reads.isEmpty()) {
      faults.error(
          entry.at(),
          Names.quote(entry.key()) + " is unrestricted, so its 'read' would restrict nothing.",
          "Remove one of the two.");
    }
    var callable = new HashSet<String>();
    for (var item : faults.items(section.get("capabilities"))) {
      faults
          .text(item, "a capability")
          .flatMap(name -> faults.declared(capabilities, name, item.at(), "There is no capability"))
          .ifPresent(capability -> callable.add(capability.name()));
    }
    return new Role(section.declaration(), reads, writes, callable, section.requires(), traits);
  }

  private <G> Map<Entity, G> byEntity(
      @Nullable Yaml declarations, BiFunction<Entity, Yaml.Entry, G> reader) {
    var grants = new HashMap<Entity, G>();
    for (var entry : faults.entries(declarations)) {
      faults
          .declared(entities, entry.key(), entry.at(), "There is no entity")
          .ifPresent(
              entity -> {
                if (grants.put(entity, reader.apply(entity, entry)) != null) {
                  faults.error(entry.at(), entity.name() + " is granted twice.", "Merge the two.");
                }
              });
    }
    return grants;
  }

  private Grant grant(Entity entity, Yaml.Entry entry) {
    var section = new Section(entry, "fields", List.of("fields", "where", "via"), faults);
    boolean all = false;
    var named = new HashSet<String>();
    var conditions = new HashMap<String, Formula>();
    for (var item : faults.items(section.required("fields", "all"))) {
      if (item instanceof Yaml.Mapping mapping) {
        for (var conditional : mapping.entries()) {
          var when =
              faults.formula(
                  new Section(conditional, null, List.of("when"), faults)
                      .required("when", "\"id == caller.id\""));
          faults
              .member(entity, conditional.key(), item, Member.Field.class, "field")
              .ifPresent(
                  field -> {
                    name(field, named, item);
                    when.ifPresent(rule -> conditions.put(field.name(), rule));
                  });
        }
      } else if (item instanceof Yaml.Scalar scalar && scalar.text().equalsIgnoreCase("all")) {
        all = true;
      } else {
        faults
            .text(item, "'all' or a field")
            .flatMap(name -> faults.member(entity, name, item, Member.class, "field"))
            .ifPresent(member -> name(member, named, item));
      }
    }
    var given = section.get("via");
    var via =
        given == null
            ? Optional.<Member.Relationship>empty()
            : faults
                .text(given, "a relationship")
                .flatMap(
                    name ->
                        faults.member(
                            entity, name, given, Member.Relationship.class, "relationship"));
    return new Grant(
        all,
        Set.copyOf(named),
        Map.copyOf(conditions),
        faults.formula(section.get("where")).orElse(null),
        via.orElse(null),
        entry.at());
  }

  private void name(Member member, Set<String> named, Yaml item) {
    if (!named.add(member.name())) {
      faults.error(item.at(), Names.quote(member.name()) + " is listed twice.", "Keep one.");
    }
    if (member instanceof Member.Through through) {
      faults.error(
          item.at(),
          Names.quote(member.name()) + " is a path, and each of its hops has its own policy.",
          "Grant those instead: " + Names.list(through.path()) + ".");
    }
  }
}
