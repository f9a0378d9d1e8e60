package dev.foundgine.modelfile;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Formula;
import dev.foundgine.model.Member;
import dev.foundgine.model.Namespace;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one entity's entry under a role's {@code write}. */
record WriteGrantReader(Namespace<Entity> entities, Faults faults) {
  private static final Duration USUAL_EXPIRY = Duration.ofHours(24);

  WriteGrant grant(Entity entity, Yaml.Entry entry) {
    if (entry.value() instanceof Yaml.Scalar scalar && scalar.text().equalsIgnoreCase("all")) {
      return new WriteGrant(
          fields(entity, "create", scalar),
          fields(entity, "update", scalar),
          true,
          null,
          Set.of(),
          null,
          entry.at());
    }
    var section =
        new Section(
            entry,
            null,
            List.of("create", "update", "delete", "where", "cascade", "approval"),
            faults);
    var cascade = new ArrayList<>(faults.items(section.get("cascade")));
    boolean delete = true;
    if (section.get("delete") instanceof Yaml.Mapping options) {
      cascade.addAll(
          faults.items(
              new Section(
                      new Yaml.Entry("delete", options.at(), options),
                      null,
                      List.of("cascade"),
                      faults)
                  .get("cascade")));
    } else {
      delete = faults.flag(section.get("delete"));
    }
    var paths = new HashSet<List<Member.Join>>();
    cascade.forEach(
        item ->
            faults
                .text(item, "a relationship")
                .ifPresent(path -> addWithPrefixes(entity, path, item, paths)));
    return new WriteGrant(
        fields(entity, "create", section.get("create")),
        fields(entity, "update", section.get("update")),
        delete,
        faults.formula(section.get("where")).orElse(null),
        Set.copyOf(paths),
        approval(section.get("approval")),
        entry.at());
  }

  private WriteGrant.@Nullable Fields fields(
      Entity entity, String operation, @Nullable Yaml given) {
    if (given == null
        || (given instanceof Yaml.Scalar scalar && scalar.text().equalsIgnoreCase("false"))) {
      return null;
    }
    var section =
        new Section(
            new Yaml.Entry(operation, given.at(), given),
            "fields",
            List.of("fields", "set"),
            faults);
    var set = new LinkedHashMap<Member.Stored, Formula>();
    for (var entry : faults.entries(section.get("set"))) {
      var formula = faults.formula(entry.value());
      field(entity, entry.key(), entry.value())
          .ifPresent(field -> formula.ifPresent(value -> set.put(field, value)));
    }
    var writable = new HashSet<Member.Stored>();
    for (var item : faults.items(section.required("fields", "[name]"))) {
      var name = faults.text(item, "'all' or a field");
      if (name.filter(word -> word.equalsIgnoreCase("all") || word.equalsIgnoreCase("true"))
          .isPresent()) {
        entity.members(Member.Stored.class).stream()
            .filter(
                field ->
                    !field.sensitive() && !entity.isTenantField(field) && !set.containsKey(field))
            .filter(field -> operation.equals("create") || !entity.key().contains(field))
            .forEach(writable::add);
      } else {
        name.flatMap(word -> field(entity, word, item))
            .ifPresent(
                field -> {
                  writable.add(field);
                  if (set.containsKey(field)) {
                    faults.error(
                        item.at(),
                        Names.quote(field.name()) + " is both writable and set by the server.",
                        "Keep one.");
                  }
                });
      }
    }
    return new WriteGrant.Fields(Set.copyOf(writable), Collections.unmodifiableMap(set));
  }

  private Optional<Member.Stored> field(Entity entity, String name, Yaml where) {
    var field = faults.member(entity, name, where, Member.Stored.class, "stored field");
    if (field.filter(entity::isTenantField).isPresent()) {
      faults.error(
          where.at(), Names.quote(name) + " is the tenant, which the server sets.", "Remove it.");
    }
    return field;
  }

  private void addWithPrefixes(
      Entity start, String path, Yaml where, Set<List<Member.Join>> paths) {
    var joins = new ArrayList<Member.Join>();
    var entity = start;
    for (var name : path.split("\\.", -1)) {
      var join = faults.member(entity, name, where, Member.Join.class, "direct relationship");
      if (join.isEmpty()) {
        return;
      }
      joins.add(join.get());
      paths.add(List.copyOf(joins));
      entity = entities.declared(join.get().target()).orElseThrow();
    }
  }

  private WriteGrant.@Nullable Approval approval(@Nullable Yaml given) {
    if (given == null) {
      return null;
    }
    var section =
        new Section(
            new Yaml.Entry("approval", given.at(), given),
            null,
            List.of("when", "by", "expires"),
            faults);
    var by = faults.texts(section.required("by", "[admin]"), "a role");
    if (section.get("by") instanceof Yaml.Sequence list && list.items().isEmpty()) {
      faults.error(list.at(), "Nobody could approve.", "List at least one role.");
    }
    var expires = section.get("expires");
    return new WriteGrant.Approval(
        faults.formula(section.get("when")).orElse(null),
        Set.copyOf(by),
        expires == null
            ? USUAL_EXPIRY
            : new LimitsReader(faults)
                .millis(expires)
                .map(Duration::ofMillis)
                .orElse(USUAL_EXPIRY));
  }
}
