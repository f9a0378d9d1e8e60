# MCP Toolbox for Databases at its best: one hand-written statement, with no policy, key or receipt.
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
