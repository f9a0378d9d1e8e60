package dev.foundgine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Status;
import dev.foundgine.syntax.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code place_order} and {@code cancel_order}. Each test has products of its own. */
class SupplyChainOrdersTest {
  /** Time enough for 64 callers on a busy machine. */
  private static final ServedSample SAMPLE =
      new ServedSample(model -> model + "limits: {timeout: 60s}\n");

  @AfterAll
  static void close() {
    SAMPLE.close();
  }

  @Test
  void anOrderDrawsOnTheFullestWarehouseFirstAndIsReturnedOnce() throws SQLException {
    String order =
        "{'customerId': 1, 'lines': [%s, %s], 'idempotencyKey': 'k'}"
            .formatted(line(9, 80), line(9, 10));

    var placed = SAMPLE.call("alice", "place_order", order);
    assertThat(placed.text())
        .contains("\"status\":\"pending\",\"totalAmount\":3712.50}]", "\"replayed\":false");
    assertThat(SAMPLE.call("alice", "place_order", order).text()).contains("\"replayed\":true");
    assertThat(stock(9)).isEqualTo("55 25 0");

    var cancels =
        IntStream.range(0, 8)
            .mapToObj(
                i -> SAMPLE.start(i % 2 == 0 ? "alice" : "bob", "cancel_order", about(placed)));
    assertThat(statuses(cancels)).isEqualTo(Map.of(Status.OK, 1L, Status.CONFLICT, 7L));
    assertThat(stock(9)).isEqualTo("60 25 85");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DENIED   | 2  | {'productId': 4, 'quantity': 1}
          DENIED   | 99 | {'productId': 4, 'quantity': 1}
          INVALID  | 1  | {'productId': 4, 'quantity': 1}, {'productId': 101, 'quantity': 1}
          INVALID  | 1  | {'productId': 4, 'quantity': 2}, {'productId': 4, 'quantity': -1}
          INVALID  | 1  | {'productId': 4, 'quantity': 0}
          INVALID  | 1  | {'productId': 4, 'quantity': 1.5}
          INVALID  | 1  | {'productId': 4, 'quantity': 1, 'unitPrice': 0.01}
          INVALID  | 1  | ""
          CONFLICT | 1  | {'productId': 4, 'quantity': 1}, {'productId': 12, 'quantity': 4}
          CONFLICT | 1  | {'productId': 4, 'quantity': 2147483647}, {'productId': 4, 'quantity': 2147483647}
          """)
  void aRefusedOrderLeavesNothing(Status expected, int customer, String lines) throws SQLException {
    String orders = SAMPLE.value("SELECT count(*) FROM sales.orders");

    assertThat(place("alice", customer, lines).join().status()).isEqualTo(expected);
    assertThat(stock(4)).isEqualTo("90 30 45");
    assertThat(SAMPLE.value("SELECT count(*) FROM sales.orders")).isEqualTo(orders);
  }

  @Test
  void aPreviewShowsOnlyWhatTheCallerMayRead() {
    String order = "{'customerId': 1, 'lines': [" + line(4, 1) + "], 'dryRun': true}";

    assertThat(SAMPLE.call("alice", "place_order", order).text())
        .contains("\"unitPrice\":132.00")
        .doesNotContain("quantityOnHand", "warehouseId");
    assertThat(SAMPLE.call("admin", "place_order", order).text()).contains("\"quantityOnHand\":89");
  }

  @Test
  void anOrderIsShippedOrCancelledButNeverBoth() {
    for (int round = 0; round < 5; round++) {
      var order = about(place("alice", 1, line(8, 1)).join());
      var parcel = order.replace("}", ", 'carrierId': 1, 'warehouseId': 1, 'trackingNumber': 'T'}");

      var both =
          Stream.of(
              SAMPLE.start("carol", "create_shipment", parcel),
              SAMPLE.start("alice", "cancel_order", order));

      assertThat(statuses(both))
          .isIn(
              Map.of(Status.OK, 1L, Status.CONFLICT, 1L), Map.of(Status.OK, 1L, Status.DENIED, 1L));
    }
  }

  @Test
  void sixtyFourCallersBuyTheLastTenUnitsOnce() throws SQLException {
    var orders =
        IntStream.range(0, 64)
            .mapToObj(i -> place("customer" + (2 + i % 4), 2 + i % 4, line(10, 1)));

    assertThat(statuses(orders)).isEqualTo(Map.of(Status.OK, 10L, Status.CONFLICT, 54L));
    assertThat(stock(10)).isEqualTo("0 0 0");
    assertThat(SAMPLE.value("SELECT sum(quantity) FROM sales.order_items WHERE product_id = 10"))
        .isEqualTo("10");
  }

  @Test
  void ordersInOppositeSequenceAllFinish() throws SQLException {
    var sequences = List.of(line(5, 1) + ", " + line(7, 1), line(7, 1) + ", " + line(5, 1));

    var orders = IntStream.range(0, 24).mapToObj(i -> place("alice", 1, sequences.get(i % 2)));

    assertThat(statuses(orders)).isEqualTo(Map.of(Status.OK, 24L));
    assertThat(List.of(stock(5), stock(7))).containsExactly("876 700 400", "650 776 300");
  }

  @Test
  void theGuideShowsTheCommandThatRuns() {
    var source = "src/main/java/dev/foundgine/samples/supplychain/CancelOrder.java";
    String code = ServedSample.read(ServedSample.FOLDER.resolve(source));

    assertThat(ServedSample.read(ServedSample.FOLDER.resolve("../../docs/commands.md")))
        .contains(code.substring(code.indexOf("public final class")));
  }

  private static String line(int product, int quantity) {
    return "{'productId': %d, 'quantity': %d}".formatted(product, quantity);
  }

  private static CompletableFuture<Answer> place(String actor, int customer, String lines) {
    return SAMPLE.start(
        actor, "place_order", "{'customerId': %d, 'lines': [%s]}".formatted(customer, lines));
  }

  private static String about(Answer placed) {
    return "{'orderId': %s}"
        .formatted(Json.asObject(Json.asArray(placed.toMap().get("data")).getFirst()).get("id"));
  }

  /** Starts them all before it waits for any. */
  private static Map<Status, Long> statuses(Stream<CompletableFuture<Answer>> calls) {
    var started = calls.toList();
    return started.stream()
        .collect(Collectors.groupingBy(call -> call.join().status(), Collectors.counting()));
  }

  private static String stock(int product) throws SQLException {
    return SAMPLE.value(
        "SELECT string_agg(quantity_on_hand::text, ' ' ORDER BY warehouse_id) FROM stock.inventory WHERE product_id = "
            + product);
  }
}
