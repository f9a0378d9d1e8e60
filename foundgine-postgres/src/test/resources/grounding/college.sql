-- A college whose model is drafted by `init` and left as it is. Today is 2026-03-01.
create type enrollment_status as enum ('enrolled', 'completed', 'dropped', 'wait_listed');
create table departments (id int primary key, name text not null, building text, budget numeric);
create table instructors (
  id int primary key, name text not null, department_id int references departments, salary numeric,
  is_tenured boolean not null, hired_on date, email text);
create table students (
  id int primary key, first_name text not null, last_name text not null, home_city text, gpa numeric,
  date_of_birth date, advisor_id int references instructors, created_at timestamptz not null);
create table courses (
  id int primary key, code text unique not null, title text not null, credits int, fee numeric,
  department_id int references departments, instructor_id int references instructors, level text);
create table enrollments (
  id int primary key, student_id int references students, course_id int references courses,
  status enrollment_status not null, grade int, enrolled_at timestamp not null);
create table invoices (
  id int primary key, student_id int references students, amount numeric not null, issued_on date not null,
  due_on date, paid_on date);

insert into departments values
  (1, 'Physics', 'North Hall', 900000), (2, 'History', 'Old Mill', 250000), (3, 'Computer Science', 'North Hall', 1500000);
insert into instructors values
  (1, 'Mara Voss', 1, 98000, true, '2009-09-01', 'voss@college.example'), (2, 'Ian Pike', 2, 61000, false, '2023-01-15', null),
  (3, 'Sue O''Neil', 3, 120000, true, '2015-08-20', 'oneil@mail.example'), (4, 'Raj Dev', 3, 72000, false, '2025-09-01', 'dev@college.example');
insert into students values
  (1, 'Amy', 'Lund', 'Leeds', 3.9, '2004-05-05', 1, '2023-09-01 10:00Z'), (2, 'Bo', 'Marsh', 'York', 2.4, '2001-01-20', 2, '2022-09-01 10:00Z'),
  (3, 'Cal', 'Nash', 'Leeds', 3.5, '2006-11-11', null, '2025-09-01 10:00Z'), (4, 'Dee', 'Orr', 'Hull', 3.1, '1995-07-07', 3, '2026-02-10 10:00Z'),
  (5, 'Eli', 'Park', 'York', null, '2007-02-02', 3, '2026-02-27 10:00Z');
insert into courses values
  (1, 'PHY-101', 'Mechanics', 4, 400, 1, 1, 'introductory'), (2, 'PHY-310', 'Quantum Theory', 5, 650, 1, 1, 'advanced'),
  (3, 'HIS-200', 'Rome and Carthage', 3, 300, 2, 2, 'intermediate'), (4, 'CS-101', 'Intro to Programming', 4, 500, 3, 3, 'introductory'),
  (5, 'CS-420', 'Compilers', 6, 800, 3, 3, 'advanced');
insert into enrollments values
  (1, 1, 1, 'completed', 92, '2024-09-02 09:00'), (2, 1, 2, 'enrolled', null, '2026-01-12 09:00'), (3, 2, 3, 'dropped', null, '2025-09-03 09:00'),
  (4, 2, 4, 'completed', 58, '2024-09-04 09:00'), (5, 3, 4, 'completed', 81, '2025-09-05 09:00'), (6, 4, 4, 'enrolled', null, '2026-02-28 23:30'),
  (7, 4, 1, 'wait_listed', null, '2026-02-15 09:00'), (8, 1, 4, 'completed', 88, '2025-01-10 09:00');
insert into invoices values
  (1, 1, 400, '2024-09-10', '2024-10-10', '2024-10-01'), (2, 1, 650, '2026-01-15', '2026-02-15', null), (3, 2, 800, '2025-09-10', '2025-10-10', '2025-11-20'),
  (4, 3, 500, '2025-09-12', '2025-10-12', null), (5, 4, 900, '2026-02-28', '2026-03-28', null);
