package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.WriteAuthorizer;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.Layout;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Effect;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Input;
import dev.foundgine.graph.Output;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Type;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.write.ChangePlans.ChangePlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out steps in one transaction: finds their rows, tests them, changes them, tests again.
 */
final class Changes {
  private static final Step.Values NO_VALUES = new Step.Values(List.of(), List.of(), "");

  /** The rows of a step, and what the caller gets back of them. */
  record Result(Targets targets, List<Json.Raw> data) {}

  private final Reads reads;
  private final ChangePlans plans;
  private final Finder finder;
  private final Journal journal;
  private final boolean previewing;

  /** Approval can hang on a row's final state, which a later step may change from afar. */
  private final List<Runnable> finalTests = new ArrayList<>();

  private int changes;

  Changes(Reads reads, ChangePlans plans, Finder finder, Journal journal, boolean previewing) {
    this.reads = reads;
    this.plans = plans;
    this.finder = finder;
    this.journal = journal;
    this.previewing = previewing;
  }

  Result run(Call call, Step step) {
    var entity = step.entity();
    Targets targets;
    switch (step) {
      case Step.Create create -> targets = create(call, entity, create.rows());
      case Step.Upsert upsert -> targets = upsert(call, upsert);
      case Step.Update update ->
          targets =
              change(
                  call,
                  Operation.UPDATE,
                  finder.exactly(call, entity, update.where(), update.expect()),
                  update.set());
      case Step.Delete delete -> {
        var doomed = finder.exactly(call, entity, delete.where(), delete.expect());
        var last = result(call, doomed, step);
        change(call, Operation.DELETE, doomed, NO_VALUES);
        return last;
      }
    }
    return result(call, targets, step);
  }

  /** Whether a step reads nothing that a concurrent write could change unnoticed. */
  boolean isSelfContained(Call call, Step step) {
    return step instanceof Step.Create create
        && alike(create.rows()).stream()
            .allMatch(
                places -> creation(call, step.entity(), create.rows(), places).selfContained());
  }

  void finish() {
    finalTests.forEach(Runnable::run);
  }

  private Result result(Call call, Targets targets, Step step) {
    if (Boolean.FALSE.equals(step.select())) {
      return new Result(targets, List.of());
    }
    return new Result(
        targets,
        finder.images(call, targets, step.select()).stream().filter(Objects::nonNull).toList());
  }

