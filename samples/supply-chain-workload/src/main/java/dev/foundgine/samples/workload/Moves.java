package dev.foundgine.samples.workload;

import dev.foundgine.samples.workload.Move.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Draws a bot's next move, and predicts its outcome from the bot's ledger. */
final class Moves {
  private static final int PRODUCTS = 12;
  private static final int PAGE = 100;
  private static final int RECENT = 20;

  /** No row of tenant-1 has this id, though a product of tenant-7 does. */
  private static final int UNKNOWN = 101;

  private static final List<String> SHIPMENT_STATES =
      List.of("in_transit", "out_for_delivery", "delivered", "delayed");

  /** One of them shows whether the report keeps text as text. */
  private static final List<String> TRACKING_PREFIXES =
      List.of("PF-", "CE-", "Nº ", "<b>O'Hare</b> | ");

  private final Random random;
  private final Ledger ledger;
  private final List<Actor> cast;

  Moves(Random random, Ledger ledger, int customers) {
    this.random = random;
    this.ledger = ledger;
    this.cast = Actor.cast(customers);
  }

  Move next() {
    var actor = any(cast);
    var all = List.of(Capability.values());
    var own = all.stream().filter(actor::may).toList();
    var capability = any(oneIn(5) ? all : own);
    if (actor.isCustomer() && oneIn(6)) {
      capability = Capability.PLACE_ORDER; // Orders give the other capabilities their work.
    }
    var move = move(actor, capability);
    if (!actor.may(capability)) {
      return move.expecting(Kind.UNAUTHORIZED, "denied");
    }
    if (oneIn(25)) {
      move.arguments().put("unitPrice", 0);
      return move.expecting(Kind.INVALID, "invalid");
    }
    return move;
  }

