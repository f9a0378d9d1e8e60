-- Two clinics, north and south, that use the same ids. Everything of south's says "SOUTH" or is
-- negative, so that a leak is plain to see.
create table species (code text primary key, name text not null);
create table vets (
  clinic text, id int, name text not null, mentor_id int, salary numeric(10,2), phone text,
  rating numeric, primary key (clinic, id));
create table owners (
  clinic text, id int, name text not null, city text, primary key (clinic, id));
create table pets (
  clinic text, id int, owner_id int, name text not null, species text references species,
  born date, weight real, neutered bool, primary key (clinic, id));
create table visits (
  clinic text, id int, pet_id int not null, vet_id int, day date not null, status text not null,
  fee numeric(10,2), minutes bigint, receipt int not null unique, primary key (clinic, id));
create table notes (id int primary key, receipt int not null references visits (receipt), body text);
create index on pets (owner_id);
create index on visits (pet_id);
create index on visits (fee);
create view visit_days as select clinic, day, status from visits;

insert into species values ('cat', 'Cat'), ('dog', 'Dog'), ('eel', 'Eel');
insert into vets values
  ('north', 1, 'Top', null, 9000, '555-1', 4.9), ('north', 2, 'Mid', 1, 7000, '555-2', 4.8),
  ('north', 3, 'Low', 2, 5000, '555-3', 3), ('north', 4, 'Ping', 5, 4000, null, 3),
  ('north', 5, 'Pong', 4, 4000, null, null),
  ('south', 1, 'SOUTH vet', 2, -1, 'SOUTH', 99), ('south', 2, 'SOUTH Mid', 1, -2, 'SOUTH', 98);
insert into owners values
  ('north', 1, 'Ámes ', 'Oslo'), ('north', 2, 'Berg', 'Oslo'), ('north', 3, 'Berg', 'Riga'),
  ('north', 4, '100%_sure', null), ('south', 1, 'SOUTH owner', 'Oslo'), ('south', 9, 'SOUTH only', 'SOUTH');
insert into pets values
  ('north', 1, 1, 'Tom', 'cat', '2020-01-31', 4.15, true), ('north', 2, 1, 'Rex', 'dog', '2018-06-01', 30, false),
  ('north', 3, 2, 'Kit', 'cat', null, 0.15, null), ('north', 4, 3, 'Zed', 'dog', '2022-03-03', null, true),
  ('north', 5, null, 'Stray', null, null, null, null), ('north', 6, 9, 'Lost', 'cat', null, 1, false),
  ('south', 1, 1, 'SOUTH pet', 'eel', '2001-01-01', -1, true), ('south', 7, 1, 'SOUTH extra', 'cat', null, -1, true);
insert into visits values
  ('north', 1, 1, 1, '2026-01-05', 'done', 100, 30, 11), ('north', 2, 1, 2, '2026-01-20', 'done', 50, 20, 12),
  ('north', 3, 2, 1, '2026-02-02', 'booked', 200, null, 13), ('north', 4, 3, 3, '2026-03-09', 'booked', null, 10, 14),
  ('north', 5, 4, 1, '2026-02-10', 'cancelled', 50, 5, 15), ('north', 6, 1, 1, '2026-02-11', 'done', 25.5, 15, 16),
  ('south', 1, 1, 1, '2026-01-05', 'done', -1000, 9000000000000000000, 21),
  ('south', 8, 2, 1, '2026-01-06', 'booked', -1000, 9000000000000000000, 22);
insert into notes values (1, 11, 'fine'), (2, 11, 'again'), (3, 15, 'called'), (4, 21, 'SOUTH note');
