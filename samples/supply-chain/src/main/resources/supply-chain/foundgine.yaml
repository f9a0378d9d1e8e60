# The supply-chain sample, over schema.sql and data.sql.
# Its data is written for 2026-08-31, where `foundgine demo` stops the clock.
version: 1

entities:
  Supplier:
    table: purchasing.suppliers
    description: A company we buy from.
    key: [id]
    tenant: tenantId
    label: name
    summary: [state, totalOrderValue, negotiatedCost]
    aliases: {vendor: 95, seller: 90}
    fields:
      id: text
      tenantId: text
      name: text
      state:
        type: text
        aliases: {region: 85}
        synonyms: {CA: [California], NY: [New York], TX: [Texas], WA: [Washington]}
      email: text
      totalOrderValue: decimal
      negotiatedCost: {type: decimal, sensitive: true}
      certifiedUntil: date
    relationships:
      purchaseOrders: {many: PurchaseOrder, join: {id: supplierId}}
      products: {many: Product, join: {id: supplierId}}
    predicates:
      # "Active" has two meanings, so a caller who says it is asked which.
      hasOpenOrder: {is: "purchaseOrders.exists(o, o.status == 'open')", aliases: [active]}
      certified: {is: "certifiedUntil >= today()", aliases: [active]}
    rankings:
      top: {by: totalOrderValue desc, margin: 0.05}

  PurchaseOrder:
    table: purchasing.purchase_orders
    description: An order that we placed with a supplier.
    key: [id]
    tenant: tenantId
    aliases: {PO: 100, POs: 95, buy: 90, buys: 85}
    fields:
      id: text
      tenantId: text
      supplierId: text
      productId: int
      quantity: int
      status: {type: text, values: [open, received, cancelled]}
      expectedDate: {type: date, aliases: {dueDate: 90}}
      receivedDate: date
      daysLate:
        type: int
        is: "greatest(0, daysBetween(expectedDate, coalesce(receivedDate, today())))"
    relationships:
      supplier: {one: Supplier, join: {supplierId: id}, aliases: {vendor: 85}}
      product: {one: Product, join: {productId: id}}
    predicates:
      overdue:
        is: "receivedDate == null && expectedDate < today() && status != 'cancelled'"
        valueOf: status

  Category:
    table: stock.categories
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text}
    relationships:
      products: {many: Product, join: {id: categoryId}}

  Warehouse:
    table: stock.warehouses
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text}
    relationships:
      inventory: {many: Inventory, join: {id: warehouseId}}

  Carrier:
    table: sales.carriers
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text}

  Product:
    table: stock.products
    description: Something we buy, stock and sell.
    key: [id]
    tenant: tenantId
    label: name
    summary: [sku, unitPrice]
    fields: {id: int, tenantId: text, name: text, sku: text, categoryId: int, supplierId: text, unitPrice: decimal}
    relationships:
      category: {one: Category, join: {categoryId: id}}
      supplier: {one: Supplier, join: {supplierId: id}}
      inventory: {many: Inventory, join: {id: productId}}
      purchaseOrders: {many: PurchaseOrder, join: {id: productId}}
      billOfMaterials: {many: ProductComponent, join: {id: productId}}
      components: {through: [billOfMaterials, component]}

  ProductComponent:
    table: stock.product_components
    description: One line of a product's bill of materials.
    key: [id]
    tenant: tenantId
    fields: {id: int, tenantId: text, productId: int, componentId: int, quantity: int}
    relationships:
      product: {one: Product, join: {productId: id}}
      component: {one: Product, join: {componentId: id}}

  Inventory:
    table: stock.inventory
    description: One product's stock in one warehouse.
    key: [id]
    tenant: tenantId
    aliases: [stock]
    fields:
      id: int
      tenantId: text
      warehouseId: {type: int, claim: warehouse}   # a request may confine itself to one warehouse
      productId: int
      quantityOnHand: int
      reorderLevel: int
    relationships:
      warehouse: {one: Warehouse, join: {warehouseId: id}}
      product: {one: Product, join: {productId: id}}
    predicates:
      low: "quantityOnHand < reorderLevel"

  Customer:
    table: sales.customers
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text, email: text, shippingAddress: text}
    relationships:
      orders: {many: Order, join: {id: customerId}}
    rankings:
      top: "sum(orders.totalAmount, orders.status != 'cancelled') desc"

  Order:
    table: sales.orders
    description: An order that a customer placed with us.
    key: [id]
    tenant: tenantId
    fields:
      id: int
      tenantId: text
      customerId: int
      orderDate: date
      totalAmount: decimal
      status: {type: text, values: [pending, processing, shipped, delivered, cancelled]}
    relationships:
      customer: {one: Customer, join: {customerId: id}}
      items: {many: OrderItem, join: {id: orderId}, aliases: [orderItems, lines]}
      shipments: {many: Shipment, join: {id: orderId}}

  OrderItem:
    table: sales.order_items
    key: [id]
    tenant: tenantId
    fields: {id: int, tenantId: text, orderId: int, productId: int, quantity: int, unitPrice: decimal}
    relationships:
      order: {one: Order, join: {orderId: id}}
      product: {one: Product, join: {productId: id}}
      allocations: {many: Allocation, join: {id: orderItemId}}

  Allocation:
    table: sales.allocations
    description: How much of an order item came from one warehouse.
    key: [id]
    tenant: tenantId
    fields: {id: int, tenantId: text, orderItemId: int, warehouseId: int, quantity: int}
    relationships:
      orderItem: {one: OrderItem, join: {orderItemId: id}}
      warehouse: {one: Warehouse, join: {warehouseId: id}}

  Shipment:
    table: sales.shipments
    key: [id]
    tenant: tenantId
    fields:
      id: int
      tenantId: text
      orderId: int
      carrierId: int
      warehouseId: {type: int, claim: warehouse}
      trackingNumber: text
      status: {type: text, values: [in_transit, out_for_delivery, delivered, delayed]}
    relationships:
      order: {one: Order, join: {orderId: id}}
      carrier: {one: Carrier, join: {carrierId: id}}
      warehouse: {one: Warehouse, join: {warehouseId: id}}

