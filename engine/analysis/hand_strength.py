"""What a hand is worth at a glance: a figure for each suit, added up. No search."""

from functools import cache
from itertools import combinations

from engine.analysis.bits import SUIT_BITS, holdings, members
from engine.analysis.fitted_strength import BY_SHAPE
from engine.analysis.holding_tables import NO_TRUMP_ROLE, SIDE_ROLE, TRUMP_ROLE, gaps
from engine.analysis.weighing import NO_TRUMP, Estimator, misere_risk, whister_count
from engine.cards import DECK, SUITS, Cards, Suit

TRUMPS = (*SUITS, None)


def roles(hand: int, trump: Suit | None) -> list[int]:
    if trump is None:
        return [NO_TRUMP_ROLE] * 4
    parts = [SIDE_ROLE[(hand & SUIT_BITS[trump]).bit_count()]] * 4
    parts[trump] = TRUMP_ROLE
    return parts


@cache
def estimator(leads: bool) -> Estimator:
    return Estimator(BY_SHAPE[leads])


def likely_trumps(hand: int) -> list[Suit | None]:
    """The suits long enough to think of, and no trump."""
    lengths = [holding.bit_count() for holding in holdings(hand)]
    enough = min(4, max(lengths))
    return [trump for trump in TRUMPS if trump is None or lengths[trump] >= enough]


def trump_number(trump: Suit | None) -> int:
    return NO_TRUMP if trump is None else trump


def defence_tricks(hand: int, trump: Suit | None) -> float:
    """A whister's count: honours, and length in trumps."""
    return float(whister_count(hand, trump_number(trump)))


def misere_holes(hand: int) -> Cards:
    """The cards on which a misère can be caught."""
    return tuple(DECK[8 * suit + rank] for suit, holding in enumerate(holdings(hand)) for rank in gaps(holding))


def misere_discards(twelve: int) -> list[tuple[float, int]]:
    """The risk after each discard from the top two cards of the suits, the safest first."""
    tops = [card for suit in SUIT_BITS for card in list(members(twelve & suit))[-2:]]
    pairs = sorted(combinations(tops, 2), key=lambda pair: -(pair[0] & 7) - (pair[1] & 7))
    discards = [1 << one | 1 << other for one, other in pairs]
    return sorted(((misere_risk(twelve ^ discard), discard) for discard in discards), key=lambda found: found[0])
