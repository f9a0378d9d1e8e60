version: 1
entities:
  Supplier:
    table: suppliers
    key: [id]
    tenant: tenant
    label: name
    aliases: {vendor: 95, seller: 90}
    fields:
      tenant: text
      id: text
      name: text
      state:
        type: text
        aliases: {region: 85}
        synonyms: {CA: [California], NY: [New York], OR: [Oregon], TX: [Texas], WA: [Washington]}
      totalOrderValue: decimal
      negotiatedCost: {type: decimal, sensitive: true}
      certifiedUntil: date
    relationships:
      purchaseOrders: {many: PurchaseOrder, join: {id: supplierId}}
    predicates:
      hasOpenOrder: {is: "purchaseOrders.exists(o, o.status == 'open')", aliases: [active]}
      certified: {is: "certifiedUntil >= today()", aliases: [active]}
    rankings:
      top: {by: totalOrderValue desc}
      busiest: {by: "sum(purchaseOrders.amount) desc"}
  PurchaseOrder:
    table: purchase_orders
    key: [id]
    tenant: tenant
    aliases: {PO: 100, POs: 95, buy: 90, buys: 85}
    fields:
      tenant: text
      id: text
      supplierId: text
      amount: decimal
      status: {type: text, values: [open, received, cancelled]}
      orderDate: date
      expectedDate: {type: date, aliases: {dueDate: 90}}
      receivedDate: date
      daysLate:
        type: int
        is: "greatest(0, daysBetween(expectedDate, coalesce(receivedDate, today())))"
    relationships:
      supplier: {one: Supplier, join: {supplierId: id}, aliases: {vendor: 85}}
    predicates:
      overdue:
        is: "receivedDate == null && expectedDate < today() && status != 'cancelled'"
        valueOf: status
    measures:
      spend: "sum(amount, status != 'cancelled')"
roles:
  viewer:
    read: {Supplier: all, PurchaseOrder: all}
  regional:
    read:
      Supplier: {fields: all, where: "state == caller.state"}
      PurchaseOrder: {fields: all, via: supplier}
actors:
  agent: {role: viewer, tenant: a}
  texan: {role: regional, tenant: a, attributes: {state: TX}}
