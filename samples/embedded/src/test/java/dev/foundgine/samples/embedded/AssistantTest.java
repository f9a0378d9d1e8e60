package dev.foundgine.samples.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.model.Caller;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.server.mcp.AgentTool;
import dev.foundgine.syntax.Json;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AssistantTest {
  private static Foundgine foundgine;

  /** Makes its calls one after another, and then answers with the last result. */
  private static final class ScriptedModel implements ChatModel {
    private final Iterator<String> script;
    private final List<String> results = new ArrayList<>();
    private List<ToolSpecification> tools;

    ScriptedModel(String... toolsAndArguments) {
      script = List.of(toolsAndArguments).iterator();
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      tools = request.toolSpecifications();
      if (request.messages().getLast() instanceof ToolExecutionResultMessage result) {
        results.add(result.text());
      }
      var message =
          script.hasNext()
              ? AiMessage.from(
                  ToolExecutionRequest.builder()
                      .id("call-" + results.size())
                      .name(script.next())
                      .arguments(script.next().replace('`', '"'))
                      .build())
              : AiMessage.from(results.getLast());
      return ChatResponse.builder().aiMessage(message).build();
    }
  }

  @BeforeAll
  static void open() throws IOException {
    foundgine = Foundgine.open(ShopDatabase.create(), Shop.model());
  }

  @AfterAll
  static void close() {
    foundgine.close();
  }

  @Test
  void theAgentDiscoversIsCorrectedAndSeesOnlyItsCallersRows() {
    var model =
        new ScriptedModel(
            "foundgine_capabilities", "{}",
            "foundgine_query", "{`resource`: `order`,",
            "foundgine_query", "{`resource`: `order`, `select`: [`totl`]}",
            "foundgine_query", "{`resource`: `customer`, `where`: {`creditLimit`: {`gt`: 1}}}",
            "foundgine_query", "{`resource`: `order`, `aggregate`: {`spent`: `sum(total)`}}");
    var caller = new Caller("user-4", "customer", "north", Map.of("customerId", 1));

    var reply = Assistant.of(model, foundgine, caller).ask("How much have I spent?");

    assertThat(model.results.get(0)).contains("order.query").doesNotContain("creditLimit");
    assertThat(model.results.get(1)).contains("\"invalid\"");
    assertThat(model.results.get(2)).contains("Did you mean 'total'?");
    assertThat(model.results.get(3)).contains("\"denied\"");
    assertThat(reply).contains("{\"spent\":200.5");
    assertThat(model.tools).map(ToolSpecification::name).contains("foundgine_mutate");
  }

  @Test
  void theModelIsGivenTheCallersToolsWithTheirSchemas() {
    var model = new ScriptedModel("foundgine_capabilities", "{}");
    var clerk = new Caller("dana", "clerk", "north");

    Assistant.of(model, foundgine, clerk).ask("What is there?");

    assertThat(model.tools)
        .map(ToolSpecification::name)
        .containsExactly("foundgine_capabilities", "foundgine_query", "foundgine_ground");
    assertThat(model.tools.get(1).parameters().properties().keySet())
        .isEqualTo(
            Json.asObject(
                    AgentTool.offeredTo(foundgine.engine(), clerk)
                        .get(1)
                        .inputSchema()
                        .get("properties"))
                .keySet());
  }
}
