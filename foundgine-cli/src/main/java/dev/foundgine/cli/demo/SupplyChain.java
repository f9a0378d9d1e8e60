package dev.foundgine.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import dev.foundgine.engine.EngineBuilder;
import dev.foundgine.model.Actor;
import dev.foundgine.model.Model;
import dev.foundgine.modelfile.ModelFile;
import dev.foundgine.server.console.Console;
import dev.foundgine.syntax.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sample's files, its stopped clock, and the questions that the demo asks of it. */
public final class SupplyChain {
  static final LocalDate TODAY = LocalDate.of(2026, 8, 31);
  public static final Clock CLOCK = Clock.fixed(TODAY.atTime(12, 0).toInstant(UTC), UTC);

  static final String AGENT = "agent-42";
  static final String QUESTION =
      "Show me overdue purchase orders from our top supplier in Texas,"
          + " and how many days late each one is.";

  /** A buyer in the other tenant, and two phrases of his that have no one answer. */
  static final String BUYER = "bob";

  static final String TIE = "overdue POs from our top vendor in California";
  static final String TYPO = "overdue POs from Acme Industial";

  private SupplyChain() {}

  public static Model model() {
    return ModelFile.parse("foundgine.yaml", file("foundgine.yaml"));
  }

  /** Gives an engine the sample's clock and its commands, whose jar is among this program's own. */
  public static EngineBuilder setUp(EngineBuilder engine) {
    return engine.clock(CLOCK).plugins(SupplyChain.class.getClassLoader());
  }

  /** The script that creates and fills the tables. */
  public static String sql() {
    return file("schema.sql") + file("data.sql");
  }

  /** {@link #QUESTION} as an agent would put it; a new map each time. */
  static Map<String, @Nullable Object> intent() {
    return Json.asObject(
        Json.parse(
            """
            {"operation": "query",
             "resource": "purchaseOrder",
             "select": ["id", "expectedDate", "receivedDate", "daysLate"],
             "where": {"status": "overdue"},
             "supplierRank": {"state": "TX", "rank": "top"}}
            """));
  }

  /** The console's buttons, one for each actor. */
  public static Console.Demo console(Model model) {
    var actors =
        model.actors().values().stream()
            .map(Actor::caller)
            .sorted(Comparator.comparing(caller -> !caller.id().equals(AGENT)));
    return new Console.Demo(
        QUESTION,
        actors
            .map(caller -> new Console.Demo.Actor(caller.id(), caller.role(), token(caller.id())))
            .toList());
  }

  static String token(String actor) {
    return "demo-" + actor;
  }

  private static String file(String name) {
    try (var in = SupplyChain.class.getResourceAsStream("/supply-chain/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