# Templates run under the caller's own role, so they and open intents obey the same rules.
# `all` leaves out sensitive fields, so only admin sees negotiatedCost.
roles:
  customer:
    read:
      Customer: {fields: all, where: "id == caller.customerId"}
      Order: {fields: all, via: customer}
      OrderItem: {fields: all, via: order}
      Shipment: {fields: all, via: order}
      Product: all
      Category: all
      Carrier: all
    capabilities: [get_my_orders, get_order, get_shipment, place_order, cancel_order, get_product, list_products]

  customer-service:
    read:
      {Customer: all, Order: all, OrderItem: all, Shipment: all, Carrier: all,
       Product: all, Category: all, Supplier: all, PurchaseOrder: all}
    capabilities:
      [get_my_orders, get_order, get_shipment, cancel_order, get_product, list_products, list_customers,
       find_top_supplier_overdue_orders]

  warehouse:
    read:
      Order: [id, status]   # enough to ship one: not who bought it, nor for how much
      Shipment: all
      Carrier: all
      Inventory: all
      Warehouse: all
      Product: all
      Category: all
    write:
      Inventory: {update: [quantityOnHand]}
      Shipment:
        create: [orderId, carrierId, warehouseId, trackingNumber]
        update: [status]
        where: "order.status != 'cancelled'"
    capabilities: [get_product, list_products, get_inventory, update_inventory, create_shipment, update_shipment]

  procurement:
    read:
      {Supplier: all, PurchaseOrder: all, Product: all, ProductComponent: all, Category: all,
       Inventory: all, Warehouse: all}
    write:
      Inventory:
        update: [quantityOnHand, reorderLevel]
        approval: {when: "reorderLevel > 500", by: [admin]}   # so much stock ties up money
    capabilities: [get_product, list_products, get_inventory, update_inventory, list_suppliers, supplier_risk]

  purchasing-viewer:
    read: {Supplier: all, PurchaseOrder: all}
    capabilities: [find_top_supplier_overdue_orders]

  admin:
    unrestricted: true
    explain: true
    write:
      Shipment: {create: all, update: all, delete: true, where: "order.status != 'cancelled'"}

  # No actor has this role. The two commands work under it, within their caller's tenant.
  order-desk:
    read: {Customer: [id], Product: all, Warehouse: [id], Inventory: all, Order: all, OrderItem: all, Allocation: all}
    write:
      Order:
        create: {fields: [customerId, totalAmount], set: {status: "'pending'", orderDate: today()}}
        update: [status]
      OrderItem: {create: all}
      Allocation: {create: all}
      Inventory: {update: [quantityOnHand]}

