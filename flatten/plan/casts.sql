-- name: sized_cast
-- A cast to varchar(n) would cut the text. The function's last argument asks for an error.
CASE WHEN {value}::{sized}::text COLLATE "C" <> {value}::{unsized}::text
  THEN pg_catalog."varchar"({value}::{unsized}::text || '.', {length:number} + 4, false)::{sized}
  ELSE {value}::{sized} END

-- name: json_scalar
({value} #>> '{}')

-- name: json_elements
(CASE WHEN {value} <> 'null' THEN ARRAY(SELECT jsonb_array_elements_text({value})) END)

-- name: wall_clock
-- A date plus an interval is a datetime to Django, but has no zone to convert from.
(CASE WHEN pg_typeof({value}) = 'timestamptz'::regtype THEN {value}::timestamptz AT TIME ZONE {zone:text}
  ELSE {value}::timestamp END)

-- name: first_moment
-- Where clocks go back to midnight, PostgreSQL takes the second one. The moment before is not in doubt.
least({value}::timestamp AT TIME ZONE {zone:text},
  ({value}::timestamp - interval '1 microsecond') AT TIME ZONE {zone:text} + interval '1 microsecond')
