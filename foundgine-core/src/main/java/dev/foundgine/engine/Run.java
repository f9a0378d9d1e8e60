package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Gate;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.execution.Table;
import dev.foundgine.result.PageWriter;
import dev.foundgine.retrieval.Outcome;
import dev.foundgine.retrieval.Picks;
import dev.foundgine.retrieval.Questions;
import dev.foundgine.syntax.Json;
import dev.foundgine.trace.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One request, from its binding to its answer: settle the picks, pass the gate, read, write. */
final class Run {
  private final Prepared prepared;
  private final Gate gate;
  private final String provider;
  private final Arguments arguments;
  private final PageWriter writer;
  private final @Nullable Trace trace;
  private final AuthorizationBinding binding;

  Run(
      Prepared prepared,
      Gate gate,
      String provider,
      Arguments arguments,
      PageWriter writer,
      @Nullable Trace trace) {
    this.prepared = prepared;
    this.gate = gate;
    this.provider = provider;
    this.arguments = arguments;
    this.writer = writer;
    this.trace = trace;
    this.binding = prepared.read().authorized().decision().bind(arguments.caller());
  }

  CompletionStage<Answer> start() {
    var answer =
        Picks.settle(prepared.picks(), this::retrieve, arguments, writer.limits())
            .thenCompose(this::afterPicks);
    var recorded = trace;
    return recorded == null
        ? answer
        : answer
            .exceptionally(Failures::answer)
            .thenApply(done -> done.with("trace", recorded.stages()));
  }

  private CompletionStage<Table> retrieve(PreparedRead read, Arguments values) {
    return read.statement().run(gate.permit(read.ir(), binding), values);
  }

  private CompletionStage<Answer> afterPicks(List<Outcome> outcomes) {
    if (trace != null) {
      trace.retrieved(prepared.picks(), outcomes, prepared.graph());
    }
    var question =
        outcomes.isEmpty()
            ? Optional.<Answer>empty()
            : Questions.ask(outcomes, prepared.deniedFields());
    if (question.isPresent()) {
      return CompletableFuture.completedFuture(question.get());
    }
    var read = prepared.read();
    return read.statement()
        .run(permit(read), arguments)
        .thenApply(
            table -> {
              var answer = writer.write(table, arguments, evidence(outcomes));
              if (trace != null) {
                trace.answered(read, table, answer);
              }
              return answer;
            });
  }

  private Permit permit(PreparedRead read) {
    if (trace == null) {
      return gate.permit(read.ir(), binding);
    }
    trace.planned(prepared.graph(), read, binding);
    Permit permit = null;
    try {
      permit = gate.permit(read.ir(), binding);
      return permit;
    } finally {
      trace.gated(provider, read, binding, permit != null);
    }
  }

  private Map<String, Object> evidence(List<Outcome> outcomes) {
    var evidence =
        Json.object(
            "authorized",
            true,
            "deniedFields",
            prepared.deniedFields(),
            "provider",
            provider,
            "rowCount",
            0,
            "planFingerprint",
            prepared.read().ir().fingerprint(),
            "authorizationBinding",
            binding.fingerprint());
    if (!outcomes.isEmpty()) {
      Questions.evidence(outcomes).forEach(evidence::putIfAbsent);
    }
    return evidence;
  }
}
