import io
from typing import NamedTuple

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from reports.importing.uploads.slices import write_slice
from reports.importing.uploads.staging import stage
from reports.models import Upload


class Result(NamedTuple):
    out: str
    err: str
    failed: bool


@pytest.fixture
def run_import(team, tmp_path):
    """`run_import(text or bytes, *arguments)` runs the command for `team`."""

    def run(content, *arguments):
        path = tmp_path / "reports.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        out, err = io.StringIO(), io.StringIO()
        try:
            call_command(
                "import_reports", path, "--team", team.slug, *arguments, stdout=out, stderr=err
            )
        except CommandError as error:
            return Result(out.getvalue(), f"{err.getvalue()}{error}", True)
        return Result(out.getvalue(), err.getvalue(), False)

    return run


class Uploader:
    """An editor at the import pages, and the turns that a worker would take."""

    def __init__(self, client, team):
        self.client, self.team = client, team

    def upload(self, content, name="reports.csv"):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        response = self.client.post(
            reverse("reports:import", args=[self.team.slug]), {"file": file}
        )
        assert response.status_code == 302
        return self.team.uploads.latest("pk")

    def choose(self, upload, roles=None, **choices):
        """Posts the form as the page fills it in, but for `roles` by heading and for `choices`."""
        preview = self.client.get(upload.get_absolute_url()).context["preview"]
        filled = {name: value for name, value in preview.form.data.items() if value}
        filled |= {"header": preview.header, "plan": preview.mark}
        filled |= {f"role:{preview.form.names.index(n)}": r for n, r in (roles or {}).items()}
        response = self.client.post(upload.get_absolute_url(), filled | choices)
        upload.refresh_from_db()
        return response

    def preview(self, content, roles=None, **choices):
        return self.choose(self.upload(content), roles, **choices).context["preview"]

    def press_import(self, upload, roles=None, **choices):
        self.choose(upload, roles, **choices)
        return self.choose(upload, start="")

    def start(self, content, roles=None, **choices):
        upload = self.upload(content)
        self.press_import(upload, roles, **choices)
        assert upload.state == Upload.State.READING
        return upload

    def cancel(self, upload):
        url = reverse("reports:import_cancel", args=[self.team.slug, upload.pk])
        return self.client.post(url, follow=True)

    def locked_step(self, upload):
        step = stage if upload.state == Upload.State.READING else write_slice
        step(upload.pk, upload.turn)
        upload.refresh_from_db()

    def finish(self, upload):
        while upload.running:
            self.locked_step(upload)
        return upload


@pytest.fixture
def uploader(team, editor, client_for):
    return Uploader(client_for(editor), team)


@pytest.fixture
def rejects_of(run_import, tmp_path):
    """Like `run_import`, for a file that is not imported whole. Returns its rejects."""

    def run(content, *arguments):
        path = tmp_path / "rejects.csv"
        result = run_import(content, *arguments, "--rejects", path)
        assert result.failed
        assert path.exists(), result.err
        text = path.read_bytes().decode("utf-8-sig")
        path.unlink()
        return text

    return run


@pytest.fixture
def undo(team):
    def run(*arguments):
        call_command("undo_import", "--team", team.slug, *arguments, stdout=(out := io.StringIO()))
        return out.getvalue()

    return run
