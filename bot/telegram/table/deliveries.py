"""The difference between what a table's chats should show and what they last showed, and how each call is noted."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.runtime.game_clock import step_back
from bot.tables.model import Notice
from bot.tables.table import Now, Screen, Table
from bot.tables.view import view_of
from bot.telegram.outbound.sender import Snag
from bot.telegram.page import Page
from bot.telegram.table.screens.live import live_page

_REPAINT_SECONDS = 10  # after an edit that may still land
_MAX_RETRY_SECONDS = 300
_MAX_FAILURES = 12  # once the game is over
_PROBE_SECONDS = 3  # a blocked chat is tried once more, as news of a block can come after news of its end
_PAGES_KEPT = 256  # for all tables together
_RESULTS_KEPT = 3  # for a group that cannot be written to; the rest are in the pulka

# What a call came to, noted in the table. It may be applied twice, and to a table that has moved on.
Receipt = Callable[[Table, Now], None]


@dataclass(frozen=True, slots=True)
class Errand:
    """One call: a notice, the live screen, or, with neither, the deletion of `message`."""

    chat: int
    message: int | None  # the one to edit or delete; None to send
    notice: Notice | None = None
    digest: str = ""  # of the live screen
    urgent: bool = False
    probe: bool = False  # to a chat that is thought to be blocked

    def done(self, sent: int | None) -> Receipt:
        def note(table: Table, now: Now) -> None:
            screen = table.screen(self.chat)
            blocked = screen.blocked
            self._note(table, screen, sent)
            if blocked and self.probe:
                _unblock(table, self.chat)
            elif blocked:
                # The block came while this call was under way.
                screen.blocked, screen.failures, screen.retry_at = True, 0, None
            else:
                screen.reopen()

        return note

    def _note(self, table: Table, screen: Screen, sent: int | None) -> None:
        if self.digest:
            if sent and screen.message != sent:
                retried = screen.failures > 0 and not screen.blocked
                screen.bring_down()
                # An earlier try may yet land below this one.
                screen.message, screen.repaint_at, screen.buried = sent, None, retried and self.chat > 0
                screen.trash = [message for message in screen.trash if message != sent]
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

    def failed(self, snag: Snag) -> Receipt:
        deleting = not self.digest and not self.notice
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
                if self.probe and screen.failures:
                    screen.retry_at = None
            elif snag is Snag.REJECTED and self.notice in table.notices and screen.failures >= 2:
                # One announcement that Telegram will never take must not hold up the table's other messages.
                table.notices.remove(self.notice)
            elif snag not in (Snag.FLOOD, Snag.MIGRATED, Snag.MESSAGE_GONE):
                first_wait = 0.1 if snag is Snag.UNSURE else 2
                screen.retry_at = now.time + min(first_wait * 2 ** min(screen.failures, 12), _MAX_RETRY_SECONDS)
                screen.failures += 1
                if screen.failures >= _MAX_FAILURES and not table.active:
                    screen.blocked, screen.retry_at = True, None
                if snag is Snag.UNSURE and self.digest and self.message:
                    screen.digest, screen.repaint_at = "", now.time + _REPAINT_SECONDS

        return note


def block(table: Table, chat: int) -> None:
    """Stop writing to a chat; if it is a player's, tell the group, once."""
    screen, seat = table.screen(chat), table.seat_of(chat)
    if not screen.blocked:
        screen.blocked, screen.failures, screen.retry_at = True, 0, None
        table.version += 1
        if seat is not None and table.stage == "playing" and not table.private:
            table.announce(Notice(kind="unreachable", subject=seat))


def _unblock(table: Table, chat: int) -> None:
    table.screen(chat).reopen()
    table.version += 1
    table.notices = [n for n in table.notices if (n.kind, n.subject) != ("unreachable", table.seat_of(chat))]


class Planner:
    """Draws each screen once for each version of a table, and again only if its turn to be sent is long in coming."""

    _recent: ClassVar[OrderedDict[str, Page]] = OrderedDict()  # by digest

    def __init__(self, bot_link: str) -> None:
        self._bot_link = bot_link
        self._version = -1
        self._digests: dict[int, str] = {}  # by chat

    def forget(self) -> None:
        """A version that was not stored may come again with other contents."""
        self._version = -1

    def errands(self, table: Table, now: Now) -> list[Errand]:
        return [errand for chat in _chats(table) if (errand := self.errand(table, chat, now))]

    def errand(self, table: Table, chat: int, now: Now) -> Errand | None:
        screen = table.screen(chat)
        if chat not in _chats(table) or (screen.retry_at or 0) > now.time or (screen.blocked and not screen.retry_at):
            return None
        urgent, probe = _awaited(table, chat), screen.blocked
        if chat == table.chat and table.notices:
            # A deal's result takes the live message's place, so that the next deal's stands below it.
            reuse = table.notices[0].kind == "deal" and screen.repaint_at is None
            return Errand(chat, screen.message if reuse else None, table.notices[0], urgent=urgent, probe=probe)
        digest = self._digest(table, chat)
        if (probe or digest != screen.digest) and (screen.message or table.stage != "cancelled"):
            return Errand(chat, screen.message, digest=digest, urgent=urgent, probe=probe)
        return Errand(chat, screen.trash[0]) if screen.trash else None

    def tidy(self, table: Table, now: Now) -> bool:
        """Plan probes and repaints, and start the turn's clock once its player can see that it is his turn."""
        changed = step_back(table, now) | _drop_old_results(table)
        for screen in table.screens.values():
            if screen.blocked and not screen.failures:
                screen.failures, screen.retry_at, changed = 1, now.time + _PROBE_SECONDS, True
            if (screen.retry_at or 0) > now.time + 2 * _MAX_RETRY_SECONDS:  # a restore has set the clock back
                screen.retry_at, changed = now.time, True
            if screen.repaint_at is not None and screen.repaint_at <= now.time:
                screen.digest, screen.repaint_at, changed = "", None, True
        if table.running and table.started.turn.prompted is None and (actor := table.deal.actor) is not None:
            seat = table.seats[actor]
            # Or blocking the bot would hold a game up for ever.
            chat = table.chat if table.unreachable(actor) else seat.user
            if chat and not seat.automatic and table.screen(chat).digest == self._digest(table, chat):
                table.started.turn.prompted, changed = now.time, True
        return changed

    def page(self, table: Table, errand: Errand) -> Page | None:
        """The live screen that an errand just planned is to send."""
        return (self._recent.get(errand.digest) or self._draw(table, errand.chat)) if errand.digest else None

    def _digest(self, table: Table, chat: int) -> str:
        if table.version != self._version:
            self._version, self._digests = table.version, {}
        if chat not in self._digests:
            page = self._draw(table, chat)
            self._digests[chat] = digest = page.digest
            self._recent[digest] = page
            if len(self._recent) > _PAGES_KEPT:
                self._recent.popitem(last=False)
        return self._digests[chat]

    def _draw(self, table: Table, chat: int) -> Page:
        return live_page(view_of(table, table.seat_of(chat)), self._bot_link)


def next_retry(table: Table, now: Now) -> float | None:
    times = (time for screen in table.screens.values() for time in (screen.retry_at, screen.repaint_at))
    return min((time for time in times if time is not None and time > now.time), default=None)


def _drop_old_results(table: Table) -> bool:
    screen = table.screen(table.chat)
    old = [notice for notice in table.notices if notice.kind == "deal"][:-_RESULTS_KEPT]
    if not old or not (screen.blocked or screen.failures > 2):
        return False
    table.notices = [notice for notice in table.notices if notice not in old]
    return True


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
