package dev.foundgine.discovery;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes short intents about one entity that are valid for one role, whatever the data. */
final class Examples {
  /** The names of integers that stand for something, and do not add up. */
  private static final Pattern CODE =
      Pattern.compile(
          ".*(?<!pa)id|(.*_)?(key|code|no|number|status|state|type|kind|flag|role|version|position|year|month|day)");

  private final Model model;
  private final RoleView view;
  private final Entity entity;
  private final EntityGuide guide;

  Examples(Model model, RoleView view, Entity entity) {
    this.model = model;
    this.view = view;
    this.entity = entity;
    this.guide = new EntityGuide(model, view, entity);
  }

  List<Map<String, Object>> intents() {
    return Stream.of(page(), nested(), totals(), pick()).flatMap(Optional::stream).toList();
  }

  private Optional<Map<String, Object>> page() {
    var order = measurable(guide).or(() -> first(guide, field -> field.type().isPointInTime()));
    return Optional.of(
        intent(
            "select",
            Stream.concat(headline(guide).stream(), order.map(Member::name).stream())
                .distinct()
                .toList(),
            "where",
            filter().orElse(null),
            "orderBy",
            order.map(field -> List.of(field.name() + " desc")).orElse(null),
            "limit",
            5));
  }

  private Optional<Map<String, Object>> filter() {
    return guide.usable(Member.Predicate.class).stream()
        .findFirst()
        .map(predicate -> Json.object(predicate.name(), true))
        .or(
            () ->
                category()
                    .map(
                        field -> Json.object(field.name(), field.vocabulary().values().getFirst())))
        .or(() -> measurable(guide).map(field -> Json.object(field.name(), Json.object("gt", 0))))
        .or(
            () ->
                first(guide, field -> field.type().is(Type.Kind.TEXT))
                    .map(field -> Json.object(field.name(), Json.object("contains", "a"))));
  }

  private Optional<Map<String, Object>> nested() {
    var select = new ArrayList<Object>(headline(guide));
    related(false)
        .ifPresent(
            one ->
                headline(guideOf(one)).stream()
                    .reduce((key, label) -> label)
                    .ifPresent(field -> select.add(one.name() + "." + field)));
    related(true)
        .ifPresent(
            many -> {
              select.add(
                  Json.object(
                      many.name(), Json.object("select", headline(guideOf(many)), "limit", 3)));
              select.add(Json.object(many.name() + " count", "count(" + many.name() + ")"));
            });
    return select.size() == headline(guide).size()
        ? Optional.empty()
        : Optional.of(intent("select", select, "limit", 5));
  }

  private Optional<Map<String, Object>> totals() {
    var aggregates = Json.object("rows", "count()");
    guide.usable(Member.Measure.class).stream()
        .findFirst()
        .map(Member::name)
        .or(() -> measurable(guide).map(field -> "sum(" + field.name() + ")"))
        .ifPresent(total -> aggregates.put("sum", total));
    var key =
        category()
            .map(Member::name)
            .or(
                () ->
                    first(guide, field -> field.type().isPointInTime())
                        .map(field -> "trunc(" + field.name() + ", 'month')"));
    return Optional.of(
        intent(
            "groupBy",
            key.map(by -> List.of(Json.object("group", by))).orElse(null),
            "aggregate",
            aggregates,
            "orderBy",
            key.map(by -> List.of("rows desc")).orElse(null)));
  }

  private Optional<Map<String, Object>> pick() {
    return guide.usable(Member.Ranking.class).stream()
        .findFirst()
        .filter(ranking -> entity.members().meanings("pick").isEmpty())
        .map(
            ranking ->
                intent(
                    "select",
                    headline(guide),
                    "where",
                    Json.object("pick", Json.object("rank", ranking.name()))));
  }

  private Map<String, Object> intent(@Nullable Object... clauses) {
    var intent = Json.object("resource", Names.decapitalize(entity.name()));
    intent.putAll(Json.object(clauses));
    return intent;
  }

  private Optional<Member.Field> category() {
    return first(guide, field -> !field.type().array() && !field.vocabulary().values().isEmpty());
  }

  private Optional<Member.Relationship> related(boolean many) {
    return guide.usable(Member.Relationship.class).stream()
        .filter(relationship -> model.isMany(entity, relationship) == many)
        .findFirst();
  }

  private EntityGuide guideOf(Member.Relationship relationship) {
    return new EntityGuide(model, view, model.target(entity, relationship));
  }

  /** The key and the label, or else whichever field comes first. */
  private static List<String> headline(EntityGuide of) {
    var fields = of.usable(Member.Field.class);
    var known =
        fields.stream()
            .filter(
                field ->
                    of.entity().key().contains(field)
                        || of.entity().label().filter(field::equals).isPresent())
            .toList();
    return (known.isEmpty() ? fields.stream().limit(1) : known.stream()).map(Member::name).toList();
  }

  /** A number that is an amount, rather than a key, a reference or a code; a fraction first. */
  private static Optional<Member.Field> measurable(EntityGuide of) {
    var entity = of.entity();
    var joined =
        of.usable(Member.Join.class).stream()
            .flatMap(join -> join.on().stream())
            .map(pair -> entity.stored(pair.mine()))
            .toList();
    return of.usable(Member.Field.class).stream()
        .filter(
            field ->
                field.type().isNumber()
                    && !entity.key().contains(field)
                    && !joined.contains(field)
                    && !entity.isTenantField(field))
        .filter(
            field ->
                !field.type().isInteger() || !CODE.matcher(Names.snakeCase(field.name())).matches())
        .min(Comparator.comparing(field -> field.type().isInteger()));
  }

  private static Optional<Member.Field> first(EntityGuide of, Predicate<Member.Field> wanted) {
    return of.usable(Member.Field.class).stream().filter(wanted).findFirst();
  }
}
