-- name: load
-- Account 1 and forum 1 have 1,000 rows. Account 2 and forum 2 have the rest.
INSERT INTO ledger_leg (account, moment, amount)
SELECT part, n, mod(hashint4(n), 1000)
FROM (VALUES (1, 1000), (2, {size})) AS parts (part, size), generate_series(1, size) AS n;
INSERT INTO ledger_post (forum, votes)
SELECT part, mod(abs(hashint4(n)), 100000)
FROM (VALUES (1, 1000), (2, {size})) AS parts (part, size), generate_series(1, size) AS n

-- name: statement
SELECT id AS leg_id, account, sum(amount) OVER (PARTITION BY account ORDER BY moment, id) AS balance
FROM ledger_leg

-- name: toppost
SELECT * FROM (
  SELECT id AS post_id, forum, row_number() OVER (PARTITION BY forum ORDER BY votes DESC, id) AS place
  FROM ledger_post
) AS ranked WHERE place <= 3