  Move topSupplier(TopSupplier outcome) {
    return outcome.askedBy(oneIn(3) ? Actor.ADMIN : Actor.BOB);
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  private Move move(Actor actor, Capability capability) {
    boolean foreign = actor.isCustomer() && oneIn(4);
    int product = oneIn(10) ? UNKNOWN : upTo(PRODUCTS);
    var aboutProduct = Move.of(actor, capability, "productId", product);
    var known = product == UNKNOWN ? List.of() : List.of(product);
    return switch (capability) {
      case GET_MY_ORDERS -> myOrders(actor, foreign);
      case GET_ORDER -> getOrder(actor, order(actor, foreign));
      case GET_SHIPMENT -> getShipment(actor, shipment(actor, foreign));
      case PLACE_ORDER -> placeOrder(actor, foreign);
      case CANCEL_ORDER -> cancelOrder(actor, order(actor, foreign));
      case GET_PRODUCT, SUPPLIER_RISK -> aboutProduct.giving("id", known);
      case LIST_PRODUCTS -> Move.of(actor, capability).giving("id", ids(PRODUCTS));
      case LIST_CUSTOMERS -> Move.of(actor, capability).giving("id", ids(Actor.CUSTOMERS));
      case LIST_SUPPLIERS ->
          Move.of(actor, capability).giving("id", ids(6).stream().map(id -> "sup-" + id).toList());
      case FIND_TOP_SUPPLIER_OVERDUE_ORDERS -> any(List.of(TopSupplier.values())).askedBy(actor);
      case GET_INVENTORY ->
          product == UNKNOWN || !ledger.alone
              ? aboutProduct.giving("warehouseId", ids(known.size() * Ledger.WAREHOUSES))
              : aboutProduct.giving(
                  "quantityOnHand", ledger.bins(product).stream().map(ledger::stock).toList());
      case UPDATE_INVENTORY -> updateInventory(actor, product);
      case CREATE_SHIPMENT -> createShipment(actor, order(actor, false));
      case UPDATE_SHIPMENT -> updateShipment(actor, shipment(actor, false));
    };
  }

  private Move myOrders(Actor actor, boolean foreign) {
    int customer = customer(actor, foreign);
    var move =
        actor.isCustomer() && !foreign
            ? Move.of(actor, Capability.GET_MY_ORDERS)
            : Move.of(actor, Capability.GET_MY_ORDERS, "customerId", customer);
    if (foreign) {
      return move.expecting(Kind.FOREIGN, "ok").giving("id", List.of());
    }
    if (!ledger.alone) {
      return move.checking(
          answer ->
              Breach.unlessEqual(
                  "The orders' customers",
                  Set.of(Integer.toString(customer)),
                  Set.copyOf(Json.column(answer.path("data"), "customerId"))));
    }
    var theirs =
        ledger.orders.reversed().stream().filter(id -> ledger.order(id).customer() == customer);
    return move.giving("id", theirs.limit(PAGE).toList());
  }

  private Move getOrder(Actor actor, int id) {
    var move = Move.of(actor, Capability.GET_ORDER, "orderId", id);
    return id == UNKNOWN || !actor.sees(ledger.order(id).customer())
        ? move.expecting(missing(id), "ok").giving("id", List.of())
        : move.giving("status", List.of(ledger.order(id).status()));
  }

  private Move getShipment(Actor actor, int id) {
    var move = Move.of(actor, Capability.GET_SHIPMENT, "shipmentId", id);
    return id == UNKNOWN || !actor.sees(customerOfShipment(id))
        ? move.expecting(missing(id), "ok").giving("id", List.of())
        : move.giving("trackingNumber", List.of(ledger.shipment(id).trackingNumber()));
  }

  private Move placeOrder(Actor actor, boolean foreign) {
    int customer = customer(actor, foreign);
    var lines = new ArrayList<Object>();
    var wanted = new HashMap<Integer, Integer>();
    boolean sound = true;
    for (int left = upTo(3); left > 0; left--) {
      int product = !foreign && oneIn(30) ? UNKNOWN : upTo(PRODUCTS);
      int quantity = !foreign && oneIn(30) ? -random.nextInt(2) : upTo(oneIn(8) ? 150 : 5);
      sound &= product != UNKNOWN && quantity > 0;
      lines.add(Json.object("productId", product, "quantity", quantity));
      wanted.merge(product, quantity, Integer::sum);
    }
    var move = Move.of(actor, Capability.PLACE_ORDER, "customerId", customer, "lines", lines);
    if (foreign) {
      return move.expecting(Kind.FOREIGN, "denied");
    }
    if (!sound) {
      return move.expecting(Kind.INVALID, "invalid");
    }
    String outcome = !ledger.alone ? "ok|conflict" : ledger.covers(wanted) ? "ok" : "conflict";
    return move.expecting(Kind.VALID, outcome)
        .checking(
            answer -> {
              if (answer.has("errors")) {
                Breach.unlessEqual(
                    "The conflict", "insufficient_stock", answer.at("/errors/0/code").asString(""));
                return;
              }
              var order = ledger.place(answer.at("/data/0/id").asInt(0), customer, wanted);
              var total = answer.at("/data/0/totalAmount").asDecimal(BigDecimal.ZERO);
              Breach.unless(
                  order.total().compareTo(total) == 0,
                  "The total should be " + order.total() + ".");
            });
  }

  private Move cancelOrder(Actor actor, int id) {
    var move = Move.of(actor, Capability.CANCEL_ORDER, "orderId", id);
    if (id == UNKNOWN || !actor.sees(ledger.order(id).customer())) {
      return move.expecting(missing(id), "not_found");
    }
    return ledger.order(id).status().equals("pending")
        ? move.checking(answer -> ledger.cancel(id))
        : move.expecting(Kind.INVALID, "conflict");
  }

  private Move updateInventory(Actor actor, int product) {
    var bin = new Books.Bin(upTo(Ledger.WAREHOUSES), product);
    int quantity = oneIn(10) ? -1 : random.nextInt(200);
    var where = Json.object("warehouseId", bin.warehouse(), "productId", product);
    var move = Move.of(actor, Capability.UPDATE_INVENTORY, "quantity", quantity);
    move.arguments().putAll(where);
    if (product == UNKNOWN || quantity < 0) {
      return move.expecting(Kind.INVALID, product == UNKNOWN ? "not_found" : "invalid");
    }
    if (ledger.alone) {
      return move.checking(answer -> ledger.restock(bin, quantity - ledger.stock(bin)));
    }
    // A count would overwrite an amount that this bot cannot know, so it books a delivery instead.
    var set = Map.of("quantityOnHand", Map.of("add", quantity));
    return Move.of(
            actor,
            Capability.UPDATE_INVENTORY,
            "operation",
            "update",
            "resource",
            "inventory",
            "where",
            where,
            "set",
            set)
        .through("foundgine_mutate")
        .checking(answer -> ledger.restock(bin, quantity));
  }

  private Move createShipment(Actor actor, int order) {
    var shipment =
        new Books.Shipment(
            order,
            upTo(2),
            upTo(Ledger.WAREHOUSES),
            any(TRACKING_PREFIXES) + upTo(999_999),
            "in_transit");
    var move = Move.of(actor, Capability.CREATE_SHIPMENT);
    move.arguments().putAll(Json.object("orderId", order, "carrierId", shipment.carrier()));
    move.arguments().put("warehouseId", shipment.warehouse());
    move.arguments().put("trackingNumber", shipment.trackingNumber());
    if (order == UNKNOWN) {
      return move.expecting(Kind.INVALID, "conflict");
    }
    return ledger.order(order).status().equals("cancelled")
        ? move.expecting(Kind.INVALID, "denied")
        : move.checking(answer -> ledger.ship(answer.at("/data/0/id").asInt(0), shipment));
  }

  private Move updateShipment(Actor actor, int id) {
    String status = oneIn(10) ? "teleported" : any(SHIPMENT_STATES);
    var move = Move.of(actor, Capability.UPDATE_SHIPMENT, "shipmentId", id, "status", status);
    if (!SHIPMENT_STATES.contains(status)) {
      return move.expecting(Kind.INVALID, "invalid");
    }
    return id == UNKNOWN
        ? move.expecting(Kind.INVALID, "not_found")
        : move.checking(answer -> ledger.books.shipments().put(id, ledger.shipment(id).as(status)));
  }

  private int customer(Actor actor, boolean foreign) {
    if (!actor.isCustomer()) {
      return upTo(Actor.CUSTOMERS);
    }
    return foreign
        ? (actor.customerId() + random.nextInt(Actor.CUSTOMERS - 1)) % Actor.CUSTOMERS + 1
        : actor.customerId();
  }

  /** Another customer's rows are sure to exist only among those that the sample starts with. */
  private int order(Actor actor, boolean foreign) {
    return foreign && oneIn(2)
        ? customer(actor, true)
        : recent(ledger.orders, id -> actor.sees(ledger.order(id).customer()) != foreign);
  }

  private int shipment(Actor actor, boolean foreign) {
    return foreign && oneIn(2)
        ? customer(actor, true)
        : recent(ledger.shipments, id -> actor.sees(customerOfShipment(id)) != foreign);
  }

  private int recent(List<Integer> ids, Predicate<Integer> fits) {
    var choices = ids.reversed().stream().filter(fits).limit(RECENT).toList();
    return choices.isEmpty() || oneIn(12) ? UNKNOWN : any(choices);
  }

  private int customerOfShipment(int id) {
    return ledger.order(ledger.shipment(id).order()).customer();
  }

  private static Kind missing(int id) {
    return id == UNKNOWN ? Kind.INVALID : Kind.FOREIGN;
  }

  private static List<Integer> ids(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }

  private int upTo(int most) {
    return 1 + random.nextInt(most);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
