"""Slow updates wait in the store, so that a poller can confirm them and go on to other chats' updates."""

import logging
import secrets
from typing import Literal

from bot.store.documents import Documents, Stored, UnreadableError
from bot.telegram.inbound.arrival import RawUpdate

log = logging.getLogger(__name__)
_KEPT_SECONDS = 24 * 3600  # as Telegram keeps them


class Batch(Stored):
    """What is left of one poll. It is written whole, so a crash cannot keep an update without the one before it."""

    kind = "inbox"
    format: Literal[1] = 1

    place: int  # among the batches, since neither update ids nor the system's clock always go up
    polled: list[int]  # the ids of the whole poll, which Telegram sends again if a crash comes before the next
    updates: list[RawUpdate]


class Inbox:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._keys: dict[int, str] = {}  # of each update's batch
        self._finished: set[int] = set()
        self._unreadable: set[str] = set()
        self._next_key, self._last_place = _new_key(), 0

    async def keep(self, updates: list[RawUpdate], polled: list[int]) -> None:
        """A write that fails may still have been made, so the next one replaces it."""
        key = self._next_key
        self._keys |= {update["update_id"]: key for update in updates}
        self._last_place += 1
        batch = Batch(place=self._last_place, polled=polled, updates=updates)
        async with self._documents.lock(key):
            while not await self._documents.save(key, batch, self._documents.time.now() + _KEPT_SECONDS):
                found = await self._documents.store.get(key)
                batch.revision = found.revision if found else 0
        self._next_key = _new_key()

    async def remove(self, number: int) -> None:
        """If it is here. One write serves all the updates of a batch that have finished by then."""
        if not (key := self._keys.get(number)):
            return
        self._finished.add(number)
        async with self._documents.lock(key):
            while number in self._finished:
                finished = {each for each in self._finished if self._keys[each] == key}
                if await self._take_out(key, finished):
                    self._finished -= finished
                    for each in finished:
                        del self._keys[each]

    async def _take_out(self, key: str, numbers: set[int]) -> bool:
        if not (batch := await self._documents.load(Batch, key)):
            return True
        batch.updates = [update for update in batch.updates if update["update_id"] not in numbers]
        if batch.updates:
            return await self._documents.save(key, batch, batch.due)
        return await self._documents.store.delete(key, batch.revision)

    async def left_behind(self) -> list[Batch]:
        """What other processes have not finished, oldest first. From now on it is this one's to remove."""
        batches = {}
        async for found in self._documents.store.scan(f"{Batch.kind}:"):
            try:
                if (found.due or 0) > self._documents.time.now():
                    batches[found.key] = Batch.read(found.key, found.body)
            except UnreadableError as error:
                if found.key not in self._unreadable:
                    log.error("%s, and is left as it is", error)
                self._unreadable.add(found.key)
        known = set(self._keys.values())
        new = {key: batch for key, batch in batches.items() if key not in known}
        for key, batch in new.items():
            self._last_place = max(self._last_place, batch.place)
            self._keys = {update["update_id"]: key for update in batch.updates} | self._keys
        return sorted(new.values(), key=lambda batch: batch.place)


def _new_key() -> str:
    return f"{Batch.kind}:{secrets.token_hex(6)}"
