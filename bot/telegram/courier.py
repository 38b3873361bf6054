"""Finds the tables that need attention, in this process's writes and in the store, and gives each an attendant."""

import asyncio
import logging
import time

from bot.store.base import StoreUnavailableError
from bot.tables.documents import UnreadableError
from bot.tables.table import Table, table_key
from bot.telegram import metrics
from bot.telegram.attendant import Attendant
from bot.telegram.leases import Leases
from bot.telegram.post import Post
from bot.telegram.tasks import Tasks

log = logging.getLogger(__name__)
_POLL_SECONDS = 0.1
_SHUN_SECONDS = 30  # a table whose attendant failed is left alone this long, unless it changes


class Courier:
    def __init__(self, post: Post) -> None:
        self._post, self._store = post, post.tables.documents.store
        self._leases = Leases(self._store)
        self._attendants: dict[str, Attendant] = {}
        self._shunned: dict[str, tuple[float, bool]] = {}  # until when, and whether a newer version wrote it
        self._tasks = Tasks()
        self._stopping = False
        post.tables.on_write = self._written

    async def run(self) -> None:
        while True:
            try:
                for key, revision in (await self._leases.due()).items():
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
        self._shunned.pop(table.key, None)
        if not self._stopping:
            self._attendant(table.id).written(table)

    async def _found_due(self, key: str, revision: int) -> None:
        until, newer = self._shunned.get(key, (0, False))
        if until > time.monotonic():
            if newer:
                await self._leases.release(key)
        elif key.startswith(table_key("")):
            self._attendant(key.removeprefix(table_key(""))).found_due(revision)
        else:
            # For every other document, the due time is when it expires.
            await self._store.delete(key, revision)

    def _attendant(self, table_id: str) -> Attendant:
        if table_id not in self._attendants:
            self._attendants[table_id] = Attendant(table_id, self._post, self._leases)
            self._tasks.start(self._attend(table_id))
        return self._attendants[table_id]

    async def _attend(self, table_id: str) -> None:
        key = table_key(table_id)
        try:
            with metrics.ATTENDED.track_inprogress():
                await self._attendants[table_id].run()
            self._shunned.pop(key, None)
        except UnreadableError as error:
            if key not in self._shunned:
                log.error("%s, and is left as it is", error)
            metrics.FAULTS.labels("newer" if error.newer else "corrupt").inc()
            self._shunned[key] = time.monotonic() + _SHUN_SECONDS, error.newer
        except Exception:
            log.exception("Attending to %s failed; it will be tried again", key)
            metrics.FAULTS.labels("crash").inc()
            self._shunned[key] = time.monotonic() + _SHUN_SECONDS, False
        finally:
            del self._attendants[table_id]
