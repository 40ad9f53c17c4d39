import django.db.models.functions.datetime
from django.db import migrations, models

import flatten.models.outbox


def tune_tables(apps, schema_editor):
    if schema_editor.connection.vendor != "postgresql":
        return
    # Queues turn over whatever their size, so vacuum goes by count.
    often = "autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000"
    schema_editor.execute(
        f"ALTER TABLE flatten_outbox SET ({often}, toast.autovacuum_vacuum_threshold = 100)"
    )
    schema_editor.execute("ALTER TABLE flatten_outbox ALTER keys SET STORAGE EXTERNAL")
    schema_editor.execute(f"ALTER TABLE flatten_tally SET ({often})")
    schema_editor.execute(f"ALTER TABLE flatten_keylock SET UNLOGGED, SET ({often})")


def remove_triggers(apps, schema_editor):
    """They write to the outbox, so every write to a source would fail without it."""
    from flatten.capture.removal import drop_all

    drop_all(schema_editor.connection.alias, keep=set())


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("what", models.TextField()),
                ("who", models.TextField()),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("dead letters", "Dead Letters"),
                            ("lag", "Lag"),
                            ("drift", "Drift"),
                        ]
                    ),
                ),
                ("subject", models.TextField()),
                ("body", models.TextField()),
                ("keys", models.JSONField(default=list)),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), null=True
                    ),
                ),
                ("signalled", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="KeyLock",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("label", models.TextField(primary_key=True, serialize=False)),
                ("definition", models.TextField(default="")),
                ("shape", models.TextField(default="")),
                ("stamps", models.JSONField(default=dict)),
                ("key_type", models.TextField(default="")),
                ("swapped", models.JSONField(default=dict)),
                ("swapping_until", models.DateTimeField(null=True)),
                ("paused", models.BooleanField(default=False)),
                ("lagging", models.BooleanField(default=False)),
                ("rebuild_size", models.BigIntegerField(default=0)),
                ("worker_seen_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "flat table",
                "permissions": (
                    ("operate_table", "Can retry, rebuild, pause and resume flat tables"),
                ),
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Verification",
            fields=[
                ("table", models.TextField(primary_key=True, serialize=False)),
                (
                    "started_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("running", models.BooleanField(default=False)),
                ("after", models.TextField(null=True)),
                ("drift", models.BigIntegerField(default=0)),
                ("examples", models.JSONField(default=list)),
                ("finished_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("key", models.TextField()),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("history", models.JSONField(default=list)),
                ("error", models.TextField()),
                ("first_failed_at", models.DateTimeField()),
                ("failed_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(null=True)),
                ("dead_at", models.DateTimeField(null=True)),
                ("alerted", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "dead letter or retrying row",
                "verbose_name_plural": "dead letters and retrying rows",
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["table", "due_at"], name="flatten_failure_due"),
                    models.Index(
                        condition=models.Q(("alerted", False), ("dead_at__isnull", False)),
                        fields=["table"],
                        name="flatten_failure_unalerted",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "key"), name="flatten_failure_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Outbox",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        db_default=models.Func(
                            function="gen_random_uuid", output_field=models.UUIDField()
                        ),
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("table", models.TextField()),
                ("lane", models.SmallIntegerField()),
                ("route", models.TextField()),
                ("keys", flatten.models.outbox.KeysField()),
                ("after", models.TextField(null=True)),
                ("size", models.BigIntegerField()),
                ("captured", models.BooleanField(db_default=False)),
                (
                    "created_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=["table", "lane", "created_at"], name="flatten_outbox_queue"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "span",
                    models.SmallIntegerField(
                        choices=[(0, "Batch"), (1, "Minute"), (2, "Hour"), (3, "Month")]
                    ),
                ),
                ("bucket", models.SmallIntegerField()),
                ("batches", models.BigIntegerField()),
                ("changes", models.BigIntegerField()),
                ("successes", models.BigIntegerField()),
                ("written", models.BigIntegerField()),
                ("failures", models.BigIntegerField()),
                ("retries", models.BigIntegerField()),
                ("dead_letters", models.BigIntegerField()),
                ("seconds", models.FloatField()),
                ("lag", models.FloatField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["span", "at"], name="flatten_tally_age")],
            },
        ),
        migrations.RunPython(tune_tables, remove_triggers),
    ]
