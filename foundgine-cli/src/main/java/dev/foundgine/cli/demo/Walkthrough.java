package dev.foundgine.cli.demo;

import static dev.foundgine.cli.demo.SupplyChain.AGENT;
import static dev.foundgine.cli.demo.SupplyChain.BUYER;
import static java.util.Objects.requireNonNull;
import static java.util.function.UnaryOperator.identity;

import dev.foundgine.syntax.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the sample's questions over MCP, and prints the trace and the answers that come back. */
public final class Walkthrough {
  private static final String ASKED_BACK = "clarification_needed";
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

      var grounded = ground(agent, SupplyChain.QUESTION, "ok");
      show("learns", meanings(grounded));

      var intent = Json.asObject(grounded.get("intent"));
      intent.put("explain", true);
      show("calls", "foundgine_query");
      show("with", intent);
      printed.put(intent, "(as sent above)");
      var answer = agent.call("foundgine_query", intent);

      printed.put(requireNonNull(answer.get("evidence")), "(see below)");
      Json.asArray(answer.get("trace")).forEach(stage -> showStage(Json.asObject(stage)));
      showAnswer(answer);
    }
    try (var buyer = new Agent(serverUrl, SupplyChain.token(BUYER))) {
      showTie(buyer);
      showTypo(buyer);
    }
    terminal.print("\nTo ask questions of your own: ./foundgine demo --serve");
  }

  private Map<String, @Nullable Object> ground(Agent agent, String text, String status) {
    var arguments = Json.asObject(Json.object("text", text));
    show("calls", "foundgine_ground");
    show("with", arguments);
    return agent.call("foundgine_ground", arguments, status);
  }

  /** What the words that name something in the model were taken for. */
  private static Map<String, @Nullable Object> meanings(Map<String, @Nullable Object> grounded) {
    var meanings = new LinkedHashMap<String, @Nullable Object>();
    Json.asArray(grounded.get("words")).stream()
        .map(Json::asObject)
        .filter(word -> Character.isUpperCase(String.valueOf(word.get("means")).charAt(0)))
        .forEach(word -> meanings.put(String.valueOf(word.get("text")), word.get("means")));
    return meanings;
  }

  private void showTie(Agent buyer) {
    terminal.heading("A tie is asked back");
    terminal.paragraph(
        BUYER + ", of another tenant, has two suppliers in first place.", identity());
    var intent = Json.asObject(ground(buyer, SupplyChain.TIE, "ok").get("intent"));
    show("calls", "foundgine_query");
    show("with", intent);
    showQuestion(buyer.call("foundgine_query", intent, ASKED_BACK), "candidates");
  }

  private void showTypo(Agent buyer) {
    terminal.heading("So is a typo");
    terminal.paragraph("A name that is only close is offered, and never taken.", identity());
    showQuestion(ground(buyer, SupplyChain.TYPO, ASKED_BACK), "interpretations");
  }

  private void showQuestion(Map<String, @Nullable Object> question, String choices) {
    var offered =
        Json.asArray(question.get(choices)).stream()
            .map(choice -> Json.asObject(choice).getOrDefault("intent", choice))
            .toList();
    show(
        "is asked",
        Json.object(
            "status",
            question.get("status"),
            "message",
            question.get("message"),
            choices,
            offered));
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
          "  " + terminal.bold(order.get("id") + " is " + order.get("daysLate") + " days late"));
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
