"""A table and the game at it, hidden cards included. Front ends get a view of it instead."""

import secrets
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from bot.store.documents import Part, Stored
from bot.store.engine_values import StoredDeal, StoredRules, StoredSeries, StoredTarget
from bot.tables.board_model import Duplicate
from bot.tables.lineup import Fourth, Handover, Lineup, Newcomer
from bot.tables.model import (
    MAX_SEATS,
    Declined,
    Language,
    Preferences,
    Remark,
    Room,
    Seat,
    Stage,
    StopReason,
    Summary,
    Tempo,
    Totals,
    Vote,
    Wait,
    Watcher,
)
from bot.tables.proposals import StopTime
from engine.cards import parse_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.deal.view import View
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
    last_mover: int | None = None  # who may ask to take his last move back
    replies: int = 0  # the moves since, none of which told anyone anything
    hurried: bool = False  # nobody wants to watch the rest
    looks: dict[int, int] = {}  # by user: the seat whose hand he has been let to see in this deal, now or earlier
    last_looks: dict[int, str] = {}  # by user: that hand as he saw it when it was taken back from him
    offered_to_dealer: int | None = None  # the seat that will show him its hand if he chooses


class FiledDeal(Stored):
    kind = "deal"
    format: Literal[2] = 2
    upgrades = (dict,)  # format 2 adds a record's `shared`, which is false where absent

    summary: Summary
    record: StoredDeal
    series: StoredSeries  # as it stood before the deal


class Turn(Wait):
    """The decision that is due."""

    token: str = ""
    began: float = 0
    held_at: float | None = None  # since when its clock stands still for a vote
    held_by: list[int] = []  # who has already made it wait


class Personal(Part):
    """What no other player may learn of a person: it would tell which of his cards were played for him."""

    preferences: Preferences = Preferences()
    move_times: list[float] = []
    seen_at: float = 0
    connection: str = ""  # a live one that shows him every change, for as long as he attends to it


class Script(Part):
    """A lesson's moves."""

    lesson: str
    steps: tuple[tuple[str, ...], ...]  # the learner may make any move of a step; a computer makes its first legal one
    tricks: tuple[int, ...] | None = None  # each player's in the end, where the steps stop in mid-play


class Practice(Part):
    """Where a deal off the sheet starts from, each time that it is played."""

    series: StoredSeries
    hands: tuple[str, ...]
    talon: str
    moves: tuple[str, ...] = ()
    totals: Totals | None = None  # by default the sheet is blank
    back: str  # the address of the dialog that it was opened from
    open: bool = False  # every card lies face up, for the computers too
    whists_in_game: int | None = None  # what the deal was worth to this seat when it counted
    namesakes: dict[int, int] = {}  # by user: the seat of the computer that bears his name
    script: Script | None = None
    slip: str | None = None  # the move that the learner has just tried, and the script does not have


class CarriedScore(Part):
    """Where a game that was begun with real cards stood when it came to the table. Its seats are not drawn again."""

    totals: Totals
    series: StoredSeries
    deals: int | None  # None if nobody knows


