"""Attends to one table for as long as it needs something: a screen, a timer, a computer's move or a chore."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.club import league
from bot.runtime import metrics
from bot.runtime.leases import Leases
from bot.runtime.tasks import wait_for_event
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables import archive, timers
from bot.tables.refusals import RefusedError
from bot.tables.table import Now, Table, table_key
from bot.telegram.outbound.send_budget import Ticket
from bot.telegram.table.deliveries import Planner, Receipt, next_retry
from bot.telegram.table.delivery_jobs import Post

log = logging.getLogger(__name__)
FAULT_SECONDS = 30  # what has failed for no passing reason is tried again after this long
_GATHER_SECONDS = 0.25  # how long a receipt waits for the table's other calls, so that one write notes them all
_OUTAGE_SECONDS = 0.5
_DOZE_SECONDS = 1  # a table that waits longer for its turns is let go of: thousands may be waiting
_CANCELLED_SECONDS = 60  # a cancelled table is deleted after this long
_THINK, _FILE = "think", "file"


@dataclass
class _Job:
    task: asyncio.Task[Receipt | None]
    ticket: Ticket | None = None  # while it waits for its turn to send
    failed: bool = False


class Attendant:
    def __init__(self, table_id: str, post: Post, leases: Leases) -> None:
        self._id, self._post, self._leases = table_id, post, leases
        self._tables, self._planner = post.tables, Planner(post.bot_link)
        self._table: Table | None = None
        self._current = False
        self._dozing_at = 0  # the revision that was let go of
        self._jobs: dict[int | str, _Job] = {}  # a chat's next call, or one of the two named jobs
        self._behind_since: dict[int, float] = {}  # for a chat that an announcement has left behind
        self._sending = 0
        self._woken = asyncio.Event()
        self._stopping = False

    def written(self, table: Table) -> None:
        """This process has just stored the table."""
        self._table, self._current = table, True
        self._woken.set()

    def found_due(self, revision: int) -> None:
        if (self._table.revision if self._table else self._dozing_at) < revision:
            self._current = False
            self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()

    async def run(self) -> None:
        try:
            while True:
                self._woken.clear()
                try:
                    wait = await self._attend()
                except StoreUnavailableError:
                    self._current, wait = False, _OUTAGE_SECONDS
                    self._planner.forget()
                if not self._jobs and not self._woken.is_set() and (wait is None or self._stopping):
                    return
                doze = asyncio.get_running_loop().call_later(_DOZE_SECONDS, self._doze)
                await wait_for_event(self._woken, wait)
                doze.cancel()
        finally:
            for job in self._jobs.values():
                job.task.cancel()

    def _doze(self) -> None:
        if self._table:
            self._dozing_at, self._table, self._current = self._table.revision, None, False

    async def _attend(self) -> float | None:
        """Do what is due, and say how soon to look again while jobs run."""
        self._stopping |= not await self._leases.hold(table_key(self._id))
        if self._stopping:
            for name, job in list(self._jobs.items()):
                if job.ticket or job.failed or name == _THINK:
                    self._jobs.pop(name).task.cancel()
            if not self._jobs:
                return None
        await self._tables.uptime.catch_up()
        table = await self._write_receipts()
        if not table or self._stopping:
            return None
        now = self._tables.now()
        if (timer := timers.next_timer(table, now)) is not None and timer <= now.time:
            await self._tables.change(self._id, lambda table, now: None)
            return None
        self._start_jobs(table, now)
        if not self._jobs and table.stage == "cancelled" and table.touched + _CANCELLED_SECONDS <= now.time:
            await self._tables.documents.store.delete(table.key, table.revision)
        wake = self._next_wake(table, now)
        return wake - now.time if self._jobs and wake is not None else None

    async def _write_receipts(self) -> Table | None:
        """Note what the finished jobs did, together with when the table next needs attention."""
        async with self._tables.lock(self._id):
            finished = {name: job for name, job in self._jobs.items() if job.task.done()}
            receipts = [receipt for job in finished.values() if (receipt := job.task.result())]
            while True:
                if not self._current:
                    self._table, self._current = await self._tables.load(self._id), True
                if not (table := self._table):
                    break
                now = self._tables.now()
                for receipt in receipts:
                    receipt(table, now)
                changed = self._planner.tidy(table, now) or bool(receipts)
                due = self._due(table, now)
                if (not changed and _same_time(due, table.due)) or await self._tables.documents.save(
                    table.key, table, due
                ):
                    break
                self._current = False
                self._planner.forget()
            for name in finished:
                del self._jobs[name]
            return table

    def _due(self, table: Table, now: Now) -> float | None:
        """While anything is owed the table stays due, so that after a crash any process takes it up."""
        wake = self._next_wake(table, now)
        if self._planner.errands(table, now) or _has_chores(table) or self._question(table, now):
            return min(table.due or time.time(), time.time())
        if wake is None and table.stage == "cancelled":
            wake = table.touched + _CANCELLED_SECONDS
        return None if wake is None else self._tables.uptime.wall(wake)

    def _next_wake(self, table: Table, now: Now) -> float | None:
        question = timers.question(table, now)
        thought = question.at if question and question.at > now.time else None
        times = (timers.next_timer(table, now), next_retry(table, now), thought)
        return min((moment for moment in times if moment is not None), default=None)

    def _question(self, table: Table, now: Now) -> timers.Question | None:
        question = timers.question(table, now)
        return question if question and question.at <= now.time else None

    def _start_jobs(self, table: Table, now: Now) -> None:
        for errand in self._planner.errands(table, now):
            if errand.chat not in self._jobs:
                ticket = Ticket(errand.chat)
                # The live message has to follow an announcement, and the chat's wait is for them both.
                ticket.since = self._behind_since.pop(errand.chat, ticket.since)
                self._start(errand.chat, lambda ticket=ticket: self._deliver(ticket), ticket)  # type: ignore[misc]
            if waiting := self._jobs[errand.chat].ticket:
                waiting.urgent = errand.urgent
                waiting.calls = 2 if errand.notice else 1
        if _THINK not in self._jobs and (question := self._question(table, now)):
            self._start(_THINK, lambda: self._think(question))
        if _FILE not in self._jobs and _has_chores(table):
            self._start(_FILE, lambda: self._file(table))

    def _start(
        self, name: int | str, work: Callable[[], Awaitable[Receipt | None]], ticket: Ticket | None = None
    ) -> None:
        async def job() -> Receipt | None:
            try:
                return await work()
            except StoreUnavailableError:
                await asyncio.sleep(_OUTAGE_SECONDS)
            except Exception as error:
                # The table's other jobs go on: a corrupt league must not keep the settlement from being posted.
                report_fault(table_key(self._id), error)
                self._jobs[name].failed = True
                await asyncio.sleep(FAULT_SECONDS)
            return None

        task = asyncio.create_task(job())
        task.add_done_callback(self._job_done)
        self._jobs[name] = _Job(task, ticket)

    def _job_done(self, task: asyncio.Task[Receipt | None]) -> None:
        if self._sending:
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._wake_for_receipts)
        else:
            self._woken.set()

    def _wake_for_receipts(self) -> None:
        if any(job.task.done() for job in self._jobs.values()):
            self._woken.set()

    async def _deliver(self, ticket: Ticket) -> Receipt | None:
        """What to send is decided only when the turn comes, so that everything since is merged into one call."""
        await self._post.pacer.turn(ticket)
        self._jobs[ticket.chat].ticket = None
        self._sending += 1
        try:
            if not await self._leases.hold(table_key(self._id)):
                return None
            loaded = self._table or await self._tables.load(self._id)
            if not (table := self._table or loaded):
                return None
            errand = self._planner.errand(table, ticket.chat, self._tables.now())
            if errand and errand.notice and errand.notice.kind in ("deal", "settlement"):
                self._behind_since[ticket.chat] = ticket.since
            return await self._post.run(table, errand, self._planner.page(table, errand)) if errand else None
        finally:
            self._sending -= 1

    async def _think(self, question: timers.Question) -> None:
        command = await self._post.thinker.decide(question)
        with suppress(RefusedError):
            await self._tables.change(self._id, command)

    async def _file(self, table: Table) -> Receipt:
        game = table.started
        deals, endings = list(game.unfiled), game.endings
        for deal in deals:
            await archive.file(self._tables.documents, table.id, deal)
        if table.stage == "finished" and game.endings_counted != endings:
            await league.count(self._tables.documents, table)

        def note(table: Table, now: Now) -> None:
            table.started.unfiled = [deal for deal in table.started.unfiled if deal not in deals]
            table.started.endings_counted = endings

        return note


def report_fault(key: str, error: Exception) -> None:
    if isinstance(error, UnreadableError):
        log.error("%s, and is left as it is", error)
        metrics.FAULTS.labels("newer" if error.newer else "corrupt").inc()
    else:
        log.error("Attending to %s failed; it will be tried again", key, exc_info=error)
        metrics.FAULTS.labels("crash").inc()


def _has_chores(table: Table) -> bool:
    return table.game is not None and bool(table.game.unfiled or table.game.endings != table.game.endings_counted)


def _same_time(first: float | None, second: float | None) -> bool:
    return first is second if first is None or second is None else abs(first - second) < 0.02
