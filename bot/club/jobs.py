"""Counting a finished game in its league, and a passed lesson in its learner's account."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.club.directory import Account, Directory
from bot.club.finished import count_table
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.store.documents import Documents
from bot.tables.commands import GameCounted, LessonsNoted
from bot.tables.document import TableDocument
from bot.tables.service import Tables


@dataclass(frozen=True)
class LeaguePlanner(Planner[TableDocument]):
    tables: Tables
    documents: Documents

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        # After the filing, so that erasure, which waits for the count, leaves no deal to be filed behind its back.
        if document.table.endings != document.table.endings_counted and not document.table.unfiled:
            yield Job("counting", self._count)

    async def _count(self, begin: Begin[TableDocument]) -> Result[TableDocument] | None:
        if not (document := await begin()):
            return None
        if document.table.stage == "finished":
            await count_table(self.documents, document.table)
        return partial(self.tables.note, command=GameCounted(document.table.endings))


@dataclass(frozen=True)
class LessonPlanner(Planner[TableDocument]):
    tables: Tables
    directory: Directory

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        if document.table.lessons_passed:
            yield Job("lessons", self._note)

    async def _note(self, begin: Begin[TableDocument]) -> Result[TableDocument] | None:
        if not (document := await begin()):
            return None
        passed = tuple(document.table.lessons_passed)

        def note(account: Account) -> None:
            account.lessons = sorted({*account.lessons, *passed})

        await self.directory.change_account(document.table.room.id, note)
        return partial(self.tables.note, command=LessonsNoted(passed))
