"""Measures a job's CPU time, and stops a job that passes its budget, wherever it has got to.

A job needs to know nothing of this. It must only be pure, so that it can be dropped and run again: a cache
that it fills must take each value whole, as `functools.cache` does.
"""

import atexit
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Callable
from dataclasses import dataclass
from time import sleep, thread_time
from types import FrameType
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_TICK = 0.004
# An import or a model that is dropped half made would stay so.
_NEVER_CUT = {"_find_and_load", "model_rebuild"}


class OverBudget(BaseException):
    """Not an `Exception`, so that no job catches it."""


@dataclass(slots=True)
class Reading(Generic[T]):
    """How a job ended, and its cost."""

    value: T
    error: BaseException | None
    seconds: float

    def result(self) -> T:
        if not self.error:
            return self.value
        try:
            raise self.error
        finally:
            self.error = None  # Or its traceback would make a cycle, which holds the request in memory.


class Meter:
    """One to a process, for its main thread. A job is also stopped once `cancelled()` holds."""

    def __init__(self, cancelled: Callable[[], bool] = bool) -> None:
        self._cancelled = cancelled
        self._limit: float | None = None
        self._stopped = False
        _on_each_tick(self._check)
        sys.unraisablehook = _unless_a_stop

    def run(self, budget: float, job: Callable[..., T], *args: Any) -> Reading[T]:
        """The reading's `error` is an `OverBudget` if the job was stopped."""
        reading: Reading[Any] = Reading(None, None, 0)
        began, self._stopped = thread_time(), False
        try:
            try:
                self._limit = began + budget
                reading.value = job(*args)
            finally:
                self._limit = None
        except (Exception, OverBudget) as error:
            reading.error = error
        if self._stopped:  # Compiled code may have turned the stop into some other error.
            self._limit, reading.value, reading.error = None, None, OverBudget()
        reading.seconds = thread_time() - began
        return reading

    def _check(self, number: int, frame: FrameType | None) -> None:
        if self._limit is None or not (thread_time() > self._limit or self._cancelled()):
            return
        while frame and frame.f_code is not Meter.run.__code__:
            if frame.f_code.co_name in _NEVER_CUT:
                return
            frame = frame.f_back
        self._stopped = True
        raise OverBudget


def _unless_a_stop(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a stop that falls in a finaliser or in some compiled code. The next tick makes another."""
    if lost.exc_type is not OverBudget:
        sys.__unraisablehook__(lost)


def _on_each_tick(handler: Callable[[int, FrameType | None], None]) -> None:
    """A signal's handler runs even within a regular expression or a long multiplication."""
    if sys.platform == "win32":  # It has no CPU timer.

        def tick() -> None:
            while True:
                sleep(_TICK)
                interrupt_main(signal.SIGABRT)

        signal.signal(signal.SIGABRT, handler)
        threading.Thread(target=tick, daemon=True).start()
    else:
        signal.signal(signal.SIGPROF, handler)
        signal.siginterrupt(signal.SIGPROF, False)
        signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)  # It runs only while the process does.
        atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)
