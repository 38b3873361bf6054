"""The one way in which a table changes: load, run a command, write once."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.runtime.game_clock import Uptime
from bot.store.documents import Documents
from bot.tables import timers
from bot.tables.refusals import RefusedError, Why
from bot.tables.table import Now, Table, table_key

_UPDATES_KEPT = 100  # as many as Telegram repeats in one batch after a crash

Command = Callable[[Table, Now], object]


class Tables:
    def __init__(self, documents: Documents, pause: float) -> None:
        self.documents = documents
        self.uptime = Uptime(documents)
        self.on_write: Callable[[Table], None] = lambda table: None
        self._pause = pause
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def now(self) -> Now:
        return Now(self.uptime.now(), self._pause)

    def lock(self, table_id: str) -> asyncio.Lock:
        """Spares one process conflicts with itself; between processes the revision decides."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def load(self, table_id: str | None) -> Table | None:
        return await self.documents.load(Table, table_key(table_id)) if table_id else None

    async def create(self, table: Table) -> None:
        if await self.documents.save(table.key, table, due=time.time()):
            self.on_write(table)

    async def change(self, table_id: str, command: Command, update: int | None = None) -> Table:
        """A command that raises changes nothing, and an update that was applied is not applied again."""
        async with self.lock(table_id):
            while True:
                table = await self.load(table_id)
                if not table:
                    raise RefusedError(Why.NO_TABLE)
                if update in table.updates:
                    return table
                await self.uptime.catch_up()
                now = self.now()
                command(table, now)
                if update is not None:
                    table.updates = [*table.updates[1 - _UPDATES_KEPT :], update]
                    table.touched = now.time
                timers.advance(table, now)
                table.version += 1
                if await self.documents.save(table.key, table, due=time.time()):
                    self.on_write(table)
                    return table
