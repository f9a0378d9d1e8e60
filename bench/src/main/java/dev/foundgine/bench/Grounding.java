package dev.foundgine.bench;

import dev.foundgine.embedded.EmbeddedDatabase;
import dev.foundgine.embedded.EmbeddedDatabaseException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code bench/run grounding}: the time to ground a phrase against a model of 500 entities. */
public final class Grounding {
  private static final Path MODEL = Bench.WORK.resolve("grounding.yaml");
  private static final int WARM_UP_SECONDS = 10;
  private static final int TIMED = 50;
  private static final List<String> DOMAINS =
      List.of(
          ("retail export marine rail farm hotel clinic school studio garden energy mining forest"
                  + " harbor airline cinema museum bakery dairy textile")
              .split(" "));
  private static final List<String> THINGS =
      List.of(
          ("partner contract invoice claim ticket project asset permit audit quote booking lease"
                  + " grant survey parcel route batch sample device campaign policy refund visit"
                  + " task budget")
              .split(" "));

  /** Each phrase, and the status that it has to get. */
  private static final List<List<String>> PHRASES =
      List.of(
          List.of("overdue marine invoices", "ok"),
          List.of("overdue rail contracts from our top rail partner, and their amount", "ok"),
          List.of("total amount of hotel claims by status in 2025", "ok"),
          List.of("top 5 farm partners by number of farm tickets", "ok"),
          List.of("textile leases that are not closed with amount between 10 and 500", "ok"),
          List.of("studio projects in Lisbon", "ok"),
          List.of("dairy contracts of Dairy Partner 7", "ok"),
          List.of("overdue invoices", "clarification_needed"),
          List.of("profitable cinema audits", "not_found"));

  private final Service foundgine;

  private Grounding(Service foundgine) {
    this.foundgine = foundgine;
  }

  public static void main(String[] arguments) throws InterruptedException {
    try (var server = EmbeddedDatabase.start(Map.of())) {
      Bench.progress("Creating 500 tables.");
      var sql = new StringBuilder();
      var model = new StringBuilder("version: 1\nentities:\n");
      DOMAINS.forEach(domain -> THINGS.forEach(thing -> add(domain, thing, sql, model)));
      model.append("roles: {reader: {unrestricted: true}}\n");
      model.append("actors: {bench: {role: reader, tokenSha256: '%s'}}\n".formatted(tokenDigest()));
      Files.writeString(MODEL, model);
      try (var foundgine = Service.foundgine(server.createDatabase(sql.toString()), MODEL)) {
        System.out.printf(
            "%n500 entities, %d round trips of each phrase over HTTP. %d cores.%n%n%s",
            TIMED, Runtime.getRuntime().availableProcessors(), new Grounding(foundgine).measure());
      }
    } catch (BenchException | EmbeddedDatabaseException | IOException e) {
      Bench.progress(String.valueOf(e.getMessage()));
      System.exit(1);
    }
  }

  /** The benchmark's one actor has the same token in every model. */
  private static String tokenDigest() throws IOException {
    var model = Files.readString(Bench.DATA.resolve("labels.yaml"));
    return Pattern.compile("[0-9a-f]{64}")
        .matcher(model)
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  /**
   * Every entity has the same field names, which is the hard case. Each refers to its domain's
   * partner, and each partner to the first domain's, so that all are within four hops.
   */
  private static void add(String domain, String thing, StringBuilder sql, StringBuilder model) {
    boolean isPartner = thing.equals(THINGS.getFirst());
    var table = domain + "_" + thing;
    var parent = (isPartner ? DOMAINS.getFirst() : domain) + "_partner";
    sql.append(
        """
        create table %s as select i as id, initcap('%s %s ') || i as name, 1 + i %% 20 as owner_id,
          (array['open', 'closed'])[1 + i %% 2] as status, (array['Lisbon', 'Oslo'])[1 + i %% 2] as city,
          i * 10.0 as amount, date '2025-01-01' + i as created_on from generate_series(1, 20) i;
        alter table %1$s add primary key (id);
        """
            .formatted(table, domain, thing));
    model.append(
        """
          %s:
            table: %1$s
            key: [id]
            label: name
            fields: {id: int, name: text, ownerId: int, city: text, amount: decimal, createdOn: date,
                     status: {type: text, values: [open, closed]}}
            predicates: {overdue: "status == 'open' && createdOn < today()"}
            rankings: {top: {by: amount desc}}
            relationships:
              %s: {one: %s, join: {ownerId: id}}
        """
            .formatted(table, isPartner ? "group" : "partner", parent));
    for (var child : isPartner ? THINGS.subList(1, THINGS.size()) : List.<String>of()) {
      model.append("      %sList: {many: %s_%1$s, join: {id: ownerId}}\n".formatted(child, domain));
    }
  }

  private Table measure() throws IOException {
    var table = new Table(2, "phrase", "status", "median ms", "slowest ms");
    double first = millis(PHRASES.getFirst());
    var warm = Instant.now().plusSeconds(WARM_UP_SECONDS);
    while (Instant.now().isBefore(warm)) {
      for (var phrase : PHRASES) {
        millis(phrase);
      }
    }
    for (var phrase : PHRASES) {
      var samples = new Samples();
      for (int run = 0; run < TIMED; run++) {
        samples.add(millis(phrase));
      }
      table.add(
          phrase.getFirst(),
          phrase.getLast(),
          Table.figure(samples.median(), 1),
          Table.figure(samples.max(), 1));
    }
    table.add(
        "(a role's first phrase, which builds its lexicon)", "ok", "", Table.figure(first, 0));
    return table;
  }

  private double millis(List<String> phrase) throws IOException {
    long start = System.nanoTime();
    var request =
        (HttpURLConnection) foundgine.base().resolve("/foundgine/ground").toURL().openConnection();
    Door.HEADERS.forEach(request::setRequestProperty);
    request.setDoOutput(true);
    request.getOutputStream().write(Rows.JSON.writeValueAsBytes(Map.of("text", phrase.getFirst())));
    boolean isOk = request.getResponseCode() == HttpURLConnection.HTTP_OK;
    try (var body = isOk ? request.getInputStream() : request.getErrorStream()) {
      var answer = Rows.JSON.readTree(body.readAllBytes());
      if (!answer.path("status").asString("").equals(phrase.getLast())) {
        throw new BenchException("'" + phrase.getFirst() + "' was answered " + answer);
      }
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
