package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.execution.Call;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Type;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import dev.foundgine.write.ChangePlans.ChangePlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out steps in one transaction: finds their rows, changes them, and reads them back. */
final class Changes {
  private static final Step.Values NO_VALUES = new Step.Values(List.of(), List.of(), "");

  /** Up to so many rows of an upsert are updated one by one, so that a refusal can name its row. */
  private static final int SINGLY = 10;

  /** The rows of a step, and what the caller gets back of them. */
  record Result(Targets targets, List<Json.Raw> data) {}

  private final Reads reads;
  private final ChangePlans plans;
  private final Finder finder;
  private final Changer changer;
  private final boolean previewing;

  Changes(Reads reads, ChangePlans plans, Finder finder, Journal journal, boolean previewing) {
    this.reads = reads;
    this.plans = plans;
    this.finder = finder;
    this.changer = new Changer(reads, finder, journal, previewing);
    this.previewing = previewing;
  }

  Result run(Call call, Step step) {
    return directly(call, step).orElseGet(() -> inStages(call, step));
  }

  private Optional<Result> directly(Call call, Step step) {
    if (previewing) {
      return Optional.empty();
    }
    if (step instanceof Step.Update update && update.expect() == 1) {
      var plan = plans.of(call, step.entity(), Operation.UPDATE, update.set().fields(), false);
      return directly(call, step, plan, update.where(), List.of(update.set()));
    }
    if (step instanceof Step.Create(var entity, var rows, var select) && rows.alike().size() == 1) {
      return directly(
          call, step, creation(call, entity, rows, rows.alike().getFirst()), null, rows.all());
    }
    return Optional.empty();
  }

  private Optional<Result> directly(
      Call call, Step step, ChangePlan plan, @Nullable Object where, List<Step.Values> rows) {
    boolean shows =
        step.select() == null ? call.role().mayRead(step.entity()) : !step.select().equals(false);
    var select = shows ? step.select() : Finder.NO_FIELD;
    var read =
        shows || where != null
            ? reads.split(
                Json.object("resource", step.entity().name(), "select", select, "where", where))
            : null;
    var direct = plans.direct(plan, read == null ? null : read.shape()).orElse(null);
    if (direct == null) {
      return Optional.empty();
    }
    return changer
        .applyDirectly(call, plan, direct, read == null ? List.of() : read.values(), rows)
        .map(
            applied -> {
              var table = applied.verdicts().table();
              var targets = applied.written();
              if (!shows || table.isProvisional()) {
                return result(call, targets, step);
              }
              finder.leftOut(call, direct.deniedFields());
              var images = finder.returned().of(direct.rows(), table);
              return new Result(
                  targets, applied.verdicts().readableRows().mapToObj(images::get).toList());
            });
  }

  private Result inStages(Call call, Step step) {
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
    return step instanceof Step.Create(var entity, var rows, var select)
        && rows.alike().stream()
            .allMatch(places -> creation(call, entity, rows, places).selfContained());
  }

  void finish() {
    changer.finish();
  }

  private Result result(Call call, Targets targets, Step step) {
    if (Boolean.FALSE.equals(step.select())) {
      return new Result(targets, List.of());
    }
    return new Result(
        targets,
        finder.images(call, targets, step.select()).stream().filter(Objects::nonNull).toList());
  }

  private ChangePlan creation(Call call, Entity entity, NewRows rows, List<Integer> places) {
    var fields = rows.all().get(places.getFirst()).fields();
    return plans.of(call, entity, Operation.CREATE, fields, places.size() > 1);
  }

  /** The result is in the order that was given. */
  private Targets create(Call call, Entity entity, NewRows rows) {
    var identities =
        new ArrayList<List<@Nullable Object>>(Collections.nCopies(rows.all().size(), List.of()));
    List<Type> types = List.of();
    for (var places : rows.alike()) {
      var group = places.stream().map(rows.all()::get).toList();
      var made = changer.apply(call, creation(call, entity, rows, places), null, group);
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
    var made = create(call, entity, NewRows.of(fresh.stream().map(rows::get).toList()));
    IntStream.range(0, fresh.size()).forEach(i -> written.set(fresh.get(i), made.only(i)));
    for (var places : alike.values()) {
      var values = places.stream().map(rest::get).toList();
      var plan = plans.of(call, entity, Operation.UPDATE, values.getFirst().fields(), false);
      // One statement returns its rows in any order, so only unchanged keys can match them up.
      if (values.size() > SINGLY && plan.keepsKeys() && !values.getFirst().hasArray()) {
        plan = plans.of(call, entity, Operation.UPDATE, values.getFirst().fields(), true);
      }
      var changed =
          changer.apply(call, plan, Targets.all(places.stream().map(found::get).toList()), values);
      IntStream.range(0, places.size()).forEach(i -> written.set(places.get(i), changed.only(i)));
    }
    return Targets.all(written);
  }

  private Targets change(Call call, Operation operation, Targets targets, Step.Values values) {
    return changer.apply(
        call,
        plans.of(call, targets.entity(), operation, values.fields(), false),
        targets,
        List.of(values));
  }
}
