# MCP Toolbox for Databases on the supply-chain sample: one hand-written statement a tool, no policy.
sources:
  shop:
    kind: postgres
    host: 127.0.0.1
    port: "${BENCH_PORT}"
    database: "${BENCH_DATABASE}"
    user: postgres
    password: "${BENCH_PASSWORD}"
tools:
  update:
    kind: postgres-sql
    source: shop
    description: Adds one to a product's stock.
    parameters: [{name: id, type: integer, description: The stock's key.}]
    statement: |
      update stock.inventory set quantity_on_hand = quantity_on_hand + 1
      where tenant_id = 'tenant-1' and id = $1 returning quantity_on_hand as "quantityOnHand"
  update-once:
    kind: postgres-sql
    source: shop
    description: The same, with a receipt. A key that has been used gets its first answer again.
    parameters:
      - {name: id, type: integer, description: The stock's key.}
      - {name: key, type: string, description: The idempotency key.}
    # Of two first calls with one key, the second breaks the receipts' key and is rolled back.
    statement: |
      with seen as (
        select request, answer from tool_receipts where (tenant, actor, key) = ('tenant-1', 'admin', $2::text)),
      changed as (
        update stock.inventory set quantity_on_hand = quantity_on_hand + 1
        where tenant_id = 'tenant-1' and id = $1::int and not exists (select from seen) returning quantity_on_hand),
      kept as (
        insert into tool_receipts (tenant, actor, key, request, answer)
        select 'tenant-1', 'admin', $2, json_build_object('tool', 'update-once', 'id', $1), to_json(changed) from changed)
      select quantity_on_hand as "quantityOnHand", false as replayed from changed
      union all
      select (answer ->> 'quantity_on_hand')::int, true from seen where (request ->> 'id')::int = $1
  pick:
    kind: postgres-sql
    source: shop
    description: Overdue purchase orders of a state's top supplier, if that leads by more than 5%.
    parameters: [{name: state, type: string, description: The state.}]
    statement: |
      select o.id, current_date - o.expected_date as "daysLate"
      from (
        select id, total_order_value as value, lead(total_order_value) over (order by total_order_value desc) as next
        from purchasing.suppliers where tenant_id = 'tenant-7' and state = $1 order by total_order_value desc limit 1) s
      join purchasing.purchase_orders o on o.tenant_id = 'tenant-7' and o.supplier_id = s.id
      where (s.next is null or s.value - s.next > 0.05 * s.value)
        and o.received_date is null and o.expected_date < current_date and o.status <> 'cancelled'
      order by o.id limit 100
