from django.db import migrations, models

from flatten.migrations._operations import Briefly, on_postgresql

MAY_READ = """
CREATE OR REPLACE FUNCTION flatten_may_read(tables text[]) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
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
END $$
"""


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("flatten", "0002_wakeup")]

    operations = [
        Briefly(migrations.AddField("outbox", "strikes", models.SmallIntegerField(db_default=0))),
        Briefly(migrations.AddField("table", "repairs", models.IntegerField(db_default=0))),
        Briefly(migrations.AddField("table", "repair_at", models.DateTimeField(null=True))),
        migrations.AddField("alert", "error", models.TextField(db_default="")),
        migrations.AddIndex(
            "failure",
            models.Index(
                condition=models.Q(dead_at=None),
                fields=["table", "first_failed_at"],
                name="flatten_failure_retrying",
            ),
        ),
        migrations.RunPython(
            on_postgresql(MAY_READ), on_postgresql("DROP FUNCTION IF EXISTS flatten_may_read")
        ),
    ]
