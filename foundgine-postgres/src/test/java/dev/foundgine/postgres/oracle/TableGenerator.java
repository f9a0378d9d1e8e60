package dev.foundgine.postgres.oracle;

import dev.foundgine.postgres.oracle.Table.Field;
import dev.foundgine.postgres.oracle.Table.Link;
import dev.foundgine.postgres.oracle.Table.Named;
import dev.foundgine.postgres.oracle.Table.Owner;
import dev.foundgine.syntax.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Random entities. Every member but a key or tenant field has a number that is its own. */
final class TableGenerator {
  private static final List<Sort> KEY_SORTS =
      List.of(Sort.INT, Sort.INT, Sort.LONG, Sort.TEXT, Sort.DATE, Sort.DECIMAL);

  private final Dice dice;
  private final List<Table> tables = new ArrayList<>();
  private int members;

  private TableGenerator(Dice dice) {
    this.dice = dice;
  }

  static List<Table> generate(Dice dice) {
    var generator = new TableGenerator(dice);
    boolean tenants = dice.chance(80);
    int count = dice.between(3, 5);
    for (int i = 0; i < count; i++) {
      generator.addTable(String.valueOf((char) ('A' + i)), tenants);
    }
    generator.tables.forEach(generator::addThrough);
    generator.tables.forEach(generator::addFormulas);
    return generator.tables;
  }

  private String name(String stem) {
    return stem + ++members;
  }

  private void addTable(String name, boolean tenants) {
    var parent =
        dice.any(
            tables.stream()
                .filter(
                    t -> (t.owner == Owner.UNIQUE || t.owner == Owner.VIA) && !t.key.isEmpty()));
    var owner =
        !tenants || dice.chance(18)
            ? Owner.SHARED
            : parent.isPresent() && dice.chance(50)
                ? Owner.VIA
                : dice.chance(65) ? Owner.REPEATING : Owner.UNIQUE;
    var table = new Table(name, owner);
    if (tables.isEmpty() || dice.chance(85)) {
      table.key.add(new Field("id", dice.of(KEY_SORTS), false, false, null));
      if (dice.chance(25)) {
        table.key.add(new Field("part", Sort.SMALL, false, false, null));
      }
    }
    table.fields.addAll(table.key);
    if (table.hasTenantColumn()) {
      table.fields.add(new Field(Table.TENANT, Sort.TEXT, false, false, null));
    }
    addColumn(table, Sort.SMALL);
    addColumn(table, Sort.TEXT);
    addColumn(table, dice.of(List.of(Sort.INT, Sort.DECIMAL, Sort.DATE)));
    for (var sort : dice.several(2, 4, () -> dice.of(List.of(Sort.values())))) {
      addColumn(table, sort);
    }
    if (!table.key.isEmpty()) {
      table.summary = dice.chance(50) ? table.fields.getLast().name() : null;
      table.label = addColumn(table, Sort.NAME).name();
    }
    if (owner == Owner.VIA) {
      table.parent = addReference(table, parent.orElseThrow());
    }
    for (int i = dice.between(owner == Owner.VIA ? 0 : 1, 2); i > 0; i--) {
      dice.any(
              tables.stream()
                  .filter(t -> !t.key.isEmpty() && (owner != Owner.SHARED || t.owner == owner)))
          .ifPresent(target -> addReference(table, target));
    }
    if (!table.key.isEmpty() && dice.chance(45)) {
      addReference(table, table);
    }
    tables.add(table);
  }

  private Field addColumn(Table table, Sort sort) {
    var name = name(sort.name().toLowerCase(Locale.ROOT));
    var field = new Field(name, sort, dice.chance(75), dice.chance(12), null);
    table.fields.add(field);
    return field;
  }

  /** Adds columns that hold a key of {@code target}, and the relationships both ways. */
  private Link addReference(Table table, Table target) {
    var forth = new LinkedHashMap<String, String>();
    var back = new LinkedHashMap<String, String>();
    for (var part : target.key) {
      // Key values are not small, whatever their sort.
      var sort = part.sort() == Sort.SMALL ? Sort.INT : part.sort();
      var field = new Field(name("ref"), sort, dice.chance(70), dice.chance(6), null);
      table.fields.add(field);
      forth.put(field.name(), part.name());
      back.put(part.name(), field.name());
    }
    var link = join(name("one" + target.name), target, false, forth);
    table.links.add(link);
    target.links.add(join(name("many" + table.name), table, true, back));
    return link;
  }

  private static Link join(String name, Table target, boolean many, Map<String, String> on) {
    return new Link(
        name, target, many, on, Json.object(many ? "many" : "one", target.name, "join", on));
  }

  private void addThrough(Table table) {
    if (table.links.isEmpty() || dice.chance(35)) {
      return;
    }
    var first = dice.of(table.links);
    var second = dice.of(first.target().links);
    table.links.add(
        new Link(
            name("through" + second.target().name),
            second.target(),
            first.many() || second.many(),
            Map.of(),
            Map.of("through", List.of(first.name(), second.name()))));
  }

  /** A formula mentions only members that are there before it, so none is circular. */
  private void addFormulas(Table table) {
    var expressions = new ExpressionGenerator(dice, table, (owner, member) -> true);
    for (int i = dice.between(1, 2); i > 0; i--) {
      var sort = dice.of(List.of(Sort.LONG, Sort.DECIMAL, Sort.TEXT, Sort.DATE, Sort.BOOL));
      table.fields.add(
          new Field(name("calc"), sort, true, dice.chance(10), expressions.value(sort, 2)));
    }
    var predicate = name("is");
    var valueOf =
        dice.any(table.stored().stream().filter(f -> f.name().matches("(text|stage)\\d+")))
            .filter(field -> dice.chance(60))
            .map(Field::name);
    table.predicates.add(
        new Named(
            predicate,
            Json.object("is", expressions.condition(1), "valueOf", valueOf.orElse(null))));
    valueOf.ifPresent(field -> table.valueWords.put(field, predicate));
    table.measures.add(new Named(name("measure"), expressions.total()));
    if (!table.key.isEmpty()) {
      table.rankings.add(
          new Named(
              name("top"),
              Json.object(
                  "by",
                  expressions.score() + dice.of(" desc", " desc", " asc"),
                  "margin",
                  dice.chance(50) ? null : new BigDecimal(dice.of("0", "0.5")))));
    }
  }
}
