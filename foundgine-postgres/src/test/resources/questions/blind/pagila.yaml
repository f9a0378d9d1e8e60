# Business questions about the Pagila sample. A language model wrote them and their SQL from the database
# alone, knowing nothing of the intent language. Times are in UTC. See docs/testing.md.

- id: customer-contact
  question: How do I reach the customer Linda Williams? Give her email, phone, street address, city and country.
  sql: |
    select c.email, a.phone, a.address, ci.city, co.country
    from customer c join address a using (address_id) join city ci using (city_id) join country co using (country_id)
    where c.first_name = 'LINDA' and c.last_name = 'WILLIAMS' order by c.customer_id
  intent: |
    {"resource": "Customer",
     "select": ["email", "address.phone", "address.address", "address.city.city", "address.city.country.country"],
     "where": {"fullName": "LINDA WILLIAMS"}}

- id: film-terms
  question: What are the rating, running time, rental price, rental days and replacement cost of Ace Goldfinger?
  sql: |
    select rating, length, rental_rate, rental_duration, replacement_cost from film
    where title = 'ACE GOLDFINGER' order by film_id
  intent: |
    {"resource": "Film",
     "select": ["rating", "length", "rentalRate", "rentalDuration", "replacementCost"],
     "where": {"title": "ACE GOLDFINGER"}}

- id: copies-on-shelf
  question: >-
    Do we have Academy Dinosaur in? For each store that carries it show store number, copies owned and copies on the
    shelf (not on an unreturned rental), by store number.
  sql: |
    select i.store_id, count(*) as copies,
      count(*) filter (where not exists (
        select 1 from rental r where r.inventory_id = i.inventory_id and r.return_date is null)) as on_shelf
    from inventory i join film f using (film_id) where f.title = 'ACADEMY DINOSAUR' group by 1 order by 1
  intent: |
    {"resource": "Inventory",
     "where": {"film.title": "ACADEMY DINOSAUR"},
     "groupBy": ["storeId"],
     "aggregate": {"copies": "count()", "onShelf": "count(rentals.all(r, r.returnDate != null))"}}

- id: customer-rental-history
  question: >-
    What did Mary Smith rent in August 2022? Show film title, time rented and time returned, oldest rental first.
  sql: |
    select f.title, r.rental_date, r.return_date
    from rental r join customer c using (customer_id) join inventory i using (inventory_id) join film f using (film_id)
    where c.first_name = 'MARY' and c.last_name = 'SMITH'
      and r.rental_date >= '2022-08-01' and r.rental_date < '2022-09-01' order by r.rental_date, r.rental_id
  intent: |
    {"resource": "Rental",
     "select": ["inventory.film.title", "rentalDate", "returnDate"],
     "where": {"customer.fullName": "MARY SMITH", "rentalDate": {"gte": "2022-08-01", "lt": "2022-09-01"}},
     "orderBy": ["rentalDate"]}

- id: films-with-actor
  question: Which films in our catalogue feature Nick Wahlberg? Show title, release year and rating, by title.
  sql: |
    select f.title, f.release_year, f.rating
    from film f join film_actor fa using (film_id) join actor a using (actor_id)
    where a.first_name = 'NICK' and a.last_name = 'WAHLBERG' order by f.title, f.film_id
  intent: |
    {"resource": "Film",
     "select": ["title", "releaseYear", "rating"],
     "where": {"actors": {"some": {"fullName": "NICK WAHLBERG"}}},
     "orderBy": ["title"]}

- id: short-family-films
  question: >-
    Which films in the Family category are rated G or PG and run under 90 minutes? Show title, rating, length and
    rental price, by title.
  sql: |
    select f.title, f.rating, f.length, f.rental_rate
    from film f join film_category fc using (film_id) join category c using (category_id)
    where c.name = 'Family' and f.rating in ('G', 'PG') and f.length < 90 order by f.title, f.film_id
  intent: |
    {"resource": "Film",
     "select": ["title", "rating", "length", "rentalRate"],
     "where": {"categories": {"some": {"name": "Family"}}, "rating": ["G", "PG"], "length": {"lt": 90}},
     "orderBy": ["title"]}

- id: june-takings
  question: >-
    What did we take in June 2022, by payment date? Give the total paid, number of payments and number of different
    paying customers.
  sql: |
    select sum(amount) as total, count(*) as payments, count(distinct customer_id) as customers
    from payment where payment_date >= '2022-06-01' and payment_date < '2022-07-01'
  intent: |
    {"resource": "Payment",
     "where": {"paymentDate": {"gte": "2022-06-01", "lt": "2022-07-01"}},
     "aggregate": {"total": "sum(amount)", "payments": "count()", "customers": "countDistinct(customerId)"}}

