package dev.foundgine.server.schema;

import static dev.foundgine.server.schema.IntentSchemas.record;
import static dev.foundgine.syntax.Json.object;

import dev.foundgine.capability.Offer;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.value.ValueReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/** The arguments of a named capability, as a plain object. */
public final class CapabilitySchema {
  /** A longer list is left to the refusal of a wrong value, which suggests the right one. */
  private static final int LONGEST_ENUM_BYTES = 400;

  private CapabilitySchema() {}

  public static Map<String, Object> of(Offer offer) {
    var properties = properties(offer.arguments());
    var required = new ArrayList<>(required(offer.arguments()));
    if (offer.writes()) {
      properties.put("idempotencyKey", IntentSchemas.IDEMPOTENCY_KEY);
      properties.put("dryRun", IntentSchemas.DRY_RUN);
      required.add("idempotencyKey");
    } else {
      properties.putIfAbsent(
          "after", IntentSchemas.argument("string", "page.next of the last answer."));
    }
    if (offer.requires().isEmpty()) {
      properties.put("claims", IntentSchemas.CLAIMS);
    } else {
      var claims = new LinkedHashMap<String, Object>();
      new TreeSet<>(offer.requires()).forEach(claim -> claims.put(claim, object("type", "string")));
      properties.put("claims", record(claims, List.copyOf(claims.keySet())));
      required.add("claims");
    }
    return record(properties, required);
  }

  private static Map<String, Object> properties(List<Argument> arguments) {
    var properties = new LinkedHashMap<String, Object>();
    arguments.forEach(argument -> properties.put(argument.name(), argument(argument)));
    return properties;
  }

  private static List<String> required(List<Argument> arguments) {
    return arguments.stream().filter(each -> !each.optional()).map(Argument::name).toList();
  }

  private static Map<String, Object> argument(Argument argument) {
    var item =
        argument.parts().isEmpty()
            ? scalar(argument.type().element())
            : record(properties(argument.parts()), required(argument.parts()));
    var values = argument.vocabulary().values();
    if (argument.type().kind() == Type.Kind.TEXT
        && !values.isEmpty()
        && Json.bytes(values).length <= LONGEST_ENUM_BYTES) {
      item.put("enum", values);
    }
    var schema = argument.type().array() ? object("type", "array", "items", item) : item;
    var description = argument.description();
    if (description != null) {
      schema.merge("description", description, (form, own) -> own + " (" + form + ")");
    }
    return schema;
  }

  private static Map<String, Object> scalar(Type type) {
    return switch (type.kind()) {
      case TEXT -> object("type", "string");
      case INT, LONG -> object("type", "integer");
      case DECIMAL, FLOAT -> object("type", "number");
      case BOOL -> object("type", "boolean");
      case DATE, TIMESTAMP, INSTANT, TIME, INTERVAL, UUID, BYTES ->
          object("type", "string", "description", ValueReader.form(type));
      case JSON -> object();
    };
  }
}
