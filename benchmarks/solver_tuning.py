"""Tunes the solver's move ordering, and writes the weights back into engine/solver/ordering.py.

    python benchmarks/solver_tuning.py GAME [--seconds N] [--rate R]

Each step solves a fresh deal twice, with every weight nudged at random one way and then the other, and moves towards
the side that searched less. Ordering changes the solver's speed and never its answers.
"""

import argparse
import random
import textwrap
import time
from pathlib import Path

import numpy as np
from solver import TARGETS, deal

from engine.cards import to_bits
from engine.solver import ordering
from engine.solver.search import Search
from engine.solver.values import NO_GUESS

KINDS = {"no trump": (0,), "trump": (1, 2), "misère": (3, 4, 5, 6, 7)}
NUDGE = 8


def tune(game: str, seconds: float, rate: float) -> None:
    live = np.frombuffer(ordering.WEIGHTS, dtype=np.int16)
    places = np.arange(len(live)).reshape(4, 8, -1)[: 4 if game == "misère" else 3, KINDS[game]].ravel()
    weights = live[places].astype(float)
    search, rng, signs = Search(), random.Random(), np.random.default_rng().choice([-1.0, 1.0], 1 << 20)
    end, steps, usual = time.thread_time() + seconds, 0, 0.0
    while time.thread_time() < end:
        position = deal(rng, game, bid=rng.random() < 0.5)
        own, second, third = (to_bits(position.hands[(position.declarer + step) % 3]) for step in range(3))
        nudges = signs[rng.randrange(len(signs) - len(places)) :][: len(places)]
        costs = []
        for side in (NUDGE, -NUDGE):
            live[places] = np.rint(weights + side * nudges)
            search.start(-1 if position.trump is None else position.trump, position.misere)
            search.tricks(own, second, third, (position.leader - position.declarer) % 3, 0, NO_GUESS)
            # The root keeps a few hard deals from deciding everything.
            costs.append((search.nodes + 10) ** 0.3)
        steps += 1
        usual += (costs[0] - usual) / min(steps, 1000)
        weights -= rate * max(-1, min(1, (costs[0] - costs[1]) / (0.3 * usual))) * nudges
        if steps % 2000 == 0:
            weights *= 0.998
    live[places] = np.rint(weights)
    print(f"{steps:,} deals, lately about {usual ** (1 / 0.3):.0f} tricks searched in each")


def save() -> None:
    source = Path(ordering.__file__)
    head, marker, _ = source.read_text(encoding="utf-8").partition('WEIGHTS = array("h", [\n')
    rows = (", ".join(map(str, ordering.WEIGHTS[at : at + 64])) + "," for at in range(0, len(ordering.WEIGHTS), 64))
    body = "\n".join(textwrap.fill(row, 120, initial_indent="    ", subsequent_indent="        ") for row in rows)
    source.write_text(f"{head}{marker}{body}\n])\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--rate", type=float, default=0.3)
    tune(**vars(parser.parse_args()))
    save()
