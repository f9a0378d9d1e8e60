package dev.foundgine.samples.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes one seeded sequence of calls, and stops at the first that goes wrong. */
final class Bot {
  private static final List<TopSupplier> OUTCOMES = List.of(TopSupplier.values());

  /** Runs after each step, and throws a {@link Breach} if the database is wrong. */
  interface Audit {
    void after(boolean wrote);
  }

  private final int number;
  private final int steps;
  private final Agents agents;
  private final Moves moves;

  /** Keeps this run's keys from replaying those of an earlier run on the same database. */
  private final String keyPrefix = UUID.randomUUID() + "-";

  private int keys;
  private @Nullable Move replay;

  Bot(int number, Settings settings, Ledger ledger, Agents agents) {
    this.number = number;
    this.steps = stepsOf(settings);
    this.agents = agents;
    // Seeds that lie close together would start Random off alike.
    long seed = new SplittableRandom(settings.seed()).longs(number).reduce(0, (last, next) -> next);
    this.moves = new Moves(new Random(seed), ledger, settings.customers());
  }

  /** Never fewer than it takes to cover the outcomes of "top supplier". */
  static int stepsOf(Settings settings) {
    return Math.max(settings.steps(), OUTCOMES.size());
  }

  List<Report.Step> run(Audit audit, Consumer<Report.Step> progress) {
    var done = new ArrayList<Report.Step>();
    while (done.size() < steps && (done.isEmpty() || done.getLast().problem() == null)) {
      done.add(take(done.size() + 1, choose(done.size()), audit));
      progress.accept(done.getLast());
    }
    return done;
  }

  private Move choose(int index) {
    var again = replay;
    replay = null;
    int stride = steps / OUTCOMES.size();
    if (index % stride == 0 && index / stride < OUTCOMES.size()) {
      return moves.topSupplier(OUTCOMES.get(index / stride));
    }
    return again == null ? moves.next() : again;
  }

  private Report.Step take(int step, Move move, Audit audit) {
    var arguments = move.arguments();
    if (move.capability().writes()) {
      keys += move.kind() == Move.Kind.REPLAY ? 0 : 1;
      arguments = Json.with(arguments, "idempotencyKey", keyPrefix + keys);
    }
    long start = System.nanoTime();
    var answer = call(move, arguments);
    long nanos = System.nanoTime() - start;
    String status = answer.path("status").asString("");
    String problem =
        Breach.in(
            () -> {
              if (!status.matches(move.expected())) {
                throw new Breach("Expected %s, but got %s".formatted(move.expected(), answer));
              }
              move.check().accept(answer);
              boolean wrote = move.capability().writes() && status.equals("ok");
              if (wrote) {
                afterWrite(move, answer);
              }
              audit.after(wrote);
            });
    return new Report.Step(
        number,
        step,
        move.actor().name(),
        move.capability().tool(),
        move.kind().name().toLowerCase(Locale.ROOT),
        move.arguments(),
        move.expected(),
        status,
        Report.millis(nanos),
        answer.at("/evidence/planFingerprint").stringValue(null),
        problem);
  }

  private JsonNode call(Move move, Map<String, Object> arguments) {
    try {
      return agents.call(move.actor().token(), move.tool(), arguments);
    } catch (RuntimeException e) {
      return Json.MAPPER.valueToTree(Json.object("status", "no_answer", "cause", e.toString()));
    }
  }

  private void afterWrite(Move move, JsonNode answer) {
    var receipt = answer.path("receipt");
    Breach.unless(receipt.has("id") && receipt.has("planFingerprint"), "A write has no receipt.");
    Breach.unlessEqual(
        "receipt.replayed",
        move.kind() == Move.Kind.REPLAY,
        receipt.path("replayed").asBoolean(false));
    if (moves.oneIn(8)) {
      replay =
          move.expecting(Move.Kind.REPLAY, "ok")
              .checking(
                  again ->
                      Breach.unlessEqual("A replay's data", answer.get("data"), again.get("data")));
    }
  }
}
