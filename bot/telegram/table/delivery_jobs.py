"""The chat's jobs for a table: one call at a time for each of its chats, until all are up to date."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.display.i18n import _, speaking
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.store.base import StoreUnavailableError
from bot.tables import absence
from bot.tables.commands import SetReachable, TurnShown
from bot.tables.document import TableDocument
from bot.tables.model import Room
from bot.tables.table import Table
from bot.telegram.outbound.failures import MAX_WAIT_SECONDS, DeliveryError, Failure, Remedy
from bot.telegram.outbound.send_budget import Ticket
from bot.telegram.page import Page
from bot.telegram.request import Services
from bot.telegram.table.announcements import notice_page
from bot.telegram.table.deliveries import Delivery
from bot.telegram.table.reconciler import Reconciler, chats_of
from bot.telegram.table.state import ChatState, Notice, ResultNotice, chat_state

log = logging.getLogger(__name__)
_PROBE_SECONDS = 3  # a blocked chat is tried once more, as news of a block can come after news of its end
_RESULTS_KEPT = 3  # for a group that cannot be written to; the rest are in the pulka


class DeliveryPlanner(Planner[TableDocument]):
    def __init__(self, services: Services) -> None:
        self._services, self._reconciler = services, Reconciler(services.bot_link, services.card_table)
        self._waiting: dict[int, Ticket] = {}  # the chats that wait for their turn to be written to
        self._behind_since: dict[int, float] = {}  # for a chat that an announcement has left behind

    def update(self, document: TableDocument) -> bool:
        state, now = chat_state(document), self._services.clock.now()
        changed = _drop_old_notices(state, document.table.room.id) | _plan_retries(state, now)
        return changed | self._report_reach(document) | self._report_turn_shown(document)

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        now = self._services.clock.now()
        for chat in chats_of(document.table):
            if delivery := self._reconciler.owed(document, chat, now):
                if ticket := self._waiting.get(chat):
                    _rank(ticket, delivery)
                yield Job(("delivery", chat), partial(self._deliver, delivery))

    def next_wake(self, document: TableDocument) -> float | None:
        now, screens = self._services.clock.now(), chat_state(document).screens.values()
        times = (time for screen in screens for time in (screen.retry_at, screen.repaint_at))
        return min((time for time in times if time is not None and time > now), default=None)

    def forget(self) -> None:
        self._reconciler.forget()

    def _report_reach(self, document: TableDocument) -> bool:
        """Once the cards are dealt, a player who relies on his chat can be reached unless it refuses them."""
        state, table = chat_state(document), document.table
        seats = [owner for seat, owner in enumerate(table.seats) if not table.connected(seat)] if table.dealt else ()
        wrong = [(seat.user, seat) for seat in seats if seat.user and seat.reachable == state.screen(seat.user).blocked]
        for user, seat in wrong:
            self._services.tables.note(document, SetReachable(user, not seat.reachable))
        return bool(wrong)

    def _report_turn_shown(self, document: TableDocument) -> bool:
        waiting = (each for each in absence.awaited(document.table) if each.wait.shown_at is None)
        shown = [each for each in waiting if self._can_see(document, each.seat)]
        for each in shown:
            self._services.tables.note(document, TurnShown(each.seat, each.token))
        return bool(shown)

    def _can_see(self, document: TableDocument, seat: int) -> bool:
        """The group's screen counts for one who cannot be reached, or blocking the bot would stall a game for ever."""
        owner, group = document.table.seats[seat], document.table.room.id
        if document.table.connected(seat):
            return True
        if owner.user and owner.reachable:
            return self._reconciler.up_to_date(document, owner.user)
        if document.table.duplicate:
            return True
        return chat_state(document).screen(group).blocked or self._reconciler.up_to_date(document, group)

    async def _deliver(self, planned: Delivery, begin: Begin[TableDocument]) -> Result[TableDocument] | None:
        """What to send is decided only when the turn comes, so that everything since is merged into one call."""
        chat = planned.chat
        ticket = self._waiting[chat] = Ticket(chat)
        # The live message has to follow an announcement, and the chat's wait is for them both.
        ticket.since = self._behind_since.pop(chat, ticket.since)
        _rank(ticket, planned)
        try:
            await self._services.send_budget.turn(ticket)
        finally:
            del self._waiting[chat]
        document = await begin()
        if not document or chat not in chats_of(document.table):
            return None
        if not (delivery := self._reconciler.owed(document, chat, self._services.clock.now())):
            return None
        if any(isinstance(notice, ResultNotice) for notice in delivery.notices):
            self._behind_since[chat] = ticket.since
        try:
            page = await self._page(document, delivery)
            sent = await self._call(document, delivery, page)
            return partial(delivery.note_done, now=self._services.clock.now(), sent=sent)
        except DeliveryError as error:
            await self._follow(document.table, delivery, error)
            return partial(delivery.note_failed, error=error, now=self._services.clock.now())

    async def _page(self, document: TableDocument, delivery: Delivery) -> Page | None:
        if not delivery.notices:
            return self._reconciler.page(document, delivery)
        try:
            return await notice_page(self._services, document.table, delivery.notices)
        except StoreUnavailableError:
            raise
        except Exception:
            log.exception("An announcement of %s could not be written", document.key)
            raise DeliveryError(Failure.REJECTED, "it could not be written") from None

    async def _call(self, document: TableDocument, delivery: Delivery, page: Page | None) -> int | None:
        """The new message's id, if it sent one."""
        sender, chat = self._services.sender, delivery.chat
        if page is None:
            assert delivery.message
            await sender.delete(chat, delivery.message, _stub(document.table, chat))
        elif delivery.message:
            await sender.edit(chat, delivery.message, page)
        else:
            return await sender.send(_address(document, chat), page)
        return None

    async def _follow(self, table: Table, delivery: Delivery, error: DeliveryError) -> None:
        if error.remedy is Remedy.FOLLOW_GROUP and error.new_chat:
            await self._services.seating.move_group(delivery.chat, error.new_chat, table.id)
        elif error.remedy is Remedy.LEAVE_TOPIC and delivery.chat < 0:
            await self._services.seating.leave_topic(table)
        elif error.failure is Failure.REJECTED and (delivery.notices or delivery.digest):
            log.warning("A message of table:%s was not sent: %s", table.id, error)


