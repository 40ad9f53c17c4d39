-- name: steps_of_time
floor((extract(epoch FROM {stop}) - extract(epoch FROM {start})) / extract(epoch FROM {step}))

-- name: steps_of_months
-- The months between the two, less one if so many from the start lead past the stop.
CASE WHEN isfinite({start}) AND isfinite({stop}) THEN (
  SELECT floor((months - ({start} + months * interval '1 month' > {stop})::int) / {months:number}::numeric)
  FROM (SELECT (
    12 * (extract(year FROM {stop}) - extract(year FROM {start})) + extract(month FROM {stop}) - extract(month FROM {start})
  )::int AS months) AS apart
) ELSE extract(epoch FROM {stop}) - extract(epoch FROM {start}) END
