from django.db import migrations

from flatten.migrations._operations import on_postgresql

# Lets a query fail for one row, in words. As it is STRICT, it does nothing for NULL.
CREATE = """
CREATE OR REPLACE FUNCTION flatten_fail(message text) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE
AS $$ BEGIN RAISE data_exception USING MESSAGE = message; END $$
"""
DROP = "DROP FUNCTION IF EXISTS flatten_fail(text)"


class Migration(migrations.Migration):
    dependencies = [("flatten", "0007_queues")]

    operations = [migrations.RunPython(on_postgresql(CREATE), on_postgresql(DROP))]
