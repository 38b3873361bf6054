"""Keeps followers abreast of documents, whichever process writes them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, cast

from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, S, Stored, UnreadableError

_RETRY_SECONDS = 0.5
_OVERTAKEN_SECONDS = 1  # for which a lower revision is taken for old news; if it is true, it will be reported again


@dataclass(slots=True)
class _Followed(Generic[S]):
    followers: set[Callable[[S | None], None]] = field(default_factory=set)
    revision: int = 0  # the one that they were last given
    told_at: float = 0


class Feed(Generic[S]):
    """A follower is given each document that it follows as it stands now, or None if it is gone or unreadable.

    It may skip a revision or get one twice, and after a failover an earlier one. The order is the true one,
    provided that this process writes these documents under their locks.
    """

    def __init__(self, documents: Documents, model: type[S]) -> None:
        self._documents, self._model = documents, model
        self._followed: dict[str, _Followed[S]] = {}
        self._reported: dict[str, int | None] = {}  # by the store, and not yet looked into
        self._reading: dict[str, asyncio.Task[None]] = {}
        documents.observers.append(self._tell)

    def follow(self, key: str, follower: Callable[[S | None], None]) -> None:
        """From the next change on; `refresh` gives it the present."""
        self._followed.setdefault(key, _Followed()).followers.add(follower)

    def unfollow(self, key: str, follower: Callable[[S | None], None]) -> None:
        if followed := self._followed.get(key):
            followed.followers.discard(follower)
            if not followed.followers:
                del self._followed[key]

    async def refresh(self, key: str, unless_at: int | None = None) -> None:
        async with self._documents.lock(key):
            if (followed := self._followed.get(key)) and followed.revision != unless_at:
                self._tell(key, await self._documents.load(self._model, key))

    async def run(self) -> None:
        try:
            await self._documents.store.watch(self._followed.keys(), self._report)
        finally:
            for task in self._reading.values():
                task.cancel()

    def _tell(self, key: str, document: Stored | None) -> None:
        if followed := self._followed.get(key):
            followed.revision, followed.told_at = document.revision if document else 0, time.monotonic()
            for follower in list(followed.followers):
                follower(cast("S | None", document))

    def _report(self, key: str, revision: int | None) -> None:
        if (followed := self._followed.get(key)) and followed.revision != revision:
            if revision and revision < followed.revision and time.monotonic() < followed.told_at + _OVERTAKEN_SECONDS:
                return
            self._reported[key] = None if key in self._reported else revision
            if key not in self._reading:
                self._reading[key] = asyncio.create_task(self._look_into(key))

    async def _look_into(self, key: str) -> None:
        try:
            while key in self._reported:
                try:
                    # The store may have reported this process's own write, a moment before its reply came.
                    await self.refresh(key, unless_at=self._reported.pop(key))
                except UnreadableError:
                    self._tell(key, None)
                except StoreUnavailableError:
                    self._reported[key] = None
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._reading[key]
