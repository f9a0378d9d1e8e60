begin;
insert into sales.customers (tenant_id, name, email, shipping_address)
select 'tenant-1', * from unnest('@names'::text[], '@emails'::text[], '@addresses'::text[]) returning id;
