-- The writes. {n} numbers the pass, and a copied row's key is {new} more than its original's.
-- New regions and nations take names that the queries ask for, so that they change the answers.

-- name: insert_region
INSERT INTO tpch_region VALUES (100 + {n}, 'ANTARCTICA', ''), (200 + {n}, 'EUROPE', '')

-- name: insert_nation
INSERT INTO tpch_nation VALUES (100 + {n}, 'ATLANTIS', 100 + {n}, ''), (200 + {n}, 'GERMANY', 200 + {n}, '')

-- name: insert_supplier
INSERT INTO tpch_supplier
SELECT id + {new}, name || ' & Co {n}', address, {n} + 100 * (1 + mod(id / 50, 2)), phone, balance + 1, comment
FROM tpch_supplier WHERE mod(id, 50) = {n} AND id < 10000000

-- name: insert_customer
INSERT INTO tpch_customer
SELECT id + {new}, name || ' & Co {n}', address, {n} + 100 * (1 + mod(id / 50, 2)), phone, balance + 1, segment, comment
FROM tpch_customer WHERE mod(id, 50) = {n} AND id < 10000000

-- name: insert_part
INSERT INTO tpch_part SELECT id + {new}, name, maker, brand, type, size, container, retail_price, comment
FROM tpch_part WHERE mod(id, 47) = {n} AND id < 10000000

-- name: insert_partsupp
INSERT INTO tpch_partsupp
SELECT coalesce(p.id, part_id), coalesce(s.id, supplier_id), available, cost - mod(available, 2), ps.comment
FROM tpch_partsupp ps LEFT JOIN tpch_part p ON p.id = part_id + {new} LEFT JOIN tpch_supplier s ON s.id = supplier_id + {new}
WHERE p.id IS NOT NULL OR s.id IS NOT NULL

-- name: insert_order
INSERT INTO tpch_order
SELECT o.id + {new}, coalesce(c.id, customer_id), status, total_price, placed_on, priority, clerk, ship_priority, o.comment
FROM tpch_order o LEFT JOIN tpch_customer c ON c.id = customer_id + {new} WHERE mod(o.id, 101) = {n} AND o.id < 10000000

-- name: insert_lineitem
INSERT INTO tpch_lineitem
SELECT o.id, coalesce(p.id, part_id), coalesce(s.id, supplier_id), number, quantity, price, discount, tax, return_flag,
  l.status, shipped_on, due_on, received_on, instructions, mode, l.comment
FROM tpch_lineitem l JOIN tpch_order o ON o.id = order_id + {new}
LEFT JOIN tpch_part p ON p.id = part_id + {new} LEFT JOIN tpch_supplier s ON s.id = supplier_id + {new}

-- name: update_region
UPDATE tpch_region SET name = 'ASIA' WHERE id = 100 + {n}

-- name: update_nation
-- Once, it also moves one of TPC-H's own nations and renames another, which reach many lines.
UPDATE tpch_nation SET name = CASE id WHEN 100 + {n} THEN 'FRANCE' WHEN 9 THEN 'CANADA' ELSE name END,
  region_id = CASE id WHEN 1 THEN 100 + {n} ELSE region_id END
WHERE id = 100 + {n} OR ({n} = 1 AND id IN (1, 9))

-- name: update_supplier
UPDATE tpch_supplier SET nation_id = mod(nation_id + 1, 25), balance = balance + 5000, address = 'Dock ' || id,
  comment = 'Customer has Complaints'
WHERE mod(id, 50) = 10 + {n}

-- name: update_customer
UPDATE tpch_customer SET nation_id = mod(nation_id + 1, 25), balance = 9000 - balance, segment = 'BUILDING',
  phone = '13' || substr(phone, 3), name = name || ' Ltd'
WHERE mod(id, 100) = 10 + {n}

-- name: update_part
UPDATE tpch_part SET name = 'forest green ' || id, type = 'PROMO BRUSHED TIN', size = 7, brand = 'Brand#23', container = 'MED BOX'
WHERE mod(id, 100) = 10 + {n}

-- name: update_partsupp
UPDATE tpch_partsupp SET cost = 1001 - cost, available = mod(available, 100) WHERE mod(part_id + 3 * supplier_id, 101) = {n}

-- name: update_order
UPDATE tpch_order SET placed_on = placed_on - 100, priority = '1-URGENT', status = 'F', total_price = total_price + 1000,
  comment = 'special gift requests', customer_id = (SELECT max(id) FROM tpch_customer WHERE id < customer_id OR id = 1)
WHERE mod(id, 101) = 10 + {n}

-- name: update_lineitem
-- It changes the primary key too.
UPDATE tpch_lineitem l SET number = number + 10 * {n}, quantity = 51 - quantity, price = price + 100, discount = 0.06,
  shipped_on = shipped_on + 40, due_on = due_on + 20, received_on = received_on + 40, return_flag = 'R', mode = 'AIR',
  supplier_id = (SELECT min(supplier_id) FROM tpch_partsupp WHERE part_id = l.part_id)
WHERE mod(order_id + 7 * number, 101) = 20 + {n}

-- name: delete_region
-- Foreign keys are checked at the commit, by when the later statements have removed what is left.
DELETE FROM tpch_region WHERE id = 200 + {n}

-- name: delete_nation
DELETE FROM tpch_nation WHERE id = 200 + {n}

-- name: delete_supplier
DELETE FROM tpch_supplier WHERE nation_id = 200 + {n} OR mod(id, 200) = 30 + {n}

-- name: delete_customer
DELETE FROM tpch_customer WHERE nation_id = 200 + {n} OR mod(id, 200) = 30 + {n}

-- name: delete_part
DELETE FROM tpch_part WHERE mod(id, 200) = 30 + {n}

-- name: delete_partsupp
DELETE FROM tpch_partsupp
WHERE part_id NOT IN (SELECT id FROM tpch_part) OR supplier_id NOT IN (SELECT id FROM tpch_supplier)
  OR mod(part_id + 3 * supplier_id, 199) = 30 + {n}

-- name: delete_order
DELETE FROM tpch_order WHERE customer_id NOT IN (SELECT id FROM tpch_customer) OR mod(id, 199) = 30 + {n}

-- name: delete_lineitem
DELETE FROM tpch_lineitem l
WHERE order_id NOT IN (SELECT id FROM tpch_order) OR mod(order_id + 7 * number, 199) = 40 + {n}
  OR (part_id, supplier_id) NOT IN (SELECT part_id, supplier_id FROM tpch_partsupp)

-- name: one_order
-- A copy of the order {original}, with its lines.
INSERT INTO tpch_order SELECT -id, customer_id, status, total_price, placed_on, priority, clerk, ship_priority, comment
FROM tpch_order WHERE id = {original};
INSERT INTO tpch_lineitem
SELECT -order_id, part_id, supplier_id, number, quantity, price, discount, tax, return_flag, status, shipped_on, due_on,
  received_on, instructions, mode, comment
FROM tpch_lineitem WHERE order_id = {original}
