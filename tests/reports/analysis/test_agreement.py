"""Over random reports, each figure is compared with plain Python and with the page it leads to."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from html import unescape
from random import Random

import pytest

from flatten.testing import drain
from reports.analysis import section
from reports.models import FlatReport, Report
from reports.models.verdict import Verdict, verdict_of

SECTIONS = ["3T+2T<", "NULL", "%s"]
START, END = date(2024, 1, 20), date(2024, 3, 10)


@dataclass
class Known:
    report: Report
    tags: list[str]
    sections: list
    verdict: Verdict
    total: Decimal | None

    def __getattr__(self, name):
        return getattr(self.verdict if hasattr(self.verdict, name) else self.report, name)

    @property
    def result(self):
        return self.total if self.percent is None else self.percent

    @property
    def day(self):
        return self.published_on or date.min


# A query string, and the same in Python.
FILTERS = {
    "": lambda r: True,
    "tag=a%26b&author=Ada&author=Bo": lambda r: "a&b" in r.tags and r.author.name != "Cy",
    f"date_from={START}&date_to={END}": lambda r: START <= r.day <= END,
    "result=passed": lambda r: r.passed,
    "score_min=-3.3&score_max=7": lambda r: r.total is not None and -3.3 <= r.total <= 7,
    "missing=maximum": lambda r: r.total is not None and r.percent is None,
}


@pytest.fixture(params=range(2))
def estate(request, team, make_report):
    random = Random(request.param)
    pick, known = random.choice, []
    kinds = [None, *(team.templates.create(name=name) for name in ("Audit", "Drill"))]
    for _ in range(48):
        day = date(2024, 1, 1) + timedelta(5 * random.randrange(18))
        tags = random.sample(["a&b", "c,d", '{"e"}'], random.randrange(4))
        report = make_report(
            author=pick(["Ada", "Bo", "Cy"]),
            subject=pick([None, *"ABCDEF"]),
            template=pick(kinds),
            tags=tags,
            published_on=pick([day] * 6 + [None]),
            pass_mark=pick([None, 20, 20, Decimal("66.67")]),
            sections=[(pick(SECTIONS), None) for _ in range(random.randrange(4))],
        )
        maximums = pick([[None], [None, 5], [5], [5], [5, Decimal("7.5")]])
        sections = list(report.sections.all())
        for row in sections:
            score = pick([None, None, "-5", "-0.01", "0", "1.99", "4", "5", "5", "5"])
            row.score, row.max_score = score and Decimal(score), pick(maximums)
            row.critical = row.max_score is not None and random.random() < 0.2
            row.required = random.random() < 0.5
            if score is None and random.random() < 0.3:
                row.answer, row.answers = "N/A", "N/A="
            row.save()
        scores = [row.score for row in sections if row.score is not None]
        verdict = verdict_of(sections, report.pass_mark and Decimal(report.pass_mark))
        known.append(Known(report, tags, sections, verdict, sum(scores) if scores else None))
    drain()
    assert {each.word for each in known} == {"Passed", "Failed", "Incomplete", ""}
    return known


@pytest.fixture
def follow(get):
    return partial(get, drained=False)


def tiles_on(response):
    """Each tile's figure and link, as the page has them."""
    found = re.findall(r'<dt>(.*?)</dt><dd>(?:<a href="(.*?)">)?([^<\s]*)', response.text)
    return {name: (figure, unescape(url)) for name, url, figure in found}


def test_the_page_the_flat_table_the_dashboard_and_the_export_give_one_verdict(estate, follow):
    flat, listed = FlatReport.objects.in_bulk(), follow().text.split('<td class="title">')[:0:-1]
    layouts = [follow("export/", rows=rows).getvalue() for rows in ("reports", "wide")]
    files = [list(csv.DictReader(io.StringIO(text.decode("utf-8-sig")))) for text in layouts]
    for each, row, *exported in zip(estate, listed, *files, strict=True):
        assert (flat[each.pk].verdict, flat[each.pk].incomplete) == (each.verdict, each.incomplete)
        shown = re.findall(r'<div class="outcome.*?</span>(.*?)</div>', row)
        assert list(map(unescape, shown)) == [str(each.verdict)] * bool(each.word)
        page = unescape(follow(each.get_absolute_url()).text)
        badge = re.findall(r'id="result">.*(Pass|Fail|Incomplete)', page)
        assert badge == [each.word.removesuffix("ed")] * bool(each.word)
        assert not each.reason or str(each.verdict) in page
        passed = {True: "true", False: "false", None: ""}[each.passed]
        for cells in exported:
            assert (cells["passed"], cells["verdict"]) == (passed, each.word)
            assert cells["reason"] == each.reason
    words = Counter(each.word for each in estate)
    judged = words["Passed"] + words["Failed"]
    for query in ("", "q=boiler"):  # From the grouped tables, and from the rows.
        response = follow(f"dashboard/?{query}")
        tiles = tiles_on(response)
        assert [int(tiles[word][0]) for word in ("Failed", "Incomplete")] == [
            words["Failed"],
            words["Incomplete"],
        ]
        assert float(tiles["Pass rate"][0][:-1]) == pytest.approx(
            100 * words["Passed"] / judged, abs=0.005
        )
        assert f"{words['Passed']} of {judged} judged" in response.text


def test_every_tile_and_bar_leads_to_exactly_the_reports_that_it_counts(estate, follow):
    for query, keeps in FILTERS.items():
        selected = list(filter(keeps, estate))
        response = follow(f"dashboard/?{query}")
        for url, count, counted in dashboard_links(response, selected):
            assert count in (None, len(counted)), (query, url)
            listed = {row.pk for row in follow(url).context["listing"].rows} if url else set()
            assert listed == {each.pk for each in counted}, (query, url)
        if link := response.context["board"].points_only():
            points = sum(each.percent is None and each.total is not None for each in selected)
            assert link.text.split()[0] == tiles_on(follow(link.url))["Reports"][0] == str(points)


