package dev.foundgine.server.graphql.schema;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The input types of {@code where}, which mirror an intent's. */
final class FilterTypes {
  private final Model model;
  private final Types types;
  private final Map<Type, TypeDef> operators = new HashMap<>();

  FilterTypes(Model model, Types types) {
    this.model = model;
    this.types = types;
  }

  TypeRef where(Entity entity) {
    return types.input(entity, "Where").ref();
  }

  void define(Entity entity) {
    var where = where(entity);
    var fields = new ArrayList<FieldDef>();
    for (var member : entity.members().all()) {
      var type =
          switch (member) {
            case Member.Field field ->
                operators.computeIfAbsent(field.type(), this::operators).ref();
            case Member.Predicate predicate -> types.ref(Scalar.BOOLEAN);
            case Member.Relationship relationship ->
                model.isMany(entity, relationship)
                    ? types.input(model.target(entity, relationship), "ListWhere").ref()
                    : where(model.target(entity, relationship));
            case Member.Measure measure -> null;
            case Member.Ranking ranking -> null;
          };
      if (type != null) {
        fields.add(Types.member(entity, member, type, Use.FILTER));
      }
    }
    var pick = pick(entity);
    Stream.of(
            FieldDef.filter("and", where.list(), null),
            FieldDef.filter("or", where.list(), null),
            FieldDef.filter("not", where, null),
            FieldDef.filter("expr", types.ref(Scalar.STRING), "A condition, as an expression."),
            pick)
        // In an intent, a member of the same name hides the word.
        .filter(word -> entity.members().meanings(word.name()).isEmpty())
        .forEach(fields::add);
    types.input(entity, "Where").add(fields);
    types
        .input(entity, "ListWhere")
        .add(
            FieldDef.filter("some", where, null),
            FieldDef.filter("none", where, null),
            FieldDef.filter("all", where, null),
            pick);
  }

  private FieldDef pick(Entity entity) {
    var text = types.ref(Scalar.STRING);
    var json = types.ref(Scalar.JSON);
    var rankings = entity.members(Member.Ranking.class);
    java.util.function.Predicate<RoleView> ranks =
        view -> rankings.stream().anyMatch(ranking -> view.shows(entity, ranking));
    var pick =
        types
            .input(entity, "Pick")
            .add(
                FieldDef.filter("name", text, "What people call the row."),
                FieldDef.filter("rank", text, "The name of a ranking.").shownTo(ranks),
                FieldDef.filter("key", json, "A candidate's key."),
                FieldDef.filter("where", where(entity), "Which rows are candidates."),
                FieldDef.filter("over", json, "Filters on the lists that the ranking totals.")
                    .shownTo(ranks),
                FieldDef.filter("similarTo", json, "The key of the row to compare with."),
                FieldDef.filter("via", text, "The relationship whose rows similar ones share."));
    return FieldDef.filter("pick", pick.ref(), "One row, named in words. If unsure, it asks.")
        .shownTo(view -> view.role().mayReadKey(entity));
  }

  private TypeDef operators(Type type) {
    var value = types.ref(type);
    var values = new TypeRef.ListOf(value);
    var name = Scalar.of(type.kind()).typeName() + (type.array() ? "ListFilter" : "Filter");
    var filter = types.input(name, null);
    add(filter, value, "eq", "ne");
    add(filter, values, "in", "notIn");
    add(filter, types.ref(Scalar.BOOLEAN), "isNull");
    if (type.array() || type.is(Type.Kind.JSON)) {
      add(filter, value, "contains");
    } else if (!type.is(Type.Kind.BOOL) && !type.is(Type.Kind.BYTES)) {
      add(filter, value, "lt", "lte", "gt", "gte");
      add(filter, value.list(), "between");
    }
    if (type.is(Type.Kind.TEXT)) {
      add(filter, value, "contains", "startsWith", "endsWith");
    }
    return filter;
  }

  private static void add(TypeDef filter, TypeRef operand, String... operators) {
    filter.add(Stream.of(operators).map(name -> FieldDef.filter(name, operand, null)).toList());
  }
}
