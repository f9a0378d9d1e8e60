# Business questions about the Northwind sample. A language model wrote them and their SQL from the database
# alone, knowing nothing of the intent language. Times are in UTC. See docs/testing.md.

- id: customer-contact
  question: Who is our contact at Around the Horn? Give the contact name, job title and phone.
  sql: |
    select contact_name, contact_title, phone from customers
    where company_name = 'Around the Horn' order by customer_id
  intent: |
    {"resource": "Customers",
     "select": ["contactName", "contactTitle", "phone"],
     "where": {"companyName": "Around the Horn"}}

- id: order-status
  question: A customer is asking about order 11019. Show its order date, required date, shipped date and carrier name.
  sql: |
    select o.order_date, o.required_date, o.shipped_date, s.company_name as carrier
    from orders o join shippers s on s.shipper_id = o.ship_via where o.order_id = 11019
  intent: |
    {"resource": "Orders",
     "select": ["orderDate", "requiredDate", "shippedDate", "shipViaShipper.companyName"],
     "where": {"orderId": 11019}}

- id: order-lines
  question: >-
    What was on order 10847? Show product name, unit price charged, quantity and line total after discount
    (2 decimals), by product name.
  sql: |
    select p.product_name, d.unit_price::numeric as unit_price, d.quantity,
      round(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric), 2) as line_total
    from order_details d join products p using (product_id) where d.order_id = 10847
    order by p.product_name, p.product_id
  intent: |
    {"resource": "OrderDetails",
     "select": ["product.productName",
                "unitPrice",
                "quantity",
                {"total": "round(unitPrice * quantity * (1 - discount), 2)"}],
     "where": {"orderId": 10847},
     "orderBy": ["product.productName"]}

- id: german-customers
  question: List our customers in Germany with company name, contact name, city and phone, by city then company name.
  sql: |
    select company_name, contact_name, city, phone from customers where country = 'Germany'
    order by city, company_name, customer_id
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "city", "phone"],
     "where": {"country": "Germany"},
     "orderBy": ["city", "companyName"]}

- id: seafood-price-list
  question: >-
    Send me the Seafood price list, leaving out discontinued products: product name, pack size and list price,
    by product name.
  sql: |
    select p.product_name, p.quantity_per_unit, p.unit_price::numeric as list_price
    from products p join categories c using (category_id)
    where c.category_name = 'Seafood' and p.discontinued = 0 order by p.product_name, p.product_id
  intent: |
    {"resource": "Products",
     "select": ["productName", "quantityPerUnit", "unitPrice"],
     "where": {"category.categoryName": "Seafood", "discontinued": 0},
     "orderBy": ["productName"]}

- id: april-headline
  question: >-
    For orders placed in April 1998, what were the number of orders, the revenue (after discount, no freight) and
    the average revenue per order? Money to 2 decimals.
  sql: |
    select count(*) as orders, round(sum(revenue), 2) as revenue, round(avg(revenue), 2) as average_order
    from (
      select o.order_id, sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)) as revenue
      from orders o join order_details d using (order_id)
      where o.order_date between '1998-04-01' and '1998-04-30' group by o.order_id) x
  intent: |
    {"resource": "Orders",
     "where": {"orderDate": {"between": ["1998-04-01", "1998-04-30"]}},
     "aggregate": {"orders": "count()",
                   "revenue": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)",
                   "average": "round(avg(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount))), 2)"}}

