"""Photos in a real S3-compatible store, which checks every request's signature."""

import shutil
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import storages

from config import environment
from devenv import programs
from devenv.server import HOST, Server, accepts_connections
from reports.models import Photo, StoredFile
from reports.photos import keeping
from tests.processes import wait_until
from tests.reports.photos.pictures import add_photo, opened, picture


class Swift(Server):
    @property
    def url(self):
        return (
            f"http://team%3Asite:{self.password}@{HOST}:{self.port}/pictures/ours?region=eu-north-1"
        )

    def launch(self):
        programs.SWIFT.require()
        script = Path(__file__).with_name("swift_server.py")
        self.spawn("/usr/bin/python3", "-I", script, self.directory, str(self.port))

    def is_ready(self):
        return accepts_connections(self.port)


@pytest.mark.skipif(not shutil.which("apt-get"), reason="Swift is installed with apt.")
def test_photos_go_to_the_bucket_and_leave_it_with_their_report(
    transactional_db,
    make_report,
    client_for,
    editor,
    url,
    settings,
    monkeypatch,
    tmp_path,
    start_worker,
):
    report, client = make_report(), client_for(editor)
    earlier = add_photo(report)

    def use(address):
        monkeypatch.setenv("PHOTOS_URL", address)
        chosen = {
            "BACKEND": "storages.backends.s3.S3Storage",
            "OPTIONS": environment.photo_bucket(),
        }
        settings.STORAGES = {**settings.STORAGES, "photos": chosen}

    def upload():
        return client.post(url("photo_upload"), picture(), "application/octet-stream")

    with Swift(tmp_path / "swift") as swift:
        use(swift.url)
        bucket = storages["photos"].bucket
        bucket.create(CreateBucketConfiguration={"LocationConstraint": "eu-north-1"})
        use(swift.url.replace(swift.password, "wrong"))
        assert upload().status_code == 503

        use(swift.url)
        key = upload().json()["key"]
        keeping.attach(report.team_id, [key], report_id=report.pk)
        names = [f"ours/photos/{key}-{size}.jpg" for size in ("large", "small")]
        assert ([each.key for each in bucket.objects.all()], StoredFile.objects.count()) == (
            names,
            2,
        )
        for pk in (key, earlier.pk):
            assert opened(client.get(url("photo", pk, "large")).content).size == (300, 200)

        report.delete()
        use(swift.url.replace(swift.password, "wrong"))
        with pytest.raises(Exception, match="SignatureDoesNotMatch"):
            keeping.purge()
        assert Photo.objects.filter(pk=key).exists()

        start_worker(env={"PHOTOS_URL": swift.url}, SWEEP_INTERVAL=0.2)
        wait_until(lambda: not Photo.objects.filter(waits_until=None).exists())
        assert (list(bucket.objects.all()), StoredFile.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    "address",
    [
        "s3://key:hush@localhost/bucket",
        "https://localhost/bucket",
        "https://key:hush@localhost",
        "https://key:hu/sh@localhost/bucket",
        "https://key:hush@localhost/bucket?zone=1",
    ],
)
def test_a_wrong_address_stops_the_start_and_is_not_quoted(monkeypatch, address):
    monkeypatch.setenv("PHOTOS_URL", address)
    with pytest.raises(ImproperlyConfigured, match="PHOTOS_URL") as refusal:
        environment.photo_bucket()
    assert "hu" not in str(refusal.value)
