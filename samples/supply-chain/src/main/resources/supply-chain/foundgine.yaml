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
    predicates:
      overdue:
        is: "receivedDate == null && expectedDate < today() && status != 'cancelled'"
        valueOf: status

# `all` leaves out sensitive fields, so only admin sees negotiatedCost.
roles:
  purchasing-viewer:
    read: {Supplier: all, PurchaseOrder: all}
  customer-service:
    read: {Supplier: all, PurchaseOrder: all}
  procurement:
    read: {Supplier: all, PurchaseOrder: all}
  warehouse:
    read: {}
  admin: {unrestricted: true, explain: true}

# Each token is "demo-" and the actor's name. Give your own actors theirs with `foundgine token`.
actors:
  agent-42:
    role: purchasing-viewer
    tenant: tenant-7
    tokenSha256: 54fbd69aa1fcad886432c0c50bc6f3c663410723c9cab167b89834174a14bd79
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
