package dev.foundgine.postgres.oracle;

import dev.foundgine.model.Entity;
import dev.foundgine.model.Member;
import dev.foundgine.model.Tenancy;
import dev.foundgine.postgres.oracle.Expressions.Bindings;
import dev.foundgine.postgres.oracle.View.Sight;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One level of rows in an answer: which of them, in what order, and with which columns. */
final class Selection {
  private final View view;
  private final Filters filters;
  private final Set<String> deniedFields;
  private final Entity entity;
  private final Expressions expressions;
  private final Map<String, Function<Bindings, Object>> columns = new LinkedHashMap<>();
  private final Set<String> aliases = new HashSet<>();

  /** The selected values by which rows without a readable key are ordered. */
  private final List<Function<Line, Object>> values = new ArrayList<>();

  private final Predicate<Row> where;
  private final Windows windows;
  private final Order order;

  Selection(
      View view,
      Filters filters,
      Set<String> deniedFields,
      Entity entity,
      Map<String, Object> query) {
    this.view = view;
    this.filters = filters;
    this.deniedFields = deniedFields;
    this.entity = entity;
    expressions = new Expressions(view, entity, Sight.CALLER);
    select(query.get("select"));
    aliases.addAll(Windows.names(query));
    where = filters.compile(entity, query.get("where"));
    windows = new Windows(query, this::term, this::complete);
    order = complete(Order.parse(query.get("orderBy"), this::term));
  }

  private Order complete(Order asked) {
    return asked.then(tiebreaks(), asked.endsDescending());
  }

  private Function<Line, Object> term(String text) {
    return aliases.contains(text)
        ? line -> line.columns().get(text)
        : expressions.compile(text).compose(Line::source);
  }

  private List<Function<Line, Object>> tiebreaks() {
    if (!view.role.mayReadKey(entity)) {
      return values;
    }
    var key = new ArrayList<Function<Line, Object>>();
    entity.key().forEach(field -> key.add(line -> line.source().row().get(field.name())));
    if (entity.tenancy() instanceof Tenancy.ByField(var tenant)
        && view.role.mayRead(entity, tenant)
        && view.role.condition(entity, tenant).isEmpty()) {
      key.add(line -> line.source().row().get(tenant.name()));
    }
    key.addAll(values);
    return key;
  }

  private void select(Object select) {
    if (select == null) {
      entity.members(Member.Stored.class).stream()
          .filter(field -> view.mayUse(entity, field))
          .forEach(this::addField);
      return;
    }
    var dotted = new LinkedHashMap<String, List<Object>>();
    for (var item : Json.asArray(select)) {
      if (item instanceof String path) {
        var names = path.split("\\.", 2);
        if (names.length == 2) {
          dotted.computeIfAbsent(names[0], name -> new ArrayList<>()).add(names[1]);
        } else {
          addField((Member.Field) View.member(entity, path));
        }
      } else {
        Json.asObject(item).forEach(this::addNamed);
      }
    }
    dotted.forEach((name, fields) -> addNamed(name, Map.of("select", fields)));
  }

  private boolean isAllowed(Member member) {
    boolean allowed = view.mayUse(entity, member);
    if (!allowed) {
      deniedFields.add(new Denied(entity, member).getMessage());
    }
    return allowed;
  }

  private void addField(Member.Field field) {
    if (isAllowed(field)) {
      columns.put(field.name(), expressions.member(field));
      values.add(line -> line.columns().get(field.name()));
    }
  }

  private void addNamed(String name, Object definition) {
    if (definition instanceof String expression) {
      aliases.add(name);
      columns.put(name, expressions.compile(expression));
      values.add(line -> line.columns().get(name));
    } else if (isAllowed(View.member(entity, name))) {
      var nested =
          new Nested((Member.Relationship) View.member(entity, name), Json.asObject(definition));
      columns.put(name, all -> nested.below(List.of(all.row())));
    } else {
      filters.addPicksIn(entity, Map.of(name, definition));
    }
  }

  List<Line> lines(List<Row> rows) {
    var lines = new ArrayList<Line>();
    for (var row : rows.stream().filter(where).toList()) {
      var line = new Line(Bindings.of(row), new LinkedHashMap<>());
      columns.forEach((name, column) -> line.columns().put(name, column.apply(line.source())));
      lines.add(line);
    }
    return order.sort(windows.apply(lines));
  }

  /** A selected relationship, which may repeat. */
  private final class Nested {
    private final Member.Relationship relationship;
    private final Function<Row, List<Row>> follow;
    private final Selection selection;
    private final int limit;
    private final Integer levels;

    Nested(Member.Relationship relationship, Map<String, Object> query) {
      this.relationship = relationship;
      follow = view.follow(entity, relationship, Sight.CALLER);
      selection =
          new Selection(
              view, filters, deniedFields, view.model.target(entity, relationship), query);
      limit = (Integer) query.getOrDefault("limit", Integer.MAX_VALUE);
      levels = (Integer) query.get("recurse");
    }

    /** What the last row of {@code path} holds under the relationship's name. */
    Object below(List<Row> path) {
      var lines = selection.lines(follow.apply(path.getLast()));
      for (var line : lines) {
        var row = line.source().row();
        if (levels != null && path.contains(row)) {
          line.columns().put("cycle", true);
        } else if (levels != null && path.size() < levels) {
          line.columns()
              .put(
                  relationship.name(),
                  below(Stream.concat(path.stream(), Stream.of(row)).toList()));
        }
      }
      // Sorted again, since rows that tie may differ only in what has just been added.
      var rows = selection.order.sort(lines).stream().limit(limit).map(Line::columns).toList();
      return view.model.isMany(entity, relationship)
          ? rows
          : rows.isEmpty() ? null : rows.getFirst();
    }
  }
}
