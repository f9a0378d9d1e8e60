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

INSERT INTO stock.categories (tenant_id, id, name) VALUES
  ('tenant-1', 1, 'Assemblies'), ('tenant-1', 2, 'Fasteners'), ('tenant-1', 3, 'Electrical'),
  ('tenant-7', 101, 'Hydraulics');

INSERT INTO stock.warehouses (tenant_id, id, name) VALUES
  ('tenant-1', 1, 'Dallas'), ('tenant-1', 2, 'Reno'), ('tenant-1', 3, 'Columbus');

INSERT INTO sales.carriers (tenant_id, id, name) VALUES
  ('tenant-1', 1, 'Prairie Freight'), ('tenant-1', 2, 'Coastal Express');

INSERT INTO stock.products (tenant_id, id, name, sku, category_id, supplier_id, unit_price) VALUES
  ('tenant-1',   1, 'Conveyor Drive',    'ASM-100',   1, 'sup-1',   249.00),
  ('tenant-1',   2, 'Gearbox',           'ASM-110',   1, 'sup-1',    89.50),
  ('tenant-1',   3, 'Roller Bearing',    'ASM-120',   1, 'sup-1',    12.40),
  ('tenant-1',   4, 'Servo Motor',       'ELC-200',   3, 'sup-2',   132.00),
  -- "Hex Bolt" could be 5 or 7.
  ('tenant-1',   5, 'Hex Bolt M8',       'FST-308',   2, 'sup-3',     0.35),
  ('tenant-1',   6, 'Control Board',     'ELC-210',   3, 'sup-3',    74.99),
  ('tenant-1',   7, 'Hex Bolt M10',      'FST-310',   2, 'sup-4',     0.55),
  ('tenant-1',   8, 'Lock Washer',       'FST-320',   2, 'sup-4',     0.10),
  ('tenant-1',   9, 'Drive Shaft',       'ASM-130',   1, 'sup-5',    41.25),
  ('tenant-1',  10, 'Rotary Encoder',    'ELC-220',   3, 'sup-5',    58.00),
  ('tenant-1',  11, 'Flexible Coupling', 'ASM-140',   1, 'sup-6',    19.90),
  ('tenant-1',  12, 'Sensor Module',     'ELC-230',   3, 'sup-6',    27.75),
  ('tenant-7', 101, 'Hydraulic Pump',    'HYD-101', 101, 'sup-118', 310.00),
  ('tenant-7', 102, 'Pressure Valve',    'HYD-102', 101, 'sup-118',  64.00),
  ('tenant-7', 103, 'Cylinder Seal',     'HYD-103', 101, 'sup-118',   7.80),
  ('tenant-7', 104, 'Flange Screw',      'HYD-104', 101, 'sup-119',   0.45);

INSERT INTO stock.product_components (tenant_id, id, product_id, component_id, quantity) VALUES
  ('tenant-1', 1, 1, 2, 1), ('tenant-1', 2, 1, 4, 1), ('tenant-1', 3, 1, 5, 12), ('tenant-1', 4, 2, 7, 6),
  -- The cycle: a gearbox needs a shaft, which needs a coupling, which lists a gearbox.
  ('tenant-1', 5, 2, 9, 1), ('tenant-1', 6, 9, 11, 2), ('tenant-1', 7, 11, 2, 1),
  -- A chain that puts the washer six levels below product 1.
  ('tenant-1', 8, 4, 6, 1), ('tenant-1', 9, 6, 10, 1), ('tenant-1', 10, 10, 12, 2),
  ('tenant-1', 11, 12, 3, 1), ('tenant-1', 12, 3, 8, 2);

