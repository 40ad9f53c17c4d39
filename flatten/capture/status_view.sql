-- name: other_view
SELECT oid FROM pg_class
WHERE oid = to_regclass('flatten_status') AND obj_description(oid, 'pg_class') IS DISTINCT FROM {comment:text}

-- name: replace_status_view
CREATE OR REPLACE VIEW flatten_status AS {query};
COMMENT ON VIEW flatten_status IS {comment:text}

-- name: detached_status_view
SELECT label AS name, true AS behind, NULL::float AS lag_seconds, NULL::bigint AS retrying, NULL::bigint AS dead
FROM flatten_table

-- name: status_view
-- The answer of status.py, from what is stored. It calls none of our functions, so a reader needs
-- no right but on the view.
WITH own AS MATERIALIZED (
  SELECT label, upstream, retrying, dead, least(queued, failing, day_ended) AS since,
    definition = '' OR shape = '' OR swapped <> '{}' OR is_ahead IS TRUE OR is_altered AS untracked
  FROM flatten_table AS t,
    LATERAL (SELECT min(created_at) AS queued FROM ({heads}) AS head) AS queues,
    LATERAL (
      SELECT count(*) FILTER (WHERE dead_at IS NULL) AS retrying, count(dead_at) AS dead,
        least(min(first_failed_at) FILTER (WHERE dead_at IS NULL), min(due_at)) AS failing
      FROM flatten_failure WHERE "table" = t.label
    ) AS failures,
    LATERAL (
      SELECT CASE WHEN ends <= clock_timestamp() THEN ends END AS day_ended,
        day::timestamp AT TIME ZONE {zone:text} > clock_timestamp() + {clock_error:number} * interval '1 second' AS is_ahead
      FROM (SELECT (day + 1)::timestamp AT TIME ZONE {zone:text} AS ends) AS midnight
    ) AS days,
    -- Stamps are taken in schema.py and catalog.py: of each trigger, each table and each column.
    LATERAL (
      SELECT coalesce(bool_or(CASE
        WHEN key ~ '^flatten_\S+ \d+$' THEN NOT EXISTS (
          SELECT FROM pg_trigger
          WHERE oid = split_part(key, ' ', -1)::oid AND xmin::text = value ->> 0 AND tgenabled IN ('O', 'A')
        )
        WHEN jsonb_array_length(value) = 1 AND key ~ '^\d+\..* number$' THEN NOT EXISTS (
          SELECT FROM pg_attribute WHERE attrelid = split_part(key, '.', 1)::oid AND attnum = (value ->> 0)::smallint
            AND attname = substring(key FROM '\.(.*) number$')
        )
        WHEN jsonb_array_length(value) = 1 THEN NOT EXISTS (
          SELECT FROM pg_class AS c JOIN pg_type AS row_type ON row_type.oid = reltype
          WHERE c.oid = split_part(value ->> 0, '.', 1)::oid AND row_type.xmin::text = split_part(value ->> 0, '.', 2)
        )
        ELSE NOT EXISTS (
          SELECT FROM pg_class AS c JOIN pg_attribute AS a ON attrelid = c.oid
          WHERE c.oid = split_part(key, '.', 1)::oid AND attname = substr(key, strpos(key, '.') + 1)
            AND (relfilenode::text = value ->> 0 OR a.xmin::text = value ->> 1)
        )
      END), false) AS is_altered
      FROM jsonb_each(stamps)
    ) AS catalog
), replay AS MATERIALIZED (
  SELECT ({replay_lag}) AS seconds
)
SELECT own.label AS name,
  chain.behind OR replay.seconds IS NOT NULL AS behind,
  greatest(extract(epoch FROM clock_timestamp() - chain.since)::float, replay.seconds, 0) AS lag_seconds,
  own.retrying, own.dead
FROM own, replay, LATERAL (
  SELECT min(since) AS since,
    bool_or(since IS NOT NULL OR dead > 0 OR untracked) OR count(*) <= jsonb_array_length(own.upstream) AS behind
  FROM own AS link WHERE link.label = own.label OR own.upstream ? link.label
) AS chain
