package dev.foundgine.postgres.sql;

import dev.foundgine.model.Type;
import dev.foundgine.model.Type.Kind;
import dev.foundgine.postgres.catalog.Column;
import dev.foundgine.postgres.catalog.ColumnTypes;
import dev.foundgine.postgres.catalog.Table;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An expression in SQL.
 *
 * @param type its PostgreSQL type, as a cast spells it
 * @param own the column whose own type it keeps, such as an enum, which compares unlike text
 */
record Sql(String text, String type, @Nullable Column own) {
  static final String INT4 = "int4";
  static final String INT8 = "int8";
  static final String NUMERIC = "numeric";
  static final String FLOAT8 = "float8";
  static final String TEXT = "text";

  Sql(String text, String type) {
    this(text, type, null);
  }

  static String typeOf(Type type) {
    var element =
        switch (type.kind()) {
          case INT -> INT4;
          case LONG -> INT8;
          case DECIMAL -> NUMERIC;
          case FLOAT -> FLOAT8;
          case INSTANT -> "timestamptz";
          case JSON -> "jsonb";
          case BYTES -> "bytea";
          case TEXT, BOOL, DATE, TIME, TIMESTAMP, INTERVAL, UUID -> type.kind().toString();
        };
    return type.array() ? element + "[]" : element;
  }

  /** A column as a value of its field's type. It stays bare where it can, so that indexes apply. */
  static Sql ofColumn(String reference, Column column, Type type) {
    var wanted = typeOf(type);
    var stored = column.type();
    if (type.kind() == Kind.TEXT && ColumnTypes.hasOwnOrder(column)) {
      var own = column.typeSql() + (column.array() ? "[]" : "");
      return new Sql(reference + "::" + own, own, column);
    }
    if (type.isInteger()) {
      return new Sql(reference, stored.equals(INT8) ? INT8 : INT4);
    }
    if (wanted.equals(stored) && !column.array()) {
      return new Sql(reference, wanted);
    }
    // By way of its shortest text: a direct cast would round a float, or show its binary error.
    boolean fromFloat =
        stored.equals("float4") || (stored.equals(FLOAT8) && type.kind() != Kind.FLOAT);
    return new Sql(
        reference + (fromFloat ? (type.array() ? "::text[]" : "::text") : "") + "::" + wanted,
        wanted);
  }

  Sql withText(String other) {
    return new Sql(other, type, own);
  }

  /** As a value of the model's type. */
  Sql plain() {
    if (own == null) {
      return this;
    }
    if (isArray()) {
      return as(TEXT + "[]");
    }
    // A cast would add a netmask to a host's address.
    return new Sql(
        own.type().equals("inet") ? "abbrev(" + text + ")" : "(" + text + ")::text", TEXT);
  }

  Sql as(String other) {
    if (type.equals(other)) {
      return this;
    }
    return new Sql(
        "("
            + text
            + ")"
            + (type.equals(FLOAT8) && other.equals(NUMERIC) ? "::text" : "")
            + "::"
            + other,
        other);
  }

  /** An operator between two values of this type; an extension's may be off the search path. */
  String operator(String symbol) {
    var schema = own == null || isArray() ? null : own.operatorSchema();
    return schema == null || schema.equals("pg_catalog")
        ? symbol
        : "OPERATOR(" + Table.quote(schema) + "." + symbol + ")";
  }

  /** Whether SQL that implies an operator, as a comparison of rows does, finds the right one. */
  boolean hasBuiltInOperators() {
    return operator("=").equals("=");
  }

  boolean isArray() {
    return type.endsWith("[]");
  }

  /** Whether it keeps the type of a column, which is one of these. */
  boolean isOwn(String... types) {
    return own != null && !isArray() && List.of(types).contains(own.type());
  }

  @Override
  public String toString() {
    return text;
  }
}
