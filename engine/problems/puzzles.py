"""Deals problems in which few first moves succeed and the obvious one fails."""

from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from engine.cards import DECK, Card, Cards
from engine.problems.playout import discard_move, play_move
from engine.problems.problem import Compass, GameKind, Problem
from engine.solver import COMPILED, card_values, clean_discards, discard_values, is_caught, solve, without

_ACE = 7
_LEANS = {GameKind.MISERE: [-0.6 * card.rank for card in DECK], GameKind.TRICKS: [0.25 * card.rank for card in DECK]}


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The side on turn, the declarer's if `declarer`, must make or beat the contract; only `solutions` do."""

    problem: Problem
    declarer: bool
    solutions: tuple[str, ...]
    obvious: str


def _suits(hand: Cards) -> list[list[Card]]:
    """The cards of each suit, from the lowest up."""
    suits: list[list[Card]] = [[], [], [], []]
    for card in sorted(hand):
        suits[card.suit].append(card)
    return suits


def _dangers(suit: list[Card]) -> list[int]:
    """On misère: how far each card stands above the safe ladder 7, 9, J, K."""
    return [card.rank - 2 * below for below, card in enumerate(suit)]


def _obvious_discard(problem: Problem) -> Cards:
    """On misère the most exposed cards; else side cards that are far from winning, short suits first."""
    reasons_to_keep: dict[Card, tuple[int, ...]] = {}
    for suit in _suits(problem.hands[problem.declarer]):
        if problem.avoids_tricks:
            for card, danger in zip(suit, accumulate(_dangers(suit), max), strict=True):
                reasons_to_keep[card] = -danger, -card.rank
        else:
            for below, card in enumerate(suit):
                is_master = len(suit) - below == 8 - card.rank
                reasons_to_keep[card] = card.suit == problem.trump, is_master, len(suit), card.rank
    return tuple(sorted(sorted(reasons_to_keep, key=reasons_to_keep.__getitem__)[:2]))


def _obvious_lead(problem: Problem) -> Card:
    """The declarer draws trumps; a defender cashes an ace or leads his shortest suit, and on misère attacks a hole."""
    hand = problem.hands[problem.leader]
    if problem.avoids_tricks:
        holes = [max(_dangers(suit), default=-8) for suit in _suits(problem.hands[problem.declarer])]
        return max(hand, key=lambda card: (holes[card.suit], -card.rank))
    suits = _suits(hand)

    def appeal(card: Card) -> tuple[int, ...]:
        length = len(suits[card.suit])
        if problem.leader == problem.declarer:
            return card.suit == problem.trump, card.rank, length
        return card.suit != problem.trump, card.rank == _ACE, -length, -card.rank

    return max(hand, key=appeal)


def _deal(rng: Random, game: GameKind, leader: Compass) -> Problem:
    """South holds twelve cards that a player would bid on."""
    while True:
        # Waiting for a fair shuffle to give such a hand would take hundreds of deals, so South's cards lean his way.
        places = [lean + 8 * rng.random() for lean in _LEANS[game]]
        deck = sorted(DECK, key=places.__getitem__)
        deck[:20] = rng.sample(deck[:20], 20)
        west, east, south = (tuple(sorted(cards)) for cards in (deck[:10], deck[10:20], deck[20:]))
        suits = _suits(south)
        if game is GameKind.MISERE:
            if sum(danger > 0 for suit in suits for danger in _dangers(suit)) <= 5:
                return Problem((west, east, south), Compass.SOUTH, leader, game)
        else:
            trumps = max(suits, key=lambda suit: (len(suit), sum(card.rank for card in suit)))
            if len(trumps) >= 4 and sum(card.rank for card in south) >= 46:
                return Problem((west, east, south), Compass.SOUTH, leader, game, trumps[0].suit)


def _lead_puzzle(problem: Problem) -> Puzzle | None:
    problem = replace(problem, hands=without(problem.hands, _obvious_discard(problem)))
    start, obvious = problem.position(), _obvious_lead(problem)
    # Two quick questions settle most misères: no lead catches him, or the obvious one does.
    if problem.avoids_tricks and (not is_caught(start) or is_caught(start.play(obvious))):
        return None
    if solve(start) not in ((1, 2) if problem.avoids_tricks else range(5, 11)):
        return None
    values = card_values(start)
    declarer = problem.leader == problem.declarer
    best = (max if declarer != problem.avoids_tricks else min)(values.values())
    if problem.avoids_tricks:
        solutions = [card for card, tricks in values.items() if tricks > 0]
    else:
        solutions = [card for card, tricks in values.items() if tricks == best]
        problem = replace(problem, level=best + (not declarer))
    if len(solutions) not in (1, 2) or obvious in solutions or problem.level not in (None, 6, 7, 8, 9, 10):
        return None
    return Puzzle(problem, declarer, tuple(map(play_move, solutions)), play_move(obvious))


def _discard_puzzle(problem: Problem) -> Puzzle | None:
    obvious = _obvious_discard(problem)
    start = problem.position(obvious)
    # One search settles most deals: the obvious discard is far from the goal, or reaches it.
    if not (is_caught(start) if problem.avoids_tricks else solve(start) in range(5, 10)):
        return None
    if problem.avoids_tricks:
        solutions = clean_discards(problem.hands, problem.declarer, problem.leader)
    else:
        values = discard_values(problem.hands, problem.declarer, problem.leader, problem.trump, False)
        problem = replace(problem, level=max(6, *values.values()))
        solutions = [pair for pair, tricks in values.items() if tricks == problem.level]
    if len(solutions) != 1 or obvious in solutions or (problem.avoids_tricks and solve(start) > 1):
        return None
    return Puzzle(problem, True, (discard_move(solutions[0]),), discard_move(obvious))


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