-- Each product has a row in each warehouse. Products 10 to 12 are scarce.
INSERT INTO stock.inventory (tenant_id, id, warehouse_id, product_id, quantity_on_hand, reorder_level)
SELECT 'tenant-1', product * 10 + warehouse, warehouse, product, on_hand[warehouse], reorder_level
FROM generate_series(1, 3) AS warehouse, (VALUES
  ( 1, ARRAY[ 500, 120,  40],  50), ( 2, ARRAY[ 80, 200,  60],  40), ( 3, ARRAY[300, 150, 450], 100),
  ( 4, ARRAY[  90,  30,  45],  25), ( 5, ARRAY[900, 700, 400], 250), ( 6, ARRAY[ 35,  70,  20],  20),
  ( 7, ARRAY[ 650, 800, 300], 250), ( 8, ARRAY[750, 500, 950], 250), ( 9, ARRAY[ 60,  25,  85],  20),
  (10, ARRAY[   6,   4,   0],  10), (11, ARRAY[  0,   3,   5],  10), (12, ARRAY[  2,   0,   1],   5)
) AS levels (product, on_hand, reorder_level);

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

INSERT INTO sales.customers (tenant_id, id, name, email, shipping_address) VALUES
  ('tenant-1', 1, 'Alice',      'alice@customers.example',     '1 Mill Road, Austin, TX'),
  ('tenant-1', 2, 'Customer 2', 'customer2@customers.example', '2 Dock Street, Oakland, CA'),
  ('tenant-1', 3, 'Customer 3', 'customer3@customers.example', '3 Forge Lane, Tacoma, WA'),
  ('tenant-1', 4, 'Customer 4', 'customer4@customers.example', '4 Depot Way, Dayton, OH'),
  ('tenant-1', 5, 'Customer 5', 'customer5@customers.example', '5 Quarry Court, Sparks, NV');

-- Customer n has the shipped order n, with shipment n. Alice and customer 2 also have a pending one.
INSERT INTO sales.orders (tenant_id, id, customer_id, order_date, total_amount, status) VALUES
  ('tenant-1', 1, 1, '2026-08-03', 505.00, 'delivered'),
  ('tenant-1', 2, 2, '2026-08-17', 268.50, 'shipped'),
  ('tenant-1', 3, 3, '2026-08-20', 132.00, 'shipped'),
  ('tenant-1', 4, 4, '2026-08-24', 124.00, 'shipped'),
  ('tenant-1', 5, 5, '2026-08-26', 165.00, 'shipped'),
  ('tenant-1', 6, 1, '2026-08-28', 149.98, 'pending'),
  ('tenant-1', 7, 2, '2026-08-30', 249.00, 'pending');

INSERT INTO sales.order_items (tenant_id, id, order_id, product_id, quantity, unit_price) VALUES
  ('tenant-1', 1, 1, 1,  2, 249.00), ('tenant-1', 2, 1, 5, 20,  0.35), ('tenant-1', 3, 2, 2, 3, 89.50),
  ('tenant-1', 4, 3, 4,  1, 132.00), ('tenant-1', 5, 4, 3, 10, 12.40), ('tenant-1', 6, 5, 9, 4, 41.25),
  ('tenant-1', 7, 6, 6,  2,  74.99), ('tenant-1', 8, 7, 1,  1, 249.00);

INSERT INTO sales.allocations (tenant_id, id, order_item_id, warehouse_id, quantity) VALUES
  ('tenant-1', 1, 1, 1, 2), ('tenant-1', 2, 2, 1, 20), ('tenant-1', 3, 3, 2, 3), ('tenant-1', 4, 4, 1, 1),
  ('tenant-1', 5, 5, 3, 10), ('tenant-1', 6, 6, 3, 4), ('tenant-1', 7, 7, 2, 2), ('tenant-1', 8, 8, 1, 1);

INSERT INTO sales.shipments (tenant_id, id, order_id, carrier_id, warehouse_id, tracking_number, status) VALUES
  ('tenant-1', 1, 1, 1, 1, 'PF-480113', 'delivered'),
  ('tenant-1', 2, 2, 2, 2, 'CE-772045', 'delayed'),
  ('tenant-1', 3, 3, 1, 1, 'PF-480391', 'out_for_delivery'),
  ('tenant-1', 4, 4, 2, 3, 'CE-772310', 'in_transit'),
  ('tenant-1', 5, 5, 1, 3, 'PF-480622', 'in_transit');
