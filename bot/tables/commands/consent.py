"""Proposals about the game as a whole, answers to any proposal, and stopping."""

from dataclasses import dataclass

from bot.tables import absence, votes
from bot.tables.commands.base import Actor, AdminCommand, PlayerCommand, in_game, in_play, not_practice
from bot.tables.commands.lobby import CloseLobby
from bot.tables.commands.practice import ClosePractice
from bot.tables.context import Context
from bot.tables.events import VoteCarried
from bot.tables.model import MOST_DEALS
from bot.tables.proposals import EndGame, RaiseTarget, SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from engine.rules import MAX_TARGET
from engine.score.sheet import pools_closed


@dataclass(frozen=True, slots=True)
class Propose(PlayerCommand):
    proposal: EndGame | RaiseTarget | TakeBreak | SeatStandIn

    def check(self, table: Table, seat: int | None) -> None:
        not_practice(table)
        seat = (in_game if isinstance(self.proposal, RaiseTarget) else in_play)(table, seat)
        match self.proposal:
            case RaiseTarget() as raised:
                require(table.stage == "playing" or not (table.superseded or table.stopped), Why.STALE)
                require(_prolongs(table, raised), Why.STALE)
            case TakeBreak():
                require(table.paused_at is None, Why.PAUSED)
            case SeatStandIn(missing):
                require(missing in table.people and missing != seat, Why.NOT_AWAY)
                require(absence.away(table, missing), Why.NOT_AWAY)
        # Someone who is holding the game up must not be able to upset the others' way out of it.
        if absence.overdue(table, seat):
            require(isinstance(self.proposal, EndGame) and not votes.of_kind(table, EndGame), Why.MOVE_FIRST)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        votes.propose(table, self.proposal, seat, context)


def _prolongs(table: Table, raised: RaiseTarget) -> bool:
    """A game may have both a target and a number of deals, and ends with the first that is reached."""
    if raised.of == "deals":
        return 0 < table.tempo.deals < raised.target <= MOST_DEALS and not table.game.over
    higher = table.rules.target < raised.target <= MAX_TARGET
    return higher and not table.dealt_out and not pools_closed(table.totals.pool, table.rules, raised.target)


@dataclass(frozen=True, slots=True)
class CastVote(PlayerCommand):
    vote: str  # its token
    yes: bool

    def check(self, table: Table, seat: int | None) -> None:
        seat, vote = in_game(table, seat), votes.find(table, self.vote)
        if not vote:
            raise RefusedError(Why.STALE)
        require(votes.may_answer(vote, seat, self.yes), Why.NOT_YOUR_VOTE)
        if not self.yes and seat != vote.by and isinstance(vote.proposal, EndGame | SeatStandIn):
            require(not absence.overdue(table, seat), Why.MOVE_FIRST)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        vote = votes.find(table, self.vote)
        assert vote
        votes.answer(table, vote, seat, self.yes, context)


@dataclass(frozen=True, slots=True)
class Stop(AdminCommand):
    """Close a lobby or a practice, propose to settle, or, for an admin, close a game that has been abandoned."""

    def admin_matters(self, table: Table, actor: Actor, now: float) -> bool:
        if table.stage == "lobby":
            return CloseLobby().admin_matters(table, actor, now)
        return table.active and (table.seat_of(actor.user) is None or _abandoned(table, now))

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.active, Why.NO_GAME)
        require(table.stage != "interval", Why.INTERVAL)
        require(not table.duplicate, Why.ON_BOARDS)
        seat, now = table.seat_of(actor.user), context.now
        if table.stage == "lobby":
            CloseLobby().run(table, actor, context)
        elif table.practice:
            ClosePractice().run(table, actor, context)
        # An admin who plays cannot end the game by keeping it waiting himself.
        elif context.admin and (seat is None or (_abandoned(table, now) and not absence.absent(table, seat, now))):
            _close(table, seat, context)
        elif (vote := votes.of_kind(table, EndGame)) and seat in vote.waiting and vote.proposal != EndGame("round"):
            CastVote(vote.token, yes=True).run(table, actor, context)
            # Each has now typed it himself, and nothing has been won or played that anyone could lose by it.
            if vote.waiting == [vote.by] and _untouched(table):
                vote.waiting = []
        else:
            Propose(votes.VOID).run(table, actor, context)


def _abandoned(table: Table, now: float) -> bool:
    return (at := absence.abandoned_at(table, now)) is not None and at <= now


def _untouched(table: Table) -> bool:
    board = table.deal.board
    return board.declarer is None and not (board.play and board.play.started)


def _close(table: Table, admin: int | None, context: Context) -> None:
    on_break, at = table.paused_at is not None, absence.abandoned_at(table, context.now)
    if at is None:
        raise RefusedError(Why.NOT_ABANDONED)
    if at > context.now:
        raise RefusedError(Why.BREAK_TOO_SHORT if on_break else Why.NOT_ABANDONED_YET, at - context.now)
    gone = [seat for seat in table.people if seat != admin and (on_break or absence.absent(table, seat, context.now))]
    votes.finish_without(table, gone, "admin", context)
    context.tell(VoteCarried(votes.AFTER_DEAL))


@dataclass(frozen=True, slots=True)
class AskRematch(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_game(table, seat)
        not_practice(table)
        require(table.stage == "finished" and not table.superseded, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.rematch, table.seats[seat].left = sorted({*table.rematch, seat}), False


def rematch_agreed(table: Table) -> bool:
    """One tap is enough, but nobody is put in a game for a stake without a tap of his own."""
    people = {seat for seat, owner in enumerate(table.seats) if owner.user and not owner.left}
    return people <= set(table.rematch) if table.rules.stake else bool(table.rematch)
