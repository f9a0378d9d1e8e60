package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Call;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a batch's steps in order, giving each {@code {"from": "step.field"}} its value. */
final class Batch {
  private final Unit unit;
  private final Finder finder;
  private final Call call;
  private final Map<String, Changes.Result> results = new LinkedHashMap<>();

  Batch(Unit unit, Finder finder, Call call) {
    this.unit = unit;
    this.finder = finder;
    this.call = call;
  }

  static List<Map<String, @Nullable Object>> stepsOf(
      Map<String, ? extends @Nullable Object> batch, Limits limits) {
    var example = "[{\"name\": \"o\", \"operation\": \"create\", …}]";
    if (!(new Clauses(batch, List.of("operation", "steps")).required("steps", example)
            instanceof List<?> steps)
        || steps.isEmpty()) {
      throw Refusal.invalid(
          "wrong_shape", "steps", "'steps' is a list of writes.", "For example: " + example);
    }
    if (steps.size() > limits.get(Limit.BATCH_STEPS)) {
      throw limits.exceeded(
          Limit.BATCH_STEPS,
          "steps",
          "The batch has more steps",
          "Give one step a list of 'values', or split the batch.");
    }
    return IntStream.range(0, steps.size())
        .mapToObj(
            i -> Clauses.object(steps.get(i), "steps[" + i + "]", "{\"operation\": \"create\", …}"))
        .toList();
  }

  /** The step with null for each value that comes from another, for a check before any has run. */
  static Map<String, @Nullable Object> withoutReferences(Map<String, @Nullable Object> step) {
    return filled(step, (reference, path) -> null, any -> true);
  }

  /** The rows of each step, under its name or else its number. */
  Map<String, Object> run(List<Map<String, @Nullable Object>> steps) {
    var names = new ArrayList<String>();
    for (var step : steps) {
      var name = Objects.requireNonNullElse(step.get("name"), names.size()).toString();
      if (names.contains(name) || name.contains(".")) {
        throw Refusal.invalid(
            "repeated_name",
            "steps[" + names.size() + "].name",
            "Each step needs a name of its own, without a dot.",
            null);
      }
      names.add(name);
    }
    var data = new LinkedHashMap<String, Object>();
    for (var step : steps) {
      var path = "steps[" + results.size() + "]";
      try {
        // Only a step's name makes it a reference: a json value may have a member called "from".
        var result =
            unit.step(
                call,
                filled(
                    step,
                    this::valueOf,
                    text -> text.contains(".") && names.contains(stepOf(text))));
        data.put(names.get(results.size()), result.data());
        results.put(names.get(results.size()), result);
      } catch (Refusal refusal) {
        throw blamed(refusal, step).within(path);
      } catch (SuspectReferences suspect) {
        throw suspect.within(path);
      }
    }
    return data;
  }

  /** A value that is refused for its form may have been meant as a reference. */
  private Refusal blamed(Refusal refusal, Map<String, @Nullable Object> step) {
    var place = refusal.problem().path();
    var strays = new ArrayList<Refusal>();
    var unused =
        filled(
            step,
            (reference, path) -> {
              var name = stepOf(reference);
              if (refusal.status() == Status.INVALID
                  && !(results.containsKey(name) && reference.contains("."))
                  && !refusal.problem().code().equals("bad_reference")
                  && (place + ".").startsWith(path + ".")) {
                strays.add(
                    Refusal.invalid(
                        "bad_reference",
                        path,
                        Names.quote(reference)
                            + " does not name an earlier step and one of its fields, as \"order.id\" would.",
                        results.isEmpty()
                            ? "No step comes before this one."
                            : Names.suggest(name, results.keySet())));
              }
              return null;
            },
            any -> true);
    return strays.isEmpty() ? refusal : strays.getFirst();
  }

  private static String stepOf(String reference) {
    return reference.split("\\.", 2)[0];
  }

  private @Nullable Object valueOf(String reference, String path) {
    var name = stepOf(reference);
    var result = results.get(name);
    if (result == null || result.targets().size() != 1) {
      throw Refusal.invalid(
          "bad_reference",
          path,
          Names.quote(name) + " is not an earlier step that wrote exactly one row.",
          "Put that step first.");
    }
    var field = reference.substring(name.length() + 1);
    var known =
        result.data().stream()
            .flatMap(row -> Json.asObject(Json.parse(row.text())).entrySet().stream())
            .filter(member -> Names.normalize(member.getKey()).equals(Names.normalize(field)))
            .findFirst();
    if (known.isPresent()) {
      return known.get().getValue();
    }
    var image = finder.images(call, result.targets(), List.of(Map.of("value", field))).getFirst();
    if (image == null) {
      throw Refusal.denied(
          "field_denied",
          path,
          "The row of step " + Names.quote(name) + " is not one that this caller can read.",
          null);
    }
    return Json.asObject(Json.parse(image.text())).get("value");
  }

  private interface Resolver {
    @Nullable Object valueOf(String reference, String path);
  }

  private static Map<String, @Nullable Object> filled(
      Map<String, @Nullable Object> step, Resolver resolver, Predicate<String> isReference) {
    var filled = new LinkedHashMap<String, @Nullable Object>();
    step.forEach(
        (key, value) ->
            filled.put(
                key,
                value == null || Names.normalize(key).equals("select")
                    ? value
                    : filled(IntentReader.unstringify(key, value), key, resolver, isReference)));
    return filled;
  }

  private static @Nullable Object filled(
      @Nullable Object value, String path, Resolver resolver, Predicate<String> isReference) {
    return switch (value) {
      case Map<?, ?> only
          when only.size() == 1
              && only.get("from") instanceof String reference
              && isReference.test(reference) ->
          resolver.valueOf(reference, path);
      case Map<?, ?> members -> {
        var filled = new LinkedHashMap<String, @Nullable Object>();
        members.forEach(
            (key, member) ->
                filled.put(
                    key.toString(), filled(member, path + "." + key, resolver, isReference)));
        yield filled;
      }
      case List<?> items ->
          IntStream.range(0, items.size())
              .mapToObj(i -> filled(items.get(i), path + "[" + i + "]", resolver, isReference))
              .toList();
      case null, default -> value;
    };
  }
}
