package dev.foundgine.trace;

import dev.foundgine.answer.Answer;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.graph.Expr;
import dev.foundgine.graph.OperationGraph;
import dev.foundgine.graph.Rewriter;
import dev.foundgine.graph.Source;
import dev.foundgine.intent.Request;
import dev.foundgine.model.Member;
import dev.foundgine.retrieval.Candidate;
import dev.foundgine.retrieval.Outcome;
import dev.foundgine.retrieval.PreparedPick;
import dev.foundgine.retrieval.Questions;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records the twelve stages of one request, from the objects that the stages really passed on. It
 * ends where the request does. Stages that are compiled once for a shape show their cached result.
 */
public final class Trace {
  /** What the first stages show that only the door and the engine know. */
  public record Opening(String channel, List<String> capabilities) {}

  private final List<Object> stages = new ArrayList<>();
  private final Arguments arguments;
  private final Describer brief;
  private final Describer full;

  public Trace(Arguments arguments) {
    this.arguments = arguments;
    this.brief = new Describer(arguments, false);
    this.full = new Describer(arguments, true);
  }

  public List<Object> stages() {
    return stages;
  }

  /** Stages 1 to 4: from the caller to the graph. */
  public void resolved(
      String channel,
      Map<String, ? extends @Nullable Object> intent,
      Request request,
      List<String> capabilities,
      OperationGraph graph) {
    var caller = arguments.caller();
    add(
        "Untrusted caller",
        Json.object(
            "channel",
            channel,
            "actor",
            Json.object("id", caller.id(), "tenantId", caller.tenant()),
            "body",
            intent),
        Json.object("status", "received", "role", caller.role()));
    var slots =
        IntStream.rangeClosed(1, request.values().size())
            .<Object>mapToObj(slot -> "$" + slot)
            .toList();
    var shape = request.shape().query().fill(slots);
    add(
        "Structured intent",
        Json.object("capabilities", capabilities, "intent", intent),
        Json.object("shape", shape, "values", request.values()));

    var model =
        Json.object(
            "root", graph.root().scan().source().entity().name(),
            "relationships",
                mentions(
                    graph,
                    node ->
                        node instanceof Expr.Link link
                                && link.to().origin() instanceof Source.Origin(var from, var join)
                            ? Describer.name(from, join)
                            : null),
            "predicates", members(graph, Member.Predicate.class),
            "rankings", members(graph, Member.Ranking.class),
            "fields", members(graph, Member.Field.class));
    add("Semantic model", Json.object("shape", shape), Json.object("resolvedModel", model));
    add(
        "Operation graph",
        Json.object("resolvedModel", model),
        Json.object(
            "graph",
            Json.object(
                "candidateNodes",
                    graph.picks().stream()
                        .map(pick -> brief.level(pick.retrievals().getFirst().level()))
                        .toList(),
                "scanNode", brief.level(graph.root()))));
  }

  /** Stages 5 and 6: candidates, and whether they leave one meaning. */
  public void retrieved(List<PreparedPick> picks, List<Outcome> outcomes, OperationGraph graph) {
    var asked = new ArrayList<Object>();
    var found = new ArrayList<Object>();
    var bound = new LinkedHashMap<String, Object>();
    for (var outcome : outcomes) {
      var pick = outcome.pick();
      int attempt = pick.indexOf(outcome.method());
      var read =
          picks.get(graph.picks().indexOf(pick)).retrievals().get(attempt).ir().plan().root();
      asked.add(
          Json.object(
              "path",
              pick.subject(),
              "strategy",
              outcome.strategy(),
              "filter",
              brief.conditions(read.scan().filter()),
              "constraints",
              brief.conditions(read.scan().constraint()),
              "orderBy",
              full.order(read.order())));
      found.add(
          Json.object(
              "path", pick.subject(),
              "candidates",
                  outcome.candidates().stream()
                      .map(candidate -> Questions.shown(pick, candidate))
                      .toList(),
              "evidence",
                  outcome instanceof Outcome.Settled settled
                      ? settled.grounds()
                      : Json.object("strategy", outcome.strategy())));
      if (outcome instanceof Outcome.Settled settled) {
        bound.put(pick.subject(), settled.chosen().key());
      }
    }
    add("Retrieval", Json.object("retrievals", asked), Json.object("picks", found));
    var entities = new LinkedHashSet<>(List.of(graph.root().scan().source().entity().name()));
    entities.addAll(
        mentions(graph, node -> node instanceof Expr.Link link ? link.to().entity().name() : null));
    add(
        "Resolution",
        Json.object(
            "candidates",
            outcomes.stream()
                .map(outcome -> outcome.candidates().stream().map(Candidate::title).toList())
                .toList()),
        Json.object(
            "valid",
            IntStream.range(0, picks.size()).allMatch(arguments::isSettled),
            "bound",
            bound,
            "dependencies",
            entities));
  }

