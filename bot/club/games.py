"""The facts of a finished game. They name only guests: anyone else is a number in a list of members."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from bot.store.documents import Part
from engine.players import Level
from engine.rules import Convention

Division = Literal["people", "computers"]
"""Games with a computer in a seat of its own are counted apart."""


class Member(Part):
    """An erased person is blank, but stays one member, so that nobody else's rating moves."""

    user: int | None = None
    name: str = ""
    surname: str = ""
    level: Level | None = None  # a computer's, which is in no list: it is a newcomer in every game


class Figures(Part):
    contracts: int = 0
    contracts_made: int = 0
    whists: int = 0
    whists_fined: int = 0
    miseres: int = 0
    miseres_made: int = 0
    allpasses: int = 0
    allpass_tricks: int = 0


class Participant(Part):
    member: int | None  # None for a computer, a guest, and a person who was erased before the count
    level: Level | None
    result: int  # in whole whists, as the settlement showed it
    place: int  # by the exact results, from 1; those who tie share it
    figures: Figures
    deals: int | None = None  # unknown for a game that format 1 counted, and for a sheet that was typed in half done
    weight: float = 1  # the share of a full game's change that his rating gets
    guest: str = ""  # his name
    confirmed: bool = True

    @property
    def counted(self) -> int | None:
        """The member for or against whom this counts."""
        return self.member if self.confirmed else None


class PlayedGame(Part):
    table: str  # or a sheet, if it was played on paper
    group: int | None  # None in a private chat
    ended: float
    convention: Convention
    target: int
    stake: Decimal | None  # unknown for a game that format 1 counted
    took_back: bool
    paper: bool = False
    players: list[Participant]

    @property
    def division(self) -> Division:
        return "computers" if any(player.level for player in self.players) else "people"

    def won_by(self, player: Participant) -> bool:
        """A first place that is shared is a win for each, unless everyone shares it."""
        return player.place == 1 and any(other.place > 1 for other in self.players)

    def renumbered(self, numbers: Sequence[int | None]) -> "PlayedGame":
        """For another list of members, in which member n has `numbers[n]`."""
        players = [
            player.model_copy(update={"member": None if player.member is None else numbers[player.member]})
            for player in self.players
        ]
        return self.model_copy(update={"players": players})


def places(results: Sequence[Fraction | int]) -> list[int]:
    return [1 + sum(other > result for other in results) for result in results]


def calendar_time() -> float:
    """For a game's date and a season's end. Unlike the game clock, it is right again once the system clock is."""
    return time.time()


def month_of(moment: float) -> str:
    """In UTC, as `2026-12`."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"
