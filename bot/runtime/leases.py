"""The documents whose jobs this process may run."""

import asyncio
import secrets
import time
from contextlib import suppress

from bot.store.base import Store, StoreUnavailableError

LEASE_SECONDS = 3.0  # and so the longest that a document waits for a process that has died
_NEW_AT_ONCE = 50


class Leases:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._owner = secrets.token_hex(8)
        self._until: dict[str, float] = {}

    async def hold(self, key: str) -> bool:
        asked = time.monotonic()
        if self._until.get(key, 0) > asked:
            return True
        if not await self._store.lease(key, self._owner, LEASE_SECONDS):
            return False
        self._until[key] = asked + LEASE_SECONDS * 0.8
        return True

    async def due(self, now: float, unwanted: int) -> dict[str, int]:
        """Lease what is due, and renew what still is: its keys and revisions. Some will be given straight back."""
        asked = time.monotonic()
        due = await self._store.lease_due(self._owner, now, LEASE_SECONDS, _NEW_AT_ONCE + unwanted)
        self._until = {key: until for key, until in self._until.items() if until > asked - LEASE_SECONDS}
        self._until |= {key: max(self._until.get(key, 0), asked + LEASE_SECONDS * 0.4) for key in due}
        return due

    async def release(self, key: str) -> None:
        self._until.pop(key, None)
        await self._store.release(key, self._owner)

    async def release_all(self) -> None:
        with suppress(StoreUnavailableError, TimeoutError):
            async with asyncio.timeout(1):
                for key in list(self._until):
                    await self.release(key)
