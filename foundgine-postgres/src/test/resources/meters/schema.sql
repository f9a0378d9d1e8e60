create table meters (id serial primary key, reading int not null, note text, allowed boolean);
create table gauges (id int primary key, reading int not null);
create table pipes (id int primary key, feeds int references pipes, open boolean not null);
create table seals (id serial primary key, meter_id int not null unique references meters);
create table rates (code char(4), step numeric(4,2), rate int, primary key (code, step));
create table cellars (id int primary key);
create table valves (id int primary key, cellar_id int not null references cellars);
alter table cellars enable row level security;
create function double_it() returns trigger language plpgsql as $$
begin
  if pg_trigger_depth() = 1 then update gauges set reading = reading * 2 where id = new.id; end if;
  return null;
end $$;
create or replace trigger doubling after update on gauges for each row execute function double_it();
insert into meters (reading, note) values (1, 'a'), (50, repeat('x', 3000000));
insert into gauges values (1, 1);
insert into pipes values (1, null, true);
insert into seals (meter_id) values (2);
insert into rates select code, step / 2.0, 0 from unnest('{EU,US}'::text[]) code, generate_series(0, 5) step;
insert into cellars values (1);
