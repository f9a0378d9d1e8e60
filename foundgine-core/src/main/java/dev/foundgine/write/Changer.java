package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Call;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Effect.Operation;
import dev.foundgine.graph.Input;
import dev.foundgine.model.Limit;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Names;
import dev.foundgine.write.ChangePlans.ChangePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one change to rows of one entity, and holds them to the role's grant before and after. */
final class Changer {
  record Applied(Targets written, Verdicts verdicts) {}

  private final Reads reads;
  private final Finder finder;
  private final Journal journal;
  private final boolean previewing;

  /** Approval can hang on a row's final state, which a later step may change from afar. */
  private final List<Runnable> finalTests = new ArrayList<>();

  private int changes;

  Changer(Reads reads, Finder finder, Journal journal, boolean previewing) {
    this.reads = reads;
    this.finder = finder;
    this.journal = journal;
    this.previewing = previewing;
  }

  /**
   * {@code existing} is null for a create, and {@code rows} has the values of each row, or one item
   * for all.
   */
  Targets apply(Call call, ChangePlan plan, @Nullable Targets existing, List<Step.Values> rows) {
    int count = existing == null ? rows.size() : existing.size();
    begin(call, plan, count);
    if (existing != null) {
      plan.before().ifPresent(tests -> judge(verdicts(call, tests, existing), plan, "as it is"));
    }
    var preview = previewing ? new Preview(reads.model(), finder, call, existing) : null;
    var written =
        existing == null || rows.size() == 1 || plan.kind().bulk()
            ? change(call, plan, existing, rows)
            : Targets.all(
                IntStream.range(0, count)
                    .mapToObj(i -> change(call, plan, existing.only(i), List.of(rows.get(i))))
                    .toList());
    requireCount(written, count);
    inspect(call, plan, written, rows);
    end(call, plan, written);
    if (preview != null) {
      preview.addTo(journal, plan.kind().operation(), plan, written, rows);
    }
    return written;
  }

  /**
   * The same in one statement. Empty if an update changed nothing: only {@link #apply} can tell
   * why.
   *
   * @param values those of the step's {@code where}
   */
  Optional<Applied> applyDirectly(
      Call call,
      ChangePlan plan,
      DirectChange direct,
      List<? extends @Nullable Object> values,
      List<Step.Values> rows) {
    begin(call, plan, rows.size());
    var statement = direct.statement();
    var arguments = finder.arguments(call, values, rows.size(), null);
    // A bad value in the filter must not be taken for a bad value to store.
    direct.filterValues().forEach(arguments::valueOf);
    var table = send(plan, statement, arguments, rows);
    if (table.size() == 0 && plan.kind().operation() == Operation.UPDATE) {
      return Optional.empty();
    }
    var written = Targets.of(statement, table);
    requireCount(written, rows.size());
    var verdicts = new Verdicts(statement.ir().layout(), table, rows.size());
    if (table.isProvisional()) {
      inspect(call, plan, written, rows);
    } else {
      judgeAfter(call, verdicts, plan, rows);
    }
    end(call, plan, written);
    return Optional.of(new Applied(written, verdicts));
  }

  void finish() {
    finalTests.forEach(Runnable::run);
  }

  private void begin(Call call, ChangePlan plan, int count) {
    requireRoom(call, count);
    requireCallersValues(call, plan);
    var approval = plan.grant().approval();
    if (approval != null && approval.when() == null) {
      journal.needs(approval);
    }
  }

  private void end(Call call, ChangePlan plan, Targets written) {
    journal.changed(plan.kind().operation(), written, plan.change());
    int sequence = ++changes;
    var approval = plan.grant().approval();
    if (approval != null && approval.when() != null && plan.after().isPresent()) {
      finalTests.add(
          () -> {
            if (sequence < changes && verdicts(call, plan.after().get(), written).needApproval()) {
              journal.needs(approval);
            }
          });
    }
  }

  private Targets change(
      Call call, ChangePlan plan, @Nullable Targets existing, List<Step.Values> rows) {
    var written =
        Targets.of(plan.change(), send(plan, plan.change(), finder.about(call, existing), rows));
    // An update returns its rows in any order. Unless it changed their keys, they are those found.
    return existing != null && existing.size() == written.size() && plan.keepsKeys()
        ? existing
        : written;
  }

  private Table send(
      ChangePlan plan, PreparedRead statement, Arguments arguments, List<Step.Values> rows) {
    var first = rows.getFirst();
    var values =
        rows.size() == 1
            ? first.values()
            : IntStream.range(0, first.values().size())
                .mapToObj(i -> rows.stream().map(row -> row.values().get(i)).toList())
                .toList();
    try {
      return finder.run(statement, arguments.writing(values));
    } catch (Refusal refusal) {
      var placed = refusal.within(rows.size() == 1 ? first.path() : "values");
      if (plan.references().isEmpty()
          || !Set.of(Status.INVALID, Status.CONFLICT).contains(refusal.status())) {
        throw placed;
      }
      throw suspect(
          arguments.call(),
          plan,
          rows,
          refusal.problem().code().equals("broken_reference") ? null : placed);
    }
  }

  private SuspectReferences suspect(
      Call call, ChangePlan plan, List<Step.Values> rows, @Nullable Refusal other) {
    return new SuspectReferences(call, plan, rows, journal.creations(), other);
  }

  private Verdicts verdicts(Call call, PreparedRead tests, Targets targets) {
    return new Verdicts(
        tests.ir().layout(), finder.run(tests, finder.about(call, targets)), targets.size());
  }

  private void inspect(Call call, ChangePlan plan, Targets written, List<Step.Values> rows) {
    plan.after().ifPresent(tests -> judgeAfter(call, verdicts(call, tests, written), plan, rows));
  }

  private void judgeAfter(Call call, Verdicts verdicts, ChangePlan plan, List<Step.Values> rows) {
    if (!verdicts.referWell()) {
      throw suspect(call, plan, rows, null);
    }
    judge(verdicts, plan, "as it would be");
  }

  private void judge(Verdicts verdicts, ChangePlan plan, String state) {
    verdicts.requireAllowed(state);
    var approval = plan.grant().approval();
    if (approval != null && verdicts.needApproval()) {
      journal.needs(approval);
    }
  }

  private static void requireCount(Targets written, int count) {
    if (written.size() != count) {
      throw Refusal.conflict(
          "row_count",
          "",
          "The database changed another number of rows than were meant. Nothing was written.",
          "A trigger may have stepped in, or the model's key may not be unique.");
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
