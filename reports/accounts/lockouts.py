"""A new password ends a pause, whoever sets it and wherever: the guesses were at the old one."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.db.models.signals import pre_save
from django.dispatch import receiver


@receiver(pre_save, sender=settings.AUTH_USER_MODEL)
def end_pause(sender: Any, instance: Any, update_fields: Any, **kwargs: Any) -> None:
    if update_fields is None or "password" in update_fields:
        same = sender._default_manager.filter(pk=instance.pk, password=instance.password)
        if instance.get_username() and not same.exists():
            reset(username=instance.get_username())