capabilities:
  get_my_orders:
    description: The orders that you may see, newest first.
    arguments: {customerId: {type: int, optional: true}}
    intent:
      resource: order
      select: [id, customerId, orderDate, status, totalAmount]
      where: {customerId: $customerId}
      orderBy: [id desc]
  get_order:
    description: One order, with its items and shipments.
    arguments: {orderId: int}
    intent:
      resource: order
      select:
        [id, customerId, orderDate, status, totalAmount,
         {items: [productId, product.name, quantity, unitPrice]}, {shipments: [id, trackingNumber, status]}]
      where: {id: $orderId}
  get_shipment:
    description: One shipment, with its carrier.
    arguments: {shipmentId: int}
    intent:
      resource: shipment
      select: [id, orderId, carrierId, carrier.name, warehouseId, trackingNumber, status]
      where: {id: $shipmentId}
  place_order:
    description: Places an order at today's prices and reserves its stock, whole or not at all.
    command: {role: order-desk}
  cancel_order:
    description: Cancels a pending order and returns its stock.
    command: {role: order-desk}
  get_product:
    description: One product, with its category.
    arguments: {productId: int}
    intent: {resource: product, select: [id, name, sku, unitPrice, category.name], where: {id: $productId}}
  list_products:
    description: The catalogue.
    intent: {resource: product, select: [id, name, sku, unitPrice, category.name]}
  list_customers:
    description: Every customer.
    intent: {resource: customer, select: [id, name, email, shippingAddress]}
  find_top_supplier_overdue_orders:
    description: Overdue purchase orders of the top supplier in a state. If asked which one, give supplierName.
    arguments: {state: text, supplierName: {type: text, optional: true}}
    intent:
      resource: purchaseOrder
      select: [id, expectedDate, daysLate]
      where:
        overdue: true
        supplier: {pick: {rank: top, name: $supplierName, where: {state: $state}}}
  get_inventory:
    description: A product's stock in each warehouse.
    arguments: {productId: int}
    intent:
      resource: inventory
      select: [warehouseId, warehouse.name, productId, quantityOnHand, reorderLevel]
      where: {productId: $productId}
  update_inventory:
    description: Sets a product's stock in one warehouse to a counted quantity.
    arguments: {warehouseId: int, productId: int, quantity: int}
    intent:
      operation: update
      resource: inventory
      where: {warehouseId: $warehouseId, productId: $productId}
      set: {quantityOnHand: $quantity}
      select: [warehouseId, productId, quantityOnHand]
  create_shipment:
    description: Ships an order, which can then no longer be cancelled.
    arguments: {orderId: int, carrierId: int, warehouseId: int, trackingNumber: text}
    intent:
      operation: create
      resource: shipment
      values: {orderId: $orderId, carrierId: $carrierId, warehouseId: $warehouseId, trackingNumber: $trackingNumber}
      select: [id, orderId, trackingNumber, status]
  update_shipment:
    description: Records how far a shipment has come.
    arguments: {shipmentId: int, status: {type: text, values: [in_transit, out_for_delivery, delivered, delayed]}}
    intent:
      operation: update
      resource: shipment
      where: {id: $shipmentId}
      set: {status: $status}
      select: [id, orderId, trackingNumber, status]
  list_suppliers:
    description: Every supplier.
    intent: {resource: supplier, select: [id, name, state, email, totalOrderValue, negotiatedCost, certifiedUntil]}
  supplier_risk:
    description: A product's components, five levels deep, each with its supplier and overdue purchase orders.
    arguments: {productId: int}
    intent:
      resource: product
      where: {id: $productId}
      select:
        - id
        - name
        - components:
            recurse: 5
            select:
              [id, name, supplier.id, supplier.name, supplier.certifiedUntil,
               {purchaseOrders: {select: [id, daysLate], where: {overdue: true}}}]

# Each token is "demo-" and the actor's name. Give your own actors theirs with `foundgine token`.
actors:
  alice:
    role: customer
    tenant: tenant-1
    attributes: {customerId: 1}
    tokenSha256: c3fe0b469a6d4f19a25fbec114762d2186aa2c22888f52c5550a77fc104bcff3
  customer2:
    role: customer
    tenant: tenant-1
    attributes: {customerId: 2}
    tokenSha256: 74522de58374f80362c69a9a6627433af1f04bdd2920182fe4beaf31e6666575
  customer3:
    role: customer
    tenant: tenant-1
    attributes: {customerId: 3}
    tokenSha256: 7877ea446c979fbd6ea2c1e66bc711cf5487b34d0ad44de197c38033059e82ab
  customer4:
    role: customer
    tenant: tenant-1
    attributes: {customerId: 4}
    tokenSha256: 5970c6e3420b54080b949810b0d5ba2baf8f4216f263645bf26ccbec58782df8
  customer5:
    role: customer
    tenant: tenant-1
    attributes: {customerId: 5}
    tokenSha256: ad51b9332293c13e9ed7c49e776a65b164106465f2ffc09c7464a35ba75d6c87
  bob:
    role: customer-service
    tenant: tenant-1
    tokenSha256: cfdd601be826835d6a59c993254eb5786da08ee32379b680795ebe708f0060f9
  carol:
    role: warehouse
    tenant: tenant-1
    tokenSha256: 46dc44375b9083e174d94502488cc3799b7e01d22f196b1c1c4e35a970be0924
  dave:
    role: procurement
    tenant: tenant-1
    tokenSha256: 8b8b58b75119d9aa6a7e0abec58bfa664e958f50df9e909169c17490bfbac411
  admin:
    role: admin
    tenant: tenant-1
    tokenSha256: cce7a2cf1ae045989cfc914fb95a41526f167a838b3c7d33745143614abace7c
  agent-42:
    role: purchasing-viewer
    tenant: tenant-7
    tokenSha256: 54fbd69aa1fcad886432c0c50bc6f3c663410723c9cab167b89834174a14bd79
