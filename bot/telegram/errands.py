"""The difference between what a table's chats should show and what they last showed, and how each call is noted."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.screens.live import live_page
from bot.screens.page import Page
from bot.tables.parts import Notice
from bot.tables.table import Now, Table
from bot.tables.view import view_of
from bot.telegram.sender import Snag

_REPAINT_SECONDS = 10  # after an edit that may still land
_MAX_RETRY_SECONDS = 300
_MAX_FAILURES = 12  # once the game is over

# What a call came to, noted in the table. It may be applied twice, and to a table that has moved on.
Receipt = Callable[[Table, Now], None]


@dataclass(frozen=True, slots=True)
class Errand:
    """One call: a notice, the live screen, or, with neither, the deletion of `message`."""

    chat: int
    message: int | None  # the one to edit or delete; None to send
    notice: Notice | None = None
    live: Page | None = None
    digest: str = ""
    urgent: bool = False

    def done(self, sent: int | None) -> Receipt:
        def note(table: Table, now: Now) -> None:
            screen = table.screen(self.chat)
            screen.reopen()
            if self.live:
                if sent and screen.message != sent:
                    screen.bring_down()
                    screen.message, screen.repaint_at = sent, None
                if screen.message == (sent or self.message):
                    screen.digest = self.digest
                return
            if self.message == screen.message:
                screen.message, screen.digest = None, ""
            screen.trash = [message for message in screen.trash if message != self.message]
            if self.notice in table.notices:
                table.notices.remove(self.notice)
                if self.notice.kind in ("deal", "settlement"):
                    screen.bring_down()

        return note

    def failed(self, snag: Snag) -> Receipt:
        deleting = not self.live and not self.notice
        if deleting and snag not in (Snag.FLOOD, Snag.UNSURE):
            return self.done(None)

        def note(table: Table, now: Now) -> None:
            screen = table.screen(self.chat)
            if snag is Snag.MESSAGE_GONE and screen.message == self.message:
                screen.message, screen.digest = None, ""
            elif snag is Snag.TOPIC_GONE:
                table.thread = None
            elif snag is Snag.CHAT_GONE:
                block(table, self.chat)
            elif snag is Snag.REJECTED and self.notice in table.notices and screen.failures >= 2:
                # One announcement that Telegram will never take must not hold up the table's other messages.
                table.notices.remove(self.notice)
            elif snag not in (Snag.FLOOD, Snag.MIGRATED, Snag.MESSAGE_GONE):
                first_wait = 0.1 if snag is Snag.UNSURE else 2
                screen.retry_at = now.time + min(first_wait * 2 ** min(screen.failures, 12), _MAX_RETRY_SECONDS)
                screen.failures += 1
                screen.blocked = screen.failures >= _MAX_FAILURES and not table.active
                if snag is Snag.UNSURE and self.live and self.message:
                    screen.digest, screen.repaint_at = "", now.time + _REPAINT_SECONDS

        return note


def block(table: Table, chat: int) -> None:
    """Stop writing to a chat; if it is a player's, tell the group, once."""
    screen, seat = table.screen(chat), table.seat_of(chat)
    if not screen.blocked:
        screen.blocked = True
        table.version += 1
        if seat is not None and table.stage == "playing" and not table.private:
            table.announce(Notice(kind="unreachable", subject=seat))


class Planner:
    """Draws each screen once for each version of a table."""

    def __init__(self, bot_link: str) -> None:
        self._bot_link = bot_link
        self._version = -1
        self._pages: dict[int, tuple[Page, str]] = {}

    def errands(self, table: Table, now: Now) -> list[Errand]:
        return [errand for chat in _chats(table) if (errand := self.errand(table, chat, now))]

    def errand(self, table: Table, chat: int, now: Now) -> Errand | None:
        screen = table.screen(chat)
        if chat not in _chats(table) or screen.blocked or (screen.retry_at or 0) > now.time:
            return None
        urgent = _awaited(table, chat)
        if chat == table.chat and table.notices:
            # A deal's result takes the live message's place, so that the next deal's stands below it.
            reuse = table.notices[0].kind == "deal" and screen.repaint_at is None
            return Errand(chat, screen.message if reuse else None, table.notices[0], urgent=urgent)
        page, digest = self._page(table, chat)
        if digest != screen.digest and (screen.message or table.stage != "cancelled"):
            return Errand(chat, screen.message, live=page, digest=digest, urgent=urgent)
        return Errand(chat, screen.trash[0]) if screen.trash else None

    def tidy(self, table: Table, now: Now) -> bool:
        """Start repaints that are due, and the turn's clock once its player can see that it is his turn."""
        changed = False
        for screen in table.screens.values():
            if screen.repaint_at is not None and screen.repaint_at <= now.time:
                screen.digest, screen.repaint_at, changed = "", None, True
        if table.running and table.started.turn.prompted is None and (actor := table.deal.actor) is not None:
            seat = table.seats[actor]
            # Or blocking the bot would hold a game up for ever.
            chat = table.chat if table.unreachable(actor) else seat.user
            if chat and not seat.automatic and table.screen(chat).digest == self._page(table, chat)[1]:
                table.started.turn.prompted, changed = now.time, True
        return changed

    def _page(self, table: Table, chat: int) -> tuple[Page, str]:
        if table.version != self._version:
            self._version, self._pages = table.version, {}
        if chat not in self._pages:
            page = live_page(view_of(table, table.seat_of(chat)), self._bot_link)
            self._pages[chat] = page, page.digest
        return self._pages[chat]


def next_retry(table: Table, now: Now) -> float | None:
    screens = [screen for screen in table.screens.values() if not screen.blocked]
    times = (time for screen in screens for time in (screen.retry_at, screen.repaint_at))
    return min((time for time in times if time is not None and time > now.time), default=None)


def _chats(table: Table) -> list[int]:
    players = [seat.user for seat in table.seats if seat.user and table.game and not table.private]
    return [*players, table.chat]


def _awaited(table: Table, chat: int) -> bool:
    """Whether the table is waiting for this chat's owner."""
    seat = table.seat_of(chat)
    if seat is None or table.stage != "playing" or not table.seats[seat].present:
        return False
    return (table.deal.actor == seat and not table.deal.forced_move) or any(
        seat in v.waiting for v in table.started.votes
    )
