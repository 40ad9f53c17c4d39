-- name: load
INSERT INTO invoices_customer (name) SELECT 'Customer ' || n FROM generate_series(1, 1000) AS n;
INSERT INTO invoices_invoice (customer_id, data)
SELECT 1 + mod(abs(hashint4(n)), 1000), jsonb_build_object('number', n, 'lines', (
  SELECT jsonb_agg(jsonb_build_object(
    'product', 'Product ' || mod(n * line, 300), 'price', jsonb_build_object('amount', mod(n + line, 900))
  )) FROM generate_series(1, 5) AS line
))
FROM generate_series(1, {size}) AS n

-- name: line
SELECT invoice.id AS invoice_id, position, name AS customer, line ->> 'product' AS product,
  (line -> 'price' ->> 'amount')::integer AS amount
FROM invoices_invoice AS invoice
JOIN invoices_customer AS customer ON customer.id = customer_id,
  jsonb_array_elements(data -> 'lines') WITH ORDINALITY AS lines (line, position)
