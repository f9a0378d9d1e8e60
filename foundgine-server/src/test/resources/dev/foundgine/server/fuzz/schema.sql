-- A column of every type. Whatever the fuzzed caller may not read holds the word "unseeable".
CREATE TYPE mood AS ENUM ('calm', 'wild');
CREATE TABLE keepers (zoo text NOT NULL, id int PRIMARY KEY, name text NOT NULL, boss_id int REFERENCES keepers, secret text);
CREATE TABLE beasts (
  zoo text NOT NULL, id int PRIMARY KEY, keeper_id int REFERENCES keepers, name varchar(20) NOT NULL, mood mood,
  legs smallint CHECK (legs >= 0), cells bigint, price numeric(8, 2), weight float8, tame bool, born date, fed time,
  seen timestamp, arrived timestamptz, nap interval, chip uuid UNIQUE, notes jsonb, photo bytea, tags text[],
  scores int[], visits date[], address inet);
CREATE TABLE meals (id int PRIMARY KEY, beast_id int NOT NULL REFERENCES beasts ON DELETE CASCADE, day date NOT NULL, kilos numeric);

INSERT INTO keepers VALUES
  ('north', 1, 'Ada', NULL, 'unseeable'), ('north', 2, 'Bo', 1, 'unseeable'), ('south', 3, 'unseeable', 1, NULL);
INSERT INTO beasts VALUES
  ('north', 1, 1, 'Leo', 'wild', 4, 9007199254740993, 12.50, 190.5, false, '2020-02-29', '08:30', '2026-01-31 23:59:59.5',
   '2021-03-28 01:30Z', '1 mon 2 days 03:00', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": [1, 2.50]}', '\x00ff',
   '{big,NULL}', '{1,2}', '{2026-01-01,infinity}', '10.0.0.1'),
  ('north', 2, 2, 'Léa', 'calm', 0, -1, 'NaN', 'Infinity', true, '0001-01-01', '24:00', '1969-12-31', '9999-12-31', '-1 day',
   NULL, 'null', '', '{}', '{}', '{}', NULL);
INSERT INTO beasts (zoo, id, keeper_id, name, legs) VALUES
  ('north', 3, NULL, 'Leo', NULL), ('north', 4, 1, 'unseeable', 99), ('south', 5, 1, 'unseeable', 4);
INSERT INTO meals VALUES (1, 1, '2026-01-01', 5), (2, 1, '2026-02-01', 0), (3, 2, '2026-02-01', NULL), (4, 5, '2026-02-02', 1);
