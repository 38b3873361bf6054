"""Flood control: sliding windows over sends and edits."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from bot.sandbox.clock import Clock
from bot.sandbox.wire import too_many_requests


@dataclass(frozen=True)
class Limits:
    """Sends and edits allowed; None lifts a limit."""

    private_per_minute: int | None = 60
    group_per_minute: int | None = 20
    total_per_second: int | None = 30

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and limit < 1:
                raise ValueError(f"{name} must be at least 1, or None for no limit, not {limit}")


UNLIMITED = Limits(None, None, None)
MAX_HOLD_SECONDS = 8


class HeldError(Exception):
    """A short wait, which Telegram sleeps off inside the call instead of refusing it."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class FloodControl:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.limits = limits
        self._clock = clock
        self._total: deque[float] = deque()
        self._by_chat: defaultdict[int, deque[float]] = defaultdict(deque)
        self._locked_until: dict[int, float] = {}

    def lock_out(self, chat_id: int, seconds: float) -> None:
        self._locked_until[chat_id] = self._clock.now() + seconds

    def spend(self, chat_id: int) -> None:
        """Counts one send or edit, or raises a hold or a 429. A refused call uses up nothing."""
        now, limits = self._clock.now(), self.limits
        chat_limit = limits.private_per_minute if chat_id > 0 else limits.group_per_minute
        wait = locked = self._locked_until.get(chat_id, now) - now
        windows = []
        for times, limit, span in ((self._by_chat[chat_id], chat_limit, 60), (self._total, limits.total_per_second, 1)):
            if limit is None:
                continue
            while times and times[0] <= now - span:
                times.popleft()
            if len(times) >= limit:
                wait = max(wait, times[-limit] + span - now)
            windows.append(times)
        if locked > 0 or wait > MAX_HOLD_SECONDS:
            raise too_many_requests(math.ceil(wait))
        if wait > 0:
            raise HeldError(wait)
        for times in windows:
            times.append(now)
