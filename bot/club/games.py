"""The facts of a finished game. They name nobody: a player is a number in the list of members kept beside them."""

import time
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from bot.store.documents import Part
from bot.tables.table import Table
from engine.contracts import Contract
from engine.players import Level
from engine.records.record import DealRecord
from engine.rules import Convention
from engine.score.sheet import whole

Division = Literal["people", "computers"]
"""Games with a computer in a seat of its own are counted apart."""


class Member(Part):
    """An erased person is blank, but stays one member, so that nobody else's rating moves."""

    user: int | None = None
    name: str = ""
    surname: str = ""
    level: Level | None = None  # a computer's, which is in no list: it is a newcomer in every game


class Figures(Part):
    contracts: int = 0
    contracts_made: int = 0
    whists: int = 0
    whists_fined: int = 0
    miseres: int = 0
    miseres_made: int = 0
    allpasses: int = 0
    allpass_tricks: int = 0


class Participant(Part):
    member: int | None  # None for a computer, and for a person whom format 1 erased
    level: Level | None
    result: int  # in whole whists, as the settlement showed it
    place: int  # by the exact results, from 1; those who tie share it
    figures: Figures


class PlayedGame(Part):
    table: str
    group: int | None  # None in a private chat
    ended: float
    convention: Convention
    target: int
    stake: Decimal | None  # unknown for a game that format 1 counted
    took_back: bool
    players: list[Participant]

    @property
    def division(self) -> Division:
        return "computers" if any(player.level for player in self.players) else "people"

    def won_by(self, player: Participant) -> bool:
        """A first place that is shared is a win for each, unless everyone shares it."""
        return player.place == 1 and any(other.place > 1 for other in self.players)

    def renumbered(self, numbers: Sequence[int | None]) -> "PlayedGame":
        """For another list of members, in which member n has `numbers[n]`."""
        players = [
            player.model_copy(update={"member": None if player.member is None else numbers[player.member]})
            for player in self.players
        ]
        return self.model_copy(update={"players": players})


def places(results: Sequence[Fraction | int]) -> list[int]:
    return [1 + sum(other > result for other in results) for result in results]


def played_at(table: Table, deals: Sequence[DealRecord]) -> PlayedGame:
    """Its members' numbers are the seats."""
    results, rules = table.game.results, table.rules
    players = [
        Participant(member=seat, level=owner.level, result=result, place=place, figures=_figures(deals, seat))
        for seat, (owner, result, place) in enumerate(zip(table.seats, whole(results), places(results), strict=True))
    ]
    return PlayedGame(
        table=table.id,
        group=None if table.solo else table.room.id,
        ended=time.time(),
        convention=rules.convention,
        target=rules.target,
        stake=rules.stake,
        took_back=table.took_back,
        players=players,
    )


def _figures(deals: Iterable[DealRecord], seat: int) -> Figures:
    """A deal that a stand-in played says nothing about the seat's owner."""
    figures = Figures()
    for deal in deals:
        if seat in deal.stand_ins:
            continue
        if deal.declarer is None and deal.tricks and deal.hands and deal.hands[seat]:
            figures.allpasses += 1
            figures.allpass_tricks += deal.tricks[seat]
        elif deal.declarer == seat:
            contract = Contract.parse(deal.contract)
            made = not deal.conceded and not (deal.tricks and contract.undertricks(deal.tricks[seat]))
            figures.miseres += contract.misere
            figures.miseres_made += contract.misere and made
            figures.contracts += not contract.misere
            figures.contracts_made += not contract.misere and made
        elif deal.calls and deal.calls[seat] == "whist":
            figures.whists += 1
            figures.whists_fined += any(e.column == "mountain" and e.seat == seat for e in deal.entries or ())
    return figures
