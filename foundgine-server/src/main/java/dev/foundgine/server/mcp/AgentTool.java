package dev.foundgine.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.engine.Engine;
import dev.foundgine.intent.Envelope;
import dev.foundgine.model.Caller;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One of MCP's tools, bound to a caller, for an agent that runs in the host's own process. */
public final class AgentTool {
  private final Engine engine;
  private final Caller caller;
  private final Tool tool;

  private AgentTool(Engine engine, Caller caller, Tool tool) {
    this.engine = engine;
    this.caller = caller;
    this.tool = tool;
  }

  /** The tools that {@code caller} would see over MCP. Each call is authorized again. */
  public static List<AgentTool> offeredTo(Engine engine, Caller caller) {
    var model = engine.model();
    return Stream.concat(
            BuiltInTools.of(engine, model).stream(), CapabilityTools.of(engine, model).stream())
        .filter(tool -> tool.offeredTo().test(caller))
        .map(tool -> new AgentTool(engine, caller, tool))
        .toList();
  }

  public String name() {
    return tool.name();
  }

  public String description() {
    return tool.description();
  }

  /** A JSON Schema, as plain maps and lists. */
  public Map<String, Object> inputSchema() {
    return tool.inputSchema();
  }

  /** Runs the tool on a JSON object, and waits. A refusal is an answer, for the agent to read. */
  public Answer call(String arguments) {
    try {
      var parsed = Envelope.parse(arguments.getBytes(UTF_8), engine.model().limits());
      return tool.handler().apply(caller, new LinkedHashMap<>(parsed)).toCompletableFuture().join();
    } catch (Refusal refusal) {
      return refusal.answer();
    }
  }
}
