"""The difference between what a table's chats should show and what they last showed."""

from collections import OrderedDict
from typing import ClassVar

from bot.tables.document import TableDocument
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.page import Page
from bot.telegram.table.deliveries import Delivery
from bot.telegram.table.screens.live import live_page
from bot.telegram.table.state import chat_state
from engine.cards import Card

_PAGES_KEPT = 256  # for all tables together


class Reconciler:
    """Draws each screen once for each version of a table, and again only if its turn to be sent is long in coming."""

    _recent: ClassVar[OrderedDict[str, Page]] = OrderedDict()  # by digest

    def __init__(self, bot_link: str) -> None:
        self._bot_link = bot_link
        self._version = -1
        self._digests: dict[int, str] = {}  # by chat

    def forget(self) -> None:
        """A version that was not stored may come again with other contents."""
        self._version = -1

    def owed(self, document: TableDocument, chat: int, now: float) -> Delivery | None:
        """The chat's next call."""
        state, table = chat_state(document), document.table
        screen = state.screen(chat)
        if (screen.retry_at or 0) > now or (screen.blocked and not screen.retry_at):
            return None
        if chat == table.room.id and state.notices:
            # A deal's result takes the live message's place, so that the next deal's stands below it.
            reuse = state.notices[0].kind == "deal" and screen.repaint_at is None
            message = screen.message if reuse else None
            return Delivery(chat, message, state.notices[0], urgent=_awaited(table, chat), probe=screen.blocked)
        digest = self._digest(document, chat)
        if (screen.blocked or digest != screen.digest) and (screen.message or table.stage != "cancelled"):
            return Delivery(chat, screen.message, digest=digest, urgent=_awaited(table, chat), probe=screen.blocked)
        return Delivery(chat, screen.trash[0]) if screen.trash else None

    def up_to_date(self, document: TableDocument, chat: int) -> bool:
        return chat_state(document).screen(chat).digest == self._digest(document, chat)

    def page(self, document: TableDocument, delivery: Delivery) -> Page | None:
        """The live screen that a delivery just planned is to send."""
        return (self._recent.get(delivery.digest) or self._draw(document, delivery.chat)) if delivery.digest else None

    def _digest(self, document: TableDocument, chat: int) -> str:
        if document.version != self._version:
            self._version, self._digests = document.version, {}
        if chat not in self._digests:
            page = self._draw(document, chat)
            self._digests[chat] = digest = page.digest
            self._recent[digest] = page
            if len(self._recent) > _PAGES_KEPT:
                self._recent.popitem(last=False)
        return self._digests[chat]

    def _draw(self, document: TableDocument, chat: int) -> Page:
        state, table = chat_state(document), document.table
        seat = table.seat_of(chat)
        menu = state.lobby_menu if seat is None else state.menus.get(seat, "")
        marking = state.marks and table.current and seat == table.deal.actor
        marks = tuple(map(Card.parse, state.marks)) if marking else ()
        return live_page(view_of(table, seat), menu, marks, self._bot_link)


def chats_of(table: Table) -> list[int]:
    players = [seat.user for seat in table.seats if seat.user] if table.dealt and not table.solo else []
    return [*players, table.room.id]


def _awaited(table: Table, chat: int) -> bool:
    """Whether the table is waiting for this chat's owner."""
    seat = table.seat_of(chat)
    if seat is None or table.stage != "playing" or not table.seats[seat].present:
        return False
    deal = table.deal
    return (deal.actor == seat and not deal.forced_move) or any(seat in vote.waiting for vote in table.votes)