- id: monthly-revenue-1997
  question: >-
    What was revenue (after discount, no freight, 2 decimals) in each month of 1997, by order date? Show the first
    day of the month and revenue, oldest first.
  sql: |
    select date_trunc('month', o.order_date)::date as month,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)), 2) as revenue
    from orders o join order_details d using (order_id)
    where o.order_date between '1997-01-01' and '1997-12-31' group by 1 order by 1
  intent: |
    {"resource": "Orders",
     "where": {"orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": [{"month": "trunc(orderDate, 'month')"}],
     "aggregate": {"revenue": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)"},
     "orderBy": ["month"]}

- id: top-customers-1997
  question: >-
    Who were our ten biggest customers by revenue after discount on orders placed in 1997? Show company name,
    country and revenue (2 decimals), biggest first, ties by name.
  sql: |
    select c.company_name, c.country,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)), 2) as revenue
    from customers c join orders o using (customer_id) join order_details d using (order_id)
    where o.order_date between '1997-01-01' and '1997-12-31'
    group by c.customer_id order by revenue desc, c.company_name limit 10
  intent: |
    {"resource": "Orders",
     "where": {"orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": ["customer.companyName", "customer.country"],
     "aggregate": {"revenue": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)"},
     "orderBy": ["revenue desc", "customer.companyName"],
     "limit": 10}

- id: rep-results-q1
  question: >-
    How did each salesperson do on orders placed in Q1 1998? Show first name, last name, number of orders and
    revenue after discount (2 decimals), highest revenue first.
  sql: |
    select e.first_name, e.last_name, count(distinct o.order_id) as orders,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)), 2) as revenue
    from employees e join orders o using (employee_id) join order_details d using (order_id)
    where o.order_date between '1998-01-01' and '1998-03-31'
    group by e.employee_id order by revenue desc, e.employee_id
  intent: |
    {"resource": "Orders",
     "where": {"orderDate": {"between": ["1998-01-01", "1998-03-31"]}},
     "groupBy": ["employee.firstName", "employee.lastName"],
     "aggregate": {"orders": "count()",
                   "revenue": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)"},
     "orderBy": ["revenue desc"]}

