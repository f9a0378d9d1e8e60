package dev.foundgine.write;

import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Logic;
import dev.foundgine.intent.IntentReader;
import dev.foundgine.intent.Request;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.read.Prepared;
import dev.foundgine.read.Reads;
import dev.foundgine.retrieval.Outcome;
import dev.foundgine.retrieval.Picks;
import dev.foundgine.retrieval.Questions;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A write's own reads, which are ordinary authorized reads inside its transaction. They block. */
final class Finder {
  /** A selection that reads no field, for a read that wants only its rows' identities. */
  static final List<Object> NO_FIELD = List.of(Map.of("found", "true"));

  private final Reads reads;
  private final ReturnedRows returned;
  private final Set<String> deniedFields = new LinkedHashSet<>();
  private final List<Outcome> picks = new ArrayList<>();

  Finder(Reads reads, ReturnedRows returned) {
    this.reads = reads;
    this.returned = returned;
  }

  ReturnedRows returned() {
    return returned;
  }

  Set<String> deniedFields() {
    return deniedFields;
  }

  /** Every pick that was settled on the way under the caller's own role. */
  List<Outcome> picks() {
    return picks;
  }

  /**
   * The rows that {@code where} matches.
   *
   * @throws Refusal unless there are exactly {@code expected}
   */
  Targets exactly(Call call, Entity entity, Object where, int expected) {
    var request =
        reads.split(Json.object("resource", entity.name(), "select", NO_FIELD, "where", where));
    var prepared = reads.prepare(call, request.shape(), false);
    if (prepared.graph().root().scan().filter().equals(Logic.TRUE)) {
      throw Refusal.invalid(
          "empty_filter",
          "where",
          "This 'where' has no condition, so it would match every row.",
          "Say which rows, as in {\"id\": 7}.");
    }
    var found = Targets.of(prepared.read(), read(call, prepared, request, expected, null));
    if (found.size() == 0) {
      var message = "No " + entity.name() + " matches. Nothing was written.";
      throw Refusal.detailed(
          Status.NOT_FOUND,
          new Problem("no_match", "where", message, null),
          Json.object("reason", "no_match", "path", "where", "message", message, "matched", 0));
    }
    if (found.size() != expected) {
      long matched = found.size() < expected ? found.size() : count(call, entity, where);
      var message =
          "%d rows of %s match, but %d was expected. Nothing was written."
              .formatted(matched, entity.name(), expected);
      var refinements =
          List.of(
              "To write all of them, send \"expect\": " + matched + ".",
              "To write fewer, narrow 'where'.");
      throw Refusal.detailed(
          Status.CLARIFICATION_NEEDED,
          new Problem("row_count", "expect", message, null),
          Json.object(
              "reason",
              "row_count",
              "path",
              "expect",
              "message",
              message,
              "matched",
              matched,
              "expected",
              expected,
              "suggestedRefinements",
              refinements));
    }
    return found;
  }

