package dev.foundgine.server.graphql.document;

import dev.foundgine.server.graphql.response.Form;
import dev.foundgine.server.graphql.response.Response;
import dev.foundgine.server.graphql.schema.FieldDef;
import dev.foundgine.server.graphql.schema.Types;
import dev.foundgine.server.graphql.schema.Use;
import graphql.language.Field;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Translates one root field into an intent, and the {@link Form} of its rows.
 *
 * <p>An alias never goes into the intent, where it would hide the field of its name from {@code
 * orderBy}, and where "a" and "A" are one name. Whatever needs a name there gets a generated one.
 */
final class Translator {
  static final String TYPE_NAME = "__typename";

  /** A selected field: its key in the response, its definition, and its nodes in the document. */
  private record Selected(String key, FieldDef definition, List<Field> nodes) {}

  private final Types types;
  private final Inputs inputs;
  private final Selections selections;
  private int generated;

  Translator(Types types, Selections selections) {
    this.types = types;
    this.inputs = new Inputs(types);
    this.selections = selections;
  }

  Step.Call call(Response.Root root, FieldDef definition, List<Field> nodes) {
    var field = new Selected(root.key(), definition, nodes);
    var intent = arguments(field);
    var use = definition.use();
    if (use == Use.BATCH) {
      intent.put("operation", "batch");
    }
    if (types.composite(definition.type().name()) == null) {
      return new Step.Call(root, definition, intent, null);
    }
    if (use == Use.ROW_BY_KEY) {
      var key = new LinkedHashMap<String, Object>();
      intent.forEach((name, value) -> key.put(name, Collections.singletonMap("eq", value)));
      intent.clear();
      intent.put("where", key);
    } else if (use != Use.ROWS && use != Use.TOTALS) {
      intent.put("operation", use.name().toLowerCase(Locale.ROOT));
    }
    intent.put("resource", definition.key());
    var columns = new LinkedHashSet<Object>();
    var form = use == Use.TOTALS ? totals(field, null, columns) : row(field, columns);
    if (use == Use.TOTALS) {
      intent.put("aggregate", orElse(columns, "count()"));
    } else {
      intent.put("select", orElse(columns, "true"));
    }
    return new Step.Call(root, definition, intent, form);
  }

  /** To an intent, no columns would mean all of them. */
  private List<Object> orElse(Set<Object> columns, String expression) {
    return columns.isEmpty() ? List.of(Map.of(generateName(), expression)) : List.copyOf(columns);
  }

  private Form row(Selected parent, Set<Object> columns) {
    return form(
        parent,
        (field, form) -> {
          var member = field.definition().key();
          switch (field.definition().use()) {
            case RELATED -> related(field, form, columns);
            case RELATED_TOTALS -> form.within(field.key(), totals(field, member, columns));
            case EXPRESSION -> compute(field, expression(field), form, columns);
            default -> {
              columns.add(member);
              form.copy(field.key(), member, null);
            }
          }
        });
  }

  private void related(Selected field, Form form, Set<Object> columns) {
    var relationship = field.definition().key();
    var query = arguments(field);
    var inner = new LinkedHashSet<Object>();
    var nested = row(field, inner);
    query.put("select", orElse(inner, "true"));
    var name = relationship;
    if (!field.key().equals(relationship)) {
      name = generateName();
      query.put("from", relationship);
    }
    columns.add(Map.of(name, query));
    form.copy(field.key(), name, nested);
  }

  /** {@code list} is the relationship that is totalled, or null for the rows of a group. */
  private Form totals(Selected parent, @Nullable String list, Set<Object> columns) {
    var path = list == null ? "" : list + ".";
    return form(
        parent,
        (field, form) -> {
          var name = field.definition().key();
          switch (field.definition().use()) {
            case COUNT ->
                compute(field, "count(" + Objects.toString(list, "") + ")", form, columns);
            case FUNCTION -> form.within(field.key(), function(field, name + "(" + path, columns));
            case GROUP_KEYS -> form.groupKeys(field.key());
            case EXPRESSION -> compute(field, expression(field), form, columns);
            default -> compute(field, path + name, form, columns);
          }
        });
  }

  private Form function(Selected parent, String opening, Set<Object> columns) {
    return form(
        parent,
        (field, form) -> compute(field, opening + field.definition().key() + ")", form, columns));
  }

  private void compute(Selected field, Object expression, Form form, Set<Object> columns) {
    var name = generateName();
    columns.add(Map.of(name, expression));
    form.copy(field.key(), name, null);
  }

  /** The form that {@code translation} makes of the fields below {@code parent}. */
  private Form form(Selected parent, BiConsumer<Selected, Form> translation) {
    var type = Objects.requireNonNull(types.composite(parent.definition().type().name()));
    var form = new Form();
    selections
        .below(parent.nodes())
        .forEach(
            (key, nodes) -> {
              var name = nodes.getFirst().getName();
              if (name.equals(TYPE_NAME)) {
                form.constant(key, type.name());
              } else {
                var definition = Objects.requireNonNull(type.field(name));
                translation.accept(new Selected(key, definition, nodes), form);
              }
            });
    return form;
  }

  private Object expression(Selected field) {
    return Objects.requireNonNull(arguments(field).get("expr"));
  }

  private Map<String, @Nullable Object> arguments(Selected field) {
    return inputs.arguments(field.definition(), field.nodes().getFirst().getArguments());
  }

  private String generateName() {
    return Form.GENERATED + Integer.toString(++generated);
  }
}
