"""How much one person may ask for."""

import time
from collections.abc import Hashable

_REMEMBERED = 10_000


class Allowance:
    """A burst at once, and after it one every `seconds`."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._rested_at: dict[Hashable, float] = {}

    def spend(self, who: Hashable, seconds: float) -> bool:
        now = time.monotonic()
        if len(self._rested_at) > _REMEMBERED:
            self._rested_at = {key: rested for key, rested in self._rested_at.items() if rested > now}
        rested = max(now, self._rested_at.get(who, 0)) + seconds
        if rested - now > seconds * self._burst + 1e-6:
            return False
        self._rested_at[who] = rested
        return True
