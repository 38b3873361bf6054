"""How much one person may ask for."""

import time
from collections.abc import Hashable
from typing import NamedTuple

_REMEMBERED = 10_000


class RateLimit(NamedTuple):
    """A burst at once, and after it one every `seconds`. Its whole state is the time when the burst is full again."""

    burst: int
    seconds: float

    def spend(self, rested_at: float, now: float) -> tuple[float, float]:
        """The new state, and 0 if one more is allowed; otherwise the same state and the seconds to wait."""
        later = max(now, rested_at) + self.seconds
        wait = later - now - self.burst * self.seconds
        return (rested_at, wait) if wait > 1e-6 else (later, 0)


class Spending:
    """Many people's states, in this process's memory."""

    def __init__(self) -> None:
        self._rested_at: dict[Hashable, float] = {}

    def allows(self, who: Hashable, limit: RateLimit) -> bool:
        now = time.monotonic()
        if len(self._rested_at) > _REMEMBERED:
            self._rested_at = {key: rested for key, rested in self._rested_at.items() if rested > now}
        self._rested_at[who], wait = limit.spend(self._rested_at.get(who, 0), now)
        return not wait
