package dev.foundgine.write;

import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.execution.Call;
import dev.foundgine.model.Limit;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.read.Reads;
import dev.foundgine.syntax.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of one transaction: one write, a batch of them, or whatever a command does. */
public final class Unit {
  private final Reads reads;
  private final Call call;
  private final Finder finder;
  private final Journal journal;
  private final Changes changes;

  /** Kept, because a command may catch it and carry on with a refused write half done. */
  private @Nullable RuntimeException failure;

  Unit(Reads reads, ChangePlans plans, Call call, ReturnedRows returned, boolean previewing) {
    this.reads = reads;
    this.call = call;
    this.finder = new Finder(reads, returned);
    this.journal = new Journal(reads.model());
    this.changes = new Changes(reads, plans, finder, journal, previewing);
  }

  /** Checks a write's form and the role's rights, short of running it. */
  public static void check(
      Model model, RoleView view, Map<String, ? extends @Nullable Object> intent) {
    if (!Clauses.operationOf(intent).equals("batch")) {
      new StepReader(model, view).read(intent);
      return;
    }
    var steps = Batch.stepsOf(intent, model.limits());
    for (int i = 0; i < steps.size(); i++) {
      try {
        new StepReader(model, view).read(Batch.withoutReferences(steps.get(i)));
      } catch (Refusal refusal) {
        throw refusal.within("steps[" + i + "]");
      }
    }
  }

  /** Does a request's only write, under {@code role}, and returns the answer's {@code data}. */
  public Object write(Role role, Map<String, ? extends @Nullable Object> intent) {
    if (Clauses.operationOf(intent).equals("batch")) {
      return writeAmongOthers(role, intent);
    }
    var as = call.as(role);
    var step = new StepReader(reads.model(), reads.view(role)).read(intent);
    if (changes.isSelfContained(as, step)) {
      Objects.requireNonNull(call.transaction()).relyOnConstraints();
    }
    return changes.run(as, step).data();
  }

  /** The same for one of a command's writes. */
  public Object writeAmongOthers(Role role, Map<String, ? extends @Nullable Object> intent) {
    var as = call.as(role);
    return guarded(
        as,
        () ->
            Clauses.operationOf(intent).equals("batch")
                ? new Batch(this, finder, as).run(Batch.stepsOf(intent, reads.model().limits()))
                : step(as, intent).data());
  }

  /** Reads under {@code role}. Without a {@code limit} it gets every row, never just a page. */
  public List<@Nullable Object> query(Role role, Map<String, ? extends @Nullable Object> intent) {
    var limits = reads.model().limits();
    var as = call.as(role).unpaged();
    return guarded(
        as,
        () -> {
          var query = new LinkedHashMap<String, @Nullable Object>(intent);
          boolean whole = query.putIfAbsent("limit", limits.get(Limit.MAX_ROWS)) == null;
          var rows = new ArrayList<@Nullable Object>();
          do {
            var answer = Finder.await(reads.answer(as, query, Integer.MAX_VALUE, null));
            if (answer.status() != Status.OK) {
              throw Refusal.of(answer);
            }
            var page = answer.toMap();
            rows.addAll(Json.asArray(page.get("data")));
            if (rows.size() > limits.get(Limit.TOTAL_ROWS)) {
              throw limits.exceeded(
                  Limit.TOTAL_ROWS, "", "The command reads more rows at once", "Ask it for less.");
            }
            query.put("after", Json.asObject(page.get("page")).get("next"));
          } while (whole && query.get("after") != null);
          return rows;
        });
  }

  Changes.Result step(Call as, Map<String, ? extends @Nullable Object> intent) {
    return changes.run(as, new StepReader(reads.model(), reads.view(as.role())).read(intent));
  }

  /** Fails with whatever failed on the way, even if that was caught. */
  void requireWhole() {
    if (failure != null) {
      throw failure;
    }
  }

  void finish() {
    requireWhole();
    changes.finish();
  }

  Journal journal() {
    return journal;
  }

  Finder finder() {
    return finder;
  }

  private <T> T guarded(Call as, Supplier<T> work) {
    requireWhole();
    try {
      return work.get();
    } catch (RuntimeException e) {
      failure = e instanceof Refusal refusal && !Finder.isCallers(as) ? withoutRows(refusal) : e;
      throw failure;
    }
  }

  /** A question's candidates and counts were read under the command's role, not the caller's. */
  private static Refusal withoutRows(Refusal refusal) {
    return refusal.status() == Status.CLARIFICATION_NEEDED
        ? Refusal.conflict(
            "ambiguous",
            "",
            "The command could not tell which rows are meant. Nothing was written.",
            null)
        : refusal;
  }
}
