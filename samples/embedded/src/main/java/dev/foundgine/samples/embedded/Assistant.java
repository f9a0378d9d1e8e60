package dev.foundgine.samples.embedded;

import dev.foundgine.model.Caller;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.server.mcp.AgentTool;
import dev.foundgine.syntax.Json;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.LinkedHashMap;
import java.util.Map;

/** A LangChain4j agent that can do exactly what one caller may. */
public interface Assistant {

  String ask(String question);

  static Assistant of(ChatModel model, Foundgine foundgine, Caller caller) {
    var tools = new LinkedHashMap<ToolSpecification, ToolExecutor>();
    for (var tool : AgentTool.offeredTo(foundgine.engine(), caller)) {
      var json =
          Map.of(
              "name",
              tool.name(),
              "description",
              tool.description(),
              "parameters",
              tool.inputSchema());
      tools.put(
          ToolSpecification.fromJson(Json.text(json)),
          (request, memory) -> tool.call(request.arguments()).text());
    }
    return AiServices.builder(Assistant.class).chatModel(model).tools(tools).build();
  }
}
