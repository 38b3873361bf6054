"""One viewer's knowledge of a table, and what he may do there: all that a front end is given to show."""

from dataclasses import dataclass
from typing import TypeVar

from bot.tables import absence
from bot.tables.allowed import allowed
from bot.tables.commands import Command
from bot.tables.model import (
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
)
from bot.tables.proposals import StopTime
from bot.tables.table import Personal, Table
from engine.cards import Cards
from engine.deal.view import View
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
    forced: bool
    bombs: tuple[tuple[int, ...], ...]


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
    paused: bool
    deserted: bool
    stop_after: StopTime | None
    stop_reason: StopReason | None
    stopped: bool
    took_back: bool
    rematch: tuple[int, ...]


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

    def allowed(self, kind: type[C]) -> list[C]:
        return [command for command in self.may if type(command) is kind]


def view_of(table: Table, seat: int | None) -> TableView:
    deal = _deal_view(table, seat)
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
        game=_game_view(table, deal) if table.dealt else None,
        may=allowed(table, seat, deal.cards if deal else None),
    )


def _game_view(table: Table, deal: DealView | None) -> GameView:
    began = table.turn.began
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
        paused=table.paused_at is not None,
        deserted=table.paused_at is None and not table.running,
        stop_after=table.stop_after,
        stop_reason=table.stop_reason,
        stopped=table.stopped,
        took_back=table.took_back,
        rematch=tuple(table.rematch),
    )


def _deal_view(table: Table, seat: int | None) -> DealView | None:
    if not table.current:
        return None
    deal = table.deal
    cards = deal.view(seat)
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
        forced=deal.forced_move is not None,
        bombs=table.series.bombs,
    )
