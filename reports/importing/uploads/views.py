from dataclasses import asdict
from pathlib import PurePath

from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from reports.importing.options import Options
from reports.importing.rejects import RejectsFile
from reports.importing.uploads import chunks, turns
from reports.importing.uploads.forms import UploadForm
from reports.importing.uploads.preview import Preview
from reports.models import Role, Team, Upload
from reports.teams.access import team_view

MAX_UNFINISHED = 20
LISTED = 30


@team_view(Role.EDITOR)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        if team.uploads.filter(state__in=Upload.UNFINISHED).count() < MAX_UNFINISHED:
            file = form.cleaned_data["file"]
            with transaction.atomic():
                upload = team.uploads.create(
                    user_id=request.user.pk,
                    filename=file.name,
                    size=file.size,
                    due_at=timezone.now() + Upload.WAITS,
                )
                chunks.store(upload, file)
            return redirect(upload)
        form.add_error(
            "file", f"The team has {MAX_UNFINISHED} unfinished imports. Finish or cancel one first."
        )
    pages = Paginator(team.uploads.select_related("user"), LISTED)
    context = {"form": form, "uploads": pages.get_page(request.GET.get("page"))}
    return render(request, "reports/importing/uploads/index.html", context)


@team_view(Role.EDITOR)
@never_cache
def detail(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    upload = get_object_or_404(team.uploads, pk=pk)
    posted = {name: request.POST.get(name, "") for name in request.POST}
    if upload.state != Upload.State.CHOOSING:
        if posted:
            return redirect(upload)
        return render(request, "reports/importing/uploads/progress.html", {"upload": upload})
    preview = Preview(upload, posted)
    outdated = "start" in posted and posted.get("plan") != preview.mark
    if posted and preview.options:
        if "start" in posted and preview.can_start and not outdated:
            _start(request, upload, preview.options)
            return redirect(upload)
        # For a reload, or for coming back.
        team.uploads.filter(pk=pk, state=upload.state).update(options=asdict(preview.options))
    context = {"upload": upload, "preview": preview, "outdated": outdated and preview.can_start}
    return render(request, "reports/importing/uploads/preview.html", context)


@team_view(Role.EDITOR)
@require_POST
@transaction.atomic
def cancel(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    # Waits for a slice that is being written, so the counts shown next are final.
    upload = get_object_or_404(team.uploads.select_for_update(), pk=pk)
    if upload.state == Upload.State.CHOOSING:
        upload.delete()
        return redirect("reports:import", team.slug)
    if upload.state in (Upload.State.READING, Upload.State.WRITING):
        upload.finish(Upload.State.CANCELLED)
    return redirect(upload)


@team_view(Role.EDITOR)
@transaction.atomic
def undo(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    posted = request.method == "POST"
    upload = get_object_or_404(team.uploads.select_for_update() if posted else team.uploads, pk=pk)
    if upload.undoable and not posted:
        return render(request, "reports/importing/uploads/undo.html", {"upload": upload})
    if upload.undoable:
        upload.undone_by_id = request.user.pk
        turns.start(upload, Upload.State.UNDOING)
    return redirect(upload)


@team_view(Role.EDITOR)
@require_safe
def rejects(request: HttpRequest, team: Team, pk: int) -> StreamingHttpResponse:
    upload = get_object_or_404(team.uploads, pk=pk)
    if not upload.left_out:
        raise Http404
    name = f"{PurePath(upload.filename).stem}-rejected.csv"
    return StreamingHttpResponse(
        RejectsFile(upload).whole(),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@transaction.atomic
def _start(request: HttpRequest, upload: Upload, options: Options) -> None:
    waiting = Upload.objects.select_for_update().filter(pk=upload.pk, state=Upload.State.CHOOSING)
    if held := waiting.first():
        held.user_id, held.options, held.readings = request.user.pk, asdict(options), 0
        turns.start(held, Upload.State.READING)
