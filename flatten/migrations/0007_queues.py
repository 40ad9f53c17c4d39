from django.db import migrations, models

import flatten.models.outbox
from flatten.migrations._operations import Briefly, on_postgresql

FLAGS = ("flatten_wakeup_call", "flatten_wakeup_signal")
CREATE_FLAGS = ";".join(
    f"CREATE SEQUENCE {name} MINVALUE 0; GRANT SELECT, UPDATE ON SEQUENCE {name} TO PUBLIC"
    for name in FLAGS
)
MARK_DISRUPTIVE = (
    "UPDATE flatten_failure SET disruptive = true "
    "WHERE error LIKE '%, every time.' OR error LIKE '%statement timeout%'"
)
OUTBOX = {
    "kind": models.SmallIntegerField(db_default=0),
    "state": models.SmallIntegerField(db_default=0),
    "xid": flatten.models.outbox.TransactionField(null=True),
    "holder": models.TextField(db_default=""),
    "outages": models.IntegerField(db_default=0),
    "error": models.TextField(db_default=""),
}
UNUSED = ("calls_worked_at", "next_probe_at", "failed_probes", "probe_error")


class Migration(migrations.Migration):
    """Entries that are pending move to their new queues when their triggers are replaced."""

    atomic = False

    dependencies = [("flatten", "0006_day")]

    operations = [
        *(Briefly(migrations.AddField("outbox", name, field)) for name, field in OUTBOX.items()),
        Briefly(
            migrations.AddIndex(
                "outbox",
                models.Index(
                    fields=["table", "step", "state", "lane", "kind", "created_at"],
                    name="flatten_outbox_queues",
                ),
            )
        ),
        Briefly(migrations.RemoveIndex("outbox", "flatten_outbox_lanes")),
        Briefly(migrations.AddField("table", "upstream", models.JSONField(db_default=[]))),
        Briefly(migrations.AddField("table", "signalled", models.BooleanField(db_default=False))),
        # The columns stay, as processes that still run the last release read them in each status.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField("table", name) for name in UNUSED]
        ),
        Briefly(
            migrations.AddField("failure", "disruptive", models.BooleanField(db_default=False))
        ),
        migrations.RunPython(on_postgresql(MARK_DISRUPTIVE), migrations.RunPython.noop),
        migrations.RunPython(
            on_postgresql(CREATE_FLAGS), on_postgresql(f"DROP SEQUENCE {', '.join(FLAGS)}")
        ),
    ]
