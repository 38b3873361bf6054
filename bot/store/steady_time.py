"""The time that due times are kept in."""

import time


class SteadyTime:
    """Unix time, except that it never goes back.

    When the system clock is set back this runs on, and stays that far ahead of it. The game clock passes the lead on to
    later processes and to other replicas, so that all who share a store tell the same time.
    """

    def __init__(self) -> None:
        self._offset = -float("inf")  # from the monotonic clock

    def now(self) -> float:
        wall, elapsed = time.time(), time.monotonic()
        self._offset = max(self._offset, wall - elapsed)
        return elapsed + self._offset

    def reach(self, moment: float) -> float:
        """Another process has seen this moment, so it cannot lie ahead. Returns the seconds skipped."""
        skipped = max(0, moment - self.now())
        self._offset += skipped
        return skipped
