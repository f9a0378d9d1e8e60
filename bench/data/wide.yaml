# Every feature, small and large, on names that it has not been tuned to. docs/performance.md
# describes the format. Filters spell out their operators, as GraphQL needs them to.
point:
  inputs: [random, Pagila]
  intent: '{"resource": "$Child", "select": ["$childKey", "$amount"], "where": {"$childKey": {"eq": 7}}}'

page:
  inputs: [random, Pagila]
  sizes: [10, 1000]
  unit: rows
  intent: |
    {"resource": "$Child", "select": ["$childKey", "$amount", "$time"], "where": {"$amount": {"gt": 1}},
     "orderBy": ["$time desc"], "limit": $n}

deep-page:
  inputs: [random, Pagila]
  sizes: [100, 10000]
  unit: rows skipped
  deep: true
  intent: '{"resource": "$Child", "select": ["$childKey", "$time"], "orderBy": ["$time"], "limit": 100}'

to-one:
  inputs: [random, Pagila]
  sizes: [10, 1000]
  unit: rows
  intent: '{"resource": "$Child", "select": ["$childKey", "$parent.$text"], "limit": $n}'

nested:
  inputs: [random, Pagila]
  sizes: [5, 500]
  unit: parents
  intent: |
    {"resource": "$Parent", "select": ["$text", {"$children": {"select": ["$childKey", "$amount"]}}], "limit": $n}

nested-limit:
  inputs: [random]
  sizes: [5, 500]
  unit: parents
  intent: |
    {"resource": "$Parent", "limit": $n,
     "select": ["$text", {"$children": {"select": ["$amount"], "orderBy": ["$time desc"], "limit": 3}}]}

filter-to-many:
  inputs: [random]
  sizes: [5, 500]
  unit: rows
  intent: |
    {"resource": "$Parent", "select": ["$text"], "where": {"$children": {"some": {"$amount": {"gt": 5}}}}, "limit": $n}

expression:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  intent: |
    {"resource": "$Child", "select": ["$childKey", {"twice": "$amount * 2"}], "where": {"expr": "$amount * 2 > 3"},
     "limit": $n}

row-aggregate:
  inputs: [random]
  sizes: [5, 500]
  unit: rows
  intent: '{"resource": "$Parent", "select": ["$text", {"total": "sum($children.$amount)"}], "limit": $n}'

group-by:
  inputs: [random, Pagila]
  sizes: [100, 10000]
  unit: rows totalled
  intent: |
    {"resource": "$Child", "where": {"$childKey": {"lte": $n}}, "groupBy": ["$parent.$text"],
     "aggregate": {"total": "sum($amount)", "n": "count()"}, "orderBy": ["$parent.$text"], "limit": 1000}

window:
  inputs: [random]
  sizes: [100, 10000]
  unit: rows totalled
  intent: |
    {"resource": "$Child", "where": {"$childKey": {"lte": $n}}, "groupBy": ["$parent.$text"],
     "aggregate": {"total": "sum($amount)"}, "window": {"place": {"rank": "total desc"}},
     "having": {"place": {"lte": 10}}, "orderBy": ["place", "$parent.$text"]}

recursion:
  inputs: [random]
  sizes: [1, 100]
  unit: trees
  intent: '{"resource": "$Parent", "select": ["$text", {"below": {"select": ["$text"], "recurse": 2}}], "limit": $n}'

in-list:
  inputs: [random, Pagila]
  sizes: [100, 10000]
  unit: values
  each: $i
  intent: '{"resource": "$Child", "select": ["$childKey"], "where": {"$childKey": {"in": [$each]}}, "limit": 100}'

or-filter:
  inputs: [random]
  sizes: [2, 200]
  unit: terms
  each: '{"$childKey": {"eq": $i}}'
  intent: '{"resource": "$Child", "select": ["$childKey"], "where": {"or": [$each]}, "limit": 200}'

wide-rows:
  inputs: [random]
  sizes: [5, 500]
  unit: columns
  each: '"$column$i"'
  intent: '{"resource": "$Wide", "select": [$each], "limit": 100}'

long-text:
  inputs: [random]
  sizes: [10, 1000]
  unit: kB
  intent: '{"resource": "$Note", "select": ["body"], "where": {"id": {"eq": $n}}}'

pick:
  inputs: [random, Pagila]
  intent: '{"resource": "$Named", "select": ["$label"], "where": {"pick": {"name": "$name"}}}'

misspelled-pick:
  inputs: [random, Pagila]
  status: clarification_needed
  intent: '{"resource": "$Named", "select": ["$label"], "where": {"pick": {"name": "$slip"}}}'

explain:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  intent: '{"resource": "$Child", "select": ["$childKey", "$amount"], "limit": $n, "explain": true}'

capability:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  capability: first_rows
  arguments: '{"most": $n}'

create:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  each: '{"name": "Row $i", "amount": $i}'
  intent: '{"operation": "create", "resource": "$Scratch", "values": [$each], "select": ["name"], "idempotencyKey": "@key"}'

update:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  intent: |
    {"operation": "update", "resource": "$Scratch", "where": {"id": {"lte": $n}}, "set": {"amount": 1}, "expect": $n,
     "select": ["id"], "idempotencyKey": "@key"}

upsert:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  each: '{"id": $i, "name": "Row $i", "amount": $i}'
  intent: |
    {"operation": "upsert", "resource": "$Scratch", "values": [$each], "on": ["id"], "select": ["id"],
     "idempotencyKey": "@key"}

dry-delete:
  inputs: [random]
  sizes: [10, 1000]
  unit: rows
  intent: |
    {"operation": "delete", "resource": "$Scratch", "where": {"id": {"lte": $n}}, "expect": $n, "select": ["id"],
     "dryRun": true, "idempotencyKey": "@key"}

batch:
  inputs: [random]
  sizes: [1, 100]
  unit: steps
  each: '{"name": "s$i", "operation": "create", "resource": "$Scratch", "values": {"name": "Row $i"}, "select": ["name"]}'
  intent: '{"operation": "batch", "steps": [$each], "idempotencyKey": "@key"}'

discovery:
  inputs: [random]
  unit: entities
  discover: ''

discover-entity:
  inputs: [random]
  unit: entities
  discover: $Child

interface:
  inputs: [random]
  unit: entities
  interface: true

grounding:
  inputs: [random]
  unit: entities
  ground: $children with $amount over 5

grounding-a-name:
  inputs: [random]
  unit: entities
  ground: $children of $name

grounding-a-slip:
  inputs: [random]
  unit: entities
  status: not_found
  ground: profitable $children

init:
  inputs: [random]
  unit: entities
  command: init

check:
  inputs: [random]
  unit: entities
  command: check