  /** Stages 7 to 9: from the policy to the verified IR. */
  public void planned(OperationGraph graph, PreparedRead read, AuthorizationBinding binding) {
    var caller = binding.caller();
    var denied = binding.decision().deniedFields();
    var constraints = new LinkedHashSet<String>();
    Rewriter.visit(
        read.authorized().root(),
        node -> {
          if (node instanceof Expr.Rule rule && rule.purpose() != Expr.Rule.Purpose.PICKED) {
            constraints.add(brief.text(rule));
          }
        });
    add(
        "Authorization",
        Json.object(
            "subject",
            Json.object("id", caller.id(), "tenantId", caller.tenant(), "role", caller.role()),
            "requested",
            Json.object(
                "resource",
                graph.root().scan().source().entity().name(),
                "fields",
                members(graph, Member.Field.class))),
        Json.object("decision", "allow", "deniedFields", denied, "constraints", constraints));
    var ir = read.ir();
    var plan = brief.level(ir.plan().root());
    add(
        "Plan",
        Json.object("authorizedGraph", brief.level(read.authorized().root())),
        Json.object(
            "plan",
            plan,
            "paging",
            ir.plan().paging().name().toLowerCase(Locale.ROOT),
            "authorizationBinding",
            Json.object("fingerprint", binding.fingerprint(), "deniedFields", denied)));
    add(
        "ExecutionIR",
        Json.object("plan", plan, "authorizationBinding", binding.fingerprint()),
        Json.object(
            "ir",
            full.level(ir.plan().root()),
            "verified",
            true,
            "planFingerprint",
            ir.fingerprint()));
  }

  /** Stage 10. */
  public void gated(
      String provider, PreparedRead read, AuthorizationBinding binding, boolean passed) {
    add(
        "Provider plan and gate",
        Json.object(
            "provider",
            provider,
            "planFingerprint",
            read.ir().fingerprint(),
            "authorizationBinding",
            binding.fingerprint()),
        Json.object(
            "command",
            passed ? read.statement().describe(arguments) : null,
            "securityProof",
            Json.object("fingerprintMatches", passed, "gate", passed ? "passed" : "closed")));
  }

  /** Stages 11 and 12: the rows, and the answer that was made of them. */
  public void answered(PreparedRead read, Table table, Answer answer) {
    var layout = read.ir().layout();
    var outputs = layout.level().values();
    var rows = new ArrayList<Object>();
    for (int row = 0; row < Math.min(table.size(), arguments.pageRows()); row++) {
      var cells = new LinkedHashMap<String, Object>();
      for (int i = 0; i < outputs.size(); i++) {
        cells.put(
            outputs.get(i).name(),
            ValueWriter.raw(
                outputs.get(i).value().type(), table.value(row, layout.valueColumn(i))));
      }
      rows.add(cells);
    }
    add(
        "Execution",
        Json.object("parameters", read.statement().describe(arguments).get("parameters")),
        Json.object("rows", rows));
    add(
        "Answer",
        Json.object("rows", rows.size(), "authorization", "allow"),
        new Json.Raw(answer.text()));
  }

  private void add(String name, Object input, Object output) {
    stages.add(
        Json.object("stage", stages.size() + 1, "name", name, "input", input, "output", output));
  }

  private static Set<String> members(OperationGraph graph, Class<? extends Member> kind) {
    return mentions(
        graph,
        node ->
            node instanceof Expr.Mention mention && kind.isInstance(mention.member())
                ? Describer.name(mention.source(), mention.member())
                : null);
  }

  private static Set<String> mentions(
      OperationGraph graph, Function<Expr, @Nullable String> naming) {
    var names = new LinkedHashSet<String>();
    Consumer<Expr> collect = node -> Optional.ofNullable(naming.apply(node)).ifPresent(names::add);
    Rewriter.visit(graph.root(), collect);
    graph.picks().forEach(pick -> Rewriter.visit(pick.retrievals().getFirst().level(), collect));
    return names;
  }
}
