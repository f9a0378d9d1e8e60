package dev.foundgine.server.mcp;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.syntax.Names;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** All the tools of a model, and who may use which. Every revision of the protocol asks here. */
final class Tools {
  static final String SERVER_NAME = "foundgine";
  static final String SERVER_VERSION =
      Objects.requireNonNullElse(Tools.class.getPackage().getImplementationVersion(), "unreleased");

  private static final String CALLER = Caller.class.getName();

  private final Engine engine;
  private final List<Tool> all;
  private final Map<String, Tool> byName;

  Tools(Engine engine, List<Tool> all) {
    this.engine = engine;
    this.all = List.copyOf(all);
    this.byName = all.stream().collect(toUnmodifiableMap(Tool::name, tool -> tool));
  }

  /** Carries {@code caller} through the SDK to the methods below. */
  static McpTransportContext context(Caller caller) {
    return key -> CALLER.equals(key) ? caller : null;
  }

  List<Tool> all() {
    return all;
  }

  boolean exists(String name) {
    return byName.containsKey(name);
  }

  boolean isOffered(McpTransportContext context, String name) {
    var tool = byName.get(name);
    return tool != null && tool.offeredTo().test(caller(context));
  }

  /** The message for a call of a tool that does not exist. */
  String unknown(McpTransportContext context, String name) {
    var offered = all.stream().map(Tool::name).filter(tool -> isOffered(context, tool)).toList();
    return "There is no tool " + Names.quote(name) + ". " + Names.suggest(name, offered);
  }

  /** Runs {@code tool}. The SDK lets a client call a tool that its list left out. */
  Mono<Answer> call(
      McpTransportContext context, Tool tool, @Nullable Map<String, Object> arguments) {
    var caller = caller(context);
    try {
      if (!tool.offeredTo().test(caller)) {
        throw Refusal.denied(
            tool.name().startsWith(SERVER_NAME) ? "tool_denied" : "capability_denied",
            "",
            "Your role may not use " + Names.quote(tool.name()) + ".",
            null);
      }
      return Mono.fromCompletionStage(
          tool.handler().apply(caller, arguments == null ? Map.of() : arguments));
    } catch (Refusal refusal) {
      engine.refused(caller.arrival(), caller, refusal.status(), refusal.problem().code());
      return Mono.just(refusal.answer());
    }
  }

  /** A question back to the agent, or nothing found, is an answer and not an error. */
  static boolean isError(Answer answer) {
    return switch (answer.status()) {
      case OK, APPROVAL_REQUIRED, NOT_FOUND, CLARIFICATION_NEEDED -> false;
      case INVALID, UNAUTHENTICATED, DENIED, CONFLICT, LIMIT_EXCEEDED, UNAVAILABLE -> true;
    };
  }

  private static Caller caller(McpTransportContext context) {
    return (Caller) context.get(CALLER);
  }
}
