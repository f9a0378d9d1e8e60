package dev.foundgine.postgres.catalog;

import dev.foundgine.model.Type;
import dev.foundgine.model.Type.Kind;
import java.util.Set;

/** How PostgreSQL's types and the model's go together. */
public final class ColumnTypes {
  private static final Set<String> STRINGS = Set.of("text", "varchar", "bpchar", "name", "citext");
  private static final Set<String> WITHOUT_EQUALITY =
      Set.of("json", "jsonpath", "xml", "point", "polygon");

  private ColumnTypes() {}

  /** The model's type for a column. One that it has no type for is read as its text. */
  public static Type natural(Column column) {
    var kind =
        switch (column.type()) {
          case "int2", "int4" -> Kind.INT;
          case "int8" -> Kind.LONG;
          case "numeric", "float4" -> Kind.DECIMAL;
          case "float8" -> Kind.FLOAT;
          case "bool" -> Kind.BOOL;
          case "date" -> Kind.DATE;
          case "time" -> Kind.TIME;
          case "timestamp" -> Kind.TIMESTAMP;
          case "timestamptz" -> Kind.INSTANT;
          case "interval" -> Kind.INTERVAL;
          case "uuid" -> Kind.UUID;
          case "json", "jsonb" -> Kind.JSON;
          case "bytea" -> Kind.BYTES;
          default -> Kind.TEXT;
        };
    return new Type(kind, column.array());
  }

  /** The type that a draft gives a column. Money may be read as its text too. */
  public static Type preferred(Column column) {
    return column.type().equals("money") ? new Type(Kind.DECIMAL, column.array()) : natural(column);
  }

  /** Whether the column is read as text, but compares and sorts by the rules of its own type. */
  public static boolean hasOwnOrder(Column column) {
    // These two even where the user cannot reach them: as text they would silently find other rows.
    return column.operatorSchema() != null
        || (!column.array() && (column.isEnum() || column.type().equals("citext")));
  }

  /** Whether the column holds characters, as opposed to a value that is only read as text. */
  public static boolean isString(Column column) {
    return !column.array() && STRINGS.contains(column.type());
  }

  /** Whether PostgreSQL can tell if the two columns are equal. */
  public static boolean areComparable(Column a, Column b) {
    if (a.collation() != null && b.collation() != null && !a.collation().equals(b.collation())) {
      return false;
    }
    if (a.typeSql().equals(b.typeSql()) && a.array() == b.array()) {
      return !WITHOUT_EQUALITY.contains(a.type());
    }
    return (isString(a) && isString(b))
        || (natural(a).isNumber() && natural(b).isNumber())
        || (natural(a).isPointInTime() && natural(b).isPointInTime());
  }
}
