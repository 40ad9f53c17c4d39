"""The application, and a lean schema that as many flat tables read as READERS says."""

import os

from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.readers"]
if os.environ["READERS"] == "0":
    INSTALLED_APPS.append("benchmarks.baselines")  # Which takes the wake-ups away too.
