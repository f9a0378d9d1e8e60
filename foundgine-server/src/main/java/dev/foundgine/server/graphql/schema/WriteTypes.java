package dev.foundgine.server.graphql.schema;

import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Type;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The root fields that write, and their input types. */
record WriteTypes(Model model, Types types, FilterTypes filters) {

  void define() {
    var entities = model.entities().all();
    types
        .mutation()
        .add(entities.stream().flatMap(this::mutations).toList())
        .add(
            write(
                    "batch",
                    types.ref(Scalar.JSON),
                    Use.BATCH,
                    "",
                    FieldDef.filter(
                        "steps",
                        types.ref(Scalar.JSON).list().required(),
                        "Intents that write, run as one transaction."))
                .shownTo(view -> entities.stream().anyMatch(each -> may(view, each, any -> true))));
  }

  /** What every write takes, a capability's too. */
  static List<FieldDef> safeguards(Types types) {
    return List.of(
        FieldDef.value(
            "idempotencyKey",
            types.ref(Scalar.STRING).required(),
            "Sent again with the same request, it returns the first answer and writes nothing."),
        FieldDef.value("dryRun", types.ref(Scalar.BOOLEAN), "Shows what would change."));
  }

  private Stream<FieldDef> mutations(Entity entity) {
    var stored = entity.members(Member.Stored.class);
    var numbers =
        stored.stream()
            .filter(field -> field.type().isNumber() || field.type().equals(Type.INTERVAL))
            .toList();
    BiPredicate<WriteGrant, Member.Stored> creates = (grant, field) -> has(grant.create(), field);
    BiPredicate<WriteGrant, Member.Stored> updates = (grant, field) -> has(grant.update(), field);
    var values =
        FieldDef.value("values", input(entity, "Values", stored, creates).list().required(), null);
    var set = FieldDef.value("set", input(entity, "Set", stored, updates), null);
    var add = FieldDef.value("add", input(entity, "Add", numbers, updates), "Amounts to add.");
    var where = FieldDef.filter("where", filters.where(entity).required(), null);
    var expect =
        FieldDef.value("expect", types.ref(Scalar.INT), "How many rows must match. Default: 1.");
    var on =
        FieldDef.filter("on", types.ref(Scalar.STRING).list(), "The fields that identify a row.");
    return Stream.of(
        mutation(entity, Use.CREATE, grant -> grant.create() != null, values),
        mutation(entity, Use.UPDATE, grant -> grant.update() != null, where, set, add, expect),
        mutation(entity, Use.DELETE, WriteGrant::delete, where, expect),
        mutation(
            entity,
            Use.UPSERT,
            grant -> grant.create() != null && grant.update() != null,
            values,
            on));
  }

  private FieldDef mutation(
      Entity entity, Use use, Predicate<WriteGrant> allows, FieldDef... arguments) {
    var name =
        use.name().toLowerCase(Locale.ROOT) + Names.capitalize(Spelling.camelCase(entity.name()));
    return write(name, types.row(entity).ref().list(), use, entity.name(), arguments)
        .shownTo(view -> may(view, entity, allows));
  }

  private FieldDef write(String name, TypeRef type, Use use, String key, FieldDef... arguments) {
    return FieldDef.of(name, type, use, key, null)
        .taking(Stream.concat(Stream.of(arguments), safeguards(types).stream()).toList());
  }

  private TypeRef input(
      Entity entity,
      String suffix,
      List<Member.Stored> fields,
      BiPredicate<WriteGrant, Member.Stored> writable) {
    return types
        .input(entity, suffix)
        .add(
            fields.stream()
                .map(
                    field ->
                        Types.member(entity, field, types.ref(field.type()), Use.VALUE)
                            .shownTo(view -> may(view, entity, each -> writable.test(each, field))))
                .toList())
        .ref();
  }

  private boolean may(RoleView view, Entity entity, Predicate<WriteGrant> allows) {
    return view.role().write(model, entity).filter(allows).isPresent();
  }

  private static boolean has(WriteGrant.@Nullable Fields fields, Member.Stored field) {
    return fields != null && fields.writable().contains(field);
  }
}
