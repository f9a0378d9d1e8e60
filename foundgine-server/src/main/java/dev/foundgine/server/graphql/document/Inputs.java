package dev.foundgine.server.graphql.document;

import dev.foundgine.answer.Refusal;
import dev.foundgine.server.graphql.schema.FieldDef;
import dev.foundgine.server.graphql.schema.TypeDef;
import dev.foundgine.server.graphql.schema.TypeRef;
import dev.foundgine.server.graphql.schema.Types;
import dev.foundgine.server.graphql.schema.Use;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import graphql.language.Argument;
import graphql.language.ArrayValue;
import graphql.language.BooleanValue;
import graphql.language.EnumValue;
import graphql.language.FloatValue;
import graphql.language.IntValue;
import graphql.language.ObjectValue;
import graphql.language.StringValue;
import graphql.language.Value;
import graphql.language.VariableReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns arguments and variables into an intent's plain values, under the model's names.
 * graphql-java's own coercion would make doubles, and drop the fields whose variables are unset.
 */
record Inputs(Types types) {

  /** The arguments by their keys in an intent, with a {@link Variables.Blank} for each variable. */
  Map<String, @Nullable Object> arguments(FieldDef field, List<Argument> given) {
    var values = new LinkedHashMap<String, @Nullable Object>();
    for (var argument : given) {
      var definition =
          field.arguments().stream()
              .filter(each -> each.name().equals(argument.getName()))
              .findFirst()
              .orElseThrow();
      var literal = plain(argument.getValue(), definition.use() == Use.FILTER);
      values.put(definition.key(), coerce(literal, definition.type(), argument.getName()));
    }
    return values;
  }

  /**
   * Checks {@code value} against {@code type}.
   *
   * @param path where the value is, for a message
   */
  @Nullable Object coerce(@Nullable Object value, TypeRef type, String path) {
    if (value instanceof Variables.Blank blank) {
      return type instanceof TypeRef.Required ? blank.asRequired() : blank;
    }
    return switch (type) {
      case TypeRef.Required(var inner) -> {
        if (value == null) {
          throw bad(path, "needs a value");
        }
        yield coerce(value, inner, path);
      }
      case TypeRef.ListOf(var item) -> value == null ? null : list(value, item, path);
      case TypeRef.Named(var name) -> value == null ? null : named(value, name, path);
    };
  }

  /** A literal as plain JSON. */
  static @Nullable Object plain(Value<?> literal, boolean inFilter) {
    return switch (literal) {
      case VariableReference variable -> new Variables.Blank(variable.getName(), inFilter, false);
      case StringValue text -> text.getValue();
      case EnumValue word -> word.getName();
      case BooleanValue flag -> flag.isValue();
      case IntValue whole -> Json.parse(whole.getValue().toString());
      case FloatValue number -> number.getValue();
      case ArrayValue array -> {
        var items = new ArrayList<@Nullable Object>();
        array.getValues().forEach(item -> items.add(plain(item, inFilter)));
        yield items;
      }
      case ObjectValue object -> {
        var members = new LinkedHashMap<String, @Nullable Object>();
        for (var field : object.getObjectFields()) {
          members.put(field.getName(), plain(field.getValue(), inFilter));
        }
        yield members;
      }
      default -> null;
    };
  }

  private List<@Nullable Object> list(Object value, TypeRef item, String path) {
    var items = new ArrayList<@Nullable Object>();
    if (value instanceof List<?> given) {
      given.forEach(each -> items.add(coerce(each, item, path + "[" + items.size() + "]")));
    } else {
      items.add(coerce(value, item, path));
    }
    return items;
  }

  private Object named(Object value, String name, String path) {
    var type = types.composite(name);
    if (type != null) {
      return object(value, type, path);
    }
    var scalar = Objects.requireNonNull(types.scalar(name));
    if (!scalar.accepts(value)) {
      throw bad(path, "is not " + scalar.form());
    }
    return value;
  }

  private Object object(Object value, TypeDef type, String path) {
    if (!(value instanceof Map)) {
      throw bad(path, "is not an object of type " + type.name());
    }
    var given = Json.asObject(value);
    var members = new LinkedHashMap<String, @Nullable Object>();
    given.forEach(
        (name, member) -> {
          var field = type.field(name);
          if (field == null) {
            throw Refusal.invalid(
                "unknown_field",
                path,
                type.name() + " has no field " + Names.quote(name) + ".",
                null);
          }
          members.put(field.key(), coerce(member, field.type(), path + "." + name));
        });
    for (var field : type.fields()) {
      if (field.type() instanceof TypeRef.Required && !given.containsKey(field.name())) {
        throw bad(path + "." + field.name(), "needs a value");
      }
    }
    return members;
  }

  static Refusal bad(String path, String predicate) {
    return Refusal.invalid("bad_value", path, Names.quote(path) + " " + predicate + ".", null);
  }
}
