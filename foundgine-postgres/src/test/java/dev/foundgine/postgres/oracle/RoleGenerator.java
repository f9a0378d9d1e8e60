package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.postgres.oracle.Table.Field;
import dev.foundgine.postgres.oracle.Table.Link;
import dev.foundgine.postgres.oracle.Table.Named;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Random roles, and callers who hold them. */
final class RoleGenerator {
  private final Dice dice;
  private final List<Table> tables;

  RoleGenerator(Dice dice, List<Table> tables) {
    this.dice = dice;
    this.tables = tables;
  }

  Map<String, Object> role() {
    boolean allTenants = dice.chance(20);
    if (dice.chance(12)) {
      return Json.object("unrestricted", true, "allTenants", allTenants);
    }
    var readable = tables.stream().filter(t -> t == tables.getFirst() || dice.chance(92)).toList();
    var grants = new LinkedHashMap<String, Object>();
    readable.forEach(table -> grants.put(table.name, grant(table, readable)));
    return Json.object("read", grants, "allTenants", allTenants);
  }

  private Object grant(Table table, List<Table> readable) {
    var earlier = readable.subList(0, readable.indexOf(table));
    var via =
        dice.any(
                table.links.stream()
                    .filter(l -> !l.join().isEmpty() && earlier.contains(l.target())))
            .filter(link -> dice.chance(25));
    return Json.object(
        "fields", fields(table, readable),
        "where", dice.chance(45) ? rule(table) : null,
        "via", via.map(Link::name).orElse(null));
  }

  private List<Object> fields(Table table, List<Table> readable) {
    var fields = new ArrayList<Object>();
    boolean all = dice.chance(70);
    if (all) {
      fields.add("all");
    }
    for (var field : table.fields) {
      if (dice.chance(table.key.contains(field) ? 3 : 12)) {
        fields.add(Map.of(field.name(), Map.of("when", rule(table))));
      } else if (dice.chance(all || !field.isStored() ? 25 : 75)) {
        fields.add(field.name());
      }
    }
    Stream.concat(
            Stream.of(table.predicates, table.measures, table.rankings)
                .flatMap(List::stream)
                .map(Named::name),
            table.links.stream()
                .filter(link -> !link.join().isEmpty() && readable.contains(link.target()))
                .map(Link::name))
        .filter(name -> dice.chance(20))
        .forEach(fields::add);
    return fields.isEmpty() ? List.of("all") : fields;
  }

  private String rule(Table table) {
    return rule(table, "", 2);
  }

  private String rule(Table table, String prefix, int depth) {
    var one = dice.any(table.links.stream().filter(link -> !link.many()));
    var many = dice.any(table.links.stream().filter(Link::many));
    int choice = depth == 0 ? 9 : dice.below(10);
    if (choice < 3) {
      return "(%s %s %s)"
          .formatted(
              rule(table, prefix, depth - 1),
              dice.of("||", "||", "&&"),
              rule(table, prefix, depth - 1));
    } else if (choice == 3) {
      return "!(" + rule(table, prefix, depth - 1) + ")";
    } else if (choice == 4 && one.isPresent()) {
      var path = prefix + one.get().name();
      return "(%s == null || %s)".formatted(path, test(one.get().target(), path + "."));
    } else if (choice == 5 && many.isPresent()) {
      var variable = "v" + "xyz".charAt(depth);
      return "%s%s.%s(%s, %s)"
          .formatted(
              prefix,
              many.get().name(),
              dice.of("exists", "all"),
              variable,
              rule(many.get().target(), variable + ".", depth - 1));
    }
    return one.isPresent() && dice.chance(25)
        ? test(one.get().target(), prefix + one.get().name() + ".")
        : test(table, prefix);
  }

  /** A comparison of one field, which most rows pass. */
  private String test(Table table, String prefix) {
    Field field = dice.any(table.stored().stream().filter(f -> f.sort().isOrdered())).orElseThrow();
    var path = prefix + field.name();
    if (field.sort() == Sort.SMALL && dice.chance(15)) {
      return "coalesce(%s, 1) * 2 > 1".formatted(path);
    }
    var operator = dice.of(" != ", " != ", " != ", " >= ", " <= ", " == ");
    if (field.sort() == Sort.SMALL && dice.chance(70)) {
      return dice.chance(70) ? path + operator + "caller.level" : path + " in caller.levels";
    } else if (field.sort() == Sort.TEXT && dice.chance(70)) {
      return path + operator + dice.of("caller.word", "caller.word", "caller.id", "caller.tenant");
    } else if (field.sort() == Sort.DATE && dice.chance(70)) {
      return path + operator + dice.of("caller.since", "today()");
    }
    return ExpressionGenerator.comparison(dice, path, field.sort(), operator);
  }

  Caller caller(String role) {
    var attributes = new HashMap<String, Object>();
    attribute(attributes, "level", List.of(1, 2, "3"), List.of("many", "", "1.5", "4294967297"));
    attribute(
        attributes,
        "levels",
        List.of(List.of(0, 1, 2), List.of("1", 3, 5)),
        List.of(List.of(), List.of(1, "x")));
    attribute(attributes, "word", List.of("a", "b", "it's"), List.of(""));
    attribute(attributes, "since", List.of("2024-01-01", "2024-03-09"), List.of("03/04/2024", 7));
    return new Caller("ab", role, dice.chance(4) ? null : dice.of("a", "b"), attributes);
  }

  private void attribute(Map<String, Object> into, String name, List<?> good, List<?> bad) {
    if (dice.chance(95)) {
      into.put(name, dice.chance(93) ? dice.of(good) : dice.of(bad));
    }
  }
}
