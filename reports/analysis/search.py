"""Search by substring, which needs no word boundaries and so works for Japanese too."""

import re

from django.db import connection
from django.db.models import Q

from reports.models.folding import Folded

# A phrase whose quote is not closed runs to the end.
TERM = re.compile(r'"([^"]+)"?|(\S+)')


def matching(query: str) -> Q:
    """Reports that hold every word and every "quoted phrase" of the query."""
    terms = {phrase or word for phrase, word in TERM.findall(_folded(query))}
    # A query of nothing but accents folds to nothing, which would match every report.
    return Q(*[Q(search_text__contains=term) for term in sorted(terms) or [query]])


def _folded(text: str) -> str:
    """Folded by the SQL that folds the stored text, but once rather than for each row read."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT " + Folded.template % {"expressions": "%(text)s::text"}, {"text": text}
        )
        return cursor.fetchone()[0]
