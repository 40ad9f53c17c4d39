-- A database of django-flatten 0.2.0 (commit 0914ebb), made by make_second_dump.py.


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

CREATE FUNCTION public.flatten_addend(real) RETURNS numeric
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1::text::numeric END $_$;

CREATE FUNCTION public.flatten_addend(double precision) RETURNS numeric
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1::text::numeric END $_$;

CREATE FUNCTION public.flatten_addend(smallint) RETURNS smallint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT $1 $_$;

CREATE FUNCTION public.flatten_addend(integer) RETURNS integer
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT $1 $_$;

CREATE FUNCTION public.flatten_addend(bigint) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT $1 $_$;

CREATE FUNCTION public.flatten_addend(interval) RETURNS interval
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT CASE WHEN isfinite($1) THEN $1 END $_$;

CREATE FUNCTION public.flatten_addend(numeric) RETURNS numeric
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$ SELECT CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1 END $_$;

CREATE FUNCTION public.flatten_blurb_f5483588_495c1b85() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."shelf", o."title")::record *<> ROW(n."id", n."shelf", n."title")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Blurb', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Blurb', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Blurb', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."shelf", o."title")::record *<> ROW(n."id", n."shelf", n."title")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."shelf", o."title")::record *<> ROW(n."id", n."shelf", n."title")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Blurb', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."shelf", o."title")::record *<> ROW(n."id", n."shelf", n."title")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Blurb', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Blurb', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Blurb', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_f5483588310d5bf6', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_f5483588310d5bf6', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'library.Blurb', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'library.Blurb', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_blurb_f5483588_e5603e93() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Blurb', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_blurb_f5483588_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'library.Blurb' AND step = 0);
  flatten_trusted boolean := flatten_definition = 'd0bbe845a6498f7a'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'library.Blurb' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'library.Blurb' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."id" AS k0 FROM "library_book" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."book_id" AS k0 FROM "library_blurb" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."book_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."book_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'library.Blurb' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'library.Blurb' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_flatbook_109ee100_495c1b85() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."title", o."writer_id")::record *<> ROW(n."id", n."title", n."writer_id")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."title", o."writer_id")::record *<> ROW(n."id", n."title", n."writer_id")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."title", o."writer_id")::record *<> ROW(n."id", n."title", n."writer_id")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."title", o."writer_id")::record *<> ROW(n."id", n."title", n."writer_id")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_109ee10040f72cd5', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_109ee10040f72cd5', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'library.FlatBook', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'library.FlatBook', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatbook_109ee100_54db0397() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatbook_109ee100_74aaa4f0() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, 'bigint > library_book.writer_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, 'bigint > library_book.writer_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book","public.library_writer"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.FlatBook', 1, 'bigint > library_book.writer_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.FlatBook', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_109ee10040f72cd5', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'publicbigint > library_book.writer_id:id' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_109ee10040f72cd5', chr(flatten_rows) || 'publicbigint > library_book.writer_id:id' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'library.FlatBook', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'library.FlatBook', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      'bigint > library_book.writer_id:id', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatbook_109ee100_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'library.FlatBook' AND step = 0);
  flatten_trusted boolean := flatten_definition = '5978a7808e87c5af'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'library.FlatBook' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'library.FlatBook' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."id" AS k0 FROM "library_book" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."book_id" AS k0 FROM "library_flatbook" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."book_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."book_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'library.FlatBook' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'library.FlatBook' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
  IF 'bigint > library_book.writer_id:id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'library.FlatBook' AND step = 0 AND route = 'bigint > library_book.writer_id:id');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT hop."id" AS k0 FROM "library_book" AS hop WHERE hop."writer_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_0a384775() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN false THEN true ELSE ROW(o."id", o."report_id", o."tag_id")::record *<> ROW(n."id", n."report_id", n."tag_id")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."id", o."report_id", o."tag_id")::record *<> ROW(n."id", n."report_id", n."tag_id")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."id", o."report_id", o."tag_id")::record *<> ROW(n."id", n."report_id", n."tag_id")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."id", o."report_id", o."tag_id")::record *<> ROW(n."id", n."report_id", n."tag_id")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_11fb4faf() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.subject_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.subject_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.subject_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'publicbigint > reports_report.subject_id:id' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'publicbigint > reports_report.subject_id:id' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      'bigint > reports_report.subject_id:id', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report_tags.tag_id:report_id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'publicbigint > reports_report_tags.tag_id:report_id' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'publicbigint > reports_report_tags.tag_id:report_id' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      'bigint > reports_report_tags.tag_id:report_id', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_7c2df645() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."name")::record *<> ROW(n."id", n."name")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, 'bigint > reports_report.author_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'publicbigint > reports_report.author_id:id' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'publicbigint > reports_report.author_id:id' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      'bigint > reports_report.author_id:id', flatten_keys, cardinality(flatten_keys), true);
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
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."external_id") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."external_id") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_id", o."deleted_at", o."external_id", o."id", o."pass_mark", o."published_on", o."subject_id", o."team_id", o."title")::record *<> ROW(n."author_id", n."deleted_at", n."external_id", n."id", n."pass_mark", n."published_on", n."subject_id", n."team_id", n."title")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_id", o."deleted_at", o."external_id", o."id", o."pass_mark", o."published_on", o."subject_id", o."team_id", o."title")::record *<> ROW(n."author_id", n."deleted_at", n."external_id", n."id", n."pass_mark", n."published_on", n."subject_id", n."team_id", n."title")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_id", o."deleted_at", o."external_id", o."id", o."pass_mark", o."published_on", o."subject_id", o."team_id", o."title")::record *<> ROW(n."author_id", n."deleted_at", n."external_id", n."id", n."pass_mark", n."published_on", n."subject_id", n."team_id", n."title")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."external_id") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."external_id") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."title") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."title") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."title") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_id", o."deleted_at", o."external_id", o."id", o."pass_mark", o."published_on", o."subject_id", o."team_id", o."title")::record *<> ROW(n."author_id", n."deleted_at", n."external_id", n."id", n."pass_mark", n."published_on", n."subject_id", n."team_id", n."title")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_flatreport_309d90d8_df803da2() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."notes") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."notes") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."notes") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."notes") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."notes", o."position", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."notes", n."position", n."report_id", n."score")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."notes") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."notes") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."notes", o."position", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."notes", n."position", n."report_id", n."score")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."notes") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."notes") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."notes", o."position", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."notes", n."position", n."report_id", n."score")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(o."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."notes") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."notes") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."notes") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."notes", o."position", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."notes", n."position", n."report_id", n."score")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_author","public.reports_report","public.reports_report_tags","public.reports_section","public.reports_subject","public.reports_tag"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.FlatReport', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.FlatReport', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_309d90d81900134b', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_309d90d81900134b', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.FlatReport', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.FlatReport', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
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
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0);
  flatten_trusted boolean := flatten_definition = 'f08d3c539628358b'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.FlatReport' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."id" AS k0 FROM "reports_report" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."report_id" AS k0 FROM "reports_flatreport" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."report_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."report_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'reports.FlatReport' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF 'bigint > reports_report.author_id:id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0 AND route = 'bigint > reports_report.author_id:id');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT hop."id" AS k0 FROM "reports_report" AS hop WHERE hop."author_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
  IF 'bigint > reports_report.subject_id:id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0 AND route = 'bigint > reports_report.subject_id:id');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT hop."id" AS k0 FROM "reports_report" AS hop WHERE hop."subject_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
  IF 'bigint > reports_report_tags.tag_id:report_id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.FlatReport' AND step = 0 AND route = 'bigint > reports_report_tags.tag_id:report_id');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT hop."report_id" AS k0 FROM "reports_report_tags" AS hop WHERE hop."tag_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_may_read(tables text[]) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  hidden text := (SELECT name FROM unnest(tables) AS name WHERE row_security_active(to_regclass(name)) LIMIT 1);
BEGIN
  IF hidden IS NOT NULL THEN
    RAISE feature_not_supported USING MESSAGE = 'fresh() cannot compute rows under the row-level security of '
      || hidden || '. Read the flat table without fresh(), or as a role that bypasses it.';
  END IF;
  -- A statement that is a transaction by itself starts when the transaction does.
  IF current_setting('transaction_isolation') = 'serializable' AND NOT current_setting('transaction_read_only')::boolean
    AND transaction_timestamp() <> statement_timestamp()
  THEN
    RAISE feature_not_supported USING MESSAGE = 'fresh() reads the queue that all writers share, so in a '
      || 'SERIALIZABLE transaction it would make unrelated writes fail. Read the sources, or make the transaction READ ONLY.';
  END IF;
  RETURN true;
END $$;

CREATE FUNCTION public.flatten_monthlyauthors_73214894_6812ac49() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyAuthors', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."author_name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."author_name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."author_name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."author_name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_name", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."author_name", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyAuthors', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyAuthors', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyAuthors', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."author_name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."author_name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_name", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."author_name", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."author_name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."author_name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_name", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."author_name", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyAuthors', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."author_name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."author_name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."author_name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."author_name", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."author_name", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyAuthors', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyAuthors', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyAuthors', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_7321489448151869', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_7321489448151869', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.MonthlyAuthors', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.MonthlyAuthors', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlyauthors_73214894_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyAuthors' AND step = 0);
  flatten_trusted boolean := flatten_definition = '072f330477aed695'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.MonthlyAuthors' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyAuthors' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."report_id" AS k0 FROM "reports_flatreport" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."report_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."report_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT DISTINCT k0 FROM flatten_monthlyauthors_73214894_072f3304_inputs) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'reports.MonthlyAuthors' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyAuthors' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_monthlyresults_2a646be4_3deebf35() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyResults', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN false THEN true ELSE ROW(o."pass_mark", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."pass_mark", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyResults', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyResults', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyResults', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."pass_mark", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."pass_mark", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."pass_mark", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."pass_mark", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyResults', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."pass_mark", o."passed", o."percent", o."published_on", o."report_id", o."team_id", o."total_score")::record *<> ROW(n."pass_mark", n."passed", n."percent", n."published_on", n."report_id", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyResults', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyResults', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyResults', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_2a646be4e256d44c', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_2a646be4e256d44c', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.MonthlyResults', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.MonthlyResults', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlyresults_2a646be4_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyResults' AND step = 0);
  flatten_trusted boolean := flatten_definition = '4d7c5f8edfec68bb'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.MonthlyResults' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyResults' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."report_id" AS k0 FROM "reports_flatreport" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."report_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."report_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT DISTINCT k0 FROM flatten_monthlyresults_2a646be4_4d7c5f8e_inputs) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'reports.MonthlyResults' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyResults' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_monthlysections_acd37337_40816c79() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlysections_acd37337_b06dab2e() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN false THEN true ELSE ROW(o."published_on", o."report_id", o."team_id")::record *<> ROW(n."published_on", n."report_id", n."team_id")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, 'bigint > reports_section.report_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."published_on", o."report_id", o."team_id")::record *<> ROW(n."published_on", n."report_id", n."team_id")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."published_on", o."report_id", o."team_id")::record *<> ROW(n."published_on", n."report_id", n."team_id")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, 'bigint > reports_section.report_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN false THEN true ELSE ROW(o."published_on", o."report_id", o."team_id")::record *<> ROW(n."published_on", n."report_id", n."team_id")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, 'bigint > reports_section.report_id:id', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_acd37337db2911b0', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'publicbigint > reports_section.report_id:id' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_acd37337db2911b0', chr(flatten_rows) || 'publicbigint > reports_section.report_id:id' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.MonthlySections', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.MonthlySections', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      'bigint > reports_section.report_id:id', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlysections_acd37337_df803da2() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."report_id", n."score")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."report_id", n."score")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."report_id", n."score")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."name") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."name") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."name") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."id", o."max_score", o."name", o."report_id", o."score")::record *<> ROW(n."id", n."max_score", n."name", n."report_id", n."score")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport","public.reports_section"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlySections', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlySections', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_acd37337db2911b0', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_acd37337db2911b0', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.MonthlySections', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.MonthlySections', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlysections_acd37337_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.MonthlySections' AND step = 0);
  flatten_trusted boolean := flatten_definition = '084b855c67877f50'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.MonthlySections' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.MonthlySections' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."id" AS k0 FROM "reports_section" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT DISTINCT k0 FROM flatten_monthlysections_acd37337_084b855c_inputs) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'reports.MonthlySections' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF 'bigint > reports_section.report_id:id' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.MonthlySections' AND step = 0 AND route = 'bigint > reports_section.report_id:id');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT hop."id" AS k0 FROM "reports_section" AS hop WHERE hop."report_id" = ANY (flatten_keys::bigint[])) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.MonthlySections' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_monthlytags_69b5a1a6_7323385a() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyTags', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."tags") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."tags") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."tags") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."tags") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."passed", o."percent", o."published_on", o."report_id", o."tags", o."team_id", o."total_score")::record *<> ROW(n."passed", n."percent", n."published_on", n."report_id", n."tags", n."team_id", n."total_score")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyTags', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyTags', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyTags', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."tags") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."tags") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."passed", o."percent", o."published_on", o."report_id", o."tags", o."team_id", o."total_score")::record *<> ROW(n."passed", n."percent", n."published_on", n."report_id", n."tags", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."tags") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."tags") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."passed", o."percent", o."published_on", o."report_id", o."tags", o."team_id", o."total_score")::record *<> ROW(n."passed", n."percent", n."published_on", n."report_id", n."tags", n."team_id", n."total_score")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyTags', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."report_id"::text COLLATE "C", n."report_id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."tags") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."tags") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."tags") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."passed", o."percent", o."published_on", o."report_id", o."tags", o."team_id", o."total_score")::record *<> ROW(n."passed", n."percent", n."published_on", n."report_id", n."tags", n."team_id", n."total_score")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyTags', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.reports_flatreport"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'reports.MonthlyTags', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."report_id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('reports.MonthlyTags', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_69b5a1a6ab7d17bf', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_69b5a1a6ab7d17bf', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'reports.MonthlyTags', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'reports.MonthlyTags', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_monthlytags_69b5a1a6_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyTags' AND step = 0);
  flatten_trusted boolean := flatten_definition = '39c6c57917daf126'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'reports.MonthlyTags' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyTags' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."report_id" AS k0 FROM "reports_flatreport" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."report_id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."report_id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT DISTINCT k0 FROM flatten_monthlytags_69b5a1a6_39c6c579_inputs) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'reports.MonthlyTags' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'reports.MonthlyTags' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
  END IF;
END
$$;

CREATE FUNCTION public.flatten_shelf_fe77789f_0a29b40c() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Shelf', 5, '*', '{}', 1);
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_shelf_fe77789f_495c1b85() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r LIMIT 101);
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN true THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."chapters", o."id", o."pages", o."shelf")::record *<> ROW(n."chapters", n."id", n."pages", n."shelf")::record END LIMIT 1
      ), '{}') END;
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := ARRAY(SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r LIMIT 101);
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Shelf', 5, '*', '{}', 1);
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= 100 THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    IF TG_OP = 'INSERT' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM new_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM new_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM new_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Shelf', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM new_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Shelf', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSIF TG_OP = 'UPDATE' THEN
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."chapters", o."id", o."pages", o."shelf")::record *<> ROW(n."chapters", n."id", n."pages", n."shelf")::record END) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := (SELECT count(*) > 1000 FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT 1000) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT 1000) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."chapters", o."id", o."pages", o."shelf")::record *<> ROW(n."chapters", n."id", n."pages", n."shelf")::record END) AS changed) AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Shelf', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT unnest(ARRAY[o."id"::text COLLATE "C", n."id"::text COLLATE "C"]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT ALL) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT ALL) AS n USING (flatten_number)
        WHERE CASE WHEN pg_column_size(o."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(o."shelf") IS NULL THEN 2000 ELSE 0 END OR pg_column_size(n."shelf") > CASE WHEN flatten_rows <= 10 THEN 20000
          WHEN pg_column_compression(n."shelf") IS NULL THEN 2000 ELSE 0 END THEN true ELSE ROW(o."chapters", o."id", o."pages", o."shelf")::record *<> ROW(n."chapters", n."id", n."pages", n."shelf")::record END) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Shelf', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    ELSE
    flatten_rows := (SELECT count(*) FROM (SELECT FROM old_rows LIMIT 100 + 1) AS few);
      IF flatten_rows <= 100 THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        flatten_sweeping := EXISTS (SELECT FROM old_rows OFFSET 100000 - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := true AND EXISTS (SELECT FROM old_rows OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / 4 FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest('{"public.library_book"}'::text[])))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size, captured)
          SELECT 'library.Shelf', 1, '', array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / 1000 AS entry
            FROM (SELECT r."id"::text COLLATE "C" AS key FROM old_rows AS r) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          INSERT INTO public.flatten_outbox ("table", lane, route, keys, size)
    VALUES ('library.Shelf', 5, '*', '{}', 1);
          RETURN NULL;
        END IF;
      END IF;
    END IF;
  END IF;
  flatten_last := current_setting('flatten.last_fe77789fcf217211', true);
  IF cardinality(flatten_keys) > 0 AND substr(flatten_last, 2) IS DISTINCT FROM 'public' || flatten_keys::text THEN
    flatten_rows := least(coalesce(ascii(flatten_last), 0) + 1 + cardinality(flatten_keys) / 5, 127);
    flatten_last := set_config('flatten.last_fe77789fcf217211', chr(flatten_rows) || 'public' || flatten_keys::text, true);
    INSERT INTO public.flatten_outbox (id, "table", lane, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || 'library.Shelf', (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      'library.Shelf', CASE WHEN flatten_rows > 100 THEN 1 ELSE 0 END,
      '', flatten_keys, cardinality(flatten_keys), true);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION public.flatten_shelf_fe77789f_pending(flatten_definition text, flatten_among text[]) RETURNS SETOF text
    LANGUAGE plpgsql STABLE ROWS 10
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM public.flatten_outbox WHERE "table" = 'library.Shelf' AND step = 0);
  flatten_trusted boolean := flatten_definition = 'c3023d7bfc73d746'
    AND NOT EXISTS (SELECT FROM public.flatten_table WHERE label = 'library.Shelf' AND swapped <> '{}');
  flatten_keys text[];
  flatten_after text;
BEGIN
  IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM public.flatten_outbox WHERE "table" = 'library.Shelf' AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, after::bigint LIMIT 1;
  END IF;
  IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT * FROM ((SELECT keyed."id" AS k0 FROM "library_book" AS keyed WHERE (flatten_after::text IS NULL OR (keyed."id") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."id") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT DISTINCT k0 FROM flatten_shelf_fe77789f_c3023d7b_inputs) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)
UNION (SELECT keyed."k0" AS k0 FROM (SELECT key::bigint AS k0 FROM flatten_failure WHERE "table" = 'library.Shelf' AND step = 0 OFFSET 0) AS keyed WHERE (flatten_after::text IS NULL OR (keyed."k0") > (flatten_after::bigint)) AND (NULL::text IS NULL OR (keyed."k0") <= (NULL::bigint)) ORDER BY k0 LIMIT ALL)) AS either ORDER BY k0 LIMIT ALL) AS waiting;
    ELSE
      RETURN QUERY SELECT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0) AS waiting WHERE (flatten_after::text IS NULL OR (waiting."k0") > (flatten_after::bigint));
    END IF;
  END IF;
  IF '' = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM public.flatten_outbox WHERE "table" = 'library.Shelf' AND step = 0 AND route = '');
    RETURN QUERY SELECT DISTINCT (waiting."k0"::text COLLATE "C") COLLATE "default" FROM (SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_keys) AS key ORDER BY k0) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR waiting."k0" = ANY (ARRAY(SELECT DISTINCT key::bigint AS k0 FROM unnest(flatten_among) AS key ORDER BY k0)));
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
    signalled boolean NOT NULL,
    error text DEFAULT ''::text NOT NULL
);

