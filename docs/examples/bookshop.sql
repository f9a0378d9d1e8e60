-- The tables behind the examples of model.md and intents.md.
create table authors (id int primary key, name text not null, mentor_id int references authors);
create table books (
  shop text not null, id int primary key, author_id int references authors, title text not null,
  genre text not null, price numeric(6,2), cost numeric(6,2));
create table orders (
  shop text not null, id int primary key, buyer_email text not null, placed date not null,
  shipped date, status text not null);
create table order_lines (
  order_id int references orders, book_id int references books, quantity int not null,
  primary key (order_id, book_id));

insert into authors values (1, 'Homer', null), (2, 'Virgil', 1), (3, 'Dante', 2);
insert into books values
  ('north', 1, 1, 'Iliad', 'epic', 12, 7), ('north', 2, 1, 'Odyssey', 'epic', 10, 6),
  ('north', 3, 2, 'Georgics', 'poetry', 8, 5), ('north', 4, null, 'Beowulf', 'epic', null, 4),
  ('south', 5, 3, 'Inferno', 'epic', 15, 9);
insert into orders values
  ('north', 1, 'a@example.com', '2026-01-10', '2026-01-12', 'shipped'),
  ('north', 2, 'b@example.com', '2026-02-03', null, 'open'),
  ('north', 3, 'a@example.com', '2026-02-27', null, 'open');
insert into order_lines values (1, 1, 1), (1, 2, 2), (2, 2, 1), (3, 3, 5);
