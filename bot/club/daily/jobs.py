"""A day's tables go when the day's results do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.club.daily.days import Days
from bot.club.daily.model import DAY_SECONDS, DAYS_KEPT
from bot.runtime.jobs import Begin, Job, Planner
from bot.tables.document import TableDocument


@dataclass(frozen=True)
class DailyTableExpiry(Planner[TableDocument]):
    """A job and no plain expiry, since its filed deals must go first."""

    days: Days

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        if (moment := _kept_until(document)) and moment <= self.days.tables.clock.now():
            yield Job("expiry", partial(self._remove, document.table.id))

    def next_wake(self, document: TableDocument) -> float | None:
        moment = _kept_until(document)
        return moment if moment and moment > self.days.tables.clock.now() else None

    async def _remove(self, table_id: str, begin: Begin[TableDocument]) -> None:
        if await begin():
            await self.days.remove_table(table_id)


def _kept_until(document: TableDocument) -> float | None:
    table, own = document.table, document.table.duplicate
    done = own and own.billing.occasion == "daily" and own.reported and not table.unfiled
    return table.touched + (DAYS_KEPT + 1) * DAY_SECONDS if done else None
