"""The shipped settings, with the apps that SCHEMA names in place of the application."""

import os

from config.settings import *  # noqa: F403
from config.settings import FLATTEN

INSTALLED_APPS = ["flatten", "django_celery_results", *os.environ["SCHEMA"].split()]
MIDDLEWARE = []
ROOT_URLCONF = "flatten.urls"
FLATTEN = {**FLATTEN, "VERIFY_INTERVAL": None}  # It must not fall into a measure.
