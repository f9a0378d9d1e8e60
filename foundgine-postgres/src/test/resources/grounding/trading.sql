-- A trading company whose model is drafted by `init` and left as it is. Today is 2026-03-01.
create table categories (category_id smallint primary key, category_name text not null, description text);
create table suppliers (supplier_id smallint primary key, company_name text not null, city text, country text, phone text);
create table products (
  product_id smallint primary key, product_name text not null, supplier_id smallint references suppliers,
  category_id smallint references categories, unit_price real, units_in_stock smallint,
  reorder_level smallint, discontinued integer not null);
create table customers (
  customer_id text primary key, company_name text not null, contact_name text, contact_title text,
  city text, country text, phone text, fax text);
create table employees (
  employee_id smallint primary key, last_name text not null, first_name text not null, title text,
  birth_date date, hire_date date, city text, reports_to smallint references employees);
create table shippers (shipper_id smallint primary key, company_name text not null);
create table orders (
  order_id smallint primary key, customer_id text references customers, employee_id smallint references employees,
  order_date date, required_date date, shipped_date date, ship_via smallint references shippers,
  freight real, ship_name text, ship_country text);
create table order_details (
  order_id smallint references orders, product_id smallint references products, unit_price real not null,
  quantity smallint not null, discount real not null, primary key (order_id, product_id));

insert into categories values (1, 'Drinks', null), (2, 'Spices', null), (3, 'Dairy Goods', null), (4, 'Fish', null);
insert into suppliers values
  (1, 'Harbour Teas', 'London', 'UK', '111'), (2, 'Kyoto Pantry', 'Kyoto', 'Japan', '222'),
  (3, 'Alpine Farms Ltd.', 'Graz', 'Austria', null), (4, 'Idle Imports', 'Lyon', 'France', '444');
insert into products values
  (1, 'Black Tea', 1, 1, 18, 39, 10, 0), (2, 'Plum Wine', 2, 1, 64, 0, 25, 0), (3, 'Pepper', 1, 2, 10, 13, 25, 1),
  (4, 'Wasabi', 2, 2, 22.5, 53, 0, 0), (5, 'Brie', 3, 3, 34, 0, 0, 1), (6, 'Butter', 3, 3, 6, 120, 25, 0),
  (7, 'Smoked Eel', 2, 4, 97, 4, 5, 0), (8, 'Green Tea', 2, 1, 21, 70, 30, 0);
insert into customers values
  ('ADLER', 'Adler Markt', 'Uta Roth', 'Owner', 'Berlin', 'Germany', '1', '11'),
  ('BISTR', 'Bistro du Port', 'Luc Morel', 'Sales Agent', 'Paris', 'France', '2', null),
  ('CORNE', 'Corner Shop', 'Ivy Hale', 'Owner', 'London', 'UK', '3', '33'),
  ('DELIC', 'Délices', 'Eva Petit', 'Sales Manager', 'Lyon', 'France', '4', '44'),
  ('ESSEN', 'Essen und Trinken', 'Jo Kern', 'Sales Agent', 'Bonn', 'Germany', '5', null),
  ('FONDA', 'Fonda Sol', 'Pia Ruiz', 'Owner', 'Madrid', 'Spain', '6', null);
insert into employees values
  (1, 'Adams', 'Ann', 'President', '1960-02-19', '2012-08-14', 'Seattle', null),
  (2, 'Brook', 'Ben', 'Sales Representative', '1988-12-08', '2021-05-01', 'London', 1),
  (3, 'Cole', 'Cy', 'Sales Representative', '1993-08-30', '2024-04-01', 'Seattle', 1),
  (4, 'Dunn', 'Di', 'Sales Manager', '1975-03-04', '2019-10-17', 'London', 2);
insert into shippers values (1, 'Swift Freight'), (2, 'Parcel Union');
insert into orders values
  (101, 'ADLER', 2, '2024-07-04', '2024-08-01', '2024-07-16', 1, 32.5, 'Adler Markt', 'Germany'),
  (102, 'BISTR', 3, '2024-12-28', '2025-01-20', '2025-01-25', 2, 11.25, 'Bistro du Port', 'France'),
  (103, 'ADLER', 2, '2025-03-08', '2025-04-05', '2025-03-12', 2, 165.75, 'Adler Markt', 'Austria'),
  (104, 'CORNE', 4, '2025-03-31', '2025-04-28', '2025-04-02', 1, 41, 'Corner Shop', 'UK'),
  (105, 'DELIC', 2, '2025-09-09', '2025-10-06', '2025-10-11', 2, 251.5, 'Délices', 'France'),
  (106, 'ADLER', 3, '2025-12-30', '2026-01-24', '2026-01-03', 1, 58, 'Adler Markt', 'Germany'),
  (107, 'ESSEN', 2, '2026-02-11', '2026-03-08', null, 2, 122, 'Essen und Trinken', 'Germany'),
  (108, 'BISTR', 4, '2026-02-26', '2026-03-20', null, 2, 8.5, 'Bistro du Port', 'Spain');
insert into order_details values
  (101, 1, 14, 12, 0), (101, 3, 10, 10, 0.1), (102, 2, 64, 5, 0), (103, 4, 22.5, 9, 0), (103, 5, 34, 40, 0.15),
  (104, 1, 18, 35, 0), (105, 6, 6, 15, 0.05), (105, 1, 18, 6, 0), (106, 2, 60, 20, 0), (107, 8, 21, 3, 0), (108, 4, 22.5, 60, 0.2);
