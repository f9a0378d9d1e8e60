package dev.foundgine.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.syntax.Json;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a caller gets back, already written as JSON, so that a door only has to send it. */
public final class Answer {
  private final Status status;
  private final byte[] json;

  /** Takes over {@code json}, which must be an object whose {@code status} is {@code status}. */
  public Answer(Status status, byte[] json) {
    this.status = status;
    this.json = json;
  }

  /** An answer of {@code status} followed by {@code members}. */
  public static Answer of(Status status, Map<String, ? extends @Nullable Object> members) {
    var json = new LinkedHashMap<String, @Nullable Object>();
    json.put("status", status.wireName());
    json.putAll(members);
    return new Answer(status, Json.bytes(json));
  }

  /** An answer that lists what is wrong. */
  public static Answer refused(Status status, Problem... problems) {
    return of(status, Map.of("errors", List.of(problems).stream().map(Problem::toJson).toList()));
  }

  /** This answer with one more member at its end. */
  public Answer with(String name, Object value) {
    var member = Json.bytes(Map.of(name, value));
    var joined = Arrays.copyOf(json, json.length - 1 + member.length);
    System.arraycopy(member, 0, joined, json.length - 1, member.length);
    joined[json.length - 1] = ',';
    return new Answer(status, joined);
  }

  public Status status() {
    return status;
  }

  /** The answer as UTF-8. The array is not copied: do not change it. */
  public byte[] json() {
    return json;
  }

  public String text() {
    return new String(json, UTF_8);
  }

  /** The answer as plain maps and lists; see {@link Json}. */
  public Map<String, @Nullable Object> toMap() {
    return Json.asObject(Json.parse(json));
  }

  @Override
  public String toString() {
    return text();
  }
}
