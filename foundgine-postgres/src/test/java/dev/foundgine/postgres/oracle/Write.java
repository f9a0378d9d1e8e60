package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.syntax.Json;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One write, and what it should do to rows in memory.
 *
 * @param where null for a create
 * @param values null for a delete
 */
record Write(
    Table table,
    Map<String, Object> where,
    int expect,
    Map<String, Object> values,
    boolean dryRun) {
  /** Where a write has several faults, the status of any one of them is right. */
  record Outcome(Set<String> statuses, Data data) {}

  String operation() {
    return where == null ? "create" : values == null ? "delete" : "update";
  }

  Map<String, Object> intent(String key) {
    var given = values == null ? null : Json.asObject(Values.toJson(values));
    if (given != null) {
      given.replaceAll(
          (field, value) ->
              value instanceof Sort.Bytes(var hex)
                  ? Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex))
                  : value);
    }
    return Json.object(
        "operation",
        operation(),
        "resource",
        table.name,
        "where",
        where,
        "expect",
        where == null ? null : expect,
        where == null ? "values" : "set",
        given,
        "dryRun",
        dryRun,
        "idempotencyKey",
        key);
  }

  List<Row> matches(View view) {
    return where == null ? List.of() : match(view).rows();
  }

  /** The rows that a {@code where} names, and the ways in which its picks can end the write. */
  private record Match(List<Row> rows, List<String> doubts) {}

  private Match match(View view) {
    var entity = view.entity(table.name);
    var filters = new Filters(view, new HashSet<>());
    var filter = filters.compile(entity, where);
    var doubts = filters.settlePicks();
    return new Match(view.rows(entity).stream().filter(filter).toList(), doubts);
  }

  Outcome outcome(View view, Data data) {
    var entity = view.entity(table.name);
    var grant = view.role.write(view.model, entity).orElse(null);
    if (grant == null || !mayGive(where == null ? grant.create() : grant.update(), entity)) {
      return new Outcome(Set.of("denied"), data);
    }
    var doubts = match(view).doubts();
    if (!doubts.isEmpty()) {
      return new Outcome(
          doubts.stream()
              .map(doubt -> doubt.equals("not_found") ? doubt : "clarification_needed")
              .collect(Collectors.toSet()),
          data);
    }
    var matched = matches(view);
    if (where != null && matched.size() != expect) {
      return new Outcome(Set.of(matched.isEmpty() ? "not_found" : "clarification_needed"), data);
    }
    if (!matched.stream().allMatch(rule(view, grant))) {
      return new Outcome(Set.of("denied"), data);
    }
    var written = written(view, data, matched);
    var rows =
        Stream.concat(
                data.of(table.name).stream().filter(row -> !matched.contains(row)),
                written.stream())
            .toList();
    var changed = data.with(table.name, rows);
    var after = new View(view.model, changed, view.caller);

    var faults = new HashSet<String>();
    if (written.stream()
        .anyMatch(
            row ->
                table.stored().stream()
                    .anyMatch(field -> !field.nullable() && row.get(field.name()) == null))) {
      faults.add("invalid");
    }
    if (!RowGenerator.hasUniqueKeys(table, rows)
        || !written.stream().allMatch(row -> refersWell(after, row))) {
      faults.add("conflict");
    }
    boolean anyTenant = !entity.isTenanted() || view.role.allTenants();
    if (!written.stream()
        .allMatch(
            rule(after, grant)
                .and(
                    row ->
                        anyTenant
                            || (view.caller.tenant() != null
                                && view.caller.tenant().equals(after.tenant(entity, row)))))) {
      faults.add("denied");
    }
    if (!faults.isEmpty()
        && written.stream().flatMap(this::references).anyMatch(link -> !mayReadKey(view, link))) {
      faults.add("conflict"); // Every failure has to look as a reference to a hidden row does.
    }
    return faults.isEmpty()
        ? new Outcome(Set.of("ok"), dryRun ? data : changed)
        : new Outcome(faults, data);
  }

  private boolean mayGive(WriteGrant.Fields fields, Entity entity) {
    return values == null
        || values.keySet().stream()
            .allMatch(
                name ->
                    name.equals(Table.TENANT) || fields.writable().contains(entity.stored(name)));
  }

  private List<Row> written(View view, Data data, List<Row> matched) {
    if (where != null) {
      return values == null
          ? List.of()
          : matched.stream()
              .map(
                  row -> {
                    var changed = new LinkedHashMap<>(row.values);
                    changed.putAll(values);
                    return new Row(row.serial, changed);
                  })
              .toList();
    }
    var all = new LinkedHashMap<String, Object>();
    table.stored().forEach(field -> all.put(field.name(), values.get(field.name())));
    if (table.hasTenantColumn() && !values.containsKey(Table.TENANT)) {
      all.put(Table.TENANT, view.caller.tenant());
    }
    return List.of(new Row(data.all().mapToInt(row -> row.serial).max().orElse(0) + 1, all));
  }

  private Predicate<Row> rule(View view, WriteGrant grant) {
    return grant.where() == null
        ? row -> true
        : Rules.compile(view, view.entity(table.name), grant.where());
  }

  private Stream<Table.Link> references(Row row) {
    return table.links.stream()
        .filter(
            link -> !link.many() && !Collections.disjoint(link.join().keySet(), values.keySet()))
        .filter(link -> link.join().keySet().stream().allMatch(field -> row.get(field) != null));
  }

  private static boolean mayReadKey(View view, Table.Link link) {
    var target = view.entity(link.target().name);
    return link.join().values().stream()
        .allMatch(field -> view.mayUse(target, target.stored(field)));
  }

  private boolean refersWell(View view, Row row) {
    var entity = view.entity(table.name);
    return references(row)
        .noneMatch(
            link ->
                view.follow(entity, (Member.Join) View.member(entity, link.name()), View.Sight.VIA)
                    .apply(row)
                    .isEmpty());
  }
}