class Table(Part):
    """Every time is on the game clock."""

    id: str
    room: Room
    language: Language
    opener: int | None
    stage: Stage = "lobby"
    superseded: bool = False  # its room has given its place to another table
    number: int | None = None  # among the tables of its room; none while it has always been alone
    rules: StoredRules
    tempo: Tempo = Tempo()
    seats: list[Seat] = []
    personal: dict[int, Personal] = {}  # by user
    watchers: list[Watcher] = []
    touched: float

    # The rest is blank until the cards are dealt.
    first_dealer: int = 0
    first_target: int = 0
    first_deal_limit: int = 0
    series: StoredSeries = Series.start(0, 0)
    totals: Totals = Totals(pool=[], mountain=[], whists=[])
    turn: Turn = Turn()
    current: CurrentDeal | None = None
    last: Summary | None = None
    last_bombs: list[tuple[int, int, Literal["earned", "spent", "kept"]]] = []  # seat, factor, and what that deal did
    unfiled: list[FiledDeal] = []
    targets: list[StoredTarget] = []
    votes: list[Vote] = []
    declined: Declined | None = None
    talk: list[Remark] = []
    paused_at: float | None = None
    ends_at: float | None = None
    stop_after: StopTime | None = None
    stop_reason: StopReason | None = None  # unknown for a game that format 1 stopped
    stopped: bool = False
    took_back: bool = False  # against computers alone, where no consent is asked
    endings: int = 0  # a game that is played on to a higher target ends again
    endings_counted: int = 0
    rematch: list[int] = []
    newcomer: Newcomer | None = None
    turned_away: dict[int, int] = {}  # by user: after how many deals he may ask for a seat again
    handovers: list[Handover] = []
    fourth: Fourth | None = None
    carried: CarriedScore | None = None
    practice: Practice | None = None
    duplicate: Duplicate | None = None
    lessons_passed: list[str] = []  # until they are noted in the person's account

    @property
    def solo(self) -> bool:
        """One person against computers, in his own room."""
        return self.room.private

    @property
    def active(self) -> bool:
        return self.stage in ("lobby", "playing", "interval")

    @property
    def dealt(self) -> bool:
        return self.stage in ("playing", "interval", "finished")

    @property
    def under_way(self) -> bool:
        return self.stage in ("playing", "interval")

    @property
    def lineup(self) -> Lineup:
        return Lineup(tuple(self.seats), tuple(self.handovers), self.fourth)

    @property
    def has_room(self) -> bool:
        return len(self.seats) < MAX_SEATS

    @property
    def people(self) -> list[int]:
        """Their seats."""
        return [seat for seat, owner in enumerate(self.seats) if owner.user]

    @property
    def casual(self) -> bool:
        """Against computers alone, and for nothing."""
        return len(self.people) == 1 and not self.rules.stake and not self.duplicate

    @property
    def script(self) -> Script | None:
        return self.practice.script if self.practice else None

    @property
    def closing(self) -> bool:
        return self.stop_after == "deal"

    @property
    def length(self) -> int | None:
        """Of the whole game, in deals, if that is known."""
        earlier = self.carried.deals if self.carried else 0
        return None if earlier is None else earlier + self.series.deals

    @property
    def movable(self) -> bool:
        """To real cards: a group's people have stopped it, and each seat's score is one person's."""
        if not (self.stage == "finished" and self.stopped and len(self.people) == len(self.seats)):
            return False
        if self.handovers or self.duplicate or self.solo or self.length == 0:
            return False
        return not (self.game.over or self.dealt_out or self.game.terms.compulsory)

    @property
    def dealt_out(self) -> bool:
        """Whether the agreed number of deals is played."""
        return 0 < self.tempo.deals <= self.series.deals

    @property
    def running(self) -> bool:
        """Whether automatic moves are made. With no person left the game waits, unless this deal must be finished."""
        playing = self.stage == "playing" and self.paused_at is None
        return playing and (self.closing or bool(self.duplicate) or any(seat.present for seat in self.seats))

    @property
    def rules_token(self) -> str:
        """Names the stake and rules, so that agreeing to them means those that were shown."""
        return blake2b(
            (self.rules.model_dump_json() + self.tempo.model_dump_json()).encode(), digest_size=4
        ).hexdigest()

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

    def deal_after(self, moves: int) -> Deal:
        current = self.current
        assert current
        return _rebuilt(self.rules, self.series, current.hands, current.talon, current.moves[:moves])

    def seen_by(self, seat: int | None) -> View:
        """What a seat may know of the deal. In an open practice that is every card, but for his own in the dark."""
        deal = self.deal
        view = deal.view(seat)
        if not (self.practice and self.practice.open):
            return view
        hands = tuple(deal.view(owner).hands[owner] if owner == seat else hand for owner, hand in enumerate(deal.hands))
        return replace(view, hands=hands, talon=deal.layout.talon)

    def personal_of(self, seat: int) -> Personal:
        user = self.seats[seat].user
        return (self.personal.get(user) or self.personal.setdefault(user, Personal())) if user else Personal()

    def connected(self, seat: int) -> bool:
        personal = self.personal.get(self.seats[seat].user or 0)
        return bool(personal and personal.connection)

    def asked_by(self, user: int | None) -> Newcomer | None:
        """His request for a seat, while it waits."""
        return self.newcomer if self.newcomer and self.newcomer.owner.user == user else None

    def seat_of(self, user: int | None) -> int | None:
        users = [owner.user for owner in self.seats]
        return users.index(user) if user and user in users else None


@lru_cache(maxsize=4096)
def _rebuilt(rules: Rules, series: Series, hands: tuple[str, ...], talon: str, moves: tuple[str, ...]) -> Deal:
    """Deals are immutable, so the one before the last move is usually at hand."""
    if moves:
        return _rebuilt(rules, series, hands, talon, moves[:-1]).after(moves[-1])
    return Deal.start(series.terms(rules), Layout(tuple(map(parse_cards, hands)), parse_cards(talon)))
