"""Only workers write a flat table."""

import pickle

import pytest
from asgiref.sync import async_to_sync
from django.contrib import admin
from django.core.management import call_command
from django.db import NotSupportedError, models

from flatten.testing import assert_no_drift, drain
from tests.flatten.tables import execute
from tests.shop.models import Label


class Heavy(models.QuerySet):
    def heavy(self):
        return self.filter(weight__gt=5)


@pytest.fixture
def flat(tables):
    Label.objects.create(name="a", weight=9)
    model = tables.create(Label, weight=("weight", models.IntegerField()), own=Heavy.as_manager())
    drain()
    return model


WRITES = {
    "save": lambda rows: rows.get().save(),
    "async save": lambda rows: async_to_sync(rows.get().asave)(),
    "delete one": lambda rows: rows.get().delete(),
    "delete": lambda rows: rows.all().delete(),
    "update": lambda rows: rows.update(weight=1),
    "create": lambda rows: rows.create(origin_id="b"),
    "get or create": lambda rows: rows.get_or_create(origin_id="b"),
    "bulk create": lambda rows: rows.bulk_create([rows.model(origin_id="b")]),
    "bulk update": lambda rows: rows.bulk_update(rows.all(), ["weight"]),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_the_orm_refuses_to_write_through_any_manager(flat, write):
    for manager in (flat.objects, flat.own):
        with pytest.raises(NotSupportedError, match=r"shop\.Flat is a flat table"):
            write(manager)


def test_a_hosts_queryset_keeps_its_methods_and_can_be_cached(flat, monkeypatch):
    monkeypatch.setattr(f"{flat.__module__}.Flat", flat, raising=False)  # Where pickle looks.
    assert pickle.loads(pickle.dumps(flat.own.all())).heavy().count() == 1


def test_a_plain_model_admin_is_read_only(flat, admin_user, rf):
    request = rf.get("/")
    request.user = admin_user
    site = admin.AdminSite("plain")
    permissions = {"add": False, "change": False, "delete": False, "view": True}
    assert admin.ModelAdmin(flat, site).get_model_perms(request) == permissions
    assert "delete_selected" not in admin.ModelAdmin(flat, site).get_actions(request)
    assert all(admin.ModelAdmin(Label, site).get_model_perms(request).values())


def test_deleting_a_source_and_loading_a_dump_still_work(flat, tmp_path):
    call_command("dumpdata", "shop.Flat", output=tmp_path / "flat.json", verbosity=0)
    execute("DELETE FROM shop_flat")
    call_command("loaddata", tmp_path / "flat.json", verbosity=0)
    assert_no_drift(flat)
    Label.objects.all().delete()
    drain()
    assert not flat.objects.exists()
