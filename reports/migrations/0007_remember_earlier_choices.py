from django.db import migrations


def remember(apps, schema_editor):
    """So that a file imported before is offered the same columns, and finds the same reports."""
    alias = schema_editor.connection.alias
    done = apps.get_model("reports", "Upload").objects.using(alias).filter(state="done")
    latest = {
        (team_id, tuple(sorted(header))): options
        for team_id, header, options in done.order_by("pk").values_list("team", "header", "options")
    }
    choices = apps.get_model("reports", "ImportChoices")
    choices.objects.using(alias).bulk_create(
        choices(team_id=team_id, headings=list(headings), options=options)
        for (team_id, headings), options in latest.items()
    )


class Migration(migrations.Migration):
    dependencies = [("reports", "0006_undo_and_choices")]

    operations = [migrations.RunPython(remember, migrations.RunPython.noop)]
