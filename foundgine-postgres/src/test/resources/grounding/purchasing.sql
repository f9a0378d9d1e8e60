-- Today is 2026-03-01.
create table suppliers (
  tenant text, id text, name text not null, state text, total_order_value numeric, negotiated_cost numeric,
  certified_until date, primary key (tenant, id));
create table purchase_orders (
  tenant text, id text, supplier_id text, amount numeric, status text, order_date date, expected_date date,
  received_date date, primary key (tenant, id));

insert into suppliers values
  ('a', 'sup-118', 'Lonestar Components', 'TX', 482000, 41, '2027-03-31'),
  ('a', 'sup-119', 'Pecos Fasteners', 'TX', 210000, 44, '2025-12-31'),
  ('a', 'sup-120', 'Northstar Supply', 'CA', 600000, 40, '2027-01-31'),
  ('a', 'sup-121', 'Rose City Tools', 'OR', 90000, 39, null),
  ('a', 'sup-122', 'Cascade Metals', 'WA', 150000, 45, '2026-09-30');
insert into purchase_orders values
  ('a', 'po-7734', 'sup-118', 12000, 'open', '2026-01-10', '2026-02-10', null),
  ('a', 'po-7791', 'sup-118', 800, 'open', '2026-02-01', '2026-02-18', null),
  ('a', 'po-7702', 'sup-118', 5000, 'received', '2025-12-05', '2026-01-20', '2026-02-03'),
  ('a', 'po-7718', 'sup-118', 950, 'cancelled', '2025-11-11', '2026-01-05', null),
  ('a', 'po-7840', 'sup-118', 30000, 'open', '2026-02-25', '2026-03-18', null),
  ('a', 'po-7756', 'sup-119', 2500, 'open', '2026-01-15', '2026-02-25', null),
  ('a', 'po-7760', 'sup-120', 70000, 'received', '2025-06-01', '2025-07-01', '2025-06-28'),
  ('a', 'po-7761', 'sup-120', 1500, 'open', '2026-02-20', '2026-03-05', null),
  ('a', 'po-7770', 'sup-121', 400, 'cancelled', '2026-01-02', '2026-02-02', null);
