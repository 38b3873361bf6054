"""Deals problems in which few first moves succeed and the obvious one fails."""

from dataclasses import dataclass, replace
from random import Random

from engine.cards import DECK, SUITS, Card, Cards, Suit
from engine.problems.playout import discard_move, play_move
from engine.problems.problem import Compass, GameKind, Problem
from engine.solver import COMPILED, card_values, discard_values, solve, without

_ACE = 7


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The side on turn, the declarer's if `declarer`, must make or beat the contract; only `solutions` do."""

    problem: Problem
    declarer: bool
    solutions: tuple[str, ...]
    obvious: str


def _suit(hand: Cards, suit: Suit | None) -> list[Card]:
    return sorted(card for card in hand if card.suit == suit)


def _danger(card: Card, hand: Cards) -> int:
    """On misère: how far the card stands above the safe ladder 7, 9, J, K."""
    return card.rank - 2 * _suit(hand, card.suit).index(card)


def _obvious_discard(problem: Problem) -> Cards:
    """On misère the most exposed cards; else side cards that are far from winning, short suits first."""
    hand = problem.hands[problem.declarer]

    def reason_to_keep(card: Card) -> tuple[int, ...]:
        suit = _suit(hand, card.suit)
        if problem.avoids_tricks:
            return -max(_danger(lower, hand) for lower in suit if lower <= card), -card.rank
        is_master = len(suit) - suit.index(card) == 8 - card.rank
        return card.suit == problem.trump, is_master, len(suit), card.rank

    return tuple(sorted(sorted(hand, key=reason_to_keep)[:2]))


def _obvious_lead(problem: Problem) -> Card:
    """The declarer draws trumps; a defender cashes an ace or leads his shortest suit, and on misère attacks a hole."""
    hand, target = problem.hands[problem.leader], problem.hands[problem.declarer]

    def appeal(card: Card) -> tuple[int, ...]:
        length = len(_suit(hand, card.suit))
        if problem.avoids_tricks:
            return max((_danger(held, target) for held in _suit(target, card.suit)), default=-8), -card.rank
        if problem.leader == problem.declarer:
            return card.suit == problem.trump, card.rank, length
        return card.suit != problem.trump, card.rank == _ACE, -length, -card.rank

    return max(hand, key=appeal)


def _deal(rng: Random, game: GameKind, leader: Compass) -> Problem:
    """South holds twelve cards that a player would bid on."""
    while True:
        # Waiting for a fair shuffle to give such a hand would take hundreds of deals, so South's cards lean his way.
        lean = -0.6 if game is GameKind.MISERE else 0.25
        deck = sorted(DECK, key=lambda card: lean * card.rank + rng.uniform(0, 8))
        deck[:20] = rng.sample(deck[:20], 20)
        west, east, south = (tuple(sorted(cards)) for cards in (deck[:10], deck[10:20], deck[20:]))
        trump = max(SUITS, key=lambda suit: (len(_suit(south, suit)), sum(card.rank for card in _suit(south, suit))))
        if game is GameKind.MISERE and sum(_danger(card, south) > 0 for card in south) <= 5:
            return Problem((west, east, south), Compass.SOUTH, leader, game)
        if game is GameKind.TRICKS and len(_suit(south, trump)) >= 4 and sum(card.rank for card in south) >= 46:
            return Problem((west, east, south), Compass.SOUTH, leader, game, trump)


def _lead_puzzle(problem: Problem) -> Puzzle | None:
    problem = replace(problem, hands=without(problem.hands, _obvious_discard(problem)))
    if solve(problem.position()) not in ((1, 2) if problem.avoids_tricks else range(5, 11)):
        return None
    values = card_values(problem.position())
    declarer = problem.leader == problem.declarer
    best = (max if declarer != problem.avoids_tricks else min)(values.values())
    if problem.avoids_tricks:
        solutions = [card for card, tricks in values.items() if tricks > 0]
    else:
        solutions = [card for card, tricks in values.items() if tricks == best]
        problem = replace(problem, level=best + (not declarer))
    obvious = _obvious_lead(problem)
    if len(solutions) not in (1, 2) or obvious in solutions or problem.level not in (None, 6, 7, 8, 9, 10):
        return None
    return Puzzle(problem, declarer, tuple(map(play_move, solutions)), play_move(obvious))


def _discard_puzzle(problem: Problem) -> Puzzle | None:
    obvious = _obvious_discard(problem)
    # One search settles most deals: the obvious discard is far from the goal, or reaches it.
    if solve(problem.position(obvious)) not in ((1,) if problem.avoids_tricks else range(5, 10)):
        return None
    values = discard_values(problem.hands, problem.declarer, problem.leader, problem.trump, problem.avoids_tricks)
    goal = 0 if problem.avoids_tricks else max(6, *values.values())
    solutions = [pair for pair, tricks in values.items() if tricks == goal]
    if len(solutions) != 1 or obvious in solutions:
        return None
    return Puzzle(replace(problem, level=goal or None), True, (discard_move(solutions[0]),), discard_move(obvious))


_KINDS = (
    (_lead_puzzle, GameKind.TRICKS, (Compass.SOUTH,)),
    (_lead_puzzle, GameKind.TRICKS, (Compass.WEST, Compass.EAST)),
    (_lead_puzzle, GameKind.MISERE, (Compass.WEST, Compass.EAST)),
    (_discard_puzzle, GameKind.TRICKS, tuple(Compass)),
    (_discard_puzzle, GameKind.MISERE, tuple(Compass)),
)


def deal_puzzle(rng: Random) -> Puzzle:
    """The kind is drawn first, so that the rare ones come as often as the rest."""
    # Without the compiled solver, all but the first two kinds would take minutes to find.
    attempt, game, leaders = rng.choice(_KINDS if COMPILED else _KINDS[:2])
    while not (puzzle := attempt(_deal(rng, game, rng.choice(leaders)))):
        pass
    return puzzle
