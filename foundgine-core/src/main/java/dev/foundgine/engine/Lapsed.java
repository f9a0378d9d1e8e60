package dev.foundgine.engine;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.execution.Gate;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Set;

/** What a caller is told whose authority ended while its answer was being made. */
final class Lapsed {
  private Lapsed() {}

  /** No row, candidate or preview. A commit is not denied, though, once it has or may have been. */
  static Answer insteadOf(Answer answer) {
    var members = Json.members(answer.json(), Set.of("receipt", "approval", "errors"));
    if (answer.status() == Status.OK && !members.isEmpty()) {
      members.put("note", "It was written. The rows are left out: the caller's authority changed.");
      return Answer.of(Status.OK, members);
    }
    boolean mayHaveCommitted =
        members.get("errors") instanceof List<?> errors
            && "outcome_unknown".equals(Json.asObject(errors.getFirst()).get("code"));
    return mayHaveCommitted ? answer : Gate.stale().answer();
  }
}
