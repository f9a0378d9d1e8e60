package dev.foundgine.postgres.grounding;

import dev.foundgine.answer.Answer;
import dev.foundgine.engine.Channel;
import dev.foundgine.postgres.catalog.Catalogs;
import dev.foundgine.postgres.draft.Draft;
import dev.foundgine.postgres.reads.Served;
import dev.foundgine.syntax.Json;
import java.util.List;
import java.util.Map;

/** One actor of a served model, who grounds phrases and sends the intents that come back. */
record Speaker(Served served, String actor) {

  Answer ground(String text) {
    return served
        .engine()
        .ground(served.caller(actor), Map.of("text", text), Channel.HTTP)
        .toCompletableFuture()
        .join();
  }

  List<Object> rows(Object intent) {
    return served.rows(actor, Json.text(intent));
  }

  /** The intents that a question offers. */
  static List<Object> offered(Answer question) {
    return Json.asArray(question.toMap().get("interpretations")).stream()
        .map(each -> Json.asObject(each).get("intent"))
        .toList();
  }

  /** A schema under the model that {@code init} drafts for it, with an actor called reader. */
  static Served drafted(String schema) {
    var draft = Draft.of(Catalogs.after(schema), List.of(), null);
    return Served.of(
        schema, draft.text().replaceFirst("(?m)^actors:.*", "actors: {reader: {role: reader}}"));
  }

  static Served purchasing() {
    return Served.of(
        Served.resource("/grounding/purchasing.sql"),
        Served.resource("/grounding/purchasing.yaml"));
  }
}
