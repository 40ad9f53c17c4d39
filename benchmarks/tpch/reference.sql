-- The 22 questions, put to the source tables. Where TPC-H leaves a tie open, a key breaks it.

-- name: q1
SELECT return_flag, status, sum(quantity), sum(price), sum(price * (1 - discount)),
  sum(price * (1 - discount) * (1 + tax)), avg(quantity), avg(price), avg(discount), count(*)
FROM tpch_lineitem WHERE shipped_on <= DATE '1998-12-01' - 90
GROUP BY 1, 2 ORDER BY 1, 2

-- name: q2
WITH offers AS (
  SELECT s.balance, s.name AS supplier, n.name AS nation, p.id AS part, p.maker, s.address, s.phone, s.comment,
    rank() OVER (PARTITION BY p.id ORDER BY ps.cost) AS place
  FROM tpch_partsupp ps JOIN tpch_part p ON p.id = ps.part_id JOIN tpch_supplier s ON s.id = ps.supplier_id
  JOIN tpch_nation n ON n.id = s.nation_id JOIN tpch_region r ON r.id = n.region_id
  WHERE p.size = %(size)s AND p.type LIKE '%%' || %(metal)s AND r.name = %(region)s
)
SELECT balance, supplier, nation, part, maker, address, phone, comment FROM offers WHERE place = 1
ORDER BY 1 DESC, 3, 2, 4 LIMIT 100

-- name: q3
SELECT o.id, sum(l.price * (1 - l.discount)), o.placed_on, o.ship_priority
FROM tpch_order o JOIN tpch_customer c ON c.id = o.customer_id JOIN tpch_lineitem l ON l.order_id = o.id
WHERE c.segment = %(segment)s AND o.placed_on < '1995-03-15' AND l.shipped_on > '1995-03-15'
GROUP BY o.id ORDER BY 2 DESC, 3, 1 LIMIT 10

-- name: q4
SELECT priority, count(*) FROM tpch_order
WHERE placed_on >= %(quarter)s AND placed_on < %(quarter)s + interval '3 months'
  AND id IN (SELECT order_id FROM tpch_lineitem WHERE due_on < received_on)
GROUP BY 1 ORDER BY 1

-- name: q5
SELECT n.name, sum(l.price * (1 - l.discount))
FROM tpch_lineitem l JOIN tpch_order o ON o.id = l.order_id JOIN tpch_customer c ON c.id = o.customer_id
JOIN tpch_supplier s ON s.id = l.supplier_id AND s.nation_id = c.nation_id
JOIN tpch_nation n ON n.id = s.nation_id JOIN tpch_region r ON r.id = n.region_id
WHERE r.name = %(region)s AND o.placed_on BETWEEN make_date(%(year)s, 1, 1) AND make_date(%(year)s, 12, 31)
GROUP BY 1 ORDER BY 2 DESC, 1

-- name: q6
SELECT sum(price * discount) FROM tpch_lineitem
WHERE shipped_on BETWEEN make_date(%(year)s, 1, 1) AND make_date(%(year)s, 12, 31)
  AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24

-- name: q7
SELECT seller.name, buyer.name, extract(year FROM l.shipped_on), sum(l.price * (1 - l.discount))
FROM tpch_lineitem l JOIN tpch_supplier s ON s.id = l.supplier_id JOIN tpch_nation seller ON seller.id = s.nation_id
JOIN tpch_order o ON o.id = l.order_id JOIN tpch_customer c ON c.id = o.customer_id
JOIN tpch_nation buyer ON buyer.id = c.nation_id
WHERE (seller.name, buyer.name) IN ((%(nation)s, %(partner)s), (%(partner)s, %(nation)s))
  AND l.shipped_on BETWEEN '1995-01-01' AND '1996-12-31'
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3

-- name: q8
SELECT extract(year FROM o.placed_on),
  sum(l.price * (1 - l.discount) * (seller.name = %(nation)s)::int) / sum(l.price * (1 - l.discount))
