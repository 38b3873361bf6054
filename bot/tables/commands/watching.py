"""Watching a game, and letting a watcher or the dealer of four see one's hand. Nobody sees two hands of one deal."""

from dataclasses import dataclass

from bot.tables import watching
from bot.tables.commands.base import Actor, Command, PlayerCommand, in_play
from bot.tables.context import Context
from bot.tables.events import HandShown
from bot.tables.model import Watcher
from bot.tables.refusals import Why, require
from bot.tables.table import Table
from engine.cards import write_cards

_MOST_WATCHERS = 12


@dataclass(frozen=True, slots=True)
class Watch(Command):
    """Be listed, so that a player can name him. The front end has made sure that he may see the table."""

    name: str
    surname: str = ""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.stage == "playing" and table.seat_of(actor.user) is None and not table.duplicate, Why.STALE)
        assert actor.user
        if actor.user not in (each.user for each in table.watchers):
            idle = [each for each in table.watchers if each.shown is None]
            if len(table.watchers) >= _MOST_WATCHERS:
                require(idle, Why.FULL)
                table.watchers.remove(idle[0])
            table.watchers.append(Watcher(user=actor.user, name=self.name, surname=self.surname))


@dataclass(frozen=True, slots=True)
class ShowHand(PlayerCommand):
    """To a watcher, until it is taken back. To the dealer it is an offer, for this deal."""

    deal: int
    viewer: int
    shown: bool = True

    def check(self, table: Table, seat: int | None) -> None:
        seat, current = in_play(table, seat), table.current
        assert current
        require(self.deal == table.series.deals + 1, Why.STALE)
        if self.viewer == watching.dealer_user(table):
            require(seat != table.seat_of(self.viewer) and self.viewer not in current.looks, Why.STALE)
            require(current.offered_to_dealer == (None if self.shown else seat), Why.ONE_HAND)
            require(not self.shown or _dealer_is_out(table), Why.ONE_HAND)
            return
        watcher = next((each for each in table.watchers if each.user == self.viewer), None)
        require(watcher and (watcher.shown == seat) != self.shown, Why.STALE)
        assert watcher
        require(
            not self.shown or (watcher.shown is None and current.looks.get(self.viewer, seat) == seat), Why.ONE_HAND
        )

    def perform(self, table: Table, seat: int, context: Context) -> None:
        assert table.current
        if self.viewer == watching.dealer_user(table):
            table.current.offered_to_dealer = seat if self.shown else None
            return
        next(each for each in table.watchers if each.user == self.viewer).shown = seat if self.shown else None
        if self.shown:
            table.current.looks[self.viewer] = seat
            context.tell(HandShown())
        else:
            table.current.last_looks[self.viewer] = write_cards(table.deal.view(seat).hands[seat] or ())


@dataclass(frozen=True, slots=True)
class LookAtHand(PlayerCommand):
    """The dealer takes up that offer, and so gives up his whist."""

    deal: int
    seat: int

    def check(self, table: Table, seat: int | None) -> None:
        seat, current = in_play(table, seat), table.current
        assert current
        require(self.deal == table.series.deals + 1 and current.offered_to_dealer == self.seat, Why.STALE)
        require(seat == table.deal.board.terms.sitting_out, Why.STALE)
        require(_dealer_is_out(table), Why.ONE_HAND)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        current, user = table.current, table.seats[seat].user
        assert current and user
        current.looks[user], current.offered_to_dealer = self.seat, None
        context.tell(HandShown())


def _dealer_is_out(table: Table) -> bool:
    """He has neither looked at a hand in order to whist or to share a misère, nor whisted."""
    whisting = table.deal.board.whisting
    if table.deal.board.auction.dealer_looked:
        return False
    return not whisting or (whisting.peeked is None and whisting.terms.sitting_out not in whisting.whisters)
