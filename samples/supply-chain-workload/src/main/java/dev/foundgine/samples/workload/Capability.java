package dev.foundgine.samples.workload;

import java.util.Locale;

/** The sample's named capabilities. */
enum Capability {
  GET_MY_ORDERS,
  GET_ORDER,
  GET_SHIPMENT,
  PLACE_ORDER,
  CANCEL_ORDER,
  GET_PRODUCT,
  LIST_PRODUCTS,
  LIST_CUSTOMERS,
  FIND_TOP_SUPPLIER_OVERDUE_ORDERS,
  GET_INVENTORY,
  UPDATE_INVENTORY,
  CREATE_SHIPMENT,
  UPDATE_SHIPMENT,
  LIST_SUPPLIERS,
  SUPPLIER_RISK;

  String tool() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean writes() {
    return tool().matches("(place|cancel|create|update)_.*");
  }
}
