package dev.foundgine.samples.workload;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One bot's own account of the business. A bot that runs beside others knows its own orders and
 * shipments exactly, but not the stock, which all of them share.
 */
final class Ledger {
  static final int WAREHOUSES = 3;
  static final Comparator<Books.Draw> BY_BIN =
      Comparator.comparing((Books.Draw draw) -> draw.bin().product())
          .thenComparing(draw -> draw.bin().warehouse());

  final boolean alone;
  final Books books;
  final Map<Integer, BigDecimal> prices;

  /** The ids of what this bot may change, oldest first. */
  final List<Integer> orders = new ArrayList<>();

  final List<Integer> shipments = new ArrayList<>();

  /** What this bot's counts and deliveries have added to the supply. */
  final Map<Books.Bin, Integer> added = new HashMap<>();

  Ledger(Books start, Map<Integer, BigDecimal> prices, boolean alone) {
    this.alone = alone;
    this.books = start.copy();
    this.prices = prices;
    if (alone) {
      orders.addAll(new TreeSet<>(start.orders().keySet()));
      shipments.addAll(new TreeSet<>(start.shipments().keySet()));
    }
  }

  Books.Order order(int id) {
    return Objects.requireNonNull(books.orders().get(id));
  }

  Books.Shipment shipment(int id) {
    return Objects.requireNonNull(books.shipments().get(id));
  }

  int stock(Books.Bin bin) {
    return books.stock().getOrDefault(bin, 0);
  }

  List<Books.Bin> bins(int product) {
    return IntStream.rangeClosed(1, WAREHOUSES).mapToObj(w -> new Books.Bin(w, product)).toList();
  }

  boolean covers(Map<Integer, Integer> wanted) {
    return wanted.entrySet().stream()
        .allMatch(
            line -> bins(line.getKey()).stream().mapToInt(this::stock).sum() >= line.getValue());
  }

  Books.Order place(int id, int customer, Map<Integer, Integer> wanted) {
    var items = new ArrayList<Books.Item>();
    var draws = new ArrayList<Books.Draw>();
    new TreeMap<>(wanted)
        .forEach(
            (product, quantity) -> {
              items.add(
                  new Books.Item(product, quantity, Objects.requireNonNull(prices.get(product))));
              if (alone) {
                draw(product, quantity, draws);
              }
            });
    draws.sort(BY_BIN);
    var order = new Books.Order(customer, "pending", Books.total(items), items, draws);
    Breach.unless(books.orders().put(id, order) == null, "A new order has an old one's id.");
    orders.add(id);
    return order;
  }

  private void draw(int product, int quantity, List<Books.Draw> draws) {
    int missing = quantity;
    var fullestFirst = Comparator.comparing(this::stock).reversed();
    for (var bin : bins(product).stream().sorted(fullestFirst).toList()) {
      int taken = Math.min(missing, stock(bin));
      if (taken > 0) {
        draws.add(new Books.Draw(bin, taken));
        books.stock().merge(bin, -taken, Integer::sum);
        missing -= taken;
      }
    }
  }

  void cancel(int id) {
    order(id)
        .draws()
        .forEach(draw -> books.stock().merge(draw.bin(), draw.quantity(), Integer::sum));
    books.orders().put(id, order(id).as("cancelled"));
  }

  void restock(Books.Bin bin, int change) {
    books.stock().merge(bin, change, Integer::sum);
    added.merge(bin, change, Integer::sum);
  }

  void ship(int id, Books.Shipment shipment) {
    books.shipments().put(id, shipment);
    shipments.add(id);
    var order = order(shipment.order());
    if (order.status().matches("pending|processing")) {
      books.orders().put(shipment.order(), order.as("shipped"));
    }
  }

  /** Holds the database, which began as {@code start}, to what these ledgers predict. */
  static void reconcile(Books start, List<Ledger> ledgers, Books actual) {
    var supply = start.supply();
    ledgers.forEach(
        ledger -> ledger.added.forEach((bin, more) -> supply.merge(bin, more, Integer::sum)));
    actual.requireBalanced(supply);
    if (ledgers.size() == 1) {
      actual.requireSameAs(ledgers.getFirst().books);
      return;
    }
    // Which warehouse served whom depends on who came first, so the balance alone vouches for that.
    var expected = new Books(actual.stock(), new HashMap<>(), new HashMap<>(), start.others());
    for (var ledger : ledgers) {
      expected.orders().putAll(ledger.books.orders());
      expected.shipments().putAll(ledger.books.shipments());
    }
    var found = actual.copy();
    Stream.of(expected, found)
        .forEach(books -> books.orders().replaceAll((id, order) -> order.withoutDraws()));
    found.requireSameAs(expected);
  }
}
