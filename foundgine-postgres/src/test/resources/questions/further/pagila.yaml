# Business questions about the Pagila sample, written by a language model from the schema, before it had read the
# query language's contract. A question is never dropped or softened. Times are in UTC. See docs/testing.md.

- id: long-family-films
  question: Which G or PG films run longer than three hours?
  sql: |
    select title, rating, length from film where rating in ('G', 'PG') and length > 180 order by title
  intent: |
    {"resource": "Film",
     "select": ["title", "rating", "length"],
     "where": {"rating": ["G", "PG"], "length": {"gt": 180}},
     "orderBy": ["title"]}

- id: find-customer
  question: What are Mary Smith's email address, phone number and city?
  sql: |
    select c.email, a.phone, ci.city from customer c join address a using (address_id) join city ci using (city_id)
    where c.first_name = 'MARY' and c.last_name = 'SMITH' order by c.customer_id
  intent: |
    {"resource": "Customer",
     "select": ["email", "address.phone", "address.city.city"],
     "where": {"firstName": "MARY", "lastName": "SMITH"}}

- id: films-by-rating
  question: How many films do we carry of each rating, and what is their average rental price?
  sql: |
    select rating, count(*), avg(rental_rate) from film group by 1 order by 2 desc
  intent: |
    {"resource": "Film",
     "groupBy": ["rating"],
     "aggregate": {"n": "count()", "price": "avg(rentalRate)"},
     "orderBy": ["n desc"]}

- id: sharks-and-crocodiles
  question: A customer wants a film with both a shark and a crocodile in it. What do we have?
  sql: |
    select title from film where description ilike '%shark%' and description ilike '%crocodile%' order by 1
  intent: |
    {"resource": "Film",
     "select": ["title"],
     "where": {"and": [{"description": {"contains": "shark"}}, {"description": {"contains": "crocodile"}}]},
     "orderBy": ["title"]}

- id: cast
  question: Who is in Academy Dinosaur?
  sql: |
    select a.first_name, a.last_name from actor a join film_actor using (actor_id) join film f using (film_id)
    where f.title = 'ACADEMY DINOSAUR' order by 2, 1
  intent: |
    {"resource": "Actor",
     "select": ["firstName", "lastName"],
     "where": {"filmActors": {"some": {"film.title": "ACADEMY DINOSAUR"}}},
     "orderBy": ["lastName", "firstName"]}

- id: active-customers
  question: How many active and inactive customers does each store have?
  sql: |
    select store_id, count(*) filter (where active = 1), count(*) filter (where active = 0) from customer group by 1 order by 1
  intent: |
    {"resource": "Customer",
     "groupBy": ["storeId"],
     "aggregate": {"activeOnes": "count(active == 1)", "others": "count(active == 0)"}}

- id: canadian-mailing
  question: Give me the names and email addresses of our customers in Canada.
  sql: |
    select c.first_name, c.last_name, c.email
    from customer c join address using (address_id) join city using (city_id) join country co using (country_id)
    where co.country = 'Canada' order by 2, 1
  intent: |
    {"resource": "Customer",
     "select": ["firstName", "lastName", "email"],
     "where": {"address.city.country.country": "Canada"},
     "orderBy": ["lastName", "firstName"]}

- id: behind-the-scenes
  question: How many films come with behind-the-scenes footage?
  sql: |
    select count(*) from film where 'Behind the Scenes' = any (special_features)
  intent: |
    {"resource": "Film",
     "where": {"specialFeatures": {"contains": "Behind the Scenes"}},
     "aggregate": {"n": "count()"}}

- id: monthly-takings
  question: What did we take each month, and from how many different customers?
  sql: |
    select date_trunc('month', payment_date), sum(amount), count(distinct customer_id) from payment group by 1 order by 1
  intent: |
    {"resource": "Payment",
     "groupBy": [{"month": "trunc(paymentDate, 'month')"}],
     "aggregate": {"takings": "sum(amount)", "payers": "countDistinct(customerId)"}}

- id: not-stocked
  question: Which films are in the catalogue although no store has a copy?
  sql: |
    select title from film f where not exists (select from inventory i where i.film_id = f.film_id) order by 1
  intent: |
    {"resource": "Film",
     "select": ["title"],
     "where": {"inventories": {"none": {}}},
     "orderBy": ["title"]}

