create table books (
  tenant_id text not null, id bigint not null, title text not null, price numeric, cost numeric,
  blurb text, sequel_of bigint, primary key (tenant_id, id));
insert into books values
  ('north', 1, 'Tides', 12.50, 4, '{}', null),
  ('north', 2, 'Größe "zwei" 📚', 20, 5, E'one\ntwo \\ three', 1),
  ('north', 3, 'Twin', 5, 1, null, null),
  ('north', 4, 'Twin', 6, 1, repeat('long ', 600000), null),
  ('north', 9007199254740992, 'Even', 12345678901234567.88, 1, null, null),
  ('north', 9007199254740993, 'Odd', 12345678901234567.89, 1, null, null),
  ('south', 1, 'Deserts', 7, 2, null, null);
insert into books select 'east', i, 'Volume ' || i, i, 1, repeat('x', 500), null from generate_series(1, 200) i;
