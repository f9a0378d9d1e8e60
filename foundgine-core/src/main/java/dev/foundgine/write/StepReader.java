package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.authorization.WriteAuthorizer.Given;
import dev.foundgine.execution.Arguments;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.model.Member;
import dev.foundgine.model.Model;
import dev.foundgine.model.Tenancy;
import dev.foundgine.model.Type;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.resolution.NameLookup;
import dev.foundgine.resolution.Visibility;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one write. What the role may not write is refused before any value is looked at. */
record StepReader(Model model, RoleView view) {
  static final List<String> OPERATIONS = List.of("create", "update", "delete", "upsert");
  private static final String ROW = "{\"name\": \"…\"}";

  Step read(Map<String, ? extends @Nullable Object> intent) {
    var operation = Clauses.operationOf(intent);
    var particular =
        switch (operation) {
          case "create" -> Stream.of("values");
          case "update" -> Stream.of("where", "set", "expect");
          case "delete" -> Stream.of("where", "expect");
          case "upsert" -> Stream.of("values", "on");
          default ->
              throw Refusal.invalid(
                  "unknown_operation",
                  "operation",
                  "There is no such write as " + Names.quote(operation) + ".",
                  "Use one of: " + Names.list(OPERATIONS) + "; or batch, for a list of those.");
        };
    var clauses =
        new Clauses(
            intent,
            Stream.concat(Stream.of("operation", "resource", "select", "name"), particular)
                .toList());
    var entity =
        new NameLookup(model, view)
            .entity(clauses.required("resource", "\"order\"").toString(), "resource");
    var select = clauses.get("select");
    return switch (operation) {
      case "create" -> new Step.Create(entity, NewRows.of(rows(entity, clauses)), select);
      case "update" -> {
        require(entity, Operation.UPDATE, List.of(), "resource");
        var set = values(entity, Operation.UPDATE, clauses.required("set", ROW), "set");
        if (set.fields().isEmpty()) {
          throw Refusal.invalid(
              "wrong_shape", "set", "'set' is empty.", "Name at least one field.");
        }
        yield new Step.Update(entity, where(clauses), expect(clauses), set, select);
      }
      case "delete" -> {
        require(entity, Operation.DELETE, List.of(), "resource");
        yield new Step.Delete(entity, where(clauses), expect(clauses), select);
      }
      default -> upsert(entity, clauses);
    };
  }

  private Step upsert(Entity entity, Clauses clauses) {
    require(entity, Operation.UPDATE, List.of(), "resource");
    var rows = rows(entity, clauses);
    var given = clauses.get("on");
    var on = new LinkedHashSet<Member.Stored>();
    if (given == null) {
      entity.key().stream().filter(field -> !entity.isTenantField(field)).forEach(on::add);
    } else {
      (given instanceof List<?> names ? names : List.of(given))
          .forEach(name -> on.add(field(entity, Operation.CREATE, String.valueOf(name), "on")));
    }
    if (view.role().allTenants() && entity.tenancy() instanceof Tenancy.ByField(var tenant)) {
      on.add(tenant); // Or it could take over the row of any tenant.
    } else {
      on.removeIf(entity::isTenantField);
    }
    for (var row : rows) {
      var identifying = row.only(on::contains);
      if (on.isEmpty()
          || identifying.fields().size() < on.size()
          || identifying.values().stream().anyMatch(Objects::isNull)) {
        throw Refusal.invalid(
            "missing_key",
            row.path(),
            "An upsert needs a value for each field that it is 'on'.",
            "Give: " + Names.list(on.stream().map(Member::name).toList()) + ".");
      }
      require(
          entity, Operation.UPDATE, row.only(field -> !on.contains(field)).fields(), row.path());
    }
    return new Step.Upsert(entity, rows, on, clauses.get("select"));
  }

  private List<Step.Values> rows(Entity entity, Clauses clauses) {
    require(entity, Operation.CREATE, List.of(), "resource");
    var given = clauses.required("values", ROW);
    if (!(given instanceof List<?> list)) {
      return List.of(values(entity, Operation.CREATE, given, "values"));
    }
    if (list.isEmpty()) {
      throw Refusal.invalid(
          "wrong_shape", "values", "'values' is an empty list.", "Give at least one row.");
    }
    requireFew(list.size(), "values");
    var known = new HashMap<Set<String>, Columns>();
    var rows = new ArrayList<Step.Values>();
    for (var item : list) {
      var path = "values[" + rows.size() + "]";
      var row = Clauses.object(item, path, ROW);
      var columns =
          known.computeIfAbsent(row.keySet(), keys -> columns(entity, Operation.CREATE, row, path));
      rows.add(values(columns, row, path));
    }
    return rows;
  }

  /** The fields that a row gives, in the model's order, and the caller's word for each. */
  private record Columns(List<Given> fields, List<String> words) {}

