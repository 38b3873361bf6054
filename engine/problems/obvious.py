"""The move that comes to mind first when all cards are open. A puzzle is as hard as such moves are wrong."""

from itertools import accumulate

from engine.cards import Card, Cards, strength
from engine.problems.playout import Playout, discard_move, play_move
from engine.problems.problem import Problem
from engine.solver import Position


def by_suit(hand: Cards) -> list[list[Card]]:
    """The cards of each suit, from the lowest up."""
    suits: list[list[Card]] = [[], [], [], []]
    for card in sorted(hand):
        suits[card.suit].append(card)
    return suits


def dangers(suit: list[Card]) -> list[int]:
    """On misère: how far each card stands above the safe ladder 7, 9, J, K."""
    return [card.rank - 2 * below for below, card in enumerate(suit)]


def obvious_move(playout: Playout) -> str:
    if not (position := playout.position):
        return discard_move(obvious_discard(playout.problem))
    if position.misere:
        return play_move(_follow_on_misere(position) if position.trick else _lead_on_misere(position))
    return play_move(_follow(position) if position.trick else _lead(position))


def obvious_discard(problem: Problem) -> Cards:
    """On misère the most exposed cards; else side cards that are far from winning, short suits first."""
    reasons_to_keep: dict[Card, tuple[int, ...]] = {}
    for suit in by_suit(problem.hands[problem.declarer]):
        if problem.avoids_tricks:
            for card, danger in zip(suit, accumulate(dangers(suit), max), strict=True):
                reasons_to_keep[card] = -danger, -card.rank
        else:
            for below, card in enumerate(suit):
                is_master = len(suit) - below == 8 - card.rank
                reasons_to_keep[card] = card.suit == problem.trump, is_master, len(suit), card.rank
    return tuple(sorted(sorted(reasons_to_keep, key=reasons_to_keep.__getitem__)[:2]))


def _lead(position: Position) -> Card:
    """The declarer draws trumps. Else a winner is cashed, or he leads his longest suit and a defender his shortest."""
    declaring, hand = position.turn == position.declarer, position.legal
    own, out = by_suit(hand), by_suit(tuple(card for held in position.hands if held != hand for card in held))

    def appeal(card: Card) -> tuple[int, ...]:
        wins, length = card > max(out[card.suit], default=-1), len(own[card.suit])
        if declaring:
            return card.suit == position.trump and bool(out[card.suit]), wins, length, card.rank
        return card.suit != position.trump, wins, -length, -card.rank

    return max(hand, key=appeal)


def _follow(position: Position) -> Card:
    """The cheapest card that gives this side the trick, whatever is played after it; with none, the lowest."""

    def takes_it(card: Card) -> bool:
        after = position.play(card) if len(position.trick) == 1 else None
        takers = [after.taker(last) for last in after.legal] if after else [position.taker(card)]
        declaring = position.turn == position.declarer
        partner_is_last = after and not declaring and after.turn != position.declarer
        return (any if partner_is_last else all)((taker == position.declarer) == declaring for taker in takers)

    return min(position.legal, key=lambda card: (not takes_it(card), card.rank))


def _lead_on_misere(position: Position) -> Card:
    """A low card: the declarer's lowest, or a defender's in the suit where the declarer is most exposed."""
    if position.turn == position.declarer:
        return min(position.legal, key=lambda card: card.rank)
    holes = [max(dangers(suit), default=-8) for suit in by_suit(position.hands[position.declarer])]
    return max(position.legal, key=lambda card: (holes[card.suit], -card.rank))


def _follow_on_misere(position: Position) -> Card:
    """The highest card that stays under the declarer's, or for him under the trick. With none, the highest."""
    led, declarer = position.trick[0].suit, position.declarer
    place = (declarer - position.leader) % 3
    if position.turn == declarer:
        limit = max(strength(card, led, None) for card in position.trick)
    else:
        his = position.trick[place : place + 1] or position.hands[declarer]
        limit = min((strength(card, led, None) for card in his if card.suit == led), default=0)
    return max(position.legal, key=lambda card: (strength(card, led, None) < limit, card.rank))
