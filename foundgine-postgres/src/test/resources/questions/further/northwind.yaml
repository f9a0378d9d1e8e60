# Business questions about Microsoft's Northwind sample, written by a language model from the schema, before it had
# read the query language's contract. A question is never dropped or softened. See docs/testing.md.

- id: german-customers
  question: Who are our customers in Germany, and who do I call there?
  sql: |
    select company_name, contact_name, phone from customers where country = 'Germany' order by company_name
  intent: |
    {"resource": "Customers",
     "select": ["companyName", "contactName", "phone"],
     "where": {"country": "Germany"},
     "orderBy": ["companyName"]}

- id: dearest-products
  question: What are our ten most expensive products?
  sql: |
    select product_name, unit_price from products order by unit_price desc, product_id limit 10
  intent: |
    {"resource": "Products",
     "select": ["productName", "unitPrice"],
     "orderBy": ["unitPrice desc", "productId"],
     "limit": 10}

- id: unshipped-orders
  question: Which orders have not shipped yet, and for whom? Most urgent first.
  sql: |
    select o.order_id, c.company_name, o.required_date
    from orders o left join customers c using (customer_id)
    where o.shipped_date is null order by o.required_date, o.order_id
  intent: |
    {"resource": "Orders",
     "select": ["orderId", "customer.companyName", "requiredDate"],
     "where": {"shippedDate": null},
     "orderBy": ["requiredDate"]}

- id: orders-in-1997
  question: How many orders did we take in 1997?
  sql: |
    select count(*) from orders where order_date >= '1997-01-01' and order_date < '1998-01-01'
  intent: |
    {"resource": "Orders",
     "where": {"orderDate": {"between": ["1997-01-01", "1997-12-31"]}},
     "aggregate": {"orders": "count()"}}

- id: reorder
  question: Which products that we still sell need reordering, counting what is already on order, and from whom?
  sql: |
    select p.product_name, p.units_in_stock, p.units_on_order, p.reorder_level, s.company_name
    from products p left join suppliers s using (supplier_id)
    where p.discontinued = 0 and p.units_in_stock + p.units_on_order <= p.reorder_level order by p.product_name
  intent: |
    {"resource": "Products",
     "select": ["productName", "unitsInStock", "unitsOnOrder", "reorderLevel", "supplier.companyName"],
     "where": {"discontinued": 0, "expr": "unitsInStock + unitsOnOrder <= reorderLevel"},
     "orderBy": ["productName"]}

- id: customers-by-country
  question: In which countries do we have at least five customers?
  sql: |
    select country, count(*) from customers group by 1 having count(*) >= 5 order by 2 desc, 1
  intent: |
    {"resource": "Customers",
     "groupBy": ["country"],
     "aggregate": {"n": "count()"},
     "having": {"n": {"gte": 5}},
     "orderBy": ["n desc"]}

- id: never-ordered
  question: Which customers have never placed an order?
  sql: |
    select company_name from customers c
    where not exists (select from orders o where o.customer_id = c.customer_id) order by 1
  intent: |
    {"resource": "Customers",
     "select": ["companyName"],
     "where": {"orders": {"none": {}}},
     "orderBy": ["companyName"]}

- id: invoice
  question: What was on order 10250, and what did each line come to after discount?
  sql: |
    select p.product_name, d.quantity, d.unit_price, d.unit_price * d.quantity * (1 - d.discount)
    from order_details d join products p using (product_id) where d.order_id = 10250 order by d.product_id
  intent: |
    {"resource": "OrderDetails",
     "select": ["product.productName", "quantity", "unitPrice", {"total": "unitPrice * quantity * (1 - discount)"}],
     "where": {"orderId": 10250}}

- id: managers
  question: Who does each employee report to?
  sql: |
    select e.first_name || ' ' || e.last_name, m.first_name || ' ' || m.last_name
    from employees e left join employees m on m.employee_id = e.reports_to order by e.employee_id
  intent: |
    {"resource": "Employees",
     "select": [{"name": "firstName + ' ' + lastName"}, {"manager": "reportsToEmployee.firstName + ' ' + reportsToEmployee.lastName"}]}

