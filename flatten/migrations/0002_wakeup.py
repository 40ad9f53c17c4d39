from django.db import migrations


def create(apps, schema_editor):
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("CREATE SEQUENCE flatten_wakeup MINVALUE 0")
        # Whoever may write to a source may wake a worker. It holds no data, only a time.
        schema_editor.execute("GRANT SELECT, UPDATE ON SEQUENCE flatten_wakeup TO PUBLIC")


def drop(apps, schema_editor):
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("DROP SEQUENCE flatten_wakeup")


class Migration(migrations.Migration):
    dependencies = [("flatten", "0001_initial")]

    operations = [migrations.RunPython(create, drop)]