- id: monthly-revenue-growth
  question: >-
    How did payments received move from February to June 2022? Show each month's first day, total and percent change
    on the previous month (1 decimal, empty for February), oldest first.
  sql: |
    with m as (
      select date_trunc('month', payment_date)::date as month, sum(amount) as total from payment
      where payment_date >= '2022-02-01' and payment_date < '2022-07-01' group by 1)
    select month, total, round(100 * (total / lag(total) over (order by month) - 1), 1) as change_percent
    from m order by month
  extra: [before]
  intent: |
    {"resource": "Payment",
     "where": {"paymentDate": {"gte": "2022-02-01", "lt": "2022-07-01"}},
     "groupBy": [{"month": "trunc(date(paymentDate), 'month')"}],
     "aggregate": {"total": "sum(amount)"},
     "window": {"before": {"previous": "total"}, "percent": "round(100 * (total / before - 1), 1)"}}

- id: daily-takings
  question: Show the date, number of payments and total paid for each day from 1 to 14 July 2022, in date order.
  sql: |
    select payment_date::date as day, count(*) as payments, sum(amount) as total from payment
    where payment_date >= '2022-07-01' and payment_date < '2022-07-15' group by 1 order by 1
  intent: |
    {"resource": "Payment",
     "where": {"paymentDate": {"gte": "2022-07-01", "lt": "2022-07-15"}},
     "groupBy": [{"day": "date(paymentDate)"}],
     "aggregate": {"payments": "count()", "total": "sum(amount)"}}

- id: store-revenue-q2
  question: >-
    How much did each store earn from payments dated in Q2 2022, crediting the store that owns the rented copy? Show
    store number and total for stores with payments, by store number.
  sql: |
    select i.store_id, sum(p.amount) as total
    from payment p join rental r using (rental_id) join inventory i using (inventory_id)
    where p.payment_date >= '2022-04-01' and p.payment_date < '2022-07-01' group by 1 order by 1
  intent: |
    {"resource": "Payment",
     "where": {"paymentDate": {"gte": "2022-04-01", "lt": "2022-07-01"}},
     "groupBy": ["rental.inventory.storeId"],
     "aggregate": {"total": "sum(amount)"}}

- id: staff-takings
  question: >-
    Which staff took payments in June 2022? Show first name, last name, number of payments and total, highest total
    first.
  sql: |
    select s.first_name, s.last_name, count(*) as payments, sum(p.amount) as total
    from payment p join staff s using (staff_id)
    where p.payment_date >= '2022-06-01' and p.payment_date < '2022-07-01'
    group by s.staff_id order by total desc, s.staff_id
  intent: |
    {"resource": "Payment",
     "where": {"paymentDate": {"gte": "2022-06-01", "lt": "2022-07-01"}},
     "groupBy": ["staff.firstName", "staff.lastName"],
     "aggregate": {"payments": "count()", "total": "sum(amount)"},
     "orderBy": ["total desc"]}

- id: top-spenders
  question: >-
    Who are our 20 best customers by all-time payments? Show first name, last name, email and total paid, highest
    first, ties by customer number.
  sql: |
    select c.first_name, c.last_name, c.email, sum(p.amount) as total
    from customer c join payment p using (customer_id) group by c.customer_id
    order by total desc, c.customer_id limit 20
  intent: |
    {"resource": "Customer",
     "select": ["firstName", "lastName", "email", {"total": "sum(payments.amount)"}],
     "orderBy": ["total desc", "customerId"],
     "limit": 20}

- id: most-rented-july
  question: What were the ten most rented films in July 2022? Show title and rentals, most first, ties by title.
  sql: |
    select f.title, count(*) as rentals
    from rental r join inventory i using (inventory_id) join film f using (film_id)
    where r.rental_date >= '2022-07-01' and r.rental_date < '2022-08-01'
    group by f.film_id order by rentals desc, f.title limit 10
  intent: |
    {"resource": "Rental",
     "where": {"rentalDate": {"gte": "2022-07-01", "lt": "2022-08-01"}},
     "groupBy": ["inventory.film.title"],
     "aggregate": {"rentals": "count()"},
     "orderBy": ["rentals desc", "inventory.film.title"],
     "limit": 10}