- id: stock-value
  question: What is the stock on hand worth, by category?
  sql: |
    select c.category_name, sum(p.unit_price * p.units_in_stock)
    from products p left join categories c using (category_id) group by 1 order by 2 desc
  intent: |
    {"resource": "Products",
     "groupBy": ["category.categoryName"],
     "aggregate": {"worth": "sum(unitPrice * unitsInStock)"},
     "orderBy": ["worth desc"]}

- id: monthly-revenue
  question: What was our revenue in each month of 1997?
  sql: |
    select date_trunc('month', o.order_date)::date, sum(d.unit_price * d.quantity * (1 - d.discount))
    from order_details d join orders o using (order_id)
    where o.order_date between '1997-01-01' and '1997-12-31' group by 1 order by 1
  intent: |
    {"resource": "OrderDetails",
     "where": {"expr": "year(order.orderDate) == 1997"},
     "groupBy": [{"month": "trunc(order.orderDate, 'month')"}],
     "aggregate": {"revenue": "sum(unitPrice * quantity * (1 - discount))"}}

- id: top-customers
  question: Who are our ten biggest customers by revenue, and how many orders did each place?
  sql: |
    select c.company_name, sum(d.unit_price * d.quantity * (1 - d.discount)), count(distinct o.order_id)
    from order_details d join orders o using (order_id) join customers c using (customer_id)
    group by c.customer_id order by 2 desc limit 10
  intent: |
    {"resource": "Customers",
     "select": ["companyName", {"revenue": "sum(orders.orderDetails.unitPrice * orders.orderDetails.quantity * (1 - orders.orderDetails.discount))"}, {"placed": "count(orders)"}],
     "orderBy": ["revenue desc"],
     "limit": 10}

- id: shipper-performance
  question: For each shipper, how many days does an order take to ship on average, and what is the average freight?
  sql: |
    select s.company_name, avg(o.shipped_date - o.order_date), avg(o.freight)
    from orders o join shippers s on s.shipper_id = o.ship_via group by 1 order by 1
  intent: |
    {"resource": "Orders",
     "groupBy": ["shipViaShipper.companyName"],
     "aggregate": {"days": "avg(daysBetween(orderDate, shippedDate))", "averageFreight": "avg(freight)"}}

- id: late-rate
  question: What percentage of each salesperson's shipped orders went out late?
  sql: |
    select e.last_name, 100.0 * count(*) filter (where o.shipped_date > o.required_date) / count(*)
    from orders o join employees e using (employee_id) where o.shipped_date is not null group by 1 order by 2 desc, 1
  intent: |
    {"resource": "Orders",
     "where": {"shippedDate": {"isNull": false}},
     "groupBy": ["employee.lastName"],
     "aggregate": {"late": "100 * count(shippedDate > requiredDate) / count()"},
     "orderBy": ["late desc"]}

- id: category-share
  question: What share of revenue does each category bring in?
  sql: |
    select category_name, revenue, revenue / sum(revenue) over () from (
      select c.category_name, sum(d.unit_price * d.quantity * (1 - d.discount)) revenue
      from order_details d join products p using (product_id) join categories c using (category_id) group by 1) t
    order by 2 desc
  intent: |
    {"resource": "OrderDetails",
     "groupBy": ["product.category.categoryName"],
     "aggregate": {"revenue": "sum(unitPrice * quantity * (1 - discount))"},
     "window": {"part": {"share": "revenue"}},
     "orderBy": ["revenue desc"]}

- id: lapsed-customers
  question: Which customers ordered in 1997 but have not ordered in 1998, and when did we last hear from them?
  sql: |
    select c.company_name, max(o.order_date) from customers c join orders o using (customer_id)
    group by c.customer_id having extract(year from max(o.order_date)) = 1997 order by 2, 1
  intent: |
    {"resource": "Customers",
     "select": ["companyName", {"last": "max(orders.orderDate)"}],
     "where": {"expr": "year(max(orders.orderDate)) == 1997"},
     "orderBy": ["last", "companyName"]}

- id: big-orders
  question: Which orders were worth more than 10,000, and who sold them?
  sql: |
    select o.order_id, e.last_name, sum(d.unit_price * d.quantity * (1 - d.discount))
    from orders o join order_details d using (order_id) left join employees e using (employee_id)
    group by 1, 2 having sum(d.unit_price * d.quantity * (1 - d.discount)) > 10000 order by 3 desc
  intent: |
    {"resource": "Orders",
     "select": ["orderId", "employee.lastName", {"total": "sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount))"}],
     "having": {"total": {"gt": 10000}},
     "orderBy": ["total desc"]}

