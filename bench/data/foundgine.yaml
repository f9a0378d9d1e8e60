# The shop as Foundgine sees it. Everything is at its default but mcpCharacters.
version: 1
entities:
  Supplier:
    table: suppliers
    key: [id]
    tenant: tenantId
    label: name
    fields:
      id: int
      tenantId: text
      name: text
      state: text
      totalOrderValue: decimal
      negotiatedCost: {type: decimal, sensitive: true}
    relationships:
      products: {many: Product, join: {id: supplierId}}
    rankings:
      top: {by: totalOrderValue desc}
  Product:
    table: products
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, supplierId: int, name: text, sku: text, unitPrice: decimal}
    relationships:
      supplier: {one: Supplier, join: {supplierId: id}}
      items: {many: OrderItem, join: {id: productId}}
  Customer:
    table: customers
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, name: text, email: text, city: text}
    relationships:
      orders: {many: Order, join: {id: customerId}}
  Order:
    table: orders
    key: [id]
    tenant: tenantId
    fields: {id: int, tenantId: text, customerId: int, orderDate: date, status: text, total: decimal}
    relationships:
      customer: {one: Customer, join: {customerId: id}}
      items: {many: OrderItem, join: {id: orderId}}
      products: {through: [items, product]}
  OrderItem:
    table: order_items
    key: [id]
    tenant: tenantId
    fields: {id: int, tenantId: text, orderId: int, productId: int, quantity: int, unitPrice: decimal}
    relationships:
      product: {one: Product, join: {productId: id}}
  Category:
    table: categories
    key: [id]
    tenant: tenantId
    label: name
    fields: {id: int, tenantId: text, parentId: int, name: text}
    relationships:
      children: {many: Category, join: {id: parentId}}
roles:
  analyst:
    read: {Supplier: all, Product: all, Customer: all, Order: all, OrderItem: all, Category: all}
actors:
  # Each token is its actor's name. The last two are for tenants.sql.
  bench: {role: analyst, tenant: t3, tokenSha256: 1b32c28cb38c05480eccc1bd60ff97029b57a05c96718b96dad7e9d84894f549}
  large: {role: analyst, tenant: large, tokenSha256: d35c416a85b807e9b5384915d6ebb4a9f7352713efd89857b45a242f473728a9}
  small: {role: analyst, tenant: small, tokenSha256: 81db8ebbbbc69c6c6ad4a6aa92b76e0c08af547da236b9e2c9dbe1d8285a8130}
limits:
  # So that a page over MCP is whole, as the peer's is.
  mcpCharacters: 1000000
