-- A hospital ward, whose tables use what a plain schema does not: partitions, triggers, deferred constraints.
create schema ops;
create type ops."Stage" as enum ('new', 'done');
create domain code as varchar(4);
create table teams (id int primary key, open bool not null default true);
create table doctors (
  id int primary key, team_id int not null references teams, on_call bool not null default true,
  badge text unique, fee numeric, hidden bool not null default false);
create table visits (
  id serial primary key, doctor_id int references doctors, badge text, fee numeric not null default 0,
  room int unique, note text);
create table shifts (id int primary key, team_id int references teams on delete cascade, hours int not null);
create table beds (
  id int primary key, place int not null, uses int not null default 0, next_id int references beds deferrable initially deferred,
  unique (place) deferrable initially deferred);
create table readings (day date, id int, value int check (value > 0), primary key (day, id)) partition by range (day);
create table readings_1 partition of readings for values from ('2026-01-01') to ('2026-02-01');
create table readings_2 partition of readings for values from ('2026-02-01') to ('2026-03-01');
create table alarms (day date, reading_id int, foreign key (day, reading_id) references readings on delete cascade on update cascade);
create table "Order" ("Id" int primary key, "group" text, "Ship To" text);
create table "order" ("Id" int primary key, "group" text);
create table drugs (name char(6), dose numeric, stock int not null check (stock >= 0), primary key (name, dose));
create table kinds (
  id int primary key, small int2, big int8, exact numeric, approximate float8, widened numeric, flag bool, day date,
  clock time, local timestamp, moment timestamptz, span interval, uid uuid, doc jsonb, plain json, blob bytea,
  words text, stage ops."Stage", short code, bits bit(3), uids uuid[], exacts numeric[], days date[],
  stages ops."Stage"[], blobs bytea[], docs jsonb[]);

create function judge() returns trigger language plpgsql as $$
begin
  if new.note = 'raise' then raise exception 'secret words'; end if;
  if new.note = 'own code' then raise exception 'secret words' using errcode = 'U0001'; end if;
  if new.note = 'skip' then return null; end if;
  if new.note = 'shout' then new.note = 'SHOUT'; end if;
  if new.note = 'look' and not exists (select from doctors where id = new.doctor_id) then raise exception 'none'; end if;
  return new;
end $$;
create trigger judge before insert or update on visits for each row execute function judge();
create function judge_late() returns trigger language plpgsql as $$
begin
  if new.note = 'late' then raise exception 'secret words' using errcode = 'U0002'; end if;
  return null;
end $$;
create constraint trigger judge_late after insert on visits initially deferred for each row execute function judge_late();

insert into teams values (1), (2);
insert into doctors (id, team_id, badge, fee, hidden) values (1, 1, 'one', 50, false), (2, 1, 'two', 60, false), (3, 2, 'three', 70, true);
update doctors set on_call = false where id = 3;
insert into visits (doctor_id, room) values (1, 1);
insert into beds (id, place, next_id) values (1, 1, 2), (2, 2, null);
insert into readings values ('2026-01-05', 1, 10), ('2026-02-05', 2, 20);
insert into alarms values ('2026-02-05', 2);
insert into "Order" values (1, 'upper', 'here');
insert into "order" values (1, 'lower');
insert into drugs values ('salt', 1.50, 1), ('iron', 2, 2);
