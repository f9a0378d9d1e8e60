package dev.foundgine.write;

import dev.foundgine.authorization.WriteAuthorizer.Given;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One write of one entity, with its names resolved, its rights checked and its values converted.
 */
sealed interface Step {
  Entity entity();

  /** What comes back of each row; null for every readable field, false for no row. */
  @Nullable Object select();

  /**
   * The values for one row.
   *
   * @param fields in the entity's order, so that rows of the same fields share a statement
   * @param values converted, one for each field
   * @param path where in the step they are
   */
  record Values(List<Given> fields, List<@Nullable Object> values, String path) {

    Values only(Predicate<Member.Stored> kept) {
      var places =
          IntStream.range(0, fields.size())
              .filter(i -> kept.test(fields.get(i).field()))
              .boxed()
              .toList();
      return new Values(
          places.stream().map(fields::get).toList(),
          places.stream().<@Nullable Object>map(values::get).toList(),
          path);
    }

    boolean isRelative(Member.Stored field) {
      return fields.contains(new Given(field, true));
    }

    /** PostgreSQL has no array of arrays to send many such rows in. */
    boolean hasArray() {
      return fields.stream().anyMatch(given -> given.field().type().array());
    }

    /** The values as JSON, by their fields' names. */
    Map<String, Json.Raw> json() {
      var json = new LinkedHashMap<String, Json.Raw>();
      fields.forEach(
          given ->
              json.put(
                  given.field().name(),
                  ValueWriter.raw(given.field().type(), values.get(json.size()))));
      return json;
    }
  }

  record Create(Entity entity, NewRows rows, @Nullable Object select) implements Step {}

  record Update(Entity entity, Object where, int expect, Values set, @Nullable Object select)
      implements Step {}

  record Delete(Entity entity, Object where, int expect, @Nullable Object select) implements Step {}

  record Upsert(Entity entity, List<Values> rows, Set<Member.Stored> on, @Nullable Object select)
      implements Step {}
}
