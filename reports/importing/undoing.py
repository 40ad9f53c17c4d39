"""Takes an import back, one batch of its journal at a time.

A report that has changed since is left alone, but stays in the journal. If a later import changed
it, undoing that one then finishes this one too.
"""

from django.db.models import Q, QuerySet

from reports.importing import journal
from reports.importing.applying import giving_way, locked
from reports.importing.batch import to_json
from reports.models import FollowUp, Photo, Report, Upload, Via, writing
from reports.models.upload import UploadJournal

NAMES_KEPT = 500


def remaining(upload: Upload) -> QuerySet[UploadJournal]:
    earlier = Q(upload__team=upload.team_id, upload__lt=upload.pk, tried_by__isnull=False)
    parts = UploadJournal.objects.filter(Q(upload=upload, tried_by=None) | earlier)
    return parts.exclude(tried_by=upload.pk).order_by("-upload_id", "-pk")


def undo_batch(upload: Upload, who: str) -> list[str]:
    """Names the reports that have changed since, and so are left alone.

    The caller holds the upload's lock, and saves its counts in the same transaction.
    """
    removed, restored, left, waiting, finished = [], [], [], [], []
    with giving_way(upload.team_id):
        if (part := remaining(upload).first()) is None:
            return []
        entries = journal.entries(part.entries)
        stored = locked([entry.pk for entry in entries], to_delete=True)
        untouched = journal.untouched(upload.team_id, entries, stored)
        # One that the import gave an id cannot go back to an id that another has taken since.
        former_ids = {
            before.external_id: pk
            for pk, _, _, before in entries
            if before and pk in untouched and before.external_id != stored[pk].external_id
        }
        taken = Report.objects.filter(team=upload.team_id, external_id__in=former_ids)
        untouched -= {former_ids[name] for name in taken.values_list("external_id", flat=True)}
        gained: dict[int, object] = {}
        for model in (Photo, FollowUp):
            pks = model._default_manager.filter(report__in=stored).values_list("report", flat=True)
            gained |= dict.fromkeys(pks, model._meta.verbose_name)
        for entry in entries:
            pk, before = entry.pk, entry.before
            if (now := stored.get(pk)) is None:
                if before:
                    left.append(f"“{before.title}” (id {before.external_id}), which was deleted")
            elif pk not in untouched:
                if now != before:
                    left.append(f"“{now.title}” (id {now.external_id})")
                    waiting.append(entry)
            elif pk in gained and not before:
                left.append(f"“{now.title}” (id {now.external_id}), which has a {gained[pk]}")
            else:
                finished.append(f"(id {now.external_id})")
                if before:
                    restored.append(writing.Update(pk, now, before))
                else:
                    removed.append(pk)
        writing.write(upload.team_id, updated=restored, who=who, via=Via.UNDO)
        Report.objects.filter(pk__in=removed).delete()
        if part.upload_id != upload.pk:
            earlier, left = Upload.objects.select_for_update(no_key=True).get(pk=part.upload_id), []
            earlier.left_alone -= len(finished)
            earlier.left_names = [n for n in earlier.left_names if not n.endswith((*finished,))]
            earlier.removed += len(removed)
            earlier.restored += len(restored)
            earlier.save()
        part.entries, part.made_ids, part.tried_by = to_json(waiting), "", upload.pk
        (part.save if waiting else part.delete)()
    upload.removed += len(removed)
    upload.restored += len(restored)
    upload.left_alone += len(left)
    upload.left_names = (upload.left_names + left)[:NAMES_KEPT]
    return left
