import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from http.client import HTTPConnection
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client

from benchmarks.lab import Lab
from benchmarks.results import Row, expect, interleave
from benchmarks.site import Site
from benchmarks.writes import new_report
from devenv.server import HOST
from reports.models import Role, Team

WARM_UP, ALONE, CLIENTS, EACH = 24, 100, 100, 3
CSRF = "a" * 32
OURS, PLAIN = "flatten", "no flattening"
INLINE = {"orm": "in the request, ORM", "sql": "in the request, one SQL statement"}


class Round(NamedTuple):
    alone: list[float]
    together: list[float]


def sign_in() -> str:
    user = User.objects.create(username=uuid4().hex)
    Team.objects.get().memberships.create(user=user, role=Role.EDITOR)
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}"


def post(port: int, cookie: str) -> float:
    report = new_report()
    fields = {
        **{name: getattr(report, name) for name in ("title", "author", "published_on")},
        **{
            f"section_{name}": [getattr(section, name) for section in report.sections]
            for name in report.sections[0]._fields
        },
        "tags": ";".join(report.tags),
        "stamp": uuid4(),
        "csrfmiddlewaretoken": CSRF,
    }
    body = urlencode(fields, doseq=True)
    headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    started = time.perf_counter()
    with closing(HTTPConnection(HOST, port, timeout=120)) as connection:
        connection.request("POST", "/teams/bench/reports/new/", body, headers)
        response = connection.getresponse()
        response.read()
    elapsed = time.perf_counter() - started
    expect("the form's status", response.status, 302)
    return 1000 * elapsed


def posts(port: int, cookie: str, clients: int, total: int) -> list[float]:
    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(post, [port] * total, [cookie] * total))


def one_round(site: Site, port: int, cookie: str, with_worker: bool) -> Round:
    last = site.database.value("SELECT max(id) FROM reports_report")
    with site.worker() if with_worker else nullcontext():
        posts(port, cookie, 8, WARM_UP)
        site.database.wait_drained()
        found = Round(posts(port, cookie, 1, ALONE), posts(port, cookie, CLIENTS, CLIENTS * EACH))
        site.database.wait_drained()
    sections = site.database.value(f"SELECT count(*) FROM reports_section WHERE report_id > {last}")
    expect("sections saved", sections, 5 * (WARM_UP + ALONE + CLIENTS * EACH))
    if site.environment["BASELINE"] != "none":
        site.database.check(f"> {last}")
    return found


def form(lab: Lab) -> Iterator[Row]:
    """A signed-in POST of the new-report form, through the Procfile's gunicorn.

    With the Procfile's worker keeping all the tables, against no triggers, wake-ups or worker.
    Clients post back to back, each time on a new connection, so 100 of them keep every core busy
    and the worker's share of the processors shows as latency.
    """
    for load, ms in medians(lab, {}, 2).items():
        yield Row.median(load, ms[OURS], "ms")
        yield Row.ratio(f"{load}, over {PLAIN}", ms[OURS], ms[PLAIN])


def inline(lab: Lab) -> Iterator[Row]:
    """The form's POST, against flattening inside the request.

    The method is that of `form`. The request writes the one flat table, and no grouped table.
    """
    for load, ms in medians(lab, INLINE, 6).items():
        for name in ms:
            yield Row.median(f"{name}: {load}", ms[name], "ms")
        for name in INLINE.values():
            yield Row.ratio(f"{load}, over {name}", ms[OURS], ms[name])


def medians(lab: Lab, ways: dict[str, str], rounds: int) -> dict[str, dict[str, list[float]]]:
    """Each round's median, by load and then by variant."""
    with ExitStack() as stack:
        sites = {OURS: stack.enter_context(lab.site())}
        sites[PLAIN] = stack.enter_context(lab.site("none"))
        for way, name in ways.items():
            sites[name] = stack.enter_context(lab.on(sites[PLAIN].database, way))
        variants = {}
        for name, site in sites.items():
            port, cookie = stack.enter_context(site.web()), site.call(sign_in)
            posts(port, cookie, 8, WARM_UP)
            variants[name] = partial(one_round, site, port, cookie, name == OURS)
        found = interleave(variants, rounds)
    return {
        load: {name: [median(each[index]) for each in found[name]] for name in found}
        for index, load in enumerate(("1 client", f"{CLIENTS} clients"))
    }
