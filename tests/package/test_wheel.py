from email import message_from_bytes
from zipfile import ZipFile

from packaging.requirements import Requirement

from devenv import ROOT


def test_it_holds_all_of_both_packages_and_nothing_else(wheel):
    expected = {
        str(path.relative_to(ROOT))
        for package in ("flatten", "reports")
        for path in (ROOT / package).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    assert {"flatten/py.typed", "reports/py.typed"} <= expected


def always_required(wheel):
    with ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        metadata = message_from_bytes(archive.read(name))
    requirements = map(Requirement, metadata.get_all("Requires-Dist"))
    return {each.name.lower(): each.specifier for each in requirements if not each.marker}


def test_the_engine_requires_only_django_celery_and_prometheus(wheel):
    assert always_required(wheel).keys() == {"celery", "django", "prometheus-client"}


def test_it_admits_only_the_djangos_that_are_tested(wheel):
    versions = ["5.1.9", "5.2", "5.2.20", "6.0", "6.0.3", "6.1", "6.1.9", "6.2", "7.0"]
    admitted = always_required(wheel)["django"].filter(versions)
    assert list(admitted) == ["5.2", "5.2.20", "6.1", "6.1.9"]


def test_the_reports_extra_is_enough_to_serve_the_application(new_host):
    host = new_host("6.1", "psycopg[binary]", extra="[reports]")
    host.append(
        "shop/settings.py",
        """
INSTALLED_APPS += [
    "reports", "axes", "django.contrib.humanize", "django.contrib.postgres"
]
ALLOWED_HOSTS = ["testserver"]
""",
    )
    host.append(
        "shop/urls.py",
        "from django.urls import include\nurlpatterns += [path('', include('reports.urls'))]",
    )
    host.migrate()
    host.shell("User.objects.create_user('ada')")
    host.run("python manage.py load_samples --username ada; python manage.py flatten drain")
    page = host.shell(
        """
from django.test import Client
client = Client()
client.force_login(User.objects.get())
print(client.get(f"/teams/{Team.objects.get().slug}/", follow=True).text)
"""
    )
    assert "/static/reports/base.css" in page
    assert "<table" in page
