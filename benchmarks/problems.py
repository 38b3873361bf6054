"""The slowest twelve-card problem and puzzle, in this checkout and another, such as the last release, in one run.

    python benchmarks/problems.py OTHER [--seeds N]

OTHER is a checkout that has been built: `git worktree add OTHER COMMIT`, then `make lint` there. The two take turns
seed by seed, times are CPU time, and their answers to a problem must be the same. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from engine.cards import DECK, RANKS, SUITS, Card, Suit
from engine.problems import answer, deal_puzzle, read_problem
from engine.solver import COMPILED

TARGET = 1 / 3


def holding(hand: list[Card], suit: Suit) -> str:
    return suit.sign + ("".join(RANKS[card.rank] for card in sorted(hand) if card.suit == suit) or "—")


def problem(seed: int) -> object:
    """With no game named, every contract and every discard is weighed."""
    rng = Random(seed)
    deck = rng.sample(DECK, 32)
    hands = {"West": deck[:10], "East": deck[10:20], "South": deck[20:]}
    lines = [f"{seat}: " + " ".join(holding(hand, suit) for suit in SUITS) for seat, hand in hands.items()]
    solution = answer(read_problem("\n".join([*lines, f"{rng.choice(list(hands))} leads"])))
    plans = [(str(plan.contract), plan.discard, plan.tricks) for plan in solution.plans]
    return plans, solution.discard, sorted(solution.first_cards.items()), [trick.cards for trick in solution.line]


def puzzle(seed: int) -> object:
    """The hardest, which take longest. The release deals others from the same seed, so there is nothing to compare."""
    deal_puzzle(Random(seed))
    return None


JOBS = {"problem": problem, "puzzle": puzzle}


def serve() -> None:
    if not COMPILED:
        raise SystemExit(f"the solver is not compiled in {os.environ['PYTHONPATH']}")
    problem(0)  # The first call also sets up the table and the reader.
    for line in sys.stdin:
        job, seed = line.split()
        start = time.thread_time()
        result = JOBS[job](int(seed))
        print(json.dumps([(time.thread_time() - start) * 1000, result]), flush=True)


def start(tree: Path) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-c", "import problems; problems.serve()"],
        cwd=Path(__file__).parent,
        env={**os.environ, "PYTHONPATH": str(tree.resolve())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def ask(side: subprocess.Popen, job: str, seed: int) -> tuple[float, object]:
    print(job, seed, file=side.stdin, flush=True)
    return json.loads(side.stdout.readline() or sys.exit("a checkout stopped answering"))


def measure(other: Path, seeds: int) -> bool:
    met = True
    with ExitStack() as stack:
        sides = [stack.enter_context(start(tree)) for tree in (Path(__file__).parent.parent, other)]
        for job in JOBS:
            times = []
            for seed in range(seeds):
                (ours, result), (theirs, expected) = (ask(side, job, seed) for side in sides)
                if result != expected:
                    raise SystemExit(f"{job} {seed}: {result} here, but {expected} there")
                times.append((ours, theirs))
            for name, figure in (("mean", statistics.mean), ("slowest", max)):
                ours, theirs = map(figure, zip(*times, strict=True))
                missed = figure is max and ours > TARGET * theirs
                met &= not missed
                print(f"{name} {job}: {ours / theirs:.2f}× ({ours:.0f}/{theirs:.0f} ms){'  MISSED' * missed}")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("--seeds", type=int, default=200)
    raise SystemExit(not measure(**vars(parser.parse_args())))