def dashboard_links(response, selected):
    """Each link, the number that is shown with it if any, and the reports that it should list."""
    board = response.context["board"]
    in_percent = any(each.percent is not None for each in selected)
    averaged = [r for r in selected if (r.percent if in_percent else r.total) is not None]
    results = [each.result for each in averaged]
    behind = {
        "Reports": selected,
        f"Average {board.measure}": averaged,
        "Pass rate": [each for each in selected if each.passed is not None],
        "Failed": [each for each in selected if each.passed is False],
        "Incomplete": [each for each in selected if each.incomplete],
        "Lowest": [each for each in averaged if each.result == min(results)],
        "Highest": [each for each in averaged if each.result == max(results)],
    }
    for name, (figure, url) in tiles_on(response).items():
        yield url, int(figure) if figure.isdigit() else None, behind[name]
    for bar in board.months.bars:
        yield bar.url, bar.count, [r for r in selected if f"{r.day:%B %Y}" == bar.label]
    starts = [
        -1000 if "<" in bar.tick[0] else float(bar.tick[0].strip("%")) for bar in board.spread.bars
    ]
    for bar, start, end in zip(board.spread.bars, starts, [*starts[1:], 1000], strict=True):
        yield bar.url, bar.count, [each for each in averaged if start <= each.result < end]
    for bar in board.groups["author"].bars:
        yield bar.url, bar.count, [each for each in selected if each.author.name == bar.label]
    for bar in board.groups["tag"].bars:
        yield bar.url, bar.count, [each for each in selected if bar.label in each.tags]
    for link in board.months.more:
        yield link.url, int(link.text.split()[0]), [r for r in selected if not r.published_on]
    for link in board.spread.more:
        yield link.url, int(link.text.split()[0]), [r for r in selected if r.total is None]


def test_a_sections_bars_and_tiles_lead_to_exactly_their_scores(estate, follow, monkeypatch):
    monkeypatch.setattr(section, "PAGE_SIZE", 200)

    def listed(url):
        lows = follow(url).context["section"].lowest if url else []
        return sorted((low.report.pk, low.section.score) for low in lows)

    def keys(scores):
        return sorted((row.report_id, row.score) for row in scores)

    for query, keeps in list(FILTERS.items())[:2]:
        scored = [row for r in filter(keeps, estate) for row in r.sections if row.score is not None]
        for kind, chart in follow(f"dashboard/?{query}").context["board"].sections.items():
            bar, in_points = chart.bars[0], kind == "points"
            own = [s for s in scored if s.name == bar.label and (s.max_score is None) == in_points]
            page = follow(bar.url)
            tiles = tiles_on(page)
            assert next(iter(tiles.values()))[0] == bar.text
            assert int(tiles["Times scored"][0]) == bar.count == len(own)
            for name, (_, url) in tiles.items():
                lost = name == "Times it lost points"
                assert listed(url) == keys(s for s in own if not lost or s.score < s.max_score)
            spread = page.context["section"].spread.bars
            found = [listed(each.url) for each in spread]
            assert list(map(len, found)) == [each.count for each in spread]
            assert sorted(key for each in found for key in each) == keys(own)


def standings(estate, keeps=lambda r: True, start=date.min, end=date.max):
    """For each subject with a visit in the range, its latest result and the change to it."""
    found = {}
    for name in {r.subject.name for r in estate if r.subject}:
        visits = [r for r in estate if r.subject and r.subject.name == name and r.day <= end]
        visits.sort(key=lambda r: (r.day, r.pk), reverse=True)
        kept = list(filter(keeps, visits))
        if not any(r.day >= start for r in kept):
            continue
        results = [r for r in visits if r.total is not None and not r.incomplete]
        latest = next((r for r in results if keeps(r)), kept[0])
        alike = (
            [
                r.result
                for r in results[results.index(latest) + 1 :]
                if (r.template_id, r.percent is None)
                == (latest.template_id, latest.percent is None)
            ]
            if latest in results
            else []
        )
        found[name] = latest, latest.result - alike[0] if alike else None
    return found


def test_subjects_and_their_tiles_follow_each_ones_latest_result(estate, follow):
    tagged = list(FILTERS)[1]
    for query, expected in {
        "": standings(estate),
        tagged: standings(estate, FILTERS[tagged]),
        f"date_from={START}&date_to={END}": standings(estate, start=START, end=END),
        "date_from=2024-03-20": standings(estate, start=date(2024, 3, 20)),
        "result=failed": {k: v for k, v in standings(estate).items() if v[0].passed is False},
    }.items():
        response = follow(f"subjects/?{query}")
        rows = response.context["subjects"].rows
        assert {row.name: (row.latest.pk, row.change) for row in rows} == {
            name: (latest.pk, change) for name, (latest, change) in expected.items()
        }, query
        behind = {
            "Subjects": set(expected),
            "Getting worse": {name for name, (_, change) in expected.items() if (change or 0) < 0},
            "Passing": {name for name, (latest, _) in expected.items() if latest.passed},
            "Failing": {name for name, (latest, _) in expected.items() if latest.passed is False},
        }
        for name, (figure, url) in tiles_on(response).items():
            listed = {row.name for row in follow(url).context["subjects"].rows} if url else set()
            assert (int(figure), listed) == (len(behind[name]), behind[name]), (query, name)
        for row in rows[:2]:
            assert follow(row.url).context["history"].size == row.visits
