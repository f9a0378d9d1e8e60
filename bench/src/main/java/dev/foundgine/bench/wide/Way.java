package dev.foundgine.bench.wide;

import dev.foundgine.bench.harness.Door;
import dev.foundgine.bench.harness.Programs;
import dev.foundgine.bench.harness.Rows;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The six doors, as each is asked. */
public enum Way {
  HTTP("HTTP"),
  MCP("MCP"),
  STDIO("stdio"),
  GRAPHQL("GraphQL"),
  JAVA("Java"),
  COMMAND_LINE("command line");

  final String title;

  Way(String title) {
    this.title = title;
  }

  /** A request that is ready to be sent, and is sent afresh each time. */
  interface Call {
    String send() throws IOException;
  }

  /** Empty where this door lacks the feature. */
  Optional<Call> call(Site site, Ask ask) {
    return Optional.ofNullable(
        switch (this) {
          case HTTP -> http(site, ask);
          case MCP -> sending(mcp(ask), body -> site.http("/mcp", body));
          case STDIO -> sending(mcp(ask), site::stdio);
          case GRAPHQL -> sending(Graphql.request(ask), body -> site.http("/graphql", body));
          case JAVA -> java(site, ask);
          case COMMAND_LINE -> commandLine(site, ask);
        });
  }

  /** A response's {@code status}, {@code data} and {@code page}, as HTTP gives them. */
  JsonNode answer(String response) {
    var json = Rows.JSON.readTree(response);
    return switch (this) {
      case HTTP, JAVA, COMMAND_LINE -> json;
      case MCP, STDIO -> Rows.JSON.readTree(json.at("/result/content/0/text").asString("{}"));
      case GRAPHQL -> Graphql.answer(json);
    };
  }

  private interface Sender {
    String send(String body) throws IOException;
  }

  private static @Nullable Call sending(@Nullable String body, Sender sender) {
    if (body == null) {
      return null;
    }
    return body.contains("@key")
        ? () -> sender.send(body.replace("@key", UUID.randomUUID().toString()))
        : () -> sender.send(body);
  }

  private static @Nullable Call http(Site site, Ask ask) {
    return switch (ask) {
      case Ask.Intent(var intent) ->
          sending(intent.toString(), body -> site.http("/foundgine/execute", body));
      case Ask.Capability(var name, var arguments) ->
          sending(arguments.toString(), body -> site.http("/foundgine/capabilities/" + name, body));
      case Ask.Discovery(var entity) ->
          () ->
              site.http(
                  "/foundgine/capabilities" + (entity.isEmpty() ? "" : "?entity=" + entity), null);
      case Ask.Grounding phrase ->
          sending(phrase.arguments(), body -> site.http("/foundgine/ground", body));
      case Ask.Interface any -> () -> site.http("/openapi.json", null);
      case Ask.Command command -> null;
    };
  }

  private static @Nullable String mcp(Ask ask) {
    return switch (ask) {
      case Ask.Intent intent ->
          Door.toolCall(
              intent.writes() ? "foundgine_mutate" : "foundgine_query", intent.intent().toString());
      case Ask.Capability(var name, var arguments) -> Door.toolCall(name, arguments.toString());
      case Ask.Discovery discovery ->
          Door.toolCall("foundgine_capabilities", discovery.arguments());
      case Ask.Grounding phrase -> Door.toolCall("foundgine_ground", phrase.arguments());
      case Ask.Interface any -> Door.LIST_TOOLS;
      case Ask.Command command -> null;
    };
  }

  private static @Nullable Call java(Site site, Ask ask) {
    var session = site.session();
    return switch (ask) {
      case Ask.Intent(var intent) ->
          sending(intent.toString(), body -> session.execute(body).text());
      case Ask.Capability(var name, var arguments) ->
          () -> session.invoke(name, Rows.JSON.treeToValue(arguments, Map.class)).text();
      case Ask.Discovery(var entity) ->
          () -> (entity.isEmpty() ? session.capabilities() : session.capabilities(entity)).text();
      case Ask.Grounding(var text) -> () -> session.ground(text).text();
      case Ask.Interface any -> null;
      case Ask.Command command -> null;
    };
  }

  private static @Nullable Call commandLine(Site site, Ask ask) {
    if (ask instanceof Ask.Command(var name)) {
      return () -> site.command(name);
    }
    return ask instanceof Ask.Intent(var intent)
        ? sending(intent.toString(), body -> Programs.query(site.dataset(), body))
        : null;
  }
}