ALTER TABLE public.flatten_alert ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.flatten_alert_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.flatten_blurb_f5483588_a7b7eaf5_receipts (
    k0 bigint NOT NULL,
    by_column jsonb NOT NULL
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
    step smallint DEFAULT 0 NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    traceback text DEFAULT ''::text NOT NULL,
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

CREATE TABLE public.flatten_flatbook_109ee100_a7b7eaf5_receipts (
    k0 bigint NOT NULL,
    by_column jsonb NOT NULL
);

CREATE UNLOGGED TABLE public.flatten_keylock (
    id bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

CREATE TABLE public.flatten_monthlyauthors_73214894_072f3304_inputs (
    k0 bigint NOT NULL,
    gid uuid,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 text,
    x0 boolean,
    x1 numeric
);

CREATE TABLE public.flatten_monthlyauthors_73214894_072f3304_totals (
    gid uuid NOT NULL,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 text,
    n bigint,
    x0_n bigint,
    x1_n bigint,
    x1_finite bigint,
    x1_sum numeric
)
WITH (fillfactor='70');

CREATE TABLE public.flatten_monthlyresults_2a646be4_4d7c5f8e_inputs (
    k0 bigint NOT NULL,
    gid uuid,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 numeric(15,2),
    g4 numeric(5,2),
    x0 boolean,
    x1 numeric
);

CREATE TABLE public.flatten_monthlyresults_2a646be4_4d7c5f8e_totals (
    gid uuid NOT NULL,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 numeric(15,2),
    g4 numeric(5,2),
    n bigint,
    x0_n bigint,
    x1_n bigint,
    x1_finite bigint,
    x1_sum numeric,
    x1_min numeric,
    x1_min_ties bigint,
    x1_max numeric,
    x1_max_ties bigint
)
WITH (fillfactor='70');

CREATE TABLE public.flatten_monthlysections_acd37337_084b855c_inputs (
    k0 bigint NOT NULL,
    gid uuid,
    g0 bigint,
    g1 date,
    g2 text,
    g3 boolean,
    x0 boolean,
    x1 numeric(11,2),
    x2 numeric(11,2)
);

CREATE TABLE public.flatten_monthlysections_acd37337_084b855c_totals (
    gid uuid NOT NULL,
    g0 bigint,
    g1 date,
    g2 text,
    g3 boolean,
    n bigint,
    x0_n bigint,
    x1_n bigint,
    x1_finite bigint,
    x1_sum numeric,
    x2_n bigint,
    x2_finite bigint,
    x2_sum numeric
)
WITH (fillfactor='70');

CREATE TABLE public.flatten_monthlytags_69b5a1a6_39c6c579_inputs (
    k0 bigint NOT NULL,
    gid uuid,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 text[],
    x0 boolean,
    x1 numeric
);

CREATE TABLE public.flatten_monthlytags_69b5a1a6_39c6c579_totals (
    gid uuid NOT NULL,
    g0 bigint,
    g1 date,
    g2 smallint,
    g3 text[],
    n bigint,
    x0_n bigint,
    x1_n bigint,
    x1_finite bigint,
    x1_sum numeric
)
WITH (fillfactor='70');

CREATE TABLE public.flatten_outbox (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "table" text NOT NULL,
    lane smallint NOT NULL,
    route text NOT NULL,
    keys text[] NOT NULL,
    after text,
    size bigint NOT NULL,
    captured boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    strikes smallint DEFAULT 0 NOT NULL,
    step smallint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', toast.autovacuum_vacuum_threshold='100');
ALTER TABLE ONLY public.flatten_outbox ALTER COLUMN keys SET STORAGE EXTERNAL;

CREATE TABLE public.flatten_shelf_fe77789f_c3023d7b_inputs (
    k0 bigint NOT NULL,
    gid uuid,
    g0 text,
    x0 integer,
    x1 integer
);

CREATE TABLE public.flatten_shelf_fe77789f_c3023d7b_totals (
    gid uuid NOT NULL,
    g0 text,
    n bigint,
    x0_n bigint,
    x0_finite bigint,
    x0_sum bigint,
    x1_max integer,
    x1_max_ties bigint
)
WITH (fillfactor='70');

CREATE TABLE public.flatten_shelf_fe77789f_da8547d9_receipts (
    k0 uuid NOT NULL,
    by_column jsonb NOT NULL
);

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
    worker_seen_at timestamp with time zone,
    repairs integer DEFAULT 0 NOT NULL,
    repair_at timestamp with time zone,
    digest text DEFAULT ''::text NOT NULL,
    calls_worked_at timestamp with time zone,
    next_probe_at timestamp with time zone,
    failed_probes integer DEFAULT 0 NOT NULL,
    probe_error text DEFAULT ''::text NOT NULL,
    day date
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
    finished_at timestamp with time zone,
    step smallint DEFAULT 0 NOT NULL
);

CREATE SEQUENCE public.flatten_wakeup
    START WITH 0
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.library_blurb (
    book_id bigint NOT NULL,
    text text
);

CREATE TABLE public.library_book (
    id bigint NOT NULL,
    writer_id bigint NOT NULL,
    title text NOT NULL,
    shelf text NOT NULL,
    pages integer NOT NULL,
    chapters integer NOT NULL
);

ALTER TABLE public.library_book ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.library_book_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.library_flatbook (
    book_id bigint NOT NULL,
    title text,
    writer text,
    loud text,
    CONSTRAINT no_drafts CHECK ((title !~~ 'Draft%'::text))
);

CREATE TABLE public.library_shelf (
    id uuid NOT NULL,
    shelf text,
    total integer,
    longest_chapter integer,
    text text,
    CONSTRAINT no_heaps CHECK ((total < 100000))
);

CREATE TABLE public.library_writer (
    id bigint NOT NULL,
    name text NOT NULL
);

ALTER TABLE public.library_writer ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.library_writer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_author (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    team_id bigint NOT NULL,
    key text,
    former_keys text[] DEFAULT '{}'::text[] NOT NULL
);

ALTER TABLE public.reports_author ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_author_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_exportlink (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    query text NOT NULL,
    digest character varying(64) NOT NULL,
    made_at timestamp with time zone NOT NULL,
    used_at timestamp with time zone,
    revoked boolean NOT NULL,
    made_by_id integer NOT NULL,
    membership_id bigint,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_exportlink ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_exportlink_id_seq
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
    max_total numeric(14,2),
    percent numeric(20,2),
    pass_mark numeric(5,2),
    passed boolean,
    subject_name text
);

CREATE TABLE public.reports_importchoices (
    id bigint NOT NULL,
    headings jsonb NOT NULL,
    options jsonb NOT NULL,
    max_row_name text NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_importchoices ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_importchoices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_invitation (
    id bigint NOT NULL,
    email character varying(254) NOT NULL,
    role character varying(10) NOT NULL,
    digest character varying(64) NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    invited_by_id integer NOT NULL,
    team_id bigint NOT NULL,
    closed_to text[] DEFAULT '{}'::text[] NOT NULL,
    used_by_id integer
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

CREATE TABLE public.reports_monthlyauthors (
    month date,
    standing smallint,
    reports bigint,
    results numeric(30,2),
    id uuid NOT NULL,
    author_name text,
    team_id bigint
);

CREATE TABLE public.reports_monthlyresults (
    month date,
    standing smallint,
    reports bigint,
    results numeric(30,2),
    id uuid NOT NULL,
    band numeric(15,2),
    pass_mark numeric(5,2),
    lowest numeric(20,2),
    highest numeric(20,2),
    team_id bigint
);

CREATE TABLE public.reports_monthlysections (
    id uuid NOT NULL,
    month date,
    name text,
    lost boolean,
    scores bigint,
    points numeric(30,2),
    maximums numeric(30,2),
    team_id bigint
);

CREATE TABLE public.reports_monthlytags (
    month date,
    standing smallint,
    reports bigint,
    results numeric(30,2),
    id uuid NOT NULL,
    tags text[],
    team_id bigint
);

CREATE TABLE public.reports_report (
    id bigint NOT NULL,
    external_id character varying(100) NOT NULL,
    title character varying(500) NOT NULL,
    published_on date,
    version integer DEFAULT 1 NOT NULL,
    submission uuid,
    author_id bigint,
    team_id bigint NOT NULL,
    pass_mark numeric(5,2),
    deleted_at timestamp with time zone,
    subject_id bigint,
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

CREATE TABLE public.reports_subject (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    key text,
    former_keys text[] DEFAULT '{}'::text[] NOT NULL,
    team_id bigint NOT NULL
);

ALTER TABLE public.reports_subject ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_subject_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reports_tag (
    id bigint NOT NULL,
    name character varying(200) NOT NULL,
    team_id bigint NOT NULL,
    key text,
    former_keys text[] DEFAULT '{}'::text[] NOT NULL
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
    team_id bigint NOT NULL,
    pass_mark numeric(5,2)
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
    by_command boolean DEFAULT false NOT NULL,
    held integer DEFAULT 0 NOT NULL,
    left_alone integer DEFAULT 0 NOT NULL,
    left_names jsonb DEFAULT '[]'::jsonb NOT NULL,
    origin_id bigint,
    questions jsonb DEFAULT '[]'::jsonb NOT NULL,
    remarks jsonb DEFAULT '[]'::jsonb NOT NULL,
    removed integer DEFAULT 0 NOT NULL,
    restored integer DEFAULT 0 NOT NULL,
    settled jsonb DEFAULT '{}'::jsonb NOT NULL,
    undone_by_id integer,
    CONSTRAINT reports_upload_created_check CHECK ((created >= 0)),
    CONSTRAINT reports_upload_held_check CHECK ((held >= 0)),
    CONSTRAINT reports_upload_left_alone_check CHECK ((left_alone >= 0)),
    CONSTRAINT reports_upload_readings_check CHECK ((readings >= 0)),
    CONSTRAINT reports_upload_rejected_check CHECK ((rejected >= 0)),
    CONSTRAINT reports_upload_removed_check CHECK ((removed >= 0)),
    CONSTRAINT reports_upload_restored_check CHECK ((restored >= 0)),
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

CREATE TABLE public.reports_uploadjournal (
    id bigint NOT NULL,
    entries text NOT NULL,
    made_ids text NOT NULL,
    upload_id bigint NOT NULL
);

ALTER TABLE public.reports_uploadjournal ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reports_uploadjournal_id_seq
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
	(65, 'Can add import choices', 17, 'add_importchoices'),
	(66, 'Can change import choices', 17, 'change_importchoices'),
	(67, 'Can delete import choices', 17, 'delete_importchoices'),
	(68, 'Can view import choices', 17, 'view_importchoices'),
	(69, 'Can add upload journal', 18, 'add_uploadjournal'),
	(70, 'Can change upload journal', 18, 'change_uploadjournal'),
	(71, 'Can delete upload journal', 18, 'delete_uploadjournal'),
	(72, 'Can view upload journal', 18, 'view_uploadjournal'),
	(73, 'Can add subject', 19, 'add_subject'),
	(74, 'Can change subject', 19, 'change_subject'),
	(75, 'Can delete subject', 19, 'delete_subject'),
	(76, 'Can view subject', 19, 'view_subject'),
	(77, 'Can add export link', 20, 'add_exportlink'),
	(78, 'Can change export link', 20, 'change_exportlink'),
	(79, 'Can delete export link', 20, 'delete_exportlink'),
	(80, 'Can view export link', 20, 'view_exportlink'),
	(81, 'Can add monthly authors', 21, 'add_monthlyauthors'),
	(82, 'Can change monthly authors', 21, 'change_monthlyauthors'),
	(83, 'Can delete monthly authors', 21, 'delete_monthlyauthors'),
	(84, 'Can view monthly authors', 21, 'view_monthlyauthors'),
	(85, 'Can add monthly results', 22, 'add_monthlyresults'),
	(86, 'Can change monthly results', 22, 'change_monthlyresults'),
	(87, 'Can delete monthly results', 22, 'delete_monthlyresults'),
	(88, 'Can view monthly results', 22, 'view_monthlyresults'),
	(89, 'Can add monthly sections', 23, 'add_monthlysections'),
	(90, 'Can change monthly sections', 23, 'change_monthlysections'),
	(91, 'Can delete monthly sections', 23, 'delete_monthlysections'),
	(92, 'Can view monthly sections', 23, 'view_monthlysections'),
	(93, 'Can add monthly tags', 24, 'add_monthlytags'),
	(94, 'Can change monthly tags', 24, 'change_monthlytags'),
	(95, 'Can delete monthly tags', 24, 'delete_monthlytags'),
	(96, 'Can view monthly tags', 24, 'view_monthlytags'),
	(97, 'Can view flat table', 28, 'view_table'),
	(98, 'Can retry, rebuild, pause and resume flat tables', 28, 'operate_table'),
	(99, 'Can add log entry', 33, 'add_logentry'),
	(100, 'Can change log entry', 33, 'change_logentry'),
	(101, 'Can delete log entry', 33, 'delete_logentry'),
	(102, 'Can view log entry', 33, 'view_logentry'),
	(103, 'Can add permission', 34, 'add_permission'),
	(104, 'Can change permission', 34, 'change_permission'),
	(105, 'Can delete permission', 34, 'delete_permission'),
	(106, 'Can view permission', 34, 'view_permission'),
	(107, 'Can add group', 35, 'add_group'),
	(108, 'Can change group', 35, 'change_group'),
	(109, 'Can delete group', 35, 'delete_group'),
	(110, 'Can view group', 35, 'view_group'),
	(111, 'Can add user', 36, 'add_user'),
	(112, 'Can change user', 36, 'change_user'),
	(113, 'Can delete user', 36, 'delete_user'),
	(114, 'Can view user', 36, 'view_user'),
	(115, 'Can add content type', 37, 'add_contenttype'),
	(116, 'Can change content type', 37, 'change_contenttype'),
	(117, 'Can delete content type', 37, 'delete_contenttype'),
	(118, 'Can view content type', 37, 'view_contenttype'),
	(119, 'Can add session', 38, 'add_session'),
	(120, 'Can change session', 38, 'change_session'),
	(121, 'Can delete session', 38, 'delete_session'),
	(122, 'Can view session', 38, 'view_session'),
	(123, 'Can add access attempt', 39, 'add_accessattempt'),
	(124, 'Can change access attempt', 39, 'change_accessattempt'),
	(125, 'Can delete access attempt', 39, 'delete_accessattempt'),
	(126, 'Can view access attempt', 39, 'view_accessattempt'),
	(127, 'Can add access log', 40, 'add_accesslog'),
	(128, 'Can change access log', 40, 'change_accesslog'),
	(129, 'Can delete access log', 40, 'delete_accesslog'),
	(130, 'Can view access log', 40, 'view_accesslog'),
	(131, 'Can add access failure', 41, 'add_accessfailurelog'),
	(132, 'Can change access failure', 41, 'change_accessfailurelog'),
	(133, 'Can delete access failure', 41, 'delete_accessfailurelog'),
	(134, 'Can view access failure', 41, 'view_accessfailurelog'),
	(135, 'Can add access attempt expiration', 42, 'add_accessattemptexpiration'),
	(136, 'Can change access attempt expiration', 42, 'change_accessattemptexpiration'),
	(137, 'Can delete access attempt expiration', 42, 'delete_accessattemptexpiration'),
	(138, 'Can view access attempt expiration', 42, 'view_accessattemptexpiration'),
	(139, 'Can add task result', 43, 'add_taskresult'),
	(140, 'Can change task result', 43, 'change_taskresult'),
	(141, 'Can delete task result', 43, 'delete_taskresult'),
	(142, 'Can view task result', 43, 'view_taskresult'),
	(143, 'Can add chord counter', 44, 'add_chordcounter'),
	(144, 'Can change chord counter', 44, 'change_chordcounter'),
	(145, 'Can delete chord counter', 44, 'delete_chordcounter'),
	(146, 'Can view chord counter', 44, 'view_chordcounter'),
	(147, 'Can add group result', 45, 'add_groupresult'),
	(148, 'Can change group result', 45, 'change_groupresult'),
	(149, 'Can delete group result', 45, 'delete_groupresult'),
	(150, 'Can view group result', 45, 'view_groupresult'),
	(151, 'Can add writer', 46, 'add_writer'),
	(152, 'Can change writer', 46, 'change_writer'),
	(153, 'Can delete writer', 46, 'delete_writer'),
	(154, 'Can view writer', 46, 'view_writer'),
	(155, 'Can add book', 47, 'add_book'),
	(156, 'Can change book', 47, 'change_book'),
	(157, 'Can delete book', 47, 'delete_book'),
	(158, 'Can view book', 47, 'view_book'),
	(159, 'Can add flat book', 48, 'add_flatbook'),
	(160, 'Can change flat book', 48, 'change_flatbook'),
	(161, 'Can delete flat book', 48, 'delete_flatbook'),
	(162, 'Can view flat book', 48, 'view_flatbook'),
	(163, 'Can add blurb', 49, 'add_blurb'),
	(164, 'Can change blurb', 49, 'change_blurb'),
	(165, 'Can delete blurb', 49, 'delete_blurb'),
	(166, 'Can view blurb', 49, 'view_blurb'),
	(167, 'Can add shelf', 50, 'add_shelf'),
	(168, 'Can change shelf', 50, 'change_shelf'),
	(169, 'Can delete shelf', 50, 'delete_shelf'),
	(170, 'Can view shelf', 50, 'view_shelf');

INSERT INTO public.auth_user VALUES
	(3, 'pbkdf2_sha256$1000000$kl0R1B5ByyZLh2NCAP4vS6$GGNRpnzTHqZiXIn/qzKlcPouMXtKfXptmdEftvJBoPE=', NULL, false, 'viewer', '', '', 'viewer@example.com', false, true, '2026-12-31 16:19:21.681482+00'),
	(1, 'pbkdf2_sha256$1000000$BG7gAVQ46QDXSFrFesVjr4$L5J0poo/QL3vLcd9J3/W3JEQUkBWqB/K2G+oItOtzp4=', '2026-12-31 16:19:23.1711+00', false, 'owner', '', '', 'owner@example.com', false, true, '2026-12-31 16:19:20.795868+00'),
	(2, 'pbkdf2_sha256$1000000$plAdc4prcDZ2iVG1AyLQoh$T02usyRT5xkogirf4m+grW3Iv8ctAVRRv2VtMFkttjE=', '2026-12-31 16:19:25.901327+00', false, 'editor', '', '', 'editor@example.com', false, true, '2026-12-31 16:19:21.197975+00');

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
	(17, 'reports', 'importchoices'),
	(18, 'reports', 'uploadjournal'),
	(19, 'reports', 'subject'),
	(20, 'reports', 'exportlink'),
	(21, 'reports', 'monthlyauthors'),
	(22, 'reports', 'monthlyresults'),
	(23, 'reports', 'monthlysections'),
	(24, 'reports', 'monthlytags'),
	(25, 'flatten', 'action'),
	(26, 'flatten', 'alert'),
	(27, 'flatten', 'keylock'),
	(28, 'flatten', 'table'),
	(29, 'flatten', 'verification'),
	(30, 'flatten', 'failure'),
	(31, 'flatten', 'outbox'),
	(32, 'flatten', 'tally'),
	(33, 'admin', 'logentry'),
	(34, 'auth', 'permission'),
	(35, 'auth', 'group'),
	(36, 'auth', 'user'),
	(37, 'contenttypes', 'contenttype'),
	(38, 'sessions', 'session'),
	(39, 'axes', 'accessattempt'),
	(40, 'axes', 'accesslog'),
	(41, 'axes', 'accessfailurelog'),
	(42, 'axes', 'accessattemptexpiration'),
	(43, 'django_celery_results', 'taskresult'),
	(44, 'django_celery_results', 'chordcounter'),
	(45, 'django_celery_results', 'groupresult'),
	(46, 'library', 'writer'),
	(47, 'library', 'book'),
	(48, 'library', 'flatbook'),
	(49, 'library', 'blurb'),
	(50, 'library', 'shelf');

INSERT INTO public.django_migrations VALUES
	(1, 'contenttypes', '0001_initial', '2026-12-31 16:19:17.760929+00'),
	(2, 'auth', '0001_initial', '2026-12-31 16:19:17.887967+00'),
	(3, 'admin', '0001_initial', '2026-12-31 16:19:17.908634+00'),
	(4, 'admin', '0002_logentry_remove_auto_add', '2026-12-31 16:19:17.915562+00'),
	(5, 'admin', '0003_logentry_add_action_flag_choices', '2026-12-31 16:19:17.922045+00'),
	(6, 'contenttypes', '0002_remove_content_type_name', '2026-12-31 16:19:17.938877+00'),
	(7, 'auth', '0002_alter_permission_name_max_length', '2026-12-31 16:19:17.954176+00'),
	(8, 'auth', '0003_alter_user_email_max_length', '2026-12-31 16:19:17.970268+00'),
	(9, 'auth', '0004_alter_user_username_opts', '2026-12-31 16:19:17.984546+00'),
	(10, 'auth', '0005_alter_user_last_login_null', '2026-12-31 16:19:17.993496+00'),
	(11, 'auth', '0006_require_contenttypes_0002', '2026-12-31 16:19:17.9945+00'),
	(12, 'auth', '0007_alter_validators_add_error_messages', '2026-12-31 16:19:18.002154+00'),
	(13, 'auth', '0008_alter_user_username_max_length', '2026-12-31 16:19:18.017581+00'),
	(14, 'auth', '0009_alter_user_last_name_max_length', '2026-12-31 16:19:18.025694+00'),
	(15, 'auth', '0010_alter_group_name_max_length', '2026-12-31 16:19:18.032198+00'),
	(16, 'auth', '0011_update_proxy_permissions', '2026-12-31 16:19:18.044989+00'),
	(17, 'auth', '0012_alter_user_first_name_max_length', '2026-12-31 16:19:18.055981+00'),
	(18, 'axes', '0001_initial', '2026-12-31 16:19:18.070372+00'),
	(19, 'axes', '0002_auto_20151217_2044', '2026-12-31 16:19:18.116197+00'),
	(20, 'axes', '0003_auto_20160322_0929', '2026-12-31 16:19:18.124837+00'),
	(21, 'axes', '0004_auto_20181024_1538', '2026-12-31 16:19:18.13264+00'),
	(22, 'axes', '0005_remove_accessattempt_trusted', '2026-12-31 16:19:18.135379+00'),
	(23, 'axes', '0006_remove_accesslog_trusted', '2026-12-31 16:19:18.13794+00'),
	(24, 'axes', '0007_alter_accessattempt_unique_together', '2026-12-31 16:19:18.152484+00'),
	(25, 'axes', '0008_accessfailurelog', '2026-12-31 16:19:18.179971+00'),
	(26, 'axes', '0009_add_session_hash', '2026-12-31 16:19:18.183057+00'),
	(27, 'axes', '0010_accessattemptexpiration', '2026-12-31 16:19:18.192362+00'),
	(28, 'django_celery_results', '0001_initial', '2026-12-31 16:19:18.20803+00'),
	(29, 'django_celery_results', '0002_add_task_name_args_kwargs', '2026-12-31 16:19:18.249447+00'),
	(30, 'django_celery_results', '0003_auto_20181106_1101', '2026-12-31 16:19:18.251965+00'),
	(31, 'django_celery_results', '0004_auto_20190516_0412', '2026-12-31 16:19:18.28307+00'),
	(32, 'django_celery_results', '0005_taskresult_worker', '2026-12-31 16:19:18.291687+00'),
	(33, 'django_celery_results', '0006_taskresult_date_created', '2026-12-31 16:19:18.308466+00'),
	(34, 'django_celery_results', '0007_remove_taskresult_hidden', '2026-12-31 16:19:18.312121+00'),
	(35, 'django_celery_results', '0008_chordcounter', '2026-12-31 16:19:18.322406+00'),
	(36, 'django_celery_results', '0009_groupresult', '2026-12-31 16:19:18.386156+00'),
	(37, 'django_celery_results', '0010_remove_duplicate_indices', '2026-12-31 16:19:18.392581+00'),
	(38, 'django_celery_results', '0011_taskresult_periodic_task_name', '2026-12-31 16:19:18.395858+00'),
	(39, 'django_celery_results', '0012_taskresult_date_started', '2026-12-31 16:19:18.399974+00'),
	(40, 'django_celery_results', '0013_taskresult_django_cele_periodi_1993cf_idx', '2026-12-31 16:19:18.404789+00'),
	(41, 'django_celery_results', '0014_alter_taskresult_status', '2026-12-31 16:19:18.407755+00'),
	(42, 'flatten', '0001_initial', '2026-12-31 16:19:18.48127+00'),
	(43, 'flatten', '0002_wakeup', '2026-12-31 16:19:18.497425+00'),
	(44, 'flatten', '0003_suspects_and_repairs', '2026-12-31 16:19:18.534683+00'),
	(45, 'flatten', '0004_steps', '2026-12-31 16:19:18.585157+00'),
	(46, 'flatten', '0005_errands', '2026-12-31 16:19:18.600411+00'),
	(47, 'flatten', '0006_day', '2026-12-31 16:19:18.605292+00'),
	(48, 'reports', '0001_initial', '2026-12-31 16:19:18.88221+00'),
	(49, 'reports', '0002_flat_report', '2026-12-31 16:19:18.916027+00'),
	(50, 'reports', '0003_upload', '2026-12-31 16:19:19.015851+00'),
	(51, 'reports', '0004_mail_quota', '2026-12-31 16:19:19.025843+00'),
	(52, 'reports', '0005_optional_author', '2026-12-31 16:19:19.042415+00'),
	(53, 'reports', '0006_undo_and_choices', '2026-12-31 16:19:19.396386+00'),
	(54, 'reports', '0007_remember_earlier_choices', '2026-12-31 16:19:19.422184+00'),
	(55, 'reports', '0008_subjects_and_pass_marks', '2026-12-31 16:19:19.51504+00'),
	(56, 'reports', '0009_keys_and_percentages', '2026-12-31 16:19:19.722064+00'),
	(57, 'reports', '0010_report_indexes', '2026-12-31 16:19:19.797134+00'),
	(58, 'reports', '0011_one_label_for_a_name', '2026-12-31 16:19:19.834424+00'),
	(59, 'reports', '0012_used_and_closed_invitations', '2026-12-31 16:19:19.915655+00'),
	(60, 'reports', '0013_export_links', '2026-12-31 16:19:19.980784+00'),
	(61, 'reports', '0014_mending_in_history', '2026-12-31 16:19:19.989378+00'),
	(62, 'reports', '0015_grouped_tables', '2026-12-31 16:19:20.090333+00'),
	(63, 'sessions', '0001_initial', '2026-12-31 16:19:20.10111+00');

INSERT INTO public.django_session VALUES
	('khz91xfww06o95e6o0x7y9v9rarpea5x', '.eJxVjjsOwjAQRO_imlj2Gn9CmZ4zROv1mgSQLeUjCsTdSaQU0M6beZq36HFdhn6deerHJC5Ci9NvFpEeXHaQ7lhuVVItyzRGuVfkQWd5rYmf3dH9Eww4D9taWQPsI2HLjNkQ2axMzgTakXOJ6JwBHCTnVVDBk7e2NTkE60FhbO0mnbjwi_croMA1GhqjxecLTFI9oQ:1xjIs7:PACdOZCuKSftjviHf-Ym7r7-SnSB9CBptK4oxkn-AwI', '2027-01-14 16:19:23.103608+00'),
	('sywaspgjb62gv117ewhnvtyp1nd6t2f8', '.eJxVjjsOwjAQRO_imlj2Gn9CmZ4zROv1mgSQLeUjCsTdSaQU0M6beZq36HFdhn6deerHJC5Ci9NvFpEeXHaQ7lhuVVItyzRGuVfkQWd5rYmf3dH9Eww4D9taWQPsI2HLjNkQ2axMzgTakXOJ6JwBHCTnVVDBk7e2NTkE60FhbO0mnbjwi_croMA1GhqjxecLTFI9oQ:1xjIs7:PACdOZCuKSftjviHf-Ym7r7-SnSB9CBptK4oxkn-AwI', '2027-01-14 16:19:23.161218+00'),
	('65ba74pvsb99gk2dpu12fcgoymw8zfj9', '.eJxVjjsOwjAQRO_imlj2Gn9CmZ4zROv1mgSQLeUjCsTdSaQU0M6beZq36HFdhn6deerHJC5Ci9NvFpEeXHaQ7lhuVVItyzRGuVfkQWd5rYmf3dH9Eww4D9taWQPsI2HLjNkQ2axMzgTakXOJ6JwBHCTnVVDBk7e2NTkE60FhbO0mnbjwi_croMA1GhqjxecLTFI9oQ:1xjIs7:PACdOZCuKSftjviHf-Ym7r7-SnSB9CBptK4oxkn-AwI', '2027-01-14 16:19:23.18093+00'),
	('gggpi98v5mnra8tb7lyhr7fyc1she532', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs7:-nhOU1yb2XxzR2aiEbKcVMWMyfhd2c-impHmQKMA8Vw', '2027-01-14 16:19:23.220097+00'),
	('koi17l8y0153pmm5rpatpx8t472ax2qr', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs8:XmL5sk6Ob0P-9RWfNwk3Y1uEmnDNLf7Hv3txmVN6s1M', '2027-01-14 16:19:24.144396+00'),
	('lx9umhn272b5ckwzvt9mcz4pv1q7ebhv', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs8:XmL5sk6Ob0P-9RWfNwk3Y1uEmnDNLf7Hv3txmVN6s1M', '2027-01-14 16:19:24.836327+00'),
	('23vp4unra2ivcm3p7dxpex5vtd3pclf1', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs9:a2uVUBUTr40mbwPX_mwdsmQxfJdbL-bXChZy7cRZNQg', '2027-01-14 16:19:25.141204+00'),
	('jczwt7znwdkscrw7ds4oko616p5f2aaj', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs9:a2uVUBUTr40mbwPX_mwdsmQxfJdbL-bXChZy7cRZNQg', '2027-01-14 16:19:25.19105+00'),
	('mvgw4en03p4m86xl7x907pewye1590ce', '.eJxVjksOwjAMRO-SNUSxnaYNS_acobITQwsolfoRC8TdoagL2M6beZqnaXmZu3aZdGz7bA4Gze43E043LSvIVy6XwaahzGMvdq3YjU72NGS9H7fun6DjqVvXDdUuJIHEGClVZ58iAQZhQYlYcQ4ESkAsPrBjAOfUUxRpfN2I_0hHLfrQ70eHYQ-4JzCvNyMIPT4:1xjIs9:a2uVUBUTr40mbwPX_mwdsmQxfJdbL-bXChZy7cRZNQg', '2027-01-14 16:19:25.936415+00');

INSERT INTO public.flatten_action VALUES
	(1, 'library.FlatBook', 'retry 1 row', 'operator', '2026-12-31 16:19:34.48442+00'),
	(2, 'library.FlatBook', 'rebuild', 'operator (command)', '2026-12-31 16:19:34.690872+00'),
	(3, 'library.Shelf', 'rebuild', 'operator (command)', '2026-12-31 16:19:34.728132+00'),
	(4, 'library.FlatBook', 'rebuild', 'operator (command)', '2026-12-31 16:19:34.992086+00'),
	(5, 'reports.MonthlyTags', 'pause', 'operator (command)', '2026-12-31 16:19:35.061207+00');

INSERT INTO public.flatten_alert VALUES
	(1, 'library.FlatBook', 'dead letters', 'library.FlatBook: 3 dead letters', 'These rows of library.FlatBook failed every attempt. Their last good values stay.

Keys: "1", "9", "7"

Errors:
  1 x new row for relation "library_flatbook" violates check constraint "no_drafts"
  1 x ValueError: The signal is refused.
  1 x ValueError: The shout is refused.

Correct the source rows, or fix the cause and run: manage.py flatten retry library.FlatBook', '["1", "9", "7"]', '2026-12-31 16:19:30.317743+00', '2026-12-31 16:20:30.340646+00', true, 'the setting ADMINS is empty'),
	(2, 'library.Shelf', 'dead letters', 'library.Shelf: 2 dead letters', 'These rows of library.Shelf failed every attempt. Their last good values stay.

Keys: (shelf="own 5"), "3"

Errors:
  1 x new row for relation "library_shelf" violates check constraint "no_heaps"
  1 x division by zero

Correct the source rows, or fix the cause and run: manage.py flatten retry library.Shelf', '["abf03177-f746-7ccf-0e39-b848300afb01", "3"]', '2026-12-31 16:19:30.352434+00', '2026-12-31 16:20:30.369526+00', true, 'the setting ADMINS is empty');

INSERT INTO public.flatten_blurb_f5483588_a7b7eaf5_receipts VALUES
	(151, '{"text": "4ab9aae1fe68a6de43e53b157a18494a"}'),
	(152, '{"text": "5c1c373b1fd96b44f49a76d0f452f3c0"}'),
	(153, '{"text": "f14dcecb7625e8681d475202408eb923"}'),
	(154, '{"text": "6fb645dab2d158d15749977ff8d2009f"}'),
	(155, '{"text": "6f1564fa5b5949960b98b50fa001cea0"}'),
	(156, '{"text": "3a1ac874a5fc7cd035dc0b0e4df4c612"}'),
	(157, '{"text": "8c6a1f17e4e47fbd88123ef4b502b7e3"}'),
	(158, '{"text": "83b2d89bf20cd9de557cbccdfe95fe52"}'),
	(159, '{"text": "8a3e5f327f94b98e84e475a7f6534fb0"}'),
	(160, '{"text": "1757754c29fe427463bb0397a0dd89ff"}');

INSERT INTO public.flatten_failure VALUES
	(1, 'library.FlatBook', '1', 5, '[{"at": "2026-12-31T16:19:28.686036+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T16:19:28.851671+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T16:19:28.920483+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T16:19:28.942767+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}, {"at": "2026-12-31T16:19:28.967921+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}]', 'new row for relation "library_flatbook" violates check constraint "no_drafts"', '2026-12-31 16:19:28.686036+00', '2026-12-31 16:19:28.967921+00', NULL, '2026-12-31 16:19:28.967921+00', true, 0, '', ''),
	(3, 'library.Shelf', 'abf03177-f746-7ccf-0e39-b848300afb01', 5, '[{"at": "2026-12-31T16:19:28.740956+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}, {"at": "2026-12-31T16:19:28.792980+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}, {"at": "2026-12-31T16:19:28.831854+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}, {"at": "2026-12-31T16:19:28.883352+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}, {"at": "2026-12-31T16:19:28.899212+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}]', 'new row for relation "library_shelf" violates check constraint "no_heaps"', '2026-12-31 16:19:28.740956+00', '2026-12-31 16:19:28.899212+00', NULL, '2026-12-31 16:19:28.899212+00', true, 2, 'shelf="own 5"', ''),
	(2, 'library.Shelf', '3', 5, '[{"at": "2026-12-31T16:19:28.725389+00:00", "error": "division by zero"}, {"at": "2026-12-31T16:19:28.767926+00:00", "error": "division by zero"}, {"at": "2026-12-31T16:19:28.910541+00:00", "error": "division by zero"}, {"at": "2026-12-31T16:19:28.934600+00:00", "error": "division by zero"}, {"at": "2026-12-31T16:19:28.959890+00:00", "error": "division by zero"}]', 'division by zero', '2026-12-31 16:19:28.725389+00', '2026-12-31 16:19:28.95989+00', NULL, '2026-12-31 16:19:28.95989+00', true, 0, '', ''),
	(16, 'library.FlatBook', '9', 5, '[{"at": "2026-12-31T16:19:29.021269+00:00", "error": "ValueError: The signal is refused."}, {"at": "2026-12-31T16:19:29.112690+00:00", "error": "ValueError: The signal is refused."}, {"at": "2026-12-31T16:19:29.327655+00:00", "error": "ValueError: The signal is refused."}, {"at": "2026-12-31T16:19:29.583969+00:00", "error": "ValueError: The signal is refused."}, {"at": "2026-12-31T16:19:29.852530+00:00", "error": "ValueError: The signal is refused."}]', 'ValueError: The signal is refused.', '2026-12-31 16:19:29.021269+00', '2026-12-31 16:19:29.85253+00', NULL, '2026-12-31 16:19:29.85253+00', true, 4, '', 'Traceback (most recent call last):
  File "/app/flatten/errands/errand.py", line 94, in results_of
    values = errand.perform(tasks[start:stop])
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/signalling.py", line 56, in perform
    raise answer
  File "/app/.venv/lib/python3.11/site-packages/django/dispatch/dispatcher.py", line 306, in send_robust
    response = receiver(signal=self, sender=sender, **named)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/tests/upgrade/library/models.py", line 72, in hear
    note("signal", [*written, *(-key for key in deleted)])
  File "/app/tests/upgrade/library/models.py", line 18, in note
    raise ValueError(f"The {what} is refused.")
ValueError: The signal is refused.
'),
	(17, 'library.FlatBook', '7', 5, '[{"at": "2026-12-31T16:19:29.044790+00:00", "error": "ValueError: The shout is refused."}, {"at": "2026-12-31T16:19:29.361875+00:00", "error": "ValueError: The shout is refused."}, {"at": "2026-12-31T16:19:29.611532+00:00", "error": "ValueError: The shout is refused."}, {"at": "2026-12-31T16:19:29.884886+00:00", "error": "ValueError: The shout is refused."}, {"at": "2026-12-31T16:19:30.106064+00:00", "error": "ValueError: The shout is refused."}]', 'ValueError: The shout is refused.', '2026-12-31 16:19:29.04479+00', '2026-12-31 16:19:30.106064+00', NULL, '2026-12-31 16:19:30.106064+00', true, 3, '', 'Traceback (most recent call last):
  File "/app/flatten/errands/errand.py", line 94, in results_of
    values = errand.perform(tasks[start:stop])
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 101, in perform
    return self.called(tasks)
           ^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 110, in called
    return [function(*tasks[0].arguments)]
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/tests/upgrade/library/models.py", line 24, in shout
    note("shout", [title])
  File "/app/tests/upgrade/library/models.py", line 18, in note
    raise ValueError(f"The {what} is refused.")
ValueError: The shout is refused.
'),
	(26, 'library.FlatBook', '2', 1, '[{"at": "2026-12-31T16:19:32.179875+00:00", "error": "new row for relation \"library_flatbook\" violates check constraint \"no_drafts\""}]', 'new row for relation "library_flatbook" violates check constraint "no_drafts"', '2026-12-31 16:19:32.179875+00', '2026-12-31 16:19:32.179875+00', '2026-12-31 17:30:16.181384+00', NULL, false, 0, '', ''),
	(27, 'library.Shelf', '4', 1, '[{"at": "2026-12-31T16:19:32.212918+00:00", "error": "division by zero"}]', 'division by zero', '2026-12-31 16:19:32.212918+00', '2026-12-31 16:19:32.212918+00', '2026-12-31 17:31:27.158119+00', NULL, false, 0, '', ''),
	(28, 'library.Shelf', 'c8cc9bcf-350d-76ad-a577-40d497eaca1c', 1, '[{"at": "2026-12-31T16:19:32.228959+00:00", "error": "new row for relation \"library_shelf\" violates check constraint \"no_heaps\""}]', 'new row for relation "library_shelf" violates check constraint "no_heaps"', '2026-12-31 16:19:32.228959+00', '2026-12-31 16:19:32.228959+00', '2026-12-31 17:20:35.068208+00', NULL, false, 2, 'shelf="own 6"', ''),
	(30, 'library.FlatBook', '8', 1, '[{"at": "2026-12-31T16:19:32.385430+00:00", "error": "ValueError: The shout is refused."}]', 'ValueError: The shout is refused.', '2026-12-31 16:19:32.38543+00', '2026-12-31 16:19:32.38543+00', '2026-12-31 17:33:44.061609+00', NULL, false, 3, '', 'Traceback (most recent call last):
  File "/app/flatten/errands/errand.py", line 94, in results_of
    values = errand.perform(tasks[start:stop])
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 101, in perform
    return self.called(tasks)
           ^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 110, in called
    return [function(*tasks[0].arguments)]
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/tests/upgrade/library/models.py", line 24, in shout
    note("shout", [title])
  File "/app/tests/upgrade/library/models.py", line 18, in note
    raise ValueError(f"The {what} is refused.")
ValueError: The shout is refused.
'),
	(29, 'library.FlatBook', '10', 1, '[{"at": "2026-12-31T16:19:32.312844+00:00", "error": "ValueError: The signal is refused."}]', 'ValueError: The signal is refused.', '2026-12-31 16:19:32.312844+00', '2026-12-31 16:19:32.418468+00', '2026-12-31 17:24:04.258848+00', NULL, false, 4, '', 'Traceback (most recent call last):
  File "/app/flatten/errands/errand.py", line 94, in results_of
    values = errand.perform(tasks[start:stop])
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/signalling.py", line 56, in perform
    raise answer
  File "/app/.venv/lib/python3.11/site-packages/django/dispatch/dispatcher.py", line 306, in send_robust
    response = receiver(signal=self, sender=sender, **named)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/tests/upgrade/library/models.py", line 72, in hear
    note("signal", [*written, *(-key for key in deleted)])
  File "/app/tests/upgrade/library/models.py", line 18, in note
    raise ValueError(f"The {what} is refused.")
ValueError: The signal is refused.
'),
	(32, 'library.FlatBook', '11', 1, '[{"at": "2026-12-31T16:19:34.137048+00:00", "error": "ValueError: The shout is refused."}]', 'ValueError: The shout is refused.', '2026-12-31 16:19:34.137048+00', '2026-12-31 16:19:34.137048+00', NULL, NULL, false, 3, '', 'Traceback (most recent call last):
  File "/app/flatten/errands/errand.py", line 94, in results_of
    values = errand.perform(tasks[start:stop])
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 101, in perform
    return self.called(tasks)
           ^^^^^^^^^^^^^^^^^^
  File "/app/flatten/errands/calls.py", line 110, in called
    return [function(*tasks[0].arguments)]
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/tests/upgrade/library/models.py", line 24, in shout
    note("shout", [title])
  File "/app/tests/upgrade/library/models.py", line 18, in note
    raise ValueError(f"The {what} is refused.")
ValueError: The shout is refused.
');

INSERT INTO public.flatten_flatbook_109ee100_a7b7eaf5_receipts VALUES
	(1, '{"loud": "003ea88c2d2177d756b42fb24af98906"}'),
	(100, '{"loud": "40a65fd9ef711d3043da28a99106ec8e"}'),
	(101, '{"loud": "0e18839e71f27ba5225e282b0c50094c"}'),
	(102, '{"loud": "d70c732a0ebc536820ae9f28cdaa8b1a"}'),
	(103, '{"loud": "d641759962fb6e6552b1af9ee10bf924"}'),
	(104, '{"loud": "65ff786dbb74be05ca054925cb4dc623"}'),
	(105, '{"loud": "747e9e87b2e70b4197917c920e46e989"}'),
	(106, '{"loud": "02edef7136fd559eea41f5d6e856b10a"}'),
	(107, '{"loud": "e277a64a5fc78712fa71a6aa75b7e5ad"}'),
	(108, '{"loud": "17f9e65a0d5749d51a8b196055830213"}'),
	(109, '{"loud": "f972e0b9c6281e0125f78019b74fd834"}'),
	(11, '{"loud": "7f13094a9698389d61918a245ae5c073"}'),
	(110, '{"loud": "9354ccd3887faaf2185db2004930981b"}'),
	(111, '{"loud": "982e1c3aba3f0429eb8e480b6d021834"}'),
	(112, '{"loud": "97557359513092bb095e568253847330"}'),
	(113, '{"loud": "b87b2870a4be95267f4e70d53ac48293"}'),
	(114, '{"loud": "ee17f4524cd1ec37eceb109e83585ab9"}'),
	(115, '{"loud": "d4a29b6a83cc490e395560a89ac4bece"}'),
	(116, '{"loud": "e1f6f32864b4c5f5ac1a4863aa262b35"}'),
	(117, '{"loud": "03aa0dcfc87561418e52d82bc6bd7761"}'),
	(118, '{"loud": "d4ced0253a57df1abfecbb5af740f4f9"}'),
	(119, '{"loud": "1318babce8cc33300a1b6b2e1b534c81"}'),
	(12, '{"loud": "7a3b6687275052ab6911e9f99f3b6d62"}'),
	(120, '{"loud": "32940dbfeb0014e2276ad4ac18725c43"}'),
	(121, '{"loud": "6c0e4f7d93d7b55015c929a8dc80da9e"}'),
	(122, '{"loud": "652e3f6f9bd46a9c04903aa322382441"}'),
	(123, '{"loud": "b23ee4928971976aa10b74d24d1fa49d"}'),
	(124, '{"loud": "1d25a538c385f6ec2229dc29092bddd9"}'),
	(125, '{"loud": "4aaa08ec468a23ccfd77f8422eccb31f"}'),
	(126, '{"loud": "9a70107e6bde8d3dc1fb9de1ae66b1cb"}'),
	(127, '{"loud": "47ba942c695ee45d0dddb3915db0b89a"}'),
	(128, '{"loud": "679bcdef2f957cad5a580e81b3394d48"}'),
	(129, '{"loud": "3bb662c750d310cfbb2b2b0c81f7c759"}'),
	(13, '{"loud": "01a27ac72b342af375f06fe08800d924"}'),
	(130, '{"loud": "18ff0c6f75e78da26360d5b5b0fb3ac3"}'),
	(131, '{"loud": "25069c00484ecc43a1e49e6c32080e51"}'),
	(132, '{"loud": "fcd69a252815950f57adb51d54bdf8a5"}'),
	(133, '{"loud": "eb3d2b6fb9150929f37647cfc5a2c0df"}'),
	(134, '{"loud": "f3900bbe9baa0704433d077a1e233b13"}'),
	(135, '{"loud": "bbabd01ff2e8a97d99b5b2e2104e1dd4"}'),
	(136, '{"loud": "619ac7552e78801d6463e6918b63ab4e"}'),
	(137, '{"loud": "1718c82810eb268b0020514bef817f1d"}'),
	(138, '{"loud": "c88b21600dec3ed8e5c77b4f01abe285"}'),
	(139, '{"loud": "44e5a32425924770a1204ba31a0d635a"}'),
	(14, '{"loud": "e22e26aef1b9c290b14d8d54de322773"}'),
	(140, '{"loud": "210388791fe609ce29e7499d7d1219eb"}'),
	(141, '{"loud": "8b28ad0ecfb7702489872ea88755c6c7"}'),
	(142, '{"loud": "6f7cc8079166ef9540382b0d08c7b8f7"}'),
	(143, '{"loud": "502694e7b2b29479eede2724fa0c4f90"}'),
	(144, '{"loud": "918a07b3155401032281414f7560174b"}'),
	(145, '{"loud": "76bb21546caf92d27631af858c658bcb"}'),
	(146, '{"loud": "1e3e4f9c096a0793071b445b001cda5a"}'),
	(147, '{"loud": "82653fa2c89b86a395a6a5863c565f17"}'),
	(148, '{"loud": "c487f2a03d0c3a733983c95fb351e8e2"}'),
	(149, '{"loud": "fe1db0f61e30bfd04e1de1a8db3fafa3"}'),
	(150, '{"loud": "986cd0c10e62eaf411ab5561dc403d6a"}'),
	(16, '{"loud": "41bc602f4289ddd775211a8796c9d3d4"}'),
	(17, '{"loud": "4193b073fbd9edaa96c60eed25edf615"}'),
	(18, '{"loud": "1418680890fd68270e3eba3cc1c30ca2"}'),
	(19, '{"loud": "a844d18af2d169aa85546c8c6783808c"}'),
	(2, '{"loud": "5f32b78b54f4ce62532dcc635376b53d"}'),
	(20, '{"loud": "949acf53fd92b70b5d61c99cf80904f2"}'),
	(21, '{"loud": "1e50bbdefeb77e994f66345503b67cb4"}'),
	(22, '{"loud": "e2cc7a3d4d24f49a3e58085953a4fe40"}'),
	(23, '{"loud": "9101ab503a153c8dae23dd502a8b0792"}'),
	(24, '{"loud": "8ad13ac902b370e49129af8097498ae4"}'),
	(25, '{"loud": "b1f39613dbf7cb8cc9e3a72b52562f68"}'),
	(26, '{"loud": "68b55833d08f81be55ed56b9220e774a"}'),
	(27, '{"loud": "af9085217881e083bb8d81102529f827"}'),
	(28, '{"loud": "febaa8477689a0b3fd141cf52cc328b1"}'),
	(3, '{"loud": "3fd2b90fdd978d0b1a6be8616eaeed51"}'),
	(30, '{"loud": "a7c573bc18ed96edc68c8a5cba3d4106"}'),
	(31, '{"loud": "d6b34a6076caf4e50da61cf64dfd0272"}'),
	(32, '{"loud": "a2e3384ee775d9d2fa48a6c001c12f6c"}'),
	(33, '{"loud": "d789b9362ea23fc9c9d295a910d9025d"}'),
	(151, '{"loud": "be70e81b270bd225331f799f5763a6d8"}'),
	(155, '{"loud": "25e018886034533cd2d1ee2fc7334839"}'),
	(156, '{"loud": "cebf07b56d5df2a3c5b53871d19e1fe2"}'),
	(157, '{"loud": "6c6ba3bde7f120f4e57ee547ce962f9a"}'),
	(158, '{"loud": "635c598593c7ab276fd1c84e2ca4c62c"}'),
	(34, '{"loud": "13910c8ea5d6fd1bbdd8760456d67864"}'),
	(35, '{"loud": "fed148f19db2f7ea39dbf00f4684696f"}'),
	(36, '{"loud": "5a561b09b21bedd095df15dd1f987c3b"}'),
	(37, '{"loud": "3639cd0f7deb21d4bf88de06a096b723"}'),
	(38, '{"loud": "af8d6b55cddeb079b9ff07bc7ddd072b"}'),
	(39, '{"loud": "1b522eb0aa4dff954d48de6978c69d1b"}'),
	(4, '{"loud": "49e0335d0aaf6a8718448383d5b0cb9f"}'),
	(40, '{"loud": "684013374f282b66eb8349e469bd7e56"}'),
	(41, '{"loud": "10a49920b18eab49397aeda3ef1d2fc0"}'),
	(42, '{"loud": "2a6b97d54de66b746f722111ea611ef0"}'),
	(43, '{"loud": "c30a1dbc2605efe6cfb1135ba43d3713"}'),
	(44, '{"loud": "deb2e2f60ddd091eb00243e023b87434"}'),
	(45, '{"loud": "c0d37d99f6269c73706131e6978b8f54"}'),
	(46, '{"loud": "75b58dff1576eb52b0a653af8589f93f"}'),
	(47, '{"loud": "e7efd5d6801fb69f3618d96dca05d098"}'),
	(48, '{"loud": "83d5b1c0c59da10c433307df794fcb15"}'),
	(49, '{"loud": "075da69a0b5863ca6573f0915acd0b45"}'),
	(5, '{"loud": "5f0662559f06639791c34dc1993eec48"}'),
	(50, '{"loud": "707d94a4a05631aa5134d0a45289b6f4"}'),
	(51, '{"loud": "bb41cde6be326aa3373152bf0f14d220"}'),
	(52, '{"loud": "9a5a8484e3930f15ac629651bcc9c809"}'),
	(53, '{"loud": "903919310f92243c40c474f49ca603f5"}'),
	(54, '{"loud": "499b964db81551277ab02d5adc618a9a"}'),
	(55, '{"loud": "962e2619c2ac94341e02fa2a118a4836"}'),
	(56, '{"loud": "fd9c051015849830a5463be66be1d985"}'),
	(57, '{"loud": "38a2560f93f74633fe570342accf23aa"}'),
	(58, '{"loud": "423cc577456dab7bdff90eee5d0ec08f"}'),
	(59, '{"loud": "ccefa77ba6b7e670eaef8a21bd8c1be5"}'),
	(6, '{"loud": "33a308a27eeab489701131b224bef441"}'),
	(60, '{"loud": "04e042e462f8f18e88d9014fd4726660"}'),
	(61, '{"loud": "1752db42b85164a872439c8c0d9e8d97"}'),
	(62, '{"loud": "de146ca7ce5ec618cc1412eda9125379"}'),
	(63, '{"loud": "46c5f3b08f0df17f2200d4288abe1e8a"}'),
	(64, '{"loud": "2ad54acc9afe00796e20ddef9f8299cf"}'),
	(65, '{"loud": "e3cd587cec08e764728258a7c4c59000"}'),
	(66, '{"loud": "9efd1540bb83ea4a90edc5e5fa95da32"}'),
	(67, '{"loud": "051b357e4fd6e901a5b1fd9077b1a324"}'),
	(68, '{"loud": "18ee099b6541a9753189b69c304c55ae"}'),
	(69, '{"loud": "0ee6178b5c9a3593df092190829a88a6"}'),
	(7, '{"loud": "736d9ea6607f046d271143cc7813dfec"}'),
	(70, '{"loud": "c9f435842f00ff3f693d813e039bcd17"}'),
	(71, '{"loud": "defa9bea0af3bef6688b8a43a816a453"}'),
	(72, '{"loud": "4d78bd19fd08ea09f6cc2f47df2a93a5"}'),
	(73, '{"loud": "4dd26c8a5160ae806ee56e87cb478817"}'),
	(74, '{"loud": "437aaa65fcf7e675420971429206db34"}'),
	(75, '{"loud": "e81e54b58ab0f68f90bb65f17382c34a"}'),
	(76, '{"loud": "d0cdb02b357c33df4a16d5dfc2469f98"}'),
	(77, '{"loud": "a3b7589ca79094cd7097f089bcd9780f"}'),
	(78, '{"loud": "51740c761d70e2afadf95a0bf7d1ca70"}'),
	(79, '{"loud": "29521065d746bb666572e46f4d7c85d6"}'),
	(8, '{"loud": "d172df31fdd1ddf006b4473476a041b1"}'),
	(80, '{"loud": "cb07db30507ed4d2e8786a3dc1c5fb4f"}'),
	(81, '{"loud": "c47a97397be4453d972efbaad6d5d958"}'),
	(82, '{"loud": "9929614dae6792a54d430923d68dce93"}'),
	(83, '{"loud": "19685209e2e6dbf8b20ff2334955a8f7"}'),
	(84, '{"loud": "2e6e0a88bd18a0aa65d5c7e7edf0d116"}'),
	(85, '{"loud": "5555dc61ef43f3fcf07c0d4761ac8e87"}'),
	(86, '{"loud": "1e6d66498aed8b9a92718d841412cc5e"}'),
	(87, '{"loud": "c49632876b28b54fb5a78381d1656885"}'),
	(88, '{"loud": "a94a126e758c7af87f56eb27df953960"}'),
	(89, '{"loud": "4591367a6b8030f21a179dbf67213429"}'),
	(90, '{"loud": "4bfffe63362742eb78583b236818a047"}'),
	(91, '{"loud": "db8603a44a4605484e3866c53c774b0d"}'),
	(92, '{"loud": "a95e04224eef260aca862d9a1e1a46fb"}'),
	(93, '{"loud": "db1f16dbab8b1753183619748098be16"}'),
	(94, '{"loud": "cf17d139f72b916835adb9336f16a4fe"}'),
	(95, '{"loud": "3f38b597984b1bfde2aaeb3fbc0d9fd9"}'),
	(96, '{"loud": "24db288be05750f90e19d84ac398ef1b"}'),
	(97, '{"loud": "a2f0db35b9412d52fc3142ef11c45275"}'),
	(98, '{"loud": "658d2aec080ec8b2b0a402458a064e0c"}'),
	(99, '{"loud": "7a26a1ea7d9d58f6a6b20d980d49b53d"}'),
	(9, '{"loud": "9ff8849eb3317d551a19582202864a1b"}'),
	(10, '{"loud": "b62cdc0b1c8434d9d23dc396537dd278"}'),
	(152, '{"loud": "bca7a72f70438158e909185a28823ccb"}'),
	(153, '{"loud": "3357196809bf77cc182ddde525681c21"}'),
	(154, '{"loud": "1802b3d7920526733227300ec8eaee5e"}'),
	(159, '{"loud": "bb601cff3791e71269eef21784f75a37"}'),
	(160, '{"loud": "6aab3a4aacc74486290633bae837c5a9"}');

INSERT INTO public.flatten_monthlyauthors_73214894_072f3304_inputs VALUES
	(1, '1112ff21-c0da-0324-b631-d39603af6c35', 1, '2026-03-01', 3, 'Zoë', true, 85.00),
	(2, 'd893f54c-c7e9-11ba-e39e-fce72c0ce0a2', 1, '2026-03-01', 4, 'Zoë', true, 70.00),
	(3, '1112ff21-c0da-0324-b631-d39603af6c35', 1, '2026-03-01', 3, 'Zoë', true, 75.00),
	(4, '1112ff21-c0da-0324-b631-d39603af6c35', 1, '2026-03-01', 3, 'Zoë', true, 80.00),
	(5, '817a7b83-f585-d696-ac9f-b3ba9527d8c0', 1, '2026-03-01', 2, 'Zoë', true, -22.50),
	(6, 'd2413e74-61d1-d0d5-a1f7-adcb6b89ff3f', 1, '2026-03-01', 1, 'Zoë', true, 7.00),
	(7, '3100e88d-0223-be50-0466-002b9d351937', 1, '2026-03-01', 0, 'Zoë', true, NULL),
	(9, '1112ff21-c0da-0324-b631-d39603af6c35', 1, '2026-03-01', 3, 'Zoë', true, 100.00),
	(10, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 6.25),
	(11, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 8.75),
	(12, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 11.25),
	(13, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 13.75),
	(14, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 16.25),
	(15, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 18.75),
	(16, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 21.25),
	(17, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 23.75),
	(18, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 26.25),
	(19, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 28.75),
	(20, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 31.25),
	(21, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', true, 33.75),
	(22, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 6.25),
	(23, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 8.75),
	(24, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 11.25),
	(25, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 13.75),
	(26, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 6.25),
	(27, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 8.75),
	(28, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 11.25),
	(29, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 13.75),
	(30, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 16.25),
	(31, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 18.75),
	(32, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 21.25),
	(33, 'd958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', true, 23.75),
	(38, 'bbe8a351-1d2d-2661-b0d9-e311661d20e9', 2, NULL, 2, NULL, true, 30.00),
	(39, '34c62d18-0787-dbb9-f243-846036589ee7', 2, '2026-03-01', 4, 'Zoë', true, 60.00),
	(40, 'bbe8a351-1d2d-2661-b0d9-e311661d20e9', 2, NULL, 2, NULL, true, 30.00);

INSERT INTO public.flatten_monthlyauthors_73214894_072f3304_totals VALUES
	('1112ff21-c0da-0324-b631-d39603af6c35', 1, '2026-03-01', 3, 'Zoë', 4, 4, 4, 4, 340.00),
	('3100e88d-0223-be50-0466-002b9d351937', 1, '2026-03-01', 0, 'Zoë', 1, 1, 0, 0, NULL),
	('34c62d18-0787-dbb9-f243-846036589ee7', 2, '2026-03-01', 4, 'Zoë', 1, 1, 1, 1, 60.00),
	('817a7b83-f585-d696-ac9f-b3ba9527d8c0', 1, '2026-03-01', 2, 'Zoë', 1, 1, 1, 1, -22.50),
	('bbe8a351-1d2d-2661-b0d9-e311661d20e9', 2, NULL, 2, NULL, 2, 2, 2, 2, 60.00),
	('d2413e74-61d1-d0d5-a1f7-adcb6b89ff3f', 1, '2026-03-01', 1, 'Zoë', 1, 1, 1, 1, 7.00),
	('d893f54c-c7e9-11ba-e39e-fce72c0ce0a2', 1, '2026-03-01', 4, 'Zoë', 1, 1, 1, 1, 70.00),
	('d958113b-a32e-a805-8ef0-1286a273f13b', 1, '2026-05-01', 2, 'Noël', 12, 12, 12, 12, 160.00),
	('ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 2, '2026-05-01', 2, 'Noël', 12, 12, 12, 12, 240.00);

INSERT INTO public.flatten_monthlyresults_2a646be4_4d7c5f8e_inputs VALUES
	(1, '47f0c8ae-afb7-4022-cb6f-87ac68de4b5b', 1, '2026-03-01', 3, 80.00, 75.00, true, 85.00),
	(2, 'd22200a2-958d-dcb7-7a6a-84712c938e9a', 1, '2026-03-01', 4, 70.00, 75.00, true, 70.00),
	(3, 'df091b08-8219-46b8-2b7d-b1e87d51b0cf', 1, '2026-03-01', 3, 70.00, 75.00, true, 75.00),
	(4, '47f0c8ae-afb7-4022-cb6f-87ac68de4b5b', 1, '2026-03-01', 3, 80.00, 75.00, true, 80.00),
	(5, 'f755b41f-d8bc-4c95-b991-71865e13d163', 1, '2026-03-01', 2, -10.00, NULL, true, -22.50),
	(6, 'd92f2f9c-4928-d1bf-3102-c30e20b5a6fb', 1, '2026-03-01', 1, 7.00, 75.00, true, 7.00),
	(7, '7cd7701c-ea38-5d76-c749-7ff44a8140d7', 1, '2026-03-01', 0, NULL, 75.00, true, NULL),
	(9, '585a0ce7-32fa-bcf8-b96d-ec996fe01b1e', 1, '2026-03-01', 3, 90.00, 75.00, true, 100.00),
	(10, '7e89c513-0b03-d56b-7384-3260850618ac', 2, '2026-05-01', 2, 0.00, NULL, true, 6.25),
	(11, '7e89c513-0b03-d56b-7384-3260850618ac', 2, '2026-05-01', 2, 0.00, NULL, true, 8.75),
	(12, '93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 2, '2026-05-01', 2, 10.00, NULL, true, 11.25),
	(13, '93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 2, '2026-05-01', 2, 10.00, NULL, true, 13.75),
	(14, '93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 2, '2026-05-01', 2, 10.00, NULL, true, 16.25),
	(15, '93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 2, '2026-05-01', 2, 10.00, NULL, true, 18.75),
	(16, 'eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 2, '2026-05-01', 2, 20.00, NULL, true, 21.25),
	(17, 'eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 2, '2026-05-01', 2, 20.00, NULL, true, 23.75),
	(18, 'eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 2, '2026-05-01', 2, 20.00, NULL, true, 26.25),
	(19, 'eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 2, '2026-05-01', 2, 20.00, NULL, true, 28.75),
	(20, '84028394-340c-e07b-dc1f-bd8d36dbb50e', 2, '2026-05-01', 2, 30.00, NULL, true, 31.25),
	(21, '84028394-340c-e07b-dc1f-bd8d36dbb50e', 2, '2026-05-01', 2, 30.00, NULL, true, 33.75),
	(22, 'df700da1-a133-d9f1-cf6f-af819c85149f', 1, '2026-05-01', 2, 0.00, NULL, true, 6.25),
	(23, 'df700da1-a133-d9f1-cf6f-af819c85149f', 1, '2026-05-01', 2, 0.00, NULL, true, 8.75),
	(24, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 11.25),
	(25, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 13.75),
	(26, 'df700da1-a133-d9f1-cf6f-af819c85149f', 1, '2026-05-01', 2, 0.00, NULL, true, 6.25),
	(27, 'df700da1-a133-d9f1-cf6f-af819c85149f', 1, '2026-05-01', 2, 0.00, NULL, true, 8.75),
	(28, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 11.25),
	(29, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 13.75),
	(30, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 16.25),
	(31, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, true, 18.75),
	(32, 'fe89ce92-3723-34ba-1d35-d7da17a3cc80', 1, '2026-05-01', 2, 20.00, NULL, true, 21.25),
	(33, 'fe89ce92-3723-34ba-1d35-d7da17a3cc80', 1, '2026-05-01', 2, 20.00, NULL, true, 23.75),
	(38, 'd55e52c0-ad24-e669-fcea-82fe5525cd0c', 2, NULL, 2, 30.00, NULL, true, 30.00),
	(39, 'f6d28547-6322-c81a-0a26-5c949987e2f7', 2, '2026-03-01', 4, 60.00, 75.00, true, 60.00),
	(40, 'd55e52c0-ad24-e669-fcea-82fe5525cd0c', 2, NULL, 2, 30.00, NULL, true, 30.00);

INSERT INTO public.flatten_monthlyresults_2a646be4_4d7c5f8e_totals VALUES
	('47f0c8ae-afb7-4022-cb6f-87ac68de4b5b', 1, '2026-03-01', 3, 80.00, 75.00, 2, 2, 2, 2, 165.00, 80.00, 1, 85.00, 1),
	('585a0ce7-32fa-bcf8-b96d-ec996fe01b1e', 1, '2026-03-01', 3, 90.00, 75.00, 1, 1, 1, 1, 100.00, 100.00, 1, 100.00, 1),
	('7cd7701c-ea38-5d76-c749-7ff44a8140d7', 1, '2026-03-01', 0, NULL, 75.00, 1, 1, 0, 0, NULL, NULL, 0, NULL, 0),
	('7e89c513-0b03-d56b-7384-3260850618ac', 2, '2026-05-01', 2, 0.00, NULL, 2, 2, 2, 2, 15.00, 6.25, 1, 8.75, 1),
	('84028394-340c-e07b-dc1f-bd8d36dbb50e', 2, '2026-05-01', 2, 30.00, NULL, 2, 2, 2, 2, 65.00, 31.25, 1, 33.75, 1),
	('93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 2, '2026-05-01', 2, 10.00, NULL, 4, 4, 4, 4, 60.00, 11.25, 1, 18.75, 1),
	('d22200a2-958d-dcb7-7a6a-84712c938e9a', 1, '2026-03-01', 4, 70.00, 75.00, 1, 1, 1, 1, 70.00, 70.00, 1, 70.00, 1),
	('d55e52c0-ad24-e669-fcea-82fe5525cd0c', 2, NULL, 2, 30.00, NULL, 2, 2, 2, 2, 60.00, 30.00, 2, 30.00, 2),
	('d92f2f9c-4928-d1bf-3102-c30e20b5a6fb', 1, '2026-03-01', 1, 7.00, 75.00, 1, 1, 1, 1, 7.00, 7.00, 1, 7.00, 1),
	('df091b08-8219-46b8-2b7d-b1e87d51b0cf', 1, '2026-03-01', 3, 70.00, 75.00, 1, 1, 1, 1, 75.00, 75.00, 1, 75.00, 1),
	('df700da1-a133-d9f1-cf6f-af819c85149f', 1, '2026-05-01', 2, 0.00, NULL, 4, 4, 4, 4, 30.00, 6.25, 2, 8.75, 2),
	('ed714bcf-2d1b-e47f-e662-f39292eecb62', 1, '2026-05-01', 2, 10.00, NULL, 6, 6, 6, 6, 85.00, 11.25, 2, 18.75, 1),
	('eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 2, '2026-05-01', 2, 20.00, NULL, 4, 4, 4, 4, 100.00, 21.25, 1, 28.75, 1),
	('f6d28547-6322-c81a-0a26-5c949987e2f7', 2, '2026-03-01', 4, 60.00, 75.00, 1, 1, 1, 1, 60.00, 60.00, 1, 60.00, 1),
	('f755b41f-d8bc-4c95-b991-71865e13d163', 1, '2026-03-01', 2, -10.00, NULL, 1, 1, 1, 1, -22.50, -22.50, 1, -22.50, 1),
	('fe89ce92-3723-34ba-1d35-d7da17a3cc80', 1, '2026-05-01', 2, 20.00, NULL, 2, 2, 2, 2, 45.00, 21.25, 1, 23.75, 1);

INSERT INTO public.flatten_monthlysections_acd37337_084b855c_inputs VALUES
	(1, 'c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, true, 4.50, 5.00),
	(2, 'd5af63c9-78f8-8ecf-bf1d-6096678b553a', 1, '2026-03-01', 'Roof', true, true, 4.00, 5.00),
	(3, 'c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, true, 4.00, 5.00),
	(4, 'd5af63c9-78f8-8ecf-bf1d-6096678b553a', 1, '2026-03-01', 'Roof', true, true, 3.00, 5.00),
	(5, 'c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, true, 4.50, 5.00),
	(6, 'd5af63c9-78f8-8ecf-bf1d-6096678b553a', 1, '2026-03-01', 'Roof', true, true, 3.00, 5.00),
	(7, 'c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, true, 4.00, 5.00),
	(8, 'ce5148c0-6271-a9f2-4119-fad658b99406', 1, '2026-03-01', 'Roof', NULL, NULL, NULL, 5.00),
	(9, 'c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, true, 0.00, 5.00),
	(10, 'd5af63c9-78f8-8ecf-bf1d-6096678b553a', 1, '2026-03-01', 'Roof', true, true, -2.25, 5.00),
	(11, '0470ac5b-5817-4805-3aba-b9d8f0b34924', 1, '2026-03-01', 'Pipes', NULL, true, 4.00, NULL),
	(12, 'ce5148c0-6271-a9f2-4119-fad658b99406', 1, '2026-03-01', 'Roof', NULL, true, 3.00, NULL),
	(15, '7fe834c3-a07c-1674-07c7-209d7e9b55ca', 1, '2026-03-01', 'Pipes', false, true, 5.00, 5.00),
	(16, 'd8941d0c-66f3-5cf8-42e4-db95828a652a', 1, '2026-03-01', 'Roof', false, true, 5.00, 5.00),
	(17, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 1.50, 20.00),
	(18, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(19, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 2.50, 20.00),
	(20, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(21, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 3.50, 20.00),
	(22, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(23, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 4.50, 20.00),
	(24, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(25, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 5.50, 20.00),
	(26, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(27, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 6.50, 20.00),
	(28, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(29, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 7.50, 20.00),
	(30, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(31, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 8.50, 20.00),
	(32, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(33, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 9.50, 20.00),
	(34, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(35, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 10.50, 20.00),
	(36, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(37, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 11.50, 20.00),
	(38, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(39, 'db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, true, 12.50, 20.00),
	(40, '41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(41, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 1.50, 20.00),
	(42, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(43, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 2.50, 20.00),
	(44, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(45, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 3.50, 20.00),
	(46, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(47, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 4.50, 20.00),
	(48, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(49, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 1.50, 20.00),
	(50, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(51, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 2.50, 20.00),
	(52, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(53, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 3.50, 20.00),
	(54, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(55, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 4.50, 20.00),
	(56, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(57, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 5.50, 20.00),
	(58, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(59, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 6.50, 20.00),
	(60, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(61, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 7.50, 20.00),
	(62, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(63, '0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, true, 8.50, 20.00),
	(64, 'b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, true, 1.00, 20.00),
	(73, 'e1375f6f-83ca-cef3-0cca-36d9e0f5ab4b', 2, NULL, 'Pipes', true, true, 1.00, 5.00),
	(74, 'b30763e0-6eef-0338-6259-826fc32ecf11', 2, NULL, 'Roof', true, true, 2.00, 5.00),
	(75, '767bd7f1-d9b3-6edd-28fe-deda4b3ef69f', 2, '2026-03-01', 'Pipes', true, true, 3.00, 5.00),
	(76, 'cbdafcb2-0882-0114-1e11-34dc5ecabea8', 2, '2026-03-01', 'Roof', true, true, 3.00, 5.00),
	(77, 'e1375f6f-83ca-cef3-0cca-36d9e0f5ab4b', 2, NULL, 'Pipes', true, true, 1.00, 5.00),
	(78, 'b30763e0-6eef-0338-6259-826fc32ecf11', 2, NULL, 'Roof', true, true, 2.00, 5.00);

INSERT INTO public.flatten_monthlysections_acd37337_084b855c_totals VALUES
	('0470ac5b-5817-4805-3aba-b9d8f0b34924', 1, '2026-03-01', 'Pipes', NULL, 1, 1, 1, 1, 4.00, 0, 0, NULL),
	('0e1ef410-d149-ef3b-a977-d39dd1bd671b', 1, '2026-05-01', 'Doors', true, 12, 12, 12, 12, 52.00, 12, 12, 240.00),
	('41128ad8-bd32-66ab-8f66-553c978e9676', 2, '2026-05-01', 'Windows', true, 12, 12, 12, 12, 12.00, 12, 12, 240.00),
	('767bd7f1-d9b3-6edd-28fe-deda4b3ef69f', 2, '2026-03-01', 'Pipes', true, 1, 1, 1, 1, 3.00, 1, 1, 5.00),
	('7fe834c3-a07c-1674-07c7-209d7e9b55ca', 1, '2026-03-01', 'Pipes', false, 1, 1, 1, 1, 5.00, 1, 1, 5.00),
	('b24dfb75-5e42-2883-dcba-d4ed76e1e023', 1, '2026-05-01', 'Windows', true, 12, 12, 12, 12, 12.00, 12, 12, 240.00),
	('b30763e0-6eef-0338-6259-826fc32ecf11', 2, NULL, 'Roof', true, 2, 2, 2, 2, 4.00, 2, 2, 10.00),
	('c359849b-05f4-f1a2-e30b-30f2ec471cc5', 1, '2026-03-01', 'Pipes', true, 5, 5, 5, 5, 17.00, 5, 5, 25.00),
	('cbdafcb2-0882-0114-1e11-34dc5ecabea8', 2, '2026-03-01', 'Roof', true, 1, 1, 1, 1, 3.00, 1, 1, 5.00),
	('ce5148c0-6271-a9f2-4119-fad658b99406', 1, '2026-03-01', 'Roof', NULL, 2, 1, 1, 1, 3.00, 1, 1, 5.00),
	('d5af63c9-78f8-8ecf-bf1d-6096678b553a', 1, '2026-03-01', 'Roof', true, 4, 4, 4, 4, 7.75, 4, 4, 20.00),
	('d8941d0c-66f3-5cf8-42e4-db95828a652a', 1, '2026-03-01', 'Roof', false, 1, 1, 1, 1, 5.00, 1, 1, 5.00),
	('db119007-092b-97ef-259b-f1830a063592', 2, '2026-05-01', 'Doors', true, 12, 12, 12, 12, 84.00, 12, 12, 240.00),
	('e1375f6f-83ca-cef3-0cca-36d9e0f5ab4b', 2, NULL, 'Pipes', true, 2, 2, 2, 2, 2.00, 2, 2, 10.00);

INSERT INTO public.flatten_monthlytags_69b5a1a6_39c6c579_inputs VALUES
	(1, 'bac853b7-e38c-c4d8-fa9b-05f89006e1ec', 1, '2026-03-01', 3, '{routine}', true, 85.00),
	(2, '62d4944c-96e5-abe1-e5d2-9d4238e07a17', 1, '2026-03-01', 4, '{routine}', true, 70.00),
	(3, 'bac853b7-e38c-c4d8-fa9b-05f89006e1ec', 1, '2026-03-01', 3, '{routine}', true, 75.00),
	(4, 'bac853b7-e38c-c4d8-fa9b-05f89006e1ec', 1, '2026-03-01', 3, '{routine}', true, 80.00),
	(5, '80c5e6ac-3fec-0180-fb53-a578b4fc42f6', 1, '2026-03-01', 2, '{routine}', true, -22.50),
	(6, '7bef5afc-faca-4764-0475-c902b4edc405', 1, '2026-03-01', 1, '{routine}', true, 7.00),
	(7, '5354602c-e273-7cc7-51d3-fa06539cb21e', 1, '2026-03-01', 0, '{routine}', true, NULL),
	(9, 'bac853b7-e38c-c4d8-fa9b-05f89006e1ec', 1, '2026-03-01', 3, '{routine}', true, 100.00),
	(10, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 6.25),
	(11, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 8.75),
	(12, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 11.25),
	(13, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 13.75),
	(14, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 16.25),
	(15, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 18.75),
	(16, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 21.25),
	(17, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 23.75),
	(18, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 26.25),
	(19, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 28.75),
	(20, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 31.25),
	(21, '4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', true, 33.75),
	(22, '47db264f-d610-eafa-8fef-f5e845ee956c', 1, '2026-05-01', 2, '{HALF,flats}', true, 6.25),
	(23, '47db264f-d610-eafa-8fef-f5e845ee956c', 1, '2026-05-01', 2, '{HALF,flats}', true, 8.75),
	(24, '47db264f-d610-eafa-8fef-f5e845ee956c', 1, '2026-05-01', 2, '{HALF,flats}', true, 11.25),
	(25, '47db264f-d610-eafa-8fef-f5e845ee956c', 1, '2026-05-01', 2, '{HALF,flats}', true, 13.75),
	(26, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 6.25),
	(27, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 8.75),
	(28, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 11.25),
	(29, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 13.75),
	(30, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 16.25),
	(31, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 18.75),
	(32, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 21.25),
	(33, '01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', true, 23.75),
	(38, '2747b408-55b3-0a38-e1c6-61969ee40cc1', 2, NULL, 2, '{}', true, 30.00),
	(39, '8182dd61-ddf4-1594-5a3b-8c1b9970d531', 2, '2026-03-01', 4, '{routine}', true, 60.00),
	(40, '2747b408-55b3-0a38-e1c6-61969ee40cc1', 2, NULL, 2, '{}', true, 30.00);

INSERT INTO public.flatten_monthlytags_69b5a1a6_39c6c579_totals VALUES
	('01156924-f5ee-0293-d39c-f754118dbfb3', 1, '2026-05-01', 2, '{UNDO,flats}', 8, 8, 8, 8, 120.00),
	('2747b408-55b3-0a38-e1c6-61969ee40cc1', 2, NULL, 2, '{}', 2, 2, 2, 2, 60.00),
	('47db264f-d610-eafa-8fef-f5e845ee956c', 1, '2026-05-01', 2, '{HALF,flats}', 4, 4, 4, 4, 40.00),
	('4cd76400-4213-8676-e93a-75efb2927034', 2, '2026-05-01', 2, '{DONE,flats}', 12, 12, 12, 12, 240.00),
	('5354602c-e273-7cc7-51d3-fa06539cb21e', 1, '2026-03-01', 0, '{routine}', 1, 1, 0, 0, NULL),
	('62d4944c-96e5-abe1-e5d2-9d4238e07a17', 1, '2026-03-01', 4, '{routine}', 1, 1, 1, 1, 70.00),
	('7bef5afc-faca-4764-0475-c902b4edc405', 1, '2026-03-01', 1, '{routine}', 1, 1, 1, 1, 7.00),
	('80c5e6ac-3fec-0180-fb53-a578b4fc42f6', 1, '2026-03-01', 2, '{routine}', 1, 1, 1, 1, -22.50),
	('8182dd61-ddf4-1594-5a3b-8c1b9970d531', 2, '2026-03-01', 4, '{routine}', 1, 1, 1, 1, 60.00),
	('bac853b7-e38c-c4d8-fa9b-05f89006e1ec', 1, '2026-03-01', 3, '{routine}', 4, 4, 4, 4, 340.00);

INSERT INTO public.flatten_outbox VALUES
	('5c4a8c28-e7db-45b1-8e25-374df60fbb24', 'library.FlatBook', 3, '*', '{12}', '10', 2, false, '2026-12-31 16:19:34.690256+00', 0, 0, NULL),
	('732fa3d4-2675-427f-9865-8d71ef6ee213', 'library.FlatBook', 3, '*', '{14}', '12', 2, false, '2026-12-31 16:19:34.690257+00', 0, 0, NULL),
	('d72f091e-762b-44b6-895c-26e2638674fa', 'library.FlatBook', 3, '*', '{17}', '14', 2, false, '2026-12-31 16:19:34.690258+00', 0, 0, NULL),
	('9ba2c807-abf1-4f27-a7a0-3ffb81547558', 'library.FlatBook', 3, '*', '{19}', '17', 2, false, '2026-12-31 16:19:34.690259+00', 0, 0, NULL),
	('26e5b87b-a902-4546-bbe8-63829a0397d9', 'library.FlatBook', 3, '*', '{21}', '19', 2, false, '2026-12-31 16:19:34.69026+00', 0, 0, NULL),
	('10e79fbc-80fa-437e-9d90-e21cb9433b3e', 'library.FlatBook', 3, '*', '{23}', '21', 2, false, '2026-12-31 16:19:34.690261+00', 0, 0, NULL),
	('e57376a8-0e2e-44d2-b363-ac666510cc27', 'library.FlatBook', 3, '*', '{25}', '23', 2, false, '2026-12-31 16:19:34.690262+00', 0, 0, NULL),
	('6374a2b2-a44a-480e-b0ed-506038691872', 'library.FlatBook', 3, '*', '{27}', '25', 2, false, '2026-12-31 16:19:34.690263+00', 0, 0, NULL),
	('8d04afeb-ecfd-4619-aa4f-9cc30029995d', 'library.Blurb', 0, '', '{160}', NULL, 1, false, '2026-12-31 16:19:33.934256+00', 0, 3, NULL),
	('2fd0007d-cdb5-47a6-abd4-1dd249f826df', 'library.Blurb', 1, '', '{151,152,153,154,155,156,157,158,159}', NULL, 9, false, '2026-12-31 16:19:34.179897+00', 0, 3, NULL),
	('0b0386ed-2c04-4e35-ada1-31a8d6300433', 'library.FlatBook', 2, '!', '{11}', NULL, 1, false, '2026-12-31 16:19:34.472698+00', 0, 3, NULL),
	('00000000-0000-05d5-bc99-b012233b7b18', 'library.Blurb', 0, '', '{12}', NULL, 1, true, '2026-12-31 16:19:34.499939+00', 0, 0, NULL),
	('00000000-0000-05d6-dc66-487d4663d827', 'library.Blurb', 0, '', '{13}', NULL, 1, true, '2026-12-31 16:19:34.504636+00', 0, 0, NULL),
	('e61380e5-31d2-4672-8fde-6498dd0b0316', 'library.FlatBook', 10, '', '{12,13}', NULL, 2, false, '2026-12-31 16:19:34.499939+00', 0, 3, '2026-12-31 16:19:49.534708+00'),
	('57f47bfe-cf37-449c-bfaa-48aacae17023', 'library.FlatBook', 10, '', '{12,13}', NULL, 2, false, '2026-12-31 16:19:34.499939+00', 0, 4, '2026-12-31 16:19:49.542636+00'),
	('00000000-0000-05dc-8220-dfde167bfbb7', 'library.Blurb', 0, '', '{12}', NULL, 1, true, '2026-12-31 16:19:34.5456+00', 0, 0, NULL),
	('227a7b96-b62e-4986-8c22-5c49b1bfa22d', 'library.FlatBook', 0, '', '{12}', NULL, 1, false, '2026-12-31 16:19:34.5456+00', 0, 4, NULL),
	('63ddf55d-4967-4b49-97bc-a687c68319c5', 'library.FlatBook', 11, '', '{12}', NULL, 1, false, '2026-12-31 16:19:34.5456+00', 0, 3, NULL),
	('76247a1d-a7d7-4705-b666-a5f1e10c4df6', 'library.FlatBook', 10, '', '{}', NULL, 0, false, '2026-12-31 16:19:34.5456+00', 0, 3, '2026-12-31 16:19:49.569653+00'),
	('00000000-0000-05e1-5e0b-08b9f31749e9', 'library.Blurb', 0, '', '{14}', NULL, 1, true, '2026-12-31 16:19:34.576445+00', 0, 0, NULL),
	('00000000-0000-05e2-6a5d-3d912cf7b486', 'library.Blurb', 0, '', '{15,29}', NULL, 2, true, '2026-12-31 16:19:34.580331+00', 0, 0, NULL),
	('81aa0961-36c1-453b-83cf-417b989243a5', 'library.FlatBook', 0, '', '{14,15,29}', NULL, 3, false, '2026-12-31 16:19:34.576445+00', 0, 4, NULL),
	('4add9fd8-597a-4754-bd9c-8fd4e7c59f67', 'library.FlatBook', 0, '', '{14}', NULL, 1, false, '2026-12-31 16:19:34.576445+00', 0, 3, NULL),
	('ea6b28c8-f2c0-4295-ad4e-f8d188cfd307', 'library.Shelf', 0, '', '{bbb4c10a-fc7d-1f05-2d26-9d85c5926720}', NULL, 1, false, '2026-12-31 16:19:34.580331+00', 0, 1, NULL),
	('eb664275-8a37-4506-90d9-fa44150ee803', 'library.FlatBook', 7, '', '{43,44}', NULL, 2, false, '2026-12-31 16:19:34.613408+00', 0, 0, NULL),
	('6f7edef5-36b6-4532-b776-28d728c802b0', 'library.FlatBook', 7, '', '{45,46}', NULL, 2, false, '2026-12-31 16:19:34.613409+00', 0, 0, NULL),
	('fa4404f6-0e93-4663-a9c8-30cf6fd3efa6', 'library.FlatBook', 7, '', '{47,48}', NULL, 2, false, '2026-12-31 16:19:34.61341+00', 0, 0, NULL),
	('d697f531-df2d-4448-a5cc-419d63cd2201', 'library.FlatBook', 7, '', '{49,50}', NULL, 2, false, '2026-12-31 16:19:34.613411+00', 0, 0, NULL),
	('fbc567a3-df09-4213-beb0-d9d478dcdc4d', 'library.FlatBook', 7, '', '{51,52}', NULL, 2, false, '2026-12-31 16:19:34.613412+00', 0, 0, NULL),
	('e8335a03-2ce6-4bd9-a617-3d849fdfdfcc', 'library.FlatBook', 7, '', '{53,54}', NULL, 2, false, '2026-12-31 16:19:34.613413+00', 0, 0, NULL),
	('c83d2c0e-5552-426f-aad6-5606e52e3ef5', 'library.FlatBook', 7, '', '{55,56}', NULL, 2, false, '2026-12-31 16:19:34.613414+00', 0, 0, NULL),
	('e4d05ef4-ad91-46e6-a646-b3d6240e680a', 'library.FlatBook', 7, '', '{57,58}', NULL, 2, false, '2026-12-31 16:19:34.613415+00', 0, 0, NULL),
	('01e92fb8-dd59-4958-9428-0ce056a14c3c', 'library.FlatBook', 7, '', '{59,60}', NULL, 2, false, '2026-12-31 16:19:34.613416+00', 0, 0, NULL),
	('ba35e10f-4771-49b0-9905-c61e62fcaa26', 'library.FlatBook', 7, '', '{61,62}', NULL, 2, false, '2026-12-31 16:19:34.613417+00', 0, 0, NULL),
	('b809b4b9-f2f2-4e72-827d-9b2b48c54149', 'library.FlatBook', 7, '', '{63,64}', NULL, 2, false, '2026-12-31 16:19:34.613418+00', 0, 0, NULL),
	('b566533f-50ff-45ab-badf-2c2ea638ed10', 'library.FlatBook', 7, '', '{65,66}', NULL, 2, false, '2026-12-31 16:19:34.613419+00', 0, 0, NULL),
	('fc601cd1-876f-490f-be87-9e9790a60a1b', 'library.FlatBook', 7, '', '{67,68}', NULL, 2, false, '2026-12-31 16:19:34.61342+00', 0, 0, NULL),
	('d81342eb-d560-4228-8757-f42cfeb6f29f', 'library.FlatBook', 7, '', '{69,70}', NULL, 2, false, '2026-12-31 16:19:34.613421+00', 0, 0, NULL),
	('082ad875-5bb1-4e3c-87fd-5e26a9651ff8', 'library.FlatBook', 7, '', '{71,72}', NULL, 2, false, '2026-12-31 16:19:34.613422+00', 0, 0, NULL),
	('d911e794-7457-4dff-a326-afcbfb38eaae', 'library.FlatBook', 7, '', '{73,74}', NULL, 2, false, '2026-12-31 16:19:34.613423+00', 0, 0, NULL),
	('6a5f4bc6-f634-44de-99dc-dbd6d65f6b5a', 'library.FlatBook', 7, '', '{75,76}', NULL, 2, false, '2026-12-31 16:19:34.613424+00', 0, 0, NULL),
	('333abdcf-f071-4e9b-b411-a45afa18472f', 'library.FlatBook', 7, '', '{77,78}', NULL, 2, false, '2026-12-31 16:19:34.613425+00', 0, 0, NULL),
	('cc7231b9-2bff-4a8c-9e27-7532a0e6dc1f', 'library.FlatBook', 7, '', '{79,80}', NULL, 2, false, '2026-12-31 16:19:34.613426+00', 0, 0, NULL),
	('135cee7b-84a0-40c1-9215-a5bb8b93d8f5', 'library.FlatBook', 8, 'bigint > library_book.writer_id:id', '{2}', '80', 1, false, '2026-12-31 16:19:34.613407+00', 0, 0, NULL),
	('71527ba1-15f6-4f71-88b8-4c186fc8885a', 'library.FlatBook', 1, '', '{41,42}', NULL, 2, false, '2026-12-31 16:19:34.613407+00', 0, 4, NULL),
	('7fc57512-ad4a-4b50-84da-46fb9b295c8e', 'library.FlatBook', 9, 'bigint > library_book.writer_id:id', '{3}', NULL, 1, false, '2026-12-31 16:19:34.663173+00', 0, 0, NULL),
	('b8dfe31d-402e-4ccf-9246-ffcb0595b636', 'library.Shelf', 1, '', '{30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140}', NULL, 111, true, '2026-12-31 16:19:34.675831+00', 0, 0, NULL),
	('1200a3a1-319c-4b49-be46-798e9f09eeef', 'library.FlatBook', 3, '*', '{4}', '2', 2, false, '2026-12-31 16:19:34.690252+00', 0, 0, NULL),
	('9e0875b3-15fd-431c-a7fd-1bc2a088d505', 'library.FlatBook', 3, '*', '{6}', '4', 2, false, '2026-12-31 16:19:34.690253+00', 0, 0, NULL),
	('580be1b7-26eb-4655-a3b6-4430c33f21ad', 'library.FlatBook', 3, '*', '{8}', '6', 2, false, '2026-12-31 16:19:34.690254+00', 0, 0, NULL),
	('9fc71a8e-83c2-49e9-b835-bfd49ac8b5bf', 'library.FlatBook', 3, '*', '{10}', '8', 2, false, '2026-12-31 16:19:34.690255+00', 0, 0, NULL),
	('d714e159-633b-4fca-9912-a5253c7ac87e', 'library.FlatBook', 3, '*', '{30}', '27', 2, false, '2026-12-31 16:19:34.690264+00', 0, 0, NULL),
	('62fa7603-4b7b-4e6b-9c85-d361303966f6', 'library.FlatBook', 3, '*', '{32}', '30', 2, false, '2026-12-31 16:19:34.690265+00', 0, 0, NULL),
	('b33a5b29-9ef3-4595-86c6-9b37060d25e4', 'library.FlatBook', 3, '*', '{34}', '32', 2, false, '2026-12-31 16:19:34.690266+00', 0, 0, NULL),
	('05b7c45e-b2ee-4618-bdb2-a3556784d096', 'library.FlatBook', 3, '*', '{36}', '34', 2, false, '2026-12-31 16:19:34.690267+00', 0, 0, NULL),
	('4683c0b6-4107-43d0-a0fb-a6bca1c50c1f', 'library.FlatBook', 3, '*', '{38}', '36', 2, false, '2026-12-31 16:19:34.690268+00', 0, 0, NULL),
	('3c995c79-dd4b-4265-ab60-1f3f98f33e93', 'library.FlatBook', 3, '*', '{40}', '38', 2, false, '2026-12-31 16:19:34.690269+00', 0, 0, NULL),
	('42c71d68-7e72-49b5-9636-41852498014f', 'library.FlatBook', 3, '*', '{42}', '40', 2, false, '2026-12-31 16:19:34.69027+00', 0, 0, NULL),
	('a4cf7bdd-54b4-4900-844a-55b0a67e1c80', 'library.FlatBook', 3, '*', '{44}', '42', 2, false, '2026-12-31 16:19:34.690271+00', 0, 0, NULL),
	('80a5c923-6ddd-4b82-a871-9c91bf69e07f', 'library.FlatBook', 3, '*', '{46}', '44', 2, false, '2026-12-31 16:19:34.690272+00', 0, 0, NULL),
	('eba438e5-0d18-4d01-aeb6-786b3efc63f7', 'library.FlatBook', 3, '*', '{48}', '46', 2, false, '2026-12-31 16:19:34.690273+00', 0, 0, NULL),
	('7c903629-5b9a-47ca-9490-8e1a81843a78', 'library.FlatBook', 3, '*', '{50}', '48', 2, false, '2026-12-31 16:19:34.690274+00', 0, 0, NULL),
	('128b6bc2-d915-4c00-9d7d-726b15b6669f', 'library.FlatBook', 3, '*', '{52}', '50', 2, false, '2026-12-31 16:19:34.690275+00', 0, 0, NULL),
	('b4a00fb2-15c8-4b74-b6ca-1dc452a31c80', 'library.FlatBook', 3, '*', '{54}', '52', 2, false, '2026-12-31 16:19:34.690276+00', 0, 0, NULL),
	('2b7ab8ab-9686-4c7c-87f1-2c6bae7a377c', 'library.FlatBook', 3, '*', '{56}', '54', 2, false, '2026-12-31 16:19:34.690277+00', 0, 0, NULL),
	('b85912c2-ea2e-4661-ada7-d6b6d359f687', 'library.FlatBook', 3, '*', '{58}', '56', 2, false, '2026-12-31 16:19:34.690278+00', 0, 0, NULL),
	('e0c8b09c-3500-4ac2-bc8e-08cee1ec54f3', 'library.FlatBook', 3, '*', '{60}', '58', 2, false, '2026-12-31 16:19:34.690279+00', 0, 0, NULL),
	('b18e753f-0f28-4f1f-9474-12ab147d2af4', 'library.FlatBook', 3, '*', '{62}', '60', 2, false, '2026-12-31 16:19:34.69028+00', 0, 0, NULL),
	('73b01533-d9ad-4d0f-9831-c8ee7aa6bc8f', 'library.FlatBook', 3, '*', '{64}', '62', 2, false, '2026-12-31 16:19:34.690281+00', 0, 0, NULL),
	('b232ad55-3110-4978-8a24-d8a70ad9672a', 'library.FlatBook', 3, '*', '{66}', '64', 2, false, '2026-12-31 16:19:34.690282+00', 0, 0, NULL),
	('90d6a4c5-d0d7-4d96-9710-6dd6b4f38824', 'library.FlatBook', 4, '*', '{}', '66', 94, false, '2026-12-31 16:19:34.690251+00', 0, 0, NULL),
	('153b8d12-e394-4640-8c89-458499a41942', 'library.Shelf', 5, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727595+00', 0, 1, NULL),
	('718f0f9a-2590-4a48-9331-d433d2d3e91a', 'library.Shelf', 5, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727595+00', 0, 2, NULL),
	('9fc8976b-756b-4fda-9d97-d1b1bc1662ef', 'library.Shelf', 3, '*', '{44}', '42', 2, false, '2026-12-31 16:19:34.727615+00', 0, 0, NULL),
	('142a4b24-eb10-484e-9d96-feb42d70f7c1', 'library.Shelf', 3, '*', '{46}', '44', 2, false, '2026-12-31 16:19:34.727616+00', 0, 0, NULL),
	('df3c8c54-1789-4f86-b51a-7e6fc1798d5d', 'library.Shelf', 3, '*', '{48}', '46', 2, false, '2026-12-31 16:19:34.727617+00', 0, 0, NULL),
	('3c46c315-2d8a-467c-989c-3348e15f67fc', 'library.Shelf', 3, '*', '{50}', '48', 2, false, '2026-12-31 16:19:34.727618+00', 0, 0, NULL),
	('e383c153-3527-4f44-a671-103163a1e7c5', 'library.Shelf', 3, '*', '{52}', '50', 2, false, '2026-12-31 16:19:34.727619+00', 0, 0, NULL),
	('7e67ac66-07bf-4087-9f1a-6782b2072d42', 'library.Shelf', 3, '*', '{54}', '52', 2, false, '2026-12-31 16:19:34.72762+00', 0, 0, NULL),
	('1a4e537f-7733-42ba-863d-53006d74db51', 'library.Shelf', 3, '*', '{56}', '54', 2, false, '2026-12-31 16:19:34.727621+00', 0, 0, NULL),
	('0b94bf8f-4587-4498-ac78-c5a6ffce12ea', 'library.Shelf', 3, '*', '{58}', '56', 2, false, '2026-12-31 16:19:34.727622+00', 0, 0, NULL),
	('e8584c58-29de-4e83-ac1c-9f11f927efc6', 'library.Shelf', 3, '*', '{60}', '58', 2, false, '2026-12-31 16:19:34.727623+00', 0, 0, NULL),
	('7248dee2-3739-4787-acf5-13caa19bc5b8', 'library.Shelf', 3, '*', '{62}', '60', 2, false, '2026-12-31 16:19:34.727624+00', 0, 0, NULL),
	('2a1a0f87-5c4a-4f13-8798-9d9ce058d747', 'library.Shelf', 3, '*', '{64}', '62', 2, false, '2026-12-31 16:19:34.727625+00', 0, 0, NULL),
	('f87ec819-8152-425d-8b07-7809a016adc1', 'library.Shelf', 3, '*', '{66}', '64', 2, false, '2026-12-31 16:19:34.727626+00', 0, 0, NULL),
	('6e459bc7-f972-4f4f-9818-d4dc5c223089', 'library.Shelf', 4, '*', '{}', '66', 94, false, '2026-12-31 16:19:34.727595+00', 0, 0, NULL),
	('15ec3566-0e46-4618-864a-faca803a2713', 'library.FlatBook', 2, '', '{1,2}', NULL, 2, false, '2026-12-31 16:19:34.690251+00', 0, 0, NULL),
	('d7dc0a7b-0ead-4c7d-a626-d236dad1bca2', 'library.Shelf', 2, '', '{3,4}', NULL, 2, false, '2026-12-31 16:19:34.727596+00', 0, 0, NULL),
	('a3443a7a-adf5-4f9a-bd26-bf656a09ace0', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727596+00', 0, 2, NULL),
	('c1cf764d-cf84-4002-96a1-5fab667e4318', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727608+00', 0, 2, NULL),
	('5db45977-2357-4345-861d-b69c89e8067b', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727609+00', 0, 2, NULL),
	('28d830c6-12db-4b6b-96cb-03e213ba0473', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.72761+00', 0, 2, NULL),
	('8e3b775b-2942-4de7-ba56-32aca785ccbb', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727611+00', 0, 2, NULL),
	('ce3d9846-ebda-4efc-abf3-b882ac96db61', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727612+00', 0, 2, NULL),
	('9eca707d-e267-47c3-ae50-931566f14e10', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727613+00', 0, 2, NULL),
	('08da591e-d571-4dbd-be6c-ce383446fb54', 'library.Shelf', 6, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.727614+00', 0, 2, NULL),
	('559421cb-3beb-48e6-83da-1270cc2081e1', 'library.FlatBook', 5, '*', '{}', NULL, 1, false, '2026-12-31 16:19:34.991411+00', 0, 0, NULL),
	('00000000-0000-0616-f1be-0b0e041ddc41', 'library.Blurb', 0, '', '{16}', NULL, 1, true, '2026-12-31 16:19:34.996246+00', 0, 0, NULL),
	('00000000-0000-0616-cd2c-5c65b2330350', 'library.FlatBook', 0, '', '{16}', NULL, 1, true, '2026-12-31 16:19:34.996246+00', 0, 0, NULL),
	('00000000-0000-0617-9c91-c20eb4b5ae2e', 'reports.MonthlySections', 0, '', '{15,16}', NULL, 2, true, '2026-12-31 16:19:35.02025+00', 0, 0, NULL),
	('00000000-0000-0618-5fd7-95187aac505c', 'reports.MonthlyAuthors', 0, '', '{9}', NULL, 1, true, '2026-12-31 16:19:35.030659+00', 0, 0, NULL),
	('00000000-0000-0618-21ab-01930cf0a2a3', 'reports.MonthlyResults', 0, '', '{9}', NULL, 1, true, '2026-12-31 16:19:35.030659+00', 0, 0, NULL),
	('00000000-0000-0618-da92-2cdf006954d5', 'reports.MonthlyTags', 0, '', '{9}', NULL, 1, true, '2026-12-31 16:19:35.030659+00', 0, 0, NULL),
	('00000000-0000-061b-e1e9-2510767a39e6', 'reports.FlatReport', 0, '', '{41}', NULL, 1, true, '2026-12-31 16:19:35.047468+00', 0, 0, NULL),
	('00000000-0000-061b-dcf6-bf5a53776a32', 'reports.MonthlySections', 0, '', '{79,80}', NULL, 2, true, '2026-12-31 16:19:35.048508+00', 0, 0, NULL);

INSERT INTO public.flatten_shelf_fe77789f_c3023d7b_inputs VALUES
	(1, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 101, 101),
	(2, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 102, 102),
	(3, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 103, 103),
	(4, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 104, 104),
	(7, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 107, 107),
	(8, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 108, 108),
	(9, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 109, 109),
	(10, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 110, 110),
	(11, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 111, 111),
	(12, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 112, 112),
	(13, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 113, 113),
	(14, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 114, 114),
	(16, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 116, 116),
	(17, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 117, 117),
	(18, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 118, 118),
	(19, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 119, 119),
	(20, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 120, 120),
	(21, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 121, 121),
	(22, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 122, 122),
	(23, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 123, 123),
	(24, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 124, 124),
	(25, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 125, 125),
	(26, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 126, 126),
	(27, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 127, 127),
	(28, 'bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 128, 128),
	(43, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 143, 143),
	(44, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 144, 144),
	(45, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 145, 145),
	(46, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 146, 146),
	(47, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 147, 147),
	(48, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 148, 148),
	(49, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 149, 149),
	(50, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 150, 150),
	(51, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 151, 151),
	(52, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 152, 152),
	(53, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 153, 153),
	(54, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 154, 154),
	(55, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 155, 155),
	(56, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 156, 156),
	(57, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 157, 157),
	(58, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 158, 158),
	(59, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 159, 159),
	(60, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 160, 160),
	(61, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 161, 161),
	(62, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 162, 162),
	(63, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 163, 163),
	(64, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 164, 164),
	(65, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 165, 165),
	(66, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 166, 166),
	(67, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 167, 167),
	(68, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 168, 168),
	(69, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 169, 169),
	(70, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 170, 170),
	(71, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 171, 171),
	(72, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 172, 172),
	(73, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 173, 173),
	(74, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 174, 174),
	(75, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 175, 175),
	(76, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 176, 176),
	(77, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 177, 177),
	(78, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 178, 178),
	(79, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 179, 179),
	(80, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 180, 180),
	(81, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 181, 181),
	(82, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 182, 182),
	(83, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 183, 183),
	(84, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 184, 184),
	(85, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 185, 185),
	(86, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 186, 186),
	(87, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 187, 187),
	(88, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 188, 188),
	(89, '209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 189, 189),
	(90, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 190, 190),
	(91, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 191, 191),
	(92, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 192, 192),
	(93, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 193, 193),
	(94, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 194, 194),
	(95, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 195, 195),
	(96, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 196, 196),
	(97, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 197, 197),
	(98, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 198, 198),
	(99, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 199, 199),
	(100, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 200, 200),
	(101, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 201, 201),
	(102, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 202, 202),
	(103, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 203, 203),
	(104, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 204, 204),
	(105, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 205, 205),
	(106, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 206, 206),
	(107, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 207, 207),
	(108, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 208, 208),
	(109, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 209, 209),
	(110, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 210, 210),
	(111, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 211, 211),
	(112, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 212, 212),
	(113, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 213, 213),
	(114, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 214, 214),
	(115, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 215, 215),
	(116, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 216, 216),
	(117, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 217, 217),
	(118, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 218, 218),
	(119, 'eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 219, 219),
	(120, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 220, 220),
	(121, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 221, 221),
	(122, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 222, 222),
	(123, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 223, 223),
	(124, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 224, 224),
	(125, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 225, 225),
	(126, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 226, 226),
	(127, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 227, 227),
	(128, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 228, 228),
	(129, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 229, 229),
	(130, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 230, 230),
	(131, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 231, 231),
	(132, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 232, 232),
	(133, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 233, 233),
	(134, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 234, 234),
	(135, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 235, 235),
	(136, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 236, 236),
	(137, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 237, 237),
	(138, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 238, 238),
	(139, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 239, 239),
	(140, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 240, 240),
	(141, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 241, 241),
	(142, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 242, 242),
	(143, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 243, 243),
	(144, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 244, 244),
	(145, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 245, 245),
	(146, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 246, 246),
	(147, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 247, 247),
	(148, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 248, 248),
	(149, 'ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 249, 249),
	(150, '547a4dc8-a79d-aab0-15c3-af66aa725a29', 'row 5', 250, 250),
	(151, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 251, 251),
	(152, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 252, 252),
	(153, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 253, 253),
	(154, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 254, 254),
	(155, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 255, 255),
	(156, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 256, 256),
	(157, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 257, 257),
	(158, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 258, 258),
	(159, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 259, 259),
	(160, '6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 260, 260),
	(5, 'abf03177-f746-7ccf-0e39-b848300afb01', 'own 5', 100000, 100000),
	(6, 'c8cc9bcf-350d-76ad-a577-40d497eaca1c', 'own 6', 100000, 100000),
	(30, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(31, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(32, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(33, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(34, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(35, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(36, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(37, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(38, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(39, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(40, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(41, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7),
	(42, '16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 7, 7);

INSERT INTO public.flatten_shelf_fe77789f_c3023d7b_totals VALUES
	('209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 30, 30, 30, 5235, 189, 1),
	('547a4dc8-a79d-aab0-15c3-af66aa725a29', 'row 5', 1, 1, 1, 250, 250, 1),
	('6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 10, 10, 10, 2555, 260, 1),
	('ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 30, 30, 30, 7035, 249, 1),
	('eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 30, 30, 30, 6135, 219, 1),
	('abf03177-f746-7ccf-0e39-b848300afb01', 'own 5', 1, 1, 1, 100000, 100000, 1),
	('c8cc9bcf-350d-76ad-a577-40d497eaca1c', 'own 6', 1, 1, 1, 100000, 100000, 1),
	('bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 25, 25, 25, 2880, 129, 0),
	('16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 30, 30, 30, 2658, 159, 1);

INSERT INTO public.flatten_shelf_fe77789f_da8547d9_receipts VALUES
	('16ebecec-19de-29a7-e302-e93f133e2dfb', '{"text": "aba8fcf29d010d8dd992fdefdfb9dccb"}'),
	('209369b5-50b8-b3df-9210-fd27f20a3054', '{"text": "8b964e396b151cdf8d29db6069576364"}'),
	('547a4dc8-a79d-aab0-15c3-af66aa725a29', '{"text": "8d0aedb2719849733f3af70603af5b6b"}'),
	('6c081a24-2bfc-942f-f471-60f5c7fc2a3f', '{"text": "43a3628f25e8cbc64e5a2f387e4bd179"}'),
	('abf03177-f746-7ccf-0e39-b848300afb01', '{"text": "bf43396f765df69c0372d230bf3cef49"}'),
	('bbb4c10a-fc7d-1f05-2d26-9d85c5926720', '{"text": "9b7d2e99d42017b5572b003c1045a644"}'),
	('c8cc9bcf-350d-76ad-a577-40d497eaca1c', '{"text": "6968337dc2b08e4d626a2c87be76a67d"}'),
	('ca0c5ab4-d59d-925e-dac0-4394a047224e', '{"text": "1fb180ffe056478a484092ef6978c216"}'),
	('eb4caa35-dcad-c9f8-809c-a62d9a59c0da', '{"text": "a9ee54c95969466db11377ef0e493db9"}');

INSERT INTO public.flatten_table VALUES
	('reports.MonthlyResults', '180104436117edac', 'f889e000adef6306', '{"17187.id": [17187, "852"], "17187.band": [17187, "852"], "17187.month": [17187, "852"], "16958.passed": [16958, "832"], "17187.lowest": [17187, "852"], "16958.percent": [16958, "830"], "16958.team_id": [16958, "809"], "17187.highest": [17187, "852"], "17187.reports": [17187, "852"], "17187.results": [17187, "852"], "17187.team_id": [17187, "852"], "17187.standing": [17187, "852"], "16958.pass_mark": [16958, "831"], "16958.report_id": [16958, "809"], "17187.pass_mark": [17187, "852"], "16958.total_score": [16958, "809"], "16958.published_on": [16958, "809"], "16723.777.public.reports_flatreport": ["16958.809"], "16723.777.public.reports_monthlyresults": ["17187.852"], "flatten_monthlyresults_2a646be4_b06dab2e_delete 17269": ["868"], "flatten_monthlyresults_2a646be4_b06dab2e_insert 17267": ["868"], "flatten_monthlyresults_2a646be4_b06dab2e_update 17268": ["868"], "flatten_monthlyresults_2a646be4_3deebf35_truncate 17272": ["870"], "flatten_monthlyresults_2a646be4_b06dab2e_truncate 17270": ["868"]}', 'bigint in groups', '{}', NULL, false, false, 35, NULL, 0, NULL, '4d7c5f8edfec68bb', NULL, NULL, 0, '', NULL),
	('reports.MonthlyTags', '796340a4f4920ac2', '4c1d424247f4f324', '{"17199.id": [17199, "852"], "16958.tags": [16958, "809"], "17199.tags": [17199, "852"], "17199.month": [17199, "852"], "16958.passed": [16958, "832"], "16958.percent": [16958, "830"], "16958.team_id": [16958, "809"], "17199.reports": [17199, "852"], "17199.results": [17199, "852"], "17199.team_id": [17199, "852"], "17199.standing": [17199, "852"], "16958.report_id": [16958, "809"], "16958.total_score": [16958, "809"], "16958.published_on": [16958, "809"], "16723.777.public.reports_flatreport": ["16958.809"], "16723.777.public.reports_monthlytags": ["17199.852"], "flatten_monthlytags_69b5a1a6_b06dab2e_delete 17319": ["876"], "flatten_monthlytags_69b5a1a6_b06dab2e_insert 17317": ["876"], "flatten_monthlytags_69b5a1a6_b06dab2e_update 17318": ["876"], "flatten_monthlytags_69b5a1a6_7323385a_truncate 17322": ["878"], "flatten_monthlytags_69b5a1a6_b06dab2e_truncate 17320": ["876"]}', 'bigint in groups', '{}', NULL, true, false, 35, NULL, 0, NULL, '39c6c57917daf126', NULL, NULL, 0, '', NULL),
	('reports.MonthlyAuthors', '105c3eb8b9c08ba4', '00828599e60d8040', '{"17180.id": [17180, "852"], "17180.month": [17180, "852"], "16958.passed": [16958, "832"], "16958.percent": [16958, "830"], "16958.team_id": [16958, "809"], "17180.reports": [17180, "852"], "17180.results": [17180, "852"], "17180.team_id": [17180, "852"], "17180.standing": [17180, "852"], "16958.report_id": [16958, "809"], "16958.author_name": [16958, "809"], "16958.total_score": [16958, "809"], "17180.author_name": [17180, "852"], "16958.published_on": [16958, "809"], "16723.777.public.reports_flatreport": ["16958.809"], "16723.777.public.reports_monthlyauthors": ["17180.852"], "flatten_monthlyauthors_73214894_b06dab2e_delete 17294": ["872"], "flatten_monthlyauthors_73214894_b06dab2e_insert 17292": ["872"], "flatten_monthlyauthors_73214894_b06dab2e_update 17293": ["872"], "flatten_monthlyauthors_73214894_6812ac49_truncate 17297": ["874"], "flatten_monthlyauthors_73214894_b06dab2e_truncate 17295": ["872"]}', 'bigint in groups', '{}', NULL, false, false, 35, NULL, 0, NULL, '072f330477aed695', NULL, NULL, 0, '', NULL),
	('reports.MonthlySections', '5a707e97a7927794', '2854f400fad68c34', '{"16819.id": [16819, "807"], "17192.id": [17192, "852"], "16819.name": [16819, "807"], "17192.lost": [17192, "852"], "17192.name": [17192, "852"], "16819.score": [16819, "807"], "17192.month": [17192, "852"], "17192.points": [17192, "852"], "17192.scores": [17192, "852"], "16958.team_id": [16958, "809"], "17192.team_id": [17192, "852"], "17192.maximums": [17192, "852"], "16819.max_score": [16819, "807"], "16819.report_id": [16819, "807"], "16958.report_id": [16958, "809"], "16958.published_on": [16958, "809"], "16723.777.public.reports_section": ["16819.807"], "16723.777.public.reports_flatreport": ["16958.809"], "16723.777.public.reports_monthlysections": ["17192.852"], "flatten_monthlysections_acd37337_b06dab2e_delete 17344": ["880"], "flatten_monthlysections_acd37337_b06dab2e_insert 17342": ["880"], "flatten_monthlysections_acd37337_b06dab2e_update 17343": ["880"], "flatten_monthlysections_acd37337_df803da2_delete 17351": ["882"], "flatten_monthlysections_acd37337_df803da2_insert 17349": ["882"], "flatten_monthlysections_acd37337_df803da2_update 17350": ["882"], "flatten_monthlysections_acd37337_40816c79_truncate 17354": ["883"], "flatten_monthlysections_acd37337_b06dab2e_truncate 17345": ["880"], "flatten_monthlysections_acd37337_df803da2_truncate 17352": ["882"]}', 'bigint in groups', '{}', NULL, false, false, 70, NULL, 0, NULL, '084b855c67877f50', NULL, NULL, 0, '', NULL),
	('library.Shelf', '7be948a04feee718', '2a9d5d3f0ffeb1c6', '{"16393.id": [16393, "725"], "16414.id": [16414, "725"], "16414.text": [16414, "725"], "16393.pages": [16393, "725"], "16393.shelf": [16393, "725"], "16414.shelf": [16414, "725"], "16414.total": [16414, "725"], "16393.chapters": [16393, "725"], "16414.longest_chapter": [16414, "725"], "16723.777.public.library_book": ["16393.725"], "16723.777.public.library_shelf": ["16414.725"], "flatten_shelf_fe77789f_495c1b85_delete 17417": ["894"], "flatten_shelf_fe77789f_495c1b85_insert 17415": ["894"], "flatten_shelf_fe77789f_495c1b85_update 17416": ["894"], "flatten_shelf_fe77789f_0a29b40c_truncate 17420": ["896"], "flatten_shelf_fe77789f_495c1b85_truncate 17418": ["894"]}', 'bigint in groups', '{}', NULL, false, false, 158, NULL, 0, NULL, 'c3023d7bfc73d746', NULL, NULL, 0, '', NULL),
	('library.Blurb', '003339292e7274d2', 'b39a4e3b12403c98', '{"16393.id": [16393, "725"], "16407.text": [16407, "725"], "16393.shelf": [16393, "725"], "16393.title": [16393, "725"], "16407.book_id": [16407, "725"], "16723.777.public.library_book": ["16393.725"], "16723.777.public.library_blurb": ["16407.725"], "flatten_blurb_f5483588_495c1b85_delete 17400": ["890"], "flatten_blurb_f5483588_495c1b85_insert 17398": ["890"], "flatten_blurb_f5483588_495c1b85_update 17399": ["890"], "flatten_blurb_f5483588_495c1b85_truncate 17401": ["890"], "flatten_blurb_f5483588_e5603e93_truncate 17403": ["892"]}', 'bigint', '{}', NULL, false, false, 160, NULL, 0, NULL, 'd0bbe845a6498f7a', NULL, '2026-12-31 16:19:35.40065+00', 1, 'ValueError: The blurb is refused.', NULL),
	('reports.FlatReport', '341c86e52e98980e', '370962aabe70ac78', '{"16774.id": [16774, "807"], "16780.id": [16780, "807"], "16794.id": [16794, "807"], "16804.id": [16804, "807"], "16819.id": [16819, "807"], "17104.id": [17104, "819"], "16774.name": [16774, "807"], "16780.name": [16780, "807"], "16819.name": [16819, "807"], "16958.tags": [16958, "809"], "17104.name": [17104, "819"], "16794.title": [16794, "807"], "16819.notes": [16819, "807"], "16819.score": [16819, "807"], "16958.title": [16958, "809"], "16804.tag_id": [16804, "807"], "16958.passed": [16958, "832"], "16794.team_id": [16794, "807"], "16958.percent": [16958, "830"], "16958.team_id": [16958, "809"], "16819.position": [16819, "807"], "16794.author_id": [16794, "815"], "16794.pass_mark": [16794, "819"], "16804.report_id": [16804, "807"], "16819.max_score": [16819, "807"], "16819.report_id": [16819, "807"], "16958.max_total": [16958, "829"], "16958.pass_mark": [16958, "831"], "16958.report_id": [16958, "809"], "16794.deleted_at": [16794, "819"], "16794.subject_id": [16794, "819"], "16794.external_id": [16794, "807"], "16958.author_name": [16958, "809"], "16958.external_id": [16958, "809"], "16958.search_text": [16958, "809"], "16958.total_score": [16958, "809"], "16794.published_on": [16794, "807"], "16958.published_on": [16958, "809"], "16958.subject_name": [16958, "833"], "16958.section_count": [16958, "809"], "16958.section_names": [16958, "809"], "16958.section_notes": [16958, "809"], "16958.section_scores": [16958, "809"], "16958.section_maximums": [16958, "809"], "16723.777.public.reports_tag": ["16780.807"], "16723.777.public.reports_author": ["16774.807"], "16723.777.public.reports_report": ["16794.807"], "16723.777.public.reports_section": ["16819.807"], "16723.777.public.reports_subject": ["17104.819"], "16723.777.public.reports_flatreport": ["16958.809"], "16723.777.public.reports_report_tags": ["16804.807"], "flatten_flatreport_309d90d8_0a384775_delete 17238": ["862"], "flatten_flatreport_309d90d8_0a384775_insert 17236": ["862"], "flatten_flatreport_309d90d8_0a384775_update 17237": ["862"], "flatten_flatreport_309d90d8_11fb4faf_delete 17252": ["864"], "flatten_flatreport_309d90d8_11fb4faf_insert 17250": ["864"], "flatten_flatreport_309d90d8_11fb4faf_update 17251": ["864"], "flatten_flatreport_309d90d8_6f8b46ce_delete 17259": ["865"], "flatten_flatreport_309d90d8_6f8b46ce_insert 17257": ["865"], "flatten_flatreport_309d90d8_6f8b46ce_update 17258": ["865"], "flatten_flatreport_309d90d8_7c2df645_delete 17224": ["859"], "flatten_flatreport_309d90d8_7c2df645_insert 17222": ["859"], "flatten_flatreport_309d90d8_7c2df645_update 17223": ["859"], "flatten_flatreport_309d90d8_b21b62b4_delete 17231": ["861"], "flatten_flatreport_309d90d8_b21b62b4_insert 17229": ["861"], "flatten_flatreport_309d90d8_b21b62b4_update 17230": ["861"], "flatten_flatreport_309d90d8_df803da2_delete 17245": ["863"], "flatten_flatreport_309d90d8_df803da2_insert 17243": ["863"], "flatten_flatreport_309d90d8_df803da2_update 17244": ["863"], "flatten_flatreport_309d90d8_0a384775_truncate 17239": ["862"], "flatten_flatreport_309d90d8_11fb4faf_truncate 17253": ["864"], "flatten_flatreport_309d90d8_6f8b46ce_truncate 17260": ["865"], "flatten_flatreport_309d90d8_7c2df645_truncate 17225": ["859"], "flatten_flatreport_309d90d8_b06dab2e_truncate 17262": ["866"], "flatten_flatreport_309d90d8_b21b62b4_truncate 17232": ["861"], "flatten_flatreport_309d90d8_df803da2_truncate 17246": ["863"]}', 'bigint', '{}', NULL, false, false, 36, NULL, 0, NULL, 'f08d3c539628358b', NULL, NULL, 0, '', NULL),
	('library.FlatBook', 'dae8a512546a0cab', '416b6664cbb3d762', '{"16385.id": [16385, "725"], "16393.id": [16393, "725"], "16385.name": [16385, "725"], "16400.loud": [16400, "725"], "16393.title": [16393, "725"], "16400.title": [16400, "725"], "16400.writer": [16400, "725"], "16400.book_id": [16400, "725"], "16393.writer_id": [16393, "725"], "16723.777.public.library_book": ["16393.725"], "16723.777.public.library_writer": ["16385.725"], "16723.777.public.library_flatbook": ["16400.725"], "flatten_flatbook_109ee100_495c1b85_delete 17376": ["885"], "flatten_flatbook_109ee100_495c1b85_insert 17374": ["885"], "flatten_flatbook_109ee100_495c1b85_update 17375": ["885"], "flatten_flatbook_109ee100_74aaa4f0_delete 17383": ["887"], "flatten_flatbook_109ee100_74aaa4f0_insert 17381": ["887"], "flatten_flatbook_109ee100_74aaa4f0_update 17382": ["887"], "flatten_flatbook_109ee100_495c1b85_truncate 17377": ["885"], "flatten_flatbook_109ee100_54db0397_truncate 17386": ["888"], "flatten_flatbook_109ee100_74aaa4f0_truncate 17384": ["887"]}', 'bigint', '{}', NULL, false, false, 158, NULL, 0, NULL, '5978a7808e87c5af', '2026-12-31 16:19:34.246784+00', NULL, 0, '', NULL);

INSERT INTO public.flatten_tally VALUES
	(1, 'reports.FlatReport', '2026-12-31 16:19:26.907453+00', 0, 3, 1, 100, 40, 35, 0, 0, 0, 0.044581649999940964, 4.629499),
	(2, 'reports.MonthlySections', '2026-12-31 16:19:26.924351+00', 0, 2, 1, 129, 78, 68, 0, 0, 0, 0.015403080000055525, 4.657843),
	(3, 'library.FlatBook', '2026-12-31 16:19:26.948753+00', 0, 2, 1, 164, 160, 160, 0, 0, 0, 0.023741480000012416, 0.765374),
	(4, 'library.Blurb', '2026-12-31 16:19:26.968524+00', 0, 2, 1, 160, 160, 10, 0, 0, 0, 0.016669050000018615, 0.778753),
	(5, 'library.Shelf', '2026-12-31 16:19:26.984458+00', 0, 2, 1, 160, 160, 160, 0, 0, 0, 0.01529186999994181, 0.795981),
	(6, 'reports.FlatReport', '2026-12-31 16:19:26.996512+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.011317920000010417, 6.708785),
	(7, 'reports.MonthlyResults', '2026-12-31 16:19:27.016997+00', 0, 2, 1, 35, 35, 35, 0, 0, 0, 0.015136859999984154, 0.127012),
	(8, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.032678+00', 0, 2, 1, 35, 35, 35, 0, 0, 0, 0.01510684000004403, 0.142455),
	(9, 'reports.MonthlyTags', '2026-12-31 16:19:27.05107+00', 0, 2, 1, 35, 35, 35, 0, 0, 0, 0.01756769999997232, 0.160685),
	(10, 'library.FlatBook', '2026-12-31 16:19:27.069844+00', 0, 2, 1, 0, 160, 0, 0, 0, 0, 0.016945409999948424, 0.889864),
	(11, 'library.Blurb', '2026-12-31 16:19:27.086329+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.009214030000066487, 6.412478),
	(12, 'library.Shelf', '2026-12-31 16:19:27.101268+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.01320785000007163, 6.380273),
	(13, 'reports.FlatReport', '2026-12-31 16:19:27.129365+00', 0, 2, 1, 0, 36, 0, 0, 0, 0, 0.02409549000003608, 6.828886),
	(14, 'library.Blurb', '2026-12-31 16:19:27.149194+00', 0, 2, 1, 0, 160, 0, 0, 0, 0, 0.013252979999947456, 6.472109),
	(15, 'reports.MonthlyResults', '2026-12-31 16:19:27.161584+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.01048998000010215, 6.81848),
	(16, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.182802+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.019385420000048725, 6.792111),
	(17, 'reports.MonthlyTags', '2026-12-31 16:19:27.193253+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.004109780000021601, 6.705718),
	(18, 'reports.MonthlySections', '2026-12-31 16:19:27.198775+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.003865770000061275, 6.63732),
	(19, 'library.FlatBook', '2026-12-31 16:19:27.205026+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.0046717899999748624, 6.58443),
	(20, 'library.Shelf', '2026-12-31 16:19:27.223788+00', 0, 1, 1, 0, 160, 0, 0, 0, 0, 0.00821526000004269, 6.504278),
	(21, 'reports.MonthlyResults', '2026-12-31 16:19:27.236813+00', 0, 1, 1, 0, 35, 0, 0, 0, 0, 0.008806889999959822, 6.895642),
	(22, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.251791+00', 0, 2, 1, 0, 35, 0, 0, 0, 0, 0.011523040000042784, 6.858695),
	(23, 'reports.MonthlyTags', '2026-12-31 16:19:27.267615+00', 0, 2, 1, 0, 35, 0, 0, 0, 0, 0.013313459999949373, 6.77529),
	(24, 'reports.MonthlySections', '2026-12-31 16:19:27.279629+00', 0, 2, 1, 0, 70, 0, 0, 0, 0, 0.01001178000001346, 6.712133),
	(25, 'library.FlatBook', '2026-12-31 16:19:27.295966+00', 0, 2, 1, 0, 160, 0, 0, 0, 0, 0.01445393000005879, 6.671306),
	(26, 'reports.MonthlyTags', '2026-12-31 16:19:27.307617+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.009325879999892095, 6.81931),
	(27, 'reports.MonthlyTags', '2026-12-31 16:19:27.320256+00', 0, 1, 1, 0, 10, 10, 0, 0, 0, 0.007905219999997826, 0.43721),
	(28, 'reports.MonthlySections', '2026-12-31 16:19:27.329231+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.00844572000005428, 6.763129),
	(29, 'reports.MonthlySections', '2026-12-31 16:19:27.343801+00', 0, 2, 1, 0, 14, 14, 0, 0, 0, 0.012882439999998496, 5.083616),
	(30, 'library.Shelf', '2026-12-31 16:19:27.351888+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.007481769999913013, 6.632756),
	(31, 'library.Shelf', '2026-12-31 16:19:27.364295+00', 0, 2, 1, 0, 9, 9, 0, 0, 0, 0.010627460000023348, 1.180569),
	(32, 'reports.MonthlyResults', '2026-12-31 16:19:27.368929+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.004009039999914421, 7.032136),
	(33, 'reports.MonthlyResults', '2026-12-31 16:19:27.374898+00', 0, 0, 1, 0, 16, 16, 0, 0, 0, 0.004297580000070411, 0.495451),
	(34, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.388355+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.012797719999980472, 6.994306),
	(35, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.396074+00', 0, 1, 1, 0, 9, 9, 0, 0, 0, 0.006033409999986361, 0.514889),
	(36, 'reports.MonthlyTags', '2026-12-31 16:19:27.405027+00', 0, 1, 1, 0, 10, 0, 0, 0, 0, 0.008301569999957792, 6.915058),
	(37, 'library.Shelf', '2026-12-31 16:19:27.421114+00', 0, 2, 1, 0, 9, 0, 0, 0, 0, 0.013485400000035952, 6.699932),
	(38, 'reports.MonthlyResults', '2026-12-31 16:19:27.430758+00', 0, 1, 1, 0, 16, 0, 0, 0, 0, 0.007758080000030532, 7.093881),
	(39, 'reports.MonthlySections', '2026-12-31 16:19:27.443754+00', 0, 1, 1, 0, 14, 0, 0, 0, 0, 0.007102939999981572, 6.879314),
	(40, 'reports.MonthlyAuthors', '2026-12-31 16:19:27.45511+00', 0, 1, 1, 0, 9, 0, 0, 0, 0, 0.0073996099999931175, 7.062833),
	(41, 'library.FlatBook', '2026-12-31 16:19:27.582354+00', 0, 4, 1, 0, 160, 0, 0, 0, 0, 0.08213059000001977, 1.336474),
	(42, 'library.FlatBook', '2026-12-31 16:19:27.635051+00', 0, 5, 1, 0, 1, 1, 0, 0, 0, 0.16943978000006155, 1.302074),
	(43, 'library.Blurb', '2026-12-31 16:19:27.644603+00', 0, 5, 1, 0, 1, 1, 0, 0, 0, 0.13140185000008842, 6.847179),
	(44, 'library.Shelf', '2026-12-31 16:19:27.652091+00', 0, 5, 1, 0, 1, 1, 0, 0, 0, 0.10456558999999288, 1.370531),
	(45, 'library.FlatBook', '2026-12-31 16:19:27.692281+00', 0, 5, 1, 0, 3, 3, 0, 0, 0, 0.10151882000002388, 1.427235),
	(46, 'library.Blurb', '2026-12-31 16:19:27.703182+00', 0, 4, 1, 0, 5, 5, 0, 0, 0, 0.09868996000000152, 1.429721),
	(47, 'library.Shelf', '2026-12-31 16:19:27.71688+00', 0, 4, 1, 0, 8, 8, 0, 0, 0, 0.09555612000008296, 6.907854),
	(48, 'library.FlatBook', '2026-12-31 16:19:27.725045+00', 0, 4, 1, 0, 1, 0, 0, 0, 0, 0.055881170000020575, 1.505663),
	(49, 'library.Shelf', '2026-12-31 16:19:27.732304+00', 0, 3, 1, 0, 0, 0, 0, 0, 0, 0.04675202999999328, 1.510556),
	(50, 'library.FlatBook', '2026-12-31 16:19:27.798656+00', 0, 5, 1, 0, 19, 19, 0, 0, 0, 0.13755539999999655, 1.49759),
	(51, 'library.Blurb', '2026-12-31 16:19:27.816622+00', 0, 5, 1, 0, 4, 4, 0, 0, 0, 0.13967765999996118, 1.502182),
	(52, 'library.FlatBook', '2026-12-31 16:19:27.818202+00', 0, 4, 1, 0, 3, 0, 0, 0, 0, 0.054324910000104865, 1.60039),
	(53, 'library.Blurb', '2026-12-31 16:19:27.824848+00', 0, 4, 1, 0, 6, 0, 0, 0, 0, 0.05261930000006032, 7.106224),
	(54, 'library.Shelf', '2026-12-31 16:19:27.831833+00', 0, 3, 1, 0, 9, 0, 0, 0, 0, 0.04800127999999404, 7.070598),
	(55, 'library.FlatBook', '2026-12-31 16:19:27.896642+00', 0, 5, 1, 0, 96, 92, 0, 0, 0, 0.15308571000002758, 7.126213),
	(56, 'library.FlatBook', '2026-12-31 16:19:27.901108+00', 0, 3, 1, 0, 19, 0, 0, 0, 0, 0.04136080000000675, 1.696214),
	(57, 'library.Blurb', '2026-12-31 16:19:27.911511+00', 0, 3, 1, 0, 4, 0, 0, 0, 0, 0.04258937999998125, 7.202794),
	(58, 'library.FlatBook', '2026-12-31 16:19:27.978407+00', 0, 5, 1, 0, 45, 45, 0, 0, 0, 0.1397336400000313, 1.675152),
	(59, 'library.FlatBook', '2026-12-31 16:19:27.985983+00', 0, 4, 1, 0, 115, 0, 0, 0, 0, 0.06042755999999372, 7.308178),
	(60, 'library.FlatBook', '2026-12-31 16:19:27.99162+00', 0, 3, 1, 0, 92, 0, 0, 0, 0, 0.03438912000001437, 7.339922),
	(61, 'library.FlatBook', '2026-12-31 16:19:28.015078+00', 0, 2, 1, 0, 45, 0, 0, 0, 0, 0.017784389999974337, 7.380019),
	(62, 'library.FlatBook', '2026-12-31 16:19:28.018368+00', 0, 2, 1, 0, 45, 0, 0, 0, 0, 0.012658610000016779, 1.84214),
	(63, 'library.FlatBook', '2026-12-31 16:19:28.692504+00', 0, 3, 1, 3, 2, 2, 1, 0, 0, 0.030743650000090383, 0.163197),
	(64, 'library.Blurb', '2026-12-31 16:19:28.703795+00', 0, 1, 1, 3, 3, 0, 0, 0, 0, 0.00799614000004567, 0.195802),
	(65, 'library.Shelf', '2026-12-31 16:19:28.731549+00', 0, 3, 1, 2, 1, 1, 1, 0, 0, 0.02713672000004408, 0.197221),
	(66, 'library.Shelf', '2026-12-31 16:19:28.746445+00', 0, 2, 1, 0, 0, 0, 1, 0, 0, 0.013079729999958545, 0.226222),
	(67, 'library.Shelf', '2026-12-31 16:19:28.774572+00', 0, 2, 1, 0, 0, 0, 1, 1, 0, 0.015559720000055677, 0.035345),
	(68, 'library.Shelf', '2026-12-31 16:19:28.801082+00', 0, 2, 1, 0, 0, 0, 1, 1, 0, 0.02150691999997889, 0.040579),
	(69, 'library.Shelf', '2026-12-31 16:19:28.840169+00', 0, 2, 1, 0, 0, 0, 1, 1, 0, 0.012656940000056238, 0.035968),
	(70, 'library.FlatBook', '2026-12-31 16:19:28.861865+00', 0, 2, 1, 0, 0, 0, 1, 1, 0, 0.01764348999995491, 0.1615),
	(71, 'library.Shelf', '2026-12-31 16:19:28.886118+00', 0, 1, 1, 0, 0, 0, 1, 1, 0, 0.006402299999990646, 0.049103),
	(72, 'library.Shelf', '2026-12-31 16:19:28.903362+00', 0, 1, 1, 0, 0, 0, 1, 1, 1, 0.009700490000000173, 0.011439),
	(73, 'library.Shelf', '2026-12-31 16:19:28.912892+00', 0, 1, 1, 0, 0, 0, 1, 1, 0, 0.006827320000070358, 0.139348),
	(74, 'library.FlatBook', '2026-12-31 16:19:28.92287+00', 0, 1, 1, 0, 0, 0, 1, 1, 0, 0.007931080000048496, 0.064501),
	(75, 'library.Shelf', '2026-12-31 16:19:28.937246+00', 0, 1, 1, 0, 0, 0, 1, 1, 0, 0.007352579999974296, 0.021173),
	(76, 'library.FlatBook', '2026-12-31 16:19:28.947892+00', 0, 1, 1, 0, 0, 0, 1, 1, 0, 0.008660309999982019, 0.019932),
	(77, 'library.Shelf', '2026-12-31 16:19:28.962259+00', 0, 1, 1, 0, 0, 0, 1, 1, 1, 0.006546080000020993, 0.022227),
	(78, 'library.FlatBook', '2026-12-31 16:19:28.970122+00', 0, 1, 1, 0, 0, 0, 1, 1, 1, 0.005549299999984214, 0.022933),
	(79, 'library.FlatBook', '2026-12-31 16:19:29.03176+00', 0, 3, 1, 0, 1, 0, 1, 0, 0, 0.03426778000005015, 0.495907),
	(80, 'library.FlatBook', '2026-12-31 16:19:29.055627+00', 0, 4, 1, 0, 0, 0, 1, 0, 0, 0.07979626999997436, 0.474263),
	(81, 'library.FlatBook', '2026-12-31 16:19:29.090442+00', 0, 2, 1, 0, 1, 1, 0, 0, 0, 0.024550169999997706, 0.564427),
	(82, 'library.FlatBook', '2026-12-31 16:19:29.115638+00', 0, 2, 1, 0, 0, 0, 1, 0, 0, 0.010291899999970155, 0.603782),
	(83, 'library.FlatBook', '2026-12-31 16:19:29.340116+00', 0, 3, 1, 0, 0, 0, 1, 1, 0, 0.03157596000005469, 0.195319),
	(84, 'library.FlatBook', '2026-12-31 16:19:29.375706+00', 0, 4, 1, 0, 0, 0, 1, 1, 0, 0.09874973000000864, 0.231729),
	(85, 'library.FlatBook', '2026-12-31 16:19:29.599396+00', 0, 3, 1, 0, 0, 0, 1, 1, 0, 0.03156034999994972, 0.235941),
	(86, 'library.FlatBook', '2026-12-31 16:19:29.623721+00', 0, 4, 1, 0, 0, 0, 1, 1, 0, 0.09301083000002563, 0.168392),
	(87, 'library.FlatBook', '2026-12-31 16:19:29.871778+00', 0, 3, 1, 0, 0, 0, 1, 1, 1, 0.04627019999998083, 0.239882),
	(88, 'library.FlatBook', '2026-12-31 16:19:29.897341+00', 0, 4, 1, 0, 0, 0, 1, 1, 0, 0.09965665000004265, 0.185794),
	(89, 'library.FlatBook', '2026-12-31 16:19:30.132187+00', 0, 4, 1, 0, 0, 0, 1, 1, 1, 0.07431068000005325, 0.172519),
	(90, 'library.FlatBook', '2026-12-31 16:19:32.182717+00', 0, 3, 1, 3, 2, 2, 1, 0, 0, 0.026482929999929183, 0.167298),
	(91, 'library.Blurb', '2026-12-31 16:19:32.196862+00', 0, 2, 1, 3, 3, 0, 0, 0, 0, 0.013168210000003455, 0.195519),
	(92, 'library.Shelf', '2026-12-31 16:19:32.218679+00', 0, 2, 1, 2, 1, 1, 1, 0, 0, 0.02133047000006627, 0.197958),
	(93, 'library.Shelf', '2026-12-31 16:19:32.237603+00', 0, 2, 1, 0, 0, 0, 1, 0, 0, 0.017232989999911297, 0.224227),
	(94, 'library.FlatBook', '2026-12-31 16:19:32.330053+00', 0, 3, 1, 0, 1, 0, 1, 0, 0, 0.028927960000032726, 0.307396),
	(95, 'library.FlatBook', '2026-12-31 16:19:32.365536+00', 0, 5, 1, 0, 1, 1, 0, 0, 0, 0.11039109000000735, 0.260336),
	(96, 'library.FlatBook', '2026-12-31 16:19:32.400096+00', 0, 4, 1, 0, 0, 0, 1, 0, 0, 0.06203627000002143, 0.344376),
	(97, 'library.FlatBook', '2026-12-31 16:19:32.424781+00', 0, 3, 1, 0, 0, 0, 1, 0, 0, 0.04890754999996716, 0.382195),
	(98, 'library.FlatBook', '2026-12-31 16:19:34.01118+00', 0, 2, 1, 11, 11, 11, 0, 0, 0, 0.017666640000015832, 0.06599),
	(99, 'library.Blurb', '2026-12-31 16:19:34.024282+00', 0, 1, 1, 11, 11, 0, 0, 0, 0, 0.00828871999999592, 0.08301),
	(100, 'library.FlatBook', '2026-12-31 16:19:34.117757+00', 0, 3, 1, 0, 11, 0, 0, 0, 0, 0.04150180999999975, 0.141564),
	(101, 'library.FlatBook', '2026-12-31 16:19:34.168094+00', 0, 5, 1, 0, 0, 0, 1, 0, 0, 0.12988628000005065, 0.103275),
	(102, 'library.Blurb', '2026-12-31 16:19:34.191777+00', 0, 5, 1, 0, 0, 0, 1, 0, 0, 0.10539913000002343, 0.151691),
	(103, 'library.FlatBook', '2026-12-31 16:19:34.251369+00', 0, 4, 1, 0, 4, 4, 0, 0, 0, 0.05031913000004806, 0.266341),
	(104, 'library.FlatBook', '2026-12-31 16:19:34.296653+00', 0, 4, 1, 0, 6, 6, 0, 0, 0, 0.07281224999996994, 0.289211),
	(105, 'library.Blurb', '2026-12-31 16:19:34.325509+00', 0, 5, 1, 0, 0, 0, 8, 0, 0, 0.11072701000000507, 0.280168),
	(106, 'library.FlatBook', '2026-12-31 16:19:34.333056+00', 0, 4, 1, 0, 4, 0, 0, 0, 0, 0.0528806300000042, 0.34534),
	(107, 'library.FlatBook', '2026-12-31 16:19:34.376377+00', 0, 3, 1, 0, 6, 0, 0, 0, 0, 0.026311100000043552, 0.415134),
	(108, 'library.FlatBook', '2026-12-31 16:19:34.527018+00', 0, 2, 1, 2, 2, 2, 0, 0, 0, 0.018972010000084083, 0.009714),
	(109, 'library.FlatBook', '2026-12-31 16:19:34.561033+00', 0, 1, 1, 1, 1, 1, 0, 0, 0, 0.008640119999995477, 0.007915),
	(110, 'library.FlatBook', '2026-12-31 16:19:34.600259+00', 0, 1, 1, 3, 3, 3, 0, 0, 0, 0.008164120000060393, 0.016795),
	(111, 'library.Shelf', '2026-12-31 16:19:34.611454+00', 0, 1, 1, 2, 2, 2, 0, 0, 0, 0.00771143999998003, 0.024524),
	(112, 'library.FlatBook', '2026-12-31 16:19:34.630285+00', 0, 0, 1, 1, 0, 0, 0, 0, 0, 0.002218900000002577, 0.015776),
	(113, 'library.FlatBook', '2026-12-31 16:19:34.642772+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0.0032070400000066, 0.027675),
	(114, 'library.FlatBook', '2026-12-31 16:19:34.65833+00', 0, 1, 1, 0, 2, 2, 0, 0, 0, 0.009054509999941729, 0.037178),
	(115, 'library.FlatBook', '2026-12-31 16:19:34.670158+00', 0, 0, 1, 1, 0, 0, 0, 0, 0, 0.002073879999898054, 0.005928),
	(116, 'library.FlatBook', '2026-12-31 16:19:34.719715+00', 0, 2, 1, 0, 0, 0, 0, 0, 0, 0.02383738000003177, 0.006919),
	(117, 'library.Shelf', '2026-12-31 16:19:34.759766+00', 0, 3, 1, 0, 0, 0, 0, 0, 0, 0.02791431000002831, 0.005561),
	(118, 'library.FlatBook', '2026-12-31 16:19:34.766288+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.005945470000028763, 0.074516),
	(119, 'library.Shelf', '2026-12-31 16:19:34.779568+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.007798340000022108, 0.0455),
	(120, 'library.Shelf', '2026-12-31 16:19:34.787412+00', 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.007115720000001602, 0.054063),
	(121, 'library.Shelf', '2026-12-31 16:19:34.795743+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.00779396000007182, 0.06171),
	(122, 'library.Shelf', '2026-12-31 16:19:34.806051+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.009693029999993996, 0.070196),
	(123, 'library.Shelf', '2026-12-31 16:19:34.813654+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.0069711400000187496, 0.080451),
	(124, 'library.Shelf', '2026-12-31 16:19:34.827686+00', 0, 2, 1, 0, 2, 0, 0, 0, 0, 0.013287649999938367, 0.091801),
	(125, 'library.Shelf', '2026-12-31 16:19:34.832527+00', 0, 0, 1, 0, 2, 0, 0, 0, 0, 0.004215799999997216, 0.102138),
	(126, 'library.Shelf', '2026-12-31 16:19:34.841626+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.008549180000045453, 0.109129),
	(127, 'library.Shelf', '2026-12-31 16:19:34.856815+00', 0, 2, 1, 0, 2, 0, 0, 0, 0, 0.012942800000018906, 0.119755),
	(128, 'library.Shelf', '2026-12-31 16:19:34.868016+00', 0, 2, 1, 0, 2, 0, 0, 0, 0, 0.01033634999998867, 0.13126),
	(129, 'library.Shelf', '2026-12-31 16:19:34.883696+00', 0, 2, 1, 0, 2, 0, 0, 0, 0, 0.013530849999938255, 0.14889),
	(130, 'library.Shelf', '2026-12-31 16:19:34.892631+00', 0, 1, 1, 0, 2, 0, 0, 0, 0, 0.008235229999968396, 0.158257),
	(131, 'library.Shelf', '2026-12-31 16:19:34.907841+00', 0, 2, 1, 0, 2, 0, 0, 0, 0, 0.011990879999984827, 0.17253),
	(132, 'library.Shelf', '2026-12-31 16:19:34.917846+00', 0, 1, 1, 0, 2, 1, 0, 0, 0, 0.009350500000095963, 0.182516),
	(133, 'library.Shelf', '2026-12-31 16:19:34.931882+00', 0, 2, 1, 0, 2, 2, 0, 0, 0, 0.013356110000017907, 0.196313),
	(134, 'library.Shelf', '2026-12-31 16:19:34.939813+00', 0, 1, 1, 0, 2, 2, 0, 0, 0, 0.007284249999997883, 0.206369),
	(135, 'library.Shelf', '2026-12-31 16:19:34.950411+00', 0, 1, 1, 0, 2, 2, 0, 0, 0, 0.0099750800000038, 0.214256),
	(136, 'library.Shelf', '2026-12-31 16:19:34.962141+00', 0, 2, 1, 0, 2, 2, 0, 0, 0, 0.011126780000040526, 0.226303),
	(137, 'library.Shelf', '2026-12-31 16:19:34.970856+00', 0, 1, 1, 0, 2, 2, 0, 0, 0, 0.00808819000008043, 0.239872),
	(138, 'library.Shelf', '2026-12-31 16:19:34.983845+00', 0, 2, 1, 0, 2, 2, 0, 0, 0, 0.012381500000060441, 0.248814),
	(139, 'reports.FlatReport', '2026-12-31 16:19:35.039896+00', 0, 2, 1, 1, 1, 1, 0, 0, 0, 0.011696149999920635, 0.010279);

INSERT INTO public.flatten_verification VALUES
	('reports.FlatReport', '2026-12-31 16:19:20.281275+00', false, NULL, 0, '[]', NULL, 0),
	('reports.MonthlyResults', '2026-12-31 16:19:20.334998+00', false, NULL, 0, '[]', NULL, 0),
	('reports.MonthlyAuthors', '2026-12-31 16:19:20.387393+00', false, NULL, 0, '[]', NULL, 0),
	('reports.MonthlyTags', '2026-12-31 16:19:20.48701+00', false, NULL, 0, '[]', NULL, 0),
	('reports.MonthlySections', '2026-12-31 16:19:20.559972+00', false, NULL, 0, '[]', NULL, 0),
	('library.FlatBook', '2026-12-31 16:19:20.621127+00', false, NULL, 0, '[]', NULL, 0),
	('library.Blurb', '2026-12-31 16:19:20.666765+00', false, NULL, 0, '[]', NULL, 0),
	('library.Shelf', '2026-12-31 16:19:20.714045+00', false, NULL, 0, '[]', NULL, 0);

INSERT INTO public.library_blurb VALUES
	(151, 'Read Book 151'),
	(152, 'Read Book 152'),
	(153, 'Read Book 153'),
	(154, 'Read Book 154'),
	(155, 'Read Book 155'),
	(156, 'Read Book 156'),
	(157, 'Read Book 157'),
	(158, 'Read Book 158'),
	(159, 'Read Book 159'),
	(160, 'Read Book 160');

INSERT INTO public.library_book VALUES
	(17, 1, 'Book 17', 'row 0', 117, 1),
	(18, 1, 'Book 18', 'row 0', 118, 1),
	(19, 1, 'Book 19', 'row 0', 119, 1),
	(20, 1, 'Book 20', 'row 0', 120, 1),
	(21, 1, 'Book 21', 'row 0', 121, 1),
	(22, 1, 'Book 22', 'row 0', 122, 1),
	(23, 1, 'Book 23', 'row 0', 123, 1),
	(24, 1, 'Book 24', 'row 0', 124, 1),
	(25, 1, 'Book 25', 'row 0', 125, 1),
	(26, 1, 'Book 26', 'row 0', 126, 1),
	(27, 1, 'Book 27', 'row 0', 127, 1),
	(28, 1, 'Book 28', 'row 0', 128, 1),
	(3, 1, 'Book 3', 'row 0', 103, 0),
	(5, 1, 'Book 5', 'own 5', 100000, 1),
	(9, 1, 'Unheard 9', 'row 0', 109, 1),
	(2, 1, 'Draft 2', 'row 0', 102, 1),
	(4, 1, 'Book 4', 'row 0', 104, 0),
	(6, 1, 'Book 6', 'own 6', 100000, 1),
	(8, 1, 'Refused 8', 'row 0', 108, 1),
	(10, 1, 'Unheard 10', 'row 0', 110, 1),
	(11, 1, 'Mended 11', 'row 0', 111, 1),
	(30, 1, 'Book 30', 'row 1', 7, 1),
	(13, 1, 'Leased 13', 'row 0', 113, 1),
	(12, 1, 'Changed while leased 12', 'row 0', 112, 1),
	(31, 1, 'Book 31', 'row 1', 7, 1),
	(32, 1, 'Book 32', 'row 1', 7, 1),
	(16, 1, 'Never drained 16', 'row 0', 116, 1),
	(141, 4, 'Book 141', 'row 4', 241, 1),
	(142, 4, 'Book 142', 'row 4', 242, 1),
	(143, 4, 'Book 143', 'row 4', 243, 1),
	(144, 4, 'Book 144', 'row 4', 244, 1),
	(145, 4, 'Book 145', 'row 4', 245, 1),
	(146, 4, 'Book 146', 'row 4', 246, 1),
	(147, 4, 'Book 147', 'row 4', 247, 1),
	(148, 4, 'Book 148', 'row 4', 248, 1),
	(149, 4, 'Book 149', 'row 4', 249, 1),
	(150, 4, 'Book 150', 'row 5', 250, 1),
	(1, 1, 'Draft 1', 'row 0', 101, 1),
	(7, 1, 'Refused 7', 'row 0', 107, 1),
	(151, 4, 'New edition 151', 'window', 251, 1),
	(152, 4, 'New edition 152', 'window', 252, 1),
	(153, 4, 'New edition 153', 'window', 253, 1),
	(154, 4, 'New edition 154', 'window', 254, 1),
	(155, 4, 'New edition 155', 'window', 255, 1),
	(156, 4, 'New edition 156', 'window', 256, 1),
	(157, 4, 'New edition 157', 'window', 257, 1),
	(158, 4, 'New edition 158', 'window', 258, 1),
	(159, 4, 'New edition 159', 'window', 259, 1),
	(160, 4, 'New edition 160', 'window', 260, 1),
	(14, 1, 'Not yet called 14', 'row 0', 114, 1),
	(33, 1, 'Book 33', 'row 1', 7, 1),
	(34, 1, 'Book 34', 'row 1', 7, 1),
	(35, 1, 'Book 35', 'row 1', 7, 1),
	(36, 1, 'Book 36', 'row 1', 7, 1),
	(37, 1, 'Book 37', 'row 1', 7, 1),
	(38, 1, 'Book 38', 'row 1', 7, 1),
	(39, 1, 'Book 39', 'row 1', 7, 1),
	(40, 1, 'Book 40', 'row 1', 7, 1),
	(41, 2, 'Book 41', 'row 1', 7, 1),
	(42, 2, 'Book 42', 'row 1', 7, 1),
	(43, 2, 'Book 43', 'row 1', 7, 1),
	(44, 2, 'Book 44', 'row 1', 7, 1),
	(45, 2, 'Book 45', 'row 1', 7, 1),
	(46, 2, 'Book 46', 'row 1', 7, 1),
	(47, 2, 'Book 47', 'row 1', 7, 1),
	(48, 2, 'Book 48', 'row 1', 7, 1),
	(49, 2, 'Book 49', 'row 1', 7, 1),
	(50, 2, 'Book 50', 'row 1', 7, 1),
	(51, 2, 'Book 51', 'row 1', 7, 1),
	(52, 2, 'Book 52', 'row 1', 7, 1),
	(53, 2, 'Book 53', 'row 1', 7, 1),
	(54, 2, 'Book 54', 'row 1', 7, 1),
	(55, 2, 'Book 55', 'row 1', 7, 1),
	(56, 2, 'Book 56', 'row 1', 7, 1),
	(57, 2, 'Book 57', 'row 1', 7, 1),
	(58, 2, 'Book 58', 'row 1', 7, 1),
	(59, 2, 'Book 59', 'row 1', 7, 1),
	(60, 2, 'Book 60', 'row 2', 7, 1),
	(61, 2, 'Book 61', 'row 2', 7, 1),
	(62, 2, 'Book 62', 'row 2', 7, 1),
	(63, 2, 'Book 63', 'row 2', 7, 1),
	(64, 2, 'Book 64', 'row 2', 7, 1),
	(65, 2, 'Book 65', 'row 2', 7, 1),
	(66, 2, 'Book 66', 'row 2', 7, 1),
	(67, 2, 'Book 67', 'row 2', 7, 1),
	(68, 2, 'Book 68', 'row 2', 7, 1),
	(69, 2, 'Book 69', 'row 2', 7, 1),
	(70, 2, 'Book 70', 'row 2', 7, 1),
	(71, 2, 'Book 71', 'row 2', 7, 1),
	(72, 2, 'Book 72', 'row 2', 7, 1),
	(73, 2, 'Book 73', 'row 2', 7, 1),
	(74, 2, 'Book 74', 'row 2', 7, 1),
	(75, 2, 'Book 75', 'row 2', 7, 1),
	(76, 2, 'Book 76', 'row 2', 7, 1),
	(77, 2, 'Book 77', 'row 2', 7, 1),
	(78, 2, 'Book 78', 'row 2', 7, 1),
	(79, 2, 'Book 79', 'row 2', 7, 1),
	(80, 2, 'Book 80', 'row 2', 7, 1),
	(81, 2, 'Book 81', 'row 2', 7, 1),
	(82, 2, 'Book 82', 'row 2', 7, 1),
	(83, 2, 'Book 83', 'row 2', 7, 1),
	(84, 2, 'Book 84', 'row 2', 7, 1),
	(85, 2, 'Book 85', 'row 2', 7, 1),
	(86, 2, 'Book 86', 'row 2', 7, 1),
	(87, 2, 'Book 87', 'row 2', 7, 1),
	(88, 2, 'Book 88', 'row 2', 7, 1),
	(89, 2, 'Book 89', 'row 2', 7, 1),
	(90, 2, 'Book 90', 'row 3', 7, 1),
	(91, 2, 'Book 91', 'row 3', 7, 1),
	(92, 2, 'Book 92', 'row 3', 7, 1),
	(93, 2, 'Book 93', 'row 3', 7, 1),
	(94, 2, 'Book 94', 'row 3', 7, 1),
	(95, 2, 'Book 95', 'row 3', 7, 1),
	(96, 2, 'Book 96', 'row 3', 7, 1),
	(97, 2, 'Book 97', 'row 3', 7, 1),
	(121, 3, 'Book 121', 'row 4', 7, 1),
	(122, 3, 'Book 122', 'row 4', 7, 1),
	(123, 3, 'Book 123', 'row 4', 7, 1),
	(124, 3, 'Book 124', 'row 4', 7, 1),
	(125, 3, 'Book 125', 'row 4', 7, 1),
	(126, 3, 'Book 126', 'row 4', 7, 1),
	(127, 3, 'Book 127', 'row 4', 7, 1),
	(128, 3, 'Book 128', 'row 4', 7, 1),
	(129, 3, 'Book 129', 'row 4', 7, 1),
	(130, 3, 'Book 130', 'row 4', 7, 1),
	(98, 2, 'Book 98', 'row 3', 7, 1),
	(99, 2, 'Book 99', 'row 3', 7, 1),
	(100, 2, 'Book 100', 'row 3', 7, 1),
	(101, 2, 'Book 101', 'row 3', 7, 1),
	(102, 2, 'Book 102', 'row 3', 7, 1),
	(103, 2, 'Book 103', 'row 3', 7, 1),
	(104, 2, 'Book 104', 'row 3', 7, 1),
	(105, 2, 'Book 105', 'row 3', 7, 1),
	(106, 2, 'Book 106', 'row 3', 7, 1),
	(107, 2, 'Book 107', 'row 3', 7, 1),
	(108, 2, 'Book 108', 'row 3', 7, 1),
	(109, 2, 'Book 109', 'row 3', 7, 1),
	(110, 2, 'Book 110', 'row 3', 7, 1),
	(111, 2, 'Book 111', 'row 3', 7, 1),
	(112, 2, 'Book 112', 'row 3', 7, 1),
	(113, 2, 'Book 113', 'row 3', 7, 1),
	(114, 2, 'Book 114', 'row 3', 7, 1),
	(115, 2, 'Book 115', 'row 3', 7, 1),
	(116, 2, 'Book 116', 'row 3', 7, 1),
	(117, 2, 'Book 117', 'row 3', 7, 1),
	(118, 2, 'Book 118', 'row 3', 7, 1),
	(119, 2, 'Book 119', 'row 3', 7, 1),
	(120, 2, 'Book 120', 'row 4', 7, 1),
	(131, 4, 'Book 131', 'row 4', 7, 1),
	(132, 4, 'Book 132', 'row 4', 7, 1),
	(133, 4, 'Book 133', 'row 4', 7, 1),
	(134, 4, 'Book 134', 'row 4', 7, 1),
	(135, 4, 'Book 135', 'row 4', 7, 1),
	(136, 4, 'Book 136', 'row 4', 7, 1),
	(137, 4, 'Book 137', 'row 4', 7, 1),
	(138, 4, 'Book 138', 'row 4', 7, 1),
	(139, 4, 'Book 139', 'row 4', 7, 1),
	(140, 4, 'Book 140', 'row 4', 7, 1);

INSERT INTO public.library_flatbook VALUES
	(102, 'Book 102', 'Many', 'BOOK 102'),
	(103, 'Book 103', 'Many', 'BOOK 103'),
	(120, 'Book 120', 'Many', 'BOOK 120'),
	(121, 'Book 121', 'Some', 'BOOK 121'),
	(122, 'Book 122', 'Some', 'BOOK 122'),
	(123, 'Book 123', 'Some', 'BOOK 123'),
	(124, 'Book 124', 'Some', 'BOOK 124'),
	(125, 'Book 125', 'Some', 'BOOK 125'),
	(126, 'Book 126', 'Some', 'BOOK 126'),
	(127, 'Book 127', 'Some', 'BOOK 127'),
	(128, 'Book 128', 'Some', 'BOOK 128'),
	(129, 'Book 129', 'Some', 'BOOK 129'),
	(130, 'Book 130', 'Some', 'BOOK 130'),
	(131, 'Book 131', 'Several', 'BOOK 131'),
	(132, 'Book 132', 'Several', 'BOOK 132'),
	(59, 'Book 59', 'Many', 'BOOK 59'),
	(6, 'Book 6', 'Few', 'BOOK 6'),
	(60, 'Book 60', 'Many', 'BOOK 60'),
	(61, 'Book 61', 'Many', 'BOOK 61'),
	(62, 'Book 62', 'Many', 'BOOK 62'),
	(63, 'Book 63', 'Many', 'BOOK 63'),
	(64, 'Book 64', 'Many', 'BOOK 64'),
	(65, 'Book 65', 'Many', 'BOOK 65'),
	(66, 'Book 66', 'Many', 'BOOK 66'),
	(67, 'Book 67', 'Many', 'BOOK 67'),
	(68, 'Book 68', 'Many', 'BOOK 68'),
	(69, 'Book 69', 'Many', 'BOOK 69'),
	(70, 'Book 70', 'Many', 'BOOK 70'),
	(71, 'Book 71', 'Many', 'BOOK 71'),
	(72, 'Book 72', 'Many', 'BOOK 72'),
	(73, 'Book 73', 'Many', 'BOOK 73'),
	(74, 'Book 74', 'Many', 'BOOK 74'),
	(75, 'Book 75', 'Many', 'BOOK 75'),
	(76, 'Book 76', 'Many', 'BOOK 76'),
	(77, 'Book 77', 'Many', 'BOOK 77'),
	(78, 'Book 78', 'Many', 'BOOK 78'),
	(79, 'Book 79', 'Many', 'BOOK 79'),
	(80, 'Book 80', 'Many', 'BOOK 80'),
	(81, 'Book 81', 'Many', 'BOOK 81'),
	(82, 'Book 82', 'Many', 'BOOK 82'),
	(83, 'Book 83', 'Many', 'BOOK 83'),
	(84, 'Book 84', 'Many', 'BOOK 84'),
	(85, 'Book 85', 'Many', 'BOOK 85'),
	(86, 'Book 86', 'Many', 'BOOK 86'),
	(87, 'Book 87', 'Many', 'BOOK 87'),
	(88, 'Book 88', 'Many', 'BOOK 88'),
	(89, 'Book 89', 'Many', 'BOOK 89'),
	(90, 'Book 90', 'Many', 'BOOK 90'),
	(91, 'Book 91', 'Many', 'BOOK 91'),
	(92, 'Book 92', 'Many', 'BOOK 92'),
	(93, 'Book 93', 'Many', 'BOOK 93'),
	(94, 'Book 94', 'Many', 'BOOK 94'),
	(95, 'Book 95', 'Many', 'BOOK 95'),
	(96, 'Book 96', 'Many', 'BOOK 96'),
	(97, 'Book 97', 'Many', 'BOOK 97'),
	(98, 'Book 98', 'Many', 'BOOK 98'),
	(99, 'Book 99', 'Many', 'BOOK 99'),
	(7, 'Refused 7', 'Few', 'BOOK 7'),
	(9, 'Unheard 9', 'Few', 'UNHEARD 9'),
	(8, 'Refused 8', 'Few', 'BOOK 8'),
	(10, 'Unheard 10', 'Few', 'UNHEARD 10'),
	(13, 'Leased 13', 'Few', 'BOOK 13'),
	(12, 'Changed while leased 12', 'Few', 'BOOK 12'),
	(1, 'Book 1', 'Few', 'BOOK 1'),
	(100, 'Book 100', 'Many', 'BOOK 100'),
	(101, 'Book 101', 'Many', 'BOOK 101'),
	(104, 'Book 104', 'Many', 'BOOK 104'),
	(105, 'Book 105', 'Many', 'BOOK 105'),
	(106, 'Book 106', 'Many', 'BOOK 106'),
	(107, 'Book 107', 'Many', 'BOOK 107'),
	(108, 'Book 108', 'Many', 'BOOK 108'),
	(109, 'Book 109', 'Many', 'BOOK 109'),
	(110, 'Book 110', 'Many', 'BOOK 110'),
	(111, 'Book 111', 'Many', 'BOOK 111'),
	(112, 'Book 112', 'Many', 'BOOK 112'),
	(113, 'Book 113', 'Many', 'BOOK 113'),
	(114, 'Book 114', 'Many', 'BOOK 114'),
	(115, 'Book 115', 'Many', 'BOOK 115'),
	(116, 'Book 116', 'Many', 'BOOK 116'),
	(117, 'Book 117', 'Many', 'BOOK 117'),
	(118, 'Book 118', 'Many', 'BOOK 118'),
	(119, 'Book 119', 'Many', 'BOOK 119'),
	(133, 'Book 133', 'Several', 'BOOK 133'),
	(134, 'Book 134', 'Several', 'BOOK 134'),
	(135, 'Book 135', 'Several', 'BOOK 135'),
	(136, 'Book 136', 'Several', 'BOOK 136'),
	(137, 'Book 137', 'Several', 'BOOK 137'),
	(138, 'Book 138', 'Several', 'BOOK 138'),
	(139, 'Book 139', 'Several', 'BOOK 139'),
	(140, 'Book 140', 'Several', 'BOOK 140'),
	(141, 'Book 141', 'Several', 'BOOK 141'),
	(142, 'Book 142', 'Several', 'BOOK 142'),
	(143, 'Book 143', 'Several', 'BOOK 143'),
	(144, 'Book 144', 'Several', 'BOOK 144'),
	(145, 'Book 145', 'Several', 'BOOK 145'),
	(146, 'Book 146', 'Several', 'BOOK 146'),
	(147, 'Book 147', 'Several', 'BOOK 147'),
	(148, 'Book 148', 'Several', 'BOOK 148'),
	(149, 'Book 149', 'Several', 'BOOK 149'),
	(150, 'Book 150', 'Several', 'BOOK 150'),
	(155, 'New edition 155', 'Several', 'NEW EDITION 155'),
	(156, 'New edition 156', 'Several', 'NEW EDITION 156'),
	(157, 'New edition 157', 'Several', 'NEW EDITION 157'),
	(158, 'New edition 158', 'Several', 'NEW EDITION 158'),
	(159, 'New edition 159', 'Several', 'NEW EDITION 159'),
	(160, 'New edition 160', 'Several', 'NEW EDITION 160'),
	(16, 'Book 16', 'Few', 'BOOK 16'),
	(14, 'Not yet called 14', 'Few', 'BOOK 14'),
	(17, 'Book 17', 'Few', 'BOOK 17'),
	(18, 'Book 18', 'Few', 'BOOK 18'),
	(19, 'Book 19', 'Few', 'BOOK 19'),
	(2, 'Book 2', 'Few', 'BOOK 2'),
	(20, 'Book 20', 'Few', 'BOOK 20'),
	(21, 'Book 21', 'Few', 'BOOK 21'),
	(22, 'Book 22', 'Few', 'BOOK 22'),
	(23, 'Book 23', 'Few', 'BOOK 23'),
	(24, 'Book 24', 'Few', 'BOOK 24'),
	(25, 'Book 25', 'Few', 'BOOK 25'),
	(26, 'Book 26', 'Few', 'BOOK 26'),
	(27, 'Book 27', 'Few', 'BOOK 27'),
	(28, 'Book 28', 'Few', 'BOOK 28'),
	(3, 'Book 3', 'Few', 'BOOK 3'),
	(30, 'Book 30', 'Few', 'BOOK 30'),
	(31, 'Book 31', 'Few', 'BOOK 31'),
	(32, 'Book 32', 'Few', 'BOOK 32'),
	(33, 'Book 33', 'Few', 'BOOK 33'),
	(34, 'Book 34', 'Few', 'BOOK 34'),
	(35, 'Book 35', 'Few', 'BOOK 35'),
	(36, 'Book 36', 'Few', 'BOOK 36'),
	(37, 'Book 37', 'Few', 'BOOK 37'),
	(38, 'Book 38', 'Few', 'BOOK 38'),
	(39, 'Book 39', 'Few', 'BOOK 39'),
	(4, 'Book 4', 'Few', 'BOOK 4'),
	(40, 'Book 40', 'Few', 'BOOK 40'),
	(43, 'Book 43', 'Many', 'BOOK 43'),
	(44, 'Book 44', 'Many', 'BOOK 44'),
	(45, 'Book 45', 'Many', 'BOOK 45'),
	(46, 'Book 46', 'Many', 'BOOK 46'),
	(47, 'Book 47', 'Many', 'BOOK 47'),
	(48, 'Book 48', 'Many', 'BOOK 48'),
	(49, 'Book 49', 'Many', 'BOOK 49'),
	(5, 'Book 5', 'Few', 'BOOK 5'),
	(50, 'Book 50', 'Many', 'BOOK 50'),
	(51, 'Book 51', 'Many', 'BOOK 51'),
	(52, 'Book 52', 'Many', 'BOOK 52'),
	(53, 'Book 53', 'Many', 'BOOK 53'),
	(54, 'Book 54', 'Many', 'BOOK 54'),
	(55, 'Book 55', 'Many', 'BOOK 55'),
	(56, 'Book 56', 'Many', 'BOOK 56'),
	(57, 'Book 57', 'Many', 'BOOK 57'),
	(58, 'Book 58', 'Many', 'BOOK 58'),
	(11, 'Mended 11', 'Few', 'BOOK 11'),
	(41, 'Book 41', 'Very many', 'BOOK 41'),
	(42, 'Book 42', 'Very many', 'BOOK 42'),
	(151, 'New edition 151', 'Several', 'NEW EDITION 151'),
	(152, 'New edition 152', 'Several', 'NEW EDITION 152'),
	(153, 'New edition 153', 'Several', 'NEW EDITION 153'),
	(154, 'New edition 154', 'Several', 'NEW EDITION 154');

INSERT INTO public.library_shelf VALUES
	('16ebecec-19de-29a7-e302-e93f133e2dfb', 'row 1', 4335, 159, 'row 1: 4335'),
	('209369b5-50b8-b3df-9210-fd27f20a3054', 'row 2', 5235, 189, 'row 2: 5235'),
	('547a4dc8-a79d-aab0-15c3-af66aa725a29', 'row 5', 250, 250, 'row 5: 250'),
	('6c081a24-2bfc-942f-f471-60f5c7fc2a3f', 'window', 2555, 260, 'window: 2555'),
	('abf03177-f746-7ccf-0e39-b848300afb01', 'own 5', 105, 105, 'own 5: 105'),
	('bbb4c10a-fc7d-1f05-2d26-9d85c5926720', 'row 0', 3124, 129, 'row 0: 3124'),
	('c8cc9bcf-350d-76ad-a577-40d497eaca1c', 'own 6', 106, 106, 'own 6: 106'),
	('ca0c5ab4-d59d-925e-dac0-4394a047224e', 'row 4', 7035, 249, 'row 4: 7035'),
	('eb4caa35-dcad-c9f8-809c-a62d9a59c0da', 'row 3', 6135, 219, 'row 3: 6135');

INSERT INTO public.library_writer VALUES
	(1, 'Few'),
	(4, 'Several'),
	(2, 'Very many'),
	(3, 'Some more');

INSERT INTO public.reports_author VALUES
	(1, 'Zoë', 1, 'zoë', '{}'),
	(2, 'Noël', 2, 'noël', '{}'),
	(3, 'Noël', 1, 'noël', '{}'),
	(4, 'Zoë', 2, 'zoë', '{}');

INSERT INTO public.reports_exportlink VALUES
	(1, 'Monday''s figures', 'rows=reports&format=csv', 'ee15f2e43709877881a5177ff5e0fd427d97e4f3819e138e7d4b930c0ef2e757', '2026-12-31 16:19:23.047413+00', NULL, false, 1, 1, 1),
	(2, 'Revoked', 'rows=reports&format=csv', '5c3b42f7dc0b9193671ad4ff9ab221b2f364ed0a2088317a6b55849dbe8274ad', '2026-12-31 16:19:23.14783+00', NULL, true, 1, 1, 1);

INSERT INTO public.reports_flatreport VALUES
	(1, '2026-03-04', 2, 8.50, 'N-1', 'Boiler room', 'Zoë', '{routine}', '{Pipes,Roof}', '{4.50,4.00}', '{5.00,5.00}', '{"","屋根 🏠"}', 'BOILER ROOMN-1ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 1, 10.00, 85.00, 75.00, true, 'Block A'),
	(2, '2026-03-04', 2, 7.00, 'N-2', 'Failed', 'Zoë', '{routine}', '{Pipes,Roof}', '{4.00,3.00}', '{5.00,5.00}', '{"","屋根 🏠"}', 'FAILEDN-2ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 1, 10.00, 70.00, 75.00, false, 'Block A'),
	(3, '2026-03-04', 2, 7.50, 'N-3', 'Just at the mark', 'Zoë', '{routine}', '{Pipes,Roof}', '{4.50,3.00}', '{5.00,5.00}', '{"","屋根 🏠"}', 'JUST AT THE MARKN-3ZOECAFE <B>ZOLC</B>ROUTINEPIPESROOF屋根 🏠', 1, 10.00, 75.00, 75.00, true, 'Café <b>Żółć</b>'),
	(4, '2026-03-04', 2, 4.00, 'N-4', 'Passed, with a section unscored', 'Zoë', '{routine}', '{Pipes,Roof}', '{4.00,NULL}', '{5.00,5.00}', '{"","屋根 🏠"}', 'PASSED, WITH A SECTION UNSCOREDN-4ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 1, 5.00, 80.00, 75.00, true, 'Block A'),
	(5, '2026-03-04', 2, -2.25, 'N-5', 'No pass mark', 'Zoë', '{routine}', '{Pipes,Roof}', '{0.00,-2.25}', '{5.00,5.00}', '{"","屋根 🏠"}', 'NO PASS MARKN-5ZOEROUTINEPIPESROOF屋根 🏠', 1, 10.00, -22.50, NULL, NULL, NULL),
	(6, '2026-03-04', 2, 7.00, 'N-6', 'No maximums', 'Zoë', '{routine}', '{Pipes,Roof}', '{4.00,3.00}', '{NULL,NULL}', '{"","屋根 🏠"}', 'NO MAXIMUMSN-6ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 1, NULL, NULL, 75.00, NULL, 'Block A'),
	(7, '2026-03-04', 0, NULL, 'N-7', 'No sections', 'Zoë', '{routine}', '{}', '{}', '{}', '{}', 'NO SECTIONSN-7ZOEBLOCK AROUTINE', 1, NULL, NULL, 75.00, NULL, 'Block A'),
	(10, '2026-05-01', 2, 2.50, 'DONE-1', 'Flat 1', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{1.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 1DONE-1NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 6.25, NULL, NULL, NULL),
	(11, '2026-05-02', 2, 3.50, 'DONE-2', 'Flat 2', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{2.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 2DONE-2NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 8.75, NULL, NULL, NULL),
	(12, '2026-05-03', 2, 4.50, 'DONE-3', 'Flat 3', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{3.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 3DONE-3NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 11.25, NULL, NULL, NULL),
	(13, '2026-05-04', 2, 5.50, 'DONE-4', 'Flat 4', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{4.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 4DONE-4NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 13.75, NULL, NULL, NULL),
	(14, '2026-05-05', 2, 6.50, 'DONE-5', 'Flat 5', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{5.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 5DONE-5NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 16.25, NULL, NULL, NULL),
	(15, '2026-05-06', 2, 7.50, 'DONE-6', 'Flat 6', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{6.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 6DONE-6NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 18.75, NULL, NULL, NULL),
	(16, '2026-05-07', 2, 8.50, 'DONE-7', 'Flat 7', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{7.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 7DONE-7NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 21.25, NULL, NULL, NULL),
	(17, '2026-05-08', 2, 9.50, 'DONE-8', 'Flat 8', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{8.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 8DONE-8NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 23.75, NULL, NULL, NULL),
	(18, '2026-05-09', 2, 10.50, 'DONE-9', 'Flat 9', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{9.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 9DONE-9NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 26.25, NULL, NULL, NULL),
	(19, '2026-05-10', 2, 11.50, 'DONE-10', 'Flat 10', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{10.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 10DONE-10NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 28.75, NULL, NULL, NULL),
	(20, '2026-05-11', 2, 12.50, 'DONE-11', 'Flat 11', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{11.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 11DONE-11NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 31.25, NULL, NULL, NULL),
	(21, '2026-05-12', 2, 13.50, 'DONE-12', 'Flat 12', 'Noël', '{DONE,flats}', '{Doors,Windows}', '{12.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 12DONE-12NOELDONEFLATSDOORSWINDOWSFINE', 2, 40.00, 33.75, NULL, NULL, NULL),
	(22, '2026-05-01', 2, 2.50, 'HALF-1', 'Flat 1', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{1.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 1HALF-1NOELHALFFLATSDOORSWINDOWSFINE', 1, 40.00, 6.25, NULL, NULL, NULL),
	(23, '2026-05-02', 2, 3.50, 'HALF-2', 'Flat 2', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{2.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 2HALF-2NOELHALFFLATSDOORSWINDOWSFINE', 1, 40.00, 8.75, NULL, NULL, NULL),
	(24, '2026-05-03', 2, 4.50, 'HALF-3', 'Flat 3', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{3.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 3HALF-3NOELHALFFLATSDOORSWINDOWSFINE', 1, 40.00, 11.25, NULL, NULL, NULL),
	(25, '2026-05-04', 2, 5.50, 'HALF-4', 'Flat 4', 'Noël', '{HALF,flats}', '{Doors,Windows}', '{4.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 4HALF-4NOELHALFFLATSDOORSWINDOWSFINE', 1, 40.00, 13.75, NULL, NULL, NULL),
	(26, '2026-05-01', 2, 2.50, 'UNDO-1', 'Flat 1', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{1.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 1UNDO-1NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 6.25, NULL, NULL, NULL),
	(27, '2026-05-02', 2, 3.50, 'UNDO-2', 'Flat 2', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{2.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 2UNDO-2NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 8.75, NULL, NULL, NULL),
	(28, '2026-05-03', 2, 4.50, 'UNDO-3', 'Flat 3', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{3.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 3UNDO-3NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 11.25, NULL, NULL, NULL),
	(29, '2026-05-04', 2, 5.50, 'UNDO-4', 'Flat 4', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{4.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 4UNDO-4NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 13.75, NULL, NULL, NULL),
	(30, '2026-05-05', 2, 6.50, 'UNDO-5', 'Flat 5', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{5.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 5UNDO-5NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 16.25, NULL, NULL, NULL),
	(31, '2026-05-06', 2, 7.50, 'UNDO-6', 'Flat 6', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{6.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 6UNDO-6NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 18.75, NULL, NULL, NULL),
	(32, '2026-05-07', 2, 8.50, 'UNDO-7', 'Flat 7', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{7.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 7UNDO-7NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 21.25, NULL, NULL, NULL),
	(33, '2026-05-08', 2, 9.50, 'UNDO-8', 'Flat 8', 'Noël', '{UNDO,flats}', '{Doors,Windows}', '{8.50,1.00}', '{20.00,20.00}', '{"",Fine}', 'FLAT 8UNDO-8NOELUNDOFLATSDOORSWINDOWSFINE', 1, 40.00, 23.75, NULL, NULL, NULL),
	(38, NULL, 2, 3.00, 'S-1', 'Imported', NULL, '{}', '{Pipes,Roof}', '{1.00,2.00}', '{5.00,5.00}', '{"",""}', 'IMPORTEDS-1PIPESROOF', 2, 10.00, 30.00, NULL, NULL, NULL),
	(39, '2026-03-04', 2, 6.00, 'S-2', 'Edited since the import', 'Zoë', '{routine}', '{Pipes,Roof}', '{3.00,3.00}', '{5.00,5.00}', '{"","屋根 🏠"}', 'EDITED SINCE THE IMPORTS-2ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 2, 10.00, 60.00, 75.00, false, 'Block A'),
	(40, NULL, 2, 3.00, 'S-3', 'Imported', NULL, '{}', '{Pipes,Roof}', '{1.00,2.00}', '{5.00,5.00}', '{"",""}', 'IMPORTEDS-3PIPESROOF', 2, 10.00, 30.00, NULL, NULL, NULL),
	(9, '2026-03-04', 2, 2.00, 'N-9', 'Failed, by an edit that is pending', 'Zoë', '{routine}', '{Pipes,Roof}', '{1.00,1.00}', '{5.00,5.00}', '{"","屋根 🏠"}', 'FAILED, BY AN EDIT THAT IS PENDINGN-9ZOEBLOCK AROUTINEPIPESROOF屋根 🏠', 1, 10.00, 20.00, 75.00, false, 'Block A');

INSERT INTO public.reports_importchoices VALUES
	(1, '["author", "id", "max_score", "notes", "published_on", "score", "section", "tags", "title"]', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', '', 2),
	(3, '["author", "id", "max_score", "notes", "published_on", "score", "section", "tags", "title"]', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', '', 1),
	(4, '["id", "max_score", "score", "section", "title"]', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {}}', '', 2);

INSERT INTO public.reports_invitation VALUES
	(1, 'invited@example.com', 'editor', '9c9bf78f9bfaec898bb1ed58e223863a430633eae9a4864954d8cc5a99bcca9f', '2027-01-07 16:19:22.223424+00', 1, 1, '{}', NULL);

INSERT INTO public.reports_membership VALUES
	(1, 'owner', 1, 1),
	(2, 'viewer', 1, 2),
	(3, 'editor', 2, 1),
	(4, 'owner', 2, 2),
	(5, 'viewer', 3, 1);

INSERT INTO public.reports_monthlyauthors VALUES
	('2026-03-01', 3, 4, 340.00, '1112ff21-c0da-0324-b631-d39603af6c35', 'Zoë', 1),
	('2026-03-01', 0, 1, NULL, '3100e88d-0223-be50-0466-002b9d351937', 'Zoë', 1),
	('2026-03-01', 4, 1, 60.00, '34c62d18-0787-dbb9-f243-846036589ee7', 'Zoë', 2),
	('2026-03-01', 2, 1, -22.50, '817a7b83-f585-d696-ac9f-b3ba9527d8c0', 'Zoë', 1),
	(NULL, 2, 2, 60.00, 'bbe8a351-1d2d-2661-b0d9-e311661d20e9', NULL, 2),
	('2026-03-01', 1, 1, 7.00, 'd2413e74-61d1-d0d5-a1f7-adcb6b89ff3f', 'Zoë', 1),
	('2026-03-01', 4, 1, 70.00, 'd893f54c-c7e9-11ba-e39e-fce72c0ce0a2', 'Zoë', 1),
	('2026-05-01', 2, 12, 160.00, 'd958113b-a32e-a805-8ef0-1286a273f13b', 'Noël', 1),
	('2026-05-01', 2, 12, 240.00, 'ff3ae9f2-0f7e-f63f-2323-cde34911db1d', 'Noël', 2);

INSERT INTO public.reports_monthlyresults VALUES
	('2026-03-01', 3, 2, 165.00, '47f0c8ae-afb7-4022-cb6f-87ac68de4b5b', 80.00, 75.00, 80.00, 85.00, 1),
	('2026-03-01', 3, 1, 100.00, '585a0ce7-32fa-bcf8-b96d-ec996fe01b1e', 90.00, 75.00, 100.00, 100.00, 1),
	('2026-03-01', 0, 1, NULL, '7cd7701c-ea38-5d76-c749-7ff44a8140d7', NULL, 75.00, NULL, NULL, 1),
	('2026-05-01', 2, 2, 15.00, '7e89c513-0b03-d56b-7384-3260850618ac', 0.00, NULL, 6.25, 8.75, 2),
	('2026-05-01', 2, 2, 65.00, '84028394-340c-e07b-dc1f-bd8d36dbb50e', 30.00, NULL, 31.25, 33.75, 2),
	('2026-05-01', 2, 4, 60.00, '93c04cc3-eede-3de6-2dc0-e3ebc55971c1', 10.00, NULL, 11.25, 18.75, 2),
	('2026-03-01', 4, 1, 70.00, 'd22200a2-958d-dcb7-7a6a-84712c938e9a', 70.00, 75.00, 70.00, 70.00, 1),
	(NULL, 2, 2, 60.00, 'd55e52c0-ad24-e669-fcea-82fe5525cd0c', 30.00, NULL, 30.00, 30.00, 2),
	('2026-03-01', 1, 1, 7.00, 'd92f2f9c-4928-d1bf-3102-c30e20b5a6fb', 7.00, 75.00, 7.00, 7.00, 1),
	('2026-03-01', 3, 1, 75.00, 'df091b08-8219-46b8-2b7d-b1e87d51b0cf', 70.00, 75.00, 75.00, 75.00, 1),
	('2026-05-01', 2, 4, 30.00, 'df700da1-a133-d9f1-cf6f-af819c85149f', 0.00, NULL, 6.25, 8.75, 1),
	('2026-05-01', 2, 6, 85.00, 'ed714bcf-2d1b-e47f-e662-f39292eecb62', 10.00, NULL, 11.25, 18.75, 1),
	('2026-05-01', 2, 4, 100.00, 'eefec2bc-80f5-6f70-e33f-7e912e3ed7dd', 20.00, NULL, 21.25, 28.75, 2),
	('2026-03-01', 4, 1, 60.00, 'f6d28547-6322-c81a-0a26-5c949987e2f7', 60.00, 75.00, 60.00, 60.00, 2),
	('2026-03-01', 2, 1, -22.50, 'f755b41f-d8bc-4c95-b991-71865e13d163', -10.00, NULL, -22.50, -22.50, 1),
	('2026-05-01', 2, 2, 45.00, 'fe89ce92-3723-34ba-1d35-d7da17a3cc80', 20.00, NULL, 21.25, 23.75, 1);

INSERT INTO public.reports_monthlysections VALUES
	('0470ac5b-5817-4805-3aba-b9d8f0b34924', '2026-03-01', 'Pipes', NULL, 1, 4.00, NULL, 1),
	('0e1ef410-d149-ef3b-a977-d39dd1bd671b', '2026-05-01', 'Doors', true, 12, 52.00, 240.00, 1),
	('41128ad8-bd32-66ab-8f66-553c978e9676', '2026-05-01', 'Windows', true, 12, 12.00, 240.00, 2),
	('767bd7f1-d9b3-6edd-28fe-deda4b3ef69f', '2026-03-01', 'Pipes', true, 1, 3.00, 5.00, 2),
	('7fe834c3-a07c-1674-07c7-209d7e9b55ca', '2026-03-01', 'Pipes', false, 1, 5.00, 5.00, 1),
	('b24dfb75-5e42-2883-dcba-d4ed76e1e023', '2026-05-01', 'Windows', true, 12, 12.00, 240.00, 1),
	('b30763e0-6eef-0338-6259-826fc32ecf11', NULL, 'Roof', true, 2, 4.00, 10.00, 2),
	('c359849b-05f4-f1a2-e30b-30f2ec471cc5', '2026-03-01', 'Pipes', true, 5, 17.00, 25.00, 1),
	('cbdafcb2-0882-0114-1e11-34dc5ecabea8', '2026-03-01', 'Roof', true, 1, 3.00, 5.00, 2),
	('ce5148c0-6271-a9f2-4119-fad658b99406', '2026-03-01', 'Roof', NULL, 1, 3.00, 5.00, 1),
	('d5af63c9-78f8-8ecf-bf1d-6096678b553a', '2026-03-01', 'Roof', true, 4, 7.75, 20.00, 1),
	('d8941d0c-66f3-5cf8-42e4-db95828a652a', '2026-03-01', 'Roof', false, 1, 5.00, 5.00, 1),
	('db119007-092b-97ef-259b-f1830a063592', '2026-05-01', 'Doors', true, 12, 84.00, 240.00, 2),
	('e1375f6f-83ca-cef3-0cca-36d9e0f5ab4b', NULL, 'Pipes', true, 2, 2.00, 10.00, 2);

INSERT INTO public.reports_monthlytags VALUES
	('2026-05-01', 2, 8, 120.00, '01156924-f5ee-0293-d39c-f754118dbfb3', '{UNDO,flats}', 1),
	(NULL, 2, 2, 60.00, '2747b408-55b3-0a38-e1c6-61969ee40cc1', '{}', 2),
	('2026-05-01', 2, 4, 40.00, '47db264f-d610-eafa-8fef-f5e845ee956c', '{HALF,flats}', 1),
	('2026-05-01', 2, 12, 240.00, '4cd76400-4213-8676-e93a-75efb2927034', '{DONE,flats}', 2),
	('2026-03-01', 0, 1, NULL, '5354602c-e273-7cc7-51d3-fa06539cb21e', '{routine}', 1),
	('2026-03-01', 4, 1, 70.00, '62d4944c-96e5-abe1-e5d2-9d4238e07a17', '{routine}', 1),
	('2026-03-01', 1, 1, 7.00, '7bef5afc-faca-4764-0475-c902b4edc405', '{routine}', 1),
	('2026-03-01', 2, 1, -22.50, '80c5e6ac-3fec-0180-fb53-a578b4fc42f6', '{routine}', 1),
	('2026-03-01', 4, 1, 60.00, '8182dd61-ddf4-1594-5a3b-8c1b9970d531', '{routine}', 2),
	('2026-03-01', 3, 4, 340.00, 'bac853b7-e38c-c4d8-fa9b-05f89006e1ec', '{routine}', 1);

INSERT INTO public.reports_report VALUES
	(1, 'N-1', 'Boiler room', '2026-03-04', 2, '510de1f5-298e-4ea3-b96b-0d1acf345c86', 1, 1, 75.00, NULL, 1),
	(2, 'N-2', 'Failed', '2026-03-04', 1, '918e4700-2a96-40f4-94de-fa0c3ea0b51d', 1, 1, 75.00, NULL, 1),
	(3, 'N-3', 'Just at the mark', '2026-03-04', 1, '8634b483-cb41-47e0-8564-f010ff67b84d', 1, 1, 75.00, NULL, 2),
	(4, 'N-4', 'Passed, with a section unscored', '2026-03-04', 1, '3838df37-ca7c-46c1-9388-2c85b6d745c8', 1, 1, 75.00, NULL, 1),
	(5, 'N-5', 'No pass mark', '2026-03-04', 1, 'd32dc2be-93f3-484e-967d-1374fd5e407a', 1, 1, NULL, NULL, NULL),
	(6, 'N-6', 'No maximums', '2026-03-04', 1, 'bd1b25c4-5ca3-4694-a41f-34ea34d160b8', 1, 1, 75.00, NULL, 1),
	(7, 'N-7', 'No sections', '2026-03-04', 1, '6183d545-6ad4-4a9e-82d0-5d8a5dbf5784', 1, 1, 75.00, NULL, 1),
	(8, 'N-8', 'In the bin', '2026-03-04', 2, NULL, 1, 1, NULL, '2026-12-31 16:19:22.57227+00', 1),
	(10, 'DONE-1', 'Flat 1', '2026-05-01', 1, NULL, 2, 2, NULL, NULL, NULL),
	(11, 'DONE-2', 'Flat 2', '2026-05-02', 1, NULL, 2, 2, NULL, NULL, NULL),
	(12, 'DONE-3', 'Flat 3', '2026-05-03', 1, NULL, 2, 2, NULL, NULL, NULL),
	(13, 'DONE-4', 'Flat 4', '2026-05-04', 1, NULL, 2, 2, NULL, NULL, NULL),
	(14, 'DONE-5', 'Flat 5', '2026-05-05', 1, NULL, 2, 2, NULL, NULL, NULL),
	(15, 'DONE-6', 'Flat 6', '2026-05-06', 1, NULL, 2, 2, NULL, NULL, NULL),
	(16, 'DONE-7', 'Flat 7', '2026-05-07', 1, NULL, 2, 2, NULL, NULL, NULL),
	(17, 'DONE-8', 'Flat 8', '2026-05-08', 1, NULL, 2, 2, NULL, NULL, NULL),
	(18, 'DONE-9', 'Flat 9', '2026-05-09', 1, NULL, 2, 2, NULL, NULL, NULL),
	(19, 'DONE-10', 'Flat 10', '2026-05-10', 1, NULL, 2, 2, NULL, NULL, NULL),
	(20, 'DONE-11', 'Flat 11', '2026-05-11', 1, NULL, 2, 2, NULL, NULL, NULL),
	(21, 'DONE-12', 'Flat 12', '2026-05-12', 1, NULL, 2, 2, NULL, NULL, NULL),
	(22, 'HALF-1', 'Flat 1', '2026-05-01', 1, NULL, 3, 1, NULL, NULL, NULL),
	(23, 'HALF-2', 'Flat 2', '2026-05-02', 1, NULL, 3, 1, NULL, NULL, NULL),
	(24, 'HALF-3', 'Flat 3', '2026-05-03', 1, NULL, 3, 1, NULL, NULL, NULL),
	(25, 'HALF-4', 'Flat 4', '2026-05-04', 1, NULL, 3, 1, NULL, NULL, NULL),
	(26, 'UNDO-1', 'Flat 1', '2026-05-01', 1, NULL, 3, 1, NULL, NULL, NULL),
	(27, 'UNDO-2', 'Flat 2', '2026-05-02', 1, NULL, 3, 1, NULL, NULL, NULL),
	(28, 'UNDO-3', 'Flat 3', '2026-05-03', 1, NULL, 3, 1, NULL, NULL, NULL),
	(29, 'UNDO-4', 'Flat 4', '2026-05-04', 1, NULL, 3, 1, NULL, NULL, NULL),
	(30, 'UNDO-5', 'Flat 5', '2026-05-05', 1, NULL, 3, 1, NULL, NULL, NULL),
	(31, 'UNDO-6', 'Flat 6', '2026-05-06', 1, NULL, 3, 1, NULL, NULL, NULL),
	(32, 'UNDO-7', 'Flat 7', '2026-05-07', 1, NULL, 3, 1, NULL, NULL, NULL),
	(33, 'UNDO-8', 'Flat 8', '2026-05-08', 1, NULL, 3, 1, NULL, NULL, NULL),
	(40, 'S-3', 'Imported', NULL, 1, NULL, NULL, 2, NULL, NULL, NULL),
	(38, 'S-1', 'Imported', NULL, 2, 'e9ca144a-20c8-4395-af49-725a6ca4d20f', NULL, 2, NULL, NULL, NULL),
	(39, 'S-2', 'Edited since the import', '2026-03-04', 3, 'c8e8e498-0d31-4977-832e-b8e7497f01a8', 4, 2, 75.00, NULL, 3),
	(9, 'N-9', 'Failed, by an edit that is pending', '2026-03-04', 2, 'bc87cf80-d33e-4dfa-85c3-02fc41e1e9be', 1, 1, 75.00, NULL, 1),
	(41, 'N-10', 'Never drained', '2026-03-04', 1, '976380fe-2ec7-40ac-bc28-237e1ad67ebd', 1, 1, 75.00, NULL, 1);

INSERT INTO public.reports_report_tags VALUES
	(1, 1, 1),
	(2, 2, 1),
	(3, 3, 1),
	(4, 4, 1),
	(5, 5, 1),
	(6, 6, 1),
	(7, 7, 1),
	(8, 8, 1),
	(9, 9, 1),
	(10, 10, 2),
	(11, 10, 3),
	(12, 11, 2),
	(13, 11, 3),
	(14, 12, 2),
	(15, 12, 3),
	(16, 13, 2),
	(17, 13, 3),
	(18, 14, 2),
	(19, 14, 3),
	(20, 15, 2),
	(21, 15, 3),
	(22, 16, 2),
	(23, 16, 3),
	(24, 17, 2),
	(25, 17, 3),
	(26, 18, 2),
	(27, 18, 3),
	(28, 19, 2),
	(29, 19, 3),
	(30, 20, 2),
	(31, 20, 3),
	(32, 21, 2),
	(33, 21, 3),
	(34, 22, 4),
	(35, 22, 5),
	(36, 23, 4),
	(37, 23, 5),
	(38, 24, 4),
	(39, 24, 5),
	(40, 25, 4),
	(41, 25, 5),
	(42, 26, 6),
	(43, 26, 4),
	(44, 27, 6),
	(45, 27, 4),
	(46, 28, 6),
	(47, 28, 4),
	(48, 29, 6),
	(49, 29, 4),
	(50, 30, 6),
	(51, 30, 4),
	(52, 31, 6),
	(53, 31, 4),
	(54, 32, 6),
	(55, 32, 4),
	(56, 33, 6),
	(57, 33, 4),
	(68, 39, 7),
	(69, 41, 1);

INSERT INTO public.reports_revision VALUES
	(1, '2026-12-31 16:19:22.257008+00', 'owner', 'form', NULL, 1),
	(2, '2026-12-31 16:19:22.301662+00', 'editor', 'form', '[["Title", "Boiler", "Boiler room"], ["Score of “Pipes”", "1.00", "4.50"], ["Score of “Roof”", "1.00", "4.00"]]', 1),
	(3, '2026-12-31 16:19:22.419993+00', 'owner', 'form', NULL, 2),
	(4, '2026-12-31 16:19:22.451967+00', 'owner', 'form', NULL, 3),
	(5, '2026-12-31 16:19:22.475193+00', 'owner', 'form', NULL, 4),
	(6, '2026-12-31 16:19:22.527212+00', 'owner', 'form', NULL, 5),
	(7, '2026-12-31 16:19:22.543879+00', 'owner', 'form', NULL, 6),
	(8, '2026-12-31 16:19:22.552035+00', 'owner', 'form', NULL, 7),
	(9, '2026-12-31 16:19:22.564798+00', 'owner', 'form', NULL, 8),
	(10, '2026-12-31 16:19:22.573535+00', 'owner', 'mending', '[["Deleted", "no", "yes"]]', 8),
	(11, '2026-12-31 16:19:22.588861+00', 'owner', 'form', NULL, 9),
	(12, '2026-12-31 16:19:23.721178+00', 'editor', 'import', NULL, 10),
	(13, '2026-12-31 16:19:23.721178+00', 'editor', 'import', NULL, 11),
	(14, '2026-12-31 16:19:23.721178+00', 'editor', 'import', NULL, 12),
	(15, '2026-12-31 16:19:23.721178+00', 'editor', 'import', NULL, 13),
	(16, '2026-12-31 16:19:23.772633+00', 'editor', 'import', NULL, 14),
	(17, '2026-12-31 16:19:23.772633+00', 'editor', 'import', NULL, 15),
	(18, '2026-12-31 16:19:23.772633+00', 'editor', 'import', NULL, 16),
	(19, '2026-12-31 16:19:23.772633+00', 'editor', 'import', NULL, 17),
	(20, '2026-12-31 16:19:23.826769+00', 'editor', 'import', NULL, 18),
	(21, '2026-12-31 16:19:23.826769+00', 'editor', 'import', NULL, 19),
	(22, '2026-12-31 16:19:23.826769+00', 'editor', 'import', NULL, 20),
	(23, '2026-12-31 16:19:23.826769+00', 'editor', 'import', NULL, 21),
	(24, '2026-12-31 16:19:24.759181+00', 'editor', 'import', NULL, 22),
	(25, '2026-12-31 16:19:24.759181+00', 'editor', 'import', NULL, 23),
	(26, '2026-12-31 16:19:24.759181+00', 'editor', 'import', NULL, 24),
	(27, '2026-12-31 16:19:24.759181+00', 'editor', 'import', NULL, 25),
	(28, '2026-12-31 16:19:25.609421+00', 'editor', 'import', NULL, 26),
	(29, '2026-12-31 16:19:25.609421+00', 'editor', 'import', NULL, 27),
	(30, '2026-12-31 16:19:25.609421+00', 'editor', 'import', NULL, 28),
	(31, '2026-12-31 16:19:25.609421+00', 'editor', 'import', NULL, 29),
	(32, '2026-12-31 16:19:25.6795+00', 'editor', 'import', NULL, 30),
	(33, '2026-12-31 16:19:25.6795+00', 'editor', 'import', NULL, 31),
	(34, '2026-12-31 16:19:25.6795+00', 'editor', 'import', NULL, 32),
	(35, '2026-12-31 16:19:25.6795+00', 'editor', 'import', NULL, 33),
	(40, '2026-12-31 16:19:26.024517+00', 'owner', 'form', NULL, 38),
	(41, '2026-12-31 16:19:26.04003+00', 'owner', 'form', NULL, 39),
	(42, '2026-12-31 16:19:26.10799+00', '', 'import', NULL, 40),
	(43, '2026-12-31 16:19:26.10799+00', '', 'import', '[["Title", "Before the import", "Imported"], ["Subject", "Block A", null], ["Author", "Zoë", null], ["Date", "2026-03-04", null], ["Tags", "routine", null], ["Pass mark", "75.00", null], ["Score of “Pipes”", "4.00", "1.00"], ["Score of “Roof”", "4.00", "2.00"], ["Notes of “Roof”", "屋根 🏠", null]]', 38),
	(44, '2026-12-31 16:19:26.10799+00', '', 'import', '[["Title", "Before the import", "Imported"], ["Subject", "Block A", null], ["Author", "Zoë", null], ["Date", "2026-03-04", null], ["Tags", "routine", null], ["Pass mark", "75.00", null], ["Score of “Pipes”", "4.00", "1.00"], ["Score of “Roof”", "4.00", "2.00"], ["Notes of “Roof”", "屋根 🏠", null]]', 39),
	(45, '2026-12-31 16:19:26.159198+00', 'editor', 'form', '[["Title", "Imported", "Edited since the import"], ["Subject", null, "Block A"], ["Author", null, "Zoë"], ["Date", null, "2026-03-04"], ["Tags", null, "routine"], ["Pass mark", null, "75.00"], ["Score of “Pipes”", "1.00", "3.00"], ["Score of “Roof”", "2.00", "3.00"], ["Notes of “Roof”", null, "屋根 🏠"]]', 39),
	(46, '2026-12-31 16:19:35.023173+00', 'editor', 'form', '[["Title", "Passed, until an edit that is pending", "Failed, by an edit that is pending"], ["Score of “Pipes”", "5.00", "1.00"], ["Score of “Roof”", "5.00", "1.00"]]', 9),
	(47, '2026-12-31 16:19:35.048938+00', 'owner', 'form', NULL, 41);

INSERT INTO public.reports_section VALUES
	(1, 'Pipes', 5.00, 0, 4.50, '', 1),
	(2, 'Roof', 5.00, 1, 4.00, '屋根 🏠', 1),
	(3, 'Pipes', 5.00, 0, 4.00, '', 2),
	(4, 'Roof', 5.00, 1, 3.00, '屋根 🏠', 2),
	(5, 'Pipes', 5.00, 0, 4.50, '', 3),
	(6, 'Roof', 5.00, 1, 3.00, '屋根 🏠', 3),
	(7, 'Pipes', 5.00, 0, 4.00, '', 4),
	(8, 'Roof', 5.00, 1, NULL, '屋根 🏠', 4),
	(9, 'Pipes', 5.00, 0, 0.00, '', 5),
	(10, 'Roof', 5.00, 1, -2.25, '屋根 🏠', 5),
	(11, 'Pipes', NULL, 0, 4.00, '', 6),
	(12, 'Roof', NULL, 1, 3.00, '屋根 🏠', 6),
	(13, 'Pipes', 5.00, 0, 5.00, '', 8),
	(14, 'Roof', 5.00, 1, 5.00, '屋根 🏠', 8),
	(17, 'Doors', 20.00, 0, 1.50, '', 10),
	(18, 'Windows', 20.00, 1, 1.00, 'Fine', 10),
	(19, 'Doors', 20.00, 0, 2.50, '', 11),
	(20, 'Windows', 20.00, 1, 1.00, 'Fine', 11),
	(21, 'Doors', 20.00, 0, 3.50, '', 12),
	(22, 'Windows', 20.00, 1, 1.00, 'Fine', 12),
	(23, 'Doors', 20.00, 0, 4.50, '', 13),
	(24, 'Windows', 20.00, 1, 1.00, 'Fine', 13),
	(25, 'Doors', 20.00, 0, 5.50, '', 14),
	(26, 'Windows', 20.00, 1, 1.00, 'Fine', 14),
	(27, 'Doors', 20.00, 0, 6.50, '', 15),
	(28, 'Windows', 20.00, 1, 1.00, 'Fine', 15),
	(29, 'Doors', 20.00, 0, 7.50, '', 16),
	(30, 'Windows', 20.00, 1, 1.00, 'Fine', 16),
	(31, 'Doors', 20.00, 0, 8.50, '', 17),
	(32, 'Windows', 20.00, 1, 1.00, 'Fine', 17),
	(33, 'Doors', 20.00, 0, 9.50, '', 18),
	(34, 'Windows', 20.00, 1, 1.00, 'Fine', 18),
	(35, 'Doors', 20.00, 0, 10.50, '', 19),
	(36, 'Windows', 20.00, 1, 1.00, 'Fine', 19),
	(37, 'Doors', 20.00, 0, 11.50, '', 20),
	(38, 'Windows', 20.00, 1, 1.00, 'Fine', 20),
	(39, 'Doors', 20.00, 0, 12.50, '', 21),
	(40, 'Windows', 20.00, 1, 1.00, 'Fine', 21),
	(41, 'Doors', 20.00, 0, 1.50, '', 22),
	(42, 'Windows', 20.00, 1, 1.00, 'Fine', 22),
	(43, 'Doors', 20.00, 0, 2.50, '', 23),
	(44, 'Windows', 20.00, 1, 1.00, 'Fine', 23),
	(45, 'Doors', 20.00, 0, 3.50, '', 24),
	(46, 'Windows', 20.00, 1, 1.00, 'Fine', 24),
	(47, 'Doors', 20.00, 0, 4.50, '', 25),
	(48, 'Windows', 20.00, 1, 1.00, 'Fine', 25),
	(49, 'Doors', 20.00, 0, 1.50, '', 26),
	(50, 'Windows', 20.00, 1, 1.00, 'Fine', 26),
	(51, 'Doors', 20.00, 0, 2.50, '', 27),
	(52, 'Windows', 20.00, 1, 1.00, 'Fine', 27),
	(53, 'Doors', 20.00, 0, 3.50, '', 28),
	(54, 'Windows', 20.00, 1, 1.00, 'Fine', 28),
	(55, 'Doors', 20.00, 0, 4.50, '', 29),
	(56, 'Windows', 20.00, 1, 1.00, 'Fine', 29),
	(57, 'Doors', 20.00, 0, 5.50, '', 30),
	(58, 'Windows', 20.00, 1, 1.00, 'Fine', 30),
	(59, 'Doors', 20.00, 0, 6.50, '', 31),
	(60, 'Windows', 20.00, 1, 1.00, 'Fine', 31),
	(61, 'Doors', 20.00, 0, 7.50, '', 32),
	(62, 'Windows', 20.00, 1, 1.00, 'Fine', 32),
	(63, 'Doors', 20.00, 0, 8.50, '', 33),
	(64, 'Windows', 20.00, 1, 1.00, 'Fine', 33),
	(73, 'Pipes', 5.00, 0, 1.00, '', 38),
	(74, 'Roof', 5.00, 1, 2.00, '', 38),
	(77, 'Pipes', 5.00, 0, 1.00, '', 40),
	(78, 'Roof', 5.00, 1, 2.00, '', 40),
	(75, 'Pipes', 5.00, 0, 3.00, '', 39),
	(76, 'Roof', 5.00, 1, 3.00, '屋根 🏠', 39),
	(15, 'Pipes', 5.00, 0, 1.00, '', 9),
	(16, 'Roof', 5.00, 1, 1.00, '屋根 🏠', 9),
	(79, 'Pipes', 5.00, 0, 5.00, '', 41),
	(80, 'Roof', 5.00, 1, 4.00, '屋根 🏠', 41);

INSERT INTO public.reports_subject VALUES
	(1, 'Block A', 'block a', '{}', 1),
	(2, 'Café <b>Żółć</b>', 'café <b>żółć</b>', '{}', 1),
	(3, 'Block A', 'block a', '{}', 2);

INSERT INTO public.reports_tag VALUES
	(1, 'routine', 1, 'routine', '{}'),
	(2, 'DONE', 2, 'done', '{}'),
	(3, 'flats', 2, 'flats', '{}'),
	(4, 'flats', 1, 'flats', '{}'),
	(5, 'HALF', 1, 'half', '{}'),
	(6, 'UNDO', 1, 'undo', '{}'),
	(7, 'routine', 2, 'routine', '{}');

INSERT INTO public.reports_team VALUES
	(1, 'North', 'north'),
	(2, 'Süd & Co', 'south');

INSERT INTO public.reports_template VALUES
	(1, 'Yearly inspection', 1, 75.00),
	(2, 'Quick look', 2, NULL);

INSERT INTO public.reports_templatesection VALUES
	(1, 'Pipes', 5.00, 0, 1),
	(2, 'Remarks', NULL, 1, 1),
	(3, 'Doors', 20.00, 0, 2);

INSERT INTO public.reports_upload VALUES
	(1, 'done.csv', 1573, '2026-12-31 16:19:23.212837+00', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', 'done', '', 7, '2027-01-30 16:19:23.877808+00', 1, '["id", "title", "author", "published_on", "tags", "section", "score", "max_score", "notes"]', 14, 12, 0, 0, 2, '[[2, "The score of “Doors”, 21.00, is above its maximum of 20.00."], [27, "The score of “Doors”, 21.00, is above its maximum of 20.00."]]', 2, 2, false, 0, 0, '[]', NULL, '[]', '[]', 0, 0, '{"maximums": {}, "notations": {"score": ["point"], "max_score": ["point"], "published_on": ["dmy", "mdy", "ymd"]}}', NULL),
	(2, 'half-written.csv', 1573, '2026-12-31 16:19:24.141818+00', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', 'writing', '', 4, '2026-12-31 16:19:34.769223+00', 1, '["id", "title", "author", "published_on", "tags", "section", "score", "max_score", "notes"]', 14, 4, 0, 0, 0, '[]', 1, 2, false, 0, 0, '[]', NULL, '[]', '[]', 0, 0, '{"maximums": {}, "notations": {"score": ["point"], "max_score": ["point"], "published_on": ["dmy", "mdy", "ymd"]}}', NULL),
	(3, 'to-be-read.csv', 1573, '2026-12-31 16:19:24.832853+00', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', 'reading', '', 1, '2026-12-31 16:19:35.084135+00', 0, '[]', 0, 0, 0, 0, 0, '[]', 2, 2, false, 0, 0, '[]', NULL, '[]', '[]', 0, 0, '{}', NULL),
	(4, 'not-started.csv', 1573, '2026-12-31 16:19:25.134404+00', '{}', 'choosing', '', 0, '2027-01-01 16:19:25.133428+00', 0, '[]', 0, 0, 0, 0, 0, '[]', 1, 2, false, 0, 0, '[]', NULL, '[]', '[]', 0, 0, '{}', NULL),
	(5, 'half-undone.csv', 1573, '2026-12-31 16:19:25.185878+00', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {"id": "id", "tags": "tags", "notes": "notes", "score": "score", "title": "title", "author": "author", "section": "section", "subject": "", "max_score": "max_score", "published_on": "published_on"}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "", "more_columns": {"tags": [], "notes": []}}', 'undoing', '', 9, '2026-12-31 16:19:36.347982+00', 1, '["id", "title", "author", "published_on", "tags", "section", "score", "max_score", "notes"]', 14, 12, 0, 0, 2, '[[2, "The score of “Doors”, 21.00, is above its maximum of 20.00."], [27, "The score of “Doors”, 21.00, is above its maximum of 20.00."]]', 1, 2, false, 0, 0, '[]', NULL, '[]', '[]', 4, 0, '{"maximums": {}, "notations": {"score": ["point"], "max_score": ["point"], "published_on": ["dmy", "mdy", "ymd"]}}', 2),
	(6, 'corrections.csv', 0, '2026-12-31 16:19:26.069004+00', '{"fixed": {}, "round": false, "sheet": "", "words": {}, "columns": {}, "decimal": "", "max_row": null, "maximum": "", "repeats": "", "encoding": "", "sections": [], "template": "", "score_per": "", "date_order": "", "header_row": null, "on_conflict": "replace", "more_columns": {}}', 'done', '', 0, '2027-01-30 16:19:26.068457+00', 0, '["id", "title", "section", "score", "max_score"]', 3, 1, 2, 0, 0, '[]', 2, NULL, true, 0, 0, '[]', NULL, '[]', '[]', 0, 0, '{"maximums": {}, "notations": {"score": ["comma", "point"], "max_score": ["comma", "point"]}}', NULL);

INSERT INTO public.reports_uploadbatch VALUES
	(6, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [[["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", ["HALF", "flats"], [["Doors", "5.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[11, ["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", "flats;HALF", "Doors", "5.5", "20", ""]], [12, ["HALF-5", "Flat 5", "No\u00ebl", "2026-05-05", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", ["HALF", "flats"], [["Doors", "6.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[13, ["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", "flats;HALF", "Doors", "6.5", "20", ""]], [14, ["HALF-6", "Flat 6", "No\u00ebl", "2026-05-06", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", ["HALF", "flats"], [["Doors", "7.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[15, ["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", "flats;HALF", "Doors", "7.5", "20", ""]], [16, ["HALF-7", "Flat 7", "No\u00ebl", "2026-05-07", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", ["HALF", "flats"], [["Doors", "8.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[17, ["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", "flats;HALF", "Doors", "8.5", "20", ""]], [18, ["HALF-8", "Flat 8", "No\u00ebl", "2026-05-08", "flats;HALF", "Windows", "1", "20", "Fine"]]], []]], [], "", false, false]', 2),
	(7, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [[["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", ["HALF", "flats"], [["Doors", "9.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[19, ["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", "flats;HALF", "Doors", "9.5", "20", ""]], [20, ["HALF-9", "Flat 9", "No\u00ebl", "2026-05-09", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", ["HALF", "flats"], [["Doors", "10.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[21, ["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", "flats;HALF", "Doors", "10.5", "20", ""]], [22, ["HALF-10", "Flat 10", "No\u00ebl", "2026-05-10", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", ["HALF", "flats"], [["Doors", "11.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[23, ["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", "flats;HALF", "Doors", "11.5", "20", ""]], [24, ["HALF-11", "Flat 11", "No\u00ebl", "2026-05-11", "flats;HALF", "Windows", "1", "20", "Fine"]]], []], [["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", ["HALF", "flats"], [["Doors", "12.50", "20.00", ""], ["Windows", "1.00", "20.00", "Fine"]], "", null], [[25, ["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", "flats;HALF", "Doors", "12.5", "20", ""]], [26, ["HALF-12", "Flat 12", "No\u00ebl", "2026-05-12", "flats;HALF", "Windows", "1", "20", "Fine"]]], []]], [], "", false, false]', 2),
	(8, '[["id", "tags", "notes", "score", "title", "author", "section", "max_score", "published_on"], false, [], [[2, ["HALF-bad-1", "Too high", "No\u00ebl", "2026-05-01", "", "Doors", "21", "20", ""], "The score of \u201cDoors\u201d, 21.00, is above its maximum of 20.00.", true, true], [27, ["HALF-bad-99", "Too high", "No\u00ebl", "2026-05-01", "", "Doors", "21", "20", ""], "The score of \u201cDoors\u201d, 21.00, is above its maximum of 20.00.", true, true]], "", false, false]', 2);

INSERT INTO public.reports_uploadchunk VALUES
	(3, 0, '\x69642c7469746c652c617574686f722c7075626c69736865645f6f6e2c746167732c73656374696f6e2c73636f72652c6d61785f73636f72652c6e6f7465730a524541442d6261642d312c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c0a524541442d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b524541442c446f6f72732c312e352c32302c0a524541442d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b524541442c446f6f72732c322e352c32302c0a524541442d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b524541442c446f6f72732c332e352c32302c0a524541442d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b524541442c446f6f72732c342e352c32302c0a524541442d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b524541442c446f6f72732c352e352c32302c0a524541442d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b524541442c446f6f72732c362e352c32302c0a524541442d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b524541442c446f6f72732c372e352c32302c0a524541442d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b524541442c446f6f72732c382e352c32302c0a524541442d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b524541442c446f6f72732c392e352c32302c0a524541442d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b524541442c446f6f72732c31302e352c32302c0a524541442d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b524541442c446f6f72732c31312e352c32302c0a524541442d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b524541442c446f6f72732c31322e352c32302c0a524541442d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b524541442c57696e646f77732c312c32302c46696e650a524541442d6261642d39392c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c', 3),
	(4, 0, '\x69642c7469746c652c617574686f722c7075626c69736865645f6f6e2c746167732c73656374696f6e2c73636f72652c6d61785f73636f72652c6e6f7465730a574149542d6261642d312c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c0a574149542d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b574149542c446f6f72732c312e352c32302c0a574149542d312c466c617420312c4e6fc3ab6c2c323032362d30352d30312c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b574149542c446f6f72732c322e352c32302c0a574149542d322c466c617420322c4e6fc3ab6c2c323032362d30352d30322c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b574149542c446f6f72732c332e352c32302c0a574149542d332c466c617420332c4e6fc3ab6c2c323032362d30352d30332c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b574149542c446f6f72732c342e352c32302c0a574149542d342c466c617420342c4e6fc3ab6c2c323032362d30352d30342c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b574149542c446f6f72732c352e352c32302c0a574149542d352c466c617420352c4e6fc3ab6c2c323032362d30352d30352c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b574149542c446f6f72732c362e352c32302c0a574149542d362c466c617420362c4e6fc3ab6c2c323032362d30352d30362c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b574149542c446f6f72732c372e352c32302c0a574149542d372c466c617420372c4e6fc3ab6c2c323032362d30352d30372c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b574149542c446f6f72732c382e352c32302c0a574149542d382c466c617420382c4e6fc3ab6c2c323032362d30352d30382c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b574149542c446f6f72732c392e352c32302c0a574149542d392c466c617420392c4e6fc3ab6c2c323032362d30352d30392c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b574149542c446f6f72732c31302e352c32302c0a574149542d31302c466c61742031302c4e6fc3ab6c2c323032362d30352d31302c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b574149542c446f6f72732c31312e352c32302c0a574149542d31312c466c61742031312c4e6fc3ab6c2c323032362d30352d31312c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b574149542c446f6f72732c31322e352c32302c0a574149542d31322c466c61742031322c4e6fc3ab6c2c323032362d30352d31322c666c6174733b574149542c57696e646f77732c312c32302c46696e650a574149542d6261642d39392c546f6f20686967682c4e6fc3ab6c2c323032362d30352d30312c2c446f6f72732c32312c32302c', 4);

INSERT INTO public.reports_uploadjournal VALUES
	(1, '[[10, "2cfea5f5a28fadfd7d", ["", "No\u00ebl", ["DONE", "flats"]], null], [11, "5fb777f205aa5eefd0", ["", "No\u00ebl", ["DONE", "flats"]], null], [12, "8e73bb3db944dffbde", ["", "No\u00ebl", ["DONE", "flats"]], null], [13, "bb72f8ac6e509cf0c7", ["", "No\u00ebl", ["DONE", "flats"]], null]]', '', 1),
	(2, '[[14, "ff1d80ed5602ff506e", ["", "No\u00ebl", ["DONE", "flats"]], null], [15, "b5d1099c770701540a", ["", "No\u00ebl", ["DONE", "flats"]], null], [16, "d575f80aee0a0a4077", ["", "No\u00ebl", ["DONE", "flats"]], null], [17, "7aaa4abe7f97204bbb", ["", "No\u00ebl", ["DONE", "flats"]], null]]', '', 1),
	(3, '[[18, "738d522382b9f1878e", ["", "No\u00ebl", ["DONE", "flats"]], null], [19, "0e0455c63150d65acc", ["", "No\u00ebl", ["DONE", "flats"]], null], [20, "d2e36d7c9164f3aec1", ["", "No\u00ebl", ["DONE", "flats"]], null], [21, "14d349ee5048d80136", ["", "No\u00ebl", ["DONE", "flats"]], null]]', '', 1),
	(4, '[[22, "53017d30359d839c4b", ["", "No\u00ebl", ["HALF", "flats"]], null], [23, "3515cecea373fe761c", ["", "No\u00ebl", ["HALF", "flats"]], null], [24, "d2ca0d7268b73cca99", ["", "No\u00ebl", ["HALF", "flats"]], null], [25, "0583c1e7606516951c", ["", "No\u00ebl", ["HALF", "flats"]], null]]', '', 2),
	(5, '[[26, "25cc0c0d0c89b36a40", ["", "No\u00ebl", ["UNDO", "flats"]], null], [27, "86c32e685adfd56bed", ["", "No\u00ebl", ["UNDO", "flats"]], null], [28, "4bda09ac7238afffc7", ["", "No\u00ebl", ["UNDO", "flats"]], null], [29, "e8c31c5ddb359226a4", ["", "No\u00ebl", ["UNDO", "flats"]], null]]', '', 5),
	(6, '[[30, "c3a0c980968ed340fa", ["", "No\u00ebl", ["UNDO", "flats"]], null], [31, "fa8a023b8acaafbcfd", ["", "No\u00ebl", ["UNDO", "flats"]], null], [32, "4f488793dc6b55a44f", ["", "No\u00ebl", ["UNDO", "flats"]], null], [33, "93e6882e9d8aa894ea", ["", "No\u00ebl", ["UNDO", "flats"]], null]]', '', 5),
	(8, '[[40, "c18aa92ebdcc946de4", ["", "", []], null], [38, "61da83a54e772c3a1a", ["", "", []], ["S-1", "Before the import", "Zo\u00eb", "2026-03-04", ["routine"], [["Pipes", "4.00", "5.00", ""], ["Roof", "4.00", "5.00", "\u5c4b\u6839 \ud83c\udfe0"]], "Block A", "75.00"]], [39, "508b23751dd10f0c7c", ["", "", []], ["S-2", "Before the import", "Zo\u00eb", "2026-03-04", ["routine"], [["Pipes", "4.00", "5.00", ""], ["Roof", "4.00", "5.00", "\u5c4b\u6839 \ud83c\udfe0"]], "Block A", "75.00"]]]', '', 6);

INSERT INTO public.reports_uploadrejects VALUES
	(1, '"2","The score of “Doors”, 21.00, is above its maximum of 20.00. (import 1)","DONE-bad-1","Too high","Noël","2026-05-01","","Doors","21","20",""
"27","The score of “Doors”, 21.00, is above its maximum of 20.00. (import 1)","DONE-bad-99","Too high","Noël","2026-05-01","","Doors","21","20",""
', 1),
	(2, '"2","The score of “Doors”, 21.00, is above its maximum of 20.00. (import 5)","UNDO-bad-1","Too high","Noël","2026-05-01","","Doors","21","20",""
"27","The score of “Doors”, 21.00, is above its maximum of 20.00. (import 5)","UNDO-bad-99","Too high","Noël","2026-05-01","","Doors","21","20",""
', 5);

SELECT pg_catalog.setval('public.auth_group_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_permission_id_seq', 170, true);

SELECT pg_catalog.setval('public.auth_user_groups_id_seq', 1, false);

SELECT pg_catalog.setval('public.auth_user_id_seq', 3, true);

SELECT pg_catalog.setval('public.auth_user_user_permissions_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accessattempt_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accessfailurelog_id_seq', 1, false);

SELECT pg_catalog.setval('public.axes_accesslog_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_chordcounter_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_groupresult_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_celery_results_taskresult_id_seq', 1, false);

SELECT pg_catalog.setval('public.django_content_type_id_seq', 50, true);

SELECT pg_catalog.setval('public.django_migrations_id_seq', 63, true);

SELECT pg_catalog.setval('public.flatten_action_id_seq', 5, true);

SELECT pg_catalog.setval('public.flatten_alert_id_seq', 2, true);

SELECT pg_catalog.setval('public.flatten_failure_id_seq', 41, true);

SELECT pg_catalog.setval('public.flatten_tally_id_seq', 139, true);

SELECT pg_catalog.setval('public.flatten_wakeup', 1, true);

SELECT pg_catalog.setval('public.library_book_id_seq', 160, true);

SELECT pg_catalog.setval('public.library_writer_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_author_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_exportlink_id_seq', 2, true);

SELECT pg_catalog.setval('public.reports_importchoices_id_seq', 4, true);

SELECT pg_catalog.setval('public.reports_invitation_id_seq', 1, true);

SELECT pg_catalog.setval('public.reports_membership_id_seq', 5, true);

SELECT pg_catalog.setval('public.reports_report_id_seq', 41, true);

SELECT pg_catalog.setval('public.reports_report_tags_id_seq', 69, true);

SELECT pg_catalog.setval('public.reports_revision_id_seq', 47, true);

SELECT pg_catalog.setval('public.reports_section_id_seq', 80, true);

SELECT pg_catalog.setval('public.reports_subject_id_seq', 3, true);

SELECT pg_catalog.setval('public.reports_tag_id_seq', 7, true);

SELECT pg_catalog.setval('public.reports_team_id_seq', 2, true);

SELECT pg_catalog.setval('public.reports_template_id_seq', 2, true);

SELECT pg_catalog.setval('public.reports_templatesection_id_seq', 3, true);

SELECT pg_catalog.setval('public.reports_upload_id_seq', 6, true);

SELECT pg_catalog.setval('public.reports_uploadbatch_id_seq', 12, true);

SELECT pg_catalog.setval('public.reports_uploadchunk_id_seq', 5, true);

SELECT pg_catalog.setval('public.reports_uploadjournal_id_seq', 8, true);

SELECT pg_catalog.setval('public.reports_uploadrejects_id_seq', 2, true);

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

ALTER TABLE ONLY public.flatten_blurb_f5483588_a7b7eaf5_receipts
    ADD CONSTRAINT flatten_blurb_f5483588_a7b7eaf5_receipts_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_failure
    ADD CONSTRAINT flatten_failure_of_key UNIQUE ("table", key, step);

ALTER TABLE ONLY public.flatten_failure
    ADD CONSTRAINT flatten_failure_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_flatbook_109ee100_a7b7eaf5_receipts
    ADD CONSTRAINT flatten_flatbook_109ee100_a7b7eaf5_receipts_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_keylock
    ADD CONSTRAINT flatten_keylock_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_monthlyauthors_73214894_072f3304_inputs
    ADD CONSTRAINT flatten_monthlyauthors_73214894_072f3304_inputs_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_monthlyauthors_73214894_072f3304_totals
    ADD CONSTRAINT flatten_monthlyauthors_73214894_072f3304_totals_pkey PRIMARY KEY (gid);

ALTER TABLE ONLY public.flatten_monthlyresults_2a646be4_4d7c5f8e_inputs
    ADD CONSTRAINT flatten_monthlyresults_2a646be4_4d7c5f8e_inputs_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_monthlyresults_2a646be4_4d7c5f8e_totals
    ADD CONSTRAINT flatten_monthlyresults_2a646be4_4d7c5f8e_totals_pkey PRIMARY KEY (gid);

ALTER TABLE ONLY public.flatten_monthlysections_acd37337_084b855c_inputs
    ADD CONSTRAINT flatten_monthlysections_acd37337_084b855c_inputs_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_monthlysections_acd37337_084b855c_totals
    ADD CONSTRAINT flatten_monthlysections_acd37337_084b855c_totals_pkey PRIMARY KEY (gid);

ALTER TABLE ONLY public.flatten_monthlytags_69b5a1a6_39c6c579_inputs
    ADD CONSTRAINT flatten_monthlytags_69b5a1a6_39c6c579_inputs_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_monthlytags_69b5a1a6_39c6c579_totals
    ADD CONSTRAINT flatten_monthlytags_69b5a1a6_39c6c579_totals_pkey PRIMARY KEY (gid);

ALTER TABLE ONLY public.flatten_outbox
    ADD CONSTRAINT flatten_outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_shelf_fe77789f_c3023d7b_inputs
    ADD CONSTRAINT flatten_shelf_fe77789f_c3023d7b_inputs_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_shelf_fe77789f_c3023d7b_totals
    ADD CONSTRAINT flatten_shelf_fe77789f_c3023d7b_totals_pkey PRIMARY KEY (gid);

ALTER TABLE ONLY public.flatten_shelf_fe77789f_da8547d9_receipts
    ADD CONSTRAINT flatten_shelf_fe77789f_da8547d9_receipts_pkey PRIMARY KEY (k0);

ALTER TABLE ONLY public.flatten_table
    ADD CONSTRAINT flatten_table_pkey PRIMARY KEY (label);

ALTER TABLE ONLY public.flatten_tally
    ADD CONSTRAINT flatten_tally_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.flatten_verification
    ADD CONSTRAINT flatten_verification_pkey PRIMARY KEY ("table");

ALTER TABLE ONLY public.library_blurb
    ADD CONSTRAINT library_blurb_pkey PRIMARY KEY (book_id);

ALTER TABLE ONLY public.library_book
    ADD CONSTRAINT library_book_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.library_flatbook
    ADD CONSTRAINT library_flatbook_pkey PRIMARY KEY (book_id);

ALTER TABLE ONLY public.library_shelf
    ADD CONSTRAINT library_shelf_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.library_writer
    ADD CONSTRAINT library_writer_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_unique_key UNIQUE (team_id, key);

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_unique_name UNIQUE (team_id, name);

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_chunk_once UNIQUE (upload_id, number);

ALTER TABLE ONLY public.reports_exportlink
    ADD CONSTRAINT reports_exportlink_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.reports_exportlink
    ADD CONSTRAINT reports_exportlink_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_flatreport
    ADD CONSTRAINT reports_flatreport_pkey PRIMARY KEY (report_id);

ALTER TABLE ONLY public.reports_importchoices
    ADD CONSTRAINT reports_importchoices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_mailquota
    ADD CONSTRAINT reports_mailquota_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_monthlyauthors
    ADD CONSTRAINT reports_monthlyauthors_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_monthlyresults
    ADD CONSTRAINT reports_monthlyresults_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_monthlysections
    ADD CONSTRAINT reports_monthlysections_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_monthlytags
    ADD CONSTRAINT reports_monthlytags_pkey PRIMARY KEY (id);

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

ALTER TABLE ONLY public.reports_subject
    ADD CONSTRAINT reports_subject_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_subject
    ADD CONSTRAINT reports_subject_unique_key UNIQUE (team_id, key);

ALTER TABLE ONLY public.reports_subject
    ADD CONSTRAINT reports_subject_unique_name UNIQUE (team_id, name);

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_unique_key UNIQUE (team_id, key);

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

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadbatch
    ADD CONSTRAINT reports_uploadbatch_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_uploadchunk_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reports_uploadjournal
    ADD CONSTRAINT reports_uploadjournal_pkey PRIMARY KEY (id);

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

CREATE INDEX flatten_failure_retrying ON public.flatten_failure USING btree ("table", first_failed_at) WHERE (dead_at IS NULL);

CREATE INDEX flatten_failure_unalerted ON public.flatten_failure USING btree ("table") WHERE ((NOT alerted) AND (dead_at IS NOT NULL));

CREATE INDEX flatten_monthlyauthors_73214894_072f3304_inputs_gid_idx ON public.flatten_monthlyauthors_73214894_072f3304_inputs USING btree (gid);

CREATE INDEX flatten_monthlyresults_2a646be4_4d7c5f8e_inputs_gid_idx ON public.flatten_monthlyresults_2a646be4_4d7c5f8e_inputs USING btree (gid);

CREATE INDEX flatten_monthlysections_acd37337_084b855c_inputs_gid_idx ON public.flatten_monthlysections_acd37337_084b855c_inputs USING btree (gid);

CREATE INDEX flatten_monthlytags_69b5a1a6_39c6c579_inputs_gid_idx ON public.flatten_monthlytags_69b5a1a6_39c6c579_inputs USING btree (gid);

CREATE INDEX flatten_outbox_lanes ON public.flatten_outbox USING btree ("table", step, lane, created_at);

CREATE INDEX flatten_shelf_fe77789f_c3023d7b_inputs_gid_idx ON public.flatten_shelf_fe77789f_c3023d7b_inputs USING btree (gid);

CREATE INDEX flatten_table_label_0b720ecd_like ON public.flatten_table USING btree (label text_pattern_ops);

CREATE INDEX flatten_tally_age ON public.flatten_tally USING btree (span, at);

CREATE INDEX flatten_verification_table_7722eac7_like ON public.flatten_verification USING btree ("table" text_pattern_ops);

CREATE INDEX library_book_writer_id_4df7949e ON public.library_book USING btree (writer_id);

CREATE INDEX reports_author_former_keys ON public.reports_author USING gin (former_keys);

CREATE INDEX reports_by_subject ON public.reports_report USING btree (subject_id);

CREATE INDEX reports_deleted ON public.reports_report USING btree (deleted_at) WHERE (deleted_at IS NOT NULL);

CREATE INDEX reports_exportlink_digest_290897a3_like ON public.reports_exportlink USING btree (digest varchar_pattern_ops);

CREATE INDEX reports_exportlink_made_by_id_b947f6df ON public.reports_exportlink USING btree (made_by_id);

CREATE INDEX reports_exportlink_membership_id_972908ea ON public.reports_exportlink USING btree (membership_id);

CREATE INDEX reports_exportlink_team_id_d8f5f3e0 ON public.reports_exportlink USING btree (team_id);

CREATE INDEX reports_flat_by_author ON public.reports_flatreport USING btree (team_id, "left"(author_name, 200) COLLATE "und-x-icu", report_id);

CREATE INDEX reports_flat_by_team ON public.reports_flatreport USING btree (team_id, report_id);

CREATE INDEX reports_flat_by_title ON public.reports_flatreport USING btree (team_id, "left"(title, 200) COLLATE "und-x-icu", report_id);

CREATE UNIQUE INDEX reports_id_in_use ON public.reports_report USING btree (team_id, external_id, COALESCE(deleted_at, '1970-01-01 00:00:00+00'::timestamp with time zone));

CREATE INDEX reports_importchoices_team_id_7fb0de2e ON public.reports_importchoices USING btree (team_id);

CREATE INDEX reports_invitation_digest_22642974_like ON public.reports_invitation USING btree (digest varchar_pattern_ops);

CREATE INDEX reports_invitation_invited_by_id_b7b01b6f ON public.reports_invitation USING btree (invited_by_id);

CREATE INDEX reports_invitation_team_id_e2aae8cd ON public.reports_invitation USING btree (team_id);

CREATE INDEX reports_invitation_used_by_id_cd62ccfa ON public.reports_invitation USING btree (used_by_id);

CREATE INDEX reports_mailquota_key_452e162d_like ON public.reports_mailquota USING btree (key varchar_pattern_ops);

CREATE INDEX reports_mailquota_resets_at_608fc683 ON public.reports_mailquota USING btree (resets_at);

CREATE INDEX reports_membership_user_id_e199f9c0 ON public.reports_membership USING btree (user_id);

CREATE INDEX reports_monthlyauthors_team_id_5441257c ON public.reports_monthlyauthors USING btree (team_id);

CREATE INDEX reports_monthlyresults_team_id_fa464d4f ON public.reports_monthlyresults USING btree (team_id);

CREATE INDEX reports_monthlysections_team_id_52d1598f ON public.reports_monthlysections USING btree (team_id);

CREATE INDEX reports_monthlytags_team_id_092dd8d4 ON public.reports_monthlytags USING btree (team_id);

CREATE INDEX reports_report_author_id_5df43df6 ON public.reports_report USING btree (author_id);

CREATE INDEX reports_report_tags_report_id_9c7b0f93 ON public.reports_report_tags USING btree (report_id);

CREATE INDEX reports_report_tags_tag_id_e5e14752 ON public.reports_report_tags USING btree (tag_id);

CREATE INDEX reports_revision_report_id_ffdda6aa ON public.reports_revision USING btree (report_id);

CREATE INDEX reports_section_report_id_baa90b8e ON public.reports_section USING btree (report_id);

CREATE INDEX reports_subject_former_keys ON public.reports_subject USING gin (former_keys);

CREATE INDEX reports_tag_former_keys ON public.reports_tag USING gin (former_keys);

CREATE INDEX reports_team_slug_48f74e41_like ON public.reports_team USING btree (slug varchar_pattern_ops);

CREATE INDEX reports_templatesection_template_id_769f083f ON public.reports_templatesection USING btree (template_id);

CREATE UNIQUE INDEX reports_unique_submission ON public.reports_report USING btree (team_id, submission) WHERE (submission IS NOT NULL);

CREATE INDEX reports_upload_due_at_ab034f67 ON public.reports_upload USING btree (due_at);

CREATE INDEX reports_upload_origin_id_4055e05e ON public.reports_upload USING btree (origin_id);

CREATE INDEX reports_upload_team_id_0bdc2199 ON public.reports_upload USING btree (team_id);

CREATE INDEX reports_upload_undone_by_id_01100ae0 ON public.reports_upload USING btree (undone_by_id);

CREATE INDEX reports_upload_user_id_d93d3bfd ON public.reports_upload USING btree (user_id);

CREATE INDEX reports_uploadbatch_upload_id_881858ad ON public.reports_uploadbatch USING btree (upload_id);

CREATE INDEX reports_uploadjournal_upload_id_e2c1a55b ON public.reports_uploadjournal USING btree (upload_id);

CREATE INDEX reports_uploadrejects_upload_id_fc4d6416 ON public.reports_uploadrejects USING btree (upload_id);

CREATE TRIGGER flatten_blurb_f5483588_495c1b85_delete AFTER DELETE ON public.library_book REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_blurb_f5483588_495c1b85();

CREATE TRIGGER flatten_blurb_f5483588_495c1b85_insert AFTER INSERT ON public.library_book REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_blurb_f5483588_495c1b85();

CREATE TRIGGER flatten_blurb_f5483588_495c1b85_truncate AFTER TRUNCATE ON public.library_book FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_blurb_f5483588_495c1b85();

CREATE TRIGGER flatten_blurb_f5483588_495c1b85_update AFTER UPDATE ON public.library_book REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_blurb_f5483588_495c1b85();

CREATE TRIGGER flatten_blurb_f5483588_e5603e93_truncate AFTER TRUNCATE ON public.library_blurb FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_blurb_f5483588_e5603e93();

CREATE TRIGGER flatten_flatbook_109ee100_495c1b85_delete AFTER DELETE ON public.library_book REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_495c1b85();

CREATE TRIGGER flatten_flatbook_109ee100_495c1b85_insert AFTER INSERT ON public.library_book REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_495c1b85();

CREATE TRIGGER flatten_flatbook_109ee100_495c1b85_truncate AFTER TRUNCATE ON public.library_book FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_495c1b85();

CREATE TRIGGER flatten_flatbook_109ee100_495c1b85_update AFTER UPDATE ON public.library_book REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_495c1b85();

CREATE TRIGGER flatten_flatbook_109ee100_54db0397_truncate AFTER TRUNCATE ON public.library_flatbook FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_54db0397();

CREATE TRIGGER flatten_flatbook_109ee100_74aaa4f0_delete AFTER DELETE ON public.library_writer REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_74aaa4f0();

CREATE TRIGGER flatten_flatbook_109ee100_74aaa4f0_insert AFTER INSERT ON public.library_writer REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_74aaa4f0();

CREATE TRIGGER flatten_flatbook_109ee100_74aaa4f0_truncate AFTER TRUNCATE ON public.library_writer FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_74aaa4f0();

CREATE TRIGGER flatten_flatbook_109ee100_74aaa4f0_update AFTER UPDATE ON public.library_writer REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatbook_109ee100_74aaa4f0();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_delete AFTER DELETE ON public.reports_report_tags REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_insert AFTER INSERT ON public.reports_report_tags REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_truncate AFTER TRUNCATE ON public.reports_report_tags FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_0a384775_update AFTER UPDATE ON public.reports_report_tags REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_0a384775();

CREATE TRIGGER flatten_flatreport_309d90d8_11fb4faf_delete AFTER DELETE ON public.reports_subject REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_11fb4faf();

CREATE TRIGGER flatten_flatreport_309d90d8_11fb4faf_insert AFTER INSERT ON public.reports_subject REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_11fb4faf();

CREATE TRIGGER flatten_flatreport_309d90d8_11fb4faf_truncate AFTER TRUNCATE ON public.reports_subject FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_11fb4faf();

CREATE TRIGGER flatten_flatreport_309d90d8_11fb4faf_update AFTER UPDATE ON public.reports_subject REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_flatreport_309d90d8_11fb4faf();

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

CREATE TRIGGER flatten_monthlyauthors_73214894_6812ac49_truncate AFTER TRUNCATE ON public.reports_monthlyauthors FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyauthors_73214894_6812ac49();

CREATE TRIGGER flatten_monthlyauthors_73214894_b06dab2e_delete AFTER DELETE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e();

CREATE TRIGGER flatten_monthlyauthors_73214894_b06dab2e_insert AFTER INSERT ON public.reports_flatreport REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e();

CREATE TRIGGER flatten_monthlyauthors_73214894_b06dab2e_truncate AFTER TRUNCATE ON public.reports_flatreport FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e();

CREATE TRIGGER flatten_monthlyauthors_73214894_b06dab2e_update AFTER UPDATE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e();

CREATE TRIGGER flatten_monthlyresults_2a646be4_3deebf35_truncate AFTER TRUNCATE ON public.reports_monthlyresults FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyresults_2a646be4_3deebf35();

CREATE TRIGGER flatten_monthlyresults_2a646be4_b06dab2e_delete AFTER DELETE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e();

CREATE TRIGGER flatten_monthlyresults_2a646be4_b06dab2e_insert AFTER INSERT ON public.reports_flatreport REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e();

CREATE TRIGGER flatten_monthlyresults_2a646be4_b06dab2e_truncate AFTER TRUNCATE ON public.reports_flatreport FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e();

CREATE TRIGGER flatten_monthlyresults_2a646be4_b06dab2e_update AFTER UPDATE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e();

CREATE TRIGGER flatten_monthlysections_acd37337_40816c79_truncate AFTER TRUNCATE ON public.reports_monthlysections FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_40816c79();

CREATE TRIGGER flatten_monthlysections_acd37337_b06dab2e_delete AFTER DELETE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_b06dab2e();

CREATE TRIGGER flatten_monthlysections_acd37337_b06dab2e_insert AFTER INSERT ON public.reports_flatreport REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_b06dab2e();

CREATE TRIGGER flatten_monthlysections_acd37337_b06dab2e_truncate AFTER TRUNCATE ON public.reports_flatreport FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_b06dab2e();

CREATE TRIGGER flatten_monthlysections_acd37337_b06dab2e_update AFTER UPDATE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_b06dab2e();

CREATE TRIGGER flatten_monthlysections_acd37337_df803da2_delete AFTER DELETE ON public.reports_section REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_df803da2();

CREATE TRIGGER flatten_monthlysections_acd37337_df803da2_insert AFTER INSERT ON public.reports_section REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_df803da2();

CREATE TRIGGER flatten_monthlysections_acd37337_df803da2_truncate AFTER TRUNCATE ON public.reports_section FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_df803da2();

CREATE TRIGGER flatten_monthlysections_acd37337_df803da2_update AFTER UPDATE ON public.reports_section REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlysections_acd37337_df803da2();

CREATE TRIGGER flatten_monthlytags_69b5a1a6_7323385a_truncate AFTER TRUNCATE ON public.reports_monthlytags FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlytags_69b5a1a6_7323385a();

CREATE TRIGGER flatten_monthlytags_69b5a1a6_b06dab2e_delete AFTER DELETE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e();

CREATE TRIGGER flatten_monthlytags_69b5a1a6_b06dab2e_insert AFTER INSERT ON public.reports_flatreport REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e();

CREATE TRIGGER flatten_monthlytags_69b5a1a6_b06dab2e_truncate AFTER TRUNCATE ON public.reports_flatreport FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e();

CREATE TRIGGER flatten_monthlytags_69b5a1a6_b06dab2e_update AFTER UPDATE ON public.reports_flatreport REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e();

CREATE TRIGGER flatten_shelf_fe77789f_0a29b40c_truncate AFTER TRUNCATE ON public.library_shelf FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_shelf_fe77789f_0a29b40c();

CREATE TRIGGER flatten_shelf_fe77789f_495c1b85_delete AFTER DELETE ON public.library_book REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_shelf_fe77789f_495c1b85();

CREATE TRIGGER flatten_shelf_fe77789f_495c1b85_insert AFTER INSERT ON public.library_book REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_shelf_fe77789f_495c1b85();

CREATE TRIGGER flatten_shelf_fe77789f_495c1b85_truncate AFTER TRUNCATE ON public.library_book FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_shelf_fe77789f_495c1b85();

CREATE TRIGGER flatten_shelf_fe77789f_495c1b85_update AFTER UPDATE ON public.library_book REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.flatten_shelf_fe77789f_495c1b85();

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

ALTER TABLE ONLY public.library_book
    ADD CONSTRAINT library_book_writer_id_4df7949e_fk_library_writer_id FOREIGN KEY (writer_id) REFERENCES public.library_writer(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_author
    ADD CONSTRAINT reports_author_team_id_7594850b_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_exportlink
    ADD CONSTRAINT reports_exportlink_made_by_id_b947f6df_fk_auth_user_id FOREIGN KEY (made_by_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_exportlink
    ADD CONSTRAINT reports_exportlink_membership_id_972908ea_fk_reports_m FOREIGN KEY (membership_id) REFERENCES public.reports_membership(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_exportlink
    ADD CONSTRAINT reports_exportlink_team_id_d8f5f3e0_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_importchoices
    ADD CONSTRAINT reports_importchoices_team_id_7fb0de2e_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_invited_by_id_b7b01b6f_fk_auth_user_id FOREIGN KEY (invited_by_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_team_id_e2aae8cd_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_invitation
    ADD CONSTRAINT reports_invitation_used_by_id_cd62ccfa_fk_auth_user_id FOREIGN KEY (used_by_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_team_id_cc43f3ad_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_membership
    ADD CONSTRAINT reports_membership_user_id_e199f9c0_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_report_author_id_5df43df6_fk_reports_author_id FOREIGN KEY (author_id) REFERENCES public.reports_author(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_report
    ADD CONSTRAINT reports_report_subject_id_bb14b8f2_fk_reports_subject_id FOREIGN KEY (subject_id) REFERENCES public.reports_subject(id) DEFERRABLE INITIALLY DEFERRED;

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

ALTER TABLE ONLY public.reports_subject
    ADD CONSTRAINT reports_subject_team_id_526cc282_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_tag
    ADD CONSTRAINT reports_tag_team_id_6f9afd77_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_template
    ADD CONSTRAINT reports_template_team_id_a4ad05ff_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_templatesection
    ADD CONSTRAINT reports_templatesect_template_id_769f083f_fk_reports_t FOREIGN KEY (template_id) REFERENCES public.reports_template(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_origin_id_4055e05e_fk_reports_upload_id FOREIGN KEY (origin_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_team_id_0bdc2199_fk_reports_team_id FOREIGN KEY (team_id) REFERENCES public.reports_team(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_undone_by_id_01100ae0_fk_auth_user_id FOREIGN KEY (undone_by_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_upload
    ADD CONSTRAINT reports_upload_user_id_d93d3bfd_fk_auth_user_id FOREIGN KEY (user_id) REFERENCES public.auth_user(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadbatch
    ADD CONSTRAINT reports_uploadbatch_upload_id_881858ad_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadchunk
    ADD CONSTRAINT reports_uploadchunk_upload_id_51bcac4d_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadjournal
    ADD CONSTRAINT reports_uploadjournal_upload_id_e2c1a55b_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE ONLY public.reports_uploadrejects
    ADD CONSTRAINT reports_uploadrejects_upload_id_fc4d6416_fk_reports_upload_id FOREIGN KEY (upload_id) REFERENCES public.reports_upload(id) DEFERRABLE INITIALLY DEFERRED;

REVOKE ALL ON FUNCTION public.flatten_blurb_f5483588_495c1b85() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_blurb_f5483588_e5603e93() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatbook_109ee100_495c1b85() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatbook_109ee100_54db0397() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatbook_109ee100_74aaa4f0() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_0a384775() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_11fb4faf() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_6f8b46ce() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_7c2df645() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_b21b62b4() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_flatreport_309d90d8_df803da2() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlyauthors_73214894_6812ac49() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlyauthors_73214894_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlyresults_2a646be4_3deebf35() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlyresults_2a646be4_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlysections_acd37337_40816c79() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlysections_acd37337_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlysections_acd37337_df803da2() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlytags_69b5a1a6_7323385a() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_monthlytags_69b5a1a6_b06dab2e() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_shelf_fe77789f_0a29b40c() FROM PUBLIC;

REVOKE ALL ON FUNCTION public.flatten_shelf_fe77789f_495c1b85() FROM PUBLIC;

GRANT SELECT,UPDATE ON SEQUENCE public.flatten_wakeup TO PUBLIC;
