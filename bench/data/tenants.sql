-- Fills an empty shop for 10,000 tenants: 40,000 suppliers, products and customers, 200,000 orders
-- and 600,000 order items. Odd ids are the tenant 'large', and every 200th is 'small', which is just
-- enough for full pages. Every reference stays inside its tenant.
create function pg_temp.tenant(id int) returns text language sql immutable as $$
  select case when id % 2 = 1 then 'large' when id % 200 = 0 then 'small' else 't' || id % 40000 / 2 % 9998 end
$$;

insert into suppliers
select i, pg_temp.tenant(i), 'Supplier ' || i, 'TX', 1000 + i, 1000 + i % 977 from generate_series(0, 39999) i;
insert into products
select i, pg_temp.tenant(i), i, 'Product ' || i, 'SKU-' || i, 1 + i % 4999 / 100.0 from generate_series(0, 39999) i;
insert into customers
select i, pg_temp.tenant(i), 'Customer ' || i, 'c' || i || '@example.com', 'City ' || i % 97
from generate_series(0, 39999) i;
insert into orders
select i, pg_temp.tenant(i), i % 40000, date '2026-01-01' + i % 241,
       (array['pending','shipped','delivered'])[1 + i % 3], 5 + i % 49999 / 100.0
from generate_series(0, 199999) i;
insert into order_items
select i, pg_temp.tenant(i), i % 200000,
       case pg_temp.tenant(i) when 'large' then scattered % 20000 * 2 + 1 when 'small' then scattered % 200 * 200
         else i % 40000 end,
       1 + i % 7, 1 + i % 4999 / 100.0
from generate_series(0, 599999) i, lateral (select i * 7919::bigint / 200 + i / 40000 as scattered) s;
