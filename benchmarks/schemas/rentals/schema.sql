-- name: load
-- Every tenth store has stock and rentals, but no payment.
INSERT INTO rentals_country (name) SELECT 'Country ' || n FROM generate_series(1, 100) AS n;
INSERT INTO rentals_city (country_id, name) SELECT 1 + mod(n, 100), 'City ' || n FROM generate_series(1, 600) AS n;
INSERT INTO rentals_address (city_id) SELECT 1 + mod(n * 7, 600) FROM generate_series(1, 500 + {size} / 10) AS n;
INSERT INTO rentals_store (address_id, name) SELECT n, 'Store ' || n FROM generate_series(1, 500) AS n;
INSERT INTO rentals_customer (address_id, name) SELECT 500 + n, 'Customer ' || n FROM generate_series(1, {size} / 10) AS n;
INSERT INTO rentals_film (title) SELECT 'Film ' || n FROM generate_series(1, 1000) AS n;
INSERT INTO rentals_inventory (store_id, film_id)
SELECT 1 + mod(n, 500), 1 + mod(abs(hashint4(n)), 1000) FROM generate_series(1, {size} / 4) AS n;
INSERT INTO rentals_rental (inventory_id, customer_id)
SELECT 1 + mod(abs(hashint4(n)), {size} / 4), 1 + mod(abs(hashint4(-n)), {size} / 10) FROM generate_series(1, {size}) AS n;
INSERT INTO rentals_payment (rental_id, amount)
SELECT id, 99 + 100 * mod(id * n, 7) FROM rentals_rental, generate_series(1, 2) AS n
WHERE mod(inventory_id, 10) <> 0 ORDER BY id

-- name: grouped
SELECT rental.id, film.title, store_city.name, store_country.name, customer.name, home_country.name, paid.amount
FROM rentals_rental AS rental
JOIN rentals_inventory AS inventory ON inventory.id = rental.inventory_id
JOIN rentals_film AS film ON film.id = inventory.film_id
JOIN rentals_store AS store ON store.id = inventory.store_id
JOIN rentals_address AS store_address ON store_address.id = store.address_id
JOIN rentals_city AS store_city ON store_city.id = store_address.city_id
JOIN rentals_country AS store_country ON store_country.id = store_city.country_id
JOIN rentals_customer AS customer ON customer.id = rental.customer_id
JOIN rentals_address AS home ON home.id = customer.address_id
JOIN rentals_city AS home_city ON home_city.id = home.city_id
JOIN rentals_country AS home_country ON home_country.id = home_city.country_id
LEFT JOIN (SELECT rental_id, sum(amount) AS amount FROM rentals_payment GROUP BY rental_id) AS paid
  ON paid.rental_id = rental.id

-- name: branches_first
WITH place AS MATERIALIZED (
  SELECT address.id, city.name AS city, country.name AS country FROM rentals_address AS address
  JOIN rentals_city AS city ON city.id = city_id JOIN rentals_country AS country ON country.id = country_id
), stock AS MATERIALIZED (
  SELECT inventory.id, title, city, country FROM rentals_inventory AS inventory
  JOIN rentals_film AS film ON film.id = film_id JOIN rentals_store AS store ON store.id = store_id
  JOIN place ON place.id = address_id
), person AS MATERIALIZED (
  SELECT customer.id, name, country FROM rentals_customer AS customer JOIN place ON place.id = address_id
)
SELECT rental.id, title, stock.city, stock.country, person.name, person.country, paid.amount
FROM rentals_rental AS rental JOIN stock ON stock.id = inventory_id JOIN person ON person.id = customer_id
LEFT JOIN (SELECT rental_id, sum(amount) AS amount FROM rentals_payment GROUP BY rental_id) AS paid
  ON paid.rental_id = rental.id

-- name: paid_stores
-- What filter(…).distinct() sends.
SELECT DISTINCT store.id, store.name FROM rentals_store AS store
JOIN rentals_inventory AS inventory ON inventory.store_id = store.id
JOIN rentals_rental AS rental ON rental.inventory_id = inventory.id
JOIN rentals_payment AS payment ON payment.rental_id = rental.id
