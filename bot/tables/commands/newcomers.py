"""Asking for a seat in a game that has begun, and the answers."""

from dataclasses import dataclass, field

from bot.tables import absence, newcomers
from bot.tables.commands.base import Actor, Command
from bot.tables.commands.lobby import Join
from bot.tables.context import Context
from bot.tables.lineup import Newcomer
from bot.tables.model import Preferences
from bot.tables.refusals import Why, require
from bot.tables.table import Table, new_token


@dataclass(frozen=True, slots=True)
class AskForSeat(Command):
    """It binds him to nothing: he confirms the score and the stake once the deal in progress is written."""

    takes: int | None  # a vacated seat; none for a fourth
    joining: Join = field(default_factory=Join)  # the club fills it in

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        assert actor.user
        require(table.active, Why.GAME_OVER)
        require(table.seat_of(actor.user) is None, Why.ALREADY_SEATED)
        # Or he could leave a bad seat for a better one, and come and go as the cards run.
        require(table.lineup.place_of(actor.user) is None, Why.SEAT_GIVEN_UP)
        require(not table.newcomer or table.asked_by(actor.user), Why.NEWCOMER_WAITS)
        require(table.stage != "interval", Why.INTERVAL)
        require(table.stage == "playing" and self.takes in newcomers.open_seats(table), Why.NO_SEAT)
        require(table.turned_away.get(actor.user, 0) <= table.series.deals, Why.ASKED_LATELY)
        owner = self.joining.seat(actor.user).model_copy(update={"reachable": True})  # until a delivery says otherwise
        preferences = self.joining.preferences or Preferences()
        table.newcomer = Newcomer(owner=owner, preferences=preferences, takes=self.takes, token=new_token())


@dataclass(frozen=True, slots=True)
class AnswerNewcomer(Command):
    """His own yes confirms the score and the stake. Before the interval he can only withdraw."""

    token: str
    yes: bool

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        newcomer, seat = table.newcomer, table.seat_of(actor.user)
        require(newcomer and newcomer.token == self.token, Why.STALE)
        assert newcomer
        own = actor.user == newcomer.owner.user
        require(own or seat is not None, Why.NOT_SEATED)
        require(table.stage == "interval" or (own and not self.yes), Why.NOT_YOUR_VOTE)
        if not self.yes:
            if seat is not None and seat == newcomer.takes:
                absence.come_back(table, seat)
                absence.heard_from(table, seat, context.now)
            newcomers.turn_away(table)
        elif seat is None:
            newcomer.confirmed = True
        else:
            require(seat in newcomers.awaited(table, newcomer), Why.NOT_YOUR_VOTE)
            newcomer.agreed.append(seat)


def offered(table: Table, seat: int | None, watcher: int | None) -> list[Command]:
    """To that seat, or that watcher; with neither, to whoever presses in front of the others."""
    public = seat is None and watcher is None
    if not (newcomer := table.newcomer):
        outsider = seat is None and table.stage == "playing" and table.lineup.place_of(watcher) is None
        return [AskForSeat(takes) for takes in newcomers.open_seats(table)] if outsider else []
    own = public or watcher == newcomer.owner.user
    yes, no = AnswerNewcomer(newcomer.token, True), AnswerNewcomer(newcomer.token, False)
    if table.stage != "interval":
        return [no] if own else []
    if public or (own and not newcomer.confirmed) or seat in newcomers.awaited(table, newcomer):
        return [yes, no]
    return [no] if own or seat is not None else []
