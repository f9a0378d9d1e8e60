-- Two farms, hill and vale, that use the same ids. Everything of vale's says "VALE".
create table growers (
  farm text, id int, name text not null, town text, wage numeric, primary key (farm, id));
create table trees (
  farm text, id int, grower_id int, kind text not null, planted date, height numeric,
  tags text[], notes jsonb, primary key (farm, id));
create table harvests (
  farm text, id bigint, tree_id int not null, kilos numeric not null, crates int not null default 0,
  primary key (farm, id));
create table payroll (farm text, id int, amount numeric, primary key (farm, id));

insert into growers values
  ('hill', 1, 'Ada', 'Oslo', 7001), ('hill', 2, 'Bo', 'Oslo', 7002), ('hill', 3, 'Bo', 'Riga', 7003),
  ('vale', 1, 'VALE', 'Oslo', 1);
insert into trees values
  ('hill', 1, 1, 'pear', '2001-04-01', 6.5, '{old,"a,b"}', '{"n": 12345678901234567.89, "s": "]}\",:\\"}'),
  ('hill', 2, 1, 'apple', '2020-04-01', 2, null, null),
  ('hill', 3, 2, 'apple', '2010-04-01', 4, '{}', '[1, {"a": null}]'),
  ('hill', 4, null, 'plum', null, null, null, null),
  ('vale', 1, 1, 'VALE', null, 99, null, null);
insert into harvests values
  ('hill', 1, 1, 10, 1), ('hill', 2, 1, 30, 3), ('hill', 3, 3, 5.5, 1),
  ('hill', 9007199254740992, 4, 12345678901234567.88, 0),
  ('hill', 9007199254740993, 4, 12345678901234567.89, 0),
  ('vale', 1, 1, 999, 9);
insert into payroll values ('hill', 1, 7777);
