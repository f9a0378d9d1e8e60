# MCP Toolbox for Databases at its best: hand-written SQL, the tenant fixed in the text, no policy.
sources:
  shop:
    kind: postgres
    host: 127.0.0.1
    port: "${BENCH_PORT}"
    database: "${BENCH_DATABASE}"
    user: postgres
    password: "${BENCH_PASSWORD}"
tools:
  point:
    kind: postgres-sql
    source: shop
    description: One product by key.
    parameters: [{name: id, type: integer, description: The product's key.}]
    statement: select id, name, sku, unit_price as "unitPrice" from products where id = $1 and tenant_id = 't3'
  nested:
    kind: postgres-sql
    source: shop
    description: Fifty customers with their orders, items and products.
    parameters: [{name: from, type: integer, description: The first customer's key.}]
    statement: |
      select json_agg(c order by c.id)::text as data from (
        select c.id, c.name, (
          select json_agg(json_build_object('id', o.id, 'total', o.total, 'items', (
            select json_agg(json_build_object('quantity', i.quantity, 'product', json_build_object('name', p.name)) order by i.id)
            from order_items i join products p on p.id = i.product_id where i.order_id = o.id)) order by o.id)
          from orders o where o.customer_id = c.id) as orders
        from customers c where c.tenant_id = 't3' and c.id >= $1 order by c.id limit 50) c
  page:
    kind: postgres-sql
    source: shop
    description: The latest fifty shipped orders of at least some total.
    parameters: [{name: least, type: integer, description: The least total.}]
    # Toolbox spends more on each row that it returns than PostgreSQL does on this JSON.
    statement: |
      select json_agg(o)::text as data from (
        select id, order_date as "orderDate", total from orders
        where tenant_id = 't3' and status = 'shipped' and total >= $1::int order by order_date desc, id desc limit 50) o
  aggregate:
    kind: postgres-sql
    source: shop
    description: Sales by status between two days, of orders of at least some total.
    parameters:
      - {name: from, type: string, description: The first day.}
      - {name: to, type: string, description: The last day.}
      - {name: least, type: integer, description: The least total.}
    statement: |
      select status, sum(total) as sales, count(*) as orders from orders
      where tenant_id = 't3' and order_date between $1 and $2 and total >= $3::int group by status order by status
