package dev.foundgine.server.graphql.document;

import dev.foundgine.server.graphql.response.Form;
import dev.foundgine.server.graphql.response.Response;
import dev.foundgine.server.graphql.schema.FieldDef;
import dev.foundgine.server.graphql.schema.Use;
import graphql.language.Document;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What answers one root field. */
public sealed interface Step {

  Response.Root root();

  record TypeName(Response.Root root, String name) implements Step {}

  /**
   * A question about the schema.
   *
   * @param document holds this field alone
   * @param variables the names of those that it declares
   */
  record Introspection(Response.Root root, Document document, Set<String> variables)
      implements Step {}

  /**
   * One call of the engine.
   *
   * @param template the intent, or a capability's arguments, with blanks for variables
   * @param form null for a field whose value is JSON
   */
  record Call(
      Response.Root root,
      FieldDef field,
      Map<String, @Nullable Object> template,
      @Nullable Form form)
      implements Step {

    /** What the engine is sent. */
    public Map<String, @Nullable Object> request(Variables variables) {
      var request = variables.fill(template);
      if (field.use() == Use.UPDATE && request.remove("add") instanceof Map<?, ?> amounts) {
        var set = new LinkedHashMap<Object, @Nullable Object>();
        if (request.get("set") instanceof Map<?, ?> given) {
          set.putAll(given);
        }
        amounts.forEach(
            (name, amount) -> {
              if (set.containsKey(name)) {
                throw Inputs.bad("add." + name, "is in 'set' as well");
              }
              set.put(name, Collections.singletonMap("add", amount));
            });
        request.put("set", set);
      }
      return request;
    }
  }
}
