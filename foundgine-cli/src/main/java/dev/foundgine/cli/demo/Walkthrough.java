package dev.foundgine.cli.demo;

import static dev.foundgine.cli.demo.SupplyChain.AGENT;

import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the sample's question over MCP, and prints the trace and the answer that come back. */
public final class Walkthrough {
  private static final String LABEL = "  %-9s";

  private final Terminal terminal;
  private final Outline outline;

  public Walkthrough(Terminal terminal) {
    this.terminal = terminal;
    this.outline = new Outline(terminal::key);
  }

  /** The server must give the sample's agent a trace. */
  public void run(String serverUrl) {
    terminal.heading("The question");
    terminal.print("  " + terminal.bold(SupplyChain.QUESTION));
    terminal.print(
        """

          %s asks it over MCP, at %s/mcp, with a token and no database credentials.
          The sample's clock stands at %s.

        """
            .formatted(AGENT, serverUrl, SupplyChain.TODAY));

    try (var agent = new Agent(serverUrl, SupplyChain.token(AGENT))) {
      var discovered = agent.call("foundgine_capabilities", Map.of());
      show("calls", "foundgine_capabilities");
      show("learns", Json.object("capabilities", discovered.get("capabilities")));

      var intent = SupplyChain.intent();
      intent.put("explain", true);
      show("calls", "foundgine_query");
      show("with", intent);
      var answer = agent.call("foundgine_query", intent);

      Json.asArray(answer.get("trace")).forEach(stage -> showStage(Json.asObject(stage)));
      showAnswer(answer);
    }
    terminal.print("\nTo ask questions of your own: ./foundgine demo --serve");
  }

  private void showStage(Map<String, @Nullable Object> stage) {
    terminal.heading(stage.get("stage") + ". " + stage.get("name"));
    show("in", stage.get("input"));
    show("out", stage.get("output"));
  }

  private void showAnswer(Map<String, @Nullable Object> answer) {
    terminal.heading("The answer");
    for (var item : Json.asArray(answer.get("data"))) {
      var order = Json.asObject(item);
      terminal.print(
          "  %s, due %s"
              .formatted(
                  terminal.bold(order.get("id") + " is " + order.get("daysLate") + " days late"),
                  order.get("expectedDate")));
    }
    terminal.print("\n");
    show("evidence", answer.get("evidence"));
  }

  private void show(String label, @Nullable Object value) {
    String first = LABEL.formatted(label) + " ";
    List<String> lines = outline.lines(value, Terminal.WIDTH - first.length());
    Outline.hanging(terminal.faint(first), " ".repeat(first.length()), lines)
        .forEach(terminal::print);
  }
}