FROM tpch_lineitem l JOIN tpch_part p ON p.id = l.part_id
JOIN tpch_supplier s ON s.id = l.supplier_id JOIN tpch_nation seller ON seller.id = s.nation_id
JOIN tpch_order o ON o.id = l.order_id JOIN tpch_customer c ON c.id = o.customer_id
JOIN tpch_nation buyer ON buyer.id = c.nation_id JOIN tpch_region r ON r.id = buyer.region_id
WHERE r.name = %(region)s AND p.type = %(type)s AND o.placed_on BETWEEN '1995-01-01' AND '1996-12-31'
GROUP BY 1 ORDER BY 1

-- name: q9
SELECT n.name, extract(year FROM o.placed_on), sum(l.price * (1 - l.discount) - ps.cost * l.quantity)
FROM tpch_lineitem l JOIN tpch_partsupp ps USING (part_id, supplier_id) JOIN tpch_part p ON p.id = part_id
JOIN tpch_supplier s ON s.id = supplier_id JOIN tpch_nation n ON n.id = s.nation_id
JOIN tpch_order o ON o.id = l.order_id
WHERE p.name LIKE '%%green%%'
GROUP BY 1, 2 ORDER BY 1, 2 DESC

-- name: q10
SELECT c.id, c.name, sum(l.price * (1 - l.discount)), c.balance, n.name, c.address, c.phone, c.comment
FROM tpch_lineitem l JOIN tpch_order o ON o.id = l.order_id JOIN tpch_customer c ON c.id = o.customer_id
JOIN tpch_nation n ON n.id = c.nation_id
WHERE l.return_flag = 'R' AND o.placed_on >= %(quarter)s AND o.placed_on < %(quarter)s + interval '3 months'
GROUP BY c.id, n.name ORDER BY 3 DESC, 1 LIMIT 20

-- name: q11
WITH stock AS (
  SELECT ps.part_id, sum(ps.cost * ps.available) AS value
  FROM tpch_partsupp ps JOIN tpch_supplier s ON s.id = ps.supplier_id JOIN tpch_nation n ON n.id = s.nation_id
  WHERE n.name = %(nation)s GROUP BY 1
)
SELECT * FROM stock WHERE value > (SELECT sum(value) FROM stock) * %(fraction)s ORDER BY 2 DESC, 1

-- name: q12
SELECT l.mode, count(*) FILTER (WHERE o.priority IN ('1-URGENT', '2-HIGH')),
  count(*) FILTER (WHERE o.priority NOT IN ('1-URGENT', '2-HIGH'))
FROM tpch_lineitem l JOIN tpch_order o ON o.id = l.order_id
WHERE l.mode = ANY (%(modes)s) AND l.shipped_on < l.due_on AND l.due_on < l.received_on
  AND l.received_on BETWEEN make_date(%(year)s, 1, 1) AND make_date(%(year)s, 12, 31)
GROUP BY 1 ORDER BY 1

-- name: q13
SELECT orders, count(*) FROM (
  SELECT count(o.id) AS orders FROM tpch_customer c
  LEFT JOIN tpch_order o ON o.customer_id = c.id AND o.comment NOT LIKE '%%special%%requests%%'
  GROUP BY c.id
) AS counted GROUP BY 1 ORDER BY 2 DESC, 1 DESC

-- name: q14
SELECT 100 * sum(l.price * (1 - l.discount) * (p.type LIKE 'PROMO%%')::int) / sum(l.price * (1 - l.discount))
FROM tpch_lineitem l JOIN tpch_part p ON p.id = l.part_id
WHERE l.shipped_on >= %(month)s AND l.shipped_on < %(month)s + interval '1 month'

-- name: q15
WITH earned AS (
  SELECT supplier_id, sum(price * (1 - discount)) AS revenue FROM tpch_lineitem
  WHERE shipped_on >= %(quarter)s AND shipped_on < %(quarter)s + interval '3 months' GROUP BY 1
)
SELECT s.id, s.name, s.address, s.phone, revenue FROM earned JOIN tpch_supplier s ON s.id = supplier_id
WHERE revenue = (SELECT max(revenue) FROM earned) ORDER BY 1

