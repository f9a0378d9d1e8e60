package dev.foundgine.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The type of a field or an expression. */
public record Type(Kind kind, boolean array) {
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type INT = of(Kind.INT);
  public static final Type LONG = of(Kind.LONG);
  public static final Type DECIMAL = of(Kind.DECIMAL);
  public static final Type FLOAT = of(Kind.FLOAT);
  public static final Type BOOL = of(Kind.BOOL);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type INSTANT = of(Kind.INSTANT);
  public static final Type INTERVAL = of(Kind.INTERVAL);
  public static final Type TIME = of(Kind.TIME);
  public static final Type UUID = of(Kind.UUID);
  public static final Type JSON = of(Kind.JSON);
  public static final Type BYTES = of(Kind.BYTES);

  /** Numbers, and points in time, are each declared from narrowest to widest. */
  public enum Kind {
    TEXT,
    INT,
    LONG,
    DECIMAL,
    FLOAT,
    BOOL,
    DATE,
    TIMESTAMP,
    INSTANT,
    TIME,
    INTERVAL,
    UUID,
    JSON,
    BYTES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Type of(Kind kind) {
    return new Type(kind, false);
  }

  /** Reads a model file's spelling, such as {@code int} or {@code text[]}. */
  public static Optional<Type> named(String spelling) {
    boolean array = spelling.endsWith("[]");
    var name = array ? spelling.substring(0, spelling.length() - 2) : spelling;
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(name))
        .findFirst()
        .map(kind -> new Type(kind, array));
  }

  public Type element() {
    return of(kind);
  }

  public Type asArray() {
    return new Type(kind, true);
  }

  public boolean is(Kind scalar) {
    return !array && kind == scalar;
  }

  public boolean isInteger() {
    return is(Kind.INT) || is(Kind.LONG);
  }

  public boolean isNumber() {
    return isInteger() || is(Kind.DECIMAL) || is(Kind.FLOAT);
  }

  public boolean isPointInTime() {
    return is(Kind.DATE) || is(Kind.TIMESTAMP) || is(Kind.INSTANT);
  }

  /** The type that holds the values of both, if there is one. */
  public Optional<Type> commonWith(Type other) {
    if (equals(other)) {
      return Optional.of(this);
    }
    if ((isNumber() && other.isNumber()) || (isPointInTime() && other.isPointInTime())) {
      return Optional.of(kind.compareTo(other.kind) > 0 ? this : other);
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return array ? kind + "[]" : kind.toString();
  }
}
