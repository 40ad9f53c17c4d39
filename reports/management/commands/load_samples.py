from argparse import ArgumentParser
from typing import Any
from uuid import uuid4

from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone

from reports.entry import saving
from reports.management import sample_checklist, samples
from reports.models import Role, Team, Via


class Command(BaseCommand):
    help = "Makes a demo team with made-up reports. If the team exists, it is left as it is."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--username", required=True, help="an existing user, to own the team")

    @transaction.atomic
    def handle(self, *, username: str, **options: Any) -> None:
        users = get_user_model()
        try:
            user = users._default_manager.get_by_natural_key(username)
        except users.DoesNotExist:
            raise CommandError(f"There is no user named {username!r}.") from None

        team, created = Team.objects.get_or_create(
            slug=samples.TEAM_SLUG, defaults={"name": samples.TEAM_NAME}
        )
        if not created:
            self.stdout.write(f"The team {team.slug!r} exists, so nothing was added.")
            return

        # Made-up work is worth no mail.
        owner = team.memberships.create(
            user=user, role=Role.OWNER, mail_follow_ups=False, mail_digest=False
        )
        template = team.templates.create(name=samples.TEMPLATE_NAME, pass_mark=samples.PASS_MARK)
        for position, (name, maximum, *_) in enumerate(samples.SECTIONS):
            template.sections.create(name=name, max_score=maximum, position=position)
        for state in samples.reports(timezone.localdate()):
            saving.create(
                team, state._replace(template=template.pk), uuid4(), who="", via=Via.IMPORT
            )
        sample_checklist.load(owner, timezone.localdate())
        team.memberships.update(mail_follow_ups=True)
        self.stdout.write(
            f"Added {team.reports.count()} made-up reports to the team {team.slug!r}."
        )
