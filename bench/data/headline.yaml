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