def _address(document: TableDocument, chat: int) -> Room:
    room = document.table.room if chat == document.table.room.id else Room(chat)
    asked = chat_state(document).screen(chat).thread
    return room if asked is None else replace(room, thread=asked or None)


def _stub(table: Table, chat: int) -> Page:
    seat = table.seat_of(chat)
    with speaking(table.language if seat is None else table.seats[seat].language):
        return Page("↓ " + _("The game goes on below."))


def _rank(ticket: Ticket, delivery: Delivery) -> None:
    ticket.urgent, ticket.calls = delivery.urgent, 2 if delivery.notices else 1


def _plan_retries(state: ChatState, now: float) -> bool:
    changed = False
    for screen in state.screens.values():
        if screen.blocked and not screen.failures:
            screen.failures, screen.retry_at, changed = 1, now + _PROBE_SECONDS, True
        if (screen.retry_at or 0) > now + 2 * MAX_WAIT_SECONDS:  # a restore has set the clock back
            screen.retry_at, changed = now, True
        if screen.repaint_at is not None and screen.repaint_at <= now:
            screen.digest, screen.repaint_at, changed = "", None, True
    return changed


def _drop_old_notices(state: ChatState, chat: int) -> bool:
    screen = state.screen(chat)
    if not (screen.blocked or screen.failures > 2):
        return False
    old: list[Notice] = [notice for notice in state.notices if notice.kind == "deal"]
    del old[-_RESULTS_KEPT:]
    old += [notice for notice in state.notices if notice.kind == "talk"]
    state.notices = [notice for notice in state.notices if notice not in old]
    return bool(old)