-- name: q16
SELECT p.brand, p.type, p.size, count(DISTINCT s.id)
FROM tpch_partsupp ps JOIN tpch_part p ON p.id = ps.part_id JOIN tpch_supplier s ON s.id = ps.supplier_id
WHERE p.brand <> %(brand)s AND p.type NOT LIKE %(type)s || '%%' AND p.size = ANY (%(sizes)s)
  AND s.comment NOT LIKE '%%Customer%%Complaints%%'
GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3

-- name: q17
SELECT sum(price) / 7 FROM (
  SELECT l.price, l.quantity, avg(l.quantity) OVER (PARTITION BY p.id) AS mean
  FROM tpch_lineitem l JOIN tpch_part p ON p.id = l.part_id
  WHERE p.brand = %(brand)s AND p.container = %(container)s
) AS lines WHERE quantity < 0.2 * mean

-- name: q18
SELECT c.name, c.id, o.id, o.placed_on, o.total_price, large.quantity
FROM (
  SELECT order_id, sum(quantity) AS quantity FROM tpch_lineitem GROUP BY 1 HAVING sum(quantity) > %(quantity)s
) AS large JOIN tpch_order o ON o.id = order_id JOIN tpch_customer c ON c.id = o.customer_id
ORDER BY 5 DESC, 4, 3 LIMIT 100

-- name: q19
SELECT sum(l.price * (1 - l.discount)) FROM tpch_lineitem l JOIN tpch_part p ON p.id = l.part_id
WHERE l.mode IN ('AIR', 'AIR REG') AND l.instructions = 'DELIVER IN PERSON' AND (
  p.brand = 'Brand#12' AND p.size BETWEEN 1 AND 5 AND l.quantity BETWEEN 1 AND 11
    AND p.container IN ('SM BOX', 'SM CASE', 'SM PACK', 'SM PKG')
  OR p.brand = 'Brand#23' AND p.size BETWEEN 1 AND 10 AND l.quantity BETWEEN 10 AND 20
    AND p.container IN ('MED BAG', 'MED BOX', 'MED PACK', 'MED PKG')
  OR p.brand = 'Brand#34' AND p.size BETWEEN 1 AND 15 AND l.quantity BETWEEN 20 AND 30
    AND p.container IN ('LG BOX', 'LG CASE', 'LG PACK', 'LG PKG')
)

-- name: q20
SELECT s.name, s.address FROM tpch_supplier s JOIN tpch_nation n ON n.id = s.nation_id
WHERE n.name = %(nation)s AND s.id IN (
  SELECT supplier_id FROM tpch_partsupp ps JOIN tpch_lineitem l USING (part_id, supplier_id)
  JOIN tpch_part p ON p.id = part_id
  WHERE p.name LIKE %(colour)s || '%%' AND l.shipped_on BETWEEN '1994-01-01' AND '1994-12-31'
  GROUP BY part_id, supplier_id, ps.available HAVING ps.available > 0.5 * sum(l.quantity)
) ORDER BY 1

-- name: q21
SELECT s.name, count(*)
FROM tpch_lineitem l JOIN tpch_order o ON o.id = l.order_id JOIN tpch_supplier s ON s.id = l.supplier_id
JOIN tpch_nation n ON n.id = s.nation_id
WHERE n.name = %(nation)s AND o.status = 'F' AND l.received_on > l.due_on
  AND EXISTS (SELECT FROM tpch_lineitem other WHERE other.order_id = l.order_id AND other.supplier_id <> l.supplier_id)
  AND NOT EXISTS (
    SELECT FROM tpch_lineitem other
    WHERE other.order_id = l.order_id AND other.supplier_id <> l.supplier_id AND other.received_on > other.due_on
  )
GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100

-- name: q22
WITH listed AS (
  SELECT id, left(phone, 2) AS code, balance FROM tpch_customer
  WHERE left(phone, 2) IN ('13', '17', '18', '23', '29', '30', '31')
)
SELECT code, count(*), sum(balance) FROM listed
WHERE balance > (SELECT avg(balance) FROM listed WHERE balance > 0)
  AND NOT EXISTS (SELECT FROM tpch_order WHERE customer_id = listed.id)
GROUP BY 1 ORDER BY 1
