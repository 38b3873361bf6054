"""Shares out Telegram's budgets: the player on turn first, then groups, then the other players; the oldest first."""

import asyncio
import heapq
import time
from dataclasses import dataclass, field

from bot.runtime import metrics
from bot.runtime.tasks import wait_for_event
from bot.settings import Settings
from bot.store.base import Budget, Store, StoreUnavailableError
from bot.store.common import EARLY_SECONDS
from bot.telegram.outbound.call_window import CallWindow

# Calls are spaced evenly, which no way of counting them can fault, with a margin for uneven travel times.
_CHAT_MARGIN, _REPLICAS_MARGIN = 1.05, 1.07
_LONE_MARGIN = 0.75  # the window holds a lone process to the limit, so it may make up for a turn that came late
# Head starts in the queue, in seconds, so that even an overloaded bot serves everyone in the end. A group comes before
# a player who is not on turn: more people read it, and his screen is brought up to date when his turn comes anyway.
_URGENT_HEAD_START, _GROUP_HEAD_START = 75, 35
_MAX_CATCH_UP = 5
_BATCH = 32
_EARLY_SECONDS = EARLY_SECONDS - 0.002  # a turn is asked for ahead of its time, so that a busy processor loses none


@dataclass(eq=False)
class Ticket:
    chat: int
    urgent: bool = False
    since: float = field(default_factory=time.monotonic)
    calls: int = 1  # that the chat needs to be up to date


class SendBudget:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self.window = CallWindow(settings.total_per_second)
        self._waiting: dict[Ticket, asyncio.Future[float]] = {}  # each gets the time of its turn
        self._busy_until: dict[int, float] = {}  # spares the store questions whose answer is known
        self._changed = asyncio.Event()
        self._store_seconds = 0.0  # that it last took to answer

    def interval(self, chat: int) -> float:
        return 60 * _CHAT_MARGIN / (self._settings.dm_per_minute if chat > 0 else self._settings.group_per_minute)

    async def turn(self, ticket: Ticket) -> None:
        """Return when one call to the ticket's chat may be made."""
        granted = self._waiting[ticket] = asyncio.get_running_loop().create_future()
        self._changed.set()
        try:
            if (early := await granted - time.monotonic()) > 0:
                await asyncio.sleep(early)
        finally:
            del self._waiting[ticket]
        metrics.WAIT.labels(str(ticket.urgent).lower()).observe(time.monotonic() - ticket.since)

    async def hold(self, chat: int, seconds: float) -> None:
        """Obey a 429, in every replica."""
        self._busy_until[chat] = time.monotonic() + seconds
        try:
            await self._store.hold(f"chat:{chat}", seconds)
        except StoreUnavailableError:
            return

    async def run(self) -> None:
        while True:
            await self.window.no_queue()  # nobody has a head start there, so the waiting is done here
            self._changed.clear()
            now = time.monotonic()
            self._busy_until = {chat: until for chat, until in self._busy_until.items() if until > now}
            ready = (t for t, turn in self._waiting.items() if t.chat not in self._busy_until and not turn.done())
            if tickets := heapq.nsmallest(_BATCH, ready, key=self._rank):
                await self._grant(tickets)
            else:
                soonest = min(self._busy_until.values(), default=None)
                await wait_for_event(self._changed, None if soonest is None else soonest - now)

    def _total(self) -> Budget:
        """The window sees only this process's calls. A webhook may have replicas, so its spacing alone must be safe."""
        if self._settings.webhook_url:
            margin = max(_REPLICAS_MARGIN, 1 + self.window.unevenness)
        else:
            # One answer of the store grants the turns of its next few moments, so a slow one must grant more of them.
            margin = _LONE_MARGIN / min(max(self._store_seconds / EARLY_SECONDS, 1), _MAX_CATCH_UP)
        return Budget("total", margin / self._settings.total_per_second)

    def _rank(self, ticket: Ticket) -> float:
        head_start = _URGENT_HEAD_START if ticket.urgent else _GROUP_HEAD_START if ticket.chat < 0 else 0
        return ticket.since - head_start - (ticket.calls - 1) * self.interval(ticket.chat)

    async def _grant(self, tickets: list[Ticket]) -> None:
        first_of_chat: dict[int, Ticket] = {}
        for ticket in tickets:
            first_of_chat.setdefault(ticket.chat, ticket)
        total, asked = self._total(), time.monotonic()
        budgets = [Budget(f"chat:{chat}", self.interval(chat)) for chat in first_of_chat]
        try:
            waits, total_wait = await self._store.take(budgets, total)
        except StoreUnavailableError:
            await asyncio.sleep(0.5)
            return
        now = time.monotonic()
        self._store_seconds = now - asked
        starts = now + max(0, total_wait - total.interval)
        for ticket, budget, wait in zip(first_of_chat.values(), budgets, waits, strict=True):
            if not wait and (turn := self._waiting.get(ticket)) and not turn.done():
                turn.set_result(starts)
            if not wait or wait > total_wait:
                until = now + (wait or budget.interval) - _EARLY_SECONDS
                self._busy_until[ticket.chat] = max(until, self._busy_until.get(ticket.chat, 0))
        if total_wait:
            await asyncio.sleep(total_wait - _EARLY_SECONDS)
