"""The queue of updates for the bot, and its long polling."""

import asyncio
import contextlib
import itertools
import math
from collections import deque
from dataclasses import dataclass

from bot.sandbox.clock import Clock
from bot.sandbox.faults import Fault, Faults
from bot.sandbox.presses import PRESS_LIFETIME
from bot.sandbox.wire import ApiError, Json

UPDATE_LIFETIME = 24 * 3600
MAX_PENDING = 100_000
REPEAT_SECONDS = 0.5  # a poll that repeats the last offset sooner gets one update
HOLD_SECONDS = 0.3  # a reordered update that nothing overtakes arrives this late


@dataclass(slots=True, eq=False)
class Update:
    kind: str
    payload: Json
    expires: float
    repeat: bool = False
    id: int = 0

    def to_json(self) -> Json:
        return {"update_id": self.id, self.kind: self.payload}


class Updates:
    def __init__(self, clock: Clock, faults: Faults) -> None:
        self.pending: deque[Update] = deque(maxlen=MAX_PENDING)
        self.allowed: list[str] = []
        self.next_id = 100_001
        self.pushed_by_webhook = False
        self._clock = clock
        self._faults = faults
        self._held: list[Update] = []
        self._arrived = asyncio.Event()
        self._last_offset, self._last_polled = 0, -math.inf
        self._poller: asyncio.Future[str | None] | None = None

    def push(self, kind: str, payload: Json) -> None:
        if self.allowed and kind not in self.allowed:
            return
        fault = self._faults.for_update()
        lifetime = PRESS_LIFETIME if kind == "callback_query" else UPDATE_LIFETIME
        update = Update(kind, payload, self._clock.now() + lifetime, repeat=fault is Fault.REPEATED_UPDATE)
        if fault is Fault.REORDERED_UPDATE:
            # A poller's offset would confirm a lower id unseen, so only a webhook gets its ids out of order too.
            if self.pushed_by_webhook:
                self._number(update)
            self._held.append(update)
            asyncio.get_running_loop().call_later(HOLD_SECONDS, self._release)
        else:
            self._enqueue(update)
            self._release()

    @property
    def held(self) -> int:
        return len(self._held)

    def is_alive(self, update: Update) -> bool:
        return update.expires > self._clock.now()

    async def take(self) -> Update:
        """The next update, for a webhook's connection."""
        while not self.pending:
            self._arrived.clear()
            await self._arrived.wait()
        return self.pending.popleft()

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        self.end_poll("terminated by other getUpdates request; make sure that only one bot instance is running")
        now = self._clock.now()
        if offset == self._last_offset and now < self._last_polled + REPEAT_SECONDS:
            limit = 1
        self._last_offset, self._last_polled = offset, now
        repeats = self._confirm(offset)
        if not repeats and not self.pending and timeout > 0:
            self._poller = poller = asyncio.get_running_loop().create_future()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    if conflict := await poller:
                        raise ApiError(409, f"Conflict: {conflict}")
        batch = itertools.chain(repeats, filter(self.is_alive, self.pending))
        return [update.to_json() for update in itertools.islice(batch, limit)]

    def end_poll(self, conflict: str | None = None) -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(conflict)

    def _confirm(self, offset: int) -> list[Update]:
        """Forgets the updates before `offset`, and returns those of them that are to come once more."""
        if offset < 0:
            offset = self.pending[max(offset, -len(self.pending))].id if self.pending else 0
        elif offset > self.next_id + 10:  # from before the ids restarted: Telegram ignores such an offset
            offset = 0
        repeats = []
        while self.pending and (self.pending[0].id < offset or not self.is_alive(self.pending[0])):
            update = self.pending.popleft()
            if update.repeat and self.is_alive(update):
                repeats.append(update)
        return repeats

    def _number(self, update: Update) -> None:
        update.id = self.next_id
        self.next_id += 1

    def _enqueue(self, update: Update) -> None:
        if not update.id:
            self._number(update)
        self.pending.append(update)
        self._arrived.set()
        self.end_poll()

    def _release(self) -> None:
        while self._held:
            self._enqueue(self._held.pop())
