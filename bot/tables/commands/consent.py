"""Proposals about the game as a whole, answers to any proposal, and stopping."""

from dataclasses import dataclass

from bot.tables import absence, votes
from bot.tables.commands.base import Actor, AdminCommand, PlayerCommand, in_game, in_play
from bot.tables.commands.lobby import CloseLobby
from bot.tables.context import Context
from bot.tables.proposals import EndGame, RaiseTarget, SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from engine.rules import MAX_TARGET
from engine.score.sheet import pools_closed


@dataclass(frozen=True, slots=True)
class Propose(PlayerCommand):
    proposal: EndGame | RaiseTarget | TakeBreak | SeatStandIn

    def check(self, table: Table, seat: int | None) -> None:
        (in_game if isinstance(self.proposal, RaiseTarget) else in_play)(table, seat)
        match self.proposal:
            case RaiseTarget(target):
                require(table.stage == "playing" or not (table.superseded or table.stopped), Why.STALE)
                require(table.rules.target < target <= MAX_TARGET, Why.STALE)
                require(not pools_closed(table.totals.pool, table.rules, target), Why.STALE)
            case TakeBreak():
                require(table.paused_at is None, Why.PAUSED)
            case SeatStandIn(missing):
                exists = missing in range(len(table.seats))
                require(exists and missing != seat and absence.away(table, missing), Why.NOT_AWAY)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        votes.propose(table, self.proposal, seat, context)


@dataclass(frozen=True, slots=True)
class CastVote(PlayerCommand):
    vote: str  # its token
    yes: bool

    def check(self, table: Table, seat: int | None) -> None:
        seat, vote = in_game(table, seat), votes.find(table, self.vote)
        if not vote:
            raise RefusedError(Why.STALE)
        require(votes.may_answer(vote, seat, self.yes), Why.NOT_YOUR_VOTE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        vote = votes.find(table, self.vote)
        assert vote
        votes.answer(table, vote, seat, self.yes, context)


@dataclass(frozen=True, slots=True)
class Stop(AdminCommand):
    """Close a lobby, propose to settle, or, for an admin, close a game that has been abandoned."""

    def admin_matters(self, table: Table, actor: Actor, now: float) -> bool:
        if table.stage == "lobby":
            return CloseLobby().admin_matters(table, actor, now)
        return table.active and (table.seat_of(actor.user) is None or absence.abandoned(table, now))

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.active, Why.NO_GAME)
        seat = table.seat_of(actor.user)
        if table.stage == "lobby":
            CloseLobby().run(table, actor, context)
        elif context.admin and (seat is None or _others_absent(table, seat, context.now)):
            require(absence.abandoned(table, context.now), Why.NOBODY_SILENT)
            votes.stop_now(table, context)
        else:
            Propose(EndGame("now")).run(table, actor, context)


def _others_absent(table: Table, seat: int, now: float) -> bool:
    """An admin who plays cannot use his rights to void a contract of his own."""
    return absence.abandoned(table, now) and not absence.absent(table, seat, now) and table.deal.board.declarer != seat


@dataclass(frozen=True, slots=True)
class AskRematch(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_game(table, seat)
        require(table.stage == "finished" and not table.superseded, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.rematch = sorted({*table.rematch, seat})


def rematch_agreed(table: Table) -> bool:
    """One tap is enough, but nobody is put in a game for a stake without a tap of his own."""
    people = {seat for seat, owner in enumerate(table.seats) if owner.user and not owner.left}
    return people <= set(table.rematch) if table.rules.stake else bool(table.rematch)
