"""The one way in which reports are written, by the form, the admin and the importer.

The caller opens a transaction, locks the reports that it changes, and reads them with
`ReportState.load`. `write` then takes a fixed number of statements, however many reports it gets.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import IntegrityError, connection

from reports.models.history import Origins, ReportState, SectionState, Via, guess_origins
from reports.models.labels import Author, Label, SectionName, Subject, Tag, key_of
from reports.models.notice import Notice
from reports.models.template import Template

# Rows travel as one JSON value, which both drivers pass on as it is.
INSERT_REPORTS = """
    INSERT INTO reports_report (
        team_id, submission, external_id, title, author_id, published_on, subject_id, pass_mark,
        comment, template_id
    )
    SELECT %(team)s, %(submission)s::uuid, r->>0, r->>1, (r->>2)::bigint, (r->>3)::date,
        (r->>4)::bigint, (r->>5)::numeric, r->>6, (r->>7)::bigint
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
    ON CONFLICT DO NOTHING
    RETURNING external_id, id
"""
UPDATE_REPORTS = """
    UPDATE reports_report
    SET external_id = r->>1, title = r->>2, published_on = (r->>4)::date, version = version + 1,
        author_id = CASE WHEN (r->>9)::boolean THEN (r->>3)::bigint ELSE author_id END,
        subject_id = CASE WHEN (r->>10)::boolean THEN (r->>5)::bigint ELSE subject_id END,
        pass_mark = (r->>6)::numeric, comment = r->>7, template_id = (r->>8)::bigint
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
    WHERE id = (r->>0)::bigint AND id = ANY(%(pks)s)
"""
INSERT_TAGS = """
    INSERT INTO reports_report_tags (report_id, tag_id)
    SELECT (r->>0)::bigint, (r->>1)::bigint FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""
# Here the rows are an object: a report's key → the names of the tags that it loses.
DELETE_TAGS = """
    DELETE FROM reports_report_tags
    WHERE report_id = ANY(%(pks)s)
      AND %(rows)s::jsonb -> report_id::text ? (SELECT name FROM reports_tag WHERE id = tag_id)
"""
SECTION_COLUMNS = ", ".join(["position", *SectionState._fields])
SECTION_VALUES = """
    (r->>1)::integer, r->>2, (r->>3)::numeric, (r->>4)::numeric, r->>5, r->>6, r->>7,
    (r->>8)::boolean, (r->>9)::boolean, r->>10, r->>11
"""
STORED_SECTIONS = f"""
    SELECT report_id, id, {SECTION_COLUMNS} FROM reports_section
    WHERE report_id = ANY(%s) ORDER BY position, id
"""
INSERT_SECTIONS = f"""
    INSERT INTO reports_section (report_id, {SECTION_COLUMNS})
    SELECT (r->>0)::bigint, {SECTION_VALUES} FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""
# An upsert is one index probe for each row, whatever the statistics would make of a join.
UPDATE_SECTIONS = f"""
    INSERT INTO reports_section (report_id, {SECTION_COLUMNS}, id)
    SELECT (r->>0)::bigint, {SECTION_VALUES}, (r->>12)::bigint
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
    ON CONFLICT (id) DO UPDATE
    SET ({SECTION_COLUMNS}) = (excluded.{SECTION_COLUMNS.replace(", ", ", excluded.")})
"""
DELETE_SECTIONS = "DELETE FROM reports_section WHERE id = ANY(%(pks)s)"
INSERT_REVISIONS = """
    INSERT INTO reports_revision (report_id, who, via, differences)
    SELECT (r->>0)::bigint, %(who)s, %(via)s, r->1 FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""

LABELS = (Author, Subject, Tag, SectionName)
BLANK = ReportState("", "", "", None, frozenset(), ())
# For each kind of label, a name as it was typed → as the team spells it.
Spellings = dict[type[Label], dict[str, str]]


class Update(NamedTuple):
    pk: int
    before: ReportState
    after: ReportState


class AlreadyStored(IntegrityError):
    """The team has a report with the id, or the submission, of one that was to be created."""


def write(
    team_id: int,
    created: Sequence[ReportState] = (),
    updated: Sequence[Update] = (),
    *,
    who: str,
    via: str,
    submission: UUID | None = None,
    origins: Origins | None = None,
) -> list[int]:
    """Writes what differs, with a revision for each report. Returns the keys of the new reports.

    A form gives a `submission` for the one report that it creates, or `origins` for the one that
    it updates.
    """
    labels = {
        model: model.named(team_id, names) for model, names in _new_names(created, updated).items()
    }
    keys = {model: {row.name: row.pk for row in rows.values()} for model, rows in labels.items()}
    spellings = {
        model: {typed: row.name for typed, row in rows.items() if typed != row.name}
        for model, rows in labels.items()
    }
    if any(spellings.values()):
        created = [_respell(state, spellings) for state in created]
        updated = [update._replace(after=_respell(update.after, spellings)) for update in updated]
        updated = [update for update in updated if update.before != update.after]

    def row(state: ReportState) -> tuple[object, ...]:
        author, subject = keys[Author].get(state.author), keys[Subject].get(state.subject)
        named = state.external_id, state.title, author, state.published_on, subject
        return *named, state.pass_mark, state.comment, state.template

    pks = dict(_run(INSERT_REPORTS, list(map(row, created)), team=team_id, submission=submission))
    if len(pks) < len(created):
        raise AlreadyStored
    new = {pks[state.external_id]: state for state in created}
    rows = [
        (pk, *row(after), before.author != after.author, before.subject != after.subject)
        for pk, before, after in updated
    ]
    _run(UPDATE_REPORTS, rows, pks=[update.pk for update in updated])

    _write_tags(new, updated, keys[Tag])
    _write_sections(new, [u for u in updated if u.before.sections != u.after.sections], origins)

    revisions: list[tuple] = [(pk,) for pk in new]
    templates = _template_names(team_id, updated)
    revisions += [(pk, old.differences(new, origins, templates)) for pk, old, new in updated]
    _run(INSERT_REVISIONS, revisions, who=who, via=str(via))
    if via in (Via.FORM, Via.ADMIN):  # An import tells nobody.
        for pk, before, after in [*(Update(pk, BLANK, new[pk]) for pk in new), *updated]:
            Notice.queue_if_failed(team_id, pk, before, after)
    return list(new)


