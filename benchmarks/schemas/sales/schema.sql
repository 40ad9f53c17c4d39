-- name: load
-- The lines 1 to 1,000 are one group, and all later ones another. In each, the first line has the
-- largest amount and the second the smallest.
INSERT INTO sales_region (name) VALUES ('South'), ('North');
INSERT INTO sales_customer (region_id) SELECT 1 + (n > 10)::int FROM generate_series(1, 10 + {size} / 100) AS n;
INSERT INTO sales_product (price) SELECT 100 + mod(n * 37, 900) FROM generate_series(1, 1000) AS n;
INSERT INTO sales_order (customer_id, placed_on, void)
SELECT CASE WHEN n <= 200 THEN 1 + mod(n, 10) ELSE 11 + mod(abs(hashint4(n)), {size} / 100) END,
  DATE '2025-01-01' + mod(n, 31), false
FROM generate_series(1, 200 + ({size} + 4) / 5) AS n;
INSERT INTO sales_line (order_id, product_id, quantity)
SELECT 1 + n / 5, 1 + mod(abs(hashint4(n)), 1000),
  CASE WHEN n IN (0, 1000) THEN 10000 WHEN n IN (1, 1001) THEN 0 ELSE 1 + mod(n, 9) END
FROM generate_series(0, 999 + {size}) AS n

-- name: lines
SELECT line.id, region.name AS region, date_trunc('month', placed_on::timestamp)::date AS month,
  order_id, product_id, quantity * price AS amount
FROM sales_line AS line
JOIN sales_product AS product ON product.id = product_id
JOIN sales_order AS o ON o.id = order_id
JOIN sales_customer AS customer ON customer.id = customer_id
JOIN sales_region AS region ON region.id = region_id
WHERE NOT void

-- name: monthlysales
SELECT region, month, count(*) AS lines, sum(amount) AS revenue, round(avg(amount), 4) AS average,
  min(amount) AS smallest, max(amount) AS largest
FROM {lines} AS lines GROUP BY region, month

-- name: monthlyorders
SELECT region, month, count(DISTINCT order_id) AS orders FROM {lines} AS lines GROUP BY region, month

-- name: productsales
SELECT product_id, count(*) AS lines, sum(amount) AS revenue FROM {lines} AS lines GROUP BY product_id
