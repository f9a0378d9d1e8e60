package dev.foundgine.samples.workload;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * One call that a bot means to make, and what has to come of it.
 *
 * @param expected a status, or several joined by {@code |}
 * @param check given the answer once its status is right: tests it, and updates the ledger
 */
record Move(
    Actor actor,
    Capability capability,
    String tool,
    Kind kind,
    Map<String, Object> arguments,
    String expected,
    Consumer<JsonNode> check) {

  enum Kind {
    VALID,
    INVALID,
    /** A capability that is not the actor's. */
    UNAUTHORIZED,
    /** Aimed at another customer's data. */
    FOREIGN,
    /** A write sent again, with its key. */
    REPLAY
  }

  static Move of(Actor actor, Capability capability, Object... arguments) {
    return new Move(
        actor,
        capability,
        capability.tool(),
        Kind.VALID,
        Json.object(arguments),
        "ok",
        answer -> {});
  }

  Move expecting(Kind newKind, String status) {
    return new Move(actor, capability, tool, newKind, arguments, status, answer -> {});
  }

  Move checking(Consumer<JsonNode> newCheck) {
    return new Move(actor, capability, tool, kind, arguments, expected, newCheck);
  }

  /** The answer's rows have these values of {@code field}, in order. */
  Move giving(String field, List<?> values) {
    var texts = values.stream().map(String::valueOf).toList();
    return checking(
        answer ->
            Breach.unlessEqual(
                "The answer's " + field, texts, Json.column(answer.path("data"), field)));
  }

  Move through(String otherTool) {
    return new Move(actor, capability, otherTool, kind, arguments, expected, check);
  }
}
