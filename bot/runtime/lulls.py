"""Letting work that nobody is waiting for go only when the event loop has nothing else to do."""

import asyncio
import time
from contextlib import suppress

_NAP_SECONDS = 0.002
_LATE_SECONDS = 0.0025  # a timer is up to a millisecond late by itself
_PATIENCE_SECONDS = 3


class Lulls:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def wait(self) -> None:
        """One waiter goes in each lull, so an overload queues here and not in front of people's taps."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS), self._turn:
                while True:
                    woken_by = time.monotonic() + _NAP_SECONDS + _LATE_SECONDS
                    await asyncio.sleep(_NAP_SECONDS)
                    if time.monotonic() < woken_by:
                        return
