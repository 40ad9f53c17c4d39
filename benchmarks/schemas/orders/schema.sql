-- name: load
INSERT INTO orders_customer (name) SELECT 'Customer ' || n FROM generate_series(1, {size} / 20) AS n;
INSERT INTO orders_product (price) SELECT 100 + mod(n * 37, 900) FROM generate_series(1, 1000) AS n;
INSERT INTO orders_label (name) SELECT 'label ' || n FROM generate_series(1, 40) AS n;
INSERT INTO orders_order (customer_id, number)
SELECT 1 + mod(abs(hashint4(n)), {size} / 20), n FROM generate_series(1, {size}) AS n;
INSERT INTO orders_order_labels (order_id, label_id)
SELECT n, unnest(ARRAY[1 + mod(n, 29), 30 + mod(n, 11)]) FROM generate_series(1, {size}) AS n;
INSERT INTO orders_line (order_id, product_id, quantity)
SELECT 1 + n / 5, 1 + mod(abs(hashint4(n)), 1000), 1 + mod(n, 9) FROM generate_series(0, 5 * {size} - 1) AS n

-- name: grouped
SELECT o.id, o.number, customer.name, lines.total, coalesce(labels.names, '{}')
FROM orders_order AS o
JOIN orders_customer AS customer ON customer.id = o.customer_id
LEFT JOIN (
  SELECT order_id, sum(quantity * price) AS total
  FROM orders_line JOIN orders_product AS product ON product.id = product_id GROUP BY order_id
) AS lines ON lines.order_id = o.id
LEFT JOIN (
  SELECT order_id, array_agg(name ORDER BY name) AS names
  FROM orders_order_labels JOIN orders_label AS label ON label.id = label_id GROUP BY order_id
) AS labels ON labels.order_id = o.id

-- name: correlated
SELECT o.id, o.number, customer.name,
  (SELECT sum(quantity * price) FROM orders_line JOIN orders_product AS product ON product.id = product_id
   WHERE order_id = o.id),
  ARRAY(SELECT name FROM orders_order_labels JOIN orders_label AS label ON label.id = label_id
        WHERE order_id = o.id ORDER BY name)
FROM orders_order AS o JOIN orders_customer AS customer ON customer.id = o.customer_id

-- name: one_entry_for_each_key
-- The outbox as a transaction for each change would have left it, which takes minutes to do.
WITH taken AS (DELETE FROM flatten_outbox RETURNING *)
INSERT INTO flatten_outbox ("table", lane, route, keys, size, captured, created_at)
SELECT "table", 0, route, ARRAY[key], 1, true, clock_timestamp() FROM taken, unnest(keys) AS key
