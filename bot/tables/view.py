"""One viewer's knowledge of a table, and what he may do there: all that a front end is given to show."""

from dataclasses import dataclass
from typing import TypeVar

from bot.tables.allowed import allowed
from bot.tables.commands import Command
from bot.tables.model import Language, Seat, Stage, StopReason, Summary, Tempo, Totals, Vote
from bot.tables.proposals import StopTime
from bot.tables.table import Table
from engine.cards import Cards
from engine.deal.view import View
from engine.rules import Rules

C = TypeVar("C", bound=Command)


@dataclass(frozen=True, slots=True)
class DealView:
    cards: View
    number: int
    hash: str
    turn: str  # its token
    dealt: tuple[Cards | None, ...]  # the visible hands with the cards already played from them
    forced: bool
    last_mover: int | None
    bombs: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class GameView:
    totals: Totals
    deals: int
    deal: DealView | None
    last: Summary | None
    votes: tuple[Vote, ...]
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
        game=_game_view(table, deal) if table.dealt else None,
        may=allowed(table, seat, deal.cards if deal else None),
    )


def _game_view(table: Table, deal: DealView | None) -> GameView:
    return GameView(
        totals=table.totals,
        deals=table.series.deals,
        deal=deal,
        last=table.last,
        votes=tuple(table.votes),
        paused=table.paused_at is not None,
        deserted=not any(owner.present for owner in table.seats),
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
        last_mover=table.current.last_mover,
        bombs=table.series.bombs,
    )
