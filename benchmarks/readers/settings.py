"""The application, and a lean schema that as many flat tables read as READERS says."""

from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.readers"]
