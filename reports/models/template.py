from django.db import models

from reports import limits
from reports.models.report import Heading, pass_mark_field
from reports.models.team import Team


class Template(models.Model):
    """The sections and pass mark that a new report starts with. It takes a copy, and no link."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="templates", db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    pass_mark = pass_mark_field()

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(fields=["team", "name"], name="reports_template_unique_name"),
        )

    def __str__(self) -> str:
        return self.name


class TemplateSection(Heading):
    template = models.ForeignKey(Template, models.CASCADE, related_name="sections")
