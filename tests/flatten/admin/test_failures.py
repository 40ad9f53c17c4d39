from datetime import timedelta

import pytest
from django.contrib import admin
from django.db.models.functions import Now

from flatten.models.failures import Failure
from flatten.models.tables import Action
from reports.models import Report
from tests.flatten.admin.scenes import ACTIONS, FAILURES, LABEL, listed_keys, work


@pytest.fixture
def superuser(admin_user, client_for):
    return client_for(admin_user)


def failure_of(report):
    return Failure.objects.get(key=report.pk)


def page_of(report):
    return f"{FAILURES}{failure_of(report).pk}/change/"


def source_page(report):
    return f"/admin/reports/report/{report.pk}/change/"


def retry(client, reports, query="", **fields):
    selected = [failure_of(report).pk for report in reports]
    form = {"action": "retry", "index": 0, "_selected_action": selected, **fields}
    return client.post(FAILURES + query, form, follow=True)


def due_keys():
    return {int(failure.key) for failure in Failure.objects.filter(due_at__lte=Now())}


def test_filters_narrow_the_list(watcher, make_failure):
    old, worse, retrying = make_failure(), make_failure("worse"), make_failure(dead=False)
    Failure.objects.filter(key=old.pk).update(failed_at=Now() - timedelta(hours=2))
    for query, expected in [
        ({}, [old, worse, retrying]),
        ({"table": LABEL}, [old, worse, retrying]),
        ({"state": "dead"}, [old, worse]),
        ({"state": "retrying"}, [retrying]),
        ({"past": "hour"}, [worse, retrying]),
        ({"past": "day"}, [old, worse, retrying]),
        ({"cause": failure_of(worse).error}, [worse]),
        ({"cause": failure_of(old).error, "state": "dead"}, [old]),
        ({"q": old.pk}, [old]),
        ({"q": f'["{old.pk}", "{worse.pk}"]'}, [old, worse]),
        ({"q": "NO_WORSE"}, [worse]),
    ]:
        assert listed_keys(watcher.get(FAILURES, query)) == {each.pk for each in expected}, query


@pytest.mark.parametrize("name", ["table", "state", "past", "cause"])
def test_a_filter_with_an_unknown_value_matches_nothing(watcher, make_failure, name):
    make_failure()
    for value in ("unknown", "\0"):
        assert listed_keys(watcher.get(FAILURES, {name: value})) == set()


def test_a_dead_letter_is_found_by_the_id_that_the_lists_notice_names(watcher, make_failure):
    first, second, _ = make_failure(), make_failure(), make_failure()
    Report.objects.filter(pk=first.pk).update(external_id="WK 12/b")
    Report.objects.filter(pk=second.pk).update(external_id="9" * 30)
    for term, expected in [
        ("WK 12/b", [first]),
        (f"(id {'9' * 30})", [second]),
        (f"{first.pk}, {'9' * 30}", [first, second]),
        ("WK 13", []),
    ]:
        assert listed_keys(watcher.get(FAILURES, {"q": term})) == {each.pk for each in expected}


def test_titles_are_searched_only_in_reports_that_the_user_may_open(
    watcher, make_failure, other_team
):
    own, _ = make_failure(), make_failure(team=other_team)
    Report.objects.update(title="North wing")
    assert listed_keys(watcher.get(FAILURES, {"q": "wing"})) == {own.pk}


def test_a_row_that_cleared_while_its_page_was_open_says_so(on_call, make_failure):
    report = make_failure()
    url, selected = page_of(report), failure_of(report).pk
    Report.objects.update(title="good")
    work()
    page = on_call.get(url, {"_changelist_filters": "state=dead"}, follow=True)
    assert page.redirect_chain == [(f"{FAILURES}?state=dead", 302)]
    assert "That row has cleared" in page.text
    form = {"action": "retry", "_selected_action": selected}
    assert "rows have cleared" in on_call.post(FAILURES, form, follow=True).text
    assert not Action.objects.exists()


def test_the_error_filter_offers_the_commonest_first(watcher, make_failure):
    make_failure(), make_failure("worse"), make_failure("worse")
    offered = watcher.get(FAILURES).context["cl"].filter_specs[-1].lookup_choices
    assert [text.rpartition(" constraint ")[2] for _, text in offered] == [
        '"no_worse" (2)',
        '"no_bad" (1)',
    ]


