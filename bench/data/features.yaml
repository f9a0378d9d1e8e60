# Each read feature, beside the SQL that a person would write for it. That SQL names the tenant
# only where its rows need it. docs/performance.md describes the format.
point:
  keys: {count: 1000}
  intent: |
    {"resource": "product", "select": ["id", "name", "sku", "unitPrice"], "where": {"id": $key}}
  sql: select id, name, sku, unit_price from products where id = $key and tenant_id = $tenant

filtered-page:
  keys: {count: 30, fixed: true}
  intent: |
    {"resource": "order", "select": ["id", "orderDate", "total"], "orderBy": ["orderDate desc"], "limit": 50,
     "where": {"status": "shipped", "total": {"gte": $key}}}
  sql: |
    select id, order_date, total from orders where tenant_id = $tenant and status = 'shipped' and total >= $key
    order by order_date desc, id desc limit 50

filter-to-one:
  keys: {count: 9, fixed: true}
  intent: |
    {"resource": "order", "select": ["id", "total"], "where": {"customer.city": "City $key"}, "limit": 50}
  sql: |
    select o.id, o.total from orders o join customers c on c.id = o.customer_id
    where c.tenant_id = $tenant and c.city = 'City ' || $key order by o.id limit 50

filter-to-many:
  keys: {count: 1000}
  intent: |
    {"resource": "customer", "select": ["id", "name"], "limit": 50,
     "where": {"id": {"gte": $key}, "orders": {"some": {"status": "pending", "total": {"gt": 300}}}}}
  sql: |
    select id, name from customers c where tenant_id = $tenant and id >= $key
    and exists (select from orders o where o.customer_id = c.id and o.status = 'pending' and o.total > 300)
    order by id limit 50

nested:
  keys: {count: 1950}
  intent: |
    {"resource": "customer", "where": {"id": {"gte": $key}}, "orderBy": ["id"], "limit": 50,
     "select": ["id", "name",
                {"orders": {"select": ["id", "total", {"items": {"select": ["quantity", "product.name"]}}]}}]}
  sql: |
    select c.id, c.name, o.id, o.total, i.quantity, p.name
    from (select id, name from customers where tenant_id = $tenant and id >= $key order by id limit 50) c
    left join orders o on o.customer_id = c.id
    left join order_items i on i.order_id = o.id
    left join products p on p.id = i.product_id
    order by c.id, o.id, i.id

nested-limit:
  keys: {count: 1950}
  intent: |
    {"resource": "customer", "where": {"id": {"gte": $key}}, "limit": 50,
     "select": ["id", {"orders": {"select": ["id", "total"], "orderBy": ["total desc"], "limit": 2}}]}
  sql: |
    select c.id, o.id, o.total
    from (select id from customers where tenant_id = $tenant and id >= $key order by id limit 50) c
    left join lateral (
      select id, total from orders where customer_id = c.id order by total desc, id desc limit 2) o on true
    order by c.id, o.total desc, o.id desc

through:
  keys: {count: 9950}
  intent: |
    {"resource": "order", "where": {"id": {"gte": $key}}, "limit": 50,
     "select": ["id", {"products": {"select": ["id", "name"]}}]}
  sql: |
    select distinct o.id, p.id, p.name
    from (select id from orders where tenant_id = $tenant and id >= $key order by id limit 50) o
    left join order_items i on i.order_id = o.id
    left join products p on p.id = i.product_id
    order by o.id, p.id

expression:
  keys: {count: 20000}
  intent: |
    {"resource": "orderItem", "select": ["id", {"amount": "quantity * unitPrice"}], "limit": 50,
     "where": {"id": {"gte": $key}, "expr": "quantity * unitPrice > 20"}}
  sql: |
    select id, quantity * unit_price from order_items
    where tenant_id = $tenant and id >= $key and quantity * unit_price > 20 order by id limit 50

row-aggregate:
  keys: {count: 1950}
  intent: |
    {"resource": "customer", "where": {"id": {"gte": $key}}, "limit": 50,
     "select": ["id", {"spent": "sum(orders.total)"}, {"orderCount": "count(orders)"}]}
  sql: |
    select c.id, o.spent, o.n from customers c,
    lateral (select coalesce(sum(total), 0) as spent, count(*) as n from orders where customer_id = c.id) o
    where c.tenant_id = $tenant and c.id >= $key order by c.id limit 50

# Nothing indexes order_items.product_id.
unindexed-aggregate:
  intent: |
    {"resource": "product", "select": ["id", {"units": "sum(items.quantity)"}], "orderBy": ["units desc"], "limit": 50}
  sql: |
    select p.id, coalesce(sum(i.quantity), 0) from products p
    left join order_items i on i.product_id = p.id and i.tenant_id = $tenant
    where p.tenant_id = $tenant group by 1 order by 2 desc, 1 desc limit 50

unindexed-limit:
  keys: {count: 950}
  intent: |
    {"resource": "product", "where": {"id": {"gte": $key}}, "limit": 50,
     "select": ["id", {"items": {"select": ["id"], "orderBy": ["id desc"], "limit": 2}}]}
  sql: |
    select product, item from (
      select p.id as product, i.id as item, row_number() over (partition by p.id order by i.id desc) as place
      from (select id from products where tenant_id = $tenant and id >= $key order by id limit 50) p
      left join order_items i on i.product_id = p.id) ranked
    where place <= 2 order by product, place

