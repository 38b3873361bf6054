"""A table and the game at it, hidden cards included. Front ends get a view of it instead."""

import secrets
from functools import lru_cache
from typing import Literal

from bot.store.documents import Part, Stored
from bot.store.engine_values import StoredDeal, StoredRules, StoredSeries, StoredTarget
from bot.tables.model import Language, Room, Seat, Stage, StopReason, Summary, Tempo, Totals, Vote
from bot.tables.proposals import StopTime
from engine.cards import parse_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.rules import Rules
from engine.score.game import Game
from engine.score.series import Series


def new_token() -> str:
    return secrets.token_hex(4)


class CurrentDeal(Part):
    hands: tuple[str, ...]
    talon: str
    salt: str
    hash: str
    moves: tuple[str, ...] = ()
    stand_ins: list[int] = []
    last_mover: int | None = None  # who may ask to take the last move back


class FiledDeal(Stored):
    kind = "deal"
    format: Literal[1] = 1

    summary: Summary
    record: StoredDeal
    series: StoredSeries  # as it stood before the deal


class Turn(Part):
    """The decision that is due."""

    token: str = ""
    began: float = 0
    shown_at: float | None = None  # when a front end showed it to its player, or he was last heard from
    reminders: int = 0


class Table(Part):
    """Every time is on the game clock."""

    id: str
    room: Room
    language: Language
    opener: int | None
    stage: Stage = "lobby"
    superseded: bool = False  # its room has opened another table since
    rules: StoredRules
    tempo: Tempo = Tempo()
    seats: list[Seat] = []
    touched: float

    # The rest is blank until the cards are dealt.
    first_dealer: int = 0
    first_target: int = 0
    series: StoredSeries = Series.start(0, 0)
    totals: Totals = Totals(pool=[], mountain=[], whists=[])
    turn: Turn = Turn()
    current: CurrentDeal | None = None
    last: Summary | None = None
    unfiled: list[FiledDeal] = []
    targets: list[StoredTarget] = []
    votes: list[Vote] = []
    paused_at: float | None = None
    ends_at: float | None = None
    stop_after: StopTime | None = None
    stop_reason: StopReason | None = None  # unknown for a game that format 1 stopped
    stopped: bool = False
    took_back: bool = False  # against computers alone, where no consent is asked
    endings: int = 0  # a game that is played on to a higher target ends again
    endings_counted: int = 0
    rematch: list[int] = []

    @property
    def solo(self) -> bool:
        """One person against computers, in his own room."""
        return self.room.private

    @property
    def active(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def dealt(self) -> bool:
        return self.stage in ("playing", "finished")

    @property
    def running(self) -> bool:
        """Whether clocks tick and automatic moves are made: a table with no person left pauses."""
        return self.stage == "playing" and self.paused_at is None and any(seat.present for seat in self.seats)

    @property
    def game(self) -> Game:
        return Game(self.rules, self.totals.sheet, self.series)

    def set_game(self, game: Game) -> None:
        self.rules, self.totals, self.series = game.rules, Totals.of(game.sheet), game.series

    @property
    def deal(self) -> Deal:
        current = self.current
        assert current
        return _rebuilt(self.rules, self.series, current.hands, current.talon, current.moves)

    def seat_of(self, user: int | None) -> int | None:
        users = [owner.user for owner in self.seats]
        return users.index(user) if user and user in users else None


@lru_cache(maxsize=4096)
def _rebuilt(rules: Rules, series: Series, hands: tuple[str, ...], talon: str, moves: tuple[str, ...]) -> Deal:
    """Deals are immutable, so the one before the last move is usually at hand."""
    if moves:
        return _rebuilt(rules, series, hands, talon, moves[:-1]).after(moves[-1])
    return Deal.start(series.terms(rules), Layout(tuple(map(parse_cards, hands)), parse_cards(talon)))
