package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Random write grants, and random writes of which many are allowed. */
record WriteGenerator(Dice dice, World world) {
  /** The world's model, with a write grant for most of what each role reads. */
  Model model() {
    var file = Json.asObject(Json.parse(Json.text(world.file())));
    var roles = Json.asObject(file.get("roles"));
    for (var each : roles.values()) {
      var role = Json.asObject(each);
      var grants = new LinkedHashMap<String, Object>();
      for (var table : world.tables()) {
        boolean mayBeWritten =
            !table.key.isEmpty()
                && (table.owner != Table.Owner.SHARED
                    || !world.model().hasTenants()
                    || role.get("allTenants").equals(true));
        if (mayBeWritten
            && role.get("read") instanceof Map<?, ?> read
            && read.containsKey(table.name)
            && dice.chance(92)) {
          var updatable = fields(table).stream().filter(field -> dice.chance(95)).toList();
          grants.put(
              table.name,
              Json.object(
                  "create",
                  fields(table),
                  "update",
                  updatable,
                  "delete",
                  true,
                  "where",
                  rule(table)));
        }
      }
      if (!grants.isEmpty()) {
        role.put("write", grants);
      }
    }
    return World.parse(file);
  }

  /** The row rule of a role made up for the purpose; null if that has none. */
  private Object rule(Table table) {
    return new RoleGenerator(dice, world.tables()).role().get("read") instanceof Map<?, ?> read
            && read.get(table.name) instanceof Map<?, ?> grant
        ? grant.get("where")
        : null;
  }

  private static List<String> fields(Table table) {
    return table.stored().stream()
        .map(Table.Field::name)
        .filter(name -> !name.equals(Table.TENANT))
        .toList();
  }

  /**
   * A write for the caller of {@code view}.
   *
   * @throws Undecided if more than one answer would be right
   */
  Write write(View view, Data data) {
    var table = dice.of(world.tables());
    var entity = view.entity(table.name);
    var fresh = new RowGenerator(dice, 0).row(table, data);
    var values = new LinkedHashMap<String, Object>();
    boolean dryRun = dice.chance(10);
    if (dice.chance(35) || !view.role.mayRead(entity)) {
      fields(table).stream()
          .filter(field -> dice.chance(97))
          .forEach(field -> values.put(field, fresh.get(field)));
      if (view.role.allTenants() && table.hasTenantColumn()) {
        values.put(Table.TENANT, fresh.get(Table.TENANT));
      }
      return new Write(table, null, 1, values, dryRun);
    }
    dice.several(1, 2, () -> dice.of(fields(table)))
        .forEach(field -> values.put(field, fresh.get(field)));
    var where =
        new FilterGenerator(
                dice,
                data,
                (owner, name) ->
                    view.mayUse(
                        view.entity(owner.name), View.member(view.entity(owner.name), name)))
            .filter(table, 1);
    var matched = new Write(table, where, 1, null, false).matches(view);
    if (matched.size() == view.rows(entity).size()) {
      throw new Undecided("A filter that leaves no row out may be refused as no filter");
    }
    boolean delete = matched.size() < 4 && dice.chance(30);
    return new Write(
        table,
        where,
        dice.chance(90) ? Math.max(1, matched.size()) : 2,
        delete ? null : values,
        dryRun);
  }
}
