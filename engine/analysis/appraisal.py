"""A move with what it is worth and why. The reasons are codes: the screens put them into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import Cards
from engine.moves import Move


class Code(StrEnum):
    MAKES = auto()  # the chance that the contract is made; of a bid, if it wins the auction
    DECLARER_TRICKS = auto()  # expected, in the whole deal
    OWN_TRICKS = auto()  # expected in an all-pass, or to be written for a whist
    HOLES = auto()  # the cards on which a misère can be caught
    FINE = auto()  # the chance of a whister's fine
    ALLPASS = auto()  # the chance that a pass leads to an all-pass
    # The rest mark a move that comes first for a reason other than its whists.
    OPENING_MARGIN = auto()  # the whists by which an opening bid must beat passing
    SURE_CATCH = auto()
    NATURAL = auto()  # the move that a player would choose, where another is better by next to nothing
    TRAP = auto()  # of equal leads, the one that the next hand is likeliest to misplay
    FREE_LOOK = auto()
    INVITED = auto()  # a look that costs the dealer only his whist
    BOMB = auto()


class Reason(NamedTuple):
    code: Code
    figure: float = 0.0
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Appraisal:
    move: Move
    whists: float  # what the whole deal is expected to add to the player's settlement
    reasons: tuple[Reason, ...] = ()

    def because(self, reason: Reason) -> "Appraisal":
        return Appraisal(self.move, self.whists, (reason, *self.reasons))


def best_first(appraisals: Iterable[Appraisal]) -> list[Appraisal]:
    """Equal moves keep their order, so list the natural one first."""
    return sorted(appraisals, key=lambda appraisal: -round(appraisal.whists, 6))


def preferring(ranked: list[Appraisal], move: Move, reason: Reason) -> list[Appraisal]:
    """Bring a move to the front, with the reason if it was not there."""
    if ranked[0].move == move:
        return ranked
    chosen = next(appraisal for appraisal in ranked if appraisal.move == move)
    return [chosen.because(reason), *(appraisal for appraisal in ranked if appraisal is not chosen)]
