from django.urls import reverse

from flatten.testing import assert_no_drift
from reports.models import FlatReport, Report
from tests.processes import wait_until
from tests.reports.tab import Tab


def reaches(*expected):
    rows = FlatReport.objects.order_by("pk").values_list("title", "author_name", "total_score")
    wait_until(lambda: tuple(rows.all()) == expected)


def test_wake_ups_alone_carry_every_save_to_the_flat_table(
    start_worker, new_tab, edit_tab, client_for, staff, url
):
    start_worker(SWEEP_INTERVAL=None)
    staff.report_memberships.update(role="owner")
    client = client_for(staff)

    def admin(name, *args):
        return Tab(client, reverse(f"admin:reports_{name}", args=args))

    new_tab().sections(("Tiles", "1"), ("Gutters", "2")).press()
    reaches(("Roof", "Ada", 3))
    roof = Report.objects.get()
    for score in range(10, 21):
        edit_tab(roof).sections(("Tiles", score)).press()
    reaches(("Roof", "Ada", 20))

    section = {"sections-0-name": "Beams", "sections-0-score": "5"}
    admin("report_add").fill(section, title="Attic", author=roof.author_id).press()
    reaches(("Roof", "Ada", 20), ("Attic", "Ada", 5))
    attic = Report.objects.get(title="Attic")
    for score in range(6, 10):
        admin("report_change", attic.pk).fill({"sections-0-score": score}).press()
    reaches(("Roof", "Ada", 20), ("Attic", "Ada", 9))
    admin("author_change", roof.author_id).fill(name="Bo").press()
    reaches(("Roof", "Bo", 20), ("Attic", "Bo", 9))
    assert_no_drift(FlatReport)

    Tab(client, url("report_delete", roof.pk)).press()
    reaches(("Attic", "Bo", 9))
    admin("report_delete", attic.pk).press(post="yes")
    reaches()