- id: average-order-value
  question: What is the average order value in each country that we ship to?
  sql: |
    select ship_country, avg(total) from (
      select o.ship_country, sum(d.unit_price * d.quantity * (1 - d.discount)) total
      from orders o join order_details d using (order_id) group by o.order_id) t
    group by 1 order by 2 desc
  intent: |
    {"resource": "Orders",
     "groupBy": ["shipCountry"],
     "aggregate": {"value": "sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)) / count()"},
     "orderBy": ["value desc"]}

- id: discounts-given
  question: How much did each salesperson give away in discounts, in money and as a fraction of their gross sales?
  sql: |
    select e.last_name, sum(d.unit_price * d.quantity * d.discount),
      sum(d.unit_price * d.quantity * d.discount) / sum(d.unit_price * d.quantity)
    from order_details d join orders o using (order_id) join employees e using (employee_id) group by 1 order by 2 desc
  intent: |
    {"resource": "OrderDetails",
     "groupBy": ["order.employee.lastName"],
     "aggregate": {"given": "sum(unitPrice * quantity * discount)", "fraction": "given / sum(unitPrice * quantity)"},
     "orderBy": ["given desc"]}

- id: best-sellers-per-category
  question: What are the three best-selling products in each category, by units?
  sql: |
    select category_name, product_name, units from (
      select c.category_name, p.product_name, sum(d.quantity) units,
        rank() over (partition by c.category_name order by sum(d.quantity) desc) place
      from order_details d join products p using (product_id) join categories c using (category_id) group by 1, 2) t
    where place <= 3 order by 1, 3 desc, 2
  intent: |
    {"resource": "OrderDetails",
     "groupBy": ["product.category.categoryName", "product.productName"],
     "aggregate": {"units": "sum(quantity)"},
     "window": {"place": {"rank": "units desc", "per": ["product.category.categoryName"]}},
     "having": {"place": {"lte": 3}},
     "orderBy": ["product.category.categoryName", "units desc"]}
  extra: [place]

- id: quarterly-growth
  question: How did revenue grow from each quarter to the next, in percent?
  sql: |
    select quarter, revenue, 100 * (revenue / lag(revenue) over (order by quarter) - 1) from (
      select date_trunc('quarter', o.order_date)::date as quarter, sum(d.unit_price * d.quantity * (1 - d.discount)) revenue
      from order_details d join orders o using (order_id) group by 1) t
    order by 1
  intent: |
    {"resource": "OrderDetails", "groupBy": [{"quarter": "trunc(order.orderDate, 'quarter')"}],
     "aggregate": {"revenue": "sum(unitPrice * quantity * (1 - discount))"},
     "window": {"up": {"change": "revenue"}, "percent": "100 * up / (revenue - up)"}}
  extra: [up]

- id: year-to-date
  question: Show cumulative revenue by month, starting again each year.
  sql: |
    select y, m, sum(revenue) over (partition by y order by m) from (
      select extract(year from o.order_date) y, date_trunc('month', o.order_date)::date m,
        sum(d.unit_price * d.quantity * (1 - d.discount)) revenue
      from order_details d join orders o using (order_id) group by 1, 2) t
    order by 2
  intent: |
    {"resource": "OrderDetails",
     "groupBy": [{"year": "year(order.orderDate)"}, {"month": "trunc(order.orderDate, 'month')"}],
     "aggregate": {"revenue": "sum(unitPrice * quantity * (1 - discount))"},
     "window": {"soFar": {"runningTotal": "revenue", "per": ["year"]}}}
  extra: [revenue]

- id: above-category-average
  question: Which products cost more than the average of their category?
  sql: |
    select p.product_name, p.unit_price from products p
    where p.unit_price > (select avg(unit_price) from products q where q.category_id = p.category_id) order by 1
  intent: |
    {"resource": "Products",
     "select": ["productName", "unitPrice"],
     "where": {"expr": "unitPrice > avg(category.products.unitPrice)"},
     "orderBy": ["productName"]}

