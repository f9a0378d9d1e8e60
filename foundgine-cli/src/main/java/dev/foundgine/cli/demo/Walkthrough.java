package dev.foundgine.cli.demo;

import static dev.foundgine.cli.demo.SupplyChain.AGENT;
import static java.util.Objects.requireNonNull;
import static java.util.function.UnaryOperator.identity;

import dev.foundgine.syntax.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the sample's question over MCP, and prints the trace and the answer that come back. */
public final class Walkthrough {
  private static final String LABEL = "  %-9s";

  /** What each stage is for. What it did comes from the trace. */
  private static final List<String> CAPTIONS =
      """
      The token says who is asking. Nothing in the body is trusted.
      The request is split into its shape and its values. "top" and "overdue" are still only words.
      Each name is looked up in the application's model, which alone says what "overdue" means.
      One graph holds the whole request. The top supplier is a candidate node, yet to be settled.
      Candidates are read, within the caller's rights, and ranked.
      A clear leader is bound into the graph. A tie would stop here and ask.
      Each entity is held to the caller's tenant, and fields that the role may not see are removed.
      The plan knows nothing of SQL, and carries a fingerprint of that decision.
      The plan is rewritten, and a separate verifier proves that every scan kept its constraint.
      SQL is compiled, with each value a parameter. The gate checks that the authority still stands.
      PostgreSQL runs it, read-only.
      The rows go back with evidence of what was allowed, denied and chosen.
      """
          .lines()
          .toList();

  /** A shorter value is as quick to read again as to look up. */
  private static final int WORTH_A_REFERENCE = 60;

  private final Terminal terminal;
  private final Outline outline;

  /** Where each long value was first printed. One stage's output is often the next one's input. */
  private final Map<Object, String> printed = new HashMap<>();

  public Walkthrough(Terminal terminal) {
    this.terminal = terminal;
    this.outline = new Outline(terminal::key);
  }

  /** The server must give the sample's agent a trace. */
  public void run(String serverUrl) {
    terminal.heading("The question");
    terminal.paragraph(SupplyChain.QUESTION, terminal::bold);
    terminal.paragraph(
        """
        %s asks it over MCP, at %s/mcp, with a token and no database credentials.
        The sample's clock stands at %s.
        """
            .formatted(AGENT, serverUrl, SupplyChain.TODAY),
        identity());

    try (var agent = new Agent(serverUrl, SupplyChain.token(AGENT))) {
      var discovered = agent.call("foundgine_capabilities", Map.of());
      show("calls", "foundgine_capabilities");
      show("learns", Json.object("capabilities", discovered.get("capabilities")));

      var intent = SupplyChain.intent();
      intent.put("explain", true);
      show("calls", "foundgine_query");
      show("with", intent);
      printed.put(intent, "(as sent above)");
      var answer = agent.call("foundgine_query", intent);

      printed.put(requireNonNull(answer.get("evidence")), "(see below)");
      Json.asArray(answer.get("trace")).forEach(stage -> showStage(Json.asObject(stage)));
      showAnswer(answer);
    }
    terminal.print("\nTo ask questions of your own: ./foundgine demo --serve");
  }

  private void showStage(Map<String, @Nullable Object> stage) {
    int number = (Integer) requireNonNull(stage.get("stage"));
    terminal.heading(number + ". " + stage.get("name"));
    terminal.paragraph(CAPTIONS.get(number - 1), identity());
    show("in", withoutRepeats(stage.get("input"), number));
    show("out", withoutRepeats(stage.get("output"), number));
  }

  private Map<String, @Nullable Object> withoutRepeats(@Nullable Object members, int stage) {
    var shown = new LinkedHashMap<>(Json.asObject(members));
    shown.replaceAll(
        (name, value) -> {
          if (value == null || Outline.inline(value).length() < WORTH_A_REFERENCE) {
            return value;
          }
          String reference = printed.putIfAbsent(value, "(as in stage " + stage + ")");
          return reference == null ? value : reference;
        });
    return shown;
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
    List<String> lines = outline.lines(value, terminal.width() - first.length());
    Outline.hanging(terminal.faint(first), " ".repeat(first.length()), lines)
        .forEach(terminal::print);
  }
}
