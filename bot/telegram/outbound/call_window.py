"""Keeps the calls of any one second within Telegram's limit, however unevenly they travel."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_WINDOW_SECONDS = 1.0
_LONGEST_TRIP_SECONDS = 1.0  # a call that is still out has arrived and is being held, and must not block other chats
_TRIPS_KEPT, _TRIPS_TRUSTED = 200, 30
_SURE_SHARE = 0.8  # of the shortest trip seen, which no call is expected to beat
_MAX_UNEVENNESS_SECONDS = 0.3


class CallWindow:
    """Telegram counts a call at some moment between its start and its reply, and evenly spaced calls arrive in bunches.

    So each call takes one of a second's places until a second after its reply. The time that the reply and the next
    call are sure to spend travelling is taken off that.
    """

    def __init__(self, calls: float) -> None:
        places = max(1, int(calls))
        self._places, self._seconds = asyncio.Semaphore(places), _WINDOW_SECONDS * max(1, places / calls)
        self._queued, self._clear = 0, asyncio.Event()
        self._clear.set()
        self._trips: deque[float] = deque(maxlen=_TRIPS_KEPT)

    @property
    def unevenness(self) -> float:
        """By how many seconds one call may gain on another."""
        if len(self._trips) < _TRIPS_TRUSTED:
            return _MAX_UNEVENNESS_SECONDS
        return min(max(self._trips) - min(self._trips), _MAX_UNEVENNESS_SECONDS)

    async def no_queue(self) -> None:
        """Return when no call is waiting for a place."""
        await self._clear.wait()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        await self._take_place()
        loop = asyncio.get_running_loop()
        began = loop.time()
        at_the_latest = loop.call_later(_LONGEST_TRIP_SECONDS + self._seconds, self._places.release)
        try:
            yield
        finally:
            if (trip := loop.time() - began) < _LONGEST_TRIP_SECONDS:
                at_the_latest.cancel()
                self._trips.append(trip)
                sure = _SURE_SHARE * min(self._trips) if len(self._trips) >= _TRIPS_TRUSTED else 0
                loop.call_later(self._seconds - sure, self._places.release)

    async def _take_place(self) -> None:
        self._queued += 1
        self._clear.clear()
        try:
            await self._places.acquire()
        finally:
            self._queued -= 1
            if not self._queued:
                self._clear.set()
