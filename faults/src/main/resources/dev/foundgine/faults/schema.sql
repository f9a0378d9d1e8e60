-- Tenants t1 to t4 share their ids and differ in their values, so a row of the wrong one shows.
CREATE TABLE accounts (tenant text, id int, balance bigint NOT NULL, PRIMARY KEY (tenant, id));
INSERT INTO accounts SELECT 't' || t, id, 1000 * t FROM generate_series(1, 4) t, generate_series(1, 60) id;

-- Nothing keeps ref unique: a write that happens twice has to leave two rows.
CREATE TABLE entries (id bigserial PRIMARY KEY, tenant text NOT NULL, ref text NOT NULL, amount int NOT NULL);
CREATE INDEX ON entries (ref);

-- Only the faults change these.
CREATE TABLE items (id int PRIMARY KEY, tenant text NOT NULL, rank int NOT NULL, price int NOT NULL);
INSERT INTO items SELECT 10 * t + n, 't' || t, n, 7 FROM generate_series(1, 4) t, generate_series(1, 3) n;
CREATE TABLE notes (id int PRIMARY KEY, item_id int NOT NULL);
INSERT INTO notes SELECT t, 10 * t + 1 FROM generate_series(1, 4) t;

-- Locked to keep a request in flight.
CREATE TABLE gates (id int PRIMARY KEY, tenant text NOT NULL, passed int NOT NULL);
INSERT INTO gates SELECT t, 't' || t, 0 FROM generate_series(1, 4) t;
ANALYZE;
