"""Gunicorn's settings."""

import socket
import subprocess
import sys

from django.conf import settings

from config import environment as env


def every_interface() -> str:
    """IPv6 where its socket takes IPv4 too. Some of Heroku's networks have only IPv6."""
    try:
        with socket.socket(socket.AF_INET6) as probe:
            both = not probe.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    except OSError:
        both = False
    return "[::]" if both else "0.0.0.0"


bind = f"{every_interface()}:{env.count('PORT')}" if env.text("PORT") else "127.0.0.1:8000"
# Longer than the 90 s of Heroku's router, which could otherwise send a request just as we hang up.
keepalive = 95
# With threads, a slow upload or a streamed export holds one thread, and no timeout cuts it short.
worker_class = "gthread"
workers = env.count("WEB_CONCURRENCY", 2)
threads = env.count("WEB_THREADS", 4)
graceful_timeout = 3
control_socket_disable = True


def on_starting(server: object) -> None:
    """Collect static files where no buildpack has: without them every page would fail."""
    if settings.STATIC_ROOT and not (settings.STATIC_ROOT / "staticfiles.json").exists():
        subprocess.run([sys.executable, "-m", "django", "collectstatic", "--no-input"], check=True)
