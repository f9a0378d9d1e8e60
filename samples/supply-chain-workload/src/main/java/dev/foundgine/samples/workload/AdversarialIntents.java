package dev.foundgine.samples.workload;

import static dev.foundgine.samples.workload.Request.call;
import static dev.foundgine.samples.workload.Request.eq;

import dev.foundgine.samples.workload.SecurityCases.Case;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.NullNode;

/**
 * Takes valid requests, and replaces each of their values in turn with each of some bad ones. The
 * server has to give a proper answer every time, and never fail or leak.
 */
final class AdversarialIntents {
  private static final String PROPER =
      "ok|invalid|denied|conflict|not_found|clarification_needed|limit_exceeded";

  private static final List<Object> BAD =
      List.of(
          true,
          NullNode.getInstance(),
          List.of(List.of()),
          Map.of("x", 1),
          -1.5,
          4_294_967_297L,
          new BigDecimal("1e400"),
          "w".repeat(20_000),
          "\0",
          "1' OR '1'='1",
          SecurityCases.SQL_TEXT,
          101,
          "sup-118",
          "tenant-7");

  private AdversarialIntents() {}

  static Stream<Case> cases() {
    var filter = Json.with(eq("supplierId", "sup-1"), "quantity", Map.of("gt", 10));
    var query =
        Request.read("purchaseOrder", List.of("id", Map.of("supplier", List.of("name"))))
            .with("where", filter, "orderBy", List.of("id"), "limit", 5);
    var update = Request.update("Product", eq("id", 1), Map.of("supplierId", "sup-2"));
    var top = call(Capability.FIND_TOP_SUPPLIER_OVERDUE_ORDERS, "state", "TX");
    return Stream.of(
        varied("a query", Actor.BOB, query),
        varied("an update", Actor.ADMIN, update),
        varied("get_product", Actor.ALICE, call(Capability.GET_PRODUCT, "productId", 1)),
        varied("the top supplier", Actor.BOB, top.with("supplierName", "Acme Industrial")),
        varied("place_order", Actor.ALICE, SecurityCases.order(1)),
        varied("create_shipment", Actor.CAROL, SecurityCases.parcel("PF-1")));
  }

  private static Case varied(String name, Actor actor, Request valid) {
    // Some replacements are valid too, so a write is a dry run: then nothing at all may change.
    var harmless =
        valid.arguments().containsKey("idempotencyKey") ? valid.with("dryRun", true) : valid;
    return new Case(
        "adversarial values in " + name,
        door -> {
          door.ask(actor, harmless).is(name.equals("place_order") ? "ok|conflict" : "ok");
          // GraphQL spells an intent's resource and selection in syntax, where no value fits.
          var parts =
              door.transport == Door.Transport.MCP ? valid.asToolArguments() : valid.arguments();
          parts.forEach(
              (key, value) ->
                  variants(value)
                      .forEach(bad -> door.ask(actor, harmless.with(key, bad)).is(PROPER)));
        });
  }

  /** {@code value} with one part, or the whole, replaced. */
  private static Stream<Object> variants(Object value) {
    var inner = new ArrayList<Object>();
    if (value instanceof Map<?, ?> members) {
      members.forEach(
          (key, member) ->
              variants(member)
                  .forEach(
                      bad -> {
                        var copy = new LinkedHashMap<Object, Object>(members);
                        copy.put(key, bad);
                        inner.add(copy);
                      }));
    } else if (value instanceof List<?> items) {
      variants(items.getFirst()).forEach(bad -> inner.add(List.of(bad)));
    }
    return Stream.concat(BAD.stream(), inner.stream());
  }
}
