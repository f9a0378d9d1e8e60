package dev.foundgine.server.graphql.response;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import graphql.language.SourceLocation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a response's {@code errors}.
 *
 * @param field the response key of the root field that failed, if it is one that did
 */
public record GraphqlError(
    Status status, Problem problem, List<SourceLocation> locations, @Nullable String field) {

  /** An error of the request as a whole. */
  public GraphqlError(Refusal refusal, List<SourceLocation> locations) {
    this(refusal.status(), refusal.problem(), locations, null);
  }

  /** What an answer that is not {@code ok} says: its errors, or else its question. */
  static List<Problem> problemsOf(Answer answer) {
    var members = answer.toMap();
    var entries = members.get("errors") instanceof List<?> errors ? errors : List.of(members);
    var status = answer.status().wireName();
    return entries.stream()
        .map(Json::asObject)
        .map(
            entry ->
                new Problem(
                    Objects.toString(entry.getOrDefault("code", entry.get("reason")), status),
                    Objects.toString(entry.get("path"), ""),
                    Objects.toString(entry.get("message"), status),
                    (String) entry.get("hint")))
        .toList();
  }

  Map<String, Object> toJson() {
    var places =
        locations.stream()
            .map(place -> Json.object("line", place.getLine(), "column", place.getColumn()))
            .toList();
    return Json.object(
        "message",
        problem.message(),
        "locations",
        places.isEmpty() ? null : places,
        "path",
        field == null ? null : List.of(field),
        "extensions",
        Json.object(
            "status", status.wireName(),
            "code", problem.code(),
            "at", problem.path().isEmpty() ? null : problem.path(),
            "hint", problem.hint()));
  }
}
