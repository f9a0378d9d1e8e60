package dev.foundgine.postgres.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Arguments;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Tenancy;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import dev.foundgine.postgres.sql.ChangeSql;
import dev.foundgine.postgres.sql.Schema;
import io.vertx.sqlclient.Tuple;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a change that the database would carry on into rows that the grant does not list. It asks
 * the catalog every time, since a cascade that was added after the start loses data just the same.
 */
record Cascades(
    Model model, Schema schema, PostgresTransaction transaction, Set<List<Member.Join>> allowed) {

  /** By way of the triggers that do the cascading, which are indexed by their table. */
  private static final ReadStatement ACTING_KEYS =
      new ReadStatement(
              """
          SELECT DISTINCT n.nspname::text AS acting_keys, c.relname::text,
            CASE WHEN $2 THEN k.confdeltype ELSE k.confupdtype END = 'c',
            ARRAY(SELECT attname::text FROM unnest(k.conkey) WITH ORDINALITY p(number, place)
                  JOIN pg_attribute ON attrelid = k.conrelid AND attnum = p.number ORDER BY p.place),
            ARRAY(SELECT attname::text FROM unnest(k.confkey) WITH ORDINALITY p(number, place)
                  JOIN pg_attribute ON attrelid = k.confrelid AND attnum = p.number ORDER BY p.place)
          FROM pg_trigger t JOIN pg_constraint k ON k.oid = t.tgconstraint AND k.confrelid = t.tgrelid
            JOIN pg_class c ON c.oid = coalesce(pg_partition_root(k.conrelid), k.conrelid)
            JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE t.tgrelid = ANY(ARRAY(SELECT relid::oid FROM pg_partition_tree($1::text::regclass)) || $1::text::regclass::oid)
            AND CASE WHEN $2 THEN k.confdeltype ELSE k.confupdtype END IN ('c', 'n', 'd')
          """,
              "acting_keys",
              false)
          .withOnePlan(true);

  /**
   * Rows that a change reaches.
   *
   * @param changed the columns that change; null if the rows are deleted
   * @param rows their query, given the query of the change's own rows
   */
  private record Reached(
      Entity entity,
      List<Member.Join> path,
      @Nullable Set<String> changed,
      UnaryOperator<String> rows) {}

  /** {@code changed} is as in {@link Reached}. */
  void requireNoneUnlisted(
      ChangeSql change, Entity entity, @Nullable Set<String> changed, Arguments arguments) {
    follow(change, new Reached(entity, List.of(), changed, rows -> rows), arguments);
  }

  private void follow(ChangeSql change, Reached parent, Arguments arguments) {
    var table = schema.table(parent.entity());
    var changed = parent.changed();
    if (changed != null && !table.mayBeReferredToBy(changed)) {
      return;
    }
    for (var key : transaction.ask(ACTING_KEYS, Tuple.of(table.sql(), changed == null))) {
      var child = Table.quote(key.getString(0)) + "." + Table.quote(key.getString(1));
      var columns = List.of(key.getArrayOfStrings(3));
      var targets = List.of(key.getArrayOfStrings(4));
      if (changed != null && Collections.disjoint(targets, changed)) {
        continue;
      }
      UnaryOperator<String> rows =
          own ->
              "SELECT * FROM %s WHERE (%s) IN (SELECT %s FROM (%s) parent)"
                  .formatted(child, quoted(columns), quoted(targets), parent.rows().apply(own));
      var probe = change.probe(own -> "EXISTS (" + rows.apply(own) + ")", arguments);
      if (!transaction.ask(probe.statement(), probe.parameters()).iterator().next().getBoolean(0)) {
        continue;
      }
      var paths =
          relationships(parent.entity(), child, columns)
              .map(join -> Stream.concat(parent.path().stream(), Stream.of(join)).toList())
              .toList();
      var listed =
          paths.stream().filter(allowed::contains).findFirst().orElseThrow(() -> unlisted(paths));
      boolean deleted = changed == null && key.getBoolean(2);
      follow(
          change,
          new Reached(
              model.target(listed.getLast()), listed, deleted ? null : Set.copyOf(columns), rows),
          arguments);
    }
  }

  /** The entity's relationships that follow a foreign key backwards. A tenant is joined anyway. */
  private Stream<Member.Join> relationships(Entity entity, String child, List<String> columns) {
    return entity.members(Member.Join.class).stream()
        .filter(
            join -> {
              var target = model.target(join);
              var joined =
                  join.on().stream()
                      .map(pair -> target.stored(pair.theirs()).column())
                      .collect(Collectors.toCollection(HashSet::new));
              var wanted = new HashSet<>(columns);
              if (target.tenancy() instanceof Tenancy.ByField(var tenant)) {
                joined.add(tenant.column());
                wanted.add(tenant.column());
              }
              return schema.table(target).sql().equals(child) && joined.equals(wanted);
            });
  }

  private static Refusal unlisted(List<List<Member.Join>> paths) {
    var through =
        paths.stream()
            .findFirst()
            .map(
                path ->
                    ", through '"
                        + path.stream().map(Member::name).collect(Collectors.joining("."))
                        + "'");
    return Refusal.conflict(
        "cascade",
        "",
        "This write would also change other rows" + through.orElse("") + ". Nothing was written.",
        "Delete or detach those rows first.");
  }

  private static String quoted(List<String> columns) {
    return columns.stream().map(Table::quote).collect(Collectors.joining(", "));
  }
}
