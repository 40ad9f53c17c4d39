"""Takes an import back, one batch of its journal at a time."""

from reports.importing import journal
from reports.importing.applying import giving_way, locked
from reports.models import FollowUp, Report, Upload, Via, writing

NAMES_KEPT = 500


def undo_batch(upload: Upload, who: str) -> list[str]:
    """Names the reports that have changed since, and so are left alone.

    The caller holds the upload's lock, and saves its counts in the same transaction.
    """
    part = upload.journal.order_by("-pk").first()
    if part is None:
        return []
    entries = journal.entries(part.entries)
    removed, restored, left = [], [], []
    with giving_way(upload.team_id):
        stored = locked([entry.pk for entry in entries], to_delete=True)
        untouched = journal.untouched(upload.team_id, entries, stored)
        followed = set(FollowUp.objects.filter(report__in=stored).values_list("report", flat=True))
        for pk, _, _, before in entries:
            if (now := stored.get(pk)) is None:
                if before:
                    left.append(f"“{before.title}” (id {before.external_id}), which was deleted")
            elif pk not in untouched:
                if now != before:
                    left.append(f"“{now.title}” (id {now.external_id})")
            elif before:
                restored.append(writing.Update(pk, now, before))
            elif pk in followed:
                left.append(f"“{now.title}” (id {now.external_id}), which has a follow-up")
            else:
                removed.append(pk)
        writing.write(upload.team_id, updated=restored, who=who, via=Via.UNDO)
        Report.objects.filter(pk__in=removed).delete()
        part.delete()
    upload.removed += len(removed)
    upload.restored += len(restored)
    upload.left_alone += len(left)
    upload.left_names = (upload.left_names + left)[:NAMES_KEPT]
    return left
