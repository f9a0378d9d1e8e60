package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.modelfile.ModelFile;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** A model's first role, grounding phrases against look-ups that a test controls. */
final class Grounded implements Lookups {
  private final Grounder grounder;
  final List<Map<String, Object>> reads = new ArrayList<>();
  Supplier<CompletableFuture<Answer>> database =
      () -> CompletableFuture.completedFuture(Answer.of(Status.OK, Map.of("data", List.of())));
  Optional<Answer> refusal = Optional.empty();
  boolean cancelled;

  Grounded(String yaml) {
    var model = ModelFile.parse("foundgine.yaml", yaml);
    grounder = new Grounder(model, new RoleView(model, model.roles().all().getFirst()));
  }

  Answer ground(String text) {
    return grounder.ground(text, LocalDate.of(2026, 8, 31), this).toCompletableFuture().join();
  }

  @Override
  public CompletionStage<Answer> read(Map<String, Object> intent) {
    reads.add(intent);
    return database.get();
  }

  @Override
  public Optional<Answer> refusal(Map<String, Object> intent) {
    return refusal;
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }
}
