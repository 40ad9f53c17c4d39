"""For the small projects of this folder. `APPS` names their packages."""

import os

from tests.settings import *  # noqa: F403

INSTALLED_APPS = ["flatten", *(f"tests.faults.{app}" for app in os.environ["APPS"].split())]
MIDDLEWARE = AUTHENTICATION_BACKENDS = []
ROOT_URLCONF = "flatten.urls"
CELERY_RESULT_BACKEND = None
CELERY_BROKER_URL = os.environ["REDIS_URL"]
if queue := os.environ.get("CALL_QUEUE"):
    CELERY_TASK_ROUTES = {"flatten.tasks.call": {"queue": queue}}
