-- Added to the sample, so that callers seldom want the same row: 10,000 products, each in one warehouse.
insert into stock.products (tenant_id, id, name, sku, category_id, supplier_id, unit_price)
select 'tenant-1', i, 'Product ' || i, 'BENCH-' || i, 1, 'sup-1', 1 + i % 4999 / 100.0
from generate_series(100000, 109999) i;
insert into stock.inventory (tenant_id, id, warehouse_id, product_id, quantity_on_hand)
select 'tenant-1', i, 1, i, 1000000 from generate_series(100000, 109999) i;

-- For Toolbox's replay-safe update.
create table tool_receipts (
  tenant text, actor text, key text, id uuid not null default gen_random_uuid(),
  at timestamptz not null default now(), request json not null, answer json not null,
  primary key (tenant, actor, key));
create index on tool_receipts (at);
