package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One row named by rank, key or exact name. */
final class Pick {
  private final View view;
  private final Entity entity;
  private final Predicate<Row> eligible;
  private Member.Ranking ranking;
  private Function<Bindings, Object> score;
  private final boolean byName;
  private Row chosen;

  Pick(
      View view,
      Entity entity,
      Map<String, Object> pick,
      Filters filters,
      Set<String> deniedFields) {
    this.view = view;
    this.entity = entity;
    if (!view.role.mayReadKey(entity)) {
      throw new Denied(entity);
    }
    var expressions = new Expressions(view, entity, Sight.CALLER);
    var where = filters.compile(entity, pick.get("where"));
    byName = pick.containsKey("name");
    if (byName) {
      var label = expressions.member(entity.label().orElseThrow());
      eligible =
          where.and(
              row ->
                  label.apply(Bindings.of(row)) instanceof String text
                      && plain(text).equals(plain((String) pick.get("name"))));
    } else if (pick.containsKey("key")) {
      var key = pick.get("key");
      eligible =
          where.and(
              filters.compile(
                  entity, key instanceof Map ? key : Map.of(entity.key().getFirst().name(), key)));
    } else {
      var over = new HashMap<String, Predicate<Row>>();
      Json.asObject(pick.getOrDefault("over", Map.of()))
          .forEach(
              (name, filter) -> {
                var list = (Member.Relationship) View.member(entity, name);
                if (!view.mayUse(entity, list)) {
                  throw new Denied(entity, list);
                }
                over.put(name, filters.compile(view.model.target(entity, list), filter));
              });
      ranking = (Member.Ranking) View.member(entity, (String) pick.get("rank"));
      score = expressions.over(over).member(ranking);
      eligible = where.and(row -> score.apply(Bindings.of(row)) != null);
    }
    Stream.concat(entity.label().stream(), entity.summary().stream())
        .filter(field -> !view.mayUse(entity, field))
        .forEach(field -> deniedFields.add(new Denied(entity, field).getMessage()));
  }

  private static String plain(String name) {
    return Values.lower(
        Normalizer.normalize(name.strip(), Normalizer.Form.NFD).replaceAll("\\p{M}", ""));
  }

  boolean isChosen(Row row) {
    return row == chosen;
  }

  /** Chooses the row, or says how the request ends without one. */
  Optional<Expected> settle() {
    var rows = new ArrayList<>(view.rows(entity).stream().filter(eligible).toList());
    if (rows.isEmpty()) {
      return Optional.of(
          byName
              ? Expected.ending("not_found", "approximate_match")
              : Expected.ending("not_found"));
    } else if (rows.size() > 1 && ranking == null) {
      return Optional.of(
          byName ? Expected.ending("duplicate_name") : Expected.ending("duplicate_key"));
    } else if (rows.size() > 1) {
      rows.sort((a, b) -> Values.order(score(a), score(b), ranking.descending()));
      var leader = score(rows.getFirst());
      var lead = leader.subtract(score(rows.get(1))).abs();
      if (lead.compareTo(leader.abs().multiply(ranking.margin())) <= 0) {
        return Optional.of(Expected.ending(lead.signum() == 0 ? "tie" : "near_tie"));
      }
    }
    chosen = rows.getFirst();
    return Optional.empty();
  }

  private BigDecimal score(Row row) {
    return Values.number(score.apply(Bindings.of(row)));
  }
}