group-by:
  intent: |
    {"resource": "order", "groupBy": ["status", {"month": "trunc(orderDate, 'month')"}],
     "aggregate": {"sales": "sum(total)", "n": "count()"}, "orderBy": ["status", "month"]}
  sql: |
    select status, date_trunc('month', order_date::timestamp)::date, sum(total), count(*) from orders
    where tenant_id = $tenant group by 1, 2 order by 1, 2

group-by-to-one:
  intent: |
    {"resource": "order", "groupBy": ["customer.city"], "aggregate": {"sales": "sum(total)"},
     "orderBy": ["customer.city"]}
  sql: |
    select c.city, sum(o.total) from orders o join customers c on c.id = o.customer_id
    where o.tenant_id = $tenant and c.tenant_id = $tenant group by 1 order by 1

group-by-to-many:
  intent: |
    {"resource": "customer", "groupBy": ["orders.status"], "aggregate": {"customers": "count()"}}
  sql: |
    select o.status, count(distinct c.id) from customers c join orders o on o.customer_id = c.id
    where c.tenant_id = $tenant and o.tenant_id = $tenant group by 1 order by 1

two-path-aggregates:
  intent: |
    {"resource": "customer", "groupBy": ["city"], "orderBy": ["city"],
     "aggregate": {"sales": "sum(orders.total)", "units": "sum(orders.items.quantity)"}}
  sql: |
    select c.city, sum(o.total), sum(i.units) from customers c
    left join orders o on o.customer_id = c.id and o.tenant_id = $tenant
    left join (select order_id, sum(quantity) as units from order_items where tenant_id = $tenant group by 1) i
      on i.order_id = o.id
    where c.tenant_id = $tenant group by 1 order by 1

having:
  intent: |
    {"resource": "order", "groupBy": ["customerId"], "aggregate": {"sales": "sum(total)"},
     "having": {"sales": {"gt": 1000}}, "orderBy": ["sales desc", "customerId"], "limit": 50}
  sql: |
    select customer_id, sum(total) from orders where tenant_id = $tenant
    group by 1 having sum(total) > 1000 order by 2 desc, 1 limit 50

window:
  intent: |
    {"resource": "order", "groupBy": ["status", "orderDate"], "aggregate": {"sales": "sum(total)"},
     "window": {"place": {"rank": "sales desc", "per": ["status"]}}, "having": {"place": {"lte": 3}},
     "orderBy": ["status", "place", "orderDate"]}
  sql: |
    select * from (
      select status, order_date, sum(total), rank() over (partition by status order by sum(total) desc) as place
      from orders where tenant_id = $tenant group by 1, 2) days
    where place <= 3 order by status, place, order_date

recursion:
  keys: {count: 10}
  rows: nodes
  intent: |
    {"resource": "category", "where": {"id": $key},
     "select": ["id", "name", {"children": {"select": ["id", "name"], "recurse": 4}}]}
  sql: |
    with recursive tree as (
      select id, name, 0 as depth from categories where id = $key and tenant_id = $tenant
      union all
      select c.id, c.name, depth + 1 from tree join categories c on c.parent_id = tree.id where depth < 4)
    cycle id set looped using path
    select id, name from tree

# Like the pick, its SQL takes no leader that ties with the runner-up.
pick-by-rank:
  intent: |
    {"resource": "product", "select": ["id", "name"],
     "where": {"supplier": {"pick": {"rank": "top", "where": {"state": "TX"}}}}}
  sql: |
    select id, name from products where supplier_id = (
      select id from (
        select id, total_order_value as value, lead(total_order_value) over (order by total_order_value desc) as next
        from suppliers where tenant_id = $tenant and state = 'TX' order by total_order_value desc limit 1) leader
      where value is distinct from next)
    order by id

pick-by-name:
  keys: {count: 100}
  intent: |
    {"resource": "product", "select": ["id", "name"], "where": {"supplier": {"pick": {"name": "Supplier $key"}}}}
  sql: |
    select id, name from products where supplier_id = (
      select id from suppliers where tenant_id = $tenant and lower(name) = lower('Supplier ' || $key))
    order by id

long-in-list:
  keys: {count: 10000, list: 1000}
  intent: |
    {"resource": "order", "select": ["id", "total"], "where": {"id": {"in": $list}}, "limit": 1000}
  sql: select id, total from orders where tenant_id = $tenant and id = any($list) order by id

first-page:
  intent: |
    {"resource": "order", "select": ["id", "orderDate"], "orderBy": ["orderDate"], "limit": 200}
  sql: select id, order_date from orders where tenant_id = $tenant order by order_date, id limit 200

last-page:
  lastPage: true
  intent: |
    {"resource": "order", "select": ["id", "orderDate"], "orderBy": ["orderDate"], "limit": 200}
  sql: |
    select id, order_date from orders where tenant_id = $tenant and (order_date, id) > ($orderDate::date, $id)
    order by order_date, id limit 200