def test_a_dead_letters_page_has_every_attempt(watcher, make_failure):
    report = make_failure()
    Report.objects.update(title="worse")
    work()
    page = watcher.get(page_of(report))
    attempts = failure_of(report).history
    assert page.context["history"] == [
        (each["at"][:19].replace("T", " "), each["error"]) for each in attempts
    ]
    assert (page.text.count("no_bad"), page.text.count("no_worse")) == (2, 1)


def test_errors_stay_text(watcher, make_failure):
    report, error = make_failure(), "<img src=x>"
    Failure.objects.update(error=error, history=[{"at": "2026-01-01T00:00:00Z", "error": error}])
    for url in (FAILURES, page_of(report)):
        text = watcher.get(url).text
        assert "&lt;img src=x&gt;" in text
        assert error not in text


def test_retry_touches_only_the_selected_rows(on_call, make_failure):
    chosen, _ = make_failure(), make_failure()
    page = retry(on_call, [chosen])
    assert due_keys() == {chosen.pk}
    assert "Dead letter, retry due" in page.text
    assert list(Action.objects.values_list("who", "what")) == [("on-call", "retry 1 row")]


@pytest.mark.parametrize("query", ["?q=no_bad", "?state=dead&q=no_bad&o=5"])
def test_select_all_retries_every_match_beyond_the_page(on_call, make_failure, monkeypatch, query):
    monkeypatch.setattr(admin.site.get_model_admin(Failure), "list_per_page", 1)
    matches = [make_failure() for _ in range(3)]
    make_failure("worse")
    retry(on_call, matches[:1], query, select_across=1)
    assert due_keys() == {report.pk for report in matches}


def test_a_viewer_is_offered_no_retry_and_refused_one(watcher, make_failure):
    report = make_failure()
    for url in (FAILURES, page_of(report)):
        assert 'value="retry"' not in watcher.get(url).text
    assert retry(watcher, [report]).status_code == 403
    assert not due_keys()


def test_not_even_a_superuser_can_add_edit_or_delete(superuser, on_call, make_failure):
    report = make_failure()
    retry(on_call, [report])
    before = list(Failure.objects.values()), list(Action.objects.values())
    for url, pk in ((FAILURES, failure_of(report).pk), (ACTIONS, Action.objects.get().pk)):
        for path in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert superuser.post(url + path, {"post": "yes"}).status_code == 403
        superuser.post(url, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert (list(Failure.objects.values()), list(Action.objects.values())) == before


def test_a_failure_links_to_its_source_row_while_that_exists(superuser, make_failure):
    report = make_failure()
    link, urls = source_page(report), [FAILURES, page_of(report)]
    assert superuser.get(link).status_code == 200
    assert [link in superuser.get(url).text for url in urls] == [True, True]
    report.delete()
    assert [link in superuser.get(url).text for url in urls] == [False, False]
    assert [">Deleted<" in superuser.get(url).text for url in urls] == [True, True]


def test_another_teams_failure_is_only_counted(on_call, make_failure, other_team):
    own, foreign = make_failure(), make_failure("worse", team=other_team)
    page = on_call.get(FAILURES)
    assert source_page(own) in page.text
    assert "1 more is not listed" in page.text
    assert "no_worse" not in page.text
    for query in {}, {"q": "no_worse"}, {"q": foreign.pk}, {"cause": failure_of(foreign).error}:
        assert foreign.pk not in listed_keys(on_call.get(FAILURES, query))
    assert on_call.get(page_of(foreign)).status_code == 403
    retry(on_call, [own, foreign])
    assert due_keys() == {own.pk}


def test_a_source_without_an_admin_page_has_no_link(superuser, make_failure, monkeypatch):
    report = make_failure()
    superuser.get(FAILURES)  # Loads the URLs while the report's admin is there.
    monkeypatch.delitem(admin.site._registry, Report)
    page = superuser.get(FAILURES)
    assert listed_keys(page) == {report.pk}
    assert source_page(report) not in page.text
    assert "This report has no admin page" in page.text


def test_the_lists_queries_do_not_grow_with_its_rows(
    superuser, make_failure, django_assert_max_num_queries
):
    make_failure()
    with django_assert_max_num_queries(20) as one:
        superuser.get(FAILURES)
    count = len(one)
    make_failure(), make_failure()
    with django_assert_max_num_queries(count):
        superuser.get(FAILURES)
