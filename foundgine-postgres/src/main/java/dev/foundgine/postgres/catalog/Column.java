package dev.foundgine.postgres.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as the database describes it. Domains are seen through, in arrays too.
 *
 * @param type the base type's name in {@code pg_type}, such as {@code int4}, {@code bpchar} or
 *     {@code citext}; for an array, that of its element. A user's type that has a built-in type's
 *     name is qualified.
 * @param typeSql that same type, schema-qualified and quoted, for a cast
 * @param operatorSchema for a type that is read as text but ordered by its own operators, their
 *     schema; null for any other, and if the user cannot reach it
 * @param bound for a range or multirange, a column as it would be for one of its ends
 * @param labels an enum's values in their order; empty for other types
 * @param length the most characters of a {@code char(n)} or {@code varchar(n)}, or the precision of
 *     a {@code numeric(p)}; zero if there is no such bound
 * @param modifier PostgreSQL's own code for the type's length, scale or precision, or money's
 *     decimal places; -1 for none
 * @param declaredType the type as its table's definition spells it, for people to read
 * @param collation the name of its collation, unless that is the database's default
 * @param readable whether the connected user may select it
 */
public record Column(
    String name,
    String type,
    String typeSql,
    @Nullable String operatorSchema,
    @Nullable Column bound,
    boolean array,
    List<String> labels,
    int length,
    int modifier,
    boolean notNull,
    @Nullable String comment,
    String declaredType,
    @Nullable String collation,
    boolean readable) {

  public boolean isEnum() {
    return !labels.isEmpty();
  }
}
