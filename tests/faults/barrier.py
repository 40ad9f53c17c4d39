"""Holds a batch in the middle of its statement, after it has written a chosen flat row."""

from tests.faults.database import query
from tests.processes import wait_until

# It polls a sequence, which no snapshot hides. Waiting for a lock would run into the lock timeout.
INSTALL = """
    CREATE TABLE barrier (report_id bigint);
    CREATE SEQUENCE barrier_is_down MINVALUE 0 OWNED BY barrier.report_id;
    CREATE FUNCTION barrier() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      WHILE EXISTS (SELECT FROM barrier WHERE report_id = NEW.report_id)
        AND (SELECT last_value FROM barrier_is_down) = 1
      LOOP
        PERFORM pg_sleep(0.05);
      END LOOP;
      RETURN NULL;
    END $$;
    CREATE TRIGGER barrier AFTER INSERT OR UPDATE ON reports_flatreport
    FOR EACH ROW EXECUTE FUNCTION barrier()
"""
HOLDERS = """
    SELECT pid FROM pg_locks WHERE relation = 'barrier'::regclass AND pid <> pg_backend_pid()
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
SLEEPERS = """
    SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'
"""


class Barrier:
    def __enter__(self):
        query(INSTALL)
        return self

    def __exit__(self, *exception):
        query(f"SELECT pg_terminate_backend(pid) FROM ({HOLDERS}) AS holders")
        query("DROP FUNCTION barrier CASCADE; DROP TABLE barrier")

    def hold(self, *reports):
        query("INSERT INTO barrier SELECT unnest(%s)", [report.pk for report in reports])
        query("SELECT setval('barrier_is_down', 1)")

    def wait(self, batches=1):
        """Returns the server processes of the batches, once that many are held."""
        return wait_until(lambda: len(held := query(SLEEPERS)) == batches and sorted(held), 60)

    def is_empty(self):
        """Whether every transaction that came to the barrier has ended."""
        return not query(HOLDERS)

    def release(self):
        query("DELETE FROM barrier; SELECT setval('barrier_is_down', 0)")
