"""Text as search compares it."""

from typing import Any

from django.db import models

# ICU's root rules, so that neither case nor order depends on the database's locale.
UNICODE = "und-x-icu"

TEXT = "%(expressions)s"
# Latin letters, Korean, kana and Chinese. None of them decomposes into a leading accent.
NEVER_MARKS = r"\u0001-\u02ff\u1100-\u11ff\u3041-\u3096\u30a0-\u9fff\uac00-\ud7a3\uff61-\uff9d"
# normalize() sorts each run of accents, in quadratic time and deaf to the statement timeout. So
# whatever could be a long run is broken up while it works.
BROKEN_UP = rf"regexp_replace({TEXT}, '[^{NEVER_MARKS}]{{32}}', '\&' || chr(2), 'g')"
NORMAL = f"replace(normalize({BROKEN_UP}, NFKC), chr(2), '')"
# Normalising is the slowest step of a refresh, and text that is all ASCII does not need it.
UPPER = (
    f'CASE WHEN octet_length({TEXT}) = length({TEXT}) THEN upper({TEXT} COLLATE "C") '
    f'ELSE upper(unaccent({NORMAL}) COLLATE "{UNICODE}") COLLATE "C" END'
)


class Folded(models.Func):
    """Text without differences of case, accent, width or spacing. Voiced kana stay apart.

    Upper case rather than lower, because it also unites the two lower-case sigmas.
    """

    template = rf"regexp_replace({UPPER}, '\s\s+|[\t-\r]', ' ', 'g')"
    output_field = models.TextField()

    def as_sql(self, *args: Any, **kwargs: Any) -> Any:
        sql, params = super().as_sql(*args, **kwargs)
        return sql, tuple(params) * self.template.count(TEXT)
