package dev.foundgine.discovery;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Alias;
import dev.foundgine.model.Declared;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes the members of one entity that a role can use. */
record EntityGuide(Model model, RoleView view, Entity entity) {
  private static final List<Map.Entry<String, Class<? extends Member>>> KINDS =
      List.of(
          Map.entry("fields", Member.Field.class),
          Map.entry("relationships", Member.Relationship.class),
          Map.entry("predicates", Member.Predicate.class),
          Map.entry("measures", Member.Measure.class),
          Map.entry("rankings", Member.Ranking.class));

  <M extends Member> List<M> usable(Class<M> kind) {
    return entity.members(kind).stream().filter(member -> view.shows(entity, member)).toList();
  }

  Map<String, Object> memberNames() {
    return byKind(Member::name);
  }

  Map<String, Object> describe() {
    var described =
        declared(
            entity,
            Json.object(
                "key",
                view.role().mayReadKey(entity)
                    ? entity.key().stream().map(Member::name).toList()
                    : null,
                "label",
                entity
                    .label()
                    .filter(label -> view.shows(entity, label))
                    .map(Member::name)
                    .orElse(null)));
    described.putAll(byKind(member -> declared(member, particulars(member))));
    var writes = writes();
    if (!writes.isEmpty()) {
      described.put("write", writes);
    }
    return described;
  }

  /** The role's operations, with the fields and types that each takes. */
  Map<String, Object> writes() {
    return view.role()
        .write(model, entity)
        .map(
            grant ->
                Json.object(
                    "create",
                    writable(grant.create()),
                    "update",
                    writable(grant.update()),
                    "delete",
                    grant.delete() ? true : null,
                    "mayNeedApproval",
                    grant.approval() == null ? null : true))
        .orElse(Map.of());
  }

  private @Nullable Map<String, Object> writable(WriteGrant.@Nullable Fields fields) {
    if (fields == null) {
      return null;
    }
    var types = new LinkedHashMap<String, Object>();
    entity.members(Member.Stored.class).stream()
        .filter(fields.writable()::contains)
        .forEach(field -> types.put(field.name(), field.type().toString()));
    return types;
  }

  private Map<String, Object> byKind(Function<Member, Object> description) {
    var kinds = new LinkedHashMap<String, Object>();
    for (var kind : KINDS) {
      var members = usable(kind.getValue());
      if (!members.isEmpty()) {
        kinds.put(kind.getKey(), members.stream().map(description).toList());
      }
    }
    return kinds;
  }

  private static Map<String, Object> declared(Declared thing, Map<String, Object> particulars) {
    var aliases = thing.declaration().aliases().stream().map(Alias::name).toList();
    var described = Json.object("name", thing.name());
    described.putAll(particulars);
    described.putAll(
        Json.object(
            "description",
            thing.declaration().description(),
            "aliases",
            aliases.isEmpty() ? null : aliases));
    return described;
  }

  private Map<String, Object> particulars(Member member) {
    return switch (member) {
      case Member.Field field -> {
        var words = field.vocabulary();
        yield Json.object(
            "type",
            field.type().toString(),
            "computed",
            field instanceof Member.Computed ? true : null,
            "is",
            field instanceof Member.Computed computed
                ? formula(member, computed.formula().text())
                : null,
            "onlyOnSomeRows",
            view.role().condition(entity, field).isPresent() ? true : null,
            "claim",
            field instanceof Member.Stored stored ? stored.claim() : null,
            "values",
            words.values().isEmpty() ? null : words.values(),
            "synonyms",
            words.synonyms().isEmpty() ? null : words.synonyms());
      }
      case Member.Relationship relationship ->
          Json.object(
              model.isMany(entity, relationship) ? "many" : "one",
              model.target(entity, relationship).name(),
              "through",
              relationship instanceof Member.Through through ? through.path() : null);
      case Member.Predicate predicate ->
          Json.object(
              "is",
              formula(member, predicate.formula().text()),
              "valueOf",
              shownField(predicate.valueOf()));
      case Member.Measure measure -> Json.object("is", formula(member, measure.formula().text()));
      case Member.Ranking ranking ->
          Json.object(
              "by",
              formula(member, ranking.by().text() + (ranking.descending() ? " desc" : " asc")));
    };
  }

  private @Nullable String shownField(@Nullable String name) {
    return name != null
            && entity
                .members()
                .declared(name)
                .filter(field -> view.shows(entity, field))
                .isPresent()
        ? name
        : null;
  }

  /** A member that is granted by name may read fields that the role should not hear of. */
  private @Nullable String formula(Member member, String text) {
    return view.role()
            .grant(entity)
            .filter(grant -> grant.named().contains(member.name()))
            .isPresent()
        ? null
        : text;
  }
}
