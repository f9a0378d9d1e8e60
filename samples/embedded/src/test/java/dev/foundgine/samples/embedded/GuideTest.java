package dev.foundgine.samples.embedded;

import static dev.foundgine.client.Where.eq;
import static dev.foundgine.client.Where.has;
import static dev.foundgine.client.Where.is;
import static dev.foundgine.client.Where.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.client.Intent;
import dev.foundgine.execution.Authority;
import dev.foundgine.model.Caller;
import dev.foundgine.observation.Observation;
import dev.foundgine.postgres.library.Foundgine;
import dev.foundgine.postgres.library.Session;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/java.md. */
class GuideTest {
  private static String url;

  record Order(int id, BigDecimal total, LocalDate due) {}

  record Customer(String name, List<Order> orders) {}

  @BeforeAll
  static void createDatabase() throws IOException {
    url = ShopDatabase.create();
  }

  @Test
  void readsIntoRecords() {
    try (var foundgine = Foundgine.open(url, Shop.model())) {
      Session clerk = foundgine.as(new Caller("dana", "clerk", "north"));
      List<Customer> customers =
          clerk.list(Intent.query("customer").orderBy("name"), Customer.class);

      assertThat(customers).map(Customer::name).containsExactly("Acme", "Globex");
      assertThat(customers.getLast().orders())
          .containsExactly(new Order(3, new BigDecimal("300"), LocalDate.of(2026, 2, 1)));

      var ofGlobex = Intent.query("order").where(has("customer", named("Globex")));
      CompletableFuture<Session.Page<Order>> later =
          clerk.pageAsync(ofGlobex.limit(20), Order.class);

      assertThat(later.join().rows()).map(Order::id).containsExactly(3);
    }
  }

  @Test
  void writesAsTheHostsCaller() {
    try (var foundgine = Foundgine.open(url, Shop.model())) {
      Session buyer =
          foundgine.as(new Caller("user-17", "customer", "south", Map.of("customerId", 3)));

      record NewOrder(int customerId, BigDecimal total, LocalDate due) {}
      var order = new NewOrder(3, new BigDecimal("19.99"), LocalDate.of(2026, 12, 1));
      Answer answer = buyer.execute(Intent.create("order", order).idempotencyKey("cart-881"));

      assertThat(answer.status()).isEqualTo(Status.OK);
      assertThat(
              buyer.list(Intent.query("order").where(eq("total", order.total())), NewOrder.class))
          .containsExactly(order);
    }
  }

  @Test
  void takesTheHostsClockAndAuthority() {
    var clock = Clock.fixed(Instant.parse("2026-02-15T00:00:00Z"), ZoneOffset.UTC);
    var dana = new Caller("dana", "clerk", "north");
    var overdue = Intent.query("order").where(is("overdue"));

    var signedIn = new ConcurrentHashMap<String, Caller>();
    Authority authority = caller -> Optional.ofNullable(signedIn.get(caller.id()));
    try (var foundgine =
        Foundgine.open(url, Shop.model(), engine -> engine.clock(clock).authority(authority))) {
      signedIn.put("dana", dana);
      assertThat(foundgine.as(dana).list(overdue, Order.class)).map(Order::id).containsExactly(3);

      signedIn.remove("dana");
      assertThat(foundgine.as(dana).execute(overdue).text()).contains("stale_authorization");
    }
  }

  @Test
  void tellsTheHostsObserver() {
    var dana = new Caller("dana", "clerk", "north");

    var seen = new ConcurrentLinkedQueue<Observation>();
    try (var foundgine = Foundgine.open(url, Shop.model(), engine -> engine.observer(seen::add))) {
      foundgine.as(dana).execute(Intent.query("customer"));
    }
    assertThat(seen).map(Observation::entity).containsExactly("Customer");
  }

  @Test
  void anObserverThatFailsSpoilsNoAnswer() {
    try (var foundgine =
        Foundgine.open(
            url,
            Shop.model(),
            engine ->
                engine.observer(
                    seen -> {
                      throw new IllegalStateException("On purpose");
                    }))) {
      var dana = foundgine.as(new Caller("dana", "clerk", "north"));

      assertThat(dana.execute(Intent.query("customer")).status()).isEqualTo(Status.OK);
    }
  }

  @Test
  void everyLineOfTheGuideIsInCodeThatRuns() throws IOException {
    var sources = new StringBuilder();
    try (var files = Files.walk(Path.of("src"))) {
      for (var file : files.filter(Files::isRegularFile).toList()) {
        sources.append(Files.readString(file).replaceAll("\\s", ""));
      }
    }
    var lines =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/java.md")))
            .results()
            .flatMap(block -> block.group(1).lines());

    assertThat(lines.toList())
        .isNotEmpty()
        .filteredOn(line -> sources.indexOf(line.replaceAll("\\s", "")) < 0)
        .isEmpty();
  }
}
