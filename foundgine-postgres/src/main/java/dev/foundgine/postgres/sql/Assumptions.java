package dev.foundgine.postgres.sql;

import dev.foundgine.execution.ExecutionIR;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.model.Type;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import dev.foundgine.postgres.connection.ReadStatement;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
    var tests = new LinkedHashMap<String, Set<String>>();
    Rewriter.visit(
        ir.plan().root(),
        node -> {
          if (node instanceof Expr.Column read) {
            var table = schema.table(read.source());
            var ofTable = tests.computeIfAbsent(table.sql(), first -> keyTests(table));
            typeTest(schema.column(read)).ifPresent(ofTable::add);
          }
        });
    if (tests.isEmpty()) {
      return statement;
    }
    var queries = new StringJoiner(", ", "WITH ", "");
    int number = 0;
    for (var table : tests.entrySet()) {
      queries.add(
          "assumed"
              + number++
              + " AS (SELECT "
              + String.join(", ", table.getValue())
              + " FROM "
              + table.getKey()
              + ")");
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

  private static Set<String> keyTests(Table table) {
    var tests = new LinkedHashSet<String>();
    for (var key : table.keys()) {
      tests.add(regclass(Table.quote(table.schema()) + "." + Table.quote(key.name())));
    }
    return tests;
  }

  /**
   * Arrays compare only if their elements' types are the same; the null sees through a domain.
   * Columns of other types are read by way of their text, whatever they have become.
   */
  private static Optional<String> typeTest(Column column) {
    boolean matters =
        STRINGS.contains(column.type())
            || ColumnTypes.natural(column).kind() != Type.Kind.TEXT
            || Sql.ofColumn("", column, Type.TEXT).own() != null;
    var value = Table.quote(column.name()) + (column.array() ? "[1]" : "");
    return matters
        ? Optional.of("ARRAY[" + value + ", NULL] = NULL::" + column.typeSql() + "[]")
        : Optional.empty();
  }

  static String regclass(String name) {
    return literal(name) + "::regclass";
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
