package dev.foundgine.postgres.picks;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.engine.Channel;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;

/** The answer to a read of the one row that a pick means. */
record Picked(Answer answer) {

  static Picked by(Served served, String actor, String resource, Map<String, ?> pick) {
    var intent = Map.of("resource", resource, "where", Map.of("pick", pick));
    return new Picked(
        served
            .engine()
            .execute(served.caller(actor), Json.bytes(intent), Channel.HTTP)
            .toCompletableFuture()
            .join());
  }

  Status status() {
    return answer.status();
  }

  Object get(String key) {
    return answer.toMap().get(key);
  }

  Object strategy() {
    return Json.asObject(get("evidence")).get("strategy");
  }

  /** The row that was settled on, or else the candidates. */
  List<Map<String, Object>> rows() {
    if (status() == Status.OK) {
      var resolved = Json.asArray(Json.asObject(get("evidence")).get("resolved"));
      return List.of(Json.asObject(Json.asObject(resolved.getLast()).get("row")));
    }
    return get("candidates") == null
        ? List.of()
        : Json.asArray(get("candidates")).stream().map(Json::asObject).toList();
  }

  List<String> each(String field) {
    return rows().stream().map(row -> String.valueOf(row.get(field))).toList();
  }

  @Override
  public String toString() {
    return answer.text();
  }
}
