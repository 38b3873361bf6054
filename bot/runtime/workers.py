"""The one pool for work that would hold up the event loop."""

import asyncio
import logging
import math
import os
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextvars import copy_context
from enum import Enum, auto
from typing import TypeVar

from bot.runtime.lulls import Lulls
from bot.runtime.processes import process_pool

log = logging.getLogger(__name__)
T = TypeVar("T")


class Lane(Enum):
    """Work waits only behind its own kind: a card's reply never stands behind the search for a puzzle."""

    THINKING = auto()  # computers' moves; nothing that a person has asked for waits here
    LONG_SEARCH = auto()
    SHORT_SEARCH = auto()
    DRAWING = auto()


# Thinking leaves one core to the event loop. The others go one at a time: a picture takes tens of megabytes.
_WIDTHS = dict.fromkeys(Lane, 1) | {Lane.THINKING: max(1, min(4, (os.cpu_count() or 2) - 1))}
_CROWD = 4  # thoughts a thread; fewer are not worth a process's memory
_RESTART_SECONDS = 60


class Workers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(sum(_WIDTHS.values()), thread_name_prefix="worker")
        self._free = {lane: asyncio.Semaphore(width) for lane, width in _WIDTHS.items()}
        self._queued: Counter[Lane] = Counter()
        self._thinkers: ProcessPoolExecutor | None = None
        self._thinkers_failed_at = -math.inf
        self.lulls = Lulls()

    async def run(self, lane: Lane, work: Callable[[], T]) -> T:
        """In the caller's context, and so in the caller's language."""
        self._queued[lane] += 1
        try:
            await self._free[lane].acquire()
            running = asyncio.get_running_loop().run_in_executor(self._pool, copy_context().run, work)
            # A thread cannot be stopped, so its place is free only when it ends, even if the caller has gone.
            running.add_done_callback(lambda done: self._free[lane].release())
            return await asyncio.shield(running)
        finally:
            self._queued[lane] -= 1

    async def think(self, work: Callable[[], T]) -> T:
        """In the lane of thinking until that is first crowded, and then in processes. `work` must pickle."""
        crowded = self.share(Lane.THINKING) <= 1 / _CROWD
        if crowded and not self._thinkers and time.monotonic() > self._thinkers_failed_at + _RESTART_SECONDS:
            self._thinkers = process_pool(_WIDTHS[Lane.THINKING])
        if thinkers := self._thinkers:
            self._queued[Lane.THINKING] += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(thinkers, work)
            except (BrokenExecutor, OSError):
                if self._thinkers is thinkers:
                    log.warning("The computers' processes failed; they think in this one for now")
                    thinkers.shutdown(wait=False)
                    self._thinkers, self._thinkers_failed_at = None, time.monotonic()
            finally:
                self._queued[Lane.THINKING] -= 1
        return await self.run(Lane.THINKING, work)

    def share(self, lane: Lane) -> float:
        """The part of a thread that each piece of work in this lane can have just now, 1 at most."""
        return min(1, _WIDTHS[lane] / max(1, self._queued[lane]))

    def close(self) -> None:
        for pool in filter(None, (self._pool, self._thinkers)):
            pool.shutdown(wait=False, cancel_futures=True)
