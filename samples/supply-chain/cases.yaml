# What the sample's policy should do. docs/policy-tests.md describes this file, and README.md runs it.
now: 2026-08-31

cases:
  a customer sees only her own orders:
    actor: alice
    intent: {resource: order, select: [id, totalAmount]}
    expect:
      rows: [{id: 1, totalAmount: 505}, {id: 6, totalAmount: 149.98}]

  another customer's order looks like a missing one:
    actor: alice
    capability: get_order
    arguments: {orderId: 2}
    expect: {rows: []}

  a customer who has no customerId sees no order:
    caller: {role: customer, tenant: tenant-1}
    intent: {resource: order}
    expect: {rows: []}

  a customer of another tenant sees none either:
    caller: {role: customer, tenant: tenant-7, attributes: {customerId: 1}}
    intent: {resource: order}
    expect: {rows: []}

  a customer may not read suppliers:
    actor: alice
    intent: {resource: supplier}
    expect: {status: denied, code: resource_denied}

  only admin sees what we negotiated:
    steps:
      - actor: dave
        intent: &acme {resource: supplier, select: [name, negotiatedCost], where: {id: sup-1}}
        expect: {rows: [{name: Acme Industrial}], deniedFields: [Supplier.NegotiatedCost]}
      - actor: dave
        intent: {resource: supplier, where: {negotiatedCost: {lt: 40}}}
        expect: {status: denied, code: field_denied}
      - actor: admin
        intent: *acme
        expect: {rows: [{name: Acme Industrial, negotiatedCost: 38.50}], deniedFields: []}

  the agent gets its own tenant's top supplier:
    actor: agent-42
    capability: find_top_supplier_overdue_orders
    arguments: {state: Texas}
    expect:
      rows:
        - {id: po-7734, expectedDate: 2026-08-12, daysLate: 19}
        - {id: po-7791, expectedDate: 2026-08-20, daysLate: 11}

  a new leader changes the answer:
    setup: UPDATE purchasing.suppliers SET total_order_value = 900000 WHERE id = 'sup-119'
    actor: agent-42
    capability: find_top_supplier_overdue_orders
    arguments: {state: TX}
    expect:
      rows: [{id: po-7756, expectedDate: 2026-08-14, daysLate: 17}]

  a tie is asked back:
    actor: bob
    capability: find_top_supplier_overdue_orders
    arguments: {state: CA}
    expect: clarification_needed

  a customer orders only as herself:
    actor: alice
    capability: place_order
    arguments: {customerId: 2, lines: [{productId: 1, quantity: 1}]}
    expect: {status: denied, code: not_your_customer}

  an order takes its stock:
    actor: alice
    steps:
      - capability: place_order
        arguments: &seven {customerId: 1, lines: [{productId: 10, quantity: 7}]}
        expect: {answer: {data: [{status: pending, totalAmount: 406}]}}
      - capability: place_order
        arguments: *seven
        expect: {status: conflict, code: insufficient_stock}
      - actor: carol
        intent: {resource: inventory, where: {productId: 10}, aggregate: {left: sum(quantityOnHand)}}
        expect: {rows: [{left: 3}]}

  a shipped order cannot be cancelled:
    steps:
      - actor: carol
        capability: create_shipment
        arguments: {orderId: 6, carrierId: 1, warehouseId: 1, trackingNumber: PF-1}
        expect: ok
      - actor: alice
        capability: cancel_order
        arguments: {orderId: 6}
        expect: conflict

  the warehouse may not set a reorder level:
    actor: carol
    intent: {operation: update, resource: inventory, where: {id: 51}, set: {reorderLevel: 10}}
    expect: {status: denied, code: field_denied}

  a high reorder level waits for admin:
    actor: dave
    steps:
      - intent: &raise
          {operation: update, resource: inventory, where: {id: 51}, set: {reorderLevel: 800}, select: [reorderLevel]}
        expect: approval_required
      - {decide: approve, expect: {code: own_request}}
      - {actor: carol, decide: approve, expect: {code: not_an_approver}}
      - {actor: admin, decide: approve, expect: ok}
      - intent: *raise
        expect: {rows: [{reorderLevel: 800}], answer: {receipt: {approvedBy: admin}}}
