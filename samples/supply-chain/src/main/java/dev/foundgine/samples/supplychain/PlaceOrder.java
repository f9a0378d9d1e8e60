package dev.foundgine.samples.supplychain;

import static dev.foundgine.client.Where.eq;
import static dev.foundgine.client.Where.in;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Description;
import dev.foundgine.client.Intent;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Places an order. The engine has already authorized the actor, and adds the transaction, replay
 * protection and the receipt.
 */
public final class PlaceOrder implements Command<PlaceOrder.Arguments> {
  public record Arguments(
      int customerId, @Description("A repeated product is summed.") List<Line> lines) {
    public Arguments {
      if (lines.isEmpty() || lines.stream().anyMatch(line -> line.quantity() < 1)) {
        throw Refusal.invalid(
            "bad_lines", "lines", "An order needs lines, each of quantity 1 or more.", null);
      }
    }
  }

  public record Line(int productId, int quantity) {}

  record Key(int id) {}

  record Product(int id, BigDecimal unitPrice, List<Stock> inventory) {}

  record Stock(int id, int warehouseId, int quantityOnHand) {}

  record Draw(Stock from, long quantity) {}

  record Item(Product product, long quantity, List<Draw> draws) {
    BigDecimal amount() {
      return product.unitPrice().multiply(BigDecimal.valueOf(quantity));
    }
  }

  record NewItem(int orderId, int productId, long quantity, BigDecimal unitPrice) {}

  record NewAllocation(int orderItemId, int warehouseId, long quantity) {}

  @Override
  public String name() {
    return "place_order";
  }

  @Override
  public Class<Arguments> arguments() {
    return Arguments.class;
  }

  @Override
  public Object run(Arguments arguments, Work work) {
    // A customer can read only their own row, so the model's rule is also the ownership check.
    var customer = Intent.query("customer").where(eq("id", arguments.customerId()));
    if (work.queryAsCaller(customer, Key.class).isEmpty()) {
      throw Refusal.denied(
          "not_your_customer", "customerId", "You cannot order for that customer.", null);
    }
    var items = items(arguments.lines(), work);
    for (var item : items) {
      for (var draw : item.draws()) {
        work.write(
            Intent.update("inventory")
                .where(eq("id", draw.from().id()))
                .add("quantityOnHand", -draw.quantity()));
      }
    }
    return save(arguments.customerId(), items, work);
  }

  /** In the order of the products' ids, so that two orders lock their stock in one sequence. */
  private static List<Item> items(List<Line> lines, Work work) {
    Map<Integer, Long> wanted =
        lines.stream()
            .collect(
                Collectors.groupingBy(Line::productId, Collectors.summingLong(Line::quantity)));
    var products = Intent.query("product").where(in("id", wanted.keySet())).orderBy("id");
    var items = new ArrayList<Item>();
    var found = work.query(products, Product.class);
    for (int id : wanted.keySet()) {
      if (found.stream().noneMatch(product -> product.id() == id)) {
        throw Refusal.invalid(
            "unknown_product", "lines", "There is no product " + id + ".", "See list_products.");
      }
    }
    for (var product : found) {
      long quantity = wanted.getOrDefault(product.id(), 0L);
      items.add(new Item(product, quantity, draws(product, quantity)));
    }
    return items;
  }

  /** From the best-stocked warehouse first, then the next. */
  private static List<Draw> draws(Product product, long quantity) {
    var stocks = new ArrayList<>(product.inventory());
    stocks.sort(
        Comparator.comparing(Stock::quantityOnHand).reversed().thenComparing(Stock::warehouseId));
    var draws = new ArrayList<Draw>();
    long missing = quantity;
    for (var stock : stocks) {
      long taken = Math.min(missing, stock.quantityOnHand());
      if (taken > 0) {
        draws.add(new Draw(stock, taken));
        missing -= taken;
      }
    }
    if (missing > 0) {
      throw Refusal.conflict(
          "insufficient_stock",
          "lines",
          "There is too little stock of product " + product.id() + ".",
          "Order less of it.");
    }
    return draws;
  }

  private static Order save(int customerId, List<Item> items, Work work) {
    var total = items.stream().map(Item::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    var create = Intent.create("order").value("customerId", customerId).value("totalAmount", total);
    var order = work.write(create, Order.class).getFirst();

    var rows =
        items.stream()
            .map(
                item ->
                    new NewItem(
                        order.id(),
                        item.product().id(),
                        item.quantity(),
                        item.product().unitPrice()));
    var keys = work.write(Intent.create("orderItem", rows.toArray()), Key.class);

    var allocations = new ArrayList<NewAllocation>();
    for (int i = 0; i < items.size(); i++) {
      for (var draw : items.get(i).draws()) {
        allocations.add(
            new NewAllocation(keys.get(i).id(), draw.from().warehouseId(), draw.quantity()));
      }
    }
    work.write(Intent.create("allocation", allocations.toArray()));
    return order;
  }
}
