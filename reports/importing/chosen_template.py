"""What the template that a person chose gives to an import."""

from dataclasses import replace

from reports.importing.files.cells import quoted
from reports.importing.files.exports import CHECKLIST
from reports.importing.files.headings import fold
from reports.importing.options import Options
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.models import ReportState, SectionState, Template


class ChosenTemplate:
    """Without a name, it gives nothing."""

    def __init__(self, team_id: int | None, name: str) -> None:
        self.pk, self.pass_mark, self.sections = None, None, tuple[SectionState, ...]()
        if name:
            template = _named(team_id, name)
            self.pk, (_, self.pass_mark, self.sections) = template.pk, template.load_with_keys()[0]
        # The sections of which it says more than a maximum, so that it is a checklist.
        self.listed = {
            fold(s.name): s for s in self.sections if any(getattr(s, part) for part in CHECKLIST)
        }

    def with_its_sections(self, header: list[str], options: Options) -> Options:
        """Unless others were chosen, the score columns are those headed as its sections."""
        if not self.pk:
            return options
        own, found = {fold(s.name) for s in self.sections}, ColumnMap(header, options)
        if (
            options.sections
            and own.isdisjoint(map(fold, options.sections))
            and self.pass_mark is None
        ):
            name = quoted(options.template)
            raise FileRefused(f"The template {name} has none of the score columns.", "template")
        if found.wide or "section" in {*found.places, *options.fixed}:
            return options
        return replace(options, sections=[name for name in found.left_out if fold(name) in own])

    def applied(self, state: ReportState) -> ReportState:
        """Each section gets its own copy of what the template says about it."""
        if not self.pk:
            return state
        sections = (
            SectionState(*s[:5], *self.listed.get(fold(s.name), s)[5:]) for s in state.sections
        )
        pass_mark = self.pass_mark if state.pass_mark is None else state.pass_mark
        return state._replace(template=self.pk, pass_mark=pass_mark, sections=tuple(sections))


def _named(team_id: int | None, name: str) -> Template:
    templates = {t.name: t for t in Template.objects.filter(team_id=team_id or 0)}
    template = templates.get(name) or {fold(n): t for n, t in templates.items()}.get(fold(name))
    if not template:
        others = ", ".join(map(quoted, templates)) or "none"
        raise FileRefused(f"The team has no template {quoted(name)}. It has {others}.", "template")
    return template
