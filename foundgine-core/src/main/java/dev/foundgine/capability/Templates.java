package dev.foundgine.capability;

import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Capability;
import dev.foundgine.syntax.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills a template's blanks. An argument is only ever a value: it cannot change the intent's form.
 */
public final class Templates {
  private static final Object OMITTED = new Object();

  private Templates() {}

  /**
   * The intent for {@code arguments}. An omitted one takes its key with it, and what that empties.
   */
  static Map<String, @Nullable Object> fill(
      Capability.Template template, Map<String, Object> arguments) {
    var blanks =
        template.arguments().stream()
            .map(argument -> "$" + argument.name())
            .collect(Collectors.toSet());
    var intent = new LinkedHashMap<String, @Nullable Object>();
    template
        .intent()
        .forEach(
            (key, value) -> {
              var name = Names.normalize(key);
              var filled = fill(value, blanks, arguments);
              if (filled != OMITTED && !name.equals("idempotencykey")) {
                intent.put(name.equals("operation") ? name : key, filled);
              }
            });
    return intent;
  }

  public static boolean writes(Capability.Template template) {
    return Envelope.isWrite(fill(template, Map.of()));
  }

  /** The template with a value of the right type for every argument, for checking it. */
  public static Map<String, @Nullable Object> sample(Capability.Template template) {
    var arguments = new HashMap<String, Object>();
    template
        .arguments()
        .forEach(
            argument ->
                arguments.put(
                    argument.name(),
                    argument.type().array() ? List.of(sample(argument)) : sample(argument)));
    return fill(template, arguments);
  }

  private static Object sample(Argument argument) {
    return switch (argument.type().kind()) {
      case TEXT -> argument.vocabulary().values().stream().findFirst().orElse("x");
      case INT, LONG, DECIMAL, FLOAT, JSON -> 1;
      case BOOL -> true;
      case DATE, TIMESTAMP, INSTANT -> "2000-01-01";
      case TIME -> "12:00";
      case INTERVAL -> "P1D";
      case UUID -> new UUID(0, 0).toString();
      case BYTES -> "";
    };
  }

  private static @Nullable Object fill(
      @Nullable Object node, Set<String> blanks, Map<String, Object> arguments) {
    return switch (node) {
      case String blank when blanks.contains(blank) ->
          arguments.getOrDefault(blank.substring(1), OMITTED);
      case Map<?, ?> members when !members.isEmpty() -> {
        var filled = new LinkedHashMap<String, @Nullable Object>();
        members.forEach(
            (key, member) -> filled.put(key.toString(), fill(member, blanks, arguments)));
        filled.values().removeIf(OMITTED::equals);
        yield filled.isEmpty() ? OMITTED : filled;
      }
      case List<?> items when !items.isEmpty() -> {
        var filled =
            items.stream()
                .map(item -> fill(item, blanks, arguments))
                .filter(item -> item != OMITTED)
                .toList();
        yield filled.isEmpty() ? OMITTED : filled;
      }
      case null, default -> node;
    };
  }
}
