-- Two depots, a and b, that share their tables.
create type ops_stage as enum ('open', 'packed', 'done');
create domain percent as int check (value between 0 and 100);
create sequence label_numbers start 500;
create table units (code text primary key, name text);
create table bins (
  depot text not null, id int, zone text not null, secret text, primary key (depot, id));
create table parts (
  depot text not null, id bigint primary key, sku varchar(8) not null, currency char(3),
  price numeric(6,2), stock int not null default 0 check (stock >= 0), discount percent,
  bin_id int, unit text references units, tags text[], spec jsonb, weight real, address inet,
  seen timestamptz(0), version int not null default 1, owner text,
  foreign key (depot, bin_id) references bins);
create unique index on parts (lower(sku));
create table jobs (
  depot text not null, id int generated always as identity primary key, stage ops_stage not null,
  cost numeric(10,2), part_id bigint references parts, made timestamptz not null default clock_timestamp());
create table lines (
  id serial primary key, job_id int references jobs on delete cascade,
  part_id bigint references parts, quantity int not null);
create table marks (id int primary key, line_id int references lines on delete cascade);
create table labels (depot text not null, id uuid primary key, number int not null, body text);
create view open_jobs as select depot, id, cost from jobs where stage = 'open';

insert into units values ('kg', 'Kilogram');
insert into bins values ('a', 1, 'east', 'x'), ('a', 2, 'west', 'y'), ('b', 1, 'east', 'z'), ('b', 3, 'east', 'z');
insert into parts (depot, id, sku, price, stock, bin_id) values
  ('a', 1, 'bolt', 1.5, 10, 1), ('a', 2, 'nut', 0.5, 5, 2), ('b', 3, 'THEIRS', 9, 9, 1),
  ('a', 9007199254740992, 'big', 1, 0, 1), ('a', 9007199254740993, 'bigger', 1, 0, 1);
insert into jobs (depot, stage, cost, made) values
  ('a', 'open', 10, 'epoch'), ('a', 'done', 20, 'epoch'), ('b', 'open', 30, 'epoch'), ('a', 'open', 40, 'epoch');
insert into lines (job_id, part_id, quantity) values (1, 1, 2), (3, 3, 1), (4, 1, 1);
insert into marks values (1, 3);
