"""What the project's Python does. The test steers and watches it through files in $FOLDER."""

import asyncio
import ctypes
import logging
import logging.handlers
import os
import time
from pathlib import Path

from celery.signals import worker_process_init

logger = logging.getLogger("service")
if port := os.environ.get("SYSLOG_PORT"):
    logger.addHandler(logging.handlers.SysLogHandler(("127.0.0.1", int(port))))
shared = {}


def file(name):
    return Path(os.environ["FOLDER"], name)


def note(name, *lines):
    with file(name).open("a") as log:
        log.write("".join(f"{line}\n" for line in lines))


def wait_while(name):
    while file(name).exists():
        time.sleep(0.05)


@worker_process_init.connect
def set_up_client(**kwargs):
    shared["client"] = "set up"


def look_up(text):
    note("calls", text)
    if file("down").exists():
        raise ConnectionError("The service is down.")
    match text:
        case "client":
            return str(shared.get("client"))
        case "process":
            return str(os.getpid())
        case "log":
            logger.warning("A call has something to say.")
        case "slow":
            wait_while("slow")
        case "hang":
            time.sleep(3600)
        case "crash":
            ctypes.string_at(0)
        case "raise":
            raise ValueError("Not this one.")
    return text.upper()


async def echo(text):
    """Keeps one connection for all calls, as an HTTP client does."""
    if "lock" not in shared:
        shared["lock"] = asyncio.Lock()
    async with shared["lock"]:
        if "streams" not in shared:
            port = int(os.environ["ECHO_PORT"])
            shared["streams"] = await asyncio.open_connection("127.0.0.1", port)
        reader, writer = shared["streams"]
        writer.write(f"{text}\n".encode())
        return (await reader.readline()).decode().strip()


def joined(parts):
    return b"".join(parts or []).decode()


def index(sender, written, **kwargs):
    texts = set(sender.objects.filter(pk__in=written).values_list("text", flat=True))
    note("signals", len(written))
    if file("down").exists() or ("refused" in texts and file("refusing").exists()):
        raise ConnectionError("The index refuses.")
    if "hang" in texts:
        time.sleep(3600)
    note("heard", *written)