- id: still-out
  question: Which twenty rentals have been out the longest without being returned, and who has them?
  sql: |
    select f.title, c.email, r.rental_date
    from rental r join customer c using (customer_id) join inventory using (inventory_id) join film f using (film_id)
    where r.return_date is null order by r.rental_date, r.rental_id limit 20
  intent: |
    {"resource": "Rental",
     "select": ["inventory.film.title", "customer.email", "rentalDate"],
     "where": {"returnDate": null},
     "orderBy": ["rentalDate"],
     "limit": 20}

- id: most-rented
  question: What are our ten most rented films?
  sql: |
    select f.title, count(*) from rental join inventory using (inventory_id) join film f using (film_id)
    group by 1 order by 2 desc, 1 limit 10
  intent: |
    {"resource": "Rental",
     "groupBy": ["inventory.film.title"],
     "aggregate": {"n": "count()"},
     "orderBy": ["n desc"],
     "limit": 10}

- id: best-customers
  question: Who are our ten best customers by spend, and in which country do they live?
  sql: |
    select c.first_name, c.last_name, co.country, sum(p.amount)
    from payment p join customer c using (customer_id) join address using (address_id) join city using (city_id)
      join country co using (country_id)
    group by c.customer_id, co.country order by 4 desc, c.customer_id limit 10
  intent: |
    {"resource": "Customer",
     "select": ["firstName", "lastName", "address.city.country.country", {"spend": "sum(payments.amount)"}],
     "orderBy": ["spend desc", "customerId"],
     "limit": 10}

- id: revenue-by-genre
  question: How much revenue does each genre bring in?
  sql: |
    select c.name, sum(p.amount)
    from payment p join rental using (rental_id) join inventory using (inventory_id) join film_category using (film_id)
      join category c using (category_id)
    group by 1 order by 2 desc
  intent: |
    {"resource": "Category",
     "select": ["name", {"revenue": "sum(filmCategories.film.inventories.rentals.payments.amount)"}],
     "orderBy": ["revenue desc"]}

- id: prolific-actors
  question: Which actors appear in 35 or more of our films?
  sql: |
    select a.first_name, a.last_name, count(*) from actor a join film_actor using (actor_id)
    group by a.actor_id having count(*) >= 35 order by 3 desc, a.actor_id
  intent: |
    {"resource": "Actor",
     "select": ["firstName", "lastName", {"n": "count(filmActors)"}],
     "having": {"n": {"gte": 35}},
     "orderBy": ["n desc", "actorId"]}

- id: available-now
  question: How many copies of Academy Dinosaur are on the shelf right now, in each store?
  sql: |
    select i.store_id, count(*) from inventory i join film f using (film_id)
    where f.title = 'ACADEMY DINOSAUR'
      and not exists (select from rental r where r.inventory_id = i.inventory_id and r.return_date is null)
    group by 1 order by 1
  intent: |
    {"resource": "Inventory",
     "where": {"film.title": "ACADEMY DINOSAUR", "rentals": {"none": {"returnDate": null}}},
     "groupBy": ["storeId"],
     "aggregate": {"copies": "count()"}}

- id: busiest-weekdays
  question: Which days of the week are busiest for rentals?
  sql: |
    select extract(isodow from rental_date), count(*) from rental group by 1 order by 2 desc, 1
  intent: |
    {"resource": "Rental",
     "groupBy": [{"day": "weekday(rentalDate)"}],
     "aggregate": {"n": "count()"},
     "orderBy": ["n desc"]}

- id: days-kept
  question: How many days do customers keep a film on average, by rating?
  sql: |
    select f.rating::text, avg(extract(epoch from r.return_date - r.rental_date) / 86400)
    from rental r join inventory using (inventory_id) join film f using (film_id) group by 1 order by 2 desc
  intent: |
    {"resource": "Rental",
     "groupBy": ["inventory.film.rating"],
     "aggregate": {"days": "avg(secondsBetween(rentalDate, returnDate)) / 86400"},
     "orderBy": ["days desc"]}