  /** The places of the rows that can go in together, since they give the same fields. */
  private static Collection<List<Integer>> alike(List<Step.Values> rows) {
    var alike = new LinkedHashMap<Object, List<Integer>>();
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      var fields = rows.get(i).fields();
      boolean alone =
          fields.isEmpty() || fields.stream().anyMatch(given -> given.field().type().array());
      // Fields are slow to hash, and most rows give those of the row before.
      if (alone || i == 0 || !fields.equals(rows.get(i - 1).fields())) {
        places = alike.computeIfAbsent(alone ? i : fields, first -> new ArrayList<>());
      }
      places.add(i);
    }
    return alike.values();
  }

  private ChangePlan creation(
      Call call, Entity entity, List<Step.Values> rows, List<Integer> places) {
    return plans.of(
        call, entity, Operation.CREATE, rows.get(places.getFirst()).fields(), places.size() > 1);
  }

  /** The result is in the order that was given. */
  private Targets create(Call call, Entity entity, List<Step.Values> rows) {
    var identities =
        new ArrayList<List<@Nullable Object>>(Collections.nCopies(rows.size(), List.of()));
    List<Type> types = List.of();
    for (var places : alike(rows)) {
      var group = places.stream().map(rows::get).toList();
      var made = apply(call, Operation.CREATE, creation(call, entity, rows, places), null, group);
      IntStream.range(0, places.size())
          .forEach(i -> identities.set(places.get(i), made.rows().get(i)));
      types = made.types();
    }
    return new Targets(entity, types, identities);
  }

  /** Never the database's own upsert, which would take over a row that the caller cannot see. */
  private Targets upsert(Call call, Step.Upsert step) {
    var entity = step.entity();
    if (!reads.provider().isUnique(entity, step.on())) {
      throw Refusal.invalid(
          "not_unique",
          "on",
          "Those fields are not unique in "
              + entity.name()
              + ", so two upserts at once could both create a row.",
          "Use its key, or fields with a unique index.");
    }
    var rows = step.rows();
    var found =
        finder.having(
            call, entity, rows.stream().map(row -> row.only(step.on()::contains)).toList());
    var fresh = new ArrayList<Integer>();
    var alike = new LinkedHashMap<Object, List<Integer>>();
    var rest = rows.stream().map(row -> row.only(field -> !step.on().contains(field))).toList();
    for (int i = 0; i < rows.size(); i++) {
      if (found.get(i).size() == 0) {
        fresh.add(i);
      } else if (!rest.get(i).fields().isEmpty()) {
        alike.computeIfAbsent(rest.get(i).fields(), first -> new ArrayList<>()).add(i);
      }
    }
    var written = new ArrayList<>(found);
    var made = create(call, entity, fresh.stream().map(rows::get).toList());
    IntStream.range(0, fresh.size()).forEach(i -> written.set(fresh.get(i), made.only(i)));
    for (var places : alike.values()) {
      var values = places.stream().map(rest::get).toList();
      var plan = plans.of(call, entity, Operation.UPDATE, values.getFirst().fields(), false);
      var changed =
          apply(
              call,
              Operation.UPDATE,
              plan,
              Targets.all(places.stream().map(found::get).toList()),
              values);
      IntStream.range(0, places.size()).forEach(i -> written.set(places.get(i), changed.only(i)));
    }
    return Targets.all(written);
  }

  private Targets change(Call call, Operation operation, Targets targets, Step.Values values) {
    return apply(
        call,
        operation,
        plans.of(call, targets.entity(), operation, values.fields(), false),
        targets,
        List.of(values));
  }

  /**
   * {@code existing} is null for a create, and {@code rows} has the values of each row, or one item
   * for all.
   */
  private Targets apply(
      Call call,
      Operation operation,
      ChangePlan plan,
      @Nullable Targets existing,
      List<Step.Values> rows) {
    int count = existing == null ? rows.size() : existing.size();
    requireRoom(call, count);
    requireCallersValues(call, plan);
    var approval = plan.grant().approval();
    if (approval != null && approval.when() == null) {
      journal.needs(approval);
    }
    if (existing != null) {
      plan.before().ifPresent(tests -> judge(verdicts(call, tests, existing), plan, "as it is"));
    }
    var preview = previewing ? new Preview(reads.model(), finder, call, existing) : null;
    var written =
        existing == null || rows.size() == 1
            ? send(call, plan, existing, rows)
            : Targets.all(
                IntStream.range(0, count)
                    .mapToObj(i -> send(call, plan, existing.only(i), List.of(rows.get(i))))
                    .toList());
    if (written.size() != count) {
      throw Refusal.conflict(
          "row_count",
          "",
          "The database changed another number of rows than were meant. Nothing was written.",
          "A trigger may have stepped in, or the model's key may not be unique.");
    }
    int sequence = ++changes;
    plan.after()
        .ifPresent(
            tests -> {
              var verdicts = verdicts(call, tests, written);
              if (verdicts.someFalse(WriteAuthorizer.REFERS_WELL)) {
                throw suspect(call, plan, rows, null);
              }
              judge(verdicts, plan, "as it would be");
              if (approval != null && approval.when() != null) {
                finalTests.add(
                    () -> {
                      if (sequence < changes
                          && verdicts(call, tests, written)
                              .someTrue(WriteAuthorizer.NEEDS_APPROVAL)) {
                        journal.needs(approval);
                      }
                    });
              }
            });
    journal.changed(operation, written, plan.change());
    if (preview != null) {
      preview.addTo(journal, operation, plan, written, rows);
    }
    return written;
  }

  private Targets send(
      Call call, ChangePlan plan, @Nullable Targets existing, List<Step.Values> rows) {
    var first = rows.getFirst();
    var values =
        rows.size() == 1
            ? first.values()
            : IntStream.range(0, first.values().size())
                .mapToObj(i -> rows.stream().map(row -> row.values().get(i)).toList())
                .toList();
    try {
      var written = Targets.of(plan.change(), finder.run(call, plan.change(), values, existing));
      // An update returns its rows in any order. Unless it changed their keys, they are those
      // found.
      var assigned = ((Effect.Change) plan.change().ir().plan().effect()).assignments();
      boolean sameKeys =
          assigned.stream()
              .map(Effect.Assignment::field)
              .noneMatch(written.entity().key()::contains);
      return existing != null && existing.size() == written.size() && sameKeys ? existing : written;
    } catch (Refusal refusal) {
      var placed = refusal.within(rows.size() == 1 ? first.path() : "values");
      if (plan.references().isEmpty()
          || !Set.of(Status.INVALID, Status.CONFLICT).contains(refusal.status())) {
        throw placed;
      }
      throw suspect(
          call, plan, rows, refusal.problem().code().equals("broken_reference") ? null : placed);
    }
  }

  private SuspectReferences suspect(
      Call call, ChangePlan plan, List<Step.Values> rows, @Nullable Refusal other) {
    return new SuspectReferences(call, plan, rows, journal.creations(), other);
  }

  private record Verdicts(Layout layout, Table table, int expected) {
    boolean someTrue(String name) {
      return cells(name).anyMatch(Boolean.TRUE::equals);
    }

    boolean someFalse(String name) {
      return cells(name).anyMatch(cell -> !Boolean.TRUE.equals(cell));
    }

    private Stream<@Nullable Object> cells(String name) {
      int output = layout.level().values().stream().map(Output::name).toList().indexOf(name);
      return IntStream.range(0, output < 0 ? 0 : table.size())
          .mapToObj(row -> table.value(row, layout.valueColumn(output)));
    }
  }

  private Verdicts verdicts(Call call, PreparedRead tests, Targets targets) {
    return new Verdicts(
        tests.ir().layout(), finder.run(call, tests, List.of(), targets), targets.size());
  }

  private void judge(Verdicts verdicts, ChangePlan plan, String state) {
    if (verdicts.table().size() != verdicts.expected()
        || verdicts.someFalse(WriteAuthorizer.ALLOWED)) {
      var entity = verdicts.layout().level().scan().source().entity();
      throw Refusal.denied(
          "rule_violation",
          "",
          "A row of "
              + entity.name()
              + ", "
              + state
              + ", is outside what this caller may write. Nothing was written.",
          null);
    }
    var approval = plan.grant().approval();
    if (approval != null && verdicts.someTrue(WriteAuthorizer.NEEDS_APPROVAL)) {
      journal.needs(approval);
    }
  }

  private void requireRoom(Call call, int more) {
    var limits = reads.model().limits();
    if (journal.affected() + more > limits.get(Limit.WRITE_ROWS)) {
      throw StepReader.tooManyRows(limits, "");
    }
    if (journal.affected() + more > call.claims().maxRows()) {
      throw Refusal.denied(
          "claim_exceeded",
          "",
          "The request writes more rows than its own 'maxRows' allows.",
          null);
    }
  }

  private void requireCallersValues(Call call, ChangePlan plan) {
    var arguments = new Arguments(reads.model(), call, List.of(), Arguments.Page.first(1));
    for (var needed : plan.needs()) {
      if (arguments.valueOf(needed) == null) {
        throw Refusal.denied(
            "rule_violation",
            "",
            "The server sets a field from the caller's "
                + Names.quote(((Input.OfCaller) needed.input()).name())
                + ", which this caller lacks.",
            null);
      }
    }
  }
}
