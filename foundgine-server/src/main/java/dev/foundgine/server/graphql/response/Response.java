package dev.foundgine.server.graphql.response;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Problem;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.capacity.Budget;
import dev.foundgine.model.Limits;
import dev.foundgine.syntax.Json;
import graphql.language.SourceLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The response to one operation, which grows by a root field at a time. */
public final class Response {
  private static final JsonSlice DATA = JsonSlice.quoted("data");
  private static final JsonSlice PAGE = JsonSlice.quoted("page");
  private static final JsonSlice LAST_PAGE = new JsonSlice("{\"next\":null}".getBytes(UTF_8));
  private static final int ENVELOPE_BYTES = 512;

  /** A root field, by its key in the response and its place in the document. */
  public record Root(String key, List<SourceLocation> locations) {}

  private final Reshaper reshaper;
  private final Map<String, JsonSlice> data = new LinkedHashMap<>();
  private final JsonOutput answers = new JsonOutput(ENVELOPE_BYTES).open('{');
  private final List<GraphqlError> errors = new ArrayList<>();
  private @Nullable GraphqlError lapsed;

  public Response(Limits limits, int rootFields, Budget.Lease memory) {
    reshaper = new Reshaper(limits, rootFields > 1, memory);
  }

  /** The response to a request that was not run: it has no {@code data}. */
  public static byte[] refusing(List<GraphqlError> errors) {
    return Json.bytes(
        Json.object(
            "errors", errors.stream().map(GraphqlError::toJson).toList(),
            "extensions", Map.of("status", errors.getFirst().status().wireName())));
  }

  /** Adds a field about the model. Its size follows from the model's, so it is not counted. */
  public void value(Root root, byte[] json) {
    data.put(root.key(), new JsonSlice(json));
  }

  /**
   * Adds a field whose value is the {@code data} of {@code answer}. The rest of the answer goes to
   * the response's {@code extensions}.
   *
   * @param single whether the field is one row, or null, rather than a list
   */
  public void answer(Root root, Answer answer, @Nullable Form form, boolean single) {
    if (answer.status() != Status.OK) {
      refuse(root, answer);
      return;
    }
    var members = new JsonSlice(answer.json()).children();
    var value = Objects.requireNonNullElse(JsonSlice.member(members, DATA), JsonSlice.NULL);
    if (single) {
      var rows = value.children();
      var page = JsonSlice.member(members, PAGE);
      if (rows.size() > 1 || (page != null && !page.is(LAST_PAGE))) {
        refuse(root, severalRows());
        return;
      }
      value = rows.isEmpty() ? JsonSlice.NULL : rows.getFirst();
    }
    answers.name(root.key()).object(members, name -> !name.is(DATA));
    put(root, value, form);
  }

  /** Adds a field that is null because of {@code answer}. */
  public void refuse(Root root, Answer answer) {
    answers.name(root.key()).value(new JsonSlice(answer.json()));
    GraphqlError.problemsOf(answer).forEach(problem -> fail(root, answer.status(), problem));
  }

  /** Ends the response. A query whose authority ended part-way keeps none of what it had read. */
  public byte[] finish(boolean isMutation) {
    if (lapsed != null && !isMutation && data.size() > 1) {
      return refusing(List.of(lapsed));
    }
    answers.close('}');
    var out = new JsonOutput(reshaper.bytes() + answers.size() + ENVELOPE_BYTES).open('{');
    if (!errors.isEmpty()) {
      out.name("errors")
          .value(new JsonSlice(Json.bytes(errors.stream().map(GraphqlError::toJson).toList())));
    }
    out.name("data").open('{');
    data.forEach((key, value) -> out.name(key).value(value));
    out.close('}');
    var status = errors.isEmpty() ? Status.OK : errors.getFirst().status();
    out.name("extensions").open('{').name("status").value(JsonSlice.quoted(status.wireName()));
    out.name("answers").value(answers.slice());
    out.close('}');
    out.close('}');
    return out.toByteArray();
  }

  private void put(Root root, JsonSlice value, @Nullable Form form) {
    try {
      data.put(root.key(), reshaper.reshape(value, form));
    } catch (Refusal tooLarge) {
      fail(root, tooLarge.status(), tooLarge.problem());
    }
  }

  private void fail(Root root, Status status, Problem problem) {
    data.put(root.key(), JsonSlice.NULL);
    errors.add(new GraphqlError(status, problem, root.locations(), root.key()));
    if (problem.code().equals("stale_authorization")) {
      lapsed = new GraphqlError(status, problem, root.locations(), null);
    }
  }

  private static Answer severalRows() {
    return Answer.of(
        Status.CLARIFICATION_NEEDED,
        Json.object(
            "reason", "duplicate_key",
            "message", "Several rows have that key. Ask for the list, and filter it."));
  }
}
