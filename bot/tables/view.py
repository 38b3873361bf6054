"""One viewer's knowledge of a table: all that a screen is given."""

from dataclasses import dataclass

from bot.tables import absence
from bot.tables.model import Language, Seat, Stage, StopTime, Summary, Tempo, Totals, Vote
from bot.tables.table import Table
from engine.cards import Card, Cards
from engine.deal.view import View
from engine.rules import Rules


@dataclass(frozen=True, slots=True)
class DealView:
    cards: View
    number: int
    hash: str
    token: str
    dealt: tuple[Cards | None, ...]  # the visible hands with the cards already played from them
    forced: bool
    picks: Cards
    may_undo: bool
    bombs: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class GameView:
    totals: Totals
    deals: int
    deal: DealView | None
    last: Summary | None
    votes: tuple[Vote, ...]
    away: tuple[int, ...]
    unreachable: tuple[int, ...]
    paused: bool
    deserted: bool
    stop_after: StopTime | None
    stopped: bool
    rematch: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TableView:
    id: str
    title: str
    private: bool
    language: Language
    stage: Stage
    superseded: bool
    rules: Rules
    tempo: Tempo
    seats: tuple[Seat, ...]
    seat: int | None  # the viewer's; None for the group
    menu: str
    game: GameView | None


def view_of(table: Table, seat: int | None) -> TableView:
    menu = table.menu if seat is None or not table.game else table.game.menus.get(seat, "")
    return TableView(
        id=table.id,
        title=table.title,
        private=table.private,
        language=table.language if seat is None else table.seats[seat].language,
        stage=table.stage,
        superseded=table.superseded,
        rules=table.rules,
        tempo=table.tempo,
        seats=tuple(table.seats),
        seat=seat,
        menu=menu,
        game=_game_view(table, seat) if table.game else None,
    )


def _game_view(table: Table, seat: int | None) -> GameView:
    game, places = table.started, range(len(table.seats))
    return GameView(
        totals=game.totals,
        deals=game.series.deals,
        deal=_deal_view(table, seat),
        last=game.last,
        votes=tuple(game.votes),
        away=tuple(place for place in places if absence.away(table, place)),
        unreachable=tuple(place for place in places if table.unreachable(place)),
        paused=game.paused_at is not None,
        deserted=not any(owner.present for owner in table.seats),
        stop_after=game.stop_after,
        stopped=game.stopped,
        rematch=tuple(game.rematch),
    )


def _deal_view(table: Table, seat: int | None) -> DealView | None:
    game = table.started
    if not game.dealing:
        return None
    deal = table.deal
    cards = deal.view(seat)
    played = deal.board.play.played if deal.board.play else ()
    return DealView(
        cards=cards,
        number=game.series.deals + 1,
        hash=game.dealing.hash,
        token=game.turn.token,
        dealt=tuple(
            None if hand is None else (*hand, *(card for player, card in played if player == owner))
            for owner, hand in enumerate(cards.hands)
        ),
        forced=deal.forced_move is not None,
        picks=tuple(map(Card.parse, game.turn.picks)) if seat == deal.actor else (),
        may_undo=seat is not None and game.dealing.last_mover == seat,
        bombs=game.series.bombs,
    )
