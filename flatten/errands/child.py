"""A process that runs one errand's Python, so that a hang or a crash costs the worker nothing."""

import faulthandler
import math
import mmap
import os
import pickle
import select
import signal
import stat
import struct
import sys
import time
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from django.db import connections

from flatten.conf import setting
from flatten.errands.errand import Errand, Failed, Results, results_of
from flatten.errands.leases import Lease

PROGRESS = struct.Struct("qqd")  # The span of tasks that is being performed, and since when.
SEND_EVERY = 0.02  # Seconds of results that a crash may cost.


class Child:
    def __init__(self, errand: Errand) -> None:
        self.errand, self.progress = errand, mmap.mmap(-1, PROGRESS.size)
        self.lease: Lease | None = None
        self.used_at, self.is_alive = time.monotonic(), True
        self.exit_code: int | None = None
        self.channel, theirs = Pipe()
        self.dump, their_dump = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                self.channel = theirs
                self.leave_parent(their_dump)
                self.serve()
            finally:
                os._exit(0)
        theirs.close()
        os.close(their_dump)
        os.set_blocking(self.dump, False)

    def leave_parent(self, dump: int) -> None:
        """A socket that stayed open here would keep a dead worker's locks and messages."""
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in map(int, os.listdir("/dev/fd")):
            with suppress(OSError):
                is_socket = stat.S_ISSOCK(os.fstat(descriptor).st_mode)
                if is_socket and descriptor > 2 and descriptor != self.channel.fileno():
                    os.dup2(nothing, descriptor)
        self.inherited = connections.all(initialized_only=True)  # Closing them would say goodbye.
        for connection in self.inherited:
            getattr(connection, "_connection_pools", {}).clear()
            del connections[connection.alias]
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGINT, signal.SIGTERM):  # The worker ends it, and blames no row.
            signal.signal(number, lambda *_: None)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        faulthandler.enable(dump, all_threads=False)
        faulthandler.register(signal.SIGUSR2, dump, all_threads=False)
        self.errand.prepare_process()

    def serve(self) -> None:
        def starting(start: int, stop: int) -> None:
            self.note_progress(start, stop)
            signal.alarm(limit)  # For when the worker is no longer there to end it.

        limit = math.ceil(setting("STATEMENT_TIMEOUT")) + 5
        while True:
            gathered, sent_at = Results(), time.monotonic()
            for results in results_of(self.errand, self.channel.recv(), starting):
                gathered |= results
                if time.monotonic() > sent_at + SEND_EVERY:
                    self.send(gathered, is_last=False)
                    gathered, sent_at = {}, time.monotonic()
            signal.alarm(0)
            self.note_progress(0, 0)
            for stream in (sys.stdout, sys.stderr):
                with suppress(Exception):
                    stream.flush()
            self.send(gathered, is_last=True)

    def note_progress(self, start: int, stop: int) -> None:
        PROGRESS.pack_into(self.progress, 0, start, stop, time.monotonic())

    def send(self, results: Results, *, is_last: bool) -> None:
        self.channel.send(
            ({n: tried(pickle.dumps, r, pickle.dumps) for n, r in results.items()}, is_last)
        )

    def start(self, lease: Lease) -> None:
        self.lease = lease
        self.note_progress(0, 0)
        with suppress(OSError):  # It has died while idle, which the next look finds.
            self.channel.send(lease.pieces)

    def finished(self) -> Lease | None:
        """Take in its results. Returns its lease once that has come to an end, in any way."""
        lease, has_ended = self.lease, self.reap(os.WNOHANG)
        assert lease
        try:
            while self.channel.poll():
                results, is_last = self.channel.recv()
                lease.results |= {n: tried(pickle.loads, result) for n, result in results.items()}
                if is_last:
                    self.lease, self.used_at = None, time.monotonic()
                    if has_ended:
                        self.end()
                    return lease
        except (EOFError, OSError):
            has_ended = True
        start, stop, since = PROGRESS.unpack(self.progress)
        if has_ended:
            cause = f"The process that ran this ended with {self.end()}."
        elif time.monotonic() > since + setting("STATEMENT_TIMEOUT"):
            os.kill(self.pid, signal.SIGUSR2)
            select.select([self.dump], [], [], 0.2)
            time.sleep(0.02)
            self.end()
            cause = f"It did not return within STATEMENT_TIMEOUT, {setting('STATEMENT_TIMEOUT')} s."
        else:
            return None
        if stop - start == 1:
            lease.results.setdefault(start, Failed(cause, self.last_words))
        else:
            lease.suspects = [task.key for task in lease.tasks[start:stop]]
        return lease

    def reap(self, options: int) -> bool:
        pid, status = os.waitpid(self.pid, options)
        self.exit_code = os.waitstatus_to_exitcode(status) if pid else None
        return bool(pid)

    def end(self) -> str:
        """Returns how it ended."""
        self.is_alive, self.lease, self.last_words = False, None, ""
        if self.exit_code is None:
            os.kill(self.pid, signal.SIGKILL)
            self.reap(0)
        code = self.exit_code or 0
        with suppress(BlockingIOError):
            self.last_words = os.read(self.dump, 1 << 16).decode(errors="replace")
        self.channel.close()
        os.close(self.dump)
        return (
            f"the signal {-code}, {signal.strsignal(-code)}"
            if code < 0
            else f"the exit status {code}"
        )


def tried(convert: Any, value: Any, convert_failure: Any = lambda failed: failed) -> Any:
    """A value that cannot pass between processes fails its own row only."""
    try:
        return convert(value)
    except Exception as error:
        return convert_failure(Failed.of(error))
