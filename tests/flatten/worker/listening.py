"""Settings for a process that prints the engine's signals."""

from django.dispatch import receiver

from flatten.signals import dead_letters
from tests.settings import *  # noqa: F403


@receiver(dead_letters)
def show(sender, keys, **kwargs):
    print(f"Signal: {sender._meta.label} {sorted(map(int, keys))}")
