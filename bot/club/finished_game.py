"""A finished game as the club hears of it, whether it was played at a table or with real cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from bot.club.games import Figures
from bot.tables.model import Room
from engine.contracts import Contract
from engine.players import Level
from engine.records.record import DealRecord
from engine.rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class Finisher:
    """A member has a `user`, a computer a `level`, and a guest only a name. An erased person has none of the three."""

    user: int | None = None
    name: str = ""
    surname: str = ""
    level: Level | None = None
    exact: Fraction  # in whists; places go by it
    result: int  # in whole whists, as the settlement showed it; money goes by it
    figures: Figures
    deals: int | None = None  # if he had his seat for only a part of the game
    confirmed: bool = True  # a sheet counts for or against a member only once he has confirmed it


@dataclass(frozen=True, slots=True, kw_only=True)
class FinishedGame:
    id: str  # its table's or its sheet's
    room: Room
    ending: int  # from 1; a raised target or a correction ends it again
    ended: float  # by `calendar_time`: it decides the month and the season
    rules: Rules  # with the stake
    deals: int | None  # None if it went on from figures that were typed in, after nobody knows how many
    players: tuple[Finisher, ...]  # more than the seats, where a substitute shares one; no user twice
    pool_closed: bool = False  # otherwise it moves ratings by its number of deals
    paper: bool = False
    took_back: bool = False
    void: bool = False  # it counts for nobody any more; `players` must still have all for whom it did


def figures_of(deals: Iterable[DealRecord], seat: int) -> Figures:
    return figures_in((deal, seat) for deal in deals)


def figures_in(deals: Iterable[tuple[DealRecord, int]]) -> Figures:
    """Each with the player's seat in it. A deal that a stand-in played says nothing about him."""
    figures = Figures()
    for deal, seat in deals:
        if seat in deal.stand_ins:
            continue
        if deal.declarer is None:
            if deal.tricks and not (len(deal.tricks) == 4 and deal.dealer == seat):  # of four, the dealer has no hand
                figures.allpasses += 1
                figures.allpass_tricks += deal.tricks[seat]
        elif deal.declarer == seat:
            contract = Contract.read(deal.contract)
            made = not deal.conceded and not (deal.tricks and contract.undertricks(deal.tricks[seat]))
            figures.miseres += contract.misere
            figures.miseres_made += contract.misere and made
            figures.contracts += not contract.misere
            figures.contracts_made += not contract.misere and made
        elif deal.calls and deal.calls[seat] == "whist":
            figures.whists += 1
            figures.whists_fined += any(e.column == "mountain" and e.seat == seat for e in deal.entries or ())
    return figures