- id: category-share
  question: >-
    How does revenue after discount on 1997 orders split by category? Show category name, revenue (2 decimals) and
    percent of the total (1 decimal), biggest first.
  sql: |
    with x as (
      select c.category_name, sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)) as r
      from orders o join order_details d using (order_id) join products p using (product_id)
      join categories c using (category_id)
      where o.order_date between '1997-01-01' and '1997-12-31' group by 1)
    select category_name, round(r, 2) as revenue, round(100 * r / sum(r) over (), 1) as percent
    from x order by r desc, category_name
  extra: [part]
  intent: |
    {"resource": "OrderDetails",
     "where": {"order.orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": ["product.category.categoryName"],
     "aggregate": {"revenue": "round(sum(unitPrice * quantity * (1 - discount)), 2)"},
     "window": {"part": {"share": "revenue"}, "percent": "round(100 * part, 1)"},
     "orderBy": ["revenue desc"]}

- id: best-sellers-april
  question: >-
    Which ten products sold the most units on orders placed in April 1998? Show product name and units, most first,
    ties by name.
  sql: |
    select p.product_name, sum(d.quantity) as units
    from orders o join order_details d using (order_id) join products p using (product_id)
    where o.order_date between '1998-04-01' and '1998-04-30'
    group by p.product_id order by units desc, p.product_name limit 10
  intent: |
    {"resource": "OrderDetails",
     "where": {"order.orderDate": {"between": ["1998-04-01", "1998-04-30"]}},
     "groupBy": ["product.productName"],
     "aggregate": {"units": "sum(quantity)"},
     "orderBy": ["units desc", "product.productName"],
     "limit": 10}

- id: unshipped-orders
  question: >-
    Which orders have not shipped yet? Show order number, customer company, order date and required date, earliest
    required date first, then order number.
  sql: |
    select o.order_id, c.company_name, o.order_date, o.required_date
    from orders o join customers c using (customer_id) where o.shipped_date is null
    order by o.required_date, o.order_id
  intent: |
    {"resource": "Orders",
     "select": ["orderId", "customer.companyName", "orderDate", "requiredDate"],
     "where": {"shippedDate": null},
     "orderBy": ["requiredDate"]}

- id: late-shipments-1998
  question: >-
    Which orders shipped in 1998 went out after their required date? Show order number, customer company, carrier
    name and days late, worst first, then order number.
  sql: |
    select o.order_id, c.company_name, s.company_name as carrier, o.shipped_date - o.required_date as days_late
    from orders o join customers c using (customer_id) join shippers s on s.shipper_id = o.ship_via
    where o.shipped_date between '1998-01-01' and '1998-12-31' and o.shipped_date > o.required_date
    order by days_late desc, o.order_id
  intent: |
    {"resource": "Orders",
     "select": ["orderId",
                "customer.companyName",
                "shipViaShipper.companyName",
                {"late": "daysBetween(requiredDate, shippedDate)"}],
     "where": {"shippedDate": {"between": ["1998-01-01", "1998-12-31"]}, "late": {"gt": 0}},
     "orderBy": ["late desc", "orderId"]}

- id: carrier-scorecard
  question: >-
    Compare the carriers we used for orders shipped in 1997. Show carrier name, shipments, total freight (2 decimals),
    average days from order to shipment and percent shipped by the required date (both 1 decimal), by carrier name.
  sql: |
    select s.company_name, count(*) as shipments, round(sum(o.freight::numeric), 2) as freight,
      round(avg(o.shipped_date - o.order_date), 1) as average_days,
      round(100.0 * count(*) filter (where o.shipped_date <= o.required_date) / count(*), 1) as on_time_percent
    from orders o join shippers s on s.shipper_id = o.ship_via
    where o.shipped_date between '1997-01-01' and '1997-12-31' group by s.shipper_id order by s.company_name
  intent: |
    {"resource": "Orders",
     "where": {"shippedDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": ["shipViaShipper.companyName"],
     "aggregate": {"shipments": "count()",
                   "cost": "round(sum(freight), 2)",
                   "days": "round(avg(daysBetween(orderDate, shippedDate)), 1)",
                   "onTime": "round(100 * count(shippedDate <= requiredDate) / shipments, 1)"}}

- id: reorder-list
  question: >-
    What do we need to reorder? List products not discontinued whose stock plus units on order is at or below the
    reorder level: product name, stock, units on order, reorder level, supplier name and phone, by product name.
  sql: |
    select p.product_name, p.units_in_stock, p.units_on_order, p.reorder_level, s.company_name, s.phone
    from products p join suppliers s using (supplier_id)
    where p.discontinued = 0 and p.units_in_stock + p.units_on_order <= p.reorder_level order by p.product_name
  intent: |
    {"resource": "Products",
     "select": ["productName",
                "unitsInStock",
                "unitsOnOrder",
                "reorderLevel",
                "supplier.companyName",
                "supplier.phone"],
     "where": {"discontinued": 0, "expr": "unitsInStock + unitsOnOrder <= reorderLevel"},
     "orderBy": ["productName"]}

- id: stock-value
  question: >-
    What is our stock worth at list price in each category, discontinued products included? Show category name,
    units in stock and value (2 decimals), highest value first.
  sql: |
    select c.category_name, sum(p.units_in_stock) as units,
      round(sum(p.unit_price::numeric * p.units_in_stock), 2) as stock_value
    from products p join categories c using (category_id) group by 1 order by stock_value desc, 1
  intent: |
    {"resource": "Products",
     "groupBy": ["category.categoryName"],
     "aggregate": {"units": "sum(unitsInStock)", "value": "round(sum(unitPrice * unitsInStock), 2)"},
     "orderBy": ["value desc"]}

- id: discontinued-in-stock
  question: Which discontinued products do we still hold? Show product name and units in stock, most first, then name.
  sql: |
    select product_name, units_in_stock from products where discontinued = 1 and units_in_stock > 0
    order by units_in_stock desc, product_name
  intent: |
    {"resource": "Products",
     "select": ["productName", "unitsInStock"],
     "where": {"discontinued": 1, "unitsInStock": {"gt": 0}},
     "orderBy": ["unitsInStock desc", "productName"]}

- id: lapsed-customers
  question: >-
    Which customers ordered in 1997 but have not ordered since? Show company name, contact name, phone and last
    order date, longest silent first, then company name.
  sql: |
    select c.company_name, c.contact_name, c.phone, max(o.order_date) as last_order
    from customers c join orders o using (customer_id) group by c.customer_id
    having max(o.order_date) between '1997-01-01' and '1997-12-31' order by last_order, c.company_name
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "phone", {"last": "max(orders.orderDate)"}],
     "where": {"last": {"between": ["1997-01-01", "1997-12-31"]}},
     "orderBy": ["last", "companyName"]}

