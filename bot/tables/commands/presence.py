"""Stepping away from a game, and coming back to it."""

from dataclasses import dataclass

from bot.tables import absence, votes
from bot.tables.commands.base import Actor, AdminCommand, Command, PlayerCommand, in_game, in_play, not_practice
from bot.tables.commands.lobby import LeaveLobby, StartGame
from bot.tables.context import Context
from bot.tables.proposals import SeatStandIn
from bot.tables.refusals import Why, require
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class Leave(Command):
    """In a game the seat and its score stay the leaver's, unless a substitute is let in."""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if table.stage == "lobby":
            LeaveLobby().run(table, actor, context)
        else:
            require(table.active, Why.NO_GAME)
            not_practice(table)
            table.seats[in_game(table, table.seat_of(actor.user))].left = True


@dataclass(frozen=True, slots=True)
class StepAway(PlayerCommand):
    """Have a stand-in play. It plays well, so with a stake the others must agree."""

    def check(self, table: Table, seat: int | None) -> None:
        require(not table.practice, Why.ONLY_PRACTICE)
        require(not table.seats[in_play(table, seat)].stand_in, Why.STAND_IN_PLAYS)
        require(not table.rules.stake or not votes.of_kind(table, SeatStandIn), Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        if table.rules.stake:
            votes.propose(table, SeatStandIn(seat), seat, context)
        else:
            absence.seat_stand_in(table, seat, context)


@dataclass(frozen=True, slots=True)
class ComeBack(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        owner = table.seats[in_play(table, seat)]
        require(not owner.present, Why.ALREADY_SEATED)
        require(not (table.duplicate and owner.left), Why.WITHDRAWN)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        absence.come_back(table, seat)


@dataclass(frozen=True, slots=True)
class Resume(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_play(table, seat)
        require(table.paused_at is not None, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        absence.resume(table, context)
        absence.heard_from(table, seat, context.now)


@dataclass(frozen=True, slots=True)
class Go(AdminCommand):
    """Deal the first cards, or end a break."""

    def admin_matters(self, table: Table, actor: Actor, now: float) -> bool:
        return table.paused_at is not None and table.seat_of(actor.user) is None

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.active, Why.NO_TABLE)
        not_practice(table)
        if table.paused_at is None:
            StartGame().run(table, actor, context)
        elif context.admin:
            absence.resume(table, context)
        else:
            Resume().run(table, actor, context)
