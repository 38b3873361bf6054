"""What a hand is worth at a glance: a figure for each suit, added up. No search."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

from engine.analysis.bits import SUIT_BITS, holdings, members
from engine.analysis.fitted_strength import BY_SHAPE
from engine.cards import DECK, SUITS, Cards, Suit

TRUMPS = (*SUITS, None)
# A suit's part in a hand: trumps, no trump, or a side suit beside up to three, four, five or more trumps.
TRUMP_ROLE, NO_TRUMP_ROLE, ROLES = 0, 1, 6
_SIDE_ROLE = (2, 2, 2, 2, 3, 4, 5, 5, 5)


def roles(hand: int, trump: Suit | None) -> list[int]:
    if trump is None:
        return [NO_TRUMP_ROLE] * 4
    parts = [_SIDE_ROLE[(hand & SUIT_BITS[trump]).bit_count()]] * 4
    parts[trump] = TRUMP_ROLE
    return parts


def shape(holding: int) -> int:
    """One of 128: the cards from the ten up, and how many lie below them."""
    return holding >> 3 << 2 | (holding & 7).bit_count()


class Estimator:
    """The tricks that a declarer can expect in open play, for one place at the table."""

    def __init__(self, by_shape: Sequence[Sequence[float]]) -> None:
        self._tables = [[row[shape(holding)] for holding in range(256)] for row in by_shape]

    def tricks(self, hand: int, trump: Suit | None) -> float:
        suits = holdings(hand)
        side = self._tables[NO_TRUMP_ROLE if trump is None else _SIDE_ROLE[suits[trump].bit_count()]]
        total = side[suits[0]] + side[suits[1]] + side[suits[2]] + side[suits[3]]
        return total if trump is None else total - side[suits[trump]] + self._tables[TRUMP_ROLE][suits[trump]]

    def surplus(self, hand: int, needs: Sequence[float]) -> float:
        """The most by which the hand exceeds what is needed, which is given for each of `TRUMPS`."""
        suits = spades, clubs, diamonds, hearts = holdings(hand)
        side, trumps = self._tables[NO_TRUMP_ROLE], self._tables[TRUMP_ROLE]
        most = side[spades] + side[clubs] + side[diamonds] + side[hearts] - needs[4]
        enough = min(4, max(map(int.bit_count, suits)))
        for holding, need in zip(suits, needs, strict=False):
            if (length := holding.bit_count()) >= enough:
                side = self._tables[_SIDE_ROLE[length]]
                sides = side[spades] + side[clubs] + side[diamonds] + side[hearts] - side[holding]
                most = max(most, sides + trumps[holding] - need)
        return most

    def discards(self, twelve: int, trump: Suit | None) -> list[tuple[float, int]]:
        """The tricks after each way of putting away the lowest cards of side suits, the best first."""
        suits = [suit for suit in range(4) if suit != trump and twelve & SUIT_BITS[suit]]
        found = []
        for one, other in combinations_with_replacement(suits, 2):
            cards = twelve & SUIT_BITS[one]
            first = cards & -cards
            if cards := (twelve ^ first) & SUIT_BITS[other]:
                discard = first | cards & -cards
                found.append((self.tricks(twelve ^ discard, trump), discard))
        return sorted(found, reverse=True)


@cache
def estimator(leads: bool) -> Estimator:
    return Estimator(BY_SHAPE[leads])


def likely_trumps(hand: int) -> list[Suit | None]:
    """The suits long enough to think of, and no trump."""
    lengths = [holding.bit_count() for holding in holdings(hand)]
    return [trump for trump in TRUMPS if trump is None or lengths[trump] >= min(4, max(lengths))]


def _honour_tricks(holding: int) -> float:
    """An ace is a trick; a guarded king or queen is worth less for each higher card that is missing."""
    tricks = 0.0
    for rank in (7, 6, 5):
        if holding >> rank & 1 and holding.bit_count() > 7 - rank:
            tricks += (1, 0.6, 0.3)[7 - rank - (holding >> rank + 1).bit_count()]
    return tricks


HONOUR_TRICKS = tuple(map(_honour_tricks, range(256)))


def defence_tricks(hand: int, trump: Suit | None) -> float:
    """A whister's count: honours, of which a long side suit cashes few, and length in trumps."""
    tricks = 0.0
    for suit, holding in enumerate(holdings(hand)):
        length = holding.bit_count()
        if suit == trump:
            tricks += HONOUR_TRICKS[holding] + (0, 0, 0.15, 0.6, 1.3, 2, 3, 4, 5)[length]
        else:
            tricks += HONOUR_TRICKS[holding] if trump is None else min(HONOUR_TRICKS[holding], 2.9 - 0.35 * length)
    return tricks


def _gaps(holding: int) -> dict[int, int]:
    """How far each unsafe card is from safe. The nth lowest is safe while at most n of the others' lie under it."""
    ranks = list(members(holding))
    return {rank: rank - 2 * place for place, rank in enumerate(ranks[: 8 - len(ranks)]) if rank > 2 * place}


def _holes(holding: int) -> float:
    gaps = _gaps(holding).values()
    risk = sum(min(0.3 + 0.2 * gap, 0.9 + 0.02 * gap) for gap in gaps)
    return risk * (0.6 if holding == 2 else 1 + 0.1 * (holding.bit_count() - len(gaps)))


def misere_holes(hand: int) -> Cards:
    """The cards on which a misère can be caught."""
    return tuple(DECK[8 * suit + rank] for suit, holding in enumerate(holdings(hand)) for rank in _gaps(holding))


_HOLES = tuple(map(_holes, range(256)))


def misere_risk(hand: int) -> float:
    """Roughly the tricks that a misère would take; 0 for a clean one."""
    return _HOLES[hand & 255] + _HOLES[hand >> 8 & 255] + _HOLES[hand >> 16 & 255] + _HOLES[hand >> 24]


def misere_discards(twelve: int) -> list[tuple[float, int]]:
    """The risk after each discard from the top two cards of the suits, the safest first."""
    tops = [card for suit in SUIT_BITS for card in list(members(twelve & suit))[-2:]]
    pairs = sorted(combinations(tops, 2), key=lambda pair: -(pair[0] & 7) - (pair[1] & 7))
    discards = [1 << one | 1 << other for one, other in pairs]
    return sorted(((misere_risk(twelve ^ discard), discard) for discard in discards), key=lambda found: found[0])