- id: never-ordered
  question: Which customers have never placed an order? Show company name, contact name and phone, by company name.
  sql: |
    select c.company_name, c.contact_name, c.phone from customers c
    where not exists (select 1 from orders o where o.customer_id = c.customer_id) order by c.company_name
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "phone"],
     "where": {"orders": {"none": {}}},
     "orderBy": ["companyName"]}

- id: discounts-by-rep
  question: >-
    How much did each salesperson give away in discounts on 1997 orders? Show last name, discount amount (2 decimals)
    and discount as a percent of their sales before discount (1 decimal), largest amount first.
  sql: |
    select e.last_name, round(sum(d.unit_price::numeric * d.quantity * d.discount::numeric), 2) as discount_amount,
      round(100 * sum(d.unit_price::numeric * d.quantity * d.discount::numeric)
        / sum(d.unit_price::numeric * d.quantity), 1) as discount_percent
    from employees e join orders o using (employee_id) join order_details d using (order_id)
    where o.order_date between '1997-01-01' and '1997-12-31'
    group by e.employee_id order by discount_amount desc, e.last_name
  intent: |
    {"resource": "OrderDetails",
     "where": {"order.orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": ["order.employee.lastName"],
     "aggregate": {"amount": "round(sum(unitPrice * quantity * discount), 2)",
                   "percent": "round(100 * amount / sum(unitPrice * quantity), 1)"},
     "orderBy": ["amount desc"]}

- id: country-q1-comparison
  question: >-
    Compare revenue after discount on orders placed in Q1 1997 and Q1 1998 by ship-to country, for countries with
    orders in either. Show country, each quarter's revenue (0 if none) and the change, to 2 decimals, biggest gain
    first.
  sql: |
    with l as (
      select o.ship_country, extract(year from o.order_date) as y,
        d.unit_price::numeric * d.quantity * (1 - d.discount::numeric) as r
      from orders o join order_details d using (order_id)
      where o.order_date between '1997-01-01' and '1997-03-31' or o.order_date between '1998-01-01' and '1998-03-31'),
    x as (
      select ship_country, coalesce(sum(r) filter (where y = 1997), 0) as a,
        coalesce(sum(r) filter (where y = 1998), 0) as b from l group by 1)
    select ship_country, round(a, 2) as q1_1997, round(b, 2) as q1_1998, round(b - a, 2) as change
    from x order by b - a desc, ship_country
  intent: |
    {"resource": "OrderDetails",
     "where": {"expr": "quarter(order.orderDate) == 1 && year(order.orderDate) in [1997, 1998]"},
     "groupBy": ["order.shipCountry"],
     "aggregate": {"before": "round(sum(unitPrice * quantity * (1 - discount), year(order.orderDate) == 1997), 2)",
                   "after": "round(sum(unitPrice * quantity * (1 - discount), year(order.orderDate) == 1998), 2)",
                   "gain": "round(sum(unitPrice * quantity * (1 - discount) * (year(order.orderDate) == 1998 ? 1 : -1)), 2)"},
     "orderBy": ["gain desc"]}

- id: large-orders
  question: >-
    Which orders placed in 1998 were worth more than 10,000 after discount, without freight? Show order number, order
    date, customer company and value (2 decimals), largest first.
  sql: |
    select o.order_id, o.order_date, c.company_name,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)), 2) as order_value
    from orders o join customers c using (customer_id) join order_details d using (order_id)
    where o.order_date between '1998-01-01' and '1998-12-31' group by o.order_id, c.customer_id
    having sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)) > 10000
    order by order_value desc, o.order_id
  intent: |
    {"resource": "Orders",
     "select": ["orderId",
                "orderDate",
                "customer.companyName",
                {"value": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)"}],
     "where": {"orderDate": {"between": ["1998-01-01", "1998-12-31"]}, "value": {"gt": 10000}},
     "orderBy": ["value desc"]}

- id: customer-statement
  question: >-
    Prepare a statement of Ernst Handel's orders shipped in 1998: order number, shipped date, goods value after
    discount, freight and the total of the two (2 decimals), by shipped date then order number.
  sql: |
    select o.order_id, o.shipped_date,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)), 2) as goods,
      round(o.freight::numeric, 2) as freight,
      round(sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)) + o.freight::numeric, 2) as total
    from orders o join customers c using (customer_id) join order_details d using (order_id)
    where c.company_name = 'Ernst Handel' and o.shipped_date between '1998-01-01' and '1998-12-31'
    group by o.order_id order by o.shipped_date, o.order_id
  intent: |
    {"resource": "Orders",
     "select": ["orderId",
                "shippedDate",
                {"goods": "round(sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)), 2)"},
                "freight",
                {"total": "goods + freight"}],
     "where": {"customer.companyName": "Ernst Handel", "shippedDate": {"between": ["1998-01-01", "1998-12-31"]}},
     "orderBy": ["shippedDate"]}

