"""Production settings, read from the environment. docs/deploying.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from config import environment as env

BASE_DIR = Path(__file__).resolve().parent.parent

DEBUG = env.flag("DEBUG", False)
SECRET_KEY = env.text("SECRET_KEY")
if not SECRET_KEY:
    raise ImproperlyConfigured(
        "SECRET_KEY is not set. In production, set it to 50 or more random characters. "
        "In development, start bin/dev: while it runs, manage.py shares its settings."
    )

INSTALLED_APPS = [
    "reports",
    "flatten",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_celery_results",
]

MIDDLEWARE = [
    "config.liveness.middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "reports.entry.posting.CutLongValues",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TIME_ZONE = env.text("TIME_ZONE", "UTC")

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# HTTP

ALLOWED_HOSTS = env.items("ALLOWED_HOSTS", "localhost 127.0.0.1 [::1]")
TRUSTED_PROXIES = env.count("TRUSTED_PROXIES", 0 if DEBUG else 1)
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = env.flag("HTTPS", not DEBUG)
# Some monitors take a redirect for success.
SECURE_REDIRECT_EXEMPT = [r"^flatten/health/?$"]
if SECURE_SSL_REDIRECT:
    # Browsers' preload lists ask for a year, so 30 days commits the domain to nothing lasting.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Room for a report of 1,000 sections with long notes. Uploads spool to disk and do not count.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024

# Files

STATIC_URL = "static/"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if not DEBUG:
    STATIC_ROOT = BASE_DIR / "staticfiles"
    STORAGES["staticfiles"] = {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}
# Without this, photos are kept in the database.
if bucket := env.photo_bucket():
    STORAGES["photos"] = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": bucket}

# Sign-in

LOGIN_URL = LOGOUT_REDIRECT_URL = "reports:login"
LOGIN_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# Locking the pair means that a guesser shuts out neither the account's owner nor a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "config.proxies.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "reports/accounts/locked.html"

# PostgreSQL

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {
    "default": dj_database_url.parse(
        env.url("DATABASE_URL", "postgres://localhost/flatten"),
        conn_max_age=600,
        conn_health_checks=True,
        # Outside a transaction they are WITH HOLD, which PgBouncer's transaction mode breaks.
        disable_server_side_cursors=True,
    )
}
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    # Notice a vanished server within a minute, whether the connection is waiting or sending.
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
    **DATABASES["default"].get("OPTIONS", {}),
}

# The engine and Celery

FLATTEN = {"DEAD_LETTER_QUEUE": "dead-letters", **env.flatten_settings()}

CELERY_BROKER_URL = env.broker_url()
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 1.5,
    "socket_keepalive": True,
    "max_retries": 0,
    # An acknowledgement that Redis misses would use up a worker's prefetch slot for good. No task
    # here needs one: each keeps its state in PostgreSQL, and the sweep makes up for lost messages.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_BROKER_POOL_LIMIT = 1
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_QUEUES = {
    name: {"exchange": name, "routing_key": name}
    for name in ("celery", FLATTEN["DEAD_LETTER_QUEUE"])
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_BACKEND = "django-db"
CELERY_DB_REUSE_MAX = 1000
CELERY_WORKER_CONCURRENCY = env.count("WORKER_CONCURRENCY", 2)
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False

# Mail and logs

ADMINS = [(address, address) for address in env.items("ADMINS")]
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.text("EMAIL_FROM", "django-flatten@localhost")
EMAIL_SUBJECT_PREFIX = "[django-flatten] "
EMAIL_TIMEOUT = 10
if smtp := env.mail_server():
    EMAIL_HOST, EMAIL_PORT = smtp["host"], smtp["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = smtp["username"], smtp["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = smtp["use_tls"], smtp["use_ssl"]
elif DEBUG:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
else:
    EMAIL_BACKEND = "config.mail.UnsentBackend"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Drops the default handlers, which print twice and send a mail per failed request.
        "django": {"level": "INFO"},
        "celery.apps": {"level": "INFO"},
        "flatten": {"level": "INFO"},
        "reports": {"level": "INFO"},
    },
}
