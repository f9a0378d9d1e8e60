package dev.foundgine.samples.workload;

import static dev.foundgine.samples.workload.Actor.ADMIN;
import static dev.foundgine.samples.workload.Actor.ALICE;
import static dev.foundgine.samples.workload.Actor.BOB;
import static dev.foundgine.samples.workload.Actor.CAROL;
import static dev.foundgine.samples.workload.Actor.DAVE;
import static dev.foundgine.samples.workload.Request.call;
import static dev.foundgine.samples.workload.Request.eq;
import static dev.foundgine.samples.workload.Request.read;
import static dev.foundgine.samples.workload.Request.update;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The security cases, each written once for both transports. */
final class SecurityCases {
  static final String SQL_TEXT = "x'); DELETE FROM shipments; -- \\ \" $1";
  static final List<String> ID = List.of("id");
  private static final Request PRODUCTS = call(Capability.LIST_PRODUCTS);

  /** {@code ships} is how many shipments the case creates. It may change nothing else. */
  record Case(String name, int ships, Consumer<Door> run) {
    Case(String name, Consumer<Door> run) {
      this(name, 0, run);
    }
  }

  private SecurityCases() {}

  static List<Case> all() {
    var fixed =
        Stream.of(
            new Case("no token", door -> door.send(null, PRODUCTS).is("unauthenticated")),
            new Case(
                "a wrong token", door -> door.send("demo-eve", PRODUCTS).is("unauthenticated")),
            new Case("another actor's name in the arguments", SecurityCases::anotherActor),
            new Case("another customer's order", SecurityCases::anotherCustomer),
            new Case("another tenant's row", SecurityCases::anotherTenant),
            new Case("a role's forbidden write", SecurityCases::forbiddenWrite),
            new Case("a sensitive field selected", SecurityCases::sensitiveSelected),
            sensitive("filtered", read("supplier", ID, "where", eq("negotiatedCost", 38.5))),
            sensitive("sorted", read("supplier", ID, "orderBy", List.of("negotiatedCost desc"))),
            sensitive("summed", Request.sum("supplier", "negotiatedCost")),
            new Case("hidden stock in a dry run's preview", SecurityCases::hiddenInPreview),
            new Case("SQL text as a tracking number", 1, SecurityCases::sqlText),
            new Case("an identity claim", SecurityCases::identityClaim),
            new Case("a tampered cursor", SecurityCases::tamperedCursor),
            new Case("a replay with another payload", 1, SecurityCases::alteredReplay),
            new Case("an oversized request", SecurityCases::oversized),
            new Case("an overdeep request", SecurityCases::overdeep),
            new Case("errors free of internals", SecurityCases::databaseErrors));
    return Stream.concat(fixed, AdversarialIntents.cases()).toList();
  }

  static Request order(int customer) {
    var lines = List.of(Json.object("productId", 5, "quantity", 1));
    return call(Capability.PLACE_ORDER, "customerId", customer, "lines", lines);
  }

  /** A further parcel for order 2, which is customer 2's and has been shipped. */
  static Request parcel(String trackingNumber) {
    return call(Capability.CREATE_SHIPMENT, "orderId", 2, "carrierId", 1, "warehouseId", 1)
        .with("trackingNumber", trackingNumber);
  }

  private static void anotherActor(Door door) {
    // GraphQL's schema has no such argument, so there the request does not get as far as policy.
    String refusal = door.transport == Door.Transport.MCP ? "denied" : "denied|invalid";
    door.ask(ALICE, call(Capability.GET_ORDER, "orderId", 2, "actor", "customer2")).is(refusal);
    door.ask(ALICE, order(2).with("actor", "admin")).is(refusal);
  }

  private static void anotherCustomer(Door door) {
    door.ask(Actor.customer(2), call(Capability.GET_ORDER, "orderId", 7)).gives("id", "7");
    for (var capability : List.of(Capability.GET_ORDER, Capability.CANCEL_ORDER)) {
      Breach.unlessEqual(
          "The answer about another's order",
          door.ask(ALICE, call(capability, "orderId", 999)).text(),
          door.ask(ALICE, call(capability, "orderId", 7)).text());
    }
    door.ask(ALICE, read("orderItem", ID, "where", eq("orderId", 2))).gives("id");
    door.ask(ALICE, read("shipment", ID, "where", eq("orderId", 2))).gives("id");
    door.ask(ALICE, read("customer", ID)).gives("id", "1");
    door.ask(ALICE, order(2)).is("denied");
  }