- id: supplier-recall
  question: >-
    Tokyo Traders has flagged a quality problem. Which customers were shipped any of their products in March or
    April 1998? Show company name, contact name and phone, each customer once, by company name.
  sql: |
    select distinct c.company_name, c.contact_name, c.phone
    from customers c join orders o using (customer_id) join order_details d using (order_id)
    join products p using (product_id) join suppliers s using (supplier_id)
    where s.company_name = 'Tokyo Traders' and o.shipped_date between '1998-03-01' and '1998-04-30' order by 1, 2, 3
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "phone"],
     "where": {"orders": {"some": {"shippedDate": {"between": ["1998-03-01", "1998-04-30"]}, "orderDetails": {"some": {"product.supplier.companyName": "Tokyo Traders"}}}}},
     "orderBy": ["companyName"]}

- id: reporting-lines
  question: >-
    Who reports to whom? Show every employee's first name, last name, title and manager's last name (empty if none),
    by employee last name.
  sql: |
    select e.first_name, e.last_name, e.title, m.last_name as manager
    from employees e left join employees m on m.employee_id = e.reports_to order by e.last_name, e.employee_id
  intent: |
    {"resource": "Employees",
     "select": ["firstName", "lastName", "title", "reportsToEmployee.lastName"],
     "orderBy": ["lastName"]}

- id: stock-shortfall
  question: >-
    For which products do unshipped orders need more units than we have in stock? Show product name, units needed,
    units in stock and shortfall, biggest shortfall first, then name.
  sql: |
    select p.product_name, sum(d.quantity) as needed, p.units_in_stock, sum(d.quantity) - p.units_in_stock as shortfall
    from orders o join order_details d using (order_id) join products p using (product_id)
    where o.shipped_date is null group by p.product_id having sum(d.quantity) > p.units_in_stock
    order by shortfall desc, p.product_name
  intent: |
    {"resource": "Products",
     "select": ["productName",
                {"needed": "sum(orderDetails.quantity, orderDetails.order.shippedDate == null)"},
                "unitsInStock",
                {"short": "needed - unitsInStock"}],
     "where": {"short": {"gt": 0}},
     "orderBy": ["short desc", "productName"]}

