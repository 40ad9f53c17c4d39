from collections.abc import Callable
from dataclasses import dataclass

from django import forms
from django.core.paginator import Page

from reports.analysis.filters import QueryForm


class PageForm(QueryForm):
    page = forms.IntegerField(required=False, min_value=1, max_value=10**9)

    def clean_page(self) -> int:
        return self.cleaned_data["page"] or 1


@dataclass
class SortHeading:
    label: str
    direction: str  # As aria-sort spells it; empty unless the table is sorted by this column.
    url: str

    @classmethod
    def of(cls, label: str, first: str, sort: str, url: Callable[..., str]) -> "SortHeading":
        """`first` is the sort that it gives when chosen, such as `-date`. Again reverses it."""
        name = first.removeprefix("-")
        direction = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
        second = f"-{name}" if first == name else name
        return cls(label, direction, url(sort=second if sort == first else first))


def page_links(page: Page, url: Callable[..., str]) -> list[tuple[int | str, str]]:
    """Page numbers with their links. The current page and the gaps have none."""
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
    return [
        (number, url(page=number) if isinstance(number, int) and number != page.number else "")
        for number in numbers
    ]
