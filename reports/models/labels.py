"""Authors, subjects, tags and section names: what a team's reports share."""

from collections.abc import Iterable
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.validators import RegexValidator
from django.db import connection, models, transaction
from django.db.models import F, Func, Value

from reports import limits
from reports.models.team import Team
from reports.text import tidy

TAG_SEPARATOR = ";"
EXACT = "SELECT id, name FROM {table} WHERE team_id = %s AND name = ANY(%s) ORDER BY id {lock}"
NEAR = """
    SELECT id, name, key, former_keys FROM {table}
    WHERE team_id = %(team)s AND (key = ANY(%(keys)s) OR former_keys && %(keys)s::text[])
    ORDER BY id {lock}
"""


def key_of(name: str) -> str:
    """Names that differ only in case or spacing are one name. Accents tell names apart."""
    return " ".join(tidy(name).lower().split())


class Label(models.Model):
    """Made the first time that someone types its name, and spelled as it was typed then."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="%(class)ss", db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Null in a row that SQL inserted without it, which only its exact name finds.
    key = models.TextField(null=True, editable=False)  # noqa: DJ001
    # Of its earlier names, and of labels merged into it. Typing one of those still means this one.
    former_keys = ArrayField(models.TextField(), default=list, db_default=[], editable=False)

    class Meta:
        abstract = True
        constraints = (
            models.UniqueConstraint(fields=["team", "name"], name="reports_%(class)s_unique_name"),
            models.UniqueConstraint(fields=["team", "key"], name="reports_%(class)s_unique_key"),
        )
        indexes = (GinIndex(fields=["former_keys"], name="reports_%(class)s_former_keys"),)

    def __str__(self) -> str:
        # A list that spans teams annotates `team_name`, to tell namesakes apart.
        return f"{self.name} ({self.team_name})" if hasattr(self, "team_name") else self.name

    @transaction.atomic
    def save(self, **kwargs: Any) -> None:
        """Remembers the name that it had, and takes the new one from any label that had it once."""
        key = key_of(self.name)
        self.former_keys = sorted({*self.former_keys, self.key or key} - {key})
        self.key = key
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = {*kwargs["update_fields"], "key", "former_keys"}
        super().save(**kwargs)
        others = type(self)._default_manager.filter(team_id=self.team_id).exclude(pk=self.pk)
        others.filter(former_keys__contains=[key]).update(
            former_keys=Func(F("former_keys"), Value(key), function="array_remove")
        )

    @classmethod
    def find(cls, team_id: int, names: Iterable[str], *, hold: bool = False) -> dict[str, Self]:
        """The label that each name means. A name that is new to the team is left out.

        With `hold`, nobody can rename, merge or delete those labels until this transaction ends.
        """
        wanted = set(names)
        if not wanted:
            return {}
        parts = {"table": cls._meta.db_table, "lock": "FOR KEY SHARE" * hold}
        # Every save comes this way, and the ORM would take longer than the database does.
        with connection.cursor() as cursor:
            cursor.execute(EXACT.format(**parts), [team_id, list(wanted)])
            found = {row[1]: cls.from_db(connection.alias, ["id", "name"], row) for row in cursor}
        if keys := {name: key_of(name) for name in wanted - found.keys()}:
            sought = {"team": team_id, "keys": list(keys.values())}
            near = list(cls._default_manager.raw(NEAR.format(**parts), sought))
            known = {key: row for row in near for key in row.former_keys}
            known |= {row.key: row for row in near if row.key is not None}
            found |= {name: known[key] for name, key in keys.items() if key in known}
        return found

    @classmethod
    def named(cls, team_id: int, names: Iterable[str]) -> dict[str, Self]:
        """The label that each name means, after creating those that are missing. It holds them."""
        wanted = set(names)
        found = cls.find(team_id, wanted, hold=True)
        # A label that was merged while we waited for it is now another's former name.
        found |= cls.find(team_id, wanted - found.keys(), hold=True)
        # Sorted, so that two writers who bring the same new names cannot deadlock.
        if missing := sorted((key_of(name), name) for name in wanted - found.keys()):
            cls._default_manager.bulk_create(
                [cls(team_id=team_id, name=name, key=key) for key, name in missing],
                ignore_conflicts=True,
            )
            found |= cls.find(team_id, [name for _, name in missing], hold=True)
        return found

    @classmethod
    def renamed(cls, team_id: int, names: Iterable[str]) -> dict[str, str]:
        """For each of these that is a former name, the name that has taken its place."""
        found = cls.find(team_id, names).items()
        return {typed: row.name for typed, row in found if key_of(typed) != key_of(row.name)}


class Author(Label):
    pass


class Subject(Label):
    """What a report is about: a site, a product, a pupil."""


class SectionName(Label):
    """How the team spells a section. Sections hold the name itself, and no key to this."""

    class Meta(Label.Meta):
        # The usual name would be too long for an index.
        indexes = (GinIndex(fields=["former_keys"], name="reports_section_former_keys"),)


class Tag(Label):
    name = models.CharField(
        max_length=limits.NAME_LENGTH,
        validators=[
            RegexValidator(
                TAG_SEPARATOR, "A tag cannot hold “;”, which separates tags.", inverse_match=True
            )
        ],
    )


# What filters, export links and the page of names call each kind.
KINDS: dict[str, type[Label]] = {
    "subject": Subject,
    "author": Author,
    "tag": Tag,
    "section": SectionName,
}
