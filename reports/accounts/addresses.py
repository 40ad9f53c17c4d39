"""An email address signs its holder in, so it belongs to one account, as address or username."""

from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Q


def holder(address: str, other_than: Any = None) -> Any:
    """Until the transaction ends, nobody else can give the address to an account."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(upper(%s), 0))", [address])
    users = get_user_model().objects.exclude(pk=other_than).order_by("-is_active")
    return users.filter(Q(email__iexact=address) | Q(username__iexact=address)).first()


class KeepsAddressesApart:
    """For a form that makes or changes an account."""

    def clean(self: Any) -> Any:
        for name in {"username", "email"}.intersection(self.changed_data, self.cleaned_data):
            typed = self.cleaned_data[name]
            if "@" in typed and holder(typed, other_than=self.instance.pk):
                self.add_error(name, ValidationError("Another account has this email address."))
        return super().clean()  # type: ignore[misc]