  /**
   * For each of {@code wanted}, which give the same unique fields, the row that has those values,
   * or no row.
   */
  List<Targets> having(Call call, Entity entity, List<Step.Values> wanted) {
    var keys =
        wanted.stream().map(values -> Json.asObject(Json.parse(Json.text(values.json())))).toList();
    var seen = new HashSet<Object>();
    for (int i = 0; i < keys.size(); i++) {
      if (!seen.add(keys.get(i))) {
        throw Refusal.invalid(
            "repeated_key",
            wanted.get(i).path(),
            "An earlier row of this upsert has the same values for 'on'.",
            "Give each row once.");
      }
    }
    if (wanted.size() == 1
        || wanted.size() > reads.model().limits().get(Limit.LIST_VALUES)
        || wanted.getFirst().fields().stream()
            .map(given -> given.field().type())
            .anyMatch(type -> type.array() || type.is(Type.Kind.JSON))) {
      return wanted.stream().map(values -> having(call, entity, values)).toList();
    }
    var fields = List.copyOf(keys.getFirst().keySet());
    var where = new LinkedHashMap<String, Object>();
    fields.forEach(
        field ->
            where.put(
                field, Map.of("in", keys.stream().map(key -> key.get(field)).distinct().toList())));
    var request =
        IntentReader.read(
            Json.object("resource", entity.name(), "select", fields, "where", where), Set.of());
    var prepared = reads.prepare(call, request.shape(), false);
    var table = read(call, prepared, request, wanted.size(), null);
    var found = Targets.of(prepared.read(), table);
    var rows = returned.of(prepared.rows(), table);
    var byKey = new HashMap<Object, Targets>();
    IntStream.range(0, rows.size())
        .forEach(
            row -> byKey.put(Json.asObject(Json.parse(rows.get(row).text())), found.only(row)));
    // A row that is left over may be equal in another spelling, which only the database can tell.
    boolean allClaimed = byKey.size() == found.size() && seen.containsAll(byKey.keySet());
    var none = new Targets(entity, found.types(), List.of());
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                allClaimed || byKey.containsKey(keys.get(i))
                    ? byKey.getOrDefault(keys.get(i), none)
                    : having(call, entity, wanted.get(i)))
        .toList();
  }

  /** No word in the values names a predicate. */
  private Targets having(Call call, Entity entity, Step.Values values) {
    var where = new LinkedHashMap<String, Object>();
    values
        .json()
        .forEach((field, value) -> where.put(field, Json.object("eq", Json.parse(value.text()))));
    var request =
        IntentReader.read(
            Json.object("resource", entity.name(), "select", NO_FIELD, "where", where), Set.of());
    var prepared = reads.prepare(call, request.shape(), false);
    return Targets.of(prepared.read(), read(call, prepared, request, 1, null));
  }

  long count(Call call, Entity entity, Object where) {
    var request =
        reads.split(
            Json.object(
                "resource", entity.name(), "where", where, "aggregate", Map.of("n", "count()")));
    var prepared = reads.prepare(call, request.shape(), false);
    return ((Number) Objects.requireNonNull(read(call, prepared, request, 1, null).value(0, 0)))
        .longValue();
  }

  /**
   * What the caller may see of each of {@code targets}, in their order; null where that is nothing.
   */
  List<Json.@Nullable Raw> images(Call call, Targets targets, @Nullable Object select) {
    if (select == null && !call.role().mayRead(targets.entity())) {
      return Collections.nCopies(targets.size(), null);
    }
    var request = reads.split(Json.object("resource", targets.entity().name(), "select", select));
    var prepared = reads.prepare(call, request.shape(), true);
    leftOut(call, prepared.deniedFields());
    var table = read(call, prepared, request, targets.size(), targets);
    var rows = returned.of(prepared.rows(), table);
    var found = Targets.of(prepared.read(), table);
    var byKey = new HashMap<String, Json.Raw>();
    IntStream.range(0, found.size()).forEach(row -> byKey.put(found.key(row), rows.get(row)));
    return IntStream.range(0, targets.size())
        .<Json.@Nullable Raw>mapToObj(row -> byKey.get(targets.key(row)))
        .toList();
  }

  void leftOut(Call call, List<String> fields) {
    if (isCallers(call)) {
      deniedFields.addAll(fields);
    }
  }

  Table run(PreparedRead statement, Arguments arguments) {
    var call = arguments.call();
    return await(
        reads.send(
            statement,
            statement.authorized().decision().bind(call.caller(), call.claims()),
            arguments));
  }

  /** The arguments of a statement about {@code targets}. */
  Arguments about(Call call, @Nullable Targets targets) {
    return arguments(call, List.of(), targets == null ? 1 : targets.size(), targets);
  }

  private Table read(
      Call call, Prepared prepared, Request request, int rows, @Nullable Targets targets) {
    var arguments = arguments(call, request.values(), rows, targets);
    var binding = prepared.read().authorized().decision().bind(call.caller(), call.claims());
    var outcomes =
        await(
            Picks.settle(
                prepared.picks(),
                (read, values) -> reads.send(read, binding, values),
                arguments,
                reads.model().limits()));
    Questions.ask(outcomes, prepared.deniedFields())
        .ifPresent(
            question -> {
              throw Refusal.of(question);
            });
    if (isCallers(call)) {
      picks.addAll(outcomes);
    }
    return await(reads.send(prepared.read(), binding, arguments));
  }

  Arguments arguments(
      Call call, List<? extends @Nullable Object> values, int rows, @Nullable Targets targets) {
    var arguments = new Arguments(reads.model(), call, values, Arguments.Page.first(rows));
    if (targets != null) {
      arguments.settle(Input.Picked.WRITTEN, targets.columns());
    }
    return arguments;
  }

  /** Whether what it reads is the caller's to see, and not just a command's. */
  static boolean isCallers(Call call) {
    return call.role().name().equals(call.caller().role());
  }

  static <T> T await(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
