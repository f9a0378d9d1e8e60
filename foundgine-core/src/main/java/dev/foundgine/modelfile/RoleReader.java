package dev.foundgine.modelfile;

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

/** Reads one of {@code roles}. */
record RoleReader(Namespace<Entity> entities, Faults faults) {
  private static final List<String> KEYS =
      List.of("description", "read", "unrestricted", "allTenants", "explain");

  Role role(Yaml.Entry entry) {
    var section = new Section(entry, null, KEYS, faults);
    var reads = new HashMap<Entity, Grant>();
    for (var read : faults.entries(section.get("read"))) {
      var entity = entities.declared(read.key());
      if (entity.isEmpty()) {
        faults.unknown(
            read.at(),
            "There is no entity",
            read.key(),
            entities.all().stream().map(Entity::name).toList());
      } else if (reads.put(entity.get(), grant(entity.get(), read)) != null) {
        faults.error(read.at(), entity.get().name() + " is granted twice.", "Merge the two.");
      }
    }
    boolean unrestricted = faults.flag(section.get("unrestricted"));
    if (unrestricted && !reads.isEmpty()) {
      faults.error(
          entry.at(),
          Names.quote(entry.key()) + " is unrestricted, so its 'read' would restrict nothing.",
          "Remove one of the two.");
    }
    return new Role(
        section.declaration(),
        reads,
        unrestricted,
        faults.flag(section.get("allTenants")),
        faults.flag(section.get("explain")));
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
          member(entity, conditional.key(), item, Member.Field.class, "field")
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
            .flatMap(name -> member(entity, name, item, Member.class, "field"))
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
                    name -> member(entity, name, given, Member.Relationship.class, "relationship"));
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

  private <M extends Member> Optional<M> member(
      Entity entity, String name, Yaml where, Class<M> kind, String noun) {
    var member = entity.members().declared(name).filter(kind::isInstance).map(kind::cast);
    if (member.isEmpty()) {
      faults.unknown(
          where.at(),
          entity.name() + " has no " + noun,
          name,
          entity.members(kind).stream().map(Member::name).toList());
    }
    return member;
  }
}
