package dev.foundgine.server.mcp;

import dev.foundgine.answer.Answer;
import dev.foundgine.model.Caller;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A tool, in no particular revision of the protocol.
 *
 * @param inputSchema a plain object: clients refuse {@code $ref}, unions of types and an array with
 *     no {@code items}
 * @param offeredTo the callers that see the tool and may call it
 */
record Tool(
    String name,
    String description,
    Map<String, Object> inputSchema,
    Effect effect,
    Predicate<Caller> offeredTo,
    BiFunction<Caller, Map<String, Object>, CompletionStage<Answer>> handler) {

  /** What a call can do. Any call is idempotent, since a write has to carry its key. */
  enum Effect {
    READS,
    ADDS,
    CHANGES
  }

  boolean readOnly() {
    return effect == Effect.READS;
  }

  boolean destructive() {
    return effect == Effect.CHANGES;
  }
}
