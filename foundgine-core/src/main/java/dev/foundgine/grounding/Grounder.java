package dev.foundgine.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.authorization.RoleView;
import dev.foundgine.model.Model;
import dev.foundgine.syntax.Names;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Grounds phrases for one role. */
public final class Grounder {
  private final Model model;
  private final RoleView view;

  public Grounder(Model model, RoleView view) {
    this.model = model;
    this.view = view;
  }

  /** The answer to {@code text}. The search runs on the calling thread and never blocks. */
  public CompletionStage<Answer> ground(String text, LocalDate today, Lookups lookups) {
    var meanings = model.entities().meanings(text).stream().filter(view::shows).toList();
    return CompletableFuture.completedFuture(
        meanings.size() == 1
            ? Answer.of(
                Status.OK,
                Map.of(
                    "intent", Map.of("resource", Names.decapitalize(meanings.getFirst().name()))))
            : Answer.of(Status.NOT_FOUND, Map.of("unresolved", List.of(text))));
  }
}
