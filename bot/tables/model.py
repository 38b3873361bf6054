"""The parts of a table that hold no hidden card, which screens may therefore be given."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from bot.store.documents import Part
from engine.players import Level
from engine.records.record import DealRecord
from engine.score.sheet import Sheet

Language = Literal["ru", "en"]
Stage = Literal["lobby", "playing", "finished", "cancelled"]
StopTime = Literal["now", "deal", "round"]
VoteKind = Literal["offer", "undo", "stop", "target", "pause", "standin", "finish"]
MAX_SEATS = 4
DEFAULT_LEVEL: Level = "strong"


class Tempo(Part):
    """What a company agrees about time, beside the rules of the game."""

    pace: Literal["live", "correspondence"] = "live"
    duration: int = Field(0, ge=0, le=100_000)  # minutes; 0 for no limit
    standin: bool = False  # a stand-in moves for whoever stays silent


class Seat(Part):
    user: int | None = None  # None for a computer, and for a person who was erased
    name: str = ""
    level: Level | None = None  # a computer's
    language: Language = "ru"
    language_chosen: bool = False
    novice: bool = False
    started: bool = True  # False until he is known to have opened the private chat
    left: bool = False
    away_since: float | None = None  # set while a stand-in plays

    @property
    def stand_in(self) -> bool:
        return self.away_since is not None

    @property
    def automatic(self) -> bool:
        return self.level is not None or self.stand_in

    @property
    def present(self) -> bool:
        return not (self.automatic or self.left)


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
        whists = tuple(tuple(map(Fraction, row)) for row in self.whists)
        return Sheet(tuple(map(Fraction, self.pool)), tuple(map(Fraction, self.mountain)), whists)


class Vote(Part):
    kind: VoteKind
    token: str
    by: int | None  # None where the table itself asks
    waiting: list[int]
    opened: float
    when: StopTime = "now"
    figures: list[int] = []  # an offer's tricks, a new target, or the seat for a stand-in


class Notice(Part):
    """An announcement that waits to be sent to the table's chat."""

    id: int = 0
    kind: Literal["deal", "settlement", "mention", "unreachable", "standin"]
    subject: int = 0  # a deal's number or a seat


class ShownTrick(Part):
    talon: str | None
    plays: list[tuple[int, str]]
    winner: int | None


class Summary(Part):
    """A finished deal as the table saw it end."""

    number: int
    record: DealRecord  # without the cards and the moves
    tricks: list[ShownTrick] = []
    rest: dict[int, str] = {}  # the cards laid open when play was cut short
    ending: Literal["played", "agreed", "claimed", "inevitable"] = "played"
