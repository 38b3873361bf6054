"""Whether a puzzle's grade means anything: how often computer solvers of several kinds and strengths solve each grade.

    python benchmarks/puzzles.py [--puzzles N] [--seed N] [--fit]

Each solver has one try at each puzzle, against the replies that a person gets, and none shares code with the grading.
Exits with 1 unless every solver's success falls as the grade rises. With --fit (it needs the `bench` extra), it also
prints the weights that fit these tries best, for engine/problems/grading.py; check those with another seed.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, pairwise
from math import log, sqrt
from random import Random
from statistics import fmean
from types import SimpleNamespace

from engine.analysis.bits import EVERY_CARD, beats, distinct, legal, members
from engine.cards import DECK, from_bits, to_bits
from engine.players.beginner import _discard
from engine.players.rules_of_thumb import natural_order
from engine.problems import Playout, Puzzle, deal_puzzle
from engine.problems.grading import EASIEST, HARDEST, STARS, Difficulty, decisions, stars, traits_of
from engine.problems.playout import discard_move, play_move
from engine.solver import card_values_bits, solve_bits

Solver = Callable[[Puzzle, Playout, Random], str]


def at_random(puzzle: Puzzle, playout: Playout, rng: Random) -> str:
    return play_move(rng.choice(playout.legal)) if playout.position else discard_move(rng.sample(playout.legal, 2))


def by_habit(puzzle: Puzzle, playout: Playout, rng: Random) -> str:
    """The easy computer player's rules of thumb, which do not look at the other hands."""
    problem, position = puzzle.problem, playout.position
    if not position:
        return str(_discard(playout.legal, problem.avoids_tricks))
    plays = tuple(((position.leader + order) % 3, card) for order, card in enumerate(position.trick))
    board = SimpleNamespace(declarer=problem.declarer, contract=True, misere=position.misere)
    trick = SimpleNamespace(plays=plays, talon=None, led=position.led)
    play = SimpleNamespace(trick=trick, trump=position.trump, turn=position.turn, order=range(3))
    gone = EVERY_CARD & ~to_bits(card for hand in position.hands for card in hand)
    return play_move(natural_order(board, play, to_bits(position.hands[position.turn]), gone)[0])


def by_sight(slips: int, looks: int, puzzle: Puzzle, playout: Playout, rng: Random) -> str:
    """Calculates exactly, but at each look has some cards of the other two hands in the wrong one."""
    problem, position, totals = puzzle.problem, playout.position, Counter()
    for _ in range(looks):
        hands = [to_bits(hand) for hand in playout.hands]
        others = playout.turn - 1, playout.turn - 2
        for _ in range(slips):
            swapped = sum(1 << rng.choice(from_bits(hands[seat])) for seat in others)
            for seat in others:
                hands[seat] ^= swapped
        game = problem.trump, problem.avoids_tricks
        if position:
            values = card_values_bits(hands, problem.declarer, position.leader, *game, position.trick)
            totals.update({play_move(card): tricks for card, tricks in values.items()})
            continue
        for pair in combinations(playout.legal, 2):
            kept = [hand & ~to_bits(pair) for hand in hands]
            totals[discard_move(pair)] += solve_bits(kept, problem.declarer, problem.leader, *game)
    choose = max if puzzle.wants_more else min
    return choose(rng.sample(list(totals), len(totals)), key=totals.__getitem__)


def by_search(lines: int, puzzle: Puzzle, playout: Playout, rng: Random) -> str:
    """Tries so many lines to the end, more often those that have gone well: Monte Carlo tree search."""
    if len(playout.legal) == 1:
        return play_move(playout.legal[0])
    tree: dict = {}
    for _ in range(lines):
        try_a_line(puzzle, playout, tree, rng)
    move = max(tree, key=lambda move: tree[move][:2])
    return play_move(DECK[move]) if playout.position else discard_move([DECK[card] for card in move])


