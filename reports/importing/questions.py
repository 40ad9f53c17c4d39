"""What a file leaves in doubt. Nothing is imported until a person has answered."""

from dataclasses import dataclass, field

from reports.importing.refusal import FileRefused


@dataclass(frozen=True)
class Question:
    # The field of `Options` that answers it.
    option: str
    text: str
    # Each value that the option could take → what it means for this file.
    answers: dict[str, str] = field(default_factory=dict)
    # Whether more rows of the same file could still answer it.
    provisional: bool = False
    # For the option `words`: those that need a worth.
    words: list[str] = field(default_factory=list)


class Unanswered(FileRefused):
    def __init__(self, questions: list[Question]) -> None:
        super().__init__(" ".join(q.text for q in questions), questions[0].option)
        self.questions = questions


def ask(*questions: Question | None) -> None:
    """Raises `Unanswered` with the first question about each option, if there is any."""
    first: dict[str, Question] = {}
    for question in filter(None, questions):
        first.setdefault(question.option, question)
    if first:
        raise Unanswered(list(first.values()))
