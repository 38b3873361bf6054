"""What a player does with his cards. Who he is gets checked before what he plays: a refusal can betray a void."""

from dataclasses import dataclass

from bot.tables import dealing, pauses, practice, take_backs, votes, watching
from bot.tables.commands.base import Actor, PlayerCommand, in_play
from bot.tables.context import Context
from bot.tables.proposals import AgreeResult, UndoMove
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from engine.cards import Card
from engine.deal.offers import claimed_result, may_offer, possible_results
from engine.deal.view import View
from engine.errors import IllegalMoveError
from engine.moves import OUT_OF_TURN, Move, Verb


def _holds_cards(table: Table, seat: int | None, turn: str | None = None) -> int:
    seat = in_play(table, seat)
    require(table.paused_at is None, Why.PAUSED)
    require(not table.seats[seat].stand_in, Why.STAND_IN_PLAYS)
    require(turn in (None, table.turn.token), Why.STALE)
    return seat


def _unscripted(table: Table, seat: int | None, turn: str | None = None) -> int:
    """For what would take a lesson off its script."""
    require(not table.script, Why.STALE)
    return _holds_cards(table, seat, turn)


def on_turn(table: Table, seat: int | None, turn: str | None) -> None:
    require(_holds_cards(table, seat, turn) == table.deal.actor, Why.NOT_YOUR_TURN)


@dataclass(frozen=True, slots=True)
class MakeMove(PlayerCommand):
    turn: str  # the token of the decision that it answers, so that a late or doubled one finds it gone
    move: Move

    def check(self, table: Table, seat: int | None) -> None:
        on_turn(table, seat, self.turn)
        require(self.move.verb not in OUT_OF_TURN, Why.STALE)
        require(watching.forced_move(table) == table.deal.forced_move, Why.DEALER_LOOKED)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        if table.practice:
            table.practice.slip = str(self.move) if practice.is_slip(table, self.move) else None
            if table.practice.slip:
                dealing.next_turn(table, context)
                return
        pauses.note_move_time(table, seat, context.now)
        table.seats[seat].left = False
        dealing.make_move(table, self.move, context, seat)


@dataclass(frozen=True, slots=True)
class MakeFreeMove(PlayerCommand):
    """Look at one's cards, or hand them over: open for a whole deal, and not for one turn."""

    deal: int
    move: Move

    def check(self, table: Table, seat: int | None) -> None:
        seat = _unscripted(table, seat)
        require(self.deal == table.series.deals + 1 and self.move in table.deal.view(seat).free_moves, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.seats[seat].left = False
        dealing.make_move(table, self.move, context, seat)


@dataclass(frozen=True, slots=True)
class TryCard(PlayerCommand):
    """For a card that is shown as not playable. It is always refused, with the rule that forbids it."""

    card: Card

    def check(self, table: Table, seat: int | None) -> None:
        on_turn(table, seat, None)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        rule = table.deal.refusal(Move.play(self.card))
        raise IllegalMoveError(rule) if rule else RefusedError(Why.STALE)


@dataclass(frozen=True, slots=True)
class Offer(PlayerCommand):
    """Offer a result; a claim that the solver proves is written at once."""

    turn: str
    tricks: tuple[int, ...] = ()  # each player's in the end

    def check(self, table: Table, seat: int | None) -> None:
        seat = _unscripted(table, seat, self.turn)
        require(may_offer(table.deal.board, seat), Why.STALE)

    def claimant(self, table: Table, actor: Actor) -> View | None:
        """If this is a claim, the view to judge it from: his own, so that the verdict says nothing of hidden cards."""
        seat = table.seat_of(actor.user)
        if seat is None or not self.allowed(table, seat) or claimed_result(table.deal.board, seat) != self.tricks:
            return None
        return table.seen_by(seat)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        require(self.tricks in possible_results(table.deal.board), Why.STALE)
        table.seats[seat].left = False
        if not table.deal.refusal(show := Move(Verb.SHOW, seat=seat)):
            dealing.make_move(table, show, context)
        if context.claim_proven:
            dealing.finish_deal(table, table.deal.agreed(self.tricks), context, "claimed")
        else:
            votes.propose(table, AgreeResult(self.tricks), seat, context)


@dataclass(frozen=True, slots=True)
class TakeBack(PlayerCommand):
    token: str  # names his move, and so outlasts the replies to it; a turn's token does as well

    @staticmethod
    def of(table: Table) -> "TakeBack":
        current = table.current
        assert current
        return TakeBack(
            table.turn.token if table.casual else f"{table.series.deals}.{len(current.moves) - current.replies}"
        )

    def check(self, table: Table, seat: int | None) -> None:
        seat = _unscripted(table, seat)
        require(self.token == table.turn.token or self == TakeBack.of(table), Why.STALE)
        take_backs.check(table, seat)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.seats[seat].left = False
        votes.propose(table, UndoMove(), seat, context)


@dataclass(frozen=True, slots=True)
class SkipToResult(PlayerCommand):
    """Have the computers play without pauses, once no person at the table has a card to play in this deal."""

    deal: int

    def check(self, table: Table, seat: int | None) -> None:
        _unscripted(table, seat)
        require(self.deal == table.series.deals + 1 and table.current and not table.current.hurried, Why.STALE)
        board = table.deal.board
        players = map(board.controller, board.play.order) if board.play else board.terms.bidders
        require(all(table.seats[player].automatic for player in players), Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        assert table.current
        table.current.hurried = True