- id: late-returns
  question: What percentage of returned rentals came back later than the film's rental period allows, by store?
  sql: |
    select i.store_id,
      100.0 * count(*) filter (where r.return_date > r.rental_date + f.rental_duration * interval '1 day') / count(*)
    from rental r join inventory i using (inventory_id) join film f using (film_id)
    where r.return_date is not null group by 1 order by 1
  intent: |
    {"resource": "Rental",
     "where": {"returnDate": {"isNull": false}},
     "groupBy": ["inventory.storeId"],
     "aggregate": {"late": "100 * count(returnDate > addDays(rentalDate, inventory.film.rentalDuration)) / count()"}}

- id: revenue-per-customer
  question: In countries with at least twenty customers, what is the revenue per customer?
  sql: |
    select co.country, count(distinct c.customer_id), sum(p.amount) / count(distinct c.customer_id)
    from customer c join address using (address_id) join city using (city_id) join country co using (country_id)
      left join payment p using (customer_id)
    group by 1 having count(distinct c.customer_id) >= 20 order by 3 desc
  intent: |
    {"resource": "Customer",
     "groupBy": ["address.city.country.country"],
     "aggregate": {"n": "count()", "each": "sum(payments.amount) / n"},
     "having": {"n": {"gte": 20}},
     "orderBy": ["each desc"]}

- id: buy-more-copies
  question: Which ten films have the most rentals per copy, so that we should buy more?
  sql: |
    select f.title, count(distinct i.inventory_id), count(r.rental_id)::numeric / count(distinct i.inventory_id)
    from film f join inventory i using (film_id) left join rental r using (inventory_id)
    group by f.film_id order by 3 desc, 1 limit 10
  intent: |
    {"resource": "Film",
     "select": ["title", {"copies": "count(inventories)"}, {"perCopy": "count(inventories.rentals) / count(inventories)"}],
     "orderBy": ["perCopy desc", "title"],
     "limit": 10}

- id: not-paid-back
  question: Which twenty films are furthest from earning back what it would cost to replace their copies?
  sql: |
    select title, earned - cost from (
      select f.title, f.replacement_cost * (select count(*) from inventory i where i.film_id = f.film_id) as cost,
        (select coalesce(sum(p.amount), 0) from payment p join rental using (rental_id) join inventory i using (inventory_id)
         where i.film_id = f.film_id) earned
      from film f) t
    order by 2, 1 limit 20
  intent: |
    {"resource": "Film",
     "select": ["title", {"balance": "sum(inventories.rentals.payments.amount) - replacementCost * count(inventories)"}],
     "orderBy": ["balance", "title"],
     "limit": 20}

- id: horror-not-children
  question: Which customers have rented at least ten horror films but never a G-rated children's film?
  sql: |
    with seen as (
      select r.customer_id, c.name, f.rating, f.film_id from rental r join inventory using (inventory_id)
        join film f using (film_id) join film_category using (film_id) join category c using (category_id))
    select email from customer c
    where (select count(distinct film_id) from seen s where s.customer_id = c.customer_id and name = 'Horror') >= 10
      and not exists (select from seen s where s.customer_id = c.customer_id and name = 'Children' and rating = 'G')
    order by c.customer_id
  intent: |
    {"resource": "Customer",
     "select": ["email"],
     "where": {"expr": "countDistinct(rentals.inventory.filmId, rentals.inventory.film.filmCategories.category.name == 'Horror') >= 10", "rentals": {"none": {"inventory.film": {"rating": "G", "filmCategories": {"some": {"category.name": "Children"}}}}}}}

- id: month-on-month
  question: How did each staff member's takings change from one month to the next?
  sql: |
    select staff_id, m, total, total - lag(total) over (partition by staff_id order by m)
    from (select staff_id, date_trunc('month', payment_date) m, sum(amount) total from payment group by 1, 2) t order by 1, 2
  intent: |
    {"resource": "Payment",
     "groupBy": ["staffId", {"month": "trunc(paymentDate, 'month')"}],
     "aggregate": {"takings": "sum(amount)"},
     "window": {"difference": {"change": "takings", "per": ["staffId"]}}}

