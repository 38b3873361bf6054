"""One page's conversation with the server: it sends commands, and is sent its viewer's view whenever that changes."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.club.directory import Visitor
from bot.display.explain import EXPECTED, explain
from bot.display.i18n import speaking
from bot.miniapp import access, actions
from bot.miniapp.panels import home_panel, open_panel
from bot.miniapp.requests import Do, GoTo, Open, PageRequest, Ping, Speak, Visible
from bot.miniapp.screens.parts import Json
from bot.miniapp.screens.scene import scene
from bot.miniapp.screens.welcome import welcome
from bot.miniapp.surroundings import Surroundings
from bot.runtime.rate_limit import RateLimit, Spending
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError
from bot.tables import commands
from bot.tables.commands import SYSTEM, Actor
from bot.tables.document import TableDocument, table_key
from bot.tables.model import Language, Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.view import view_of

_TALK = RateLimit(6, 10)  # each remark may cost the group a message
_MEMBER_SECONDS = 600  # after which a watcher's membership is checked again
_SUCCESSOR_WAITS = (0, 0.1, 0.3, 1, 3)  # a room's next table is written just after its last is retired
_ONCE_A_DEAL = ("pulka", "why", "working")  # these panels read the finished deals
_talking = Spending()


def _position(document: TableDocument) -> object:
    """After a failover one version may stand for two positions."""
    return document.table.id, document.version, document.table.touched, document.table.turn.token


class Connection:
    """While the store is down its methods raise, and the page reconnects and repeats what it had sent."""

    def __init__(self, around: Surroundings, who: Visitor, send: Callable[[Json], Awaitable[None]]) -> None:
        self._around, self._send = around, send
        self._who = replace(who, connection=secrets.token_hex(4))
        self._language: Language = who.language or "ru"
        self._document: TableDocument | None = None
        self._table_id: str | None = None
        self._sent: object = None  # the position in the last scene
        self._panel: str | None = None
        self._panel_sent: tuple[object, Json | None] = (None, None)  # what it was made for, and what it was
        self._member_until, self._listed_at = 0.0, ""
        self._visible = True
        self._showing, self._due, self._tasks = asyncio.Lock(), False, Tasks()

    async def begin(self, table_id: str | None) -> None:
        await self._welcome()
        if not table_id and (games := await access.games_of(self._around, self._who)):
            table_id = games[0].table.id
        await self._go_to(table_id)

    async def end(self, for_good: bool) -> None:
        """A server that is stopping leaves the tables as they are, since the page will be back."""
        await self._tasks.finish(0)
        await self._leave(tell=for_good)

    def _changed(self, document: TableDocument | None) -> None:
        lost, self._document = self._document and not document, document
        if lost:
            self._tasks.start(self._go_to(self._table_id))
        elif not self._due:
            self._due = True
            self._tasks.start(self._show_soon())

    async def handle(self, request: PageRequest) -> None:
        match request:
            case Ping():
                await self._send({"type": "pong"})
            case Do() | Speak():
                await self._obey(request)
            case Open(panel=name):
                self._panel, self._panel_sent = name, (None, {})
                await self._show()
            case GoTo(table=table_id):
                await self._go_to(table_id)
            case Visible(visible=visible) if visible != self._visible:
                self._visible = visible
                await (self._attend() if visible else self._disconnect())

    async def _obey(self, request: Do | Speak) -> None:
        refusal, self._visible, before = None, True, self._document
        try:
            await self._do(request, actions.request_id(self._who, request.id))
        except StoreUnavailableError:
            raise
        except Exception as error:
            with speaking(self._language):
                refusal = explain(error)
        if self._table_id and self._document is before:  # it may be a repeat, or made on a screen that was behind
            with suppress(*EXPECTED):
                await self._around.feed.refresh(table_key(self._table_id))
        await self._show()
        await self._send({"type": "done", "id": request.id, "refusal": refusal})

    async def _do(self, request: Do | Speak, request_id: int) -> None:
        around, who = self._around, self._who
        token, _colon, words = request.do.partition(":") if isinstance(request, Do) else ("", "", "")
        if token == "prefer":
            await actions.set_preference(around, who, words)
            await self._welcome()
        elif token == "new":
            await actions.start_solo(around, who, words, request_id)
            found = await around.directory.table_at(Room(who.id))
            await self._go_to(found.table.id if found else None)
        elif self._document and request.table == self._table_id:
            if isinstance(request, Speak):
                require(_talking.allows(who.id, _TALK), Why.TOO_FAST)
            command = commands.Say(request.text) if isinstance(request, Speak) else actions.read_command(token, words)
            await actions.perform(around, who, self._document.table, command, request_id)
        else:
            raise RefusedError(Why.STALE)

    async def _welcome(self) -> None:
        account = await self._around.directory.account(self._who.id)
        self._language, self._sent = account.language or self._who.language or "ru", None
        self._panel_sent = (None, self._panel_sent[1])
        with speaking(self._language):
            await self._send(welcome(account.preferences, self._around.tables.usual_pause))

    async def _go_to(self, table_id: str | None) -> None:
        await self._leave(tell=True)
        trouble = None
        if table_id:
            # Followed before it is read, so that no change falls between the two.
            self._table_id, self._member_until = table_id, 0
            self._around.feed.follow(table_key(table_id), self._changed)
            try:
                if table_id.isalnum():
                    await self._around.feed.refresh(table_key(table_id))
                if not (found := self._document):
                    raise RefusedError(Why.TABLE_CLOSED)
                await self._admit(found)
                await self._attend()
                await self._show()
                return
            except EXPECTED as error:
                await self._leave(tell=False)
                with speaking(self._language):
                    trouble = explain(error)
        with speaking(self._language):
            await self._send({"type": "home", "panel": await home_panel(self._around, self._who, trouble, table_id)})

    async def _leave(self, tell: bool) -> None:
        if self._table_id:
            self._around.feed.unfollow(table_key(self._table_id), self._changed)
            with suppress(StoreUnavailableError):
                if tell:
                    await self._disconnect()
        self._table_id = self._document = self._sent = None

    async def _admit(self, document: TableDocument) -> None:
        if document.table.seat_of(self._who.id) is not None:
            self._member_until = 0
        elif time.monotonic() > self._member_until:
            await access.require_access(self._around, document.table, self._who.id)
            self._member_until = time.monotonic() + _MEMBER_SECONDS

    async def _attend(self) -> None:
        """From now on the table counts on this page, and spares the person's chat."""
        table, who = self._document.table if self._document else None, self._who
        if table and table.active and self._visible and table.seat_of(who.id) is not None:
            with suppress(RefusedError):
                await self._around.tables.execute(table.id, Actor(who.id, connection=who.connection), commands.Tick())

    async def _disconnect(self) -> None:
        if self._table_id:
            with suppress(*EXPECTED):
                command = commands.Disconnect(self._who.id, self._who.connection)
                await self._around.tables.execute(self._table_id, SYSTEM, command)

    async def _show_soon(self) -> None:
        with suppress(StoreUnavailableError, ConnectionError):
            await self._show()

    async def _show(self) -> None:
        async with self._showing:
            self._due, document = False, self._document
            try:
                if document:
                    await self._admit(document)
            except RefusedError:
                document, self._document = None, None
                self._tasks.start(self._go_to(self._table_id))
            if document and self._sent != _position(document):
                await self._send_scene(document)
            await self._send_panel(document)

    async def _send_scene(self, document: TableDocument) -> None:
        table, user = document.table, self._who.id
        view = view_of(table, table.seat_of(user), watcher=user)
        self._sent = _position(document)
        with speaking(self._language):
            await self._send(scene(view, document.version))
        # Once only: where more are watching than a table lists, they would push each other off for ever.
        if table.stage == "playing" and view.seat is None and self._listed_at != table.id:
            self._listed_at = table.id
            self._tasks.start(self._list_as_watcher(table.id))
        elif table.superseded:
            self._tasks.start(self._follow_room(table.id, table.room))

    async def _send_panel(self, document: TableDocument | None) -> None:
        if not self._panel:
            return
        table, version = (document.table, document.version) if document else (None, 0)
        settled = self._panel.partition(" ")[0] in _ONCE_A_DEAL
        made_for = (self._panel, table and table.id, table.series.deals if table and settled else version)
        if made_for != self._panel_sent[0]:
            with speaking(self._language):
                panel = await open_panel(self._around, self._who, table, self._panel)
            if panel != self._panel_sent[1]:
                await self._send({"type": "panel", "panel": panel})
            self._panel, self._panel_sent = self._panel if panel else None, (made_for, panel)

    async def _list_as_watcher(self, table_id: str) -> None:
        with suppress(StoreUnavailableError, *EXPECTED):
            await self._around.tables.execute(
                table_id, Actor(self._who.id), commands.Watch(self._who.name, self._who.surname)
            )

    async def _follow_room(self, table_id: str, room: Room) -> None:
        for wait in _SUCCESSOR_WAITS:
            await asyncio.sleep(wait)
            with suppress(StoreUnavailableError, *EXPECTED):
                if self._table_id != table_id:
                    return
                if (found := await self._around.directory.table_at(room)) and found.table.id != table_id:
                    await self._go_to(found.table.id)
