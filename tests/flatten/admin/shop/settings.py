import json
import os

SECRET_KEY = "only-for-tests"
ALLOWED_HOSTS = ["testserver", "127.0.0.1"]
ROOT_URLCONF = "tests.flatten.admin.shop.urls"
STATIC_URL = "static/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CONTRIB = ["admin", "auth", "contenttypes", "messages", "sessions", "staticfiles"]
INSTALLED_APPS = ["flatten", __package__, *(f"django.contrib.{name}" for name in CONTRIB)]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.request",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
DATABASES = json.loads(os.environ["SHOP_DATABASES"])
FLATTEN = {"MAX_ATTEMPTS": 1}


class Router:
    homes = {"order": "east", "flatorder": "east", "parcel": "west", "flatparcel": "west"}

    def db_for_write(self, model, **hints):
        return self.homes.get(model._meta.model_name)

    db_for_read = db_for_write

    def allow_migrate(self, db, app_label, model_name=None, **hints):
        if app_label == "flatten":
            return db != "default"
        return db == self.homes.get(model_name, "default")


DATABASE_ROUTERS = [Router()]
