"""Measure the computer players against their targets, on one core.

    python benchmarks/players.py [ladder] [self-play] [--deals N] [--seed N]

`ladder` sets each level against the one below. `self-play` seats three strong players, and then plays each of
their contracts again against a side that sees all the cards.
"""

import argparse
from collections import defaultdict
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean
from time import process_time

from engine.cards import to_bits
from engine.deal.board import Phase
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.moves import Move
from engine.players import LEVELS, choose
from engine.players.arena import Arena, DuelResult, ci95, runs
from engine.rules import Rules
from engine.score.series import Series
from engine.solver import card_values_bits, solve_bits


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    print(f"{name:<48}{figure:<34}{target and f'{target}: ' + ('met' if met else 'MISSED')}", flush=True)


def ladder(deals: int, seed: int) -> None:
    for lower, level in pairwise(LEVELS):
        arena = Arena(partial(choose, level), partial(choose, lower), seed, process_time, Rules())
        standing = DuelResult.of([duel for numbers in runs(deals) for duel in arena.run(numbers)])
        gain, interval = standing.whists_per_deal, standing.ci95 or 0
        figure = f"{gain:+.2f} ± {interval:.2f} whists a deal"
        report(f"{level} against {lower}", figure, "ahead by more than the interval", gain > interval)
        times = f"median {standing.median_ms:.1f} ms, p95 {standing.p95_ms:.1f} ms"
        if level == "strong":
            report("", "", "at least +2", gain >= 2)
            report("  time a move", times, "under 200 and 1,000", standing.median_ms < 200 and standing.p95_ms < 1000)
        else:
            report("  time a move", times)


def strong_move(deal: Deal, random: Random) -> Move:
    assert deal.actor is not None
    return choose("strong", deal.view(deal.actor), random)


def open_position(deal: Deal) -> tuple[list[int], int, int]:
    """The hands, the declarer and the leader, as the solver takes them."""
    play = deal.board.play
    assert play and deal.board.declarer is not None
    hands = [to_bits(deal.hands[seat]) for seat in play.order]
    return hands, play.order.index(deal.board.declarer), play.order.index(play.trick.leader)


def seeing_move(deal: Deal, random: Random) -> Move:
    """Any card that is best with all hands open."""
    board, play = deal.board, deal.board.play
    assert play
    values = card_values_bits(*open_position(deal), play.trump, board.misere, [card for _, card in play.trick.plays])
    best = (max if (board.turn == board.declarer) != board.misere else min)(values.values())
    return Move.play(random.choice([card for card, value in values.items() if value == best]))


def tricks_lost(start: Deal, declaring: bool, random: Random) -> int:
    """By strong on one side of a contract, compared with a player that sees all cards, against such a player."""
    deal, board = start, start.board
    assert board.play and board.declarer is not None
    best = solve_bits(*open_position(start), board.play.trump, board.misere)
    while not deal.over:
        deal = deal.after(
            (strong_move if (deal.board.turn == board.declarer) == declaring else seeing_move)(deal, random)
        )
    assert deal.board.tricks
    return abs(deal.board.tricks[board.declarer] - best)


def self_play(deals: int, seed: int) -> None:
    rules, series = Rules(), Series.start(3, 0)
    shares: dict[str, list[float]] = defaultdict(list)
    losses: dict[tuple[str, str], list[float]] = defaultdict(list)
    for number in range(deals):
        random, terms = Random(f"{seed}/{number}"), series.terms(rules)
        deal, start = Deal.start(terms, Layout.shuffled(terms, random)), None
        while not deal.over:
            deal = deal.after(strong_move(deal, random))
            start = start or (deal if deal.board.phase is Phase.PLAY else None)
        series, board = series.after(rules, deal.outcome), deal.board
        shares["all-pass"].append(board.allpass)
        if board.contract:
            shares["made, of all contracts"].append(not deal.outcome.undertricks)
        if board.contract and start:
            shares["made"].append(not deal.outcome.undertricks)
            kind = "misère" if board.misere else "open" if board.defence_plays_open else "closed"
            for side in ("declarer", "defence"):
                losses[side, "all"].append(lost := tricks_lost(start, side == "declarer", random))
                losses[side, kind].append(lost)

    def share(name: str) -> str:
        return f"{fmean(shares[name]):.1%} of {len(shares[name])}"

    report("all-passes", share("all-pass"), "15–40%", 0.15 <= fmean(shares["all-pass"]) <= 0.4)
    report("played contracts made", share("made"), "75–90%", 0.75 <= fmean(shares["made"]) <= 0.9)
    report("  with those that nobody whisted", share("made, of all contracts"))
    for (side, kind), lost_tricks in sorted(losses.items()):
        figure = f"{fmean(lost_tricks):.3f} ± {ci95(lost_tricks) or 0:.3f} in {len(lost_tricks)}"
        if kind == "all":
            report(f"tricks lost to open cards, as {side}", figure, "at most 0.25", fmean(lost_tricks) <= 0.25)
        else:
            report(f"  {kind}", figure)


def main() -> None:
    parts = {"ladder": ladder, "self-play": self_play}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if set(options.parts) - set(parts) or options.deals < 20:
        parser.error(f"the parts are {' and '.join(parts)}, and they need at least 20 deals")
    for name in options.parts or parts:
        parts[name](options.deals, options.seed)


if __name__ == "__main__":
    main()
