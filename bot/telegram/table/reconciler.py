"""The difference between what a table's chats should show and what they last showed."""

from collections import OrderedDict
from functools import partial
from itertools import takewhile
from typing import ClassVar

from bot.tables.document import TableDocument
from bot.tables.table import Table
from bot.tables.view import outline_of, view_of
from bot.telegram.card_table_links import CardTableLinks
from bot.telegram.page import Page
from bot.telegram.table.deliveries import Delivery
from bot.telegram.table.screens.links import Links, group_link
from bot.telegram.table.screens.live import away_page, leaver_page, live_page
from bot.telegram.table.state import Notice, chat_state, is_idle
from engine.cards import Card

_PAGES_KEPT = 256  # for all tables together
_AWAY = "away"  # in place of the digest of the page that never changes, so that no move has to draw it
_REMARKS_MERGED = 5  # as many as fit one message, whatever they hold


class Reconciler:
    """Draws each screen once for each version of a table, and again only if its turn to be sent is long in coming."""

    _recent: ClassVar[OrderedDict[str, Page]] = OrderedDict()  # by digest

    def __init__(self, bot_link: str, card_table: CardTableLinks | None) -> None:
        self._bot_link, self._card_table = bot_link, card_table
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
        delivery = partial(Delivery, chat, urgent=_awaited(table, chat), probe=screen.blocked)
        notices = _next_notices(state.notices) if chat == table.room.id else ()
        # Talk takes turns with the live screen, and so cannot keep it stale.
        if notices and not (notices[0].kind == "talk" and screen.talked and not self.up_to_date(document, chat)):
            # Where nothing stands below the live message, a deal's result takes its place, which saves a call.
            reuse = table.solo and notices[0].kind == "deal" and not screen.buried and screen.repaint_at is None
            return delivery(screen.message if reuse else None, notices)
        wanted = screen.message or not (table.stage == "cancelled" or is_idle(document, chat))
        if wanted and ((digest := self._digest(document, chat)) != screen.digest or screen.blocked):
            return delivery(screen.message, digest=digest, version=document.version)
        return Delivery(chat, screen.trash[0]) if screen.trash else None

    def up_to_date(self, document: TableDocument, chat: int) -> bool:
        return chat_state(document).screen(chat).digest == self._digest(document, chat)

    def page(self, document: TableDocument, delivery: Delivery) -> Page | None:
        """The live screen that a delivery just planned is to send."""
        return (self._recent.get(delivery.digest) or self._draw(document, delivery.chat)) if delivery.digest else None

    def _digest(self, document: TableDocument, chat: int) -> str:
        if document.version != self._version:
            self._version, self._digests = document.version, {}
        if is_idle(document, chat):
            return _AWAY
        if chat not in self._digests:
            page = self._draw(document, chat)
            self._digests[chat] = digest = page.digest
            self._recent[digest] = page
            if len(self._recent) > _PAGES_KEPT:
                self._recent.popitem(last=False)
        return self._digests[chat]

    def _draw(self, document: TableDocument, chat: int) -> Page:
        state, table = chat_state(document), document.table
        seat, links = table.seat_of(chat), Links(self._bot_link, group_link(table.room), self._card_table)
        if is_idle(document, chat):
            return away_page(outline_of(table, seat), links)
        if seat is None and chat != table.room.id:
            return leaver_page(outline_of(table, None), chat)
        menu = state.lobby_menu.name if seat is None else state.menus.get(seat, "")
        marking = state.marks and table.current and seat == table.deal.actor
        marks = tuple(map(Card.parse, state.marks)) if marking else ()
        return live_page(view_of(table, seat), menu, marks, links)


def chats_of(table: Table) -> list[int]:
    players = [seat.user for seat in table.lineup.everyone if seat.user] if table.dealt and not table.solo else []
    return players if table.duplicate else [*players, table.room.id]


def _next_notices(waiting: list[Notice]) -> tuple[Notice, ...]:
    return tuple(takewhile(lambda notice: notice.kind == "talk", waiting[:_REMARKS_MERGED])) or tuple(waiting[:1])


def _awaited(table: Table, chat: int) -> bool:
    """Whether the table is waiting for this chat's owner."""
    seat = table.seat_of(chat)
    if seat is None or table.stage != "playing" or not table.seats[seat].present:
        return False
    deal = table.deal
    return (deal.actor == seat and not deal.forced_move) or any(seat in vote.waiting for vote in table.votes)
