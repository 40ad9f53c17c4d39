-- A database of django-flatten 0.1.0 (commit f19dc3c), made by make_dump.py.


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE EXTENSION IF NOT EXISTS unaccent WITH SCHEMA public;

CREATE FUNCTION public.flatten_flatreport_309d90d8_0a384775() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET "DateStyle" TO 'iso'
    SET extra_float_digits TO '1'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  IF TG_OP = 'DELETE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT old_rows.* FROM (SELECT) AS one LEFT JOIN old_rows ON false) AS flatten_shape;
  ELSIF TG_OP <> 'TRUNCATE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT new_rows.* FROM (SELECT) AS one LEFT JOIN new_rows ON false) AS flatten_shape;
  END IF;
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& '{"id","report_id","tag_id"}'::text[] THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END IF;
  IF flatten_rows > 100 THEN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSIF TG_OP = 'UPDATE' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT key FROM (
        SELECT r."report_id"::text COLLATE "C" AS key, ROW(r."id", r."report_id", r."tag_id")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."report_id"::text COLLATE "C", ROW(r."id", r."report_id", r."tag_id")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSE
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    END IF;
    RETURN NULL;
  END IF;
  flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > 500 THEN 1 ELSE 0 END;
  IF TG_OP = 'INSERT' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSIF TG_OP = 'UPDATE' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT key FROM (
        SELECT r."report_id"::text COLLATE "C" AS key, ROW(r."id", r."report_id", r."tag_id")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."report_id"::text COLLATE "C", ROW(r."id", r."report_id", r."tag_id")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSE
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET "DateStyle" TO 'iso'
    SET extra_float_digits TO '1'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  IF TG_OP = 'DELETE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT old_rows.* FROM (SELECT) AS one LEFT JOIN old_rows ON false) AS flatten_shape;
  ELSIF TG_OP <> 'TRUNCATE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT new_rows.* FROM (SELECT) AS one LEFT JOIN new_rows ON false) AS flatten_shape;
  END IF;
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& '{"id","name"}'::text[] THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END IF;
  IF flatten_rows > 100 THEN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSIF TG_OP = 'UPDATE' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."id", r."name")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."id", r."name")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSE
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    END IF;
    RETURN NULL;
  END IF;
  flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > 500 THEN 1 ELSE 0 END;
  IF TG_OP = 'INSERT' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report_tags.tag_id:report_id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSIF TG_OP = 'UPDATE' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."id", r."name")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."id", r."name")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report_tags.tag_id:report_id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSE
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report_tags.tag_id:report_id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report_tags.tag_id:report_id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_7c2df645() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET "DateStyle" TO 'iso'
    SET extra_float_digits TO '1'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  IF TG_OP = 'DELETE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT old_rows.* FROM (SELECT) AS one LEFT JOIN old_rows ON false) AS flatten_shape;
  ELSIF TG_OP <> 'TRUNCATE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT new_rows.* FROM (SELECT) AS one LEFT JOIN new_rows ON false) AS flatten_shape;
  END IF;
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& '{"id","name"}'::text[] THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END IF;
  IF flatten_rows > 100 THEN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSIF TG_OP = 'UPDATE' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."id", r."name")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."id", r."name")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSE
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    END IF;
    RETURN NULL;
  END IF;
  flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > 500 THEN 1 ELSE 0 END;
  IF TG_OP = 'INSERT' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report.author_id:id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report.author_id:id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report.author_id:id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSIF TG_OP = 'UPDATE' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."id", r."name")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."id", r."name")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report.author_id:id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report.author_id:id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report.author_id:id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSE
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM 'bigint > reports_report.author_id:id' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', 'bigint > reports_report.author_id:id' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, 'bigint > reports_report.author_id:id', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_b06dab2e() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_b21b62b4() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET "DateStyle" TO 'iso'
    SET extra_float_digits TO '1'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  IF TG_OP = 'DELETE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT old_rows.* FROM (SELECT) AS one LEFT JOIN old_rows ON false) AS flatten_shape;
  ELSIF TG_OP <> 'TRUNCATE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT new_rows.* FROM (SELECT) AS one LEFT JOIN new_rows ON false) AS flatten_shape;
  END IF;
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& '{"author_id","external_id","id","published_on","team_id","title"}'::text[] THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END IF;
  IF flatten_rows > 100 THEN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSIF TG_OP = 'UPDATE' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."author_id", r."external_id", r."id", r."published_on", r."team_id", r."title")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."author_id", r."external_id", r."id", r."published_on", r."team_id", r."title")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSE
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    END IF;
    RETURN NULL;
  END IF;
  flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > 500 THEN 1 ELSE 0 END;
  IF TG_OP = 'INSERT' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSIF TG_OP = 'UPDATE' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT key FROM (
        SELECT r."id"::text COLLATE "C" AS key, ROW(r."author_id", r."external_id", r."id", r."published_on", r."team_id", r."title")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."id"::text COLLATE "C", ROW(r."author_id", r."external_id", r."id", r."published_on", r."team_id", r."title")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSE
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_df803da2() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET "DateStyle" TO 'iso'
    SET extra_float_digits TO '1'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  IF TG_OP = 'DELETE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT old_rows.* FROM (SELECT) AS one LEFT JOIN old_rows ON false) AS flatten_shape;
  ELSIF TG_OP <> 'TRUNCATE' THEN
    SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 101) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT new_rows.* FROM (SELECT) AS one LEFT JOIN new_rows ON false) AS flatten_shape;
  END IF;
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& '{"id","max_score","name","notes","position","report_id","score"}'::text[] THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END IF;
  IF flatten_rows > 100 THEN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSIF TG_OP = 'UPDATE' THEN
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT key FROM (
        SELECT r."report_id"::text COLLATE "C" AS key, ROW(r."id", r."max_score", r."name", r."notes", r."position", r."report_id", r."score")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."report_id"::text COLLATE "C", ROW(r."id", r."max_score", r."name", r."notes", r."position", r."report_id", r."score")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    ELSE
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
        FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;
    END IF;
    RETURN NULL;
  END IF;
  flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > 500 THEN 1 ELSE 0 END;
  IF TG_OP = 'INSERT' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSIF TG_OP = 'UPDATE' THEN
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT key FROM (
        SELECT r."report_id"::text COLLATE "C" AS key, ROW(r."id", r."max_score", r."name", r."notes", r."position", r."report_id", r."score")::text COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT r."report_id"::text COLLATE "C", ROW(r."id", r."max_score", r."name", r."notes", r."position", r."report_id", r."score")::text COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  ELSE
    flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting('flatten.last_309d90d81900134b', true) IS DISTINCT FROM '' || flatten_keys::text
    THEN
      flatten_last := set_config('flatten.last_309d90d81900134b', '' || flatten_keys::text, true);
      INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ('reports.FlatReport', flatten_lane, '', flatten_keys, cardinality(flatten_keys), true);
    END IF;
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport');
  flatten_trusted boolean := flatten_definition = 'be4302e2ccff2bcb'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.FlatReport' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_trusted THEN
      SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND route = '*'
      ORDER BY after::bigint NULLS FIRST LIMIT 1;
    END IF;
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT key::text COLLATE "default" FROM (SELECT key::bigint AS key FROM (
  (SELECT "id" AS key FROM "reports_report"
   WHERE flatten_after::text IS NULL OR "id" > flatten_after::bigint ORDER BY 1 LIMIT ALL)
  UNION
  (SELECT "report_id" FROM "reports_flatreport"
   WHERE flatten_after::text IS NULL OR "report_id" > flatten_after::bigint ORDER BY 1 LIMIT ALL)
  UNION
  SELECT key FROM (
    SELECT key::bigint AS key FROM flatten_failure WHERE "table" = 'reports.FlatReport' OFFSET 0
  ) AS failed WHERE flatten_after::text IS NULL OR key > flatten_after::bigint
) AS either
ORDER BY either.key LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT key FROM unnest(flatten_among) AS key
      WHERE flatten_after IS NULL OR key::bigint > flatten_after::bigint;
    END IF;
  END IF;
  IF 'bigint > reports_report.author_id:id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND route = 'bigint > reports_report.author_id:id');
    RETURN QUERY SELECT DISTINCT key::text COLLATE "default" FROM (SELECT hop."id" AS key FROM "reports_report" AS hop WHERE hop."author_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE key IS NOT NULL AND (flatten_among IS NULL OR key = ANY (flatten_among::bigint[]));
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND route = '');
    RETURN QUERY SELECT DISTINCT key::text COLLATE "default" FROM (SELECT unnest(flatten_keys)::bigint AS key) AS waiting
    WHERE key IS NOT NULL AND (flatten_among IS NULL OR key = ANY (flatten_among::bigint[]));
  END IF;
  IF 'bigint > reports_report_tags.tag_id:report_id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND route = 'bigint > reports_report_tags.tag_id:report_id');
    RETURN QUERY SELECT DISTINCT key::text COLLATE "default" FROM (SELECT hop."report_id" AS key FROM "reports_report_tags" AS hop WHERE hop."tag_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE key IS NOT NULL AND (flatten_among IS NULL OR key = ANY (flatten_among::bigint[]));
  END IF;
END
$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);

ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);

ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);

ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auth_user (
    id integer NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    is_superuser boolean NOT NULL,
    username character varying(150) NOT NULL,
    first_name character varying(150) NOT NULL,
    last_name character varying(150) NOT NULL,
    email character varying(254) NOT NULL,
    is_staff boolean NOT NULL,
    is_active boolean NOT NULL,
    date_joined timestamp with time zone NOT NULL
);

CREATE TABLE public.auth_user_groups (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    group_id integer NOT NULL
);

ALTER TABLE public.auth_user_groups ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE public.auth_user ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.auth_user_user_permissions (
    id bigint NOT NULL,
    user_id integer NOT NULL,
    permission_id integer NOT NULL
);

ALTER TABLE public.auth_user_user_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_user_user_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.axes_accessattempt (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    get_data text NOT NULL,
    post_data text NOT NULL,
    failures_since_start integer NOT NULL,
    CONSTRAINT axes_accessattempt_failures_since_start_check CHECK ((failures_since_start >= 0))
);

ALTER TABLE public.axes_accessattempt ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessattempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.axes_accessattemptexpiration (
    access_attempt_id integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.axes_accessfailurelog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    locked_out boolean NOT NULL
);

ALTER TABLE public.axes_accessfailurelog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accessfailurelog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.axes_accesslog (
    id integer NOT NULL,
    user_agent character varying(255) NOT NULL,
    ip_address inet,
    username character varying(255),
    http_accept character varying(1025) NOT NULL,
    path_info character varying(255) NOT NULL,
    attempt_time timestamp with time zone NOT NULL,
    logout_time timestamp with time zone,
    session_hash character varying(64) NOT NULL
);

ALTER TABLE public.axes_accesslog ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.axes_accesslog_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id integer NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);

ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_celery_results_chordcounter (
    id integer NOT NULL,
    group_id character varying(255) NOT NULL,
    sub_tasks text NOT NULL,
    count integer NOT NULL,
    CONSTRAINT django_celery_results_chordcounter_count_check CHECK ((count >= 0))
);

