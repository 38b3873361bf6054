"""Sends one page whatever it has not yet been sent."""

from collections.abc import Awaitable, Callable

from bot.club.directory import Visitor
from bot.dialogs.routes import dialog_at
from bot.display.explain import EXPECTED, explain
from bot.display.i18n import speaking
from bot.miniapp.panels import home_panel, open_panel
from bot.miniapp.screens.parts import Json, block, panel
from bot.miniapp.screens.scene import scene
from bot.miniapp.screens.welcome import welcome
from bot.miniapp.surroundings import Surroundings
from bot.tables.document import TableDocument
from bot.tables.model import Language
from bot.tables.view import view_of

Send = Callable[[Json], Awaitable[None]]

_ONCE_A_DEAL = ("pulka", "why", "working")  # these panels read the finished deals
_NOTHING = object()


class Presenter:
    def __init__(self, around: Surroundings, who: Visitor, send: Send) -> None:
        self._around, self._who, self._send = around, who, send
        self.language: Language = who.language or "ru"
        self._panel_name: str | None = None
        self._unasked = False
        self._scene_made_for = self._panel_made_for = self._panel_sent = _NOTHING

    def open(self, name: str | None, unasked: bool = False) -> None:
        """An `unasked` panel takes the place of the one in which the page did something."""
        self._unasked = unasked
        self._panel_name, self._panel_made_for, self._panel_sent = name, _NOTHING, _NOTHING

    def forget(self) -> None:
        self._scene_made_for = self._panel_made_for = _NOTHING

    async def welcome(self) -> None:
        account = await self._around.directory.account(self._who.id)
        self.language = account.language or self._who.language or "ru"
        self.forget()
        if (hints := account.preferences.hints) is None:
            hints = await self._around.seating.is_novice(self._who.id)
        with speaking(self.language):
            await self._send(welcome(account.preferences, hints, self._around.tables.pause))

    async def show_home(self, trouble: Exception | None, table_id: str | None) -> None:
        with speaking(self.language):
            home = await home_panel(self._around, self._who, explain(trouble) if trouble else None, table_id)
        await self._send({"type": "home", "panel": home})

    async def show(self, document: TableDocument | None) -> None:
        if document and (position := _position(document)) != self._scene_made_for:
            self._scene_made_for, table, user = position, document.table, self._who.id
            with speaking(self.language):
                await self._send(scene(view_of(table, table.seat_of(user), watcher=user), document.version))
        if self._panel_name:
            await self._show_panel(self._panel_name, document)

    async def _show_panel(self, name: str, document: TableDocument | None) -> None:
        table = document.table if document else None
        made_for: object
        if dialog_at(name):
            made_for = name
        elif table and name.partition(" ")[0] in _ONCE_A_DEAL:
            made_for = table.series.deals, table.stage, table.rules
        else:
            made_for = document and _position(document)
        if made_for == self._panel_made_for:
            return
        with speaking(self.language):
            try:
                made = await open_panel(self._around, self._who, table, name)
            except EXPECTED as error:
                made = panel(name, "", [block(lines=[explain(error)])])
        if made != self._panel_sent:
            await self._send({"type": "panel", "panel": made} | ({"unasked": True} if self._unasked else {}))
        self._panel_name, self._panel_made_for, self._panel_sent = name if made else None, made_for, made


def _position(document: TableDocument) -> object:
    """After a failover one version may stand for two positions."""
    return document.version, document.table.touched, document.table.turn.token
