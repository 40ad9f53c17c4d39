-- name: each
-- OFFSET 0 has the values computed once.
CROSS JOIN LATERAL (SELECT {values} OFFSET 0) AS flatten_given
CROSS JOIN LATERAL {elements} AS flatten_each (element, position)

-- name: each_of_json
jsonb_array_elements(CASE
  WHEN CASE WHEN jsonb_typeof(flatten_given.v0) = 'array' THEN jsonb_array_length(flatten_given.v0) <= {most:number} END
  THEN flatten_given.v0
  WHEN jsonb_typeof(flatten_given.v0) <> 'null' AND flatten_fail(CASE WHEN {is_selected} THEN
    CASE WHEN jsonb_typeof(flatten_given.v0) = 'array'
    THEN 'each= has ' || jsonb_array_length(flatten_given.v0) || ' elements, and the limit is {most:number}'
    ELSE 'each= needs an array, and has a JSON ' || jsonb_typeof(flatten_given.v0) END
  END) THEN NULL
END) WITH ORDINALITY

-- name: each_of_array
unnest(CASE
  WHEN cardinality(flatten_given.v0) <= {most:number} THEN flatten_given.v0
  WHEN flatten_fail(CASE WHEN {is_selected} THEN
    'each= has ' || cardinality(flatten_given.v0) || ' elements, and the limit is {most:number}'
  END) THEN NULL
END) WITH ORDINALITY

-- name: each_step
(
  SELECT {element}, flatten_n + 1
  FROM (SELECT {last} AS last OFFSET 0) AS flatten_steps, generate_series(0, CASE
    WHEN flatten_steps.last < {most:number} THEN greatest(flatten_steps.last, -1)::int
    WHEN flatten_fail(CASE WHEN {is_selected} THEN
      'each= has ' || flatten_steps.last + 1 || ' elements, and the limit is {most:number}'
    END) THEN NULL
  END) AS flatten_n
)
