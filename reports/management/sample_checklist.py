"""A made-up checklist in use: its schedule, the last walk at each site, and their follow-ups."""

from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple
from uuid import uuid4

from reports.entry import saving
from reports.follow_ups import changes
from reports.management import sample_photos as drawn
from reports.management.samples import AUTHORS
from reports.models import Membership, ReportState, Section, SectionState, Subject, Template, Via
from reports.models.checklist import checked
from reports.models.template import TemplateState
from reports.photos import keeping

NAME = "Safety walk"
PASS_MARK = Decimal(80)
DAYS = 30
YES, NO = "Yes=1;No=0", "Yes=0;No=1"
ITEMS = (
    SectionState(
        "Fire exit clear",
        answers=YES,
        critical=True,
        required=True,
        heading="Fire",
        guidance="Walk the whole route, and open the door.",
    ),
    SectionState("Extinguishers in date", answers=YES, required=True),
    SectionState("Alarm tested this week", answers=f"{YES};N/A="),
    SectionState("Signs of pests", answers=NO, critical=True, required=True, heading="Premises"),
    SectionState("Floors dry and clear", answers="Good=2;Fair=1;Poor=0", required=True),
    SectionState("First aid kit stocked", answers=YES),
)
USUAL_ANSWERS = ("Yes", "Yes", "Yes", "No", "Good", "Yes")


class Finding(NamedTuple):
    item: int
    answer: str
    notes: str
    task: str
    # In days after the walk.
    due: int
    closed: int | None = None
    note: str = ""
    photo: drawn.Scene | None = None
    closing_photo: drawn.Scene | None = None


# Each site, how many days ago it was walked, and what was found.
WALKS: dict[str, tuple[int, *tuple[Finding, ...]]] = {
    "Pier Fish Bar": (
        41,
        Finding(
            0,
            "No",
            "Boxes stacked against the door.",
            "Move the boxes to the store",
            2,
            photo=drawn.blocked_exit,
        ),
        Finding(
            4,
            "Fair",
            "Wet by the sink.",
            "Mend the leak under the sink",
            7,
            5,
            "New washer.",
            drawn.leaking_sink,
            drawn.dry_sink,
        ),
    ),
    "Old Mill Inn": (30, Finding(5, "No", "No plasters.", "Restock the kit", 7, 2, "Restocked.")),
    "Dune Hotel": (12, Finding(1, "No", "Two ran out in spring.", "Book a service", 21)),
    "Station Bakery": (9,),
    "Harbour Café": (2,),
}


def load(owner: Membership, today: date) -> None:
    team = owner.team
    template = Template(team=team)
    template.store(TemplateState(NAME, PASS_MARK, tuple(map(checked, ITEMS))), who="")
    template.schedules.create(days=DAYS).subjects.set(Subject.named(team.pk, WALKS).values())
    for number, (site, (age, *findings)) in enumerate(WALKS.items(), 1):
        day = today - timedelta(days=age)
        items = [i._replace(answer=a) for i, a in zip(ITEMS, USUAL_ANSWERS, strict=True)]
        for finding in findings:
            items[finding.item] = ITEMS[finding.item]._replace(
                answer=finding.answer, notes=finding.notes
            )
        state = ReportState(
            external_id=f"S-{number:04}",
            title=f"{NAME}, {site}",
            author=AUTHORS[number],
            published_on=day,
            tags=frozenset(),
            sections=tuple(map(checked, items)),
            subject=site,
            pass_mark=PASS_MARK,
            template=template.pk,
        )
        report = team.reports.get(pk=saving.create(team, state, uuid4(), who="", via=Via.IMPORT))
        for finding in findings:
            _follow_up(report.sections.get(position=finding.item), finding, owner, day)


def _follow_up(section: Section, finding: Finding, owner: Membership, day: date) -> None:
    terms = changes.Terms(finding.task, owner, day + timedelta(days=finding.due))
    follow_up = changes.make(section.report, section, terms, who=owner.name)
    if finding.closed is not None:
        changes.close(follow_up, finding.note, who=owner.name)
        follow_up.closed_on = day + timedelta(days=finding.closed)
    follow_up.made_on = day
    follow_up.save()
    _photo(section, finding.photo, section_id=section.pk, section_name=section.name)
    _photo(section, finding.closing_photo, follow_up=follow_up)


def _photo(section: Section, scene: drawn.Scene | None, **place: object) -> None:
    if scene:
        team = section.report.team
        photo = keeping.upload(team, drawn.jpeg(scene), who="")
        keeping.attach(team.pk, [photo.pk], report_id=section.report_id, **place)
