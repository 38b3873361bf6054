"""Finds the tables that need attention, in this process's writes and in the store, and gives each an attendant."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.runtime import metrics
from bot.runtime.leases import Leases
from bot.runtime.runner import FAULT_SECONDS, Attendant, report_fault
from bot.runtime.tasks import Tasks
from bot.store.backups import RESTORED
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.table import Now, Table, table_key
from bot.telegram.table.delivery_jobs import Post

_POLL_SECONDS = 0.1
_TABLES = table_key("")


class _Shunned(NamedTuple):
    """A document that could not be attended to is left alone for a while, or until it changes."""

    until: float
    revision: int
    newer: bool  # a replica of a newer version may take it


class Courier:
    def __init__(self, post: Post) -> None:
        self._post, self._store = post, post.tables.documents.store
        self._leases = Leases(self._store)
        self._attendants: dict[str, Attendant] = {}
        self._busy: dict[str, int] = {}  # the keys being worked on, and their latest known revisions
        self._shunned: dict[str, _Shunned] = {}
        self._tasks = Tasks()
        self._stopping = False
        post.tables.on_write = self._written

    async def run(self) -> None:
        while True:
            try:
                unwanted = sum(shunned.newer for shunned in self._shunned.values())
                for key, revision in (await self._leases.due(unwanted)).items():
                    await self._found_due(key, revision)
            except StoreUnavailableError:
                await asyncio.sleep(5 * _POLL_SECONDS)
            await asyncio.sleep(_POLL_SECONDS)

    async def stop(self) -> None:
        """Let the calls under way finish and be noted; the rest stays due for the next process."""
        self._stopping = True
        for attendant in self._attendants.values():
            attendant.stop()
        await self._tasks.finish(2)
        await self._leases.release_all()

    def _written(self, table: Table) -> None:
        if not self._stopping:
            self._attendant(table.key, table.revision).written(table)

    async def _found_due(self, key: str, revision: int) -> None:
        shunned = self._shunned.get(key)
        if shunned and shunned.revision == revision and shunned.until > time.monotonic():
            if shunned.newer:
                await self._leases.release(key)
        elif key.startswith(_TABLES):
            self._attendant(key, revision).found_due(revision)
        elif not key.startswith(RESTORED):
            # For every other document, the due time is when it expires.
            await self._store.delete(key, revision)
        elif key not in self._busy:
            self._start(key, revision, lambda: self._show_restored(key))

    def _attendant(self, key: str, revision: int) -> Attendant:
        if key not in self._attendants:
            self._attendants[key] = Attendant(key.removeprefix(_TABLES), self._post, self._leases)
            self._start(key, revision, self._attendants[key].run)
        self._busy[key] = revision
        return self._attendants[key]

    def _start(self, key: str, revision: int, work: Callable[[], Awaitable[None]]) -> None:
        self._busy[key] = revision
        self._tasks.start(self._attend(key, work))

    async def _attend(self, key: str, work: Callable[[], Awaitable[None]]) -> None:
        earlier = self._shunned.pop(key, None)
        try:
            with metrics.ATTENDED.track_inprogress(), suppress(StoreUnavailableError):
                await work()
        except Exception as error:
            if not earlier or earlier.revision != self._busy[key]:
                report_fault(key, error)
            newer = isinstance(error, UnreadableError) and error.newer
            self._shunned[key] = _Shunned(time.monotonic() + FAULT_SECONDS, self._busy[key], newer)
        finally:
            del self._busy[key]
            self._attendants.pop(key, None)

    async def _show_restored(self, key: str) -> None:
        """The chats may show moves that a restore has undone, in messages that the tables know nothing of."""

        def show_afresh(table: Table, now: Now) -> None:
            for screen in table.screens.values():
                screen.bring_down()

        if listed := await self._store.get(key):
            for restored in json.loads(listed.body):
                with suppress(UnreadableError):
                    table = await self._post.tables.load(restored.removeprefix(_TABLES))
                    if table and table.active:
                        await self._post.tables.change(table.id, show_afresh)
            await self._store.delete(key, listed.revision)
