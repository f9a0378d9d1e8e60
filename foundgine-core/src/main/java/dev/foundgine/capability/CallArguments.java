package dev.foundgine.capability;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Records;
import dev.foundgine.execution.Arguments;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.value.ValueReader;
import dev.foundgine.value.ValueWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a call's arguments against those that its capability declares. */
record CallArguments(Model model) {

  /** The arguments that are given, as plain JSON under their declared names. */
  Map<String, Object> check(
      List<Argument> declared, Map<String, ? extends @Nullable Object> given, String parent) {
    var names = declared.stream().map(Argument::name).toList();
    var checked = new LinkedHashMap<String, Object>();
    given.forEach(
        (key, value) -> {
          var argument =
              declared.stream()
                  .filter(each -> Names.normalize(each.name()).equals(Names.normalize(key)))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          Refusal.invalid(
                              "unknown_argument",
                              parent + key,
                              "There is no argument " + Names.quote(key) + ".",
                              Names.suggest(key, names)));
          if (value != null
              && checked.put(argument.name(), value(argument, value, parent + key)) != null) {
            throw Refusal.invalid(
                "repeated_key",
                parent + key,
                Names.quote(argument.name()) + " is given twice.",
                "Keep one.");
          }
        });
    for (var argument : declared) {
      if (!argument.optional() && !checked.containsKey(argument.name())) {
        var form =
            argument.parts().isEmpty()
                ? ValueReader.form(argument.type())
                : "an object of: "
                    + Names.list(argument.parts().stream().map(Argument::name).toList());
        throw Refusal.invalid(
            "missing_argument",
            parent + argument.name(),
            "The argument " + Names.quote(argument.name()) + " is needed.",
            "Send " + (argument.type().array() ? "a list, each item " : "") + form + ".");
      }
    }
    return checked;
  }

  private Object value(Argument argument, Object given, String path) {
    var type = argument.type();
    var value =
        type.array() || !argument.parts().isEmpty() ? IntentReader.unstringify(path, given) : given;
    if (!type.array()) {
      return item(argument, value, path);
    }
    if (!(value instanceof List<?> items)) {
      throw Refusal.invalid("wrong_shape", path, "A list is needed here.", null);
    }
    if (items.size() > model.limits().get(Limit.LIST_VALUES)) {
      throw model
          .limits()
          .exceeded(Limit.LIST_VALUES, path, "The list has more values", "Split the request.");
    }
    return IntStream.range(0, items.size())
        .mapToObj(i -> item(argument, items.get(i), path + "[" + i + "]"))
        .toList();
  }

  /** In one spelling, so that 7 and "7" are the same request. */
  private Object item(Argument argument, @Nullable Object value, String path) {
    if (value == null || (!argument.parts().isEmpty() && !(value instanceof Map))) {
      throw Refusal.invalid(
          "wrong_shape",
          path,
          (argument.parts().isEmpty() ? "A value" : "An object") + " is needed here.",
          null);
    }
    if (!argument.parts().isEmpty()) {
      return check(argument.parts(), Json.asObject(value), path + ".");
    }
    var type = argument.type().element();
    return Objects.requireNonNull(
        Records.plain(
            ValueWriter.raw(
                type, Arguments.convert(model, type, value, argument.vocabulary(), path))));
  }
}
