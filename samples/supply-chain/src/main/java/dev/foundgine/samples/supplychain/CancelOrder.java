package dev.foundgine.samples.supplychain;

import static dev.foundgine.client.Where.eq;

import dev.foundgine.answer.Refusal;
import dev.foundgine.client.Intent;
import dev.foundgine.command.Command;
import dev.foundgine.command.Work;

/** Cancels a pending order, and returns its stock to the warehouses that it came from. */
public final class CancelOrder implements Command<CancelOrder.Arguments> {
  public record Arguments(int orderId) {}

  record Item(int productId) {}

  record Allocation(Item orderItem, int warehouseId, int quantity) {}

  @Override
  public String name() {
    return "cancel_order";
  }

  @Override
  public Class<Arguments> arguments() {
    return Arguments.class;
  }

  @Override
  public Object run(Arguments arguments, Work work) {
    var theOrder = eq("id", arguments.orderId());
    // Asked as the caller, another customer's order is one that does not exist.
    var found = work.queryAsCaller(Intent.query("order").where(theOrder), Order.class);
    if (found.isEmpty()) {
      throw Refusal.notFound("no_such_order", "orderId", "There is no such order.", null);
    }
    String status = found.getFirst().status();
    if (!status.equals("pending")) {
      throw Refusal.conflict(
          "not_pending", "orderId", "The order is " + status + ", not pending.", null);
    }

    var allocations =
        Intent.query("allocation")
            .where(eq("orderItem.orderId", arguments.orderId()))
            .orderBy("orderItem.productId");
    for (var taken : work.query(allocations, Allocation.class)) {
      work.write(
          Intent.update("inventory")
              .where(eq("productId", taken.orderItem().productId()))
              .where(eq("warehouseId", taken.warehouseId()))
              .add("quantityOnHand", taken.quantity()));
    }
    return work.write(
        Intent.update("order").where(theOrder).set("status", "cancelled"), Order.class);
  }
}
