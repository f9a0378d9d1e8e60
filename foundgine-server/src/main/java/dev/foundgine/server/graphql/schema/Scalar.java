package dev.foundgine.server.graphql.schema;

import dev.foundgine.model.Type;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueReader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.UUID;

/** The scalar of each of the model's types. Only the engine reads their values. */
public enum Scalar {
  STRING("String", Type.Kind.TEXT),
  INT("Int", Type.Kind.INT),
  FLOAT("Float", Type.Kind.FLOAT),
  BOOLEAN("Boolean", Type.Kind.BOOL),
  LONG("Long", Type.Kind.LONG),
  DECIMAL("Decimal", Type.Kind.DECIMAL),
  DATE("Date", Type.Kind.DATE),
  TIME("Time", Type.Kind.TIME),
  TIMESTAMP("Timestamp", Type.Kind.TIMESTAMP),
  INSTANT("Instant", Type.Kind.INSTANT),
  INTERVAL("Interval", Type.Kind.INTERVAL),
  UUID("UUID", Type.Kind.UUID),
  JSON("JSON", Type.Kind.JSON),
  BYTES("Bytes", Type.Kind.BYTES);

  private final String typeName;
  private final Type.Kind kind;

  Scalar(String typeName, Type.Kind kind) {
    this.typeName = typeName;
    this.kind = kind;
  }

  static Scalar of(Type.Kind kind) {
    return Arrays.stream(values()).filter(scalar -> scalar.kind == kind).findFirst().orElseThrow();
  }

  String typeName() {
    return typeName;
  }

  /** Whether GraphQL itself defines it, so that its name cannot change. */
  boolean isBuiltIn() {
    return compareTo(BOOLEAN) <= 0;
  }

  /** Whether a plain JSON value is of the right kind. */
  public boolean accepts(Object value) {
    return switch (this) {
      case INT -> value instanceof Integer || (value instanceof BigDecimal exact && isInt(exact));
      case FLOAT -> value instanceof Number;
      case BOOLEAN -> value instanceof Boolean;
      case LONG, DECIMAL -> value instanceof Number || value instanceof String;
      case STRING, DATE, TIME, TIMESTAMP, INSTANT, INTERVAL, UUID, BYTES -> value instanceof String;
      case JSON -> true;
    };
  }

  /** The accepted form, to follow "is not". */
  public String form() {
    return ValueReader.form(Type.of(kind));
  }

  String description() {
    return Names.capitalize(form())
        + (this == LONG || this == DECIMAL
            ? ". Send a number or a string; it comes as a string where a double would change it."
            : ".");
  }

  private static boolean isInt(BigDecimal number) {
    try {
      var unused = number.intValueExact();
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }
}
