"""What a sheet is owed: to be counted, or to go on at a table."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.club.paper.counting import count
from bot.club.paper.model import PaperSheet
from bot.club.paper.moving import open_table
from bot.club.seating import Seating
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.store.documents import Documents


@dataclass(frozen=True)
class SheetPlanner(Planner[PaperSheet]):
    documents: Documents
    seating: Seating

    def jobs(self, document: PaperSheet) -> Iterator[Job[PaperSheet]]:
        if document.endings != document.endings_counted:
            yield Job("counting", self._count)
        elif document.online and not document.table_opened:
            yield Job("moving", self._move)

    async def _count(self, begin: Begin[PaperSheet]) -> Result[PaperSheet] | None:
        if not (sheet := await begin()):
            return None
        ending = sheet.endings
        await count(self.documents, sheet)
        # Even if a later ending was counted meanwhile: this one may have been written over it.
        return lambda later: setattr(later, "endings_counted", ending)

    async def _move(self, begin: Begin[PaperSheet]) -> Result[PaperSheet] | None:
        if not (sheet := await begin()):
            return None
        await open_table(self.documents, self.seating, sheet)
        return lambda later: setattr(later, "table_opened", True)
