package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Caller;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** All that a caller is entitled to know of the data, and changes that leave it as it is. */
final class Knowledge {
  private static final int ATTEMPTS = 80;
  private static final Pattern WORD = Pattern.compile("\\w+");

  private final World world;
  private final Caller caller;

  /** The members behind those that the role names, which it may learn about through them. */
  private final Set<String> behindNamed = new HashSet<>();

  Knowledge(World world, Caller caller) {
    this.world = world;
    this.caller = caller;
    var role = world.model().roles().declared(caller.role()).orElseThrow();
    for (var entity : world.model().entities().all()) {
      entity.members().all().stream()
          .filter(member -> role.names(entity, member))
          .forEach(this::addBehind);
    }
  }

  private void addBehind(Member member) {
    var formula =
        switch (member) {
          case Member.Computed computed -> computed.formula().text();
          case Member.Predicate predicate -> predicate.formula().text();
          case Member.Measure measure -> measure.formula().text();
          case Member.Ranking ranking -> ranking.by().text();
          case Member.Stored stored -> "";
          case Member.Relationship relationship -> "";
        };
    for (var word : WORD.matcher(formula).results().map(MatchResult::group).toList()) {
      if (behindNamed.add(word)) {
        world
            .model()
            .entities()
            .all()
            .forEach(entity -> entity.members().declared(word).ifPresent(this::addBehind));
      }
    }
  }

  /** The facts that the caller may learn from {@code data}. */
  List<Object> of(Data data) {
    var view = new View(world.model(), data, caller);
    var facts = new ArrayList<Object>();
    for (var entity : world.model().entities().all()) {
      var rows = view.rows(entity);
      var readers =
          new ArrayList<Function<Row, Object>>(
              List.of(row -> row.serial, row -> view.tenant(entity, row)));
      for (var member : entity.members().all()) {
        if (!(member instanceof Member.Stored)) {
          readers.add(row -> view.shows(entity, member, row));
        }
        if (member instanceof Member.Stored || member instanceof Member.Relationship) {
          if (view.mayUse(entity, member)) {
            readers.add(reader(view, entity, member, Sight.CALLER));
          }
          if (behindNamed.contains(member.name())) {
            readers.add(reader(view, entity, member, Sight.NAMED));
          }
        }
      }
      rows.forEach(row -> readers.forEach(reader -> facts.add(reader.apply(row))));
    }
    return facts;
  }

  private static Function<Row, Object> reader(
      View view, Entity entity, Member member, Sight sight) {
    return member instanceof Member.Relationship relationship
        ? view.follow(entity, relationship, sight)
            .andThen(rows -> rows.stream().map(row -> row.serial).toList())
        : new Expressions(view, entity, sight).member(member).compose(Bindings::of);
  }

  /** The world's rows after many random changes, none of which the caller may notice. */
  Data scramble(Dice dice) {
    var data = world.data();
    var known = of(data);
    var newRows = new RowGenerator(dice, (int) data.all().count() + 1000);
    for (int i = 0; i < ATTEMPTS; i++) {
      var table = dice.of(world.tables());
      var changed = data.with(table.name, change(dice, table, data, newRows));
      if (RowGenerator.hasUniqueKeys(table, changed.of(table.name)) && of(changed).equals(known)) {
        data = changed;
      }
    }
    return data;
  }

  private List<Row> change(Dice dice, Table table, Data data, RowGenerator newRows) {
    var rows = new ArrayList<>(data.of(table.name));
    int kind = dice.below(10);
    if (kind == 0 || rows.isEmpty()) {
      rows.add(dice.below(rows.size() + 1), newRows.row(table, data));
    } else if (kind == 1) {
      rows.remove(dice.below(rows.size()));
    } else {
      // One field, wherever it is hidden: that gets much further than one row at a time.
      var view = new View(world.model(), data, caller);
      var entity = view.entity(table.name);
      var field = dice.of(table.stored());
      var stored = entity.stored(field.name());
      int share = kind < 5 ? 15 : 90;
      boolean hiddenRowsOnly = dice.chance(50);
      rows.replaceAll(
          row -> {
            boolean hidden =
                !view.rows(entity).contains(row)
                    || (!hiddenRowsOnly
                        && !(view.role.mayRead(entity, stored) && view.shows(entity, stored, row)));
            return hidden && dice.chance(share) ? row.with(field.name(), value(dice, field)) : row;
          });
    }
    return rows;
  }

  private static Object value(Dice dice, Table.Field field) {
    if (field.nullable() && dice.chance(15)) {
      return null;
    }
    return dice.chance(50) ? field.sort().extreme(dice) : field.sort().usual(dice);
  }
}
