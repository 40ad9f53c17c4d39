"""The upgrade that gives stored reports their template."""

from importlib import import_module

import pytest
from django.db import connection

from reports.models import Report

AUDIT, DRILL = ("Roof", "Pipes"), ("Alarm", "Exits")


@pytest.fixture
def template(team):
    def make(name, sections, team=team):
        made = team.templates.create(name=name)
        for position, section in enumerate(sections):
            made.sections.create(name=section, position=position)
        return made.pk

    return make


@pytest.fixture
def stored(make_report):
    def make(subject, sections, via="form"):
        report = make_report(subject=subject, sections=[(name, "1") for name in sections])
        report.revisions.create(who="ada", via=via)
        return report

    return make


def kinds_after_upgrade(*reports):
    upgrade = import_module("reports.migrations.0019_kinds_of_stored_reports")
    with connection.cursor() as cursor:
        for _ in range(2):  # It is not atomic, so it may be run again.
            cursor.execute(upgrade.FIND_TEMPLATES)
    return [Report.objects.get(pk=report.pk).template_id for report in reports]


def test_a_typed_report_gets_the_one_template_that_it_matches(template, stored, other_team):
    audit, drill = template("Audit", AUDIT), template("Drill", DRILL)
    template("Their audit", AUDIT, other_team)
    template("Theirs alone", ["Doors"], other_team)
    template("Spring", ["Lawn"]), template("Autumn", ["Lawn"])
    reports = [stored("Mill", each) for each in (AUDIT, DRILL, ["Doors"], ["Lawn"], [])]

    assert kinds_after_upgrade(*reports, stored(None, AUDIT)) == [
        *(audit, drill, None, None, None),
        audit,
    ]


@pytest.mark.parametrize(
    ("sections", "via"),
    [((*AUDIT, "Yard"), "form"), (AUDIT[:1], "form"), (AUDIT[::-1], "form"), (AUDIT, "import")],
)
def test_no_result_comes_to_be_compared_across_a_doubtful_one(template, stored, sections, via):
    audit, drill = template("Audit", AUDIT), template("Drill", DRILL)
    series = stored("Mill", AUDIT), stored("Mill", sections, via), stored("Mill", AUDIT)
    others = stored("Mill", DRILL), stored("Depot", AUDIT)

    assert kinds_after_upgrade(*series, *others) == [None, None, None, drill, audit]
