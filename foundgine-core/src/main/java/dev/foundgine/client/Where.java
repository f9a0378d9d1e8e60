package dev.foundgine.client;

import dev.foundgine.syntax.Json;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A filter, for {@link Intent#where}. Values are plain Java values, such as a {@code LocalDate}.
 */
public final class Where {
  private final Map<String, @Nullable Object> json;

  private Where(String key, @Nullable Object value) {
    this.json = Collections.singletonMap(key, value);
  }

  /** Equal; with null, missing. */
  public static Where eq(String field, @Nullable Object value) {
    return op(field, "eq", value);
  }

  public static Where ne(String field, @Nullable Object value) {
    return op(field, "ne", value);
  }

  public static Where lt(String field, Object value) {
    return op(field, "lt", value);
  }

  public static Where lte(String field, Object value) {
    return op(field, "lte", value);
  }

  public static Where gt(String field, Object value) {
    return op(field, "gt", value);
  }

  public static Where gte(String field, Object value) {
    return op(field, "gte", value);
  }

  public static Where in(String field, Collection<?> values) {
    return op(field, "in", values);
  }

  public static Where contains(String field, String text) {
    return op(field, "contains", text);
  }

  public static Where notIn(String field, Collection<?> values) {
    return op(field, "notIn", values);
  }

  /** Both ends are included. */
  public static Where between(String field, Object least, Object most) {
    return op(field, "between", List.of(least, most));
  }

  /** Any operator of the language, such as {@code startsWith}. */
  public static Where op(String field, String operator, @Nullable Object value) {
    return new Where(field, Collections.singletonMap(operator, Records.plain(value)));
  }

  /** One of the model's named predicates. */
  public static Where is(String predicate) {
    return new Where(predicate, true);
  }

  /** An expression. Never build one from a caller's text: pass values through the other methods. */
  public static Where expr(String expression) {
    return new Where("expr", expression);
  }

  public static Where and(Where... all) {
    return new Where("and", Stream.of(all).map(Where::toMap).toList());
  }

  public static Where or(Where... any) {
    return new Where("or", Stream.of(any).map(Where::toMap).toList());
  }

  public static Where not(Where filter) {
    return new Where("not", filter.json);
  }

  /** The row of a to-one relationship matches. */
  public static Where has(String relationship, Where filter) {
    return new Where(relationship, filter.json);
  }

  public static Where some(String relationship, Where filter) {
    return new Where(relationship, Map.of("some", filter.json));
  }

  public static Where none(String relationship, Where filter) {
    return new Where(relationship, Map.of("none", filter.json));
  }

  public static Where all(String relationship, Where filter) {
    return new Where(relationship, Map.of("all", filter.json));
  }

  /** The one row of that name. */
  public static Where named(String name) {
    return new Where("pick", Map.of("name", name));
  }

  /** The one row of that key, which answers a clarification. */
  public static Where keyed(Object key) {
    return new Where("pick", Collections.singletonMap("key", Records.plain(key)));
  }

  /** The leader of a ranking, among the rows that match all of {@code among}. */
  public static Where ranked(String ranking, Where... among) {
    return new Where(
        "pick", Json.object("rank", ranking, "where", among.length == 0 ? null : and(among).json));
  }

  public Map<String, @Nullable Object> toMap() {
    return json;
  }

  @Override
  public String toString() {
    return Json.text(json);
  }
}
