# Requests to the supply-chain sample. Each is a tool of the same name in sample-toolbox.yaml.
# docs/performance.md describes the format.
pick:
  marker: po-7734
  intent: |
    {"resource": "purchaseOrder", "select": ["id", "daysLate"],
     "where": {"overdue": true, "supplier": {"pick": {"rank": "top", "where": {"state": "TX"}}}}}
  toolbox: '{"state": "TX"}'

update:
  keys: {count: 10000}
  marker: 'quantityOnHand\":'
  toolbox: '{"id": $key}'

update-once:
  keys: {count: 10000}
  # A replay would cost less, so only a first answer counts.
  marker: 'replayed\":false'
  intent: |
    {"operation": "update", "resource": "inventory", "where": {"id": $key}, "set": {"quantityOnHand": {"add": 1}},
     "select": ["quantityOnHand"], "idempotencyKey": "@key"}
  toolbox: '{"id": $key, "key": "@key"}'