def try_a_line(puzzle: Puzzle, playout: Playout, tree: dict | None, rng: Random) -> None:
    """A tree gives, for each move, its tries, its successes for the side that makes it, and the tree after it."""
    problem, position, path = puzzle.problem, playout.position, []

    def choose(moves: list, seat: int):
        nonlocal tree
        if tree is None:
            return rng.choice(moves)
        if untried := [move for move in moves if move not in tree]:
            move = rng.choice(untried)
            tree[move] = [0, 0, {}]
        else:
            doubt = log(sum(node[0] for node in tree.values())) / 2
            move = max(moves, key=lambda move: tree[move][1] / tree[move][0] + sqrt(doubt / tree[move][0]))
        path.append((tree[move], (seat == problem.declarer) == puzzle.declarer))
        tree = None if untried else tree[move][2]
        return move

    hands, taken = [to_bits(hand) for hand in playout.hands], playout.taken
    leader, trick = (position.leader, list(position.trick)) if position else (problem.leader, [])
    if not position:
        hands[problem.declarer] ^= to_bits(choose(list(combinations(playout.legal, 2)), problem.declarer))
    while hand := hands[seat := (leader + len(trick)) % 3]:
        cards = legal(hand, trick[0] >> 3 if trick else None, problem.trump)
        live = hands[0] | hands[1] | hands[2] | to_bits(trick)
        trick.append(choose(list(members(cards)) if tree is None else distinct(cards, live), seat))
        hands[seat] ^= 1 << trick[-1]
        if len(trick) == 3:
            best = int(beats(trick[1], trick[0], problem.trump))
            leader, trick = (leader + (2 if beats(trick[2], trick[best], problem.trump) else best)) % 3, []
            taken += leader == problem.declarer
    for node, is_solvers in path:
        node[0] += 1
        node[1] += puzzle.reached_by(taken) == is_solvers


SOLVERS: dict[str, Solver] = {
    "random": at_random,
    "rules of thumb": by_habit,
    "search, 20 lines": partial(by_search, 20),
    "search, 200 lines": partial(by_search, 200),
    "exact, 2 misreadings": partial(by_sight, 2, 1),
    "exact, 1 misreading, 3 looks": partial(by_sight, 1, 3),
}


def solves(solver: Solver, puzzle: Puzzle, rng: Random) -> bool:
    playout = Playout.start(puzzle.problem)
    while not puzzle.is_won(playout := playout.replied(declarer=puzzle.declarer)):
        playout = playout.after(solver(puzzle, playout, rng))
        if not puzzle.reached_by(playout.value()):
            return False
    return True


def fit(traits: list[Difficulty], results: list[list[bool]]) -> None:
    """Logistic regression on Elo's scale, with a strength for each solver."""
    import numpy as np

    solvers = np.eye(len(SOLVERS))
    rows = np.array([[*(-np.array(each)), *solver] for each in traits for solver in solvers]) * log(10) / 400
    solved, weights = np.ravel(results), np.zeros(rows.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-rows @ weights))
        weights += np.linalg.solve(rows.T * (chance * (1 - chance)) @ rows, rows.T @ (solved - chance))
    print("weights, and each solver's rating less the base:")
    for name, weight in zip([*Difficulty._fields, *SOLVERS], weights, strict=True):
        print(f"  {name}: {weight:.0f}")


def measure(puzzles: int, seed: int, refit: bool) -> bool:
    rng = Random(seed)
    wanted = [rng.uniform(EASIEST, HARDEST) for _ in range(puzzles)]
    dealt = [deal_puzzle(rng, each) for each in wanted]
    results = [[solves(solver, puzzle, rng) for solver in SOLVERS.values()] for puzzle, _ in dealt]
    bands = [[row for row, (_, grade) in enumerate(dealt) if stars(grade) == band] for band in range(1, STARS + 1)]
    print("| |", " | ".join("★" * band for band in range(1, STARS + 1)), "|")
    print("| puzzles |", " | ".join(str(len(band)) for band in bands), "|")
    cards = [[len(dealt[row][0].problem.hands[0]) for row in band] for band in bands]
    print("| cards in a hand |", " | ".join(f"{min(band)}–{max(band)}" for band in cards), "|")
    falls = True
    for column, name in enumerate(SOLVERS):
        shares = [fmean(results[row][column] for row in band) for band in bands]
        fell = all(easier > harder or not harder for easier, harder in pairwise(shares))
        print(f"| {name} |", " | ".join(f"{share:.0%}" for share in shares), "|", "" if fell else "DOES NOT FALL")
        falls &= fell
    misses = [abs(grade - each) for (_, grade), each in zip(dealt, wanted, strict=True)]
    print(f"The grade is {fmean(misses):.0f} from the wanted one on average, and {max(misses):.0f} at most.")
    if refit:
        fit([traits_of(decisions(puzzle)) for puzzle, _ in dealt], results)
    return falls


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--puzzles", type=int, default=600)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--fit", dest="refit", action="store_true")
    raise SystemExit(not measure(**vars(parser.parse_args())))
