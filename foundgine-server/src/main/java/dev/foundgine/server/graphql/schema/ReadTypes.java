package dev.foundgine.server.graphql.schema;

import dev.foundgine.graph.Output;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.resolution.Formulas;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each entity's own type, its totals, and the root fields that read them. */
record ReadTypes(Model model, Types types, FilterTypes filters) {

  void define() {
    var entities = model.entities().all();
    for (var entity : entities) {
      filters.define(entity);
      defineRow(entity);
      defineTotals(entity);
    }
    var having = types.input("Having", "A condition on totals.");
    having.add(
        FieldDef.filter("expr", types.ref(Scalar.STRING).required(), "As in sum(amount) > 100."));
    types
        .query()
        .add(entities.stream().map(this::rows).toList())
        .add(entities.stream().filter(each -> !each.key().isEmpty()).map(this::byKey).toList())
        .add(entities.stream().map(entity -> totals(entity, having.ref())).toList());
  }

  private FieldDef rows(Entity entity) {
    return root(entity, "", types.row(entity).ref().list(), Use.ROWS).taking(paged(entity));
  }

  private FieldDef byKey(Entity entity) {
    var key = new TypeDef("", true, null);
    key.add(
        entity.key().stream()
            .map(
                field -> {
                  var type = types.ref(field.type());
                  return FieldDef.filter(
                      field.name(), entity.isTenantField(field) ? type : type.required(), null);
                })
            .toList());
    return root(entity, "ByKey", types.row(entity).ref(), Use.ROW_BY_KEY)
        .taking(List.copyOf(key.fields()))
        .shownTo(view -> view.role().mayReadKey(entity));
  }

  private FieldDef totals(Entity entity, TypeRef having) {
    var arguments = new ArrayList<>(paged(entity));
    arguments.add(
        FieldDef.value("groupBy", types.ref(Scalar.STRING).list(), "Paths or expressions."));
    arguments.add(FieldDef.filter("having", having, null));
    return root(entity, "Totals", types.object(entity, "Group").ref().list(), Use.TOTALS)
        .taking(arguments);
  }

  private static FieldDef root(Entity entity, String suffix, TypeRef type, Use use) {
    return FieldDef.of(Spelling.camelCase(entity.name()) + suffix, type, use, entity.name(), null)
        .shownTo(view -> view.shows(entity));
  }

  private List<FieldDef> listed(Entity entity) {
    return List.of(
        FieldDef.filter("where", filters.where(entity), null),
        FieldDef.value("orderBy", types.ref(Scalar.STRING).list(), "As in [\"name desc\"]."),
        FieldDef.value("limit", types.ref(Scalar.INT), null));
  }

  private List<FieldDef> paged(Entity entity) {
    var arguments = new ArrayList<>(listed(entity));
    arguments.add(after(types));
    return arguments;
  }

  static FieldDef after(Types types) {
    return FieldDef.value("after", types.ref(Scalar.STRING), "The 'next' of the page before.");
  }

  private void defineRow(Entity entity) {
    var declared = new ArrayList<>(fields(entity, field -> types.ref(field.type())));
    var generated = new ArrayList<FieldDef>();
    for (var predicate : entity.members(Member.Predicate.class)) {
      declared.add(Types.member(entity, predicate, types.ref(Scalar.BOOLEAN), Use.VALUE));
    }
    for (var relationship : entity.members(Member.Relationship.class)) {
      var target = model.target(entity, relationship);
      var row = types.row(target).ref();
      if (model.isMany(entity, relationship)) {
        declared.add(
            Types.member(entity, relationship, row.list().required(), Use.RELATED)
                .taking(listed(target)));
        var totals = types.object(target, "Totals").ref().required();
        generated.add(
            Types.member(entity, relationship, totals, Use.RELATED_TOTALS)
                .renamed(relationship.name() + "Totals"));
      } else {
        declared.add(Types.member(entity, relationship, row, Use.RELATED));
      }
    }
    types.row(entity).add(declared).add(generated).add(expression());
  }

  /** {@code Totals} are over one row's list; a {@code Group} is a row of a root field's totals. */
  private void defineTotals(Entity entity) {
    var numbers = types.object(entity, "Sums").add(fields(entity, this::sumType)).ref();
    var extremes = types.object(entity, "Extremes").add(fields(entity, this::extremeType)).ref();
    var measures =
        entity.members(Member.Measure.class).stream()
            .map(each -> Types.member(entity, each, measureType(entity, each), Use.MEASURE))
            .toList();
    var functions =
        List.of(
            FieldDef.of("count", types.ref(Scalar.LONG).required(), Use.COUNT, "count", null),
            FieldDef.of("sum", numbers.required(), Use.FUNCTION, "sum", null),
            FieldDef.of("avg", numbers.required(), Use.FUNCTION, "avg", null),
            FieldDef.of("min", extremes.required(), Use.FUNCTION, "min", null),
            FieldDef.of("max", extremes.required(), Use.FUNCTION, "max", null));
    var keys =
        FieldDef.of(
            "group", types.ref(Scalar.JSON), Use.GROUP_KEYS, "", "A value for each of 'groupBy'.");
    types.object(entity, "Totals").add(measures).add(functions);
    types.object(entity, "Group").add(measures).add(functions).add(keys, expression());
  }

  private FieldDef expression() {
    return FieldDef.of("compute", types.ref(Scalar.JSON), Use.EXPRESSION, "", null)
        .taking(List.of(FieldDef.value("expr", types.ref(Scalar.STRING).required(), null)));
  }

  private interface Typing {
    /** Null leaves the field out. */
    @Nullable TypeRef of(Member.Field field);
  }

  private static List<FieldDef> fields(Entity entity, Typing typing) {
    var fields = new ArrayList<FieldDef>();
    for (var field : entity.members(Member.Field.class)) {
      var type = typing.of(field);
      if (type != null) {
        fields.add(Types.member(entity, field, type, Use.VALUE));
      }
    }
    return fields;
  }

  private @Nullable TypeRef sumType(Member.Field field) {
    var type = field.type();
    if (type.isInteger()) {
      return types.ref(Scalar.DECIMAL);
    }
    return type.isNumber() || type.is(Type.Kind.INTERVAL) ? types.ref(type) : null;
  }

  private @Nullable TypeRef extremeType(Member.Field field) {
    var type = field.type();
    return type.array() || type.is(Type.Kind.JSON) || type.is(Type.Kind.BYTES)
        ? null
        : types.ref(type);
  }

  private TypeRef measureType(Entity entity, Member.Measure measure) {
    var output = (Output.Value) Formulas.use(model, entity, measure).outputs().getFirst();
    return types.ref(output.value().type());
  }
}
