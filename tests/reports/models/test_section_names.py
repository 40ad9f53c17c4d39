"""Named sections, and the upgrade to them and to export links that stay with their labels."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from reports.models import Author, Section, Subject, TemplateSection
from reports.models.labels import SectionName


@pytest.fixture
def upgrade():
    return import_module("reports.migrations.0017_one_name_for_a_section")


def test_a_section_that_a_program_saves_is_spelled_as_its_team_does(make_report, team, other_team):
    ours = make_report(sections=[("Doors", "1"), ("doors", "2")])
    theirs = make_report(team=other_team, sections=[("DOORS", "1")])
    given = team.templates.create(name="Audit").sections.create(name=" doors")

    assert [s.name for s in (*ours.sections.all(), given)] == ["Doors"] * 3
    assert theirs.sections.get().name == "DOORS"
    assert SectionName.objects.get(team=team).name == "Doors"


def test_the_upgrade_unites_spellings_and_keeps_every_score(team, other_team, upgrade):
    def stored(team, *names, **fields):
        report = team.reports.create(external_id=Section.objects.count(), title="A", **fields)
        Section.objects.bulk_create(
            Section(report=report, name=name, score=score, position=score)
            for score, name in enumerate(names)
        )
        return report

    usual, both = stored(team, "Roof", "Rôof"), stored(team, "roof", "Roof", "Fire  exit")
    deleted, theirs = stored(team, "ROOF", deleted_at=timezone.now()), stored(other_team, "roof")
    template = team.templates.create(name="Audit")
    TemplateSection.objects.bulk_create([TemplateSection(template=template, name="rOOf")])
    scores = list(Section.objects.order_by("pk").values_list("pk", "report", "score"))

    for _ in range(2):  # It is not atomic, so it may be run again.
        upgrade.name_sections(apps, None)

    assert list(Section.objects.order_by("pk").values_list("pk", "report", "score")) == scores
    assert [[s.name for s in r.sections.all()] for r in (usual, both, deleted, theirs)] == [
        ["Roof", "Rôof"],
        ["Roof", "Roof", "Fire  exit"],
        ["Roof"],
        ["roof"],
    ]
    assert template.sections.get().name == "Roof"
    assert both.revisions.get().differences == [["Name of “Roof”", "roof", "Roof"]]
    assert not usual.revisions.exists()
    assert SectionName.find(team.pk, ["fire exit"])["fire exit"].name == "Fire  exit"


def test_the_upgrade_ties_a_link_to_what_its_names_mean(team, other_team, owner, upgrade):
    Subject.named(other_team.pk, ["Beta"])
    beta, author = Subject.named(team.pk, ["Beta"])["Beta"], Author.named(team.pk, ["José"])["José"]
    beta.name = "Gamma"
    beta.save()
    tag = team.tags.create(name="a")
    query = "subject=beta&author=jose&tag=A%3Blater&q=roof&rows=wide&format=csv"
    link = team.export_links.create(name="Board", query=query, digest="1", made_by=owner)

    upgrade.tie_links(apps, None)

    link.refresh_from_db()
    later = team.tags.get(name="later")
    assert link.labels == {"subject": [beta.pk], "author": [author.pk], "tag": [tag.pk, later.pk]}
    assert link.query == query
