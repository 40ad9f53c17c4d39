from tests.settings import *  # noqa: F403

INSTALLED_APPS = ["flatten", "tests.faults.chaos"]
MIDDLEWARE = AUTHENTICATION_BACKENDS = []
ROOT_URLCONF = "flatten.urls"
CELERY_RESULT_BACKEND = None
