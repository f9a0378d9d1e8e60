package dev.foundgine.client;

import dev.foundgine.syntax.Json;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds an intent. Each method returns a new one, and an intent is the map that it would be as
 * JSON, so it goes wherever a map does.
 *
 * <pre>{@code
 * Intent.query("order").select("id", "total").where(gt("total", 100)).orderBy("total desc")
 * Intent.update("stock").where(eq("id", 7)).add("quantity", -3).idempotencyKey(key)
 * }</pre>
 */
public final class Intent extends AbstractMap<String, Object> {
  private final Map<String, Object> json;

  private Intent(Map<String, Object> json) {
    this.json = Collections.unmodifiableMap(json);
  }

  public static Intent query(String resource) {
    return new Intent(Json.object("resource", resource));
  }

  /** Each of {@code rows} is a record or a map. Without any, fields are given by {@link #value}. */
  public static Intent create(String resource, Object... rows) {
    return write("create", resource).withRows(rows);
  }

  public static Intent upsert(String resource, Object... rows) {
    return write("upsert", resource).withRows(rows);
  }

  public static Intent update(String resource) {
    return write("update", resource);
  }

  public static Intent delete(String resource) {
    return write("delete", resource);
  }

  public static Intent batch(Intent... steps) {
    return new Intent(Json.object("operation", "batch", "steps", List.of(steps)));
  }

  /** What to ask of a relationship, for {@link #select(String, Intent)}. */
  public static Intent nested(String... fields) {
    return new Intent(Map.of()).select(fields);
  }

  /** In a batch, a field of the row of an earlier step. */
  public static Object from(String step, String field) {
    return Map.of("from", step + "." + field);
  }

  public Intent select(String... fields) {
    return appended("select", List.of(fields));
  }

  public Intent select(String relationship, Intent nested) {
    return appended("select", List.of(Map.of(relationship, nested)));
  }

  /** Selects a record's components; one that is a record, or a list of them, is a relationship. */
  public Intent select(Class<? extends Record> row) {
    return appended("select", Records.selection(row));
  }

  /** Selects a record's components, unless this intent already says what its rows hold. */
  public Intent selecting(Class<? extends Record> row) {
    return Stream.of("select", "groupBy", "aggregate").anyMatch(json::containsKey)
        ? this
        : select(row);
  }

  public Intent selectAs(String alias, String expression) {
    return appended("select", List.of(Map.of(alias, expression)));
  }

  /** Adds conditions, which all have to hold. */
  public Intent where(Where... conditions) {
    return appended("where", List.of(conditions));
  }

  public Intent orderBy(String... terms) {
    return appended("orderBy", List.of(terms));
  }

  public Intent limit(int rows) {
    return with("limit", rows);
  }

  public Intent after(String cursor) {
    return with("after", cursor);
  }

  public Intent groupBy(String... keys) {
    return appended("groupBy", List.of(keys));
  }

  public Intent groupByAs(String alias, String expression) {
    return appended("groupBy", List.of(Map.of(alias, expression)));
  }

  public Intent aggregate(String alias, String expression) {
    return entered("aggregate", alias, expression);
  }

  public Intent having(Where... conditions) {
    return appended("having", List.of(conditions));
  }

  /** One field of the row to create. */
  public Intent value(String field, @Nullable Object value) {
    return entered("values", field, value);
  }

  public Intent set(String field, @Nullable Object value) {
    return entered("set", field, value);
  }

  public Intent add(String field, Number amount) {
    return entered("set", field, Map.of("add", amount));
  }

  public Intent expect(int rows) {
    return with("expect", rows);
  }

  public Intent on(String... fields) {
    return with("on", List.of(fields));
  }

  /** Its name as a step of a batch. */
  public Intent named(String step) {
    return with("name", step);
  }

  public Intent idempotencyKey(String key) {
    return with("idempotencyKey", key);
  }

  public Intent dryRun() {
    return with("dryRun", true);
  }

  /** Adds each stage's input and output to the answer, for a role that may see them. */
  public Intent explain() {
    return with("explain", true);
  }

  public Intent claim(String name, Object value) {
    return entered("claims", name, value);
  }

  /** Any other clause, such as {@code window} or {@code recurse}. */
  public Intent with(String clause, Object value) {
    var more = new LinkedHashMap<>(json);
    more.put(clause, Objects.requireNonNull(Records.plain(value)));
    return new Intent(more);
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return json.entrySet();
  }

  @Override
  public String toString() {
    return Json.text(json);
  }

  private static Intent write(String operation, String resource) {
    return new Intent(Json.object("operation", operation, "resource", resource));
  }

  private Intent withRows(Object... rows) {
    return with("values", rows.length == 0 ? Map.of() : rows.length == 1 ? rows[0] : List.of(rows));
  }

  private Intent appended(String clause, List<?> items) {
    var all = new ArrayList<@Nullable Object>(Json.asArray(json.getOrDefault(clause, List.of())));
    all.addAll(items);
    return with(clause, all);
  }

  private Intent entered(String clause, String name, @Nullable Object value) {
    var all = new LinkedHashMap<>(Json.asObject(json.getOrDefault(clause, Map.of())));
    all.put(name, value);
    return with(clause, all);
  }
}
