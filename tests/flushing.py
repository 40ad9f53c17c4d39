"""Empties the database after a transactional test, but leaves the flat tables installed and built.

Django's own flush has them all installed and built again, which takes longer than most tests do.
"""

from django.db import connection, transaction

from flatten.apps import install_triggers
from flatten.capture import workspace
from flatten.models.tables import Table, Verification

KEPT = {"flatten_table", "django_content_type", "auth_permission"}
INSTALLATION = {
    "label",
    "definition",
    "digest",
    "shape",
    "stamps",
    "key_type",
    "swapped",
    "day",
    "upstream",
}
WRITTEN = "SELECT name FROM unnest(%s) AS name WHERE pg_relation_size(name::regclass) > 0"


def flush():
    tables = set(connection.introspection.django_table_names(True, include_views=False)) - KEPT
    tables.update(workspace.tables_of("default", "public", None))
    fields = [field for field in Table._meta.fields if field.name not in INSTALLATION]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(WRITTEN, [list(map(connection.ops.quote_name, tables))])
        if written := [name for (name,) in cursor.fetchall()]:
            cursor.execute(f"TRUNCATE {', '.join(written)} CASCADE")
        cursor.execute("DELETE FROM flatten_outbox")  # The rebuilds that truncating has queued.
        Table.objects.update(**{field.name: field.get_default() for field in fields})
        Verification.objects.bulk_create(Verification(each.label) for each in Table.objects.all())
    install_triggers("default", verbosity=0)
