package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Model;
import dev.foundgine.model.ModelException;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * A model with its rows and callers, all of which follow from one seed.
 *
 * @param file the model file, as maps and lists
 */
record World(
    long seed,
    List<Table> tables,
    Map<String, Object> file,
    Model model,
    Data data,
    List<Caller> callers) {
  private static final int ROLES = 5;

  static World generate(long seed) {
    var dice = new Dice(seed);
    var tables = TableGenerator.generate(dice.fork());
    boolean tenants = tables.stream().anyMatch(table -> table.owner != Table.Owner.SHARED);
    var entities = new LinkedHashMap<String, Object>();
    for (var table : tables) {
      entities.put(table.name, table.model(schema(seed), tenants));
    }
    var generator = new RoleGenerator(dice.fork(), tables);
    var roles = new LinkedHashMap<String, Object>();
    var callers = new ArrayList<Caller>();
    for (int i = 1; i <= ROLES; i++) {
      roles.put("r" + i, generator.role());
      callers.add(generator.caller("r" + i));
    }
    var file =
        Json.object(
            "version",
            1,
            "timeZone",
            dice.of("UTC", "America/New_York", "Asia/Kolkata"),
            "limits",
            Json.object("depth", 32, "picks", 32),
            "entities",
            entities,
            "roles",
            roles);
    return new World(
        seed,
        tables,
        file,
        parse(file),
        new RowGenerator(dice.fork(), 0).generate(tables),
        callers);
  }

  static String schema(long seed) {
    return "w" + Long.toUnsignedString(seed);
  }

  static Model parse(Map<String, Object> file) {
    var text = yaml(file, 0);
    try {
      return ModelFile.parse("generated.yaml", text);
    } catch (ModelException e) {
      throw new AssertionError(e.getMessage() + "\n" + text, e);
    }
  }

  /** One line for each member of an entity, and for each part of a grant. */
  static String yaml(Map<String, Object> map, int depth) {
    var text = new StringBuilder();
    map.forEach(
        (key, value) ->
            text.append("  ".repeat(depth) + key + ":")
                .append(
                    value instanceof Map<?, ?> inner
                            && !inner.isEmpty()
                            && (depth < 3 || inner.containsKey("fields"))
                        ? "\n" + yaml(Json.asObject(value), depth + 1)
                        : " " + Json.text(value) + "\n"));
    return text.toString();
  }

  /** Intents for the caller of {@code view}, most of which are allowed and have rows. */
  List<Map<String, Object>> intents(View view, Dice dice, int count) {
    var usable = new HashMap<List<String>, Boolean>();
    BiPredicate<Table, String> allowed =
        (table, name) ->
            usable.computeIfAbsent(
                List.of(table.name, name),
                key ->
                    view.mayUse(
                        view.entity(table.name), View.member(view.entity(table.name), name)));
    var intents = new ArrayList<Map<String, Object>>();
    while (intents.size() < count) {
      boolean careless = dice.chance(15);
      var table = dice.of(tables);
      if (view.rows(view.entity(table.name)).isEmpty() && dice.chance(85)) {
        continue;
      }
      var intent =
          new IntentGenerator(dice.fork(), data, careless ? (any, name) -> true : allowed)
              .intent(table);
      try {
        var expected = Evaluator.evaluate(view, intent);
        if (!expected.data().isEmpty() || dice.chance(expected.isOk() ? 25 : 50)) {
          intents.add(intent);
        }
      } catch (Undecided ignored) {
        // Another intent takes its place.
      }
    }
    return intents;
  }
}
