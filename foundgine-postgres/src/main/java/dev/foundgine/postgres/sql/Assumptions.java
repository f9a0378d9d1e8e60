package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * SQL by which a statement fails, rather than errs, once the schema is not what it was built for.
 */
public final class Assumptions {
  /** Fails when it is evaluated, and not before: the cast from text is never done in advance. */
  private static final String FAIL = "'\"a NOT NULL that Foundgine relied on\"'::text::regclass";

  private static final Set<String> STRINGS = Set.of("text", "varchar", "bpchar");

  private Assumptions() {}

  /**
   * Puts a query before the statement that parses only while its columns have their types and its
   * tables their unique indexes. Nothing refers to that query, so it is never planned or run; but
   * PostgreSQL parses a prepared statement again after any change to one of its tables.
   */
  public static ReadStatement stated(ReadStatement statement, ExecutionIR ir, Schema schema) {
    var columns = new LinkedHashSet<Expr.Column>();
    Rewriter.visit(
        ir.plan().root(),
        node -> {
          if (node instanceof Expr.Column read) {
            columns.add(read);
          }
        });
    if (ir.plan().effect() instanceof Effect.Change change) {
      var changed = ir.plan().root().scan().source();
      if (schema.table(changed).is(Table.Trait.REWRITTEN)) {
        // Rules do not go with WITH. The reads around such a change state the same.
        return statement;
      }
      change.assignments().forEach(each -> columns.add(new Expr.Column(changed, each.field())));
    }
    var types = new LinkedHashMap<String, Set<String>>();
    var keys = new LinkedHashMap<String, String>();
    for (var column : columns) {
      var table = schema.table(column.source());
      if (types.putIfAbsent(table.sql(), new LinkedHashSet<>()) == null) {
        table
            .keys()
            .forEach(key -> keys.put(regclass(table, key), regclass(String.valueOf(key.id()))));
      }
      typeTest(schema.column(column))
          .ifPresent(Objects.requireNonNull(types.get(table.sql()))::add);
    }
    var queries = new ArrayList<String>();
    types.forEach((table, tests) -> queries.add(String.join(", ", tests) + " FROM " + table));
    if (!keys.isEmpty()) {
      // The parser wants the two to be the same, so each name has to mean the index that it did.
      queries.add(
          "DISTINCT ARRAY["
              + String.join(", ", keys.keySet())
              + "] ORDER BY ARRAY["
              + String.join(", ", keys.values())
              + "]");
    }
    return queries.isEmpty() ? statement : prefixed(statement, queries);
  }

  private static ReadStatement prefixed(ReadStatement statement, List<String> selections) {
    var queries = new StringJoiner(", ", "WITH ", "");
    for (int i = 0; i < selections.size(); i++) {
      queries.add("assumed" + i + " AS (SELECT " + selections.get(i) + ")");
    }
    var sql = statement.sql();
    return statement.withSql(
        sql.startsWith("WITH ") ? queries + "," + sql.substring(4) : queries + " " + sql);
  }

  /**
   * A condition for rows that are sorted as if {@code reference} were never null. It fails on one
   * that is, which that order puts first.
   */
  static String neverNullInRow(String reference) {
    return "(" + reference + " IS NOT NULL OR " + FAIL + " IS NULL)";
  }

  /** An expression that fails if the column allows nulls, for a statement that would skip them. */
  static String neverNullInTable(Table table, Column column) {
    return "(SELECT %s FROM pg_catalog.pg_attribute WHERE attrelid = %s AND attname = %s AND NOT attnotnull)"
        .formatted(FAIL, regclass(table.sql()), literal(column.name()));
  }

  /**
   * Arrays compare only if their elements' types are the same; the null sees through a domain.
   * Columns of other types are read by way of their text, whatever they have become.
   */
  private static Optional<String> typeTest(Column column) {
    boolean matters =
        STRINGS.contains(column.type())
            || ColumnTypes.natural(column).kind() != Type.Kind.TEXT
            || ColumnTypes.hasOwnOrder(column);
    var value = Table.quote(column.name()) + (column.array() ? "[1]" : "");
    return matters
        ? Optional.of("ARRAY[" + value + ", NULL] = NULL::" + column.typeSql() + "[]")
        : Optional.empty();
  }

  static String regclass(String name) {
    return literal(name) + "::regclass";
  }

  private static String regclass(Table table, Table.Index index) {
    return regclass(Table.quote(table.schema()) + "." + Table.quote(index.name()));
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