- id: beverages-not-dairy
  question: >-
    For a cheese promotion, which customers ordered Beverages in 1998 but no Dairy Products that year? Show company
    name, contact name and country, by company name.
  sql: |
    select c.company_name, c.contact_name, c.country
    from customers c join orders o using (customer_id) join order_details d using (order_id)
    join products p using (product_id) join categories g using (category_id)
    where o.order_date between '1998-01-01' and '1998-12-31' group by c.customer_id
    having bool_or(g.category_name = 'Beverages') and not bool_or(g.category_name = 'Dairy Products')
    order by c.company_name
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "country"],
     "where": {"orders": {"some": {"orderDate": {"between": ["1998-01-01", "1998-12-31"]}, "orderDetails": {"some": {"product.category.categoryName": "Beverages"}}}, "none": {"orderDate": {"between": ["1998-01-01", "1998-12-31"]}, "orderDetails": {"some": {"product.category.categoryName": "Dairy Products"}}}}},
     "orderBy": ["companyName"]}

- id: top-three-per-category
  question: >-
    What were the top three products in each category by revenue after discount on 1997 orders? Show category name,
    product name and revenue (2 decimals), by category then highest revenue, ties by product name.
  sql: |
    with x as (
      select c.category_name, p.product_name,
        sum(d.unit_price::numeric * d.quantity * (1 - d.discount::numeric)) as r
      from orders o join order_details d using (order_id) join products p using (product_id)
      join categories c using (category_id)
      where o.order_date between '1997-01-01' and '1997-12-31' group by 1, 2)
    select category_name, product_name, round(r, 2) as revenue
    from (select *, row_number() over (partition by category_name order by r desc, product_name) as n from x) y
    where n <= 3 order by category_name, n
  extra: [place]
  intent: |
    {"resource": "OrderDetails",
     "where": {"order.orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "groupBy": [{"category": "product.category.categoryName"}, {"name": "product.productName"}],
     "aggregate": {"revenue": "round(sum(unitPrice * quantity * (1 - discount)), 2)"},
     "window": {"place": {"rank": ["revenue desc", "name"], "per": ["category"]}},
     "having": {"place": {"lte": 3}},
     "orderBy": ["category", "place"]}

- id: bought-together
  question: >-
    Which pairs of products have been on the same order at least six times, over all our history? Show the two names
    (alphabetically earlier one first) and the number of orders, most first, then by the names.
  sql: |
    select p.product_name as product_a, q.product_name as product_b, count(*) as orders
    from order_details a join order_details b using (order_id)
    join products p on p.product_id = a.product_id join products q on q.product_id = b.product_id
    where p.product_name < q.product_name group by 1, 2 having count(*) >= 6 order by 3 desc, 1, 2
  intent: |
    {"resource": "OrderDetails",
     "groupBy": [{"first": "product.productName"}, {"second": "order.orderDetails.product.productName"}],
     "aggregate": {"orders": "count()"},
     "having": {"expr": "first < second && orders >= 6"},
     "orderBy": ["orders desc", "first", "second"]}

- id: new-customer-repeat
  question: >-
    For each quarter in which we won new customers (first ever order), how many did we win and how many of them
    ordered again 1 to 90 days after that first order? Show the quarter's first day and both counts, oldest first.
  sql: |
    with f as (select customer_id, min(order_date) as first_order from orders group by 1)
    select date_trunc('quarter', first_order)::date as quarter, count(*) as new_customers,
      count(*) filter (where exists (
        select 1 from orders o
        where o.customer_id = f.customer_id and o.order_date - f.first_order between 1 and 90)) as ordered_again
    from f group by 1 order by 1
  intent: |
    {"resource": "Customers",
     "where": {"orders": {"some": {}}},
     "groupBy": [{"won": "trunc(min(orders.orderDate), 'quarter')"}],
     "aggregate": {"new": "count()",
                   "again": "count(orders.exists(o, o.orderDate > min(orders.orderDate) && daysBetween(min(orders.orderDate), o.orderDate) <= 90))"},
     "orderBy": ["won"]}