ALTER TABLE public.django_celery_results_chordcounter ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_celery_results_chordcounter_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_celery_results_groupresult (
    id integer NOT NULL,
    group_id character varying(255) NOT NULL,
    date_created timestamp with time zone NOT NULL,
    date_done timestamp with time zone NOT NULL,
    content_type character varying(128) NOT NULL,
    content_encoding character varying(64) NOT NULL,
    result text
);

ALTER TABLE public.django_celery_results_groupresult ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_celery_results_groupresult_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_celery_results_taskresult (
    id integer NOT NULL,
    task_id character varying(255) NOT NULL,
    status character varying(50) NOT NULL,
    content_type character varying(128) NOT NULL,
    content_encoding character varying(64) NOT NULL,
    result text,
    date_done timestamp with time zone NOT NULL,
    traceback text,
    meta text,
    task_args text,
    task_kwargs text,
    task_name character varying(255),
    worker character varying(100),
    date_created timestamp with time zone NOT NULL,
    periodic_task_name character varying(255),
    date_started timestamp with time zone
);

ALTER TABLE public.django_celery_results_taskresult ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_celery_results_taskresult_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);

ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);

ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);

CREATE TABLE public.flatten_action (
    id bigint NOT NULL,
    "table" text NOT NULL,
    what text NOT NULL,
    who text NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
);

ALTER TABLE public.flatten_action ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.flatten_action_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.flatten_alert (
    id bigint NOT NULL,
    "table" text NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    body text NOT NULL,
    keys jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    due_at timestamp with time zone DEFAULT statement_timestamp(),
    signalled boolean NOT NULL
);

ALTER TABLE public.flatten_alert ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.flatten_alert_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.flatten_failure (
    id bigint NOT NULL,
    "table" text NOT NULL,
    key text NOT NULL,
    attempts integer NOT NULL,
    history jsonb NOT NULL,
    error text NOT NULL,
    first_failed_at timestamp with time zone NOT NULL,
    failed_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    dead_at timestamp with time zone,
    alerted boolean NOT NULL,
    CONSTRAINT flatten_failure_attempts_check CHECK ((attempts >= 0))
);

