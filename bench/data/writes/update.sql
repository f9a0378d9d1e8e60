\set id random(100000, 109999)
begin;
update stock.inventory set quantity_on_hand = quantity_on_hand + 1
where tenant_id = 'tenant-1' and id = :id returning quantity_on_hand;