  private Step.Values values(
      Entity entity, Operation operation, @Nullable Object given, String path) {
    var row = Clauses.object(given, path, ROW);
    return values(columns(entity, operation, row, path), row, path);
  }

  private Step.Values values(Columns columns, Map<String, @Nullable Object> row, String path) {
    var values = new ArrayList<@Nullable Object>();
    for (var word : columns.words()) {
      values.add(value(columns.fields().get(values.size()), row.get(word), path + "." + word));
    }
    return new Step.Values(columns.fields(), values, path);
  }

  private Columns columns(
      Entity entity, Operation operation, Map<String, @Nullable Object> row, String path) {
    var order = entity.members().all();
    var byField = new TreeMap<Integer, Map.Entry<String, @Nullable Object>>();
    for (var member : row.entrySet()) {
      var field = field(entity, operation, member.getKey(), path + "." + member.getKey());
      if (byField.put(order.indexOf(field), member) != null) {
        throw Refusal.invalid(
            "repeated_key",
            path + "." + member.getKey(),
            Names.quote(field.name()) + " is given twice.",
            "Keep one.");
      }
    }
    var fields = new ArrayList<Given>();
    byField.forEach(
        (place, member) -> {
          var field = (Member.Stored) order.get(place);
          boolean addable = field.type().isNumber() || field.type().equals(Type.INTERVAL);
          fields.add(
              new Given(
                  field,
                  operation == Operation.UPDATE && addable && member.getValue() instanceof Map));
        });
    require(entity, operation, fields, path);
    return new Columns(
        List.copyOf(fields), byField.values().stream().map(Map.Entry::getKey).toList());
  }

  private @Nullable Object value(Given given, @Nullable Object sent, String path) {
    var type = given.field().type();
    var value = sent;
    if (given.relative()) {
      var change = Json.asObject(sent);
      value = change.size() == 1 ? change.get("add") : null;
      if (value == null) {
        throw Refusal.invalid(
            "bad_value",
            path,
            "A number is set to a value, or changed with 'add'.",
            "For example: {\"add\": -3}.");
      }
    }
    if (type.array() && value != null && !(value instanceof List)) {
      throw Refusal.invalid("bad_value", path, "This field is an array.", "Send a list.");
    }
    return Arguments.convert(model, type, value, given.field().vocabulary(), path);
  }

  /** Hints offer the fields that the role may write, which need not be those that it may read. */
  private Member.Stored field(Entity entity, Operation operation, String name, String path) {
    var meanings = entity.members().meanings(name);
    if (meanings.size() == 1 && meanings.getFirst() instanceof Member.Stored field) {
      return field;
    }
    var writable =
        view.role()
            .write(model, entity)
            .map(operation == Operation.CREATE ? WriteGrant::create : WriteGrant::update)
            .map(WriteGrant.Fields::writable)
            .orElse(Set.of());
    var offered =
        new Visibility() {
          @Override
          public boolean shows(Entity any) {
            return true;
          }

          @Override
          public boolean shows(Entity any, Member member) {
            return member instanceof Member.Stored field && writable.contains(field);
          }
        };
    if (meanings.size() == 1) {
      throw Refusal.invalid(
          "not_stored",
          path,
          entity.name()
              + "."
              + meanings.getFirst().name()
              + " is not a stored field, so it cannot be written.",
          "For a relationship, give the field that refers to its row.");
    }
    return new NameLookup(model, offered).member(entity, name, path, Member.Stored.class, "field");
  }

  private void require(Entity entity, Operation operation, List<Given> fields, String path) {
    try {
      WriteAuthorizer.require(model, view.role(), entity, operation, fields);
    } catch (Refusal refusal) {
      throw refusal.within(path);
    }
  }

  private static Object where(Clauses clauses) {
    return clauses.required("where", "{\"id\": 7}");
  }

  private int expect(Clauses clauses) {
    var given = clauses.get("expect");
    int rows =
        given == null
            ? 1
            : (Integer)
                Objects.requireNonNull(
                    Arguments.convert(model, Type.INT, given, Member.Vocabulary.NONE, "expect"));
    if (rows < 1) {
      throw Refusal.invalid(
          "bad_value",
          "expect",
          "'expect' is the number of rows to write, from 1.",
          "To count without writing, use a query.");
    }
    requireFew(rows, "expect");
    return rows;
  }

  private void requireFew(int rows, String path) {
    if (rows > model.limits().get(Limit.WRITE_ROWS)) {
      throw tooManyRows(model.limits(), path);
    }
  }

  static Refusal tooManyRows(Limits limits, String path) {
    return limits.exceeded(
        Limit.WRITE_ROWS,
        path,
        "The request writes more rows",
        "Split it into several, each with its own idempotencyKey.");
  }
}