ALTER TABLE public.flatten_failure ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.flatten_failure_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE UNLOGGED TABLE public.flatten_keylock (
    id bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

CREATE TABLE public.flatten_outbox (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "table" text NOT NULL,
    lane smallint NOT NULL,
    route text NOT NULL,
    keys text[] NOT NULL,
    after text,
    size bigint NOT NULL,
    captured boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', toast.autovacuum_vacuum_threshold='100');
ALTER TABLE ONLY public.flatten_outbox ALTER COLUMN keys SET STORAGE EXTERNAL;

CREATE TABLE public.flatten_table (
    label text NOT NULL,
    definition text NOT NULL,
    shape text NOT NULL,
    stamps jsonb NOT NULL,
    key_type text NOT NULL,
    swapped jsonb NOT NULL,
    swapping_until timestamp with time zone,
    paused boolean NOT NULL,
    lagging boolean NOT NULL,
    rebuild_size bigint NOT NULL,
    worker_seen_at timestamp with time zone
);

CREATE TABLE public.flatten_tally (
    id bigint NOT NULL,
    "table" text NOT NULL,
    at timestamp with time zone NOT NULL,
    span smallint NOT NULL,
    bucket smallint NOT NULL,
    batches bigint NOT NULL,
    changes bigint NOT NULL,
    successes bigint NOT NULL,
    written bigint NOT NULL,
    failures bigint NOT NULL,
    retries bigint NOT NULL,
    dead_letters bigint NOT NULL,
    seconds double precision NOT NULL,
    lag double precision NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

ALTER TABLE public.flatten_tally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.flatten_tally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.flatten_verification (
    "table" text NOT NULL,
    started_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    running boolean NOT NULL,
    after text,
    drift bigint NOT NULL,
    examples jsonb NOT NULL,
    finished_at timestamp with time zone
);

CREATE TABLE public.reports_author (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_author ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_author_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_flatreport (
    report_id bigint NOT NULL,
    published_on date,
    section_count integer,
    total_score numeric(14,2),
    external_id text,
    title text,
    author_name text,
    tags text[],
    section_names text[],
    section_scores numeric(11,2)[],
    section_maximums numeric(11,2)[],
    section_notes text[],
    search_text text,
    team_id bigint,
    CONSTRAINT no_drafts CHECK ((title !~~ 'Draft%'::text))
);

CREATE TABLE public.reports_invitation (
    id bigint NOT NULL,
    email character varying(254) NOT NULL,
    role character varying(10) NOT NULL,
    digest character varying(64) NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    invited_by_id integer NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_invitation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_invitation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_mailquota (
    key character varying(64) NOT NULL,
    used integer NOT NULL,
    resets_at timestamp with time zone NOT NULL,
    CONSTRAINT reports_mailquota_used_check CHECK ((used >= 0))
);

CREATE TABLE public.reports_membership (
    id bigint NOT NULL,
    role character varying(10) NOT NULL,
    user_id integer NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_membership ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_membership_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_report (
    id bigint NOT NULL,
    external_id character varying(100) NOT NULL,
    title character varying(500) NOT NULL,
    published_on date,
    version integer DEFAULT 1 NOT NULL,
    submission uuid,
    author_id bigint NOT NULL,
    team_id bigint NOT NULL,
    CONSTRAINT reports_report_version_check CHECK ((version >= 0))
);

ALTER TABLE public.reports_report ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_report_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_report_tags (
    id bigint NOT NULL,
    report_id bigint NOT NULL,
    tag_id bigint NOT NULL
);

ALTER TABLE public.reports_report_tags ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_report_tags_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_revision (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    who text NOT NULL,
    via character varying(10) NOT NULL,
    differences jsonb,
    report_id bigint NOT NULL
);

ALTER TABLE public.reports_revision ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_revision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_section (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    max_score numeric(11,2),
    "position" integer DEFAULT 0 NOT NULL,
    score numeric(11,2),
    notes text DEFAULT ''::text NOT NULL,
    report_id bigint NOT NULL,
    CONSTRAINT reports_section_position_check CHECK (("position" >= 0))
);

ALTER TABLE public.reports_section ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_section_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_tag (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_tag ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_tag_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_team (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    slug character varying(50) NOT NULL
);

ALTER TABLE public.reports_team ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_team_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_template (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_template ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_template_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_templatesection (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    max_score numeric(11,2),
    "position" integer DEFAULT 0 NOT NULL,
    template_id bigint NOT NULL,
    CONSTRAINT reports_templatesection_position_check CHECK (("position" >= 0))
);

ALTER TABLE public.reports_templatesection ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_templatesection_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_upload (
    id bigint NOT NULL,
    filename character varying(255) NOT NULL,
    size integer NOT NULL,
    uploaded_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    options jsonb NOT NULL,
    state character varying(10) NOT NULL,
    message text NOT NULL,
    turn integer NOT NULL,
    due_at timestamp with time zone NOT NULL,
    readings smallint NOT NULL,
    header jsonb NOT NULL,
    total integer NOT NULL,
    created integer NOT NULL,
    updated integer NOT NULL,
    unchanged integer NOT NULL,
    rejected integer NOT NULL,
    faults jsonb NOT NULL,
    team_id bigint NOT NULL,
    user_id integer,
    CONSTRAINT reports_upload_created_check CHECK ((created >= 0)),
    CONSTRAINT reports_upload_readings_check CHECK ((readings >= 0)),
    CONSTRAINT reports_upload_rejected_check CHECK ((rejected >= 0)),
    CONSTRAINT reports_upload_size_check CHECK ((size >= 0)),
    CONSTRAINT reports_upload_total_check CHECK ((total >= 0)),
    CONSTRAINT reports_upload_turn_check CHECK ((turn >= 0)),
    CONSTRAINT reports_upload_unchanged_check CHECK ((unchanged >= 0)),
    CONSTRAINT reports_upload_updated_check CHECK ((updated >= 0))
);

ALTER TABLE public.reports_upload ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_upload_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_uploadbatch (
    id bigint NOT NULL,
    json text NOT NULL,
    upload_id bigint NOT NULL
);

ALTER TABLE public.reports_uploadbatch ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_uploadbatch_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_uploadchunk (
    id bigint NOT NULL,
    number integer NOT NULL,
    data bytea NOT NULL,
    upload_id bigint NOT NULL,
    CONSTRAINT reports_uploadchunk_number_check CHECK ((number >= 0))
);

ALTER TABLE public.reports_uploadchunk ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_uploadchunk_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_uploadrejects (
    id bigint NOT NULL,
    csv text NOT NULL,
    upload_id bigint NOT NULL
);

ALTER TABLE public.reports_uploadrejects ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_uploadrejects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

INSERT INTO public.auth_permission VALUES
	(1, 'Can add author', 1, 'add_author'),
	(2, 'Can change author', 1, 'change_author'),
	(3, 'Can delete author', 1, 'delete_author'),
	(4, 'Can view author', 1, 'view_author'),
	(5, 'Can add tag', 2, 'add_tag'),
	(6, 'Can change tag', 2, 'change_tag'),
	(7, 'Can delete tag', 2, 'delete_tag'),
	(8, 'Can view tag', 2, 'view_tag'),
	(9, 'Can add team', 3, 'add_team'),
	(10, 'Can change team', 3, 'change_team'),
	(11, 'Can delete team', 3, 'delete_team'),
	(12, 'Can view team', 3, 'view_team'),
	(13, 'Can add report', 4, 'add_report'),
	(14, 'Can change report', 4, 'change_report'),
	(15, 'Can delete report', 4, 'delete_report'),
	(16, 'Can view report', 4, 'view_report'),
	(17, 'Can add revision', 5, 'add_revision'),
	(18, 'Can change revision', 5, 'change_revision'),
	(19, 'Can delete revision', 5, 'delete_revision'),
	(20, 'Can view revision', 5, 'view_revision'),
	(21, 'Can add section', 6, 'add_section'),
	(22, 'Can change section', 6, 'change_section'),
	(23, 'Can delete section', 6, 'delete_section'),
	(24, 'Can view section', 6, 'view_section'),
	(25, 'Can add membership', 7, 'add_membership'),
	(26, 'Can change membership', 7, 'change_membership'),
	(27, 'Can delete membership', 7, 'delete_membership'),
	(28, 'Can view membership', 7, 'view_membership'),
	(29, 'Can add invitation', 8, 'add_invitation'),
	(30, 'Can change invitation', 8, 'change_invitation'),
	(31, 'Can delete invitation', 8, 'delete_invitation'),
	(32, 'Can view invitation', 8, 'view_invitation'),
	(33, 'Can add template', 9, 'add_template'),
	(34, 'Can change template', 9, 'change_template'),
	(35, 'Can delete template', 9, 'delete_template'),
	(36, 'Can view template', 9, 'view_template'),
	(37, 'Can add template section', 10, 'add_templatesection'),
	(38, 'Can change template section', 10, 'change_templatesection'),
	(39, 'Can delete template section', 10, 'delete_templatesection'),
	(40, 'Can view template section', 10, 'view_templatesection'),
	(41, 'Can add flat report', 11, 'add_flatreport'),
	(42, 'Can change flat report', 11, 'change_flatreport'),
	(43, 'Can delete flat report', 11, 'delete_flatreport'),
	(44, 'Can view flat report', 11, 'view_flatreport'),
	(45, 'Can add upload', 12, 'add_upload'),
	(46, 'Can change upload', 12, 'change_upload'),
	(47, 'Can delete upload', 12, 'delete_upload'),
	(48, 'Can view upload', 12, 'view_upload'),
	(49, 'Can add upload batch', 13, 'add_uploadbatch'),
	(50, 'Can change upload batch', 13, 'change_uploadbatch'),
	(51, 'Can delete upload batch', 13, 'delete_uploadbatch'),
	(52, 'Can view upload batch', 13, 'view_uploadbatch'),
	(53, 'Can add upload rejects', 14, 'add_uploadrejects'),
	(54, 'Can change upload rejects', 14, 'change_uploadrejects'),
	(55, 'Can delete upload rejects', 14, 'delete_uploadrejects'),
	(56, 'Can view upload rejects', 14, 'view_uploadrejects'),
	(57, 'Can add upload chunk', 15, 'add_uploadchunk'),
	(58, 'Can change upload chunk', 15, 'change_uploadchunk'),
	(59, 'Can delete upload chunk', 15, 'delete_uploadchunk'),
	(60, 'Can view upload chunk', 15, 'view_uploadchunk'),
	(61, 'Can add mail quota', 16, 'add_mailquota'),
	(62, 'Can change mail quota', 16, 'change_mailquota'),
	(63, 'Can delete mail quota', 16, 'delete_mailquota'),
	(64, 'Can view mail quota', 16, 'view_mailquota'),
	(65, 'Can view flat table', 20, 'view_table'),
	(66, 'Can retry, rebuild, pause and resume flat tables', 20, 'operate_table'),
	(67, 'Can add log entry', 25, 'add_logentry'),
	(68, 'Can change log entry', 25, 'change_logentry'),
	(69, 'Can delete log entry', 25, 'delete_logentry'),
	(70, 'Can view log entry', 25, 'view_logentry'),
	(71, 'Can add permission', 26, 'add_permission'),
	(72, 'Can change permission', 26, 'change_permission'),
	(73, 'Can delete permission', 26, 'delete_permission'),
	(74, 'Can view permission', 26, 'view_permission'),
	(75, 'Can add group', 27, 'add_group'),
	(76, 'Can change group', 27, 'change_group'),
	(77, 'Can delete group', 27, 'delete_group'),
	(78, 'Can view group', 27, 'view_group'),
	(79, 'Can add user', 28, 'add_user'),
	(80, 'Can change user', 28, 'change_user'),
	(81, 'Can delete user', 28, 'delete_user'),
	(82, 'Can view user', 28, 'view_user'),
	(83, 'Can add content type', 29, 'add_contenttype'),
	(84, 'Can change content type', 29, 'change_contenttype'),
	(85, 'Can delete content type', 29, 'delete_contenttype'),
	(86, 'Can view content type', 29, 'view_contenttype'),
	(87, 'Can add session', 30, 'add_session'),
	(88, 'Can change session', 30, 'change_session'),
	(89, 'Can delete session', 30, 'delete_session'),
	(90, 'Can view session', 30, 'view_session'),
	(91, 'Can add access attempt', 31, 'add_accessattempt'),
	(92, 'Can change access attempt', 31, 'change_accessattempt'),
	(93, 'Can delete access attempt', 31, 'delete_accessattempt'),
	(94, 'Can view access attempt', 31, 'view_accessattempt'),
	(95, 'Can add access log', 32, 'add_accesslog'),
	(96, 'Can change access log', 32, 'change_accesslog'),
	(97, 'Can delete access log', 32, 'delete_accesslog'),
	(98, 'Can view access log', 32, 'view_accesslog'),
	(99, 'Can add access failure', 33, 'add_accessfailurelog'),
	(100, 'Can change access failure', 33, 'change_accessfailurelog'),
	(101, 'Can delete access failure', 33, 'delete_accessfailurelog'),
	(102, 'Can view access failure', 33, 'view_accessfailurelog'),
	(103, 'Can add access attempt expiration', 34, 'add_accessattemptexpiration'),
	(104, 'Can change access attempt expiration', 34, 'change_accessattemptexpiration'),
	(105, 'Can delete access attempt expiration', 34, 'delete_accessattemptexpiration'),
	(106, 'Can view access attempt expiration', 34, 'view_accessattemptexpiration'),
	(107, 'Can add task result', 35, 'add_taskresult'),
	(108, 'Can change task result', 35, 'change_taskresult'),
	(109, 'Can delete task result', 35, 'delete_taskresult'),
	(110, 'Can view task result', 35, 'view_taskresult'),
	(111, 'Can add chord counter', 36, 'add_chordcounter'),
	(112, 'Can change chord counter', 36, 'change_chordcounter'),
	(113, 'Can delete chord counter', 36, 'delete_chordcounter'),
	(114, 'Can view chord counter', 36, 'view_chordcounter'),
	(115, 'Can add group result', 37, 'add_groupresult'),
	(116, 'Can change group result', 37, 'change_groupresult'),
	(117, 'Can delete group result', 37, 'delete_groupresult'),
	(118, 'Can view group result', 37, 'view_groupresult');

INSERT INTO public.auth_user VALUES
	(1, 'pbkdf2_sha256$1000000$PU1Vt24RxFgou2qAKik4va$cGAPeUEuPvh5ZaU911F0lAVnit6M3wCfuZtpVgzBR9U=', NULL, false, 'owner', '', '', 'owner@example.com', false, true, '2026-12-31 07:54:22.653836+00'),
	(3, 'pbkdf2_sha256$1000000$ogcuxpkM9uqAou3aHbt9tu$cbOxZjn4wPRlvpfdAPAgOFga+ALQwJWgwz+YoRtvEv4=', NULL, false, 'viewer', '', '', 'viewer@example.com', false, true, '2026-12-31 07:54:23.255688+00'),
	(4, 'pbkdf2_sha256$1000000$lffkJhixSsOCfbDAgVQums$MKIGfLTbcYH0FXAsi8nWQf0GtM4qp231jj6e1hj26eQ=', NULL, true, 'admin', '', '', 'admin@example.com', true, true, '2026-12-31 07:54:23.544725+00'),
	(2, 'pbkdf2_sha256$1000000$7SmW5iVGhm1rU9dVvqF008$Inki5XHUM5y4EYor1LBhfCruSd0Vr70Z+DlDJVBoxqs=', '2026-12-31 07:54:24.964267+00', false, 'editor', '', '', 'editor@example.com', false, true, '2026-12-31 07:54:22.960612+00');

INSERT INTO public.django_content_type VALUES
	(1, 'reports', 'author'),
	(2, 'reports', 'tag'),
	(3, 'reports', 'team'),
	(4, 'reports', 'report'),
	(5, 'reports', 'revision'),
	(6, 'reports', 'section'),
	(7, 'reports', 'membership'),
	(8, 'reports', 'invitation'),
	(9, 'reports', 'template'),
	(10, 'reports', 'templatesection'),
	(11, 'reports', 'flatreport'),
	(12, 'reports', 'upload'),
	(13, 'reports', 'uploadbatch'),
	(14, 'reports', 'uploadrejects'),
	(15, 'reports', 'uploadchunk'),
	(16, 'reports', 'mailquota'),
	(17, 'flatten', 'action'),
	(18, 'flatten', 'alert'),
	(19, 'flatten', 'keylock'),
	(20, 'flatten', 'table'),
	(21, 'flatten', 'verification'),
	(22, 'flatten', 'failure'),
	(23, 'flatten', 'outbox'),
	(24, 'flatten', 'tally'),
	(25, 'admin', 'logentry'),
	(26, 'auth', 'permission'),
	(27, 'auth', 'group'),
	(28, 'auth', 'user'),
	(29, 'contenttypes', 'contenttype'),
	(30, 'sessions', 'session'),
	(31, 'axes', 'accessattempt'),
	(32, 'axes', 'accesslog'),
	(33, 'axes', 'accessfailurelog'),
	(34, 'axes', 'accessattemptexpiration'),
	(35, 'django_celery_results', 'taskresult'),
	(36, 'django_celery_results', 'chordcounter'),
	(37, 'django_celery_results', 'groupresult');

INSERT INTO public.django_migrations VALUES
	(1, 'contenttypes', '0001_initial', '2026-12-31 07:54:21.975156+00'),
	(2, 'auth', '0001_initial', '2026-12-31 07:54:22.009688+00'),
	(3, 'admin', '0001_initial', '2026-12-31 07:54:22.019688+00'),
	(4, 'admin', '0002_logentry_remove_auto_add', '2026-12-31 07:54:22.025442+00'),
	(5, 'admin', '0003_logentry_add_action_flag_choices', '2026-12-31 07:54:22.030026+00'),
	(6, 'contenttypes', '0002_remove_content_type_name', '2026-12-31 07:54:22.03991+00'),
	(7, 'auth', '0002_alter_permission_name_max_length', '2026-12-31 07:54:22.045081+00'),
	(8, 'auth', '0003_alter_user_email_max_length', '2026-12-31 07:54:22.050167+00'),
	(9, 'auth', '0004_alter_user_username_opts', '2026-12-31 07:54:22.054482+00'),
	(10, 'auth', '0005_alter_user_last_login_null', '2026-12-31 07:54:22.059203+00'),
	(11, 'auth', '0006_require_contenttypes_0002', '2026-12-31 07:54:22.059924+00'),
	(12, 'auth', '0007_alter_validators_add_error_messages', '2026-12-31 07:54:22.065268+00'),
	(13, 'auth', '0008_alter_user_username_max_length', '2026-12-31 07:54:22.071389+00'),
	(14, 'auth', '0009_alter_user_last_name_max_length', '2026-12-31 07:54:22.076126+00'),
	(15, 'auth', '0010_alter_group_name_max_length', '2026-12-31 07:54:22.081345+00'),
	(16, 'auth', '0011_update_proxy_permissions', '2026-12-31 07:54:22.085554+00'),
	(17, 'auth', '0012_alter_user_first_name_max_length', '2026-12-31 07:54:22.090249+00'),
	(18, 'axes', '0001_initial', '2026-12-31 07:54:22.096614+00'),
	(19, 'axes', '0002_auto_20151217_2044', '2026-12-31 07:54:22.112385+00'),
	(20, 'axes', '0003_auto_20160322_0929', '2026-12-31 07:54:22.119102+00'),
	(21, 'axes', '0004_auto_20181024_1538', '2026-12-31 07:54:22.12613+00'),
	(22, 'axes', '0005_remove_accessattempt_trusted', '2026-12-31 07:54:22.128294+00'),
	(23, 'axes', '0006_remove_accesslog_trusted', '2026-12-31 07:54:22.130546+00'),
	(24, 'axes', '0007_alter_accessattempt_unique_together', '2026-12-31 07:54:22.141419+00'),
	(25, 'axes', '0008_accessfailurelog', '2026-12-31 07:54:22.147998+00'),
	(26, 'axes', '0009_add_session_hash', '2026-12-31 07:54:22.150426+00'),
	(27, 'axes', '0010_accessattemptexpiration', '2026-12-31 07:54:22.15509+00'),
	(28, 'django_celery_results', '0001_initial', '2026-12-31 07:54:22.160402+00'),
	(29, 'django_celery_results', '0002_add_task_name_args_kwargs', '2026-12-31 07:54:22.164713+00'),
	(30, 'django_celery_results', '0003_auto_20181106_1101', '2026-12-31 07:54:22.166245+00'),
	(31, 'django_celery_results', '0004_auto_20190516_0412', '2026-12-31 07:54:22.18149+00'),
	(32, 'django_celery_results', '0005_taskresult_worker', '2026-12-31 07:54:22.185111+00'),
	(33, 'django_celery_results', '0006_taskresult_date_created', '2026-12-31 07:54:22.195084+00'),
	(34, 'django_celery_results', '0007_remove_taskresult_hidden', '2026-12-31 07:54:22.197121+00'),
	(35, 'django_celery_results', '0008_chordcounter', '2026-12-31 07:54:22.201649+00'),
	(36, 'django_celery_results', '0009_groupresult', '2026-12-31 07:54:22.238954+00'),
	(37, 'django_celery_results', '0010_remove_duplicate_indices', '2026-12-31 07:54:22.244319+00'),
	(38, 'django_celery_results', '0011_taskresult_periodic_task_name', '2026-12-31 07:54:22.246805+00'),
	(39, 'django_celery_results', '0012_taskresult_date_started', '2026-12-31 07:54:22.24894+00'),
	(40, 'django_celery_results', '0013_taskresult_django_cele_periodi_1993cf_idx', '2026-12-31 07:54:22.25158+00'),
	(41, 'django_celery_results', '0014_alter_taskresult_status', '2026-12-31 07:54:22.253502+00'),
	(42, 'flatten', '0001_initial', '2026-12-31 07:54:22.290813+00'),
	(43, 'reports', '0001_initial', '2026-12-31 07:54:22.452096+00'),
	(44, 'reports', '0002_flat_report', '2026-12-31 07:54:22.475436+00'),
	(45, 'reports', '0003_upload', '2026-12-31 07:54:22.538365+00'),
	(46, 'reports', '0004_mail_quota', '2026-12-31 07:54:22.54326+00'),
	(47, 'sessions', '0001_initial', '2026-12-31 07:54:22.548042+00');

INSERT INTO public.django_session VALUES
	('av5zu07gf9wtlt2o6siw7zv069rg4zta', '.eJxVjr0OwjAQg98lM43uLmlCGdl5hirJXWgBpVJ_xIB4d1rUATbL_mz5pdqwzF27TDK2PauTInX49WJIdylbwLdQroNOQ5nHPuoN0Xs66cvA8jjv7N9AF6ZubR_ZEJsUmzoDesRswUdysZZsElj0jXEYSBqA7Kxk5lVJ8tYRUgZZR0cp8pTvRyBXIVUG1fsDE3g9JA:1xjAzQ:9frpkWz5-S6ay74qfDumu7EczqpmBjEwALB9E0QjSH8', '2027-01-14 07:54:24.464217+00'),
	('eb9wu12ytdl0hvy1j6noffyoikf0r6xw', '.eJxVjr0OwjAQg98lM43uLmlCGdl5hirJXWgBpVJ_xIB4d1rUATbL_mz5pdqwzF27TDK2PauTInX49WJIdylbwLdQroNOQ5nHPuoN0Xs66cvA8jjv7N9AF6ZubR_ZEJsUmzoDesRswUdysZZsElj0jXEYSBqA7Kxk5lVJ8tYRUgZZR0cp8pTvRyBXIVUG1fsDE3g9JA:1xjAzQ:9frpkWz5-S6ay74qfDumu7EczqpmBjEwALB9E0QjSH8', '2027-01-14 07:54:24.748301+00'),
	('w3v9r72dp50lwvaix3tyywbl93ucqz4k', '.eJxVjr0OwjAQg98lM43uLmlCGdl5hirJXWgBpVJ_xIB4d1rUATbL_mz5pdqwzF27TDK2PauTInX49WJIdylbwLdQroNOQ5nHPuoN0Xs66cvA8jjv7N9AF6ZubR_ZEJsUmzoDesRswUdysZZsElj0jXEYSBqA7Kxk5lVJ8tYRUgZZR0cp8pTvRyBXIVUG1fsDE3g9JA:1xjAzQ:9frpkWz5-S6ay74qfDumu7EczqpmBjEwALB9E0QjSH8', '2027-01-14 07:54:24.880738+00'),
	('3r715rfg1qdbcqv4cas64n0p29sf93q0', '.eJxVjr0OwjAQg98lM43uLmlCGdl5hirJXWgBpVJ_xIB4d1rUATbL_mz5pdqwzF27TDK2PauTInX49WJIdylbwLdQroNOQ5nHPuoN0Xs66cvA8jjv7N9AF6ZubR_ZEJsUmzoDesRswUdysZZsElj0jXEYSBqA7Kxk5lVJ8tYRUgZZR0cp8pTvRyBXIVUG1fsDE3g9JA:1xjAzQ:9frpkWz5-S6ay74qfDumu7EczqpmBjEwALB9E0QjSH8', '2027-01-14 07:54:24.972756+00');

INSERT INTO public.flatten_action VALUES
	(1, 'reports.FlatReport', 'pause', 'operator (command)', '2026-12-31 07:54:24.98213+00'),
	(2, 'reports.FlatReport', 'resume', 'operator (command)', '2026-12-31 07:54:24.98607+00');

INSERT INTO public.flatten_alert VALUES
	(1, 'reports.FlatReport', 'dead letters', 'reports.FlatReport: 1 dead letter', 'These rows of reports.FlatReport failed every attempt. Their last good values stay.

Keys: "4"

Errors:
  1 x new row for relation "reports_flatreport" violates check constraint "no_drafts"

Correct the source rows, or fix the cause and run: manage.py flatten retry reports.FlatReport', '[]', '2026-12-31 07:54:25.080445+00', NULL, true);

INSERT INTO public.flatten_failure VALUES
	(1, 'reports.FlatReport', '4', 5, '[{"at": "2026-12-31T07:54:25.051073+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T07:54:25.057430+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T07:54:25.063332+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T07:54:25.069298+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T07:54:25.075172+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}]', 'new row for relation "reports_flatreport" violates check constraint "no_drafts"', '2026-12-31 07:54:25.051073+00', '2026-12-31 07:54:25.075172+00', NULL, '2026-12-31 07:54:25.075172+00', true),
	(6, 'reports.FlatReport', '5', 1, '[{"at": "2026-12-31T07:54:25.167062+00:00", "error": "new row for relation \"reports_flatreport\" violates check constraint \"no_drafts\""}]', 'new row for relation "reports_flatreport" violates check constraint "no_drafts"', '2026-12-31 07:54:25.167062+00', '2026-12-31 07:54:25.167062+00', '2026-12-31 09:07:28.553917+00', NULL, false);

INSERT INTO public.flatten_outbox VALUES
	('cd363cc1-9a8d-4f2c-a0f4-acf3988fa786', 'reports.FlatReport', 0, '', '{6}', NULL, 1, true, '2026-12-31 07:54:25.187153+00'),
	('2da925e7-e3af-49a6-bd8c-e3e17ff276a6', 'reports.FlatReport', 0, 'bigint > reports_report.author_id:id', '{8}', NULL, 1, true, '2026-12-31 07:54:25.192+00'),
	('6fa5c72b-95b5-406d-844f-25b0d553c075', 'reports.FlatReport', 0, '', '{27}', NULL, 1, true, '2026-12-31 07:54:25.19382+00'),
	('2d2075e9-6873-4c07-a9c1-d3dc28b1de7f', 'reports.FlatReport', 0, '', '{7}', NULL, 1, true, '2026-12-31 07:54:25.198624+00'),
	('d2970776-3f51-493d-9496-75dc3c7e6f10', 'reports.FlatReport', 0, '', '{8}', NULL, 1, true, '2026-12-31 07:54:25.203083+00'),
	('8ee1aabf-5946-42b2-ac3d-4a253c1b9c43', 'reports.FlatReport', 0, 'bigint > reports_report.author_id:id', '{1}', NULL, 1, true, '2026-12-31 07:54:25.208093+00'),
	('a4f06107-039d-4236-84d3-36ca52be87f5', 'reports.FlatReport', 0, 'bigint > reports_report_tags.tag_id:report_id', '{5}', NULL, 1, true, '2026-12-31 07:54:25.210237+00');

INSERT INTO public.flatten_table VALUES
	('reports.FlatReport', 'be4302e2ccff2bcb', '6c3748e3a4a62964', '{"16707.id": [16707, "778"], "16713.id": [16713, "778"], "16727.id": [16727, "778"], "16737.id": [16737, "778"], "16752.id": [16752, "778"], "16707.name": [16707, "778"], "16713.name": [16713, "778"], "16752.name": [16752, "778"], "16891.tags": [16891, "780"], "16727.title": [16727, "778"], "16752.notes": [16752, "778"], "16752.score": [16752, "778"], "16891.title": [16891, "780"], "16737.tag_id": [16737, "778"], "16727.team_id": [16727, "778"], "16891.team_id": [16891, "780"], "16752.position": [16752, "778"], "16727.author_id": [16727, "778"], "16737.report_id": [16737, "778"], "16752.max_score": [16752, "778"], "16752.report_id": [16752, "778"], "16891.report_id": [16891, "780"], "16727.external_id": [16727, "778"], "16891.author_name": [16891, "780"], "16891.external_id": [16891, "780"], "16891.search_text": [16891, "780"], "16891.total_score": [16891, "780"], "16727.published_on": [16727, "778"], "16891.published_on": [16891, "780"], "16891.section_count": [16891, "780"], "16891.section_names": [16891, "780"], "16891.section_notes": [16891, "780"], "16891.section_scores": [16891, "780"], "16891.section_maximums": [16891, "780"]}', 'bigint', '{}', NULL, false, false, 26, NULL);

INSERT INTO public.flatten_tally VALUES
	(1, 'reports.FlatReport', '2026-12-31 07:54:25.005055+00', 0, 2, 1, 75, 26, 26, 0, 0, 0, 0.010076840000010634, 1.143779),
	(2, 'reports.FlatReport', '2026-12-31 07:54:25.010203+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.0036068699999987075, 2.393603),
	(3, 'reports.FlatReport', '2026-12-31 07:54:25.01566+00', 0, 0, 1, 0, 26, 0, 0, 0, 0, 0.004334540000058951, 1.160021),
	(4, 'reports.FlatReport', '2026-12-31 07:54:25.020805+00', 0, 0, 1, 0, 26, 0, 0, 0, 0, 0.0045723599999973885, 2.403113),
	(5, 'reports.FlatReport', '2026-12-31 07:54:25.053267+00', 0, 1, 1, 1, 0, 0, 1, 0, 0, 0.005153820000032283, 0.012918),
	(6, 'reports.FlatReport', '2026-12-31 07:54:25.059188+00', 0, 0, 1, 0, 0, 0, 1, 1, 0, 0.004735369999934846, 0),
	(7, 'reports.FlatReport', '2026-12-31 07:54:25.065033+00', 0, 0, 1, 0, 0, 0, 1, 1, 0, 0.004637500000058026, 0),
	(8, 'reports.FlatReport', '2026-12-31 07:54:25.070993+00', 0, 0, 1, 0, 0, 0, 1, 1, 0, 0.004763949999983197, 0),
	(9, 'reports.FlatReport', '2026-12-31 07:54:25.077051+00', 0, 0, 1, 0, 0, 0, 1, 1, 1, 0.004925659999912568, 0),
	(10, 'reports.FlatReport', '2026-12-31 07:54:25.169422+00', 0, 1, 1, 1, 0, 0, 1, 0, 0, 0.005435430000034103, 0.011224);

INSERT INTO public.flatten_verification VALUES
	('reports.FlatReport', '2026-12-31 07:54:22.61555+00', false, NULL, 0, '[]', NULL);

INSERT INTO public.reports_author VALUES
	(2, 'Zoë', 1),
	(3, 'Grace', 1),
	(4, 'Ada', 2),
	(5, 'Lin', 2),
	(6, 'Noël', 2),
	(7, 'Noël', 1),
	(8, 'Lin', 1),
	(1, 'Ada King', 1);

INSERT INTO public.reports_flatreport VALUES
	(1, '2026-03-04', 2, 7.50, 'N-1', 'Boiler room', 'Ada', '{heating,urgent}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'BOILER ROOM
N-1
ADA
HEATING
URGENT
PIPES
VALVES

', 1),
	(2, NULL, 0, NULL, 'N-2', 'No sections and no date', 'Ada', '{}', '{}', '{}', '{}', '{}', 'NO SECTIONS AND NO DATE
N-2
ADA

', 1),
	(3, '2026-03-04', 3, -2.25, 'N-3', 'Café <b>Żółć</b>', 'Zoë', '{été}', '{Unscored,Zero,Zero}', '{NULL,0.00,-2.25}', '{10.00,NULL,NULL}', '{"Line one
Line two, with ''quotes'', \\ and 100%",=1+1,"屋根 🏠"}', 'CAFE <B>ZOLC</B>
N-3
ZOE
ETE
UNSCORED
ZERO
ZERO
LINE ONE
LINE TWO, WITH ''QUOTES'', \ AND 100%
=1+1
屋根 🏠', 1),
	(4, '2026-03-04', 2, 7.50, 'N-4', 'Roof', 'Grace', '{routine}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'ROOF
N-4
GRACE
ROUTINE
PIPES
VALVES

', 1),
	(5, '2026-03-04', 2, 7.50, 'N-5', 'Cellar', 'Grace', '{routine}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'CELLAR
N-5
GRACE
ROUTINE
PIPES
VALVES

', 1),
	(6, '2026-03-04', 2, 7.50, 'N-6', 'Yard', 'Grace', '{routine}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'YARD
N-6
GRACE
ROUTINE
PIPES
VALVES

', 1),
	(7, '2026-03-04', 2, 7.50, 'N-7', 'Lift', 'Grace', '{routine}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'LIFT
N-7
GRACE
ROUTINE
PIPES
VALVES

', 1),
	(8, '2026-03-04', 2, 7.50, 'N-8', 'Garage', 'Grace', '{routine}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'GARAGE
N-8
GRACE
ROUTINE
PIPES
VALVES

', 1),
	(9, '2026-03-04', 2, 7.50, 'N-1', 'The same id in another team', 'Ada', '{urgent}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'THE SAME ID IN ANOTHER TEAM
N-1
ADA
URGENT
PIPES
VALVES

', 2),
	(10, '2026-03-04', 2, 7.50, 'S-2', 'Harbour', 'Lin', '{}', '{Pipes,Valves}', '{4.50,3.00}', '{5.00,5.00}', '{"",""}', 'HARBOUR
S-2
LIN

PIPES
VALVES

', 2),
	(11, '2026-05-01', 2, 2.50, 'DONE-1', 'Flat 1', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{1.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 1
DONE-1
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(12, '2026-05-02', 2, 3.50, 'DONE-2', 'Flat 2', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{2.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 2
DONE-2
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(13, '2026-05-03', 2, 4.50, 'DONE-3', 'Flat 3', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{3.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 3
DONE-3
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(14, '2026-05-04', 2, 5.50, 'DONE-4', 'Flat 4', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{4.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 4
DONE-4
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(15, '2026-05-05', 2, 6.50, 'DONE-5', 'Flat 5', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{5.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 5
DONE-5
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(16, '2026-05-06', 2, 7.50, 'DONE-6', 'Flat 6', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{6.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 6
DONE-6
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(17, '2026-05-07', 2, 8.50, 'DONE-7', 'Flat 7', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{7.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 7
DONE-7
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(18, '2026-05-08', 2, 9.50, 'DONE-8', 'Flat 8', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{8.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 8
DONE-8
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(19, '2026-05-09', 2, 10.50, 'DONE-9', 'Flat 9', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{9.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 9
DONE-9
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(20, '2026-05-10', 2, 11.50, 'DONE-10', 'Flat 10', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{10.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 10
DONE-10
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(21, '2026-05-11', 2, 12.50, 'DONE-11', 'Flat 11', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{11.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 11
DONE-11
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(22, '2026-05-12', 2, 13.50, 'DONE-12', 'Flat 12', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{12.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 12
DONE-12
NOEL
DONE
FLATS
DOORS
WINDOWS

FINE', 2),
	(23, '2026-05-01', 2, 2.50, 'HALF-1', 'Flat 1', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{1.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 1
HALF-1
NOEL
HALF
FLATS
DOORS
WINDOWS

FINE', 1),
	(24, '2026-05-02', 2, 3.50, 'HALF-2', 'Flat 2', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{2.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 2
HALF-2
NOEL
HALF
FLATS
DOORS
WINDOWS

FINE', 1),
	(25, '2026-05-03', 2, 4.50, 'HALF-3', 'Flat 3', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{3.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 3
HALF-3
NOEL
HALF
FLATS
DOORS
WINDOWS

FINE', 1),
	(26, '2026-05-04', 2, 5.50, 'HALF-4', 'Flat 4', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{4.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 4
HALF-4
NOEL
HALF
FLATS
DOORS
WINDOWS

FINE', 1);

INSERT INTO public.reports_invitation VALUES
	(1, 'invited@example.com', 'editor', '9c9bf78f9bfaec898bb1ed58e223863a430633eae9a4864954d8cc5a99bcca9f', '2027-01-07 07:54:23.842858+00', 1, 1);

INSERT INTO public.reports_membership VALUES
	(1, 'owner', 1, 1),
	(2, 'viewer', 1, 2),
	(3, 'editor', 2, 1),
	(4, 'owner', 2, 2),
	(5, 'viewer', 3, 1);

INSERT INTO public.reports_report VALUES
	(1, 'N-1', 'Boiler room', '2026-03-04', 2, 'b79e8666-e7f5-46e5-8eea-bf6aea2b2469', 1, 1),
	(2, 'N-2', 'No sections and no date', NULL, 1, 'fd840348-8ec5-4e42-99c8-296b620f87b9', 1, 1),
	(3, 'N-3', 'Café <b>Żółć</b>', '2026-03-04', 1, '81deba73-55ff-4d40-947d-1cb8d596c7ed', 2, 1),
	(7, 'N-7', 'Lift', '2026-03-04', 1, '9e132e26-3033-4ab6-94fc-bc7e7b660513', 3, 1),
	(9, 'N-1', 'The same id in another team', '2026-03-04', 1, '4b1f1e2a-c126-4716-b593-8f6ae7d560da', 4, 2),
	(10, 'S-2', 'Harbour', '2026-03-04', 1, 'e83523be-5b45-4296-9fad-f36127bfc770', 5, 2),
	(11, 'DONE-1', 'Flat 1', '2026-05-01', 1, NULL, 6, 2),
	(12, 'DONE-2', 'Flat 2', '2026-05-02', 1, NULL, 6, 2),
	(13, 'DONE-3', 'Flat 3', '2026-05-03', 1, NULL, 6, 2),
	(14, 'DONE-4', 'Flat 4', '2026-05-04', 1, NULL, 6, 2),
	(15, 'DONE-5', 'Flat 5', '2026-05-05', 1, NULL, 6, 2),
	(16, 'DONE-6', 'Flat 6', '2026-05-06', 1, NULL, 6, 2),
	(17, 'DONE-7', 'Flat 7', '2026-05-07', 1, NULL, 6, 2),
	(18, 'DONE-8', 'Flat 8', '2026-05-08', 1, NULL, 6, 2),
	(19, 'DONE-9', 'Flat 9', '2026-05-09', 1, NULL, 6, 2),
	(20, 'DONE-10', 'Flat 10', '2026-05-10', 1, NULL, 6, 2),
	(21, 'DONE-11', 'Flat 11', '2026-05-11', 1, NULL, 6, 2),
	(22, 'DONE-12', 'Flat 12', '2026-05-12', 1, NULL, 6, 2),
	(23, 'HALF-1', 'Flat 1', '2026-05-01', 1, NULL, 7, 1),
	(24, 'HALF-2', 'Flat 2', '2026-05-02', 1, NULL, 7, 1),
	(25, 'HALF-3', 'Flat 3', '2026-05-03', 1, NULL, 7, 1),
	(26, 'HALF-4', 'Flat 4', '2026-05-04', 1, NULL, 7, 1),
	(4, 'N-4', 'Draft that is a dead letter', '2026-03-04', 2, '72504db7-e32f-40ea-8e1d-decc2f6d7106', 3, 1),
	(5, 'N-5', 'Draft that is retrying', '2026-03-04', 2, 'cf8d8923-c130-46fa-9cf7-65cfdef3de94', 3, 1),
	(6, 'N-6', 'Back yard', '2026-03-04', 2, 'ebc9b14b-20ae-4b72-8ba5-62b9900f238a', 3, 1),
	(27, 'N-9', 'Never drained', '2026-03-04', 1, 'cfb6f4de-cb3e-4f5f-bb4f-23906aaceef3', 8, 1);

INSERT INTO public.reports_report_tags VALUES
	(1, 1, 1),
	(2, 1, 2),
	(3, 3, 3),
	(4, 4, 4),
	(5, 5, 4),
	(6, 6, 4),
	(7, 7, 4),
	(9, 9, 5),
	(10, 11, 7),
	(11, 11, 6),
	(12, 12, 7),
	(13, 12, 6),
	(14, 13, 7),
	(15, 13, 6),
	(16, 14, 7),
	(17, 14, 6),
	(18, 15, 7),
	(19, 15, 6),
	(20, 16, 7),
	(21, 16, 6),
	(22, 17, 7),
	(23, 17, 6),
	(24, 18, 7),
	(25, 18, 6),
	(26, 19, 7),
	(27, 19, 6),
	(28, 20, 7),
	(29, 20, 6),
	(30, 21, 7),
	(31, 21, 6),
	(32, 22, 7),
	(33, 22, 6),
	(34, 23, 9),
	(35, 23, 8),
	(36, 24, 9),
	(37, 24, 8),
	(38, 25, 9),
	(39, 25, 8),
	(40, 26, 9),
	(41, 26, 8);

INSERT INTO public.reports_revision VALUES
	(1, '2026-12-31 07:54:23.861466+00', 'owner', 'form', NULL, 1),
	(2, '2026-12-31 07:54:23.895565+00', 'editor', 'form', '[["Title", "Boiler", "Boiler room"], ["Tags", "urgent", "heating; urgent"]]', 1),
	(3, '2026-12-31 07:54:23.899875+00', 'owner', 'form', NULL, 2),
	(4, '2026-12-31 07:54:23.926042+00', 'owner', 'form', NULL, 3),
	(5, '2026-12-31 07:54:23.942285+00', 'owner', 'form', NULL, 4),
	(6, '2026-12-31 07:54:23.959946+00', 'owner', 'form', NULL, 5),
	(7, '2026-12-31 07:54:23.974694+00', 'owner', 'form', NULL, 6),
	(8, '2026-12-31 07:54:23.984482+00', 'owner', 'form', NULL, 7),
	(10, '2026-12-31 07:54:24.025403+00', 'owner', 'form', NULL, 9),
	(11, '2026-12-31 07:54:24.040652+00', 'owner', 'form', NULL, 10),
	(12, '2026-12-31 07:54:24.673029+00', 'editor', 'import', NULL, 11),
	(13, '2026-12-31 07:54:24.673029+00', 'editor', 'import', NULL, 12),
	(14, '2026-12-31 07:54:24.673029+00', 'editor', 'import', NULL, 13),
	(15, '2026-12-31 07:54:24.673029+00', 'editor', 'import', NULL, 14),
	(16, '2026-12-31 07:54:24.693257+00', 'editor', 'import', NULL, 15),
	(17, '2026-12-31 07:54:24.693257+00', 'editor', 'import', NULL, 16),
	(18, '2026-12-31 07:54:24.693257+00', 'editor', 'import', NULL, 17),
	(19, '2026-12-31 07:54:24.693257+00', 'editor', 'import', NULL, 18),
	(20, '2026-12-31 07:54:24.712963+00', 'editor', 'import', NULL, 19),
	(21, '2026-12-31 07:54:24.712963+00', 'editor', 'import', NULL, 20),
	(22, '2026-12-31 07:54:24.712963+00', 'editor', 'import', NULL, 21),
	(23, '2026-12-31 07:54:24.712963+00', 'editor', 'import', NULL, 22),
	(24, '2026-12-31 07:54:24.856531+00', 'editor', 'import', NULL, 23),
	(25, '2026-12-31 07:54:24.856531+00', 'editor', 'import', NULL, 24),
	(26, '2026-12-31 07:54:24.856531+00', 'editor', 'import', NULL, 25),
	(27, '2026-12-31 07:54:24.856531+00', 'editor', 'import', NULL, 26),
	(28, '2026-12-31 07:54:25.036871+00', 'editor', 'form', '[["Title", "Roof", "Draft that is a dead letter"]]', 4),
	(29, '2026-12-31 07:54:25.154653+00', 'editor', 'form', '[["Title", "Cellar", "Draft that is retrying"]]', 5),
	(30, '2026-12-31 07:54:25.188323+00', 'editor', 'form', '[["Title", "Yard", "Back yard"]]', 6),
	(31, '2026-12-31 07:54:25.195958+00', 'owner', 'form', NULL, 27);

INSERT INTO public.reports_section VALUES
	(1, 'Pipes', 5.00, 0, 4.50, '', 1),
	(2, 'Valves', 5.00, 1, 3.00, '', 1),
	(3, 'Unscored', 10.00, 0, NULL, 'Line one
Line two, with ''quotes'', \ and 100%', 3),
	(4, 'Zero', NULL, 1, 0.00, '=1+1', 3),
	(5, 'Zero', NULL, 2, -2.25, '屋根 🏠', 3),
	(6, 'Pipes', 5.00, 0, 4.50, '', 4),
	(7, 'Valves', 5.00, 1, 3.00, '', 4),
	(8, 'Pipes', 5.00, 0, 4.50, '', 5),
	(9, 'Valves', 5.00, 1, 3.00, '', 5),
	(10, 'Pipes', 5.00, 0, 4.50, '', 6),
	(11, 'Valves', 5.00, 1, 3.00, '', 6),
	(13, 'Valves', 5.00, 1, 3.00, '', 7),
	(16, 'Pipes', 5.00, 0, 4.50, '', 9),
	(17, 'Valves', 5.00, 1, 3.00, '', 9),
	(18, 'Pipes', 5.00, 0, 4.50, '', 10),
	(19, 'Valves', 5.00, 1, 3.00, '', 10),
	(20, 'Doors', 20.00, 0, 1.50, '', 11),
	(21, 'Windows', 20.00, 1, 1.00, 'Fine', 11),
	(22, 'Doors', 20.00, 0, 2.50, '', 12),
	(23, 'Windows', 20.00, 1, 1.00, 'Fine', 12),
	(24, 'Doors', 20.00, 0, 3.50, '', 13),
	(25, 'Windows', 20.00, 1, 1.00, 'Fine', 13),
	(26, 'Doors', 20.00, 0, 4.50, '', 14),
	(27, 'Windows', 20.00, 1, 1.00, 'Fine', 14),
	(28, 'Doors', 20.00, 0, 5.50, '', 15),
	(29, 'Windows', 20.00, 1, 1.00, 'Fine', 15),
	(30, 'Doors', 20.00, 0, 6.50, '', 16),
	(31, 'Windows', 20.00, 1, 1.00, 'Fine', 16),
	(32, 'Doors', 20.00, 0, 7.50, '', 17),
	(33, 'Windows', 20.00, 1, 1.00, 'Fine', 17),
	(34, 'Doors', 20.00, 0, 8.50, '', 18),
	(35, 'Windows', 20.00, 1, 1.00, 'Fine', 18),
	(36, 'Doors', 20.00, 0, 9.50, '', 19),
	(37, 'Windows', 20.00, 1, 1.00, 'Fine', 19),
	(38, 'Doors', 20.00, 0, 10.50, '', 20),
	(39, 'Windows', 20.00, 1, 1.00, 'Fine', 20),
	(40, 'Doors', 20.00, 0, 11.50, '', 21),
	(41, 'Windows', 20.00, 1, 1.00, 'Fine', 21),
	(42, 'Doors', 20.00, 0, 12.50, '', 22),
	(43, 'Windows', 20.00, 1, 1.00, 'Fine', 22),
	(44, 'Doors', 20.00, 0, 1.50, '', 23),
	(45, 'Windows', 20.00, 1, 1.00, 'Fine', 23),
	(46, 'Doors', 20.00, 0, 2.50, '', 24),
	(47, 'Windows', 20.00, 1, 1.00, 'Fine', 24),
	(48, 'Doors', 20.00, 0, 3.50, '', 25),
	(49, 'Windows', 20.00, 1, 1.00, 'Fine', 25),
	(50, 'Doors', 20.00, 0, 4.50, '', 26),
	(51, 'Windows', 20.00, 1, 1.00, 'Fine', 26),
	(52, 'Pipes', 5.00, 0, 4.50, '', 27),
	(53, 'Valves', 5.00, 1, 3.00, '', 27),
	(12, 'Pipes', 5.00, 0, 1.00, '', 7);

INSERT INTO public.reports_tag VALUES
	(1, 'urgent', 1),
	(2, 'heating', 1),
	(3, 'été', 1),
	(4, 'routine', 1),
	(6, 'DONE', 2),
	(7, 'flats', 2),
	(8, 'HALF', 1),
	(9, 'flats', 1),
	(5, 'overdue', 2);

INSERT INTO public.reports_team VALUES
	(1, 'North', 'north'),
	(2, 'Süd & Co', 'south');

INSERT INTO public.reports_template VALUES
	(1, 'Yearly inspection', 1),
	(2, 'Yearly inspection', 2);

INSERT INTO public.reports_templatesection VALUES
	(1, 'Pipes', 5.00, 0, 1),
	(2, 'Remarks', NULL, 1, 1),
	(3, 'Pipes', 5.00, 0, 2),
	(4, 'Remarks', NULL, 1, 2);

INSERT INTO public.reports_upload VALUES
	(1, 'done.csv', 1573, '2026-12-31 07:54:24.454318+00', '{"sheet": "", "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "encoding": "", "sections": [], "date_order": ""}', 'done', '', 7, '2027-01-30 07:54:24.731499+00', 1, '["id", "title", "author", "published_on", "tags", "section", "score", "max_score", "notes"]', 14, 12, 0, 0, 2, '[[2, "The score of “Doors”, 21.00, is above its maximum of 20.00."], [27, "The score of “Doors”, 21.00, is above its maximum of 20.00."]]', 2, 2),
	(2, 'half-written.csv', 1573, '2026-12-31 07:54:24.746817+00', '{"sheet": "", "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "encoding": "", "sections": [], "date_order": ""}', 'writing', '', 4, '2026-12-31 07:54:34.858302+00', 1, '["id", "title", "author", "published_on", "tags", "section", "score", "max_score", "notes"]', 14, 4, 0, 0, 1, '[[2, "The score of “Doors”, 21.00, is above its maximum of 20.00."]]', 1, 2),
	(3, 'being-read.csv', 1573, '2026-12-31 07:54:24.879165+00', '{"sheet": "", "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "encoding": "", "sections": [], "date_order": ""}', 'reading', '', 2, '2026-12-31 07:54:54.955628+00', 1, '[]', 0, 0, 0, 0, 0, '[]', 2, 2),
	(4, 'not-started.csv', 1573, '2026-12-31 07:54:24.971137+00', '{}', 'choosing', '', 0, '2027-01-01 07:54:24.970667+00', 0, '[]', 0, 0, 0, 0, 0, '[]', 1, 2);

INSERT INTO public.reports_uploadbatch VALUES
	(6, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [[["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", ["HALF", "flats"], [["Doors", "5.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[11, ["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", "flats;HALF", "Doors", "5.5", "20", ""]], [12, ["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", ["HALF", "flats"], [["Doors", "6.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[13, ["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", "flats;HALF", "Doors", "6.5", "20", ""]], [14, ["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", ["HALF", "flats"], [["Doors", "7.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[15, ["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", "flats;HALF", "Doors", "7.5", "20", ""]], [16, ["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", ["HALF", "flats"], [["Doors", "8.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[17, ["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", "flats;HALF", "Doors", "8.5", "20", ""]], [18, ["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", "flats;HALF", "Windows", "1", "20", "Fine"]]]]], []]', 2),
	(7, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [[["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", ["HALF", "flats"], [["Doors", "9.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[19, ["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", "flats;HALF", "Doors", "9.5", "20", ""]], [20, ["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", ["HALF", "flats"], [["Doors", "10.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[21, ["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", "flats;HALF", "Doors", "10.5", "20", ""]], [22, ["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", ["HALF", "flats"], [["Doors", "11.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[23, ["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", "flats;HALF", "Doors", "11.5", "20", ""]], [24, ["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", "flats;HALF", "Windows", "1", "20", "Fine"]]]], [["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", ["HALF", "flats"], [["Doors", "12.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[25, ["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", "flats;HALF", "Doors", "12.5", "20", ""]], [26, ["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", "flats;HALF", "Windows", "1", "20", "Fine"]]]]], []]', 2),
	(8, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [], [[27, ["HALF-bad-99", "Too high", "No\u00ebl", "2026-05-01", "", "Doors", "21", "20", ""], "The score of \u201cDoors\u201d, 21.00, is above its maximum of 20.00.", true, true]]]', 2),
	(9, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [[["READ-1", "Flat 1", "No\u00ebl", "2026-05-01", ["READ", "flats"], [["Doors", "1.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[3, ["READ-1", "Flat 1", "No\u00ebl", "2026-05-01", "flats;READ", "Doors", "1.5", "20", ""]], [4, ["READ-1", "Flat 1", "No\u00ebl", "2026-05-01", "flats;READ", "Windows", "1", "20", "Fine"]]]], [["READ-2", "Flat 2", "No\u00ebl", "2026-05-02", ["READ", "flats"], [["Doors", "2.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[5, ["READ-2", "Flat 2", "No\u00ebl", "2026-05-02", "flats;READ", "Doors", "2.5", "20", ""]], [6, ["READ-2", "Flat 2", "No\u00ebl", "2026-05-02", "flats;READ", "Windows", "1", "20", "Fine"]]]], [["READ-3", "Flat 3", "No\u00ebl", "2026-05-03", ["READ", "flats"], [["Doors", "3.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[7, ["READ-3", "Flat 3", "No\u00ebl", "2026-05-03", "flats;READ", "Doors", "3.5", "20", ""]], [8, ["READ-3", "Flat 3", "No\u00ebl", "2026-05-03", "flats;READ", "Windows", "1", "20", "Fine"]]]], [["READ-4", "Flat 4", "No\u00ebl", "2026-05-04", ["READ", "flats"], [["Doors", "4.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]]], [[9, ["READ-4", "Flat 4", "No\u00ebl", "2026-05-04", "flats;READ", "Doors", "4.5", "20", ""]], [10, ["READ-4", "Flat 4", "No\u00ebl", "2026-05-04", "flats;READ", "Windows", "1", "20", "Fine"]]]]], [[2, ["READ-bad-1", "Too high", "No\u00ebl", "2026-05-01", "", "Doors", "21", "20", ""], "The score of \u201cDoors\u201d, 21.00, is above its maximum of 20.00.", true, true]]]', 3);

INSERT INTO public.reports_uploadchunk VALUES
	(3, 0, '\x69642c7469746c652c617574686f722c7075626c69736865645f6f6e2c746167732c73656374696f6e2c73636f72652c6d61785f73636f72652c6e6f7465730a524541442d6261642d312c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c0a524541442d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b524541442c446f6f72732c312e352c32302c0a524541442d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b524541442c446f6f72732c322e352c32302c0a524541442d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b524541442c446f6f72732c332e352c32302c0a524541442d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b524541442c446f6f72732c342e352c32302c0a524541442d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b524541442c446f6f72732c352e352c32302c0a524541442d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b524541442c446f6f72732c362e352c32302c0a524541442d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b524541442c446f6f72732c372e352c32302c0a524541442d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b524541442c446f6f72732c382e352c32302c0a524541442d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b524541442c446f6f72732c392e352c32302c0a524541442d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b524541442c446f6f72732c31302e352c32302c0a524541442d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b524541442c446f6f72732c31312e352c32302c0a524541442d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b524541442c446f6f72732c31322e352c32302c0a524541442d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d6261642d39392c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c', 3),
	(4, 0, '\x69642c7469746c652c617574686f722c7075626c69736865645f6f6e2c746167732c73656374696f6e2c73636f72652c6d61785f73636f72652c6e6f7465730a574149542d6261642d312c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c0a574149542d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b574149542c446f6f72732c312e352c32302c0a574149542d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b574149542c446f6f72732c322e352c32302c0a574149542d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b574149542c446f6f72732c332e352c32302c0a574149542d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b574149542c446f6f72732c342e352c32302c0a574149542d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b574149542c446f6f72732c352e352c32302c0a574149542d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b574149542c446f6f72732c362e352c32302c0a574149542d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b574149542c446f6f72732c372e352c32302c0a574149542d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b574149542c446f6f72732c382e352c32302c0a574149542d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b574149542c446f6f72732c392e352c32302c0a574149542d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b574149542c446f6f72732c31302e352c32302c0a574149542d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b574149542c446f6f72732c31312e352c32302c0a574149542d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b574149542c446f6f72732c31322e352c32302c0a574149542d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d6261642d39392c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c', 4);

INSERT INTO public.reports_uploadrejects VALUES
	(1, '"2","The score of “Doors”, 21.00, is above its maximum of 20.00.","DONE-bad-1","Too high","Noël","2026-05-01","","Doors","21","20",""
', 1),
	(2, '"27","The score of “Doors”, 21.00, is above its maximum of 20.00.","DONE-bad-99","Too high","Noël","2026-05-01","","Doors","21","20",""
', 1),
	(3, '"2","The score of “Doors”, 21.00, is above its maximum of 20.00.","HALF-bad-1","Too high","Noël","2026-05-01","","Doors","21","20",""
', 2);

SELECT pg_catalog.setval('public.auth_group_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_permission_id_seq', 118, true);

SELECT pg_catalog.setval('public.auth_user_groups_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_user_id_seq', 4, true);

SELECT pg_catalog.setval('public.auth_user_user_permissions_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accessattempt_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accessfailurelog_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accesslog_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_chordcounter_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_groupresult_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_taskresult_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_content_type_id_seq', 37, true);

SELECT pg_catalog.setval('public.django_migrations_id_seq', 47, true);

SELECT pg_catalog.setval('public.flatten_action_id_seq', 2, true);

SELECT pg_catalog.setval('public.flatten_alert_id_seq', 1, true);

SELECT pg_catalog.setval('public.flatten_failure_id_seq', 6, true);

SELECT pg_catalog.setval('public.flatten_tally_id_seq', 10, true);

SELECT pg_catalog.setval('public.reports_author_id_seq', 8, true);

SELECT pg_catalog.setval('public.reports_invitation_id_seq', 1, true);

SELECT pg_catalog.setval('public.reports_membership_id_seq', 5, true);

SELECT pg_catalog.setval('public.reports_report_id_seq', 27, true);

SELECT pg_catalog.setval('public.reports_report_tags_id_seq', 41, true);

SELECT pg_catalog.setval('public.reports_revision_id_seq', 31, true);

SELECT pg_catalog.setval('public.reports_section_id_seq', 53, true);

SELECT pg_catalog.setval('public.reports_tag_id_seq', 9, true);

SELECT pg_catalog.setval('public.reports_team_id_seq', 2, true);

SELECT pg_catalog.setval('public.reports_template_id_seq', 2, true);

SELECT pg_catalog.setval('public.reports_templatesection_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_upload_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_uploadbatch_id_seq', 9, true);

SELECT pg_catalog.setval('public.reports_uploadchunk_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_uploadrejects_id_seq', 3, true);

ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_group_id_94350c0c_uniq UNIQUE (user_id, group_id);

ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_permission_id_14a6b632_uniq UNIQUE (user_id, permission_id);

ALTER TABLE ONLY public.auth_user
    ADD CONSTRAINT auth_user_username_key UNIQUE (username);

ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.axes_accessattempt
    ADD CONSTRAINT axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq UNIQUE (username, ip_address, user_agent);

ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptexpiration_pkey PRIMARY KEY (access_attempt_id);

ALTER TABLE ONLY public.axes_accessfailurelog
    ADD CONSTRAINT axes_accessfailurelog_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.axes_accesslog
    ADD CONSTRAINT axes_accesslog_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_celery_results_chordcounter
    ADD CONSTRAINT django_celery_results_chordcounter_group_id_key UNIQUE (group_id);

ALTER TABLE ONLY public.django_celery_results_chordcounter
    ADD CONSTRAINT django_celery_results_chordcounter_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_celery_results_groupresult
    ADD CONSTRAINT django_celery_results_groupresult_group_id_key UNIQUE (group_id);

ALTER TABLE ONLY public.django_celery_results_groupresult
    ADD CONSTRAINT django_celery_results_groupresult_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_celery_results_taskresult
    ADD CONSTRAINT django_celery_results_taskresult_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_celery_results_taskresult
    ADD CONSTRAINT django_celery_results_taskresult_task_id_key UNIQUE (task_id);

ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);

ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);

ALTER TABLE ONLY public.flatten_action
    ADD CONSTRAINT flatten_action_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_alert
    ADD CONSTRAINT flatten_alert_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_failure
    ADD CONSTRAINT flatten_failure_key UNIQUE ("table", key);

ALTER TABLE ONLY public.flatten_failure
    ADD CONSTRAINT flatten_failure_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_keylock
    ADD CONSTRAINT flatten_keylock_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_outbox
    ADD CONSTRAINT flatten_outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_table
    ADD CONSTRAINT flatten_table_pkey PRIMARY KEY (label);

ALTER TABLE ONLY public.flatten_tally
    ADD CONSTRAINT flatten_tally_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_verification
    ADD CONSTRAINT flatten_verification_pkey PRIMARY KEY ("table");

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_unique_name UNIQUE (team_id, name);

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_chunk_once UNIQUE (upload_id, number);

ALTER TABLE ONLY public.reports_flatreport
    ADD CONSTRAINT reports_flatreport_pkey PRIMARY KEY (report_id);

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_mailquota
    ADD CONSTRAINT reports_mailquota_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_one_role_in_a_team UNIQUE (team_id, user_id);

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_report_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_report_tags
    ADD CONSTRAINT reports_report_tags_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_report_tags
    ADD CONSTRAINT reports_report_tags_report_id_tag_id_e643efb7_uniq UNIQUE (report_id, tag_id);

ALTER TABLE ONLY public.reports_revision
    ADD CONSTRAINT reports_revision_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_section
    ADD CONSTRAINT reports_section_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_unique_name UNIQUE (team_id, name);

ALTER TABLE ONLY public.reports_team
    ADD CONSTRAINT reports_team_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_team
    ADD CONSTRAINT reports_team_slug_key UNIQUE (slug);

ALTER TABLE ONLY public.reports_template
    ADD CONSTRAINT reports_template_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_template
    ADD CONSTRAINT reports_template_unique_name UNIQUE (team_id, name);

ALTER TABLE ONLY public.reports_templatesection
    ADD CONSTRAINT reports_templatesection_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_unique_id UNIQUE (team_id, external_id);

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadbatch
    ADD CONSTRAINT reports_uploadbatch_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_uploadchunk_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadrejects
    ADD CONSTRAINT reports_uploadrejects_pkey PRIMARY KEY (id);

CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);

CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);

CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);

CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);

CREATE INDEX auth_user_groups_group_id_97559544 ON public.auth_user_groups USING btree (group_id);

CREATE INDEX auth_user_groups_user_id_6a12ed8b ON public.auth_user_groups USING btree (user_id);

CREATE INDEX auth_user_user_permissions_permission_id_1fbb5f2c ON public.auth_user_user_permissions USING btree (permission_id);

CREATE INDEX auth_user_user_permissions_user_id_a95ead1b ON public.auth_user_user_permissions USING btree (user_id);

CREATE INDEX auth_user_username_6821ab7c_like ON public.auth_user USING btree (username varchar_pattern_ops);

CREATE INDEX axes_accessattempt_ip_address_10922d9c ON public.axes_accessattempt USING btree (ip_address);

CREATE INDEX axes_accessattempt_user_agent_ad89678b ON public.axes_accessattempt USING btree (user_agent);

CREATE INDEX axes_accessattempt_user_agent_ad89678b_like ON public.axes_accessattempt USING btree (user_agent varchar_pattern_ops);

CREATE INDEX axes_accessattempt_username_3f2d4ca0 ON public.axes_accessattempt USING btree (username);

CREATE INDEX axes_accessattempt_username_3f2d4ca0_like ON public.axes_accessattempt USING btree (username varchar_pattern_ops);

CREATE INDEX axes_accessfailurelog_ip_address_2e9f5a7f ON public.axes_accessfailurelog USING btree (ip_address);

CREATE INDEX axes_accessfailurelog_user_agent_ea145dda ON public.axes_accessfailurelog USING btree (user_agent);

CREATE INDEX axes_accessfailurelog_user_agent_ea145dda_like ON public.axes_accessfailurelog USING btree (user_agent varchar_pattern_ops);

CREATE INDEX axes_accessfailurelog_username_a8b7e8a4 ON public.axes_accessfailurelog USING btree (username);

CREATE INDEX axes_accessfailurelog_username_a8b7e8a4_like ON public.axes_accessfailurelog USING btree (username varchar_pattern_ops);

CREATE INDEX axes_accesslog_ip_address_86b417e5 ON public.axes_accesslog USING btree (ip_address);

CREATE INDEX axes_accesslog_user_agent_0e659004 ON public.axes_accesslog USING btree (user_agent);

CREATE INDEX axes_accesslog_user_agent_0e659004_like ON public.axes_accesslog USING btree (user_agent varchar_pattern_ops);

CREATE INDEX axes_accesslog_username_df93064b ON public.axes_accesslog USING btree (username);

CREATE INDEX axes_accesslog_username_df93064b_like ON public.axes_accesslog USING btree (username varchar_pattern_ops);

CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);

CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);

CREATE INDEX django_cele_date_cr_bd6c1d_idx ON public.django_celery_results_groupresult USING btree (date_created);

CREATE INDEX django_cele_date_cr_f04a50_idx ON public.django_celery_results_taskresult USING btree (date_created);

CREATE INDEX django_cele_date_do_caae0e_idx ON public.django_celery_results_groupresult USING btree (date_done);

CREATE INDEX django_cele_date_do_f59aad_idx ON public.django_celery_results_taskresult USING btree (date_done);

CREATE INDEX django_cele_periodi_1993cf_idx ON public.django_celery_results_taskresult USING btree (periodic_task_name);

CREATE INDEX django_cele_status_9b6201_idx ON public.django_celery_results_taskresult USING btree (status);

CREATE INDEX django_cele_task_na_08aec9_idx ON public.django_celery_results_taskresult USING btree (task_name);

CREATE INDEX django_cele_worker_d54dd8_idx ON public.django_celery_results_taskresult USING btree (worker);

CREATE INDEX django_celery_results_chordcounter_group_id_1f70858c_like ON public.django_celery_results_chordcounter USING btree (group_id varchar_pattern_ops);

CREATE INDEX django_celery_results_groupresult_group_id_a085f1a9_like ON public.django_celery_results_groupresult USING btree (group_id varchar_pattern_ops);

CREATE INDEX django_celery_results_taskresult_task_id_de0d95bf_like ON public.django_celery_results_taskresult USING btree (task_id varchar_pattern_ops);

CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);

CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);

CREATE INDEX flatten_failure_due ON public.flatten_failure USING btree ("table", due_at);

CREATE INDEX flatten_failure_unalerted ON public.flatten_failure USING btree ("table") WHERE ((NOT alerted) AND (dead_at IS NOT NULL));

CREATE INDEX flatten_outbox_queue ON public.flatten_outbox USING btree ("table", lane, created_at);

CREATE INDEX flatten_table_label_0b720ecd_like ON public.flatten_table USING btree (label text_pattern_ops);

CREATE INDEX flatten_tally_age ON public.flatten_tally USING btree (span, at);

CREATE INDEX flatten_verification_table_7722eac7_like ON public.flatten_verification USING btree ("table" text_pattern_ops);

CREATE INDEX reports_flat_by_author ON public.reports_flatreport USING btree (team_id, "left"(author_name, 200) COLLATE "und-x-icu", report_id);

CREATE INDEX reports_flat_by_team ON public.reports_flatreport USING btree (team_id, report_id);

CREATE INDEX reports_flat_by_title ON public.reports_flatreport USING btree (team_id, "left"(title, 200) COLLATE "und-x-icu", report_id);

CREATE INDEX reports_invitation_digest_22642974_like ON public.reports_invitation USING btree (digest varchar_pattern_ops);

CREATE INDEX reports_invitation_invited_by_id_b7b01b6f ON public.reports_invitation USING btree (invited_by_id);

CREATE INDEX reports_invitation_team_id_e2aae8cd ON public.reports_invitation USING btree (team_id);

CREATE INDEX reports_mailquota_key_452e162d_like ON public.reports_mailquota USING btree (key varchar_pattern_ops);

CREATE INDEX reports_mailquota_resets_at_608fc683 ON public.reports_mailquota USING btree (resets_at);

CREATE INDEX reports_membership_user_id_e199f9c0 ON public.reports_membership USING btree (user_id);

CREATE INDEX reports_report_author_id_5df43df6 ON public.reports_report USING btree (author_id);

CREATE INDEX reports_report_tags_report_id_9c7b0f93 ON public.reports_report_tags USING btree (report_id);

CREATE INDEX reports_report_tags_tag_id_e5e14752 ON public.reports_report_tags USING btree (tag_id);

CREATE INDEX reports_revision_report_id_ffdda6aa ON public.reports_revision USING btree (report_id);

CREATE INDEX reports_section_report_id_baa90b8e ON public.reports_section USING btree (report_id);

CREATE INDEX reports_team_slug_48f74e41_like ON public.reports_team USING btree (slug varchar_pattern_ops);

CREATE INDEX reports_templatesection_template_id_769f083f ON public.reports_templatesection USING btree (template_id);

CREATE UNIQUE INDEX reports_unique_submission ON public.reports_report USING btree (team_id, submission) WHERE (submission IS NOT NULL);

CREATE INDEX reports_upload_due_at_ab034f67 ON public.reports_upload USING btree (due_at);

CREATE INDEX reports_upload_team_id_0bdc2199 ON public.reports_upload USING btree (team_id);

CREATE INDEX reports_upload_user_id_d93d3bfd ON public.reports_upload USING btree (user_id);

CREATE INDEX reports_uploadbatch_upload_id_881858ad ON public.reports_uploadbatch USING btree (upload_id);

CREATE INDEX reports_uploadrejects_upload_id_fc4d6416 ON public.reports_uploadrejects USING btree (upload_id);

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_delete AFTER DELETE ON public.reports_report_tags REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_insert AFTER INSERT ON public.reports_report_tags REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_truncate AFTER TRUNCATE ON public.reports_report_tags FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_update AFTER UPDATE ON public.reports_report_tags REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_6f8b46ce_delete AFTER DELETE ON public.reports_tag REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce();

CREATE TRIGGER flatten_flatreport_309d90d8_6f8b46ce_insert AFTER INSERT ON public.reports_tag REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce();

CREATE TRIGGER flatten_flatreport_309d90d8_6f8b46ce_truncate AFTER TRUNCATE ON public.reports_tag FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce();

CREATE TRIGGER flatten_flatreport_309d90d8_6f8b46ce_update AFTER UPDATE ON public.reports_tag REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce();

CREATE TRIGGER flatten_flatreport_309d90d8_7c2df645_delete AFTER DELETE ON public.reports_author REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_7c2df645();

CREATE TRIGGER flatten_flatreport_309d90d8_7c2df645_insert AFTER INSERT ON public.reports_author REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_7c2df645();

CREATE TRIGGER flatten_flatreport_309d90d8_7c2df645_truncate AFTER TRUNCATE ON public.reports_author FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_7c2df645();

CREATE TRIGGER flatten_flatreport_309d90d8_7c2df645_update AFTER UPDATE ON public.reports_author REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_7c2df645();

CREATE TRIGGER flatten_flatreport_309d90d8_b06dab2e_truncate AFTER TRUNCATE ON public.reports_flatreport FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_b06dab2e();

CREATE TRIGGER flatten_flatreport_309d90d8_b21b62b4_delete AFTER DELETE ON public.reports_report REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_b21b62b4();

CREATE TRIGGER flatten_flatreport_309d90d8_b21b62b4_insert AFTER INSERT ON public.reports_report REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_b21b62b4();

CREATE TRIGGER flatten_flatreport_309d90d8_b21b62b4_truncate AFTER TRUNCATE ON public.reports_report FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_b21b62b4();

CREATE TRIGGER flatten_flatreport_309d90d8_b21b62b4_update AFTER UPDATE ON public.reports_report REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_b21b62b4();

CREATE TRIGGER flatten_flatreport_309d90d8_df803da2_delete AFTER DELETE ON public.reports_section REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_df803da2();

CREATE TRIGGER flatten_flatreport_309d90d8_df803da2_insert AFTER INSERT ON public.reports_section REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_df803da2();

CREATE TRIGGER flatten_flatreport_309d90d8_df803da2_truncate AFTER TRUNCATE ON public.reports_section FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_df803da2();

CREATE TRIGGER flatten_flatreport_309d90d8_df803da2_update AFTER UPDATE ON public.reports_section REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_df803da2();

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_group_id_97559544_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_user_groups
    ADD CONSTRAINT auth_user_groups_user_id_6a12ed8b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permi_permission_id_1fbb5f2c_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.auth_user_user_permissions
    ADD CONSTRAINT auth_user_user_permissions_user_id_a95ead1b_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.axes_accessattemptexpiration
    ADD CONSTRAINT axes_accessattemptex_access_attempt_id_6b73a47a_fk_axes_acce FOREIGN KEY (access_attempt_id) REFERENCES public.axes_accessattempt(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_team_id_7594850b_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_invited_by_id_b7b01b6f_fk_auth_user_id FOREIGN KEY (invited_by_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_team_id_e2aae8cd_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_team_id_cc43f3ad_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_user_id_e199f9c0_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_report_author_id_5df43df6_fk_reports_author_id FOREIGN KEY (author_id) REFERENCES public.reports_author(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report_tags
    ADD CONSTRAINT reports_report_tags_report_id_9c7b0f93_fk_reports_report_id FOREIGN KEY (report_id) REFERENCES public.reports_report(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report_tags
    ADD CONSTRAINT reports_report_tags_tag_id_e5e14752_fk_reports_tag_id FOREIGN KEY (tag_id) REFERENCES public.reports_tag(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_report_team_id_9ddfe693_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_revision
    ADD CONSTRAINT reports_revision_report_id_ffdda6aa_fk_reports_report_id FOREIGN KEY (report_id) REFERENCES public.reports_report(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_section
    ADD CONSTRAINT reports_section_report_id_baa90b8e_fk_reports_report_id FOREIGN KEY (report_id) REFERENCES public.reports_report(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_team_id_6f9afd77_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_template
    ADD CONSTRAINT reports_template_team_id_a4ad05ff_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_templatesection
    ADD CONSTRAINT reports_templatesect_template_id_769f083f_fk_reports_t FOREIGN KEY (template_id) REFERENCES public.reports_template(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_team_id_0bdc2199_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_user_id_d93d3bfd_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadbatch
    ADD CONSTRAINT reports_uploadbatch_upload_id_881858ad_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_uploadchunk_upload_id_51bcac4d_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadrejects
    ADD CONSTRAINT reports_uploadrejects_upload_id_fc4d6416_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_0a384775() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_7c2df645() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_b21b62b4() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_df803da2() FROM PUBLIC;
