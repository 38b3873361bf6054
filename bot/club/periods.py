"""A stretch of a ledger's games: all time, a year, a month or a season."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from bot.club.games import PlayedGame, month_of
from bot.club.ledger import Ledger, LedgerPage, in_force, page_key
from bot.club.standings import Standings, tally
from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents, UnreadableError

_NEVER = datetime(9999, 1, 1, tzinfo=UTC).timestamp()
_PAGES_AT_ONCE = 20  # then a picture that waits in the same lane has its turn


@dataclass(frozen=True, slots=True)
class Period:
    word: str  # `all`, `2026`, `2026-12`, or `s3` for the third season
    kind: Literal["all", "year", "month", "season"]
    start: float = 0
    end: float = _NEVER  # the first moment that is not in it

    @property
    def season(self) -> int:
        """Its number, from 1; 0 for any other kind of period."""
        return int(self.word[1:]) if self.kind == "season" else 0

    def holds(self, game: PlayedGame) -> bool:
        return self.start <= game.ended < self.end


ALL_TIME = Period("all", "all")


def period_at(word: str, league: Ledger) -> Period | None:
    if found := re.fullmatch(r"(20[0-9]{2})(?:-(0[1-9]|1[0-2]))?", word):
        year, month = int(found[1]), int(found[2] or 0)
        first, months = 12 * year + max(0, month - 1), 1 if month else 12
        start, end = (datetime(each // 12, each % 12 + 1, 1, tzinfo=UTC) for each in (first, first + months))
        return Period(word, "month" if month else "year", start.timestamp(), end.timestamp())
    if re.fullmatch(r"s[1-9][0-9]{0,5}", word) and int(word[1:]) <= len(league.seasons) + 1:
        return season_period(league, int(word[1:]))
    return ALL_TIME if word == ALL_TIME.word else None


def season_period(league: Ledger, number: int | None = None) -> Period:
    """By default the open one. The first begins with the first game, and each other when the one before is closed."""
    number, bounds = number or len(league.seasons) + 1, [0, *(each.closed for each in league.seasons), _NEVER]
    return Period(f"s{number}", "season", bounds[number - 1], bounds[number])


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A ledger's games of one period. Only the pages of its months are fetched, and read off the event loop."""

    documents: Documents
    workers: Workers
    ledger: Ledger
    period: Period

    async def standings(self) -> Standings:
        """In each period ratings start afresh."""
        if (self.period.start, self.period.end) == (ALL_TIME.start, ALL_TIME.end):
            return self.ledger.standings()
        standings: Standings = {}
        await self.go_through(partial(tally, standings))
        return standings

    async def go_through(self, take: Callable[[PlayedGame], object]) -> None:
        """In the order of their counting. `take` is called in a worker."""
        numbers = self.ledger.pages_of(month_of(self.period.start), month_of(self.period.end - 0.001))
        for start in range(0, len(numbers), _PAGES_AT_ONCE):
            bodies = {number: await self._fetch(number) for number in numbers[start : start + _PAGES_AT_ONCE]}
            await self.workers.run(Lane.DRAWING, partial(self._read, bodies, take))
        await self.workers.run(Lane.DRAWING, partial(self._sift, self.ledger.recent, take))

    async def _fetch(self, number: int) -> str:
        if not (found := await self.documents.store.get(page_key(self.ledger, number))):
            raise UnreadableError(page_key(self.ledger, number), newer=False)
        return found.body

    def _read(self, bodies: dict[int, str], take: Callable[[PlayedGame], object]) -> None:
        for number, body in bodies.items():
            games = LedgerPage.read(page_key(self.ledger, number), body).games
            self._sift([game for _position, game in in_force(self.ledger, number, games)], take)

    def _sift(self, games: list[PlayedGame], take: Callable[[PlayedGame], object]) -> None:
        for game in filter(self.period.holds, games):
            take(game)
