-- The benchmark's shop: 10 tenants, 1,000 suppliers, 10,000 products, 20,000 customers, 100,000 orders,
-- 300,000 order items and 10,000 categories. The scale multiplies everything but the tenants; the
-- harness fills it in, as `psql -v scale=1` does.

create table suppliers (
  id int primary key, tenant_id text not null, name text not null, state text not null,
  total_order_value numeric(14,2) not null, negotiated_cost numeric(14,2) not null);
create table products (
  id int primary key, tenant_id text not null, supplier_id int not null references suppliers,
  name text not null, sku text not null, unit_price numeric(10,2) not null);
create table customers (
  id int primary key, tenant_id text not null, name text not null, email text not null, city text not null);
create table orders (
  id int primary key, tenant_id text not null, customer_id int not null references customers,
  order_date date not null, status text not null, total numeric(12,2) not null);
create table order_items (
  id int primary key, tenant_id text not null, order_id int not null references orders,
  product_id int not null references products, quantity int not null, unit_price numeric(10,2) not null);

create table categories (
  id int primary key, tenant_id text not null, parent_id int references categories, name text not null);

-- The references below are right by construction, and checking them would triple the time to load.
set session_replication_role = replica;

-- A row's tenant is its id modulo 10, and every reference stays inside that tenant.
insert into suppliers
select i, 't' || i % 10, 'Supplier ' || i, (array['TX','CA','WA','OH','GA','IL','FL'])[1 + i / 10 % 7],
       round((1e6 / (1 + i / 70))::numeric, 2), 1000 + i % 977
from generate_series(0, 1000 * :scale - 1) i;
insert into products
select i, 't' || i % 10, i % (1000 * :scale), 'Product ' || i, 'SKU-' || i, 1 + i % 4999 / 100.0
from generate_series(0, 10000 * :scale - 1) i;
insert into customers
select i, 't' || i % 10, 'Customer ' || i, 'c' || i || '@example.com', 'City ' || i % 97
from generate_series(0, 20000 * :scale - 1) i;
insert into orders
select i, 't' || i % 10, i % (20000 * :scale), date '2026-01-01' + i % 241,
       (array['pending','shipped','delivered'])[1 + i % 3], 5 + i % 49999 / 100.0
from generate_series(0, 100000 * :scale - 1) i;
insert into order_items
select i, 't' || i % 10, i % (100000 * :scale), (i / 10 * 7919::bigint + i / 100000) % (1000 * :scale) * 10 + i % 10,
       1 + i % 7, 1 + i % 4999 / 100.0
from generate_series(0, 300000 * :scale - 1) i;
-- Each tenant's categories are one tree, with three children to a node.
insert into categories
select i, 't' || i % 10, case when i >= 10 then (i / 10 - 1) / 3 * 10 + i % 10 end, 'Category ' || i
from generate_series(0, 10000 * :scale - 1) i;

create index on suppliers (tenant_id, state, total_order_value desc);
create index on products (supplier_id);
create index on customers (tenant_id, id);
create index on orders (customer_id);
create index on order_items (order_id);
create index on orders (tenant_id, order_date, id);
create index on categories (parent_id);
