"""One page's stay at one table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from bot.club.directory import Visitor
from bot.display.explain import EXPECTED
from bot.miniapp import access
from bot.miniapp.surroundings import Surroundings
from bot.tables import commands
from bot.tables.commands import SYSTEM, Actor, Command
from bot.tables.document import TableDocument, table_key
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table

_MEMBER_SECONDS = 600  # after which a watcher's membership is checked again
_SUCCESSOR_WAITS = (0.1, 0.3, 1, 3)  # a room's next table is written just after its last is retired


class Visit:
    """From `begin` to `end` its `document` is the latest, and `wake` is called when there may be more to show."""

    def __init__(self, around: Surroundings, who: Visitor, table_id: str, wake: Callable[[], None]) -> None:
        self._around, self._who, self.table_id, self._wake = around, who, table_id, wake
        self.document: TableDocument | None = None
        self._member_until, self._listed, self._asking = 0.0, False, False
        self._successor_waits = iter(_SUCCESSOR_WAITS)

    async def begin(self) -> None:
        require(self.table_id.isascii() and self.table_id.isalnum(), Why.TABLE_CLOSED)
        self._around.feed.follow(table_key(self.table_id), self._changed)
        await self.refresh()
        await self._admit()

    def end(self) -> None:
        self._around.feed.unfollow(table_key(self.table_id), self._changed)

    async def refresh(self) -> None:
        await self._around.feed.refresh(table_key(self.table_id))

    async def is_allowed(self) -> bool:
        try:
            await self._admit()
        except RefusedError:
            return False
        return True

    async def attend(self) -> None:
        """From now on the table counts on this page, and spares the person's chat."""
        if self._seated and self.document and self.document.table.active:
            await self._try(Actor(self._who.id, connection=self._who.connection), commands.Tick())

    def has_just_sat_down(self) -> bool:
        """A newcomer is seated by the last yes, which need not be his own."""
        asked, self._asking = self._asking, bool(self.document and self.document.table.asked_by(self._who.id))
        return asked and self._seated

    async def withdraw(self) -> None:
        if self._seated:
            await self._try(SYSTEM, commands.Disconnect(self._who.id, self._who.connection))

    async def list_as_watcher(self) -> None:
        # Once only: where more are watching than a table lists, they would push each other off for ever.
        if not self._listed and self.document and self.document.table.stage == "playing" and not self._seated:
            self._listed = True
            with suppress(*EXPECTED):
                await self._around.directory.note_watching(self._who.id, self.table_id)
            await self._try(Actor(self._who.id), commands.Watch(self._who.name, self._who.surname))

    async def successor(self) -> str | None:
        """The table that its room has opened in its place, or where he plays his next boards."""
        if not (self.document and self.document.table.superseded):
            return None
        with suppress(*EXPECTED):
            found = await self._following(self.document.table)
            if found and found.table.id != self.table_id:
                return found.table.id
        if wait := next(self._successor_waits, None):
            asyncio.get_running_loop().call_later(wait, self._wake)
        return None

    async def _following(self, table: Table) -> TableDocument | None:
        if not (own := table.duplicate):
            return await self._around.directory.successor_of(table)
        seated = (each for each in await self._around.directory.tables_of(self._who.id) if each.table.active)
        return next(
            (e for e in seated if e.table.duplicate and e.table.duplicate.billing.owner == own.billing.owner), None
        )

    @property
    def _seated(self) -> bool:
        return bool(self.document and self.document.table.seat_of(self._who.id) is not None)

    def _changed(self, document: TableDocument | None) -> None:
        self.document = document
        self._wake()

    async def _admit(self) -> None:
        if self._seated:
            self._member_until = 0
        elif self.document and time.monotonic() > self._member_until:
            await access.require_access(self._around, self.document.table, self._who.id)
            self._member_until = time.monotonic() + _MEMBER_SECONDS
        require(self.document, Why.TABLE_CLOSED)

    async def _try(self, actor: Actor, command: Command) -> None:
        with suppress(*EXPECTED):
            await self._around.tables.execute(self.table_id, actor, command)