def respelled(
    team_id: int | None, states: Sequence[ReportState], only: Callable[[str], bool] = bool
) -> list[ReportState]:
    """The states with their names as `write` would store them, to compare with stored ones."""
    spellings: Spellings = {}
    for model, every in _new_names(states, ()).items():
        names = set(filter(only, every))
        found = model.find(team_id, names) if team_id else {}
        first: dict[str, str] = {}
        spellings[model] = {
            name: found[name].name if name in found else first.setdefault(key_of(name), name)
            for name in sorted(names)
        }
    if all(typed == name for spelled in spellings.values() for typed, name in spelled.items()):
        return list(states)
    return [_respell(state, spellings) for state in states]


def _new_names(
    created: Iterable[ReportState], updated: Iterable[Update]
) -> dict[type[Label], set[str]]:
    """The names that reports gain."""
    names: dict[type[Label], set[str]] = {model: set() for model in LABELS}
    for old, new in [*((BLANK, state) for state in created), *(u[1:] for u in updated)]:
        names[Author] |= {new.author} - {old.author, ""}
        names[Subject] |= {new.subject} - {old.subject, ""}
        names[Tag] |= new.tags - old.tags
        names[SectionName] |= {s.name for s in new.sections} - {s.name for s in old.sections}
    return names


def _template_names(team_id: int, updated: Sequence[Update]) -> dict[int, str]:
    pairs = [(old.template, new.template) for _, old, new in updated]
    keys = {key for pair in pairs if pair[0] != pair[1] for key in pair if key}
    return dict(Template.objects.filter(team=team_id, pk__in=keys).values_list("pk", "name"))


def _respell(state: ReportState, spellings: Spellings) -> ReportState:
    names = spellings[SectionName]
    return state._replace(
        author=spellings[Author].get(state.author, state.author),
        subject=spellings[Subject].get(state.subject, state.subject),
        tags=frozenset(spellings[Tag].get(tag, tag) for tag in state.tags),
        sections=tuple(
            s if (name := names.get(s.name, s.name)) == s.name else s._replace(name=name)
            for s in state.sections
        ),
    )


def _write_tags(
    created: dict[int, ReportState], updated: Sequence[Update], keys: dict[str, int]
) -> None:
    lost = {pk: list(gone) for pk, old, new in updated if (gone := old.tags - new.tags)}
    _run(DELETE_TAGS, lost, pks=list(lost))
    rows = [(pk, keys[tag]) for pk, state in created.items() for tag in state.tags]
    rows += [(pk, keys[tag]) for pk, old, new in updated for tag in new.tags - old.tags]
    _run(INSERT_TAGS, rows)


def _write_sections(
    created: dict[int, ReportState], updated: Sequence[Update], origins: Origins | None
) -> None:
    added = [
        (pk, position, *section)
        for pk, state in created.items()
        for position, section in enumerate(state.sections)
    ]
    changed, removed = [], []
    stored = _stored_sections([update.pk for update in updated])
    for pk, before, after in updated:
        # A section keeps its row, by which other people's open forms know it.
        rows: dict[int | None, tuple] = dict(enumerate(stored[pk]))
        kept = guess_origins(before.sections, after.sections) if origins is None else origins
        for position, (origin, section) in enumerate(zip(kept, after.sections, strict=True)):
            if not (row := rows.pop(origin, ())):
                added.append((pk, position, *section))
            elif row[1:] != (position, *section):
                changed.append((pk, position, *section, row[0]))
        removed += [row[0] for row in rows.values()]
    _run(DELETE_SECTIONS, removed, pks=removed)
    _run(UPDATE_SECTIONS, changed)
    _run(INSERT_SECTIONS, added)


def _stored_sections(report_ids: list[int]) -> dict[int, list[tuple]]:
    """Each report's rows in order, as a key, a position and the values of a `SectionState`."""
    rows = defaultdict(list)
    if report_ids:
        with connection.cursor() as cursor:
            cursor.execute(STORED_SECTIONS, [report_ids])
            for row in cursor.fetchall():
                rows[row[0]].append(row[1:])
    return rows


def _run(sql: str, rows: list[Any] | dict[int, Any], **params: Any) -> list[Any]:
    if not rows:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, {"rows": json.dumps(rows, default=str, ensure_ascii=False), **params})
        return cursor.fetchall() if cursor.description else []
