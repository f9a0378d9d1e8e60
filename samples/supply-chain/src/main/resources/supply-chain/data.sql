-- Today is 2026-08-31.

INSERT INTO purchasing.suppliers
  (tenant_id, id, name, state, email, total_order_value, negotiated_cost, certified_until)
VALUES
  -- tenant-7 is the demo's: Lonestar leads Texas.
  ('tenant-7', 'sup-118', 'Lonestar Components', 'TX', 'orders@lonestar.example',  482000, 41.75, '2027-03-31'),
  ('tenant-7', 'sup-119', 'Pecos Fasteners',     'TX', 'orders@pecos.example',     210000, 44.10, '2026-12-31'),
  -- tenant-1 has a clear leader in TX, a tie in CA, a near tie in WA and nobody in NY.
  ('tenant-1', 'sup-1',   'Acme Industrial',     'TX', 'orders@acme.example',      482000, 38.50, '2027-06-30'),
  ('tenant-1', 'sup-2',   'Globex Components',   'TX', 'orders@globex.example',    210000, 42.25, '2026-05-31'),
  ('tenant-1', 'sup-3',   'Northstar Supply',    'CA', 'orders@northstar.example', 300000, 40.15, '2027-01-31'),
  ('tenant-1', 'sup-4',   'Southline Parts',     'CA', 'orders@southline.example', 300000, 39.80, '2026-11-30'),
  ('tenant-1', 'sup-5',   'Cascade Metals',      'WA', 'orders@cascade.example',   250000, 45.60, '2027-02-28'),
  ('tenant-1', 'sup-6',   'Rainier Tooling',     'WA', 'orders@rainier.example',   243000, 43.95, NULL);

INSERT INTO purchasing.purchase_orders
  (tenant_id, id, supplier_id, product_id, quantity, status, expected_date, received_date)
VALUES
  -- Lonestar's two overdue orders.
  ('tenant-7', 'po-7734', 'sup-118', 101, 400, 'open',      '2026-08-12', NULL),
  ('tenant-7', 'po-7791', 'sup-118', 102, 150, 'open',      '2026-08-20', NULL),
  -- Not in the demo's answer: received, cancelled, not yet due, and the runner-up's.
  ('tenant-7', 'po-7702', 'sup-118', 101, 250, 'received',  '2026-07-28', '2026-08-03'),
  ('tenant-7', 'po-7718', 'sup-118', 103,  80, 'cancelled', '2026-08-05', NULL),
  ('tenant-7', 'po-7840', 'sup-118', 102, 300, 'open',      '2026-09-18', NULL),
  ('tenant-7', 'po-7756', 'sup-119', 104, 900, 'open',      '2026-08-14', NULL),

  ('tenant-1', 'po-1001', 'sup-1',     1, 500, 'open',      '2026-08-10', NULL),
  ('tenant-1', 'po-1002', 'sup-1',     2, 120, 'open',      '2026-08-24', NULL),
  ('tenant-1', 'po-1003', 'sup-1',     1, 300, 'received',  '2026-07-15', '2026-07-14'),
  ('tenant-1', 'po-1004', 'sup-1',     3,  60, 'open',      '2026-09-21', NULL),
  ('tenant-1', 'po-1005', 'sup-2',     4, 200, 'open',      '2026-08-17', NULL),
  ('tenant-1', 'po-1006', 'sup-3',     5,  75, 'open',      '2026-08-19', NULL),
  ('tenant-1', 'po-1007', 'sup-4',     7, 140, 'open',      '2026-08-26', NULL),
  ('tenant-1', 'po-1008', 'sup-5',     9,  40, 'cancelled', '2026-08-07', NULL),
  ('tenant-1', 'po-1009', 'sup-6',    11,  90, 'open',      '2026-08-28', NULL);
