"""How often a review calls each level's decisions mistakes, and what a review costs, on one core.

    python -m benchmarks.reviews [LEVEL …] [--deals N] [--seed N]

Each level plays the same deals among its like, in every convention and table size in turn. It thinks with other seeds
than the review does, so whatever is called a mistake of `strong`'s is noise: its own, or the review's.
"""

import argparse
from collections import Counter
from itertools import cycle, product
from random import Random
from statistics import median
from time import process_time
from typing import get_args

from benchmarks.players import report
from engine.deal.deal import Deal
from engine.players import Level, choose
from engine.players.analyst import Decision
from engine.review.findings import decisions, review
from engine.rules import Convention, Rules


def measure(level: Level, deals: int, seed: int) -> None:
    made, mistaken, playing, reviewing = Counter(), Counter(), [], []
    forms = cycle(product(get_args(Convention), (3, 4, 2)))
    for number, (convention, players) in zip(range(deals), forms, strict=False):
        random, started = Random(f"{seed}/{number}"), process_time()
        deal = Deal.shuffled(Rules(convention=convention, opening_rounds=0), random, players)
        while deal.actor is not None:
            deal = deal.after(choose(level, deal.view(deal.actor), random))
        playing.append(process_time() - started)
        faulty = {finding.index for finding in review(deal).findings if finding.mistake}
        reviewing.append(process_time() - started - playing[-1])
        for index, seat, before, _move in decisions(deal):
            kind = Decision.of(before.view(seat))
            made[kind] += 1
            mistaken[kind] += index in faulty
    for kind in filter(made.get, Decision):
        report(f"{level}: mistakes, {kind.name.lower()}", f"{mistaken[kind]} of {made[kind]}")
    report(f"{level}: mistakes in all", f"{mistaken.total()} of {made.total()}, {mistaken.total() / made.total():.2%}")
    times = (median(reviewing), sorted(reviewing)[deals * 95 // 100], max(reviewing))
    report(f"{level}: a review, median, p95 and most", ", ".join(f"{1000 * each:.0f}" for each in times) + " ms")
    if level == "strong":
        report("strong: reviewing deals, against playing them", f"{sum(reviewing) / sum(playing):.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("levels", nargs="*", default=["strong", "normal", "easy"])
    parser.add_argument("--deals", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for level in arguments.levels:
        measure(level, arguments.deals, arguments.seed)


if __name__ == "__main__":
    main()
