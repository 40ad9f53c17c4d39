"""Saving one template from its form."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from reports.entry.forms.fields import check_section_count
from reports.entry.merging import Edit, Merge
from reports.entry.receipts import Attempt
from reports.entry.refusals import Conflict, Gone, NameTaken, NotSaved
from reports.entry.saving import respelled
from reports.entry.versions import Opened, Version
from reports.models import Team, Template, writing


def version_of(template: Template) -> Version:
    return Version(*template.load_with_keys())


@transaction.atomic
def save(team: Team, pk: int | None, edit: Edit, attempt: Attempt, who: str) -> tuple[str, bool]:
    """Returns the template's name, and whether it also holds changes that the form did not show."""
    edit = attempt.resume(edit)
    sought = {"submission": attempt.stamp} if pk is None else {"pk": pk}
    template = team.templates.select_for_update(no_key=True).filter(**sought).first()
    try:
        if template:
            merge = _merged(template, edit)
            template.store(merge.state, who=who, origins=merge.origins)
            attempt.record(merge.as_saved(template.load_with_keys()[1]))
            return template.name, merge.holds_theirs
        if pk is not None or edit.opened.own:
            raise Gone("template")
        template = Template(team=team, submission=attempt.stamp)
        template.store(edit.typed.state, who=who)
        attempt.record(Opened.of(version_of(template)))
        return template.name, False
    except IntegrityError:
        raise NameTaken from None


def _merged(template: Template, edit: Edit) -> Merge:
    typed = edit.typed.state
    named = respelled(
        template.team_id, writing.BLANK._replace(sections=typed.sections), edit.opened
    )
    edit = edit._replace(typed=edit.typed._replace(state=typed._replace(sections=named.sections)))
    merge = Merge(edit, version_of(template))
    if not merge.settled:
        raise Conflict("template", merge, template.changed_by)
    try:
        check_section_count(len(merge.state.sections))
    except ValidationError as error:
        raise NotSaved(f"Others have added to this template meanwhile. {error.message}") from None
    return merge
