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
    boolean readOnly,
    Predicate<Caller> offeredTo,
    BiFunction<Caller, Map<String, Object>, CompletionStage<Answer>> handler) {}
