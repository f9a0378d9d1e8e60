package dev.foundgine.answer;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ends a request early, from any stage, with an answer that is safe to show to the caller. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final transient Problem problem;
  private final transient Map<String, ?> details;

  public Refusal(Status status, Problem problem) {
    this(status, problem, Map.of());
  }

  private Refusal(Status status, Problem problem, Map<String, ?> details) {
    super(problem.message(), null, false, false);
    this.status = status;
    this.problem = problem;
    this.details = details;
  }

  public static Refusal invalid(String code, String path, String message, @Nullable String hint) {
    return new Refusal(Status.INVALID, new Problem(code, path, message, hint));
  }

  public static Refusal denied(String code, String path, String message, @Nullable String hint) {
    return new Refusal(Status.DENIED, new Problem(code, path, message, hint));
  }

  public static Refusal conflict(String code, String path, String message, @Nullable String hint) {
    return new Refusal(Status.CONFLICT, new Problem(code, path, message, hint));
  }

  public static Refusal notFound(String code, String path, String message, @Nullable String hint) {
    return new Refusal(Status.NOT_FOUND, new Problem(code, path, message, hint));
  }

  /** A refusal whose code is the name of the limit that was passed. */
  public static Refusal limit(String limit, String path, String message, String hint) {
    return new Refusal(Status.LIMIT_EXCEEDED, new Problem(limit, path, message, hint));
  }

  public static Refusal unavailable(String code, String message, @Nullable String hint) {
    return new Refusal(Status.UNAVAILABLE, new Problem(code, "", message, hint));
  }

  /**
   * A refusal whose {@code details} are the whole answer but for its status, such as a question.
   */
  public static Refusal detailed(Status status, Problem problem, Map<String, ?> details) {
    return new Refusal(status, problem, details);
  }

  /** The refusal that {@code answer} is, to end a larger request with. */
  public static Refusal of(Answer answer) {
    var members = answer.toMap();
    members.remove("status");
    return new Refusal(
        answer.status(), new Problem(answer.status().wireName(), "", answer.text(), null), members);
  }

  /** This refusal, about a place inside {@code parent}. */
  public Refusal within(String parent) {
    if (parent.isEmpty() || !details.isEmpty()) {
      return this;
    }
    var path = problem.path().isEmpty() ? parent : parent + "." + problem.path();
    return new Refusal(
        status, new Problem(problem.code(), path, problem.message(), problem.hint()));
  }

  public Status status() {
    return status;
  }

  public Problem problem() {
    return problem;
  }

  public Answer answer() {
    return details.isEmpty() ? Answer.refused(status, problem) : Answer.of(status, details);
  }
}
