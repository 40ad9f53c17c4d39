"""Typed values from environment variables. An empty variable counts as unset."""

import math
import os
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

FLAGS = {
    **dict.fromkeys(["1", "true", "yes", "on"], True),
    **dict.fromkeys(["0", "false", "no", "off"], False),
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def flag(name: str, default: bool) -> bool:
    value = text(name, str(default))
    if value.lower() not in FLAGS:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return FLAGS[value.lower()]


def count(name: str, default: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def seconds(name: str) -> float:
    try:
        value = float(text(name))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number of seconds, not {text(name)!r}.")
    return value


def interval(name: str) -> float | None:
    return None if text(name).lower() in ("off", "none") else seconds(name)


def url(name: str, default: str = "") -> str:
    """Its errors quote nothing, since any part of a misread URL may belong to the password."""
    value = text(name, default)
    try:
        parts = urlsplit(value)
        parts.port  # noqa: B018 - reading it checks it.
        # What follows a bare / ? or # in the login is no longer read as the server's address.
        options = [option.partition("=")[0] for option in parts.query.split("&")]
        cut_short = parts.query if parts.netloc and not parts.path else "".join(options)
        if "@" not in parts.path + cut_short + parts.fragment:
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} is not a valid URL. Check its port, and percent-encode its user name and "
        "password: write / as %2F, ? as %3F, # as %23, @ as %40, [ as %5B and ] as %5D."
    )


def flatten_settings() -> dict[str, Any]:
    """The keys of FLATTEN that are given as FLATTEN_<KEY>."""
    readers: dict[str, Callable[[str], object]] = {
        "BATCH_SIZE": count,
        "DEAD_LETTER_QUEUE": text,
        "IDLE_TIMEOUT": seconds,
        "LAG_THRESHOLD": seconds,
        "MAX_ATTEMPTS": count,
        "METRICS_TOKEN": text,
        "RETRY_DELAY": seconds,
        "STATEMENT_TIMEOUT": seconds,
        "SWEEP_INTERVAL": interval,
        "VERIFY_INTERVAL": interval,
    }
    return {key: read(name) for key, read in readers.items() if text(name := f"FLATTEN_{key}")}


def broker_url() -> str:
    """REDIS_URL, verifying a TLS server's certificate unless REDIS_TLS_VERIFY is 0.

    Celery would take a bare rediss:// URL to mean no verification.
    """
    given = url("REDIS_URL", "redis://localhost:6379/0")
    parts = urlsplit(given)
    if parts.scheme != "rediss":
        return given
    certificate = "required" if flag("REDIS_TLS_VERIFY", True) else "none"
    options = {"ssl_cert_reqs": certificate, **dict(parse_qsl(parts.query))}
    return parts._replace(query=urlencode(options)).geturl()


def mail_server() -> dict[str, Any] | None:
    """EMAIL_URL as arguments of Django's SMTP backend."""
    if not text("EMAIL_URL"):
        return None
    parts = urlsplit(url("EMAIL_URL"))
    ports = {"smtp": 587, "smtps": 465, "smtp+insecure": 25}
    if parts.scheme not in ports or not parts.hostname:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp://user:password@host:587 (STARTTLS), smtps://... (TLS) "
            "or smtp+insecure://... (no encryption)."
        )
    return {
        "host": parts.hostname,
        "port": parts.port or ports[parts.scheme],
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_tls": parts.scheme == "smtp",
        "use_ssl": parts.scheme == "smtps",
    }


def photo_bucket() -> dict[str, Any] | None:
    """PHOTOS_URL as options of django-storages' S3 backend."""
    if not text("PHOTOS_URL"):
        return None
    from botocore.config import Config  # Only those who use it pay for the import.

    parts = urlsplit(url("PHOTOS_URL"))
    bucket, _, folder = parts.path.strip("/").partition("/")
    options = dict(parse_qsl(parts.query))
    is_whole = parts.username and parts.password and parts.hostname and bucket
    if parts.scheme not in ("https", "http") or not is_whole or options.keys() - {"region"}:
        raise ImproperlyConfigured(
            "PHOTOS_URL must look like https://key:secret@host/bucket?region=eu-west-1."
        )
    return {
        "endpoint_url": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        "access_key": unquote(parts.username or ""),
        "secret_key": unquote(parts.password or ""),
        "bucket_name": bucket,
        "location": folder,
        "region_name": options.get("region", "us-east-1"),
        "client_config": Config(
            connect_timeout=5,
            read_timeout=10,
            retries={"total_max_attempts": 2},
            # Many stores other than Amazon's refuse its newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        ),
    }
