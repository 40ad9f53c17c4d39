"""Sends the mail that is owed, at least once. What is due, and when, is kept in PostgreSQL."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from flatten.tasks import send_soon
from reports.models import DigestDay, Membership, Notice
from reports.models.notice import TASK
from reports.notices.letters import letter

logger = logging.getLogger(__name__)

DIGEST_HOUR = 7
# A notice waits for as long as it has already waited, within these bounds. The shorter one
# outlasts the timeouts of one attempt, so that no second worker sends it meanwhile.
SHORTEST_WAIT, LONGEST_WAIT = timedelta(minutes=2), timedelta(hours=1)
# Time to mend a server's settings, after which its "never" for one mail is believed.
REFUSED_FOR = timedelta(days=3)
PERMANENT = 500  # The lowest of SMTP's codes for "never".


def sweep() -> None:
    """Queues the day's digests, and makes up for lost messages and failed attempts."""
    now = timezone.localtime()
    if now.hour >= DIGEST_HOUR and not DigestDay.objects.filter(day__gte=now.date()).exists():
        with transaction.atomic():
            if DigestDay.objects.get_or_create(day=now.date())[1]:
                DigestDay.objects.filter(day__lt=now.date()).delete()
                readers = Membership.objects.filter(mail_digest=True).exclude(user__email="")
                Notice.queue(readers.values_list("user", flat=True).distinct())
    _ask_for_more()


def send_next() -> None:
    """One mail for each task, so that the flat tables never wait behind a long run of them."""
    if notice := _claim():
        try:
            if _deliver(notice):
                notice.delete()
        finally:
            _ask_for_more()


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=timezone.now())


def _ask_for_more() -> None:
    if _due().exists():
        send_soon(TASK)


@transaction.atomic
def _claim() -> Notice | None:
    """Sets the next attempt before making this one, which covers a worker that dies in it."""
    notice = _due().select_for_update(skip_locked=True).order_by("due_at", "pk").first()
    if notice:
        now = timezone.now()
        notice.due_at = now + min(max(now - notice.made_at, SHORTEST_WAIT), LONGEST_WAIT)
        notice.save(update_fields=["due_at"])
    return notice


def _deliver(notice: Notice) -> bool:
    """Whether the notice is done with."""
    same = {"user": notice.user_id, "follow_up": notice.follow_up_id, "report": notice.report_id}
    # A later one will say the same, so a week's outage ends in one digest.
    if Notice.objects.filter(**same, pk__gt=notice.pk).exists() or not (mail := letter(notice)):
        return True
    try:
        mail.send()
    except SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        return _give_up(notice, error, permanent=code >= PERMANENT)
    except SMTPDataError as error:
        return _give_up(notice, error, permanent=error.smtp_code >= PERMANENT)
    except ValueError as error:  # The address cannot be written in a mail.
        return _give_up(notice, error, permanent=True)
    except OSError as error:
        logger.warning("the mail server is out of reach, so mail waits: %r", error)
        # Each of the others would hold a worker until it had timed out as well.
        waiting = _due().select_for_update(skip_locked=True).values("pk")
        with transaction.atomic():
            Notice.objects.filter(pk__in=waiting).update(due_at=timezone.now() + SHORTEST_WAIT)
        return False
    return True


def _give_up(notice: Notice, error: Exception, *, permanent: bool) -> bool:
    for_good = permanent and timezone.now() - notice.made_at > REFUSED_FOR
    level, outcome = (logging.ERROR, "is dropped") if for_good else (logging.WARNING, "waits")
    logger.log(level, "mail to user %s was refused, and %s: %r", notice.user_id, outcome, error)
    return for_good
