"""What a position, and each card in it, is worth with best play by all."""

import threading
from collections.abc import Sequence

from engine.cards import DECK, Card, Cards, Suit, to_bits
from engine.solver.position import Position
from engine.solver.search import Search

NO_GUESS = -1


class _Thread(threading.local):
    def __init__(self) -> None:
        self.search = Search()


_thread = _Thread()


def fresh_search(trump: Suit | None, misere: bool) -> Search:
    """This thread's search, with nothing remembered."""
    search = _thread.search
    search.start(-1 if trump is None else trump, misere)
    return search


def _tricks(
    search: Search, hands: Sequence[int], declarer: int, leader: int, trick: Sequence[int], *window: int
) -> int:
    """`window` is a guess and, if wanted, the limits that `Search.tricks` takes."""
    held = list(hands)
    for order, card in enumerate(trick):
        held[(leader + order) % 3] |= 1 << card
    return search.tricks(
        held[declarer], held[declarer - 2], held[declarer - 1], (leader - declarer) % 3, to_bits(trick), *window
    )


def solve_bits(
    hands: Sequence[int], declarer: int, leader: int, trump: Suit | None, misere: bool, trick: Sequence[int] = ()
) -> int:
    """`solve` for hands given as bit sets (`to_bits`), unchecked and without talon leads."""
    return _tricks(fresh_search(trump, misere), hands, declarer, leader, trick, NO_GUESS)


def card_values_bits(
    hands: Sequence[int], declarer: int, leader: int, trump: Suit | None, misere: bool, trick: Sequence[int] = ()
) -> dict[Card, int]:
    """`card_values` for hands given as bit sets (`to_bits`), unchecked and without talon leads."""
    search = fresh_search(trump, misere)
    hand = hands[(leader + len(trick)) % 3]
    if trick:
        hand = hand & 255 << (trick[0] & 24) or (trump is not None and hand & 255 << 8 * trump) or hand
    values, guess = {}, NO_GUESS
    live = hands[0] | hands[1] | hands[2] | to_bits(trick)
    previous = 0
    while hand:
        bit = hand & -hand
        card = DECK[bit.bit_length() - 1]
        # Cards with no live card between them are worth the same.
        if not previous >> (card & 24) or live & bit - 2 * previous:
            guess = _tricks(search, hands, declarer, leader, (*trick, card), guess)
        values[card] = guess
        hand, previous = hand ^ bit, bit
    return values


def _bits(position: Position) -> list[int]:
    return [to_bits(hand) for hand in position.hands]


def _talon_tricks(search: Search, position: Position, low: int, high: int) -> int:
    """Alpha-beta over the tricks that the talon leads; the search proper takes over after them."""
    if not position.talon:
        return _tricks(search, _bits(position), position.declarer, position.leader, (), high, low, high)
    for card in sorted(position.legal, key=lambda card: -card.rank):
        won = position.taker(card) == position.declarer
        value = won + _talon_tricks(search, position.play(card), low - won, high - won)
        if position.turn == position.declarer:
            high = min(high, value)
        else:
            low = max(low, value)
        if low >= high:
            break
    return high if position.turn == position.declarer else low


def solve(position: Position) -> int:
    """The declarer's tricks from here on, the current one included. The defenders act as one."""
    if position.talon:
        return _talon_tricks(fresh_search(None, True), position, 0, position.tricks_left)
    return solve_bits(
        _bits(position), position.declarer, position.leader, position.trump, position.misere, position.trick
    )


def is_caught(position: Position) -> bool:
    """Whether a misère's declarer must take a trick; far quicker than `solve`. Not for talon leads."""
    search = fresh_search(None, True)
    return _tricks(search, _bits(position), position.declarer, position.leader, position.trick, 1, 0, 1) > 0


def card_values(position: Position) -> dict[Card, int]:
    """For each legal card, the declarer's tricks if it is played, the current trick included."""
    if position.talon:
        return {
            card: (position.taker(card) == position.declarer) + solve(position.play(card)) for card in position.legal
        }
    return card_values_bits(
        _bits(position), position.declarer, position.leader, position.trump, position.misere, position.trick
    )


def best_cards(position: Position) -> Cards:
    """The cards that are best for the side on turn, the most natural first: low side cards, or high on misère."""
    values = card_values(position)
    choose = max if (position.turn == position.declarer) != position.misere else min
    best = choose(values.values(), default=0)
    cards = [card for card, value in values.items() if value == best]
    return tuple(sorted(cards, key=lambda card: (card.suit == position.trump, card.rank), reverse=position.misere))


def best_line(position: Position) -> Cards:
    """The remaining cards in an order of best play."""
    line = []
    while cards := best_cards(position):
        line.append(cards[0])
        position = position.play(cards[0])
    return tuple(line)