- id: category-revenue
  question: >-
    What did each film category bring in from payments dated in Q2 2022? Count a film fully in every category it
    belongs to. Show category name and total, highest first.
  sql: |
    select c.name, sum(p.amount) as total
    from payment p join rental r using (rental_id) join inventory i using (inventory_id)
    join film_category fc using (film_id) join category c using (category_id)
    where p.payment_date >= '2022-04-01' and p.payment_date < '2022-07-01' group by 1 order by total desc, 1
  intent: |
    {"resource": "Category",
     "select": ["name",
                {"total": "sum(films.inventories.rentals.payments.amount, films.inventories.rentals.payments.paymentDate >= '2022-04-01' && films.inventories.rentals.payments.paymentDate < '2022-07-01')"}],
     "orderBy": ["total desc"]}

- id: top-countries
  question: >-
    Which ten countries, by customer address, have paid us the most in all? Show country, number of paying customers
    and total paid, highest total first, ties by country.
  sql: |
    select co.country, count(distinct c.customer_id) as customers, sum(p.amount) as total
    from payment p join customer c using (customer_id) join address a using (address_id)
    join city ci using (city_id) join country co using (country_id) group by 1 order by total desc, 1 limit 10
  intent: |
    {"resource": "Payment",
     "groupBy": [{"country": "customer.address.city.country.country"}],
     "aggregate": {"customers": "countDistinct(customerId)", "total": "sum(amount)"},
     "orderBy": ["total desc", "country"],
     "limit": 10}

