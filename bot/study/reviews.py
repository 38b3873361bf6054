"""Finished deals, judged: one in full, or one player's decisions through a game."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar, cast

from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents
from bot.study import solving_limit
from bot.study.scored_deals import replayed
from bot.tables import archive
from bot.tables.lineup import Lineup
from bot.tables.table import FiledDeal, Table
from engine.deal.deal import Deal
from engine.deal.view import View
from engine.moves import Move
from engine.review.findings import JudgedMove, Review, mistakes, review
from engine.review.judging import Judgement, judge

SEARCHED_DEALS = 60  # of a longer game, the latest
_COSTLIEST = 3
_KEPT = 4096  # results of a few kilobytes each

Result = TypeVar("Result")

_kept: OrderedDict[Hashable, object] = OrderedDict()


@dataclass(frozen=True, slots=True)
class FinishedDeal:
    table: Table
    filed: FiledDeal
    deal: Deal

    @property
    def number(self) -> int:
        return self.filed.summary.number

    @property
    def lineup(self) -> Lineup:
        """Its own players, who may since have changed."""
        return self.table.lineup.in_deal(self.number)


async def load_finished(documents: Documents, table: Table, number: int) -> FinishedDeal | None:
    filed = await archive.load_deal(documents, table, number)
    deal = filed and replayed(table.rules, filed)
    return FinishedDeal(table, filed, deal) if filed and deal else None


class Costly(NamedTuple):
    number: int  # the deal's
    deal: Deal
    finding: JudgedMove


class Reviewer:
    """For one request, which counts against the solving limit once, and only if something has to be worked out."""

    def __init__(self, documents: Documents, workers: Workers, user: int) -> None:
        self._documents, self._workers, self._user, self._counted = documents, workers, user, False

    async def review(self, finished: FinishedDeal) -> Review:
        return await self._worked_out(_key(finished), partial(review, finished.deal))

    async def judge(self, view: View, move: Move) -> Judgement:
        return await self._worked_out((view, move), partial(judge, view, move))

    async def costliest(self, table: Table, user: int) -> list[Costly]:
        """A deal in which a stand-in played for him is left out, since its record does not say which moves were his."""
        found, deals = [], table.series.deals
        for number in range(max(0, deals - SEARCHED_DEALS) + 1, deals + 1):
            finished = await load_finished(self._documents, table, number)
            seat = finished.lineup.seat_of(user) if finished else None
            if finished and seat is not None and seat not in finished.filed.record.stand_ins:
                own = await self._worked_out((_key(finished), seat), partial(mistakes, finished.deal, seat))
                found += [Costly(number, finished.deal, finding) for finding in own]
        return sorted(found, key=lambda each: -each.finding.cost)[:_COSTLIEST]

    async def _worked_out(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """A deal at a time, so that a long game's search takes turns with whatever else waits in the lane."""
        if key not in _kept:
            if not self._counted:
                await solving_limit.require_turn(self._documents, self._user)
                self._counted = True
            _kept[key] = await self._workers.run(Lane.LONG_SEARCH, work)
        _kept.move_to_end(key)
        if len(_kept) > _KEPT:
            _kept.popitem(last=False)
        return cast(Result, _kept[key])


def _key(finished: FinishedDeal) -> Hashable:
    """After a restore the same number may stand for other cards or moves."""
    return finished.table.id, finished.number, hash(finished.filed.record)
