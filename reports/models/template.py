from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db import models, transaction

from reports import limits
from reports.models.history import SectionState, guess_origins, section_differences
from reports.models.labels import SectionName
from reports.models.report import BaseSection, pass_mark_field
from reports.models.team import Team

# The values of a `SectionState` that a template gives. The others are a report's findings.
GIVEN = ("name", "max_score", "answers", "critical", "required", "heading", "guidance")


class TemplateState(NamedTuple):
    name: str
    pass_mark: Decimal | None
    sections: tuple[SectionState, ...]


class Template(models.Model):
    """The sections and pass mark that a new report starts with. The report takes a copy."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="templates", db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    pass_mark = pass_mark_field()
    # Names the blank form that made the template, so that its next Save finds it.
    submission = models.UUIDField(null=True, editable=False)
    # Pairs of what was changed and who changed it last, the latest first, for a clash to name them.
    changed_by = models.JSONField(default=list, db_default=[], editable=False)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(fields=["team", "name"], name="reports_template_unique_name"),
        )

    def __str__(self) -> str:
        return self.name

    def load_with_keys(self) -> tuple[TemplateState, list[int]]:
        rows = list(self.sections.all()) if self.pk else []
        sections = tuple(SectionState(**{n: getattr(row, n) for n in GIVEN}) for row in rows)
        return TemplateState(self.name, self.pass_mark, sections), [row.pk for row in rows]

    @transaction.atomic
    def store(
        self, state: TemplateState, *, who: str, origins: Sequence[int | None] | None = None
    ) -> None:
        """The caller locks a stored template first. Raises `IntegrityError` for a name in use.

        Sections keep their keys, by which other people's open forms know them.
        """
        before, keys = self.load_with_keys()
        spelled = SectionName.named(self.team_id, [section.name for section in state.sections])
        sections = tuple(s._replace(name=spelled[s.name].name) for s in state.sections)
        if origins is None:
            origins = guess_origins(before.sections, sections)
        if self.pk:
            changed = [row[0] for row in section_differences(before.sections, sections, origins)]
            changed += ["Name"] * (before.name != state.name)
            changed += ["Pass mark"] * (before.pass_mark != state.pass_mark)
            earlier = [pair for pair in self.changed_by if pair[0] not in changed]
            self.changed_by = [*([what, who] for what in changed), *earlier]
        self.name, self.pass_mark = state.name, state.pass_mark
        self.save()
        self.sections.all().delete()
        TemplateSection.objects.bulk_create(
            TemplateSection(
                pk=None if origin is None else keys[origin],
                template=self,
                position=position,
                **{name: getattr(section, name) for name in GIVEN},
            )
            for position, (origin, section) in enumerate(zip(origins, sections, strict=True))
        )


class TemplateSection(BaseSection):
    template = models.ForeignKey(Template, models.CASCADE, related_name="sections")

    @property
    def team_id(self) -> int:
        return self.template.team_id
