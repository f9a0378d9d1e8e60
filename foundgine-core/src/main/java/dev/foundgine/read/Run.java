package dev.foundgine.read;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Failures;
import dev.foundgine.authorization.AuthorizationBinding;
import dev.foundgine.execution.Arguments;
import dev.foundgine.execution.Permit;
import dev.foundgine.execution.PreparedRead;
import dev.foundgine.observation.Recorder;
import dev.foundgine.observation.Stage;
import dev.foundgine.result.PageWriter;
import dev.foundgine.retrieval.Outcome;
import dev.foundgine.retrieval.Picks;
import dev.foundgine.retrieval.Questions;
import dev.foundgine.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One request, from its binding to its answer: settle the picks, pass the gate, read, write. */
final class Run {
  private final Reads reads;
  private final Prepared prepared;
  private final Arguments arguments;
  private final PageWriter writer;
  private final @Nullable Trace trace;
  private final Recorder recorder;
  private final AuthorizationBinding binding;

  Run(
      Reads reads,
      Prepared prepared,
      Arguments arguments,
      PageWriter writer,
      @Nullable Trace trace,
      Recorder recorder) {
    this.reads = reads;
    this.prepared = prepared;
    this.arguments = arguments;
    this.writer = writer;
    this.trace = trace;
    this.recorder = recorder;
    this.binding =
        prepared.read().authorized().decision().bind(arguments.caller(), arguments.call().claims());
  }

  CompletionStage<Answer> start() {
    if (!prepared.picks().isEmpty()) {
      recorder.stage(Stage.RETRIEVE);
    }
    var answer =
        Picks.settle(
                prepared.picks(),
                (read, values) -> reads.send(read, binding, values),
                arguments,
                writer.limits())
            .thenCompose(this::afterPicks);
    var recorded = trace;
    return recorded == null
        ? answer
        : answer
            .exceptionally(Failures::answer)
            .thenApply(done -> done.with("trace", recorded.stages()));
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
    var evidence =
        Evidence.of(
            reads.provider().name(),
            prepared.deniedFields(),
            read.ir().fingerprint(),
            binding.fingerprint(),
            outcomes);
    recorder.evidence(evidence);
    recorder.stage(Stage.EXECUTE);
    return read.statement()
        .run(permit(read), arguments)
        .thenApply(
            table -> {
              recorder.stage(Stage.RESULT);
              var answer = writer.write(table, arguments, evidence);
              if (trace != null) {
                trace.answered(read, table, answer);
              }
              return answer;
            });
  }

  private Permit permit(PreparedRead read) {
    if (trace == null) {
      return reads.gate().permit(read.ir(), binding, arguments.call());
    }
    trace.planned(prepared.graph(), read, binding);
    Permit permit = null;
    try {
      permit = reads.gate().permit(read.ir(), binding, arguments.call());
      return permit;
    } finally {
      trace.gated(reads.provider().name(), read, binding, permit != null);
    }
  }
}
