"""One viewer's knowledge of a table, and what he may do there: all that a front end is given to show."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.tables import absence, newcomers, practice, watching
from bot.tables.allowed import allowed
from bot.tables.board_model import Billing, BoardResult
from bot.tables.commands import Command
from bot.tables.commands.newcomers import offered
from bot.tables.lineup import Fourth, Handover, Lineup
from bot.tables.model import (
    MAX_SEATS,
    Declined,
    Language,
    Preferences,
    Remark,
    Seat,
    Stage,
    StopReason,
    Summary,
    Tempo,
    Totals,
    Vote,
    Watcher,
)
from bot.tables.proposals import StopTime
from bot.tables.table import Personal, Table
from engine.cards import Cards
from engine.deal.view import View
from engine.moves import Move
from engine.rules import Rules
from engine.score.series import BombNews

_DECLINED_SECONDS, _TALK_SECONDS = 10, 60  # each is shown until the first move after so long

C = TypeVar("C", bound=Command)


@dataclass(frozen=True, slots=True)
class DealView:
    cards: View
    number: int
    hash: str
    turn: str  # its token
    dealt: tuple[Cards | None, ...]  # the visible hands with the cards already played from them
    shown: int | None  # the seat whose hand the viewer has been let to see
    forced: bool
    redealt: bool  # by the same dealer, as Classic has it after an all-pass
    bombs: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class NewcomerView:
    owner: Seat
    takes: int | None  # a vacated seat; none for a fourth
    confirmed: bool
    awaited: tuple[int, ...]  # seats
    patience: float  # the seconds that the interval may last


@dataclass(frozen=True, slots=True)
class GameView:
    totals: Totals
    deals: int
    deal: DealView | None
    last: Summary | None
    last_bombs: tuple[BombNews, ...]
    votes: tuple[Vote, ...]
    declined: Declined | None  # the proposal that has just failed
    talk: tuple[Remark, ...]  # what has just been said
    patience: tuple[float, ...]  # by seat: the seconds of silence after which he counts as absent
    time_left: float | None  # of a timed game, as the turn began
    deal_limit: int  # 0 for none
    watchers: tuple[Watcher, ...]
    looks: tuple[tuple[int, int], ...]  # who sees a hand that is not his, and its seat
    paused: bool
    deserted: bool
    stop_after: StopTime | None
    stop_reason: StopReason | None
    stopped: bool
    took_back: bool
    rematch: tuple[int, ...]
    newcomer: NewcomerView | None = None


@dataclass(frozen=True, slots=True)
class PracticeView:
    back: str  # a dialog's address
    open: bool
    whists_in_game: int | None
    lesson: str | None
    step: int  # of its script, while it is played
    slip: Move | None


@dataclass(frozen=True, slots=True)
class BoardsView:
    billing: Billing
    sealed: bool
    results: tuple[BoardResult, ...]  # this table's own
    hurried: bool  # the viewer has less time for a move than usual


@dataclass(frozen=True, slots=True)
class TableView:
    id: str
    title: str
    solo: bool
    language: Language
    stage: Stage
    superseded: bool
    rules: Rules
    tempo: Tempo
    seats: tuple[Seat, ...]
    seat: int | None  # the viewer's; None for the public
    preferences: Preferences  # the viewer's
    game: GameView | None
    may: tuple[Command, ...]
    coached: bool = False  # whether the viewer may ask for advice
    practice: PracticeView | None = None
    number: int | None = None  # among the tables of its room
    handovers: tuple[Handover, ...] = ()
    fourth: Fourth | None = None
    movable: bool = False  # to real cards
    boards: BoardsView | None = None

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.seats, self.handovers, self.fourth)

    def in_deal(self, number: int) -> "TableView":
        """With the players of that deal, to tell of it."""
        then, user = self.lineup.in_deal(number), None if self.seat is None else self.seats[self.seat].user
        if then == self.lineup:
            return self
        seat = then.seat_of(user)
        return replace(
            self, seats=then.seats, handovers=then.handovers, fourth=then.fourth, seat=seat, game=None, may=()
        )

    @property
    def hints(self) -> bool:
        """Whether the viewer has each decision explained, and each term linked."""
        novice = self.seat is not None and self.seats[self.seat].novice
        return novice if self.preferences.hints is None else self.preferences.hints

    @property
    def reviewable(self) -> bool:
        """Whether its finished deals can be reviewed."""
        return not self.practice and not (self.boards and self.boards.sealed)

    @property
    def has_room(self) -> bool:
        return len(self.seats) < MAX_SEATS

    def allowed(self, kind: type[C]) -> list[C]:
        return [command for command in self.may if type(command) is kind]


def view_of(table: Table, seat: int | None, watcher: int | None = None) -> TableView:
    """With no seat it is the public's, or that `watcher`'s, who may have been let to see a hand."""
    deal = _deal_view(table, seat, watcher if seat is None else table.seats[seat].user)
    game = _game_view(table, deal) if table.dealt else None
    may = () if table.stage == "interval" else allowed(table, seat, deal.cards if deal else None)
    return _table_view(table, seat, game, (*may, *offered(table, seat, watcher)))


def outline_of(table: Table, seat: int | None) -> TableView:
    """Without the game and the commands, which are nearly all that a view costs."""
    return _table_view(table, seat, None, ())


def _table_view(table: Table, seat: int | None, game: GameView | None, may: tuple[Command, ...]) -> TableView:
    return TableView(
        id=table.id,
        title=table.room.title,
        solo=table.solo,
        language=table.language if seat is None else table.seats[seat].language,
        stage=table.stage,
        superseded=table.superseded,
        rules=table.rules,
        tempo=table.tempo,
        seats=tuple(table.seats),
        seat=seat,
        preferences=(Personal() if seat is None else table.personal_of(seat)).preferences,
        game=game,
        may=may,
        coached=seat is not None and table.casual and table.stage == "playing" and not table.script,
        practice=_practice_view(table),
        number=table.number,
        handovers=tuple(table.handovers),
        fourth=table.fourth,
        movable=table.movable,
        boards=_boards_view(table, seat),
    )


def _boards_view(table: Table, seat: int | None) -> BoardsView | None:
    if not (own := table.duplicate):
        return None
    return BoardsView(own.billing, own.sealed, tuple(own.results), seat is not None and absence.hurried(table, seat))


def _practice_view(table: Table) -> PracticeView | None:
    if not (own := table.practice):
        return None
    return PracticeView(
        back=own.back,
        open=own.open,
        whists_in_game=own.whists_in_game,
        lesson=own.script.lesson if own.script else None,
        step=practice.moves_made(table) if table.current else 0,
        slip=Move.parse(own.slip) if own.slip else None,
    )


def _game_view(table: Table, deal: DealView | None) -> GameView:
    began, looks = table.turn.began, table.current.looks.items() if table.current else ()
    return GameView(
        totals=table.totals,
        deals=table.series.deals,
        deal=deal,
        last=table.last,
        last_bombs=tuple(map(BombNews._make, table.last_bombs)),
        votes=tuple(table.votes),
        declined=table.declined if table.declined and began - table.declined.at < _DECLINED_SECONDS else None,
        talk=tuple(remark for remark in table.talk if began - remark.at < _TALK_SECONDS),
        patience=tuple(absence.silence_limit(table, seat) for seat in range(len(table.seats))),
        time_left=table.ends_at and max(0, table.ends_at - began),
        deal_limit=table.tempo.deals,
        watchers=tuple(table.watchers),
        looks=tuple((user, seat) for user, seat in looks if watching.hand_shown_to(table, user) is not None),
        paused=table.paused_at is not None,
        deserted=table.paused_at is None and not table.running,
        stop_after=table.stop_after,
        stop_reason=table.stop_reason,
        stopped=table.stopped,
        took_back=table.took_back,
        rematch=tuple(table.rematch),
        newcomer=_newcomer_view(table),
    )


def _newcomer_view(table: Table) -> NewcomerView | None:
    if not (own := table.newcomer):
        return None
    return NewcomerView(
        own.owner, own.takes, own.confirmed, tuple(newcomers.awaited(table, own)), newcomers.patience(table)
    )


def _deal_view(table: Table, seat: int | None, user: int | None) -> DealView | None:
    if not table.current:
        return None
    deal = table.deal
    cards, shown = table.seen_by(seat), watching.hand_shown_to(table, user)
    if shown is not None:
        # As its owner sees it, so not while he is calling in the dark.
        hand = deal.view(shown).hands[shown]
        cards = replace(cards, hands=tuple(hand if at == shown else own for at, own in enumerate(cards.hands)))
    played = deal.board.play.played if deal.board.play else ()
    return DealView(
        cards=cards,
        number=table.series.deals + 1,
        hash=table.current.hash,
        turn=table.turn.token,
        dealt=tuple(
            None if hand is None else (*hand, *(card for player, card in played if player == owner))
            for owner, hand in enumerate(cards.hands)
        ),
        shown=shown,
        forced=watching.forced_move(table) is not None,
        redealt=table.series.redeals > 0,
        bombs=table.series.bombs,
    )
