"""What a screen of the league is about: `stats_GROUP_PERIOD_ORDER_VIEW_SUBJECT`, of which any tail may be left off."""

from dataclasses import dataclass
from typing import get_args

from bot.club import league
from bot.club.games import calendar_time
from bot.club.ledger import Ledger
from bot.club.periods import ALL_TIME, Excerpt, Period, period_at
from bot.club.standings import Order, Season
from bot.dialogs.frame import Caller, Choice
from bot.dialogs.groups import group_of
from bot.display.i18n import _
from bot.display.periods import period_name, read_period
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require


async def ledger_of(caller: Caller, room: Room) -> Ledger:
    return await (league.of_person if room.private else league.of_group)(caller.study.documents, room.id)


def read_order(word: str) -> Order:
    orders: tuple[Order, ...] = get_args(Order)
    if not (order := next((each for each in orders if each == word), None)):
        raise RefusedError(Why.STALE)
    return order


@dataclass(frozen=True)
class LeagueQuery:
    caller: Caller
    room: Room  # a group, or the caller's private chat for his own games
    ledger: Ledger
    period: Period
    chosen: Order | None

    @staticmethod
    async def of(caller: Caller, group: str, period: str, order: str) -> "LeagueQuery":
        room = await group_of(caller, group)
        ledger = await ledger_of(caller, room)
        found = period_at(period or ALL_TIME.word, ledger)
        if not found or (found.season and room.private):
            raise RefusedError(Why.STALE)
        return LeagueQuery(caller, room, ledger, found, read_order(order) if order else None)

    @property
    def closed_season(self) -> Season | None:
        number, closed = self.period.season, self.ledger.seasons
        return closed[number - 1] if 0 < number <= len(closed) else None

    @property
    def order(self) -> Order:
        """Until one is chosen: a closed season's own, the rating for all time, and else whists."""
        if self.closed_season:
            return self.chosen or self.closed_season.order
        return self.chosen or ("rating" if self.period == ALL_TIME else "whists")

    @property
    def title(self) -> str:
        return period_name(self.period, self.ledger)

    def excerpt(self, ledger: Ledger | None = None) -> Excerpt:
        study = self.caller.study
        return Excerpt(study.documents, study.workers, ledger or self.ledger, self.period)

    def at(self, view: str = "", subject: object = "", *, period: str = "", order: Order | None = None) -> str:
        words = (self.room.id, period or self.period.word, order or self.chosen or "", view, subject)
        return "_".join(map(str, ("stats", *words))).rstrip("_")

    def back(self) -> Choice:
        return Choice(_("‹ Statistics"), go=self.at())

    def typed(self, text: str) -> str:
        """The address of the period that was typed."""
        try:
            period = read_period(text, self.ledger, calendar_time())
        except RefusedError as refusal:
            require(not (self.room.private and refusal.why is Why.NO_SUCH_SEASON), Why.SEASONS_IN_GROUPS)
            raise
        require(not (self.room.private and period.season), Why.SEASONS_IN_GROUPS)
        return self.at(period=period.word)