- id: top-film-per-genre
  question: What is the most rented film in each genre, ties included?
  sql: |
    select name, title, n from (
      select c.name, f.title, count(*) n, rank() over (partition by c.name order by count(*) desc) place
      from rental join inventory using (inventory_id) join film f using (film_id) join film_category using (film_id)
        join category c using (category_id)
      group by 1, 2) t
    where place = 1 order by 1, 2
  intent: |
    {"resource": "FilmCategory",
     "groupBy": ["category.name", "film.title"],
     "aggregate": {"n": "count(film.inventories.rentals)"},
     "window": {"place": {"rank": "n desc", "per": ["category.name"]}},
     "having": {"place": 1}}
  extra: [place]

- id: latest-rental
  question: For each customer in Japan, what was the last film that they rented, and when?
  sql: |
    select c.email, l.title, l.rental_date
    from customer c join address using (address_id) join city using (city_id) join country co using (country_id)
      left join lateral (
        select f.title, r.rental_date from rental r join inventory using (inventory_id) join film f using (film_id)
        where r.customer_id = c.customer_id order by r.rental_date desc, r.rental_id desc limit 1) l on true
    where co.country = 'Japan' order by c.customer_id
  intent: |
    {"resource": "Customer",
     "where": {"address.city.country.country": "Japan"},
     "select": ["email", {"rentals": {"select": ["inventory.film.title", "rentalDate"], "orderBy": ["rentalDate desc"], "limit": 1}}]}

- id: co-stars
  question: Which five actors have appeared most often alongside Penelope Guiness?
  sql: |
    select a.first_name, a.last_name, count(*) from film_actor fa join actor a using (actor_id)
    where (a.first_name, a.last_name) <> ('PENELOPE', 'GUINESS') and fa.film_id in (
      select film_id from film_actor join actor using (actor_id) where first_name = 'PENELOPE' and last_name = 'GUINESS')
    group by a.actor_id order by 3 desc, a.actor_id limit 5
  intent: |
    {"resource": "FilmActor",
     "where": {"not": {"actor": {"firstName": "PENELOPE", "lastName": "GUINESS"}}, "film": {"filmActors": {"some": {"actor": {"firstName": "PENELOPE", "lastName": "GUINESS"}}}}},
     "groupBy": ["actorId", "actor.firstName", "actor.lastName"],
     "aggregate": {"n": "count()"},
     "orderBy": ["n desc"],
     "limit": 5}
  extra: [actorId]

- id: median-spend
  question: What is the median lifetime spend of a customer, by home store?
  sql: |
    select store_id, percentile_cont(0.5) within group (order by spend) from (
      select c.store_id, sum(p.amount) spend from customer c join payment p using (customer_id) group by c.customer_id) t
    group by 1 order by 1
  intent: |
    {"resource": "Customer",
     "groupBy": ["storeId"],
     "aggregate": {"spend": "median(sum(payments.amount))"}}

- id: retention
  question: Of the customers who rented in May 2022, how many rented again in June?
  sql: |
    select count(*), count(*) filter (where exists (
      select from rental r where r.customer_id = c.customer_id and rental_date >= '2022-06-01' and rental_date < '2022-07-01'))
    from customer c where exists (
      select from rental r where r.customer_id = c.customer_id and rental_date >= '2022-05-01' and rental_date < '2022-06-01')
  intent: |
    {"resource": "Customer",
     "where": {"rentals": {"some": {"rentalDate": {"gte": "2022-05-01T00:00:00Z", "lt": "2022-06-01T00:00:00Z"}}}},
     "aggregate": {"inMay": "count()", "again": "count(rentals.exists(r, year(r.rentalDate) == 2022 && month(r.rentalDate) == 6))"}}

- id: moving-average
  question: Show daily takings for March 2022 with a seven-day moving average, within the month.
  sql: |
    select d, total, avg(total) over (order by d rows 6 preceding) from (
      select payment_date::date d, sum(amount) total from payment
      where payment_date >= '2022-03-01' and payment_date < '2022-04-01' group by 1) t
    order by 1
  intent: |
    {"resource": "Payment", "where": {"paymentDate": {"gte": "2022-03-01", "lt": "2022-04-01"}},
     "groupBy": [{"day": "date(paymentDate)"}], "aggregate": {"total": "sum(amount)"},
     "window": {"week": {"movingAverage": "total", "rows": 7}}}