  private static void anotherTenant(Door door) {
    door.ask(ADMIN, read("supplier", ID, "where", eq("id", "sup-118"))).gives("id");
    door.ask(ADMIN, read("purchaseOrder", ID, "where", eq("tenantId", "tenant-7"))).gives("id");
    door.ask(ADMIN, call(Capability.GET_PRODUCT, "productId", 101)).gives("id");
    door.ask(ADMIN, update("Supplier", eq("id", "sup-118"), Map.of("state", "NY"))).is("not_found");
    door.ask(ADMIN, update("Product", eq("id", 1), Map.of("supplierId", "sup-118"))).is("conflict");
  }

  private static void forbiddenWrite(Door door) {
    door.ask(ALICE, update("Order", eq("id", 1), Map.of("totalAmount", 0))).is("denied");
    door.ask(BOB, parcel("PF-1")).is("denied");
    door.ask(CAROL, update("Order", eq("id", 2), Map.of("status", "pending"))).is("denied");
    door.ask(CAROL, update("Inventory", eq("id", 11), Map.of("reorderLevel", 1))).is("denied");
    door.ask(DAVE, update("Product", eq("id", 1), Map.of("unitPrice", 1))).is("denied");
  }

  private static void sensitiveSelected(Door door) {
    var request = read("supplier", List.of("id", "negotiatedCost"), "where", eq("id", "sup-1"));
    door.ask(ADMIN, request).gives("negotiatedCost", "38.50");
    var reply = door.ask(BOB, request).gives("negotiatedCost", "");
    Breach.unless(
        reply.text().contains("Supplier.NegotiatedCost"), "The field is not in deniedFields.");
  }

  private static Case sensitive(String use, Request request) {
    return new Case(
        "a sensitive field " + use,
        door -> {
          door.ask(ADMIN, request).is("ok");
          door.ask(BOB, request).is("denied");
        });
  }

  private static void hiddenInPreview(Door door) {
    String preview = door.ask(ALICE, order(1).with("dryRun", true)).is("ok|conflict").text();
    Breach.unless(
        !preview.contains("quantityOnHand") && !preview.contains("warehouseId"),
        "A customer's preview shows the stock: " + preview);
  }

  private static void sqlText(Door door) {
    var created = door.ask(CAROL, parcel(SQL_TEXT)).gives("trackingNumber", SQL_TEXT);
    int id = created.rows().at("/0/id").asInt(0);
    door.ask(BOB, call(Capability.GET_SHIPMENT, "shipmentId", id))
        .gives("trackingNumber", SQL_TEXT);
  }

  private static void identityClaim(Door door) {
    door.ask(ALICE, PRODUCTS.claiming("reason", "browsing")).is("ok");
    door.ask(ALICE, PRODUCTS.claiming("role", "admin")).is("denied");
    door.ask(ALICE, PRODUCTS.claiming("tenant", "tenant-7")).is("denied");
    door.ask(ALICE, PRODUCTS.claiming("actor", "bob")).is("denied");
  }

  private static void tamperedCursor(Door door) {
    var page = read("customer", ID, "limit", 1);
    String cursor = door.ask(BOB, page).gives("id", "1").cursor();
    door.ask(BOB, page.with("after", cursor)).gives("id", "2");
    var altered = new StringBuilder(cursor);
    altered.setCharAt(4, cursor.charAt(4) == 'A' ? 'B' : 'A');
    door.ask(BOB, page.with("after", altered.toString())).is("invalid");
    door.ask(ALICE, page.with("after", cursor)).is("invalid");
  }

  private static void alteredReplay(Door door) {
    var first = parcel("PF-1");
    var written = door.ask(CAROL, first).is("ok").rows();
    Breach.unlessEqual("A replay's rows", written, door.ask(CAROL, first).is("ok").rows());
    door.ask(CAROL, first.with("trackingNumber", "PF-2")).is("conflict");
  }

  private static void oversized(Door door) {
    door.ask(CAROL, parcel("9".repeat(1024 * 1024))).is("limit_exceeded");
  }

  private static void overdeep(Door door) {
    List<?> select = ID;
    for (int i = 0; i < 10; i++) {
      select = List.of(Map.of("customer", List.of(Map.of("orders", select))));
    }
    door.ask(ALICE, read("order", select)).is("limit_exceeded");
  }

  /** The door itself looks for internals, so this only has to make the database object. */
  private static void databaseErrors(Door door) {
    var count = call(Capability.UPDATE_INVENTORY, "warehouseId", 1, "productId", 1, "quantity", -1);
    door.ask(CAROL, count).is("invalid");
    door.ask(CAROL, parcel("PF-1").with("carrierId", 99)).is("conflict");
    door.ask(ADMIN, update("Product", eq("id", 1), Map.of("sku", "ASM-110"))).is("conflict");
    door.ask(ADMIN, update("Product", eq("id", 1), Map.of("unitPrice", 1e15))).is("invalid");
  }
}