- id: year-against-year
  question: Put each salesperson's revenue for 1997 and 1998 side by side.
  sql: |
    select e.last_name,
      sum(d.unit_price * d.quantity * (1 - d.discount)) filter (where extract(year from o.order_date) = 1997),
      sum(d.unit_price * d.quantity * (1 - d.discount)) filter (where extract(year from o.order_date) = 1998)
    from order_details d join orders o using (order_id) join employees e using (employee_id) group by 1 order by 1
  intent: |
    {"resource": "OrderDetails",
     "groupBy": ["order.employee.lastName"],
     "aggregate": {"in1997": "sum(unitPrice * quantity * (1 - discount), year(order.orderDate) == 1997)", "in1998": "sum(unitPrice * quantity * (1 - discount), year(order.orderDate) == 1998)"}}

- id: bought-with-chai
  question: Which five products are most often ordered together with Chai?
  sql: |
    select p.product_name, count(*) from order_details d join products p using (product_id)
    where p.product_name <> 'Chai' and d.order_id in (
      select order_id from order_details join products using (product_id) where product_name = 'Chai')
    group by 1 order by 2 desc, 1 limit 5
  intent: |
    {"resource": "OrderDetails",
     "where": {"product.productName": {"ne": "Chai"}, "order": {"orderDetails": {"some": {"product.productName": "Chai"}}}},
     "groupBy": ["product.productName"],
     "aggregate": {"n": "count()"},
     "orderBy": ["n desc"],
     "limit": 5}

- id: new-customers
  question: How many new customers did we win each quarter, going by their first order?
  sql: |
    select date_trunc('quarter', first_order)::date, count(*)
    from (select min(order_date) first_order from orders group by customer_id) t group by 1 order by 1
  intent: |
    {"resource": "Customers",
     "where": {"orders": {"some": {}}},
     "groupBy": [{"quarter": "trunc(min(orders.orderDate), 'quarter')"}],
     "aggregate": {"won": "count()"}}

- id: every-category
  question: Which customers have bought from all eight of our categories?
  sql: |
    select c.company_name
    from customers c join orders o using (customer_id) join order_details d using (order_id) join products p using (product_id)
    group by c.customer_id having count(distinct p.category_id) = 8 order by 1
  intent: |
    {"resource": "Customers",
     "select": ["companyName"],
     "where": {"expr": "countDistinct(orders.orderDetails.product.categoryId) == 8"},
     "orderBy": ["companyName"]}

- id: fullers-organisation
  question: Who works under Andrew Fuller, directly or not?
  sql: |
    with recursive team as (
      select e.*, array[e.last_name::text] as path from employees e join employees m on m.employee_id = e.reports_to where m.last_name = 'Fuller'
      union all select e.*, t.path || e.last_name::text from employees e join team t on e.reports_to = t.employee_id)
    select last_name, title from team order by path
  intent: |
    {"resource": "Employees",
     "where": {"lastName": "Fuller"},
     "select": [{"employees": {"select": ["lastName", "title"], "orderBy": ["lastName"], "recurse": 8}}]}

- id: order-size-bands
  question: How many orders are small (under 500), medium (under 2,000) and large?
  sql: |
    select case when total < 500 then 'small' when total < 2000 then 'medium' else 'large' end, count(*)
    from (select sum(unit_price * quantity * (1 - discount)) total from order_details group by order_id) t
    group by 1 order by 1
  intent: |
    {"resource": "Orders",
     "groupBy": [{"band": "sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)) < 500 ? 'small' : sum(orderDetails.unitPrice * orderDetails.quantity * (1 - orderDetails.discount)) < 2000 ? 'medium' : 'large'"}],
     "aggregate": {"n": "count()"}}

- id: reorder-gap
  question: Among customers with at least ten orders, which five have had the longest silence between two orders, and how many days was it?
  sql: |
    select c.company_name, max(gap) from (
      select customer_id, order_date - lag(order_date) over (partition by customer_id order by order_date, order_id) gap
      from orders) t join customers c using (customer_id)
    group by c.customer_id having count(*) >= 10 order by 2 desc, 1 limit 5
  intent: |
    {"resource": "Orders",
     "groupBy": ["customer.companyName"],
     "aggregate": {"silence": "max(daysBetween(max(customer.orders.orderDate, customer.orders.orderDate < orderDate), orderDate))"},
     "having": {"expr": "count() >= 10"},
     "orderBy": ["silence desc"],
     "limit": 5}
