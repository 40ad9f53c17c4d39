import re
import sys
import unicodedata

import pytest
from django.db import connection

from reports.models import folding


@pytest.mark.parametrize(
    ("title", "found_by", "not_found_by"),
    [
        ("Crème BRÛLÉE", ["creme brulee", "BRU\u0302LE\u0301E", "brûlée crème"], ["creme tart"]),
        ("Cafe\u0301 Straße Łódź", ["café", "STRASSE", "lodz"], ["\u0301"]),
        ("ΟΔΌΣ Привет İzmir", ["οδος", "οδοσ", "пРИВЕТ", "izmir"], ["privet"]),
        ("ＡＢＣ１２３ unit", ["abc123", "ｕｎｉｔ"], ["abc124"]),
        ("東京都の工場点検", ["工場", "点", "の", "東京\u3000点検"], ["大阪", "工点"]),
        ("ｶﾞｽ漏れ", ["ガス", "ｶﾞｽ", "カ\u3099ス"], ["カス", "ｶｽ", "カ"]),
        ("はし", ["は", "はし"], ["ば", "ぱし"]),
        ("100% a_b c\\d", ["100%", "％", "a_b", "c\\d"], ["1%0", "1_0", "c_d"]),
        ("Plain", ["lai"], ["%", "_", "\\", "'; --", "%s", '"']),
        (
            "Owner’s north wing",
            ["owner's", '"north wing"', "“NORTH WING”", '"north w'],
            ['"wing north"', '"wing north'],
        ),
    ],
)
def test_search_ignores_form_but_not_meaning(make_report, titles, title, found_by, not_found_by):
    make_report(title)
    assert [query for query in found_by + not_found_by if titles(q=query)] == found_by


def test_search_covers_every_text_of_a_report(make_report, titles):
    make_report("Other")
    report = make_report(
        "Wanted", external_id="X-77", author="Grace", tags=["urgent"], sections=[("Chimney", None)]
    )
    report.sections.update(notes="Cracked lining")
    for query in ["x-77", "grace", "urgent", "chimney", "lining", "grace cracked wanted"]:
        assert titles(q=query) == ["Wanted"]


def test_a_phrase_crosses_a_line_break_but_not_from_one_text_to_the_next(make_report, titles):
    report = make_report("Roof", sections=[("Pipes", 1), ("Valves", 1)])
    report.sections.update(notes="north\r\n\n wing\tdoor")
    assert titles(q='"north  wing door"') == ["Roof"]
    assert titles(q='"pipes valves"') == titles(q='"door north"') == []


def test_no_long_run_of_accents_reaches_normalize(db):
    """It sorts them in quadratic time."""
    everything = map(chr, range(1, sys.maxunicode))
    marks = "".join(
        c for c in everything if unicodedata.combining(unicodedata.normalize("NFKD", c)[0])
    )
    with connection.cursor() as cursor:
        sql = folding.BROKEN_UP % {"expressions": "%s::text"}
        cursor.execute(f"SELECT {sql}", [marks])
        assert max(map(len, cursor.fetchone()[0].split("\x02"))) == 32
    assert folding.BROKEN_UP in folding.Folded.template
    assert not re.search(f"[{folding.NEVER_MARKS}]", marks)


def test_a_long_run_of_any_script_is_found_whole(make_report, titles):
    texts = ["การตรวจสอบความสะอาด" * 4, "ｶﾞｽ" * 30, "Привет" * 12]
    for text in texts:
        make_report(text)
    assert [titles(q=text[3:-3]) for text in texts] == [[text] for text in texts]


def test_search_stays_within_the_team(make_report, other_team, titles):
    make_report("Secret", team=other_team)
    assert titles(q="secret") == []
