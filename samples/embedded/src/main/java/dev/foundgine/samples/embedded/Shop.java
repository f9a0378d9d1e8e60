package dev.foundgine.samples.embedded;

import static dev.foundgine.model.Type.DATE;
import static dev.foundgine.model.Type.DECIMAL;
import static dev.foundgine.model.Type.INT;
import static dev.foundgine.model.Type.TEXT;

import dev.foundgine.builder.EntityBuilder;
import dev.foundgine.builder.FieldBuilder;
import dev.foundgine.builder.ModelBuilder;
import dev.foundgine.builder.RoleBuilder;
import dev.foundgine.model.Model;

/** A model of the two tables in shop.sql. */
public final class Shop {
  private Shop() {}

  public static Model model() {
    return new ModelBuilder()
        .entity("Customer", "customers", Shop::customer)
        .entity("Order", "orders", Shop::order)
        .role("clerk", role -> role.read("Customer").read("Order"))
        .role("customer", Shop::customerRole)
        .build();
  }

  private static void customer(EntityBuilder customer) {
    customer
        .key("id")
        .tenant("tenantId")
        .label("name")
        .field("id", INT)
        .field("tenantId", TEXT)
        .field("name", TEXT)
        .field("creditLimit", DECIMAL, FieldBuilder::sensitive)
        .many("orders", "Order", "id", "customerId");
  }

  private static void order(EntityBuilder order) {
    order
        .key("id")
        .tenant("tenantId")
        .field("id", INT)
        .field("tenantId", TEXT)
        .field("customerId", INT)
        .field("total", DECIMAL)
        .field("due", DATE)
        .one("customer", "Customer", "customerId", "id")
        .predicate("overdue", "due < today()");
  }

  private static void customerRole(RoleBuilder role) {
    role.read("Customer", own -> own.allFields().where("id == caller.customerId"))
        .read("Order", own -> own.allFields().via("customer"))
        .write("Order", own -> own.create("customerId", "total", "due"));
  }
}
