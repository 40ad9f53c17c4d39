import subprocess
from contextlib import nullcontext
from runpy import run_module
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from config import environment
from devenv.redis import Redis
from devenv.server import free_port


def test_production_refuses_to_start_without_a_secret_key(production):
    result = production("check", SECRET_KEY="")
    assert result.returncode == 1
    assert "SECRET_KEY is not set" in result.stderr


def test_deployment_checks_are_clean(production):
    result = production("check", "--deploy", "--fail-level=WARNING")
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_migrations_match_the_models(production):
    result = production("makemigrations", "--check", "--dry-run")
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("key", "given", "expected"),
    [
        ("MAX_ATTEMPTS", "3", 3),
        ("RETRY_DELAY", "0.25", 0.25),
        ("SWEEP_INTERVAL", "off", None),
        ("VERIFY_INTERVAL", "None", None),
        ("METRICS_TOKEN", "0123", "0123"),
    ],
)
def test_engine_settings_come_from_the_environment(monkeypatch, key, given, expected):
    monkeypatch.setenv(f"FLATTEN_{key}", given)
    assert environment.flatten_settings()[key] == expected


@pytest.mark.parametrize(
    ("key", "given"),
    [("MAX_ATTEMPTS", "2.5"), ("RETRY_DELAY", "5s"), ("RETRY_DELAY", "-1"), ("BATCH_SIZE", "off")],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, key, given):
    monkeypatch.setenv(f"FLATTEN_{key}", given)
    with pytest.raises(ImproperlyConfigured, match=f"FLATTEN_{key} must be .* not '{given}'"):
        environment.flatten_settings()


@pytest.mark.parametrize(("given", "expected"), [("False", False), ("", False), ("TRUE", True)])
def test_flags_are_read_as_words(monkeypatch, given, expected):
    monkeypatch.setenv("DEBUG", given)
    assert environment.flag("DEBUG", False) is expected


def test_mail_is_encrypted_by_default_and_its_login_is_decoded(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://me%40example.com:p%2Fw@mail.example.com")
    assert environment.mail_server() == {
        "host": "mail.example.com",
        "port": 587,
        "username": "me@example.com",
        "password": "p/w",
        "use_tls": True,
        "use_ssl": False,
    }


@pytest.mark.parametrize("name", ["EMAIL_URL", "DATABASE_URL", "REDIS_URL"])
def test_a_slash_in_a_password_is_refused_without_printing_it(production, name):
    result = production("check", **{name: "smtp://me:first/second@127.0.0.1/0"})
    assert f"{name} is not a valid URL" in result.stderr
    assert "first" not in result.stderr
    assert "second" not in result.stderr


@pytest.mark.parametrize("password", ["12/b", "/b", "1?b=c", "1#b", "a[b]", "a@b/c", "1/b?c", "℀"])
def test_no_password_is_taken_for_a_server(monkeypatch, password):
    monkeypatch.setenv("REDIS_URL", f"redis://:{password}@localhost:6379/0")
    with pytest.raises(ImproperlyConfigured, match="percent-encode"):
        environment.broker_url()


@pytest.mark.parametrize(
    "given",
    [
        "postgres://me@example.com:p%2F:w@[::1]:5432/db?sslmode=require",
        "postgres:///db?host=/run/postgresql&user=me@example.com",
        "postgres://%2Frun%2Fpostgresql/db",
    ],
)
def test_unusual_but_clear_urls_pass(monkeypatch, given):
    monkeypatch.setenv("DATABASE_URL", given)
    assert environment.url("DATABASE_URL") == given


@pytest.mark.parametrize(("only_ipv6", "host"), [(0, "[::]"), (1, "0.0.0.0")])
def test_gunicorn_leaves_loopback_only_for_a_platforms_port(monkeypatch, only_ipv6, host):
    probe = SimpleNamespace(getsockopt=lambda *option: only_ipv6)
    monkeypatch.setattr("socket.socket", lambda family: nullcontext(probe))
    monkeypatch.setenv("PORT", "")
    assert run_module("config.gunicorn")["bind"] == "127.0.0.1:8000"
    monkeypatch.setenv("PORT", "5000")
    assert run_module("config.gunicorn")["bind"] == f"{host}:5000"


def test_without_a_mail_server_the_log_names_the_mail_but_hides_its_body(settings, caplog):
    settings.EMAIL_BACKEND = "config.mail.UnsentBackend"
    assert send_mail("Reset your password", "secret-link", None, ["a@example.com"]) == 0
    assert "Reset your password" in caplog.text
    assert "secret-link" not in caplog.text


def test_a_self_signed_redis_is_refused_until_trusted_or_opted_out_of(production, tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
        capture_output=True,
        check=True,
    )
    tls = {"port": port, "key-file": key, "cert-file": certificate, "auth-clients": "no"}
    connect = "from config import celery_app; celery_app.connection_for_write().connect()"

    with Redis(tmp_path, **{f"tls-{name}": str(value) for name, value in tls.items()}) as redis:
        url = f"rediss://:{redis.password}@127.0.0.1:{port}/0"
        refused = production("shell", "-c", connect, REDIS_URL=url)
        trusted = production("shell", "-c", connect, REDIS_URL=f"{url}?ssl_ca_certs={certificate}")
        opted_out = production("shell", "-c", connect, REDIS_URL=url, REDIS_TLS_VERIFY="0")

    assert "CERTIFICATE_VERIFY_FAILED" in refused.stderr
    assert trusted.returncode == 0, trusted.stderr
    assert opted_out.returncode == 0, opted_out.stderr
