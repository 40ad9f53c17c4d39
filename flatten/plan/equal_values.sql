-- name: trimmed_json
-- 1.0 is 1, at any depth. Strings are matched whole, so that nothing within them is trimmed.
regexp_replace({value}::text, $re$("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+$re$, $re$\1\2$re$, 'g')::jsonb

-- name: without_negative_zeros
-- Through text, which keeps the array's dimensions.
regexp_replace({value}::text, '-0(?=[,}])', '0', 'g')::{type}

-- name: range_parts
isempty{value}, lower_inc{value}, upper_inc{value}, {bounds}

-- name: array_parts
{value} IS NULL, array_dims{value}, ARRAY(SELECT json_build_array({element}) FROM unnest{value} AS element)
