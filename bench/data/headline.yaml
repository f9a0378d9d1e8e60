# The reads that Foundgine and MCP Toolbox both answer. Each is a tool of the same name in
# toolbox.yaml. docs/performance.md describes the format.
point:
  keys: {count: 1000}
  marker: SKU-
  intent: |
    {"resource": "product", "select": ["id", "name", "sku", "unitPrice"], "where": {"id": $key}}
  toolbox: '{"id": $key}'

nested:
  keys: {count: 1950}
  marker: 'Product '
  intent: |
    {"resource": "customer", "where": {"id": {"gte": $key}}, "orderBy": ["id"], "limit": 50,
     "select": ["id", "name",
                {"orders": {"select": ["id", "total", {"items": {"select": ["quantity", "product.name"]}}]}}]}
  toolbox: '{"from": $key}'

page:
  keys: {count: 10, fixed: true}
  marker: 2026-0
  intent: |
    {"resource": "order", "select": ["id", "orderDate", "total"], "orderBy": ["orderDate desc"], "limit": 50,
     "where": {"status": "shipped", "total": {"gte": $key}}}
  toolbox: '{"least": $key}'

aggregate:
  keys: {count: 10, fixed: true}
  marker: shipped
  intent: |
    {"resource": "order", "groupBy": ["status"], "aggregate": {"sales": "sum(total)", "orders": "count()"},
     "where": {"orderDate": {"between": ["2026-03-01", "2026-03-31"]}, "total": {"gte": $key}}, "orderBy": ["status"]}
  toolbox: '{"from": "2026-03-01", "to": "2026-03-31", "least": $key}'
