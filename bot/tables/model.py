"""The parts of a table that hold no hidden card, which front ends may therefore be given."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from pydantic import Field

from bot.store.documents import Part
from bot.store.engine_values import StoredDeal
from bot.tables.proposals import EndGame, Proposal
from engine.players import Level
from engine.rules import Rules
from engine.score.sheet import Sheet, whole

Language = Literal["ru", "en"]
# An interval stands between two deals, while a change of players is asked about.
Stage = Literal["lobby", "playing", "interval", "finished", "cancelled"]
Ending = Literal["played", "agreed", "claimed", "inevitable"]
StopReason = Literal["agreement", "void", "absence", "admin", "time", "length"]
MAX_SEATS = 4
MOST_DEALS = 200
DEFAULT_LEVEL: Level = "strong"


@dataclass(frozen=True, slots=True)
class Room:
    """Where a table stands: with a group, in one of its topics, or with one person, whose id it then has."""

    id: int  # a group's is negative
    topic: int | None = None
    title: str = ""
    thread: int | None = None  # where in it to write: a channel post's comments, or a private chat's topic

    @property
    def private(self) -> bool:
        return self.id > 0


class Tempo(Part):
    """What a company agrees about time, beside the rules of the game."""

    pace: Literal["live", "correspondence"] = "live"
    duration: int = Field(0, ge=0, le=100_000)  # minutes; 0 for no limit
    deals: int = Field(0, ge=0, le=MOST_DEALS)  # after which the game ends; 0 for no limit
    standin: bool = False  # a stand-in moves for whoever stays silent


class Seat(Part):
    user: int | None = None  # None for a computer, and for a person who was erased
    name: str = ""
    surname: str = ""  # or else the username; shown only to tell namesakes apart
    level: Level | None = None  # a computer's
    language: Language = "ru"
    language_chosen: bool = False
    novice: bool = False
    reachable: bool = True  # whether any front end can show him his cards
    agreed: bool = True  # to the stake and rules as they stand
    left: bool = False
    silent: bool = False  # a clock of his ran out, and he has done nothing since
    resting: bool = False  # he has done nothing since a break
    away_since: float | None = None  # set while a stand-in plays
    stand_in_deals: int = 0  # the finished ones in which a stand-in has moved for him

    @property
    def stand_in(self) -> bool:
        return self.away_since is not None

    @property
    def automatic(self) -> bool:
        return self.level is not None or self.stand_in

    @property
    def present(self) -> bool:
        return not (self.automatic or self.left)


class Watcher(Part):
    user: int
    name: str
    surname: str = ""
    shown: int | None = None  # the seat whose player lets him see its hand

    @property
    def level(self) -> None:
        return None


class Totals(Part):
    """Every entry is a whole or a half, which a float holds exactly."""

    pool: list[float]
    mountain: list[float]
    whists: list[list[float]]

    @staticmethod
    def of(sheet: Sheet) -> "Totals":
        whists = [list(map(float, row)) for row in sheet.whists]
        return Totals(pool=list(map(float, sheet.pool)), mountain=list(map(float, sheet.mountain)), whists=whists)

    @property
    def sheet(self) -> Sheet:
        return _sheet(self.pool, self.mountain, *self.whists)

    def balances(self, rules: Rules) -> tuple[int, ...]:
        """In whole whists."""
        return _balances(rules, *map(tuple, (self.pool, self.mountain, *self.whists)))


def _sheet(*rows: Sequence[float]) -> Sheet:
    pool, mountain, *whists = (tuple(map(Fraction, row)) for row in rows)
    return Sheet(pool, mountain, tuple(whists))


@lru_cache(maxsize=4096)
def _balances(rules: Rules, *rows: tuple[float, ...]) -> tuple[int, ...]:
    """They change once a deal, and are shown with every move."""
    return whole(_sheet(*rows).results(rules))


class Preferences(Part):
    """A person's own, at every table."""

    outline_suits: bool = False  # ♤ and ♧, which show on a dark theme
    hints: bool | None = None  # turned on when a newcomer first sits down
    speed: Literal["slow", "normal", "fast"] = "normal"  # the computers'
    auto_play: bool = False  # his only legal card is played for him
    # For cards that are drawn:
    latin_ranks: bool | None = None  # by default, as his language has them
    four_colours: bool = False
    one_tap: bool = False  # plays a card, which otherwise takes a second


class Wait(Part):
    """One person's clock for one move or answer."""

    shown_at: float | None = None  # when a front end showed it to him
    reminders: int = 0

    def restart(self) -> None:
        self.shown_at, self.reminders = None, 0


class Vote(Part):
    proposal: Proposal
    token: str
    by: int
    waiting: list[int]
    opened: float
    waits: dict[int, Wait] = {}  # by seat
    holds: bool = False  # whether the turn waits for it, as it does for a player's first offer or take-back in a turn

    def spare_the_deal(self, token: str) -> None:
        """A vote to void the deal becomes one to stop after it. Its proposer has asked for more than that already."""
        self.proposal, self.token = EndGame("deal"), token
        self.waiting = [seat for seat in self.waiting if seat != self.by]


class Declined(Part):
    proposal: Proposal
    by: int
    seat: int  # who said no, or nothing
    silent: bool
    at: float


class Remark(Part):
    seat: int
    text: str
    at: float


class ShownTrick(Part):
    talon: str | None
    plays: list[tuple[int, str]]
    winner: int | None


class Summary(Part):
    """A finished deal as the table saw it end."""

    number: int
    record: StoredDeal  # without the cards and the moves
    tricks: list[ShownTrick] = []
    rest: dict[int, str] = {}  # the cards laid open when play was cut short
    ending: Ending = "played"
