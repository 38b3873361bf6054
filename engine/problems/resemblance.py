"""Whether a problem is the deal that someone is playing, perhaps in disguise. It is given his view, and nothing else.

A problem gives itself away by agreeing with what he knows better than an unrelated one would by chance. That one
measure serves a whole deal, where a card or two may differ, and an ending, where one like hand alone means little.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from math import comb
from typing import NamedTuple

from engine.cards import DECK, SUITS, to_bits
from engine.deal.view import View
from engine.solver import Hands

_TOO_LIKE = 1 / 1000  # the chance of an agreement below which it is no accident
_WHOLE_DECK = to_bits(DECK)
_RENAMINGS = tuple(permutations(SUITS))  # the first renames nothing
_SMALL_CARDS = 0b111  # of a suit: the seven, eight and nine
_SHORTEST_WITH_SMALL_CARDS_CHANGED = 8
_SHORTEST_WITH_RANKS_SHIFTED = {1: 6, 2: 4, 3: 4}  # by the hands that he sees


class _Moment(NamedTuple):
    """What he knows now of some moment of the deal, as sets of cards."""

    seen: tuple[int, ...]  # the hands that he sees
    hidden: int  # the cards that may have lain in the others


def resembles(hands: Hands, view: View) -> bool:
    """In any seats and with the suits renamed; as dealt, as it stands, or some tricks ahead."""
    moments = list(_moments(view))
    if not moments:
        return False
    written = [to_bits(hand) for hand in hands]
    seen = {hand for moment in moments for hand in moment.seen}
    for renaming in _RENAMINGS:
        problem = [_renamed(hand, renaming) for hand in written]
        # The more ways of looking, the likelier an accident in one of them.
        least = _TOO_LIKE / (1 if renaming == _RENAMINGS[0] else len(_RENAMINGS))
        if any(
            3 * _chance([(hand, known)]) < least or _same_but_small(hand, known) for hand in problem for known in seen
        ):
            return True
        for seated in permutations(problem):
            if any(6 * _layout_chance(seated, moment) < least for moment in moments):
                return True
            if any(_same_but_shifted(seated, moment) for moment in moments[-2:]):
                return True
    return False


def _moments(view: View) -> Iterator[_Moment]:
    """As dealt, with the talon, before each trick, and now; none if he sees no hand."""
    board, declarer = view.board, view.board.declarer
    seen = {seat: to_bits(hand) for seat, hand in enumerate(view.hands) if hand}
    if view.misere_cards and declarer is not None:
        seen.setdefault(declarer, to_bits(view.misere_cards))
    if not seen:
        return
    tricks = (*board.play.done, board.play.trick) if board.play else ()
    talon, discard = to_bits(view.talon), to_bits(view.discard + view.misere_discard)

    def moment(since: int, out: int = 0, back: int = 0) -> _Moment:
        """Before that trick, with the cards `back` in the declarer's hand, and those `out` in nobody's."""
        hands = dict(seen)
        for seat, card in (play for trick in tricks[since:] for play in trick.plays if play[0] in seen):
            hands[seat] |= 1 << card
        if declarer in hands:
            hands[declarer] = (hands[declarer] | back) & ~out
        gone = to_bits(card for trick in tricks[:since] for _seat, card in trick.plays)
        return _Moment(tuple(hands.values()), _WHOLE_DECK & ~(sum(hands.values()) | gone | out))

    if declarer in seen and talon:
        yield moment(0, out=talon, back=discard)
        yield moment(0, back=discard | talon)
    for since in range(len(tricks) + 1):
        yield moment(since, out=talon if board.allpass else discard)


def _renamed(cards: int, renaming: Sequence[int]) -> int:
    return sum((cards >> 8 * old & 255) << 8 * new for old, new in enumerate(renaming))


def _layout_chance(seated: Sequence[int], moment: _Moment) -> float:
    """The first hands are set against those that he sees, and the rest together against the hidden cards."""
    pairs = list(zip(seated, moment.seen, strict=False))
    if any((hand & ~known).bit_count() > 1 for hand, known in pairs):
        return 1
    return _chance([*pairs, (sum(seated[len(pairs) :]), moment.hidden)])


def _chance(pairs: Sequence[tuple[int, int]]) -> float:
    """That hands of these sizes, dealt in turn, have as many cards in all in the sets that they are paired with."""
    deck, draws, agreeing = _WHOLE_DECK, [], 0
    for hand, known in pairs:
        draws.append((deck.bit_count(), (known & deck).bit_count(), hand.bit_count()))
        agreeing, deck = agreeing + (hand & known).bit_count(), deck & ~hand
    return _at_least(agreeing, tuple(draws))


@lru_cache(maxsize=8192)
def _at_least(hits: int, draws: tuple[tuple[int, int, int], ...]) -> float:
    """Each draw is of so many cards from a deck with so many marked ones: (deck, marked, drawn)."""
    if not draws:
        return hits <= 0
    deck, marked, drawn = draws[0]
    ways = (
        comb(marked, here) * comb(deck - marked, drawn - here) * _at_least(hits - here, draws[1:])
        for here in range(drawn + 1)
    )
    return sum(ways) / comb(deck, drawn)


def _same_but_small(hand: int, known: int) -> bool:
    """Equally long in every suit, and alike from the ten up."""
    suits = ((hand >> 8 * suit & 255, known >> 8 * suit & 255) for suit in SUITS)
    return known.bit_count() >= _SHORTEST_WITH_SMALL_CARDS_CHANGED and all(
        (ours ^ theirs) <= _SMALL_CARDS and ours.bit_count() == theirs.bit_count() for ours, theirs in suits
    )


def _same_but_shifted(seated: Sequence[int], moment: _Moment) -> bool:
    """The same ending in other ranks, such as an ace for a king that is now the best: each suit has the same order."""
    pairs = list(zip(seated, moment.seen, strict=False))
    if any(hand.bit_count() != known.bit_count() for hand, known in pairs):
        return False
    if moment.seen[0].bit_count() < _SHORTEST_WITH_RANKS_SHIFTED[len(pairs)]:
        return False
    written, lying = (*seated[: len(pairs)], sum(seated[len(pairs) :])), (*moment.seen, moment.hidden)
    for suit in SUITS:
        owners = iter(_owners(lying, suit))  # with the discard among the hidden cards, so some may be passed over
        if not all(owner in owners for owner in _owners(written, suit)):
            return False
    return True


def _owners(sets: Sequence[int], suit: int) -> list[int]:
    return [owner for card in DECK[8 * suit : 8 * suit + 8] for owner, cards in enumerate(sets) if cards >> card & 1]
