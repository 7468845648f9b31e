"""Runs the library's calls, with progress and Ctrl-C."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from typing import Any, TypeAlias, TypeVar

from . import _core
from ._errors import InputError, warn
from ._numbers import option_name, scalars, typed, word

T = TypeVar("T")

Progress: TypeAlias = bool | Callable[[str, float], object] | None

POLL_SECONDS = 0.05
QUIET_SECONDS = 1.0
# One long multiplication cannot be stopped. After this wait it is left to end by itself.
STOP_SECONDS = 1.0

# How a checkpoint's note ends when the file could not be written.
UNSAVED = "the last good one is still whole"

log = logging.getLogger("overfit")


def words(values: object) -> list[str] | None:
    """Several names, or one string of them with commas."""
    if values is None:
        return None
    if isinstance(values, str):
        return [name.strip() for name in values.split(",")]
    return [word(one) for one in (scalars(values) if isinstance(values, Iterable) else [values])]


class Job:
    """The options of one call. None and False leave an option out, and True is a flag."""

    def __init__(self, progress: Progress = None, **options: object) -> None:
        self.core = _core.Job()
        self.notes: list[str] = []
        self.set(**options)
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._report = self._show if progress is True else progress or None
        self._next_report = time.monotonic() + (QUIET_SECONDS if progress is True else 0)
        self._width = 0

    def set(self, **options: object) -> None:
        for keyword, value in options.items():
            if value is not None and value is not False:
                given = value if isinstance(value, list) else [value]
                self.core.set(option_name(keyword), [_encoded(one) for one in given])

    def run(self, function: Callable[..., T], *inputs: Any) -> T:
        """Calls function(*inputs, job), and logs its notes."""
        try:
            return self.run_quietly(function, *inputs)
        finally:
            for line in self.notes:
                (warned if line.endswith(UNSAVED) else noted)(line)

    def run_quietly(self, function: Callable[..., T], *inputs: Any) -> T:
        """The work is on another thread, so that this one sees signals."""
        future: Future[T] = Future()

        def closing() -> T:
            try:
                return function(*inputs, self.core)
            finally:
                self.notes = self.core.close()
                _core.release_thread_caches()

        def work() -> None:
            try:
                future.set_result(closing())
            except BaseException as error:
                future.set_exception(error)

        try:
            threading.Thread(target=work, name="overfit").start()
            while not wait([future], POLL_SECONDS).done:
                self.poll()
        except BaseException:
            self.core.stop()
            wait([future], STOP_SECONDS)
            raise
        finally:
            self._finish()
        return future.result()

    def run_here(
        self, function: Callable[..., T], callback: Callable[..., Any], *inputs: Any
    ) -> T:
        """Calls function(callback, *inputs, job) on this thread, which the callback may expect."""

        def watched(*arguments: Any) -> Any:
            self.poll()
            return callback(*arguments)

        try:
            return function(watched, *inputs, self.core)
        finally:
            self._finish()

    def poll(self) -> None:
        if self._report is None or time.monotonic() < self._next_report:
            return
        stage, done = self.core.progress()
        if stage:
            self._next_report = time.monotonic() + 4 * POLL_SECONDS
            self._report(stage, done)

    def _show(self, stage: str, done: float) -> None:
        line = f"{stage}: {100 * done:.1f}%".ljust(self._width)
        self._width = len(line)
        print("\r" + line, end="", file=sys.stderr, flush=True)

    def _finish(self) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0


def _encoded(value: object) -> bytes:
    if isinstance(value, (bytes, os.PathLike)):
        value = os.fsdecode(value)
    (text,) = typed(value)
    if "\0" in text:
        raise InputError(f"{value!r} has a NUL byte")
    return text.encode("utf-8", "surrogateescape")


def noted(line: str) -> str:
    log.info("%s", line)
    return line


def warned(line: str) -> str:
    warn(line)
    return line
