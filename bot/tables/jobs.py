"""What a table is owed whatever shows it: its timers, its computers' moves, and the filing of its deals."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.runtime.workers import Workers
from bot.store.backups import RestoredTables
from bot.store.documents import Documents, UnreadableError
from bot.tables import archive, computers, duplicate, timers
from bot.tables.commands import SYSTEM, ClockSteppedBack, DealsFiled, NoteRestore, Tick
from bot.tables.document import TableDocument
from bot.tables.model import Seat
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables
from engine.deal.view import View

_CANCELLED_SECONDS = 60  # a cancelled table is deleted after this long
_ABANDONED_SECONDS = 7 * 24 * 3600  # and a solo game with no finished deal, after this long untouched
_PRACTICE_SECONDS = 2 * 24 * 3600  # and a practice, finished or not


@dataclass(frozen=True)
class TablePlanner(Planner[TableDocument]):
    tables: Tables
    documents: Documents
    workers: Workers

    def update(self, document: TableDocument) -> bool:
        if ahead := bool(timers.moments_ahead(document.table, self.tables.clock.now())):
            self.tables.note(document, ClockSteppedBack())
        return ahead

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        table, now, pause = document.table, self.tables.clock.now(), self.tables.pause
        if (timer := timers.next_timer(table, now, pause)) is not None and timer <= now:
            yield Job("timer", partial(self._tick, table.id), first=True)
        if (question := timers.question(table, pause)) and question.at <= now:
            owner, view = table.seats[question.seat], table.seen_by(question.seat)
            seed = duplicate.computer_seed(table, question.seat)
            yield Job("computer", partial(self._think, table.id, question, owner, view, seed))
        if table.unfiled and not table.practice:
            yield Job("filing", self._file)

    def next_wake(self, document: TableDocument) -> float | None:
        table, now, pause = document.table, self.tables.clock.now(), self.tables.pause
        question = timers.question(table, pause)
        moments = (timers.next_timer(table, now, pause), question.at if question else None)
        return min((moment for moment in moments if moment is not None and moment > now), default=None)

    def expires_at(self, document: TableDocument) -> float | None:
        table = document.table
        if table.stage == "cancelled":
            return table.touched + _CANCELLED_SECONDS
        if table.practice:
            return table.touched + _PRACTICE_SECONDS
        return table.touched + _ABANDONED_SECONDS if table.solo and not table.series.deals else None

    async def _tick(self, table_id: str, begin: Begin[TableDocument]) -> None:
        with suppress(RefusedError):
            await self.tables.execute(table_id, SYSTEM, Tick())

    async def _think(
        self,
        table_id: str,
        question: timers.Question,
        owner: Seat,
        view: View,
        seed: str | None,
        begin: Begin[TableDocument],
    ) -> None:
        decision = await computers.decide(self.workers, question, owner, view, seed)
        await self.workers.lulls.wait()
        with suppress(RefusedError):
            await self.tables.execute(table_id, SYSTEM, decision)

    async def _file(self, begin: Begin[TableDocument]) -> Result[TableDocument] | None:
        if not (document := await begin()):
            return None
        deals = tuple(document.table.unfiled)
        for deal in deals:
            await archive.file(self.documents, document.table.id, deal)
        return partial(self.tables.note, command=DealsFiled(deals))


@dataclass(frozen=True)
class RestorePlanner(Planner[RestoredTables]):
    """Tells each table that it has come back from a backup."""

    tables: Tables

    def jobs(self, document: RestoredTables) -> Iterator[Job[RestoredTables]]:
        if document.tables:
            yield Job("telling", partial(self._tell, tuple(document.tables)))

    def expires_at(self, document: RestoredTables) -> float:
        return 0

    async def _tell(self, table_ids: tuple[str, ...], begin: Begin[RestoredTables]) -> Result[RestoredTables]:
        for table_id in table_ids:
            with suppress(RefusedError, UnreadableError):
                await self.tables.execute(table_id, SYSTEM, NoteRestore())
        return lambda document: document.tables.clear()
