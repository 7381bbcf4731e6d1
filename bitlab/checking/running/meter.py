"""The allowance of one call: its steps, the bytes that it handles, and how deep it goes.

Limits are counts, so a verdict is the same on every machine. The one clock is a backstop for
work that the counts cannot see.
"""

import sys
import time
from types import CodeType
from typing import NoReturn

from bitlab.checking.running.depth import is_too_deep

# Steps and bytes come out of one allowance, so a call's time and memory scale with its steps.
BYTES_PER_STEP = 512
STEPS_PER_CHECK = 32  # checking the call stack's depth is too slow to do at each step
CHECKS_PER_CLOCK = 16
BACKSTOP_CPU_SECONDS = 2.0

ENDLESS = (
    "did not finish, so it was stopped. Does it repeat for ever, or far more often than it "
    "needs to?"
)
TOO_DEEP = "went too deep. Does it call itself without ever reaching a case that ends?"
HUGE_RESULT = "gave a result with too many items to read, so it was stopped."

_BYTES_PER_CHECK = STEPS_PER_CHECK * BYTES_PER_STEP


class Stopped(BaseException):
    """Ends a learner's call. Not an Exception, so that `except Exception` lets it pass."""


class Meter:
    """Counts down one call at a time. Call depth is counted from a frame that runs `caller`."""

    __slots__ = (
        "_caller",
        "_checks",
        "_deadline",
        "_next_check",
        "extra_per_step",
        "left",
        "reason",
    )

    def __init__(self, caller: CodeType) -> None:
        self._caller = caller
        self._deadline = 0.0
        self.start(0)

    def start(self, steps: int) -> None:
        self.left = left = steps * BYTES_PER_STEP
        self._next_check = left - _BYTES_PER_CHECK if steps > STEPS_PER_CHECK else 0
        self.extra_per_step = 0  # bytes; raised once there is a big value that any step may copy
        self.reason: str | None = None
        self._checks = 0

    def stop(self, reason: str) -> NoReturn:
        self.reason = self.reason or reason
        self._next_check = self.left  # if this stop is swallowed, the next step stops again
        raise Stopped

    def step(self) -> bool:
        self.left -= BYTES_PER_STEP
        if self.left <= self._next_check:
            self._check_limits(ENDLESS)
        return True

    def spend(self, size: int, reason: str = ENDLESS) -> None:
        self.left -= size
        if self.left <= self._next_check:
            self._check_limits(reason)

    def count_result(self, items: int) -> None:
        self.left -= items * BYTES_PER_STEP
        if self.left <= self._next_check:
            self._check_limits(HUGE_RESULT)

    def _check_limits(self, reason: str) -> None:
        self.left -= self.extra_per_step * STEPS_PER_CHECK
        if self.left <= 0 or self.reason:
            self.stop(reason)
        if is_too_deep(self._caller):
            self.stop(TOO_DEEP)
        self._checks += 1
        if self._checks == CHECKS_PER_CLOCK:
            self._deadline = time.process_time() + BACKSTOP_CPU_SECONDS
        elif self._checks % CHECKS_PER_CLOCK == 0 and time.process_time() > self._deadline:
            self.stop(ENDLESS)
        self._next_check = max(0, self.left - _BYTES_PER_CHECK)

    def reraise(self) -> None:
        """Called first in each `except` block, so that none swallows a stop or an interrupt."""
        error = sys.exception()
        if isinstance(error, Stopped | KeyboardInterrupt):
            raise error
