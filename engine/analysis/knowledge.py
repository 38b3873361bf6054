"""Where the cards can lie, for all that one seat has seen."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.analysis.bits import EVERY_CARD, SUIT_BITS
from engine.cards import to_bits
from engine.deal.board import Phase
from engine.deal.view import View

Piles = tuple[int, ...]  # the three hands, clockwise from the first, and the cards aside
ASIDE = 3  # the pile that is out of play: the discard, or the talon where nobody has taken it


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Four piles: the three hands, clockwise from the first, and the cards aside."""

    known: tuple[int, ...]  # the cards seen in each pile
    hidden: int
    room: tuple[int, ...]  # how many hidden cards each pile holds
    possible: tuple[int, ...]  # the hidden cards that each pile may hold
    played: tuple[int, ...]  # by each hand

    @staticmethod
    def of(view: View) -> "Knowledge":
        board, order, play = view.board, view.board.terms.order, view.board.play
        played, possible = [0, 0, 0], [EVERY_CARD] * 4
        for trick in (*play.done, play.trick) if play else ():
            for seat, card in trick.plays:
                assert play and trick.led is not None
                place = order.index(seat)
                played[place] |= 1 << card
                if card.suit is not trick.led:
                    possible[place] &= ~SUIT_BITS[trick.led]
                    if play.trump is not None and card.suit is not play.trump:
                        possible[place] &= ~SUIT_BITS[play.trump]
        known = [to_bits(view.hands[seat] or ()) for seat in order]
        known.append(to_bits(view.talon if board.allpass else view.discard))
        sizes = [10 - cards.bit_count() for cards in played] + [2]
        if board.declarer is not None:
            declarer = order.index(board.declarer)
            if board.phase is Phase.DISCARD:
                sizes[declarer], sizes[ASIDE] = 12, 0
            shown = to_bits(view.misere_cards + view.misere_discard)
            for place in {0, 1, 2} - {declarer}:
                possible[place] &= ~to_bits(view.talon) & ~shown
            if shown:
                possible[declarer] &= shown
                possible[ASIDE] &= shown
        hidden = EVERY_CARD & ~sum(known) & ~sum(played)
        room = tuple(size - cards.bit_count() for size, cards in zip(sizes, known, strict=True))
        allowed = tuple(cards & hidden if places else 0 for cards, places in zip(possible, room, strict=True))
        return Knowledge(tuple(known), hidden, room, allowed, tuple(played))


def fits(room: Sequence[int], possible: Sequence[int]) -> bool:
    """Whether every pile can be filled from the cards possible for it (Hall's condition)."""
    groups = [(0, 0)]
    for places, cards in zip(room, possible, strict=True):
        if places:
            groups += [(needed + places, choice | cards) for needed, choice in groups]
    return all(needed <= choice.bit_count() for needed, choice in groups)
