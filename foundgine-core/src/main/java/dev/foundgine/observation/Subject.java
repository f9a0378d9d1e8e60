package dev.foundgine.observation;

import dev.foundgine.model.Model;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what a request is about in the model's own spelling, however malformed the request is. A
 * name that the model lacks is the caller's text, and is dropped.
 */
final class Subject {
  private static final Set<String> OPERATION = Set.of("operation");
  private static final Set<String> RESOURCE = Set.of("resource", "rootentity");
  private static final Set<String> STEPS = Set.of("steps");
  private static final Pattern MEMBER = Pattern.compile("(?U)(\\w+)\\.(\\w+)");

  private Subject() {}

  static Operation operation(Map<String, ? extends @Nullable Object> intent) {
    return switch (member(intent, OPERATION)) {
      case null -> Operation.QUERY;
      case String name ->
          Stream.of(
                  Operation.QUERY,
                  Operation.CREATE,
                  Operation.UPDATE,
                  Operation.DELETE,
                  Operation.UPSERT,
                  Operation.BATCH)
              .filter(each -> each.wireName().equalsIgnoreCase(name))
              .findFirst()
              .orElse(Operation.UNKNOWN);
      default -> Operation.UNKNOWN;
    };
  }

  static @Nullable String entity(Model model, Map<String, ? extends @Nullable Object> intent) {
    var meanings =
        member(intent, RESOURCE) instanceof String name ? model.entities().meanings(name) : null;
    return meanings != null && meanings.size() == 1 ? meanings.getFirst().name() : null;
  }

  static @Nullable String entitiesOfBatch(
      Model model, Map<String, ? extends @Nullable Object> batch) {
    if (!(member(batch, STEPS) instanceof List<?> steps)) {
      return null;
    }
    var names =
        steps.stream()
            .filter(Map.class::isInstance)
            .map(step -> entity(model, Json.asObject(step)))
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining(","));
    return names.isEmpty() ? null : names;
  }

  /** The members that {@code message} names as {@code Entity.member}, spelled as evidence does. */
  static List<String> members(Model model, String message) {
    return MEMBER
        .matcher(message)
        .results()
        .flatMap(
            found ->
                model
                    .entities()
                    .declared(found.group(1))
                    .flatMap(
                        entity ->
                            entity
                                .members()
                                .declared(found.group(2))
                                .map(field -> entity.name() + "." + Names.capitalize(field.name())))
                    .stream())
        .toList();
  }

  private static @Nullable Object member(
      Map<String, ? extends @Nullable Object> intent, Set<String> names) {
    for (var member : intent.entrySet()) {
      if (names.contains(Names.normalize(member.getKey()))) {
        return member.getValue();
      }
    }
    return null;
  }
}
