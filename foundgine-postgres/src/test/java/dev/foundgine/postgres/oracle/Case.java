package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.syntax.Json;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One request to check.
 *
 * @param scrambled for non-interference, rows that differ only in what the caller may not see
 */
record Case(World world, Caller caller, Map<String, Object> intent, Data data, Data scrambled) {
  /** The number in a member's name is its own, so one that is not mentioned plays no part. */
  private static final Pattern MEMBER = Pattern.compile("\\b[a-zA-Z]{2,}\\d+\\b");

  Case with(Map<String, Object> other) {
    return new Case(world, caller, other, data, scrambled);
  }

  Case without(Set<Integer> serials) {
    Predicate<Row> dropped = row -> serials.contains(row.serial);
    return new Case(world, caller, intent, data.without(dropped), scrambled.without(dropped));
  }

  Expected expected() {
    return Evaluator.evaluate(new View(world.model(), data, caller), intent);
  }

  /** The case, with only the caller's role and the members that the intent or a rule leads to. */
  @Override
  public String toString() {
    var file = new LinkedHashMap<>(world.file());
    var role = Map.of(caller.role(), Json.asObject(file.remove("roles")).get(caller.role()));
    var lines = World.yaml(file, 0).lines().toList();
    var roleText = World.yaml(Map.of("roles", role), 0);
    var wanted = new HashSet<>(members(Json.text(intent)));
    Pattern.compile("\"when\":.*?\"}|where: .*|via: .*|tenant:\\n.*|label: .*")
        .matcher(roleText + String.join("\n", lines))
        .results()
        .forEach(rule -> wanted.addAll(members(rule.group())));
    Predicate<String> isWanted =
        text -> members(text.split(":", 2)[0]).stream().allMatch(wanted::contains);
    while (wanted.addAll(members(String.join("\n", lines.stream().filter(isWanted).toList())))) {
      // Each round adds what the members of the last one mention.
    }
    var text = new StringBuilder();
    lines.stream().filter(isWanted).forEach(line -> text.append(line).append('\n'));
    text.append(roleText).append(caller).append("\nrows:\n").append(rows(data, isWanted));
    if (!scrambled.rows().isEmpty()) {
      text.append("rows afterwards:\n").append(rows(scrambled, isWanted));
    }
    return text.append("intent: ").append(Json.text(intent)).toString();
  }

  private static List<String> members(String text) {
    return MEMBER.matcher(text).results().map(MatchResult::group).toList();
  }

  private static String rows(Data data, Predicate<String> isWanted) {
    var text = new StringBuilder();
    data.rows()
        .forEach(
            (entity, rows) -> {
              for (var row : rows) {
                var values = new LinkedHashMap<>(row.values);
                values.keySet().removeIf(isWanted.negate());
                text.append("  " + entity + " " + Json.text(Values.toJson(values)) + "\n");
              }
            });
    return text.toString();
  }
}