- id: overdue-call-list
  question: >-
    Which unreturned rentals were due (rental day plus the film's rental days) before 1 September 2022? Show rental
    number, customer first and last name, phone, film title and due date, earliest due first, then rental number.
  sql: |
    select r.rental_id, c.first_name, c.last_name, a.phone, f.title, r.rental_date::date + f.rental_duration as due
    from rental r join customer c using (customer_id) join address a using (address_id)
    join inventory i using (inventory_id) join film f using (film_id)
    where r.return_date is null and r.rental_date::date + f.rental_duration < '2022-09-01' order by due, r.rental_id
  intent: |
    {"resource": "Rental",
     "select": ["rentalId",
                "customer.firstName",
                "customer.lastName",
                "customer.address.phone",
                "inventory.film.title",
                {"due": "addDays(date(rentalDate), inventory.film.rentalDuration)"}],
     "where": {"returnDate": null, "due": {"lt": "2022-09-01"}},
     "orderBy": ["due"]}

- id: unreturned-exposure
  question: >-
    What would it cost to replace all unreturned copies? Show the owning store's number, copies out and total
    replacement cost, for stores with copies out, by store number.
  sql: |
    select i.store_id, count(*) as copies, sum(f.replacement_cost) as replacement_cost
    from inventory i join film f using (film_id)
    where exists (select 1 from rental r where r.inventory_id = i.inventory_id and r.return_date is null)
    group by 1 order by 1
  intent: |
    {"resource": "Inventory",
     "where": {"rentals": {"some": {"returnDate": null}}},
     "groupBy": ["storeId"],
     "aggregate": {"copies": "count()", "cost": "sum(film.replacementCost)"}}

- id: late-rate-by-period
  question: >-
    Are short rental periods returned late more often? For returned rentals that began in July 2022, show the film's
    rental days, number of rentals and percent kept longer than that many 24-hour days (1 decimal), by rental days.
  sql: |
    select f.rental_duration, count(*) as rentals,
      round(100.0 * count(*) filter (where r.return_date > r.rental_date + f.rental_duration * interval '1 day')
        / count(*), 1) as late_percent
    from rental r join inventory i using (inventory_id) join film f using (film_id)
    where r.return_date is not null and r.rental_date >= '2022-07-01' and r.rental_date < '2022-08-01'
    group by 1 order by 1
  intent: |
    {"resource": "Rental",
     "where": {"returnDate": {"ne": null}, "rentalDate": {"gte": "2022-07-01", "lt": "2022-08-01"}},
     "groupBy": ["inventory.film.rentalDuration"],
     "aggregate": {"rentals": "count()",
                   "late": "round(100 * count(returnDate > addDays(rentalDate, inventory.film.rentalDuration)) / rentals, 1)"}}

- id: films-without-copies
  question: Which catalogue films have no copy in any store? Show title and replacement cost, by title.
  sql: |
    select f.title, f.replacement_cost from film f
    where not exists (select 1 from inventory i where i.film_id = f.film_id) order by f.title, f.film_id
  intent: |
    {"resource": "Film",
     "select": ["title", "replacementCost"],
     "where": {"inventories": {"none": {}}},
     "orderBy": ["title"]}

- id: inactive-customers
  question: >-
    Which customer accounts are marked inactive (active = 0)? Show first name, last name, email and home store
    number, by last name then first name.
  sql: |
    select first_name, last_name, email, store_id from customer where active = 0
    order by last_name, first_name, customer_id
  intent: |
    {"resource": "Customer",
     "select": ["firstName", "lastName", "email", "storeId"],
     "where": {"active": 0},
     "orderBy": ["lastName", "firstName"]}

- id: win-back-list
  question: >-
    Which active customers (active = 1) have rented before but not since 21 August 2022 began? Show first name, last
    name, email and day of last rental, earliest day first, then customer number.
  sql: |
    select c.first_name, c.last_name, c.email, max(r.rental_date)::date as last_rental
    from customer c join rental r using (customer_id) where c.active = 1 group by c.customer_id
    having max(r.rental_date) < '2022-08-21' order by last_rental, c.customer_id
  intent: |
    {"resource": "Customer",
     "select": ["firstName", "lastName", "email", {"last": "date(max(rentals.rentalDate))"}],
     "where": {"active": 1, "last": {"lt": "2022-08-21"}},
     "orderBy": ["last"]}

- id: busiest-weekdays
  question: >-
    Which days of the week were busiest in July and August 2022? Show weekday number (Monday = 1, Sunday = 7) and
    number of rentals, busiest first, ties by weekday.
  sql: |
    select extract(isodow from rental_date)::int as weekday, count(*) as rentals from rental
    where rental_date >= '2022-07-01' and rental_date < '2022-09-01' group by 1 order by rentals desc, 1
  intent: |
    {"resource": "Rental",
     "where": {"rentalDate": {"gte": "2022-07-01", "lt": "2022-09-01"}},
     "groupBy": [{"day": "weekday(rentalDate)"}],
     "aggregate": {"rentals": "count()"},
     "orderBy": ["rentals desc", "day"]}

- id: rating-july-vs-august
  question: >-
    How did rentals in August 2022 compare with July for each film rating? Show rating, July rentals, August rentals
    and August minus July, biggest drop first.
  sql: |
    select rating, july, august, august - july as change
    from (
      select f.rating, count(*) filter (where r.rental_date < '2022-08-01') as july,
        count(*) filter (where r.rental_date >= '2022-08-01') as august
      from rental r join inventory i using (inventory_id) join film f using (film_id)
      where r.rental_date >= '2022-07-01' and r.rental_date < '2022-09-01' group by 1) x
    order by change, rating
  intent: |
    {"resource": "Rental",
     "where": {"rentalDate": {"gte": "2022-07-01", "lt": "2022-09-01"}},
     "groupBy": ["inventory.film.rating"],
     "aggregate": {"july": "count(month(rentalDate) == 7)",
                   "august": "count(month(rentalDate) == 8)",
                   "change": "august - july"},
     "orderBy": ["change"]}

- id: zero-payments
  question: >-
    Which payments were recorded with a zero amount? Show payment number, payment time and customer first and last
    name, oldest first.
  sql: |
    select p.payment_id, p.payment_date, c.first_name, c.last_name
    from payment p join customer c using (customer_id) where p.amount = 0 order by p.payment_date, p.payment_id
  intent: |
    {"resource": "Payment",
     "select": ["paymentId", "paymentDate", "customer.firstName", "customer.lastName"],
     "where": {"amount": 0},
     "orderBy": ["paymentDate"]}

- id: payer-mismatch
  question: >-
    Are any payments booked to a different customer from the one who made the rental? Show payment number, rental
    number, paying customer's number, renting customer's number and amount, by payment number.
  sql: |
    select p.payment_id, p.rental_id, p.customer_id as payer, r.customer_id as renter, p.amount
    from payment p join rental r using (rental_id) where p.customer_id <> r.customer_id order by p.payment_id
  intent: |
    {"resource": "Payment",
     "select": ["paymentId", "rentalId", "customerId", "rental.customerId", "amount"],
     "where": {"expr": "customerId != rental.customerId"},
     "orderBy": ["paymentId"]}

- id: buy-more-copies
  question: >-
    Which 15 films have the most all-time rentals per copy owned? Show title, copies, rentals and rentals per copy
    (2 decimals), highest first, ties by title.
  sql: |
    select f.title, count(distinct i.inventory_id) as copies, count(r.rental_id) as rentals,
      round(count(r.rental_id)::numeric / count(distinct i.inventory_id), 2) as rentals_per_copy
    from film f join inventory i using (film_id) left join rental r using (inventory_id)
    group by f.film_id order by rentals_per_copy desc, f.title limit 15
  intent: |
    {"resource": "Film",
     "select": ["title",
                {"copies": "count(inventories)"},
                {"rented": "count(inventories.rentals)"},
                {"each": "round(rented / copies, 2)"}],
     "orderBy": ["each desc", "title"],
     "limit": 15}

- id: transfer-candidates
  question: >-
    Which films does store 1 own at least four copies of while store 2 has none? Show title and store 1's copies,
    by title.
  sql: |
    select f.title, count(*) filter (where i.store_id = 1) as copies
    from film f join inventory i using (film_id) group by f.film_id
    having count(*) filter (where i.store_id = 1) >= 4 and count(*) filter (where i.store_id = 2) = 0
    order by f.title
  intent: |
    {"resource": "Film",
     "select": ["title", {"copies": "count(inventories.storeId == 1)"}],
     "where": {"copies": {"gte": 4}, "inventories": {"none": {"storeId": 2}}},
     "orderBy": ["title"]}

- id: worst-payback
  question: >-
    Which 20 stocked films have paid back worst, taking all-time payments minus the replacement cost of all copies?
    Show title, payments, cost of copies and the difference, worst first, ties by title.
  sql: |
    with c as (select film_id, count(*) as copies from inventory group by 1),
    e as (
      select i.film_id, sum(p.amount) as paid
      from payment p join rental r using (rental_id) join inventory i using (inventory_id) group by 1)
    select f.title, coalesce(e.paid, 0) as payments, c.copies * f.replacement_cost as cost,
      coalesce(e.paid, 0) - c.copies * f.replacement_cost as difference
    from film f join c using (film_id) left join e using (film_id) order by difference, f.title limit 20
  intent: |
    {"resource": "Film",
     "select": ["title",
                {"paid": "sum(inventories.rentals.payments.amount)"},
                {"cost": "count(inventories) * replacementCost"},
                {"difference": "paid - cost"}],
     "where": {"inventories": {"some": {}}},
     "orderBy": ["difference", "title"],
     "limit": 20}

- id: spend-bands
  question: >-
    Group paying customers by all-time payments into 'under 75', '75 to under 150' and '150 and over'. Show band,
    number of customers and total paid, lowest band first.
  sql: |
    with s as (select customer_id, sum(amount) as paid from payment group by 1)
    select case when paid < 75 then 'under 75' when paid < 150 then '75 to under 150' else '150 and over' end as band,
      count(*) as customers, sum(paid) as total
    from s group by 1 order by min(paid)
  intent: |
    {"resource": "Customer",
     "where": {"payments": {"some": {}}},
     "groupBy": [{"band": "sum(payments.amount) < 75 ? 'under 75' : sum(payments.amount) < 150 ? '75 to under 150' : '150 and over'"}],
     "aggregate": {"customers": "count()", "total": "sum(payments.amount)"},
     "orderBy": ["min(sum(payments.amount))"]}

- id: monthly-retention
  question: >-
    For May, June and July 2022, how many customers rented, and how many of them rented again in the next calendar
    month? Show the month's first day, both counts and the percent retained (1 decimal), oldest first.
  sql: |
    with m as (select distinct customer_id, date_trunc('month', rental_date)::date as month from rental)
    select a.month, count(*) as customers, count(b.customer_id) as retained,
      round(100.0 * count(b.customer_id) / count(*), 1) as retained_percent
    from m a left join m b on b.customer_id = a.customer_id and b.month = a.month + interval '1 month'
    where a.month between '2022-05-01' and '2022-07-01' group by 1 order by 1
  intent: |
    {"resource": "Rental",
     "where": {"rentalDate": {"gte": "2022-05-01", "lt": "2022-08-01"}},
     "groupBy": [{"month": "trunc(date(rentalDate), 'month')"}],
     "aggregate": {"customers": "countDistinct(customerId)",
                   "kept": "countDistinct(customerId, customer.rentals.exists(r, trunc(r.rentalDate, 'month') == addMonths(trunc(rentalDate, 'month'), 1)))",
                   "percent": "round(100 * kept / customers, 1)"}}
