"""The table's document."""

import secrets
from dataclasses import dataclass
from functools import lru_cache

from bot.store.documents import Part, Stored
from bot.tables.model import Language, Notice, Seat, Stage, StopTime, Summary, Tempo, Totals, Vote
from engine.cards import parse_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.records.record import DealRecord, RaisedTarget
from engine.rules import Rules
from engine.score.series import Series
from engine.terms import Terms


def table_key(table_id: str) -> str:
    return f"table:{table_id}"


def new_token() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True, slots=True)
class Now:
    time: float  # on the game clock, which stands still while the bot is down
    pause: float  # before a computer's or a forced move


class Dealing(Part):
    """The deal in progress: its cards and its moves."""

    hands: tuple[str, ...]
    talon: str
    salt: str
    hash: str
    moves: tuple[str, ...] = ()
    stand_ins: list[int] = []
    last_mover: int | None = None  # who may ask to take the last move back


class FiledDeal(Stored):
    summary: Summary
    record: DealRecord
    series: Series  # as it stood before the deal


class Turn(Part):
    """The decision that is due."""

    token: str
    began: float
    prompted: float | None = None  # when its player's keyboard was delivered, or he was last heard from
    nudges: int = 0
    picks: list[str] = []


class Game(Part):
    first_dealer: int
    first_target: int
    series: Series
    totals: Totals
    turn: Turn
    dealing: Dealing | None = None
    last: Summary | None = None
    unfiled: list[FiledDeal] = []
    targets: list[RaisedTarget] = []
    votes: list[Vote] = []
    menus: dict[int, str] = {}  # by seat
    paused_at: float | None = None
    ends_at: float | None = None
    stop_after: StopTime | None = None
    stopped: bool = False
    endings: int = 0  # a game that is played on to a higher target ends again
    endings_counted: int = 0
    rematch: list[int] = []


class Screen(Part):
    """What one chat was last shown."""

    message: int | None = None
    digest: str = ""
    trash: list[int] = []  # earlier live messages, to be deleted
    buried: bool = False  # under later messages, so it comes down when its player's turn does
    blocked: bool = False
    failures: int = 0
    retry_at: float | None = None
    repaint_at: float | None = None

    def bring_down(self) -> None:
        """Have it sent afresh, at the bottom of the chat."""
        if self.message:
            self.trash.append(self.message)
        self.message, self.digest, self.buried = None, "", False
        self.reopen()

    def reopen(self) -> None:
        self.blocked, self.failures, self.retry_at = False, 0, None


class Table(Stored):
    id: str
    chat: int
    thread: int | None = None
    title: str = ""
    language: Language
    opener: int | None
    stage: Stage = "lobby"
    superseded: bool = False  # the chat has opened another table since
    rules: Rules
    tempo: Tempo = Tempo()
    seats: list[Seat] = []
    menu: str = ""  # the lobby's
    touched: float
    game: Game | None = None
    notices: list[Notice] = []
    version: int = 0  # counts the changes that screens may show; deliveries change only the revision
    screens: dict[int, Screen] = {}  # by chat
    updates: list[int] = []  # the latest that were applied

    @property
    def key(self) -> str:
        return table_key(self.id)

    @property
    def private(self) -> bool:
        return self.chat > 0

    @property
    def active(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def started(self) -> Game:
        assert self.game
        return self.game

    @property
    def deal(self) -> Deal:
        dealing = self.started.dealing
        assert dealing
        return _rebuilt(self.started.series.terms(self.rules), dealing.hands, dealing.talon, dealing.moves)

    @property
    def running(self) -> bool:
        """Whether clocks tick and automatic moves are made: a table with no person left pauses."""
        return self.stage == "playing" and self.started.paused_at is None and any(s.present for s in self.seats)

    def seat_of(self, user: int) -> int | None:
        return next((place for place, seat in enumerate(self.seats) if seat.user == user), None)

    def screen(self, chat: int) -> Screen:
        return self.screens.get(chat) or self.screens.setdefault(chat, Screen())

    def unreachable(self, seat: int) -> bool:
        screen = self.screens.get(self.seats[seat].user or 0)
        return bool(screen and screen.blocked)

    def announce(self, notice: Notice) -> None:
        self.version += 1
        notice.id = self.version
        self.notices.append(notice)


@lru_cache(maxsize=4096)
def _rebuilt(terms: Terms, hands: tuple[str, ...], talon: str, moves: tuple[str, ...]) -> Deal:
    """Deals are immutable, so the one before the last move is usually at hand."""
    if moves:
        return _rebuilt(terms, hands, talon, moves[:-1]).after(moves[-1])
    return Deal.start(terms, Layout(tuple(map(parse_cards, hands)), parse_cards(talon)))
