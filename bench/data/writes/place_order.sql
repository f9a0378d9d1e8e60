\set id random(100000, 109999)
begin;
select id as customer from sales.customers where tenant_id = 'tenant-1' and id = 1 \gset
select p.unit_price as price, i.id as stock, i.warehouse_id as warehouse
from stock.products p join stock.inventory i on (i.tenant_id, i.product_id) = (p.tenant_id, p.id)
where p.tenant_id = 'tenant-1' and p.id = :id order by i.quantity_on_hand desc limit 1 for update of i \gset
update stock.inventory set quantity_on_hand = quantity_on_hand - 1 where tenant_id = 'tenant-1' and id = :stock;
insert into sales.orders (tenant_id, customer_id, order_date, total_amount, status)
values ('tenant-1', :customer, current_date, :price, 'pending') returning id as placed \gset
insert into sales.order_items (tenant_id, order_id, product_id, quantity, unit_price)
values ('tenant-1', :placed, :id, 1, :price) returning id as item \gset
insert into sales.allocations (tenant_id, order_item_id, warehouse_id, quantity) values ('tenant-1', :item, :warehouse, 1);
