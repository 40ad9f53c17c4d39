"""Why a valid form was not saved."""

from collections.abc import Sequence

from reports.entry.merging import Merge


class NotSaved(Exception):
    """Nothing was written. The message says why, to the person who pressed Save."""

    # The form's field that is at fault, if one is.
    field: str | None = None
    status = 200


class IdTaken(NotSaved):
    field = "external_id"

    def __init__(self) -> None:
        super().__init__("Another report of this team already has this id.")


class NameTaken(NotSaved):
    field = "name"

    def __init__(self) -> None:
        super().__init__("Another template of this team already has this name.")


class Conflict(NotSaved):
    status = 409

    def __init__(self, noun: str, merge: Merge, changes: Sequence[tuple[str, str]]) -> None:
        super().__init__(f"Not saved yet: this {noun} changed after you opened it.")
        self.clashes = [clash.credited(changes) for clash, _ in merge.sides]


class Overtaken(NotSaved):
    """Mostly a Save that was held up on its way, and for whose answer nobody waits."""

    def __init__(self, number: int) -> None:
        super().__init__(
            "Not saved yet: this form has since been saved from another tab. "
            "Save again to put what is below in its place."
        )
        self.number = number


class InTrash(NotSaved):
    def __init__(self) -> None:
        super().__init__(
            "This report was deleted after you opened it. "
            "Save again to restore it, with what you typed."
        )


class Gone(NotSaved):
    """Removed for good. The form starts again as a blank one's would, with what was typed."""

    status = 404

    def __init__(self, noun: str) -> None:
        super().__init__(
            f"This {noun} was deleted after you opened it, and no longer exists. "
            f"What you typed is below, and saving it makes a new {noun}."
        )
