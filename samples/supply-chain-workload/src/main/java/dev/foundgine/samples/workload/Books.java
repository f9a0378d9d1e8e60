package dev.foundgine.samples.workload;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The state of the business, as the database holds it or as a bot predicts it.
 *
 * @param others a digest, by table, of everything that no capability may change
 */
record Books(
    Map<Bin, Integer> stock,
    Map<Integer, Order> orders,
    Map<Integer, Shipment> shipments,
    Map<String, String> others) {

  record Bin(int warehouse, int product) {}

  record Item(int product, int quantity, BigDecimal unitPrice) {}

  record Draw(Bin bin, int quantity) {}

  /** Its items are by product, and its draws by product and warehouse. */
  record Order(int customer, String status, BigDecimal total, List<Item> items, List<Draw> draws) {
    Order as(String newStatus) {
      return new Order(customer, newStatus, total, items, draws);
    }

    Order withoutDraws() {
      return new Order(customer, status, total, items, List.of());
    }
  }

  record Shipment(int order, int carrier, int warehouse, String trackingNumber, String status) {
    Shipment as(String newStatus) {
      return new Shipment(order, carrier, warehouse, trackingNumber, newStatus);
    }
  }

  static BigDecimal total(List<Item> items) {
    return items.stream()
        .map(item -> item.unitPrice().multiply(BigDecimal.valueOf(item.quantity())))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** Names the first entry in which two maps differ. */
  static <K> void requireSame(String what, Map<K, ?> expected, Map<K, ?> actual) {
    if (!expected.equals(actual)) {
      Stream.concat(expected.keySet().stream(), actual.keySet().stream())
          .forEach(key -> Breach.unlessEqual(what + " " + key, expected.get(key), actual.get(key)));
    }
  }

  Books copy() {
    return new Books(new HashMap<>(stock), new HashMap<>(orders), new HashMap<>(shipments), others);
  }

  void requireSameAs(Books expected) {
    requireSame("The stock in", expected.stock, stock);
    requireSame("Order", expected.orders, orders);
    requireSame("Shipment", expected.shipments, shipments);
    requireSame("The digest of", expected.others, others);
  }

  /** Stock plus live allocations, which only a delivery or a count may change. */
  Map<Bin, Integer> supply() {
    var supply = new HashMap<>(stock);
    orders.values().stream()
        .filter(order -> !order.status().equals("cancelled"))
        .flatMap(order -> order.draws().stream())
        .forEach(draw -> supply.merge(draw.bin(), draw.quantity(), Integer::sum));
    return supply;
  }

  /** The rules that hold however calls interleave. */
  void requireBalanced(Map<Bin, Integer> expectedSupply) {
    requireSame("Stock plus live allocations in", expectedSupply, supply());
    orders.forEach(
        (id, order) -> {
          if (total(order.items()).compareTo(order.total()) != 0) {
            throw new Breach("The total of order " + id + " is not the sum of its lines.");
          }
          for (var item : order.items()) {
            int drawn =
                order.draws().stream()
                    .filter(draw -> draw.bin().product() == item.product())
                    .mapToInt(Draw::quantity)
                    .sum();
            if (drawn != item.quantity()) {
              throw new Breach("Order " + id + " has allocations that do not add up to a line.");
            }
          }
        });
  }
}
