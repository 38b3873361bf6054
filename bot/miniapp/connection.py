"""One page's conversation with the server: it sends commands, and is sent its viewer's view whenever that changes."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace

from bot.club.directory import Visitor
from bot.dialogs import routes
from bot.dialogs.frame import ToTable
from bot.display.explain import EXPECTED, explain
from bot.display.i18n import speaking
from bot.miniapp import access, actions
from bot.miniapp.presenter import Presenter, Send
from bot.miniapp.requests import Do, Garbled, GoTo, Open, PageRequest, Speak, Visible
from bot.miniapp.surroundings import Surroundings
from bot.miniapp.visit import Visit
from bot.runtime import metrics
from bot.runtime.rate_limit import RateLimit, Spending
from bot.store.base import StoreUnavailableError
from bot.tables import commands
from bot.tables.model import Language, Room
from bot.tables.refusals import RefusedError, Why, require

_TALK = RateLimit(6, 10)  # each remark may cost the group a message
_MOST_WAITING = 16


class Connection:
    """`run` does one thing at a time, so a page that is slow is sent only the latest position."""

    def __init__(self, around: Surroundings, who: Visitor, send: Send, spending: Spending) -> None:
        self._around, self._send, self._spending = around, send, spending
        self._who = replace(who, connection=secrets.token_hex(4))
        self._presenter = Presenter(around, self._who, send)
        self._visit: Visit | None = None
        self._requests: asyncio.Queue[PageRequest] = asyncio.Queue(_MOST_WAITING)
        self._woken, self._finished, self._visible = asyncio.Event(), False, True

    @property
    def language(self) -> Language:
        return self._presenter.language

    async def take(self, request: PageRequest) -> None:
        await self._requests.put(request)
        self._woken.set()

    def finish(self) -> None:
        """What has been taken is still done: a player may close the page just after his move."""
        self._finished = True
        self._woken.set()

    async def run(self, table_id: str | None) -> None:
        try:
            await self._presenter.welcome()
            if not table_id and (games := await access.games_of(self._around, self._who)):
                table_id = games[0].table.id
            await self._go_to(table_id)
            while not (self._finished and self._requests.empty()):
                if self._requests.empty():
                    await self._woken.wait()
                    await self._show()
                else:
                    await self._handle(self._requests.get_nowait())
        finally:
            if self._visit:
                self._visit.end()

    async def withdraw(self) -> None:
        if self._visit:
            await self._visit.withdraw()

    async def _handle(self, request: PageRequest) -> None:
        match request:
            case Do() | Speak() | Garbled():
                with metrics.COMMANDS.time():
                    await self._obey(request)
            case Open(panel=name):
                self._presenter.open(name)
                await self._show()
            case GoTo(table=table_id):
                await self._go_to(table_id)
            case Visible(visible=visible) if visible != self._visible:
                self._visible = visible
                if self._visit:
                    await (self._visit.attend() if visible else self._visit.withdraw())

    async def _obey(self, request: Do | Speak | Garbled) -> None:
        refusal, self._visible, visit = None, True, self._visit
        before = visit and visit.document
        try:
            await self._do(request, actions.request_id(self._who, request.id))
        except StoreUnavailableError:
            raise
        except Exception as error:
            with speaking(self.language):
                refusal = explain(error)
        if visit and visit is self._visit and visit.document is before:
            with suppress(*EXPECTED):  # it may be a repeat, or made on a screen that was behind
                await visit.refresh()
        await self._show()
        await self._send({"type": "done", "id": request.id, "refusal": refusal})

    async def _do(self, request: Do | Speak | Garbled, request_id: int) -> None:
        around, who, document = self._around, self._who, self._visit and self._visit.document
        token, _colon, words = request.do.partition(":") if isinstance(request, Do) else ("", "", "")
        if token == "prefer":
            await actions.set_preference(around, who, words)
            await self._presenter.welcome()
        elif token == "new":
            await actions.start_solo(around, who, words, request_id)
            found = await around.directory.table_at(Room(who.id))
            await self._go_to(found.table.id if found else None)
        elif token == "study":
            await self._study(words, request_id)
        elif isinstance(request, Garbled) or not document or request.table != document.table.id:
            raise RefusedError(Why.STALE)
        elif token == "next":
            await self._go_to(await actions.sit_at_next(around, who, document.table, request_id))
        elif request_id not in document.requests:
            if isinstance(request, Speak):
                require(self._spending.allows((who.id, _TALK), _TALK), Why.TOO_FAST)
            command = commands.Say(request.text) if isinstance(request, Speak) else actions.read_command(token, words)
            await actions.perform(around, who, document.table, command, request_id)

    async def _study(self, action: str, request_id: int) -> None:
        with speaking(self.language):
            then = await routes.do(self._around.caller(self._who, request_id), action)
        if isinstance(then, ToTable):
            self._presenter.open(None)
            await self._send({"type": "panel", "panel": None})
            await self._go_to(then.id)
        else:
            self._presenter.open(then, unasked=True)

    async def _go_to(self, table_id: str | None) -> None:
        if self._visit:
            self._visit.end()
            if self._visit.table_id != table_id:
                await self._visit.withdraw()
        self._visit, trouble = Visit(self._around, self._who, table_id, self._woken.set) if table_id else None, None
        if self._visit:
            try:
                await self._visit.begin()
            except EXPECTED as error:
                self._visit.end()
                self._visit, trouble = None, error
        self._presenter.forget()
        if not self._visit:
            await self._presenter.show_home(trouble, table_id)
        elif self._visible:
            await self._visit.attend()
        await self._show()

    async def _show(self) -> None:
        self._woken.clear()
        if not (visit := self._visit):
            await self._presenter.show(None)
        elif not await visit.is_allowed():
            await self._go_to(visit.table_id)  # to say why not
        else:
            await self._presenter.show(visit.document)
            await visit.list_as_watcher()
            if visit.has_just_sat_down() and self._visible:
                await visit.attend()
            if successor := await visit.successor():
                await self._go_to(successor)
