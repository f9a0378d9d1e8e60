package dev.foundgine.samples.workload;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of the sample's actors, with the rights that it is meant to have.
 *
 * @param customerId 0 for staff
 */
record Actor(String name, int customerId) {
  static final int CUSTOMERS = 5;
  static final Actor ALICE = customer(1);
  static final Actor BOB = new Actor("bob", 0);
  static final Actor CAROL = new Actor("carol", 0);
  static final Actor DAVE = new Actor("dave", 0);
  static final Actor ADMIN = new Actor("admin", 0);

  static Actor customer(int id) {
    return new Actor(id == 1 ? "alice" : "customer" + id, id);
  }

  static List<Actor> cast(int customers) {
    return Stream.concat(
            IntStream.rangeClosed(1, customers).mapToObj(Actor::customer),
            Stream.of(BOB, CAROL, DAVE, ADMIN))
        .toList();
  }

  String token() {
    return "demo-" + name;
  }

  boolean isCustomer() {
    return customerId > 0;
  }

  boolean sees(int customer) {
    return !isCustomer() || customer == customerId;
  }

  boolean may(Capability capability) {
    return equals(ADMIN)
        || switch (capability) {
          case GET_PRODUCT, LIST_PRODUCTS -> true;
          case PLACE_ORDER -> isCustomer();
          case GET_MY_ORDERS, GET_ORDER, GET_SHIPMENT, CANCEL_ORDER -> isCustomer() || equals(BOB);
          case LIST_CUSTOMERS, FIND_TOP_SUPPLIER_OVERDUE_ORDERS -> equals(BOB);
          case GET_INVENTORY, UPDATE_INVENTORY -> equals(CAROL) || equals(DAVE);
          case CREATE_SHIPMENT, UPDATE_SHIPMENT -> equals(CAROL);
          case LIST_SUPPLIERS, SUPPLIER_RISK -> equals(DAVE);
        };
  }
}
