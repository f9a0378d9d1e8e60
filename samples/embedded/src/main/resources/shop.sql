create table customers (
  id int primary key,
  tenant_id text not null,
  name text not null,
  credit_limit numeric not null
);
create table orders (
  id int generated always as identity primary key,
  tenant_id text not null,
  customer_id int not null references customers,
  total numeric not null,
  due date not null
);
create index on orders (customer_id);

insert into customers values
  (1, 'north', 'Acme', 5000), (2, 'north', 'Globex', 800), (3, 'south', 'Initech', 100);
insert into orders (tenant_id, customer_id, total, due) values
  ('north', 1, 120.50, '2026-03-01'), ('north', 1, 80, '2026-09-01'),
  ('north', 2, 300, '2026-02-01'), ('south', 3, 999, '2026-01-01');
