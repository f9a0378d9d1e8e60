package dev.foundgine.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foundgine.answer.Refusal;
import dev.foundgine.capability.Capabilities;
import dev.foundgine.engine.Channel;
import dev.foundgine.engine.Engine;
import dev.foundgine.model.Caller;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.server.graphql.document.DocumentException;
import dev.foundgine.server.graphql.document.Operation;
import dev.foundgine.server.graphql.schema.Schemas;
import dev.foundgine.server.schema.Offers;
import dev.foundgine.syntax.ExpressionParser;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Syntax;
import dev.foundgine.syntax.SyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A parser, and all that runs on what it accepts. A run gives a status, or throws on a finding. */
enum Target {
  INTENT {
    @Override
    String run(byte[] input) {
      var status = Zoo.ask(input);
      Shared.variants(input).forEach(variant -> Zoo.ask(Json.bytes(variant)));
      return status;
    }
  },

  /** A field to order by, a space, and a position. */
  CURSOR {
    @Override
    String run(byte[] input) {
      var parts = new String(input, UTF_8).split(" ", 2);
      var intent =
          Json.object("resource", "beast", "select", "id", "orderBy", parts[0], "after", parts[0]);
      var status = Zoo.ask(Json.bytes(intent));
      if (parts.length < 2 || !Shared.ORDERS.contains(parts[0])) {
        return status;
      }
      var position = parts[1].getBytes(UTF_8);
      Shared.variants(position).forEach(variant -> page(intent, Json.bytes(variant)));
      return page(intent, position);
    }

    private String page(Map<String, Object> intent, byte[] position) {
      intent.put("after", Zoo.cursor(intent, position));
      return Zoo.ask(Json.bytes(intent));
    }
  },

  EXPRESSION {
    @Override
    String run(byte[] input) {
      var text = new String(input, UTF_8);
      try {
        requireTextsIntact(ExpressionParser.parse(text), text);
      } catch (SyntaxException refused) {
        return "invalid";
      }
      var status = ask("select", List.of(Map.of("x", text)));
      if (!status.equals("ok")) {
        return ask("aggregate", Map.of("x", text));
      }
      ask("orderBy", text);
      ask("groupBy", List.of(Map.of("x", text)));
      ask("where", Map.of("expr", text));
      return status;
    }

    private void requireTextsIntact(Syntax syntax, String source) {
      if (syntax instanceof Syntax.Call call) {
        call.arguments().forEach(argument -> requireTextsIntact(argument, source));
      } else if (syntax instanceof Syntax.Literal(String text)
          && source.chars().noneMatch(c -> c == '\\' || c == '\r')
          && !source.contains(text)) {
        throw new AssertionError(source + " is read as holding " + text);
      }
    }

    private String ask(String clause, Object value) {
      return Zoo.ask(Json.bytes(Json.object("resource", "beast", clause, value)));
    }
  },

  /** A model that loads also has to be described to its roles, in JSON and in GraphQL. */
  MODEL {
    @Override
    String run(byte[] input) {
      var model = ModelFile.check("fuzzed.yaml", new String(input, UTF_8)).model();
      if (model == null || !Capabilities.missing(model, List.of()).isEmpty()) {
        return "invalid";
      }
      var engine = Engine.builder(model, Zoo.DATABASE).build();
      var schemas = schemas(engine);
      schemas.whole();
      for (var role : model.roles().all()) {
        schemas.of(role);
        var caller = new Caller("fuzzer", role.name(), "north");
        for (var entity : model.entities().all()) {
          var answer = engine.capabilities(caller, entity.name(), Channel.HTTP);
          if (answer.text().contains("internal_error")) {
            throw new AssertionError(answer.text());
          }
        }
      }
      return "ok";
    }
  },

  /** A document, and after a § its variables. */
  GRAPHQL {
    @Override
    String run(byte[] input) {
      var parts = new String(input, UTF_8).split("§", 2);
      try {
        // Far quicker than the server's refusal, which most documents would get.
        var unused =
            new Operation(Shared.SCHEMAS, parts[0], null, Zoo.MODEL.roles().all().getFirst());
      } catch (Refusal | DocumentException refused) {
        return "invalid";
      }
      var variables = parts.length < 2 ? "null" : parts[1];
      Shared.variants(variables.getBytes(UTF_8)).forEach(variant -> ask(parts[0], variant));
      return ask(parts[0], new Json.Raw(variables));
    }

    private String ask(String document, Object variables) {
      return Zoo.askGraphql(Json.bytes(Json.object("query", document, "variables", variables)));
    }
  };

  abstract String run(byte[] input);

  List<String> seeds() {
    return Zoo.resource(this + ".seeds").lines().toList();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Schemas schemas(Engine engine) {
    return new Schemas(engine.model(), List.copyOf(Offers.of(engine, engine.model()).values()));
  }

  private static final class Shared {
    static final int VARIANTS = 3;
    static final Schemas SCHEMAS = schemas(Zoo.ENGINE);
    static final List<String> ORDERS =
        CURSOR.seeds().stream().map(seed -> seed.split(" ", 2)[0]).toList();
    static final Grafts GRAFTS =
        new Grafts(
            Stream.concat(
                INTENT.seeds().stream().map(Json::parse),
                Stream.of(Json.parse(Zoo.resource("awkward.json")))));

    /** The same for the same input, so that a finding can be replayed. */
    static List<Object> variants(byte[] json) {
      var variants = new ArrayList<Object>();
      try {
        var random = new Random(Arrays.hashCode(json));
        var document = Json.parse(json);
        for (int i = 0; i < VARIANTS && document != null; i++) {
          variants.add(GRAFTS.graft(document, random));
        }
      } catch (SyntaxException malformed) {
        // It has no parts to change.
      }
      return variants;
    }
  }
}
