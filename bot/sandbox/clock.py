"""The sandbox's time, which a test can move forward instead of waiting."""

import time


class Clock:
    def __init__(self) -> None:
        self.skipped = 0.0

    def now(self) -> float:
        return time.monotonic() + self.skipped

    def date(self) -> int:
        return int(time.time() + self.skipped)
