from django.db import migrations, models

from flatten.migrations._operations import Briefly, on_postgresql

# What a value adds to a running sum: a type in which subtracting it again is exact, or NULL if
# it cannot be subtracted.
ADDENDS = {
    "smallint": ("smallint", "$1"),
    "integer": ("integer", "$1"),
    "bigint": ("bigint", "$1"),
    "numeric": ("numeric", "CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1 END"),
    "real": (
        "numeric",
        "CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1::text::numeric END",
    ),
    "float8": (
        "numeric",
        "CASE WHEN $1 > '-Infinity' AND $1 < 'Infinity' THEN $1::text::numeric END",
    ),
    "interval": ("interval", "CASE WHEN isfinite($1) THEN $1 END"),
}
CREATE = ";".join(
    f"CREATE OR REPLACE FUNCTION flatten_addend({given}) RETURNS {result} "
    f"LANGUAGE sql STABLE PARALLEL SAFE AS $$ SELECT {body} $$"
    for given, (result, body) in ADDENDS.items()
)
DROP = ";".join(f"DROP FUNCTION IF EXISTS flatten_addend({given})" for given in ADDENDS)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("flatten", "0003_suspects_and_repairs")]

    operations = [
        Briefly(migrations.AddField("outbox", "step", models.SmallIntegerField(db_default=0))),
        Briefly(
            migrations.AddIndex(
                "outbox",
                models.Index(
                    fields=["table", "step", "lane", "created_at"], name="flatten_outbox_lanes"
                ),
            )
        ),
        Briefly(migrations.RemoveIndex("outbox", "flatten_outbox_queue")),
        Briefly(migrations.AddField("table", "digest", models.TextField(db_default=""))),
        migrations.AddField("verification", "step", models.SmallIntegerField(db_default=0)),
        migrations.AddField("failure", "step", models.SmallIntegerField(db_default=0)),
        migrations.AddField("failure", "name", models.TextField(db_default="")),
        migrations.AddConstraint(
            "failure",
            models.UniqueConstraint(fields=("table", "key", "step"), name="flatten_failure_of_key"),
        ),
        migrations.RemoveConstraint("failure", "flatten_failure_key"),
        migrations.RunPython(on_postgresql(CREATE), on_postgresql(DROP)),
    ]
