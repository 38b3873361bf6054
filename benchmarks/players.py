"""Measure the computer players against their targets, on one core.

    python -m benchmarks.players [ladder] [forms] [self-play] [against] [speed] [--deals N] [--seed N] [--other OTHER]

`ladder` sets each level against the one below, and `forms` strong against normal in every convention and table size.
`self-play` seats three strong players, and then plays each of their contracts again against a side that sees all the
cards. `against` and `speed` compare strong with that of another checkout, such as the last release, which has been
built: `git worktree add OTHER COMMIT`, then `make lint` there.
"""

import argparse
from collections import defaultdict
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import get_args
from unittest.mock import patch

from benchmarks.other_player import OtherPlayer
from engine.cards import to_bits
from engine.deal.board import Phase
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.moves import Move
from engine.players import LEVELS, allpass, choose
from engine.players.arena import Arena, Chooser, DuelResult, ci95, runs
from engine.rules import Convention, Rules
from engine.score.series import Series
from engine.solver import card_values_bits, solve_bits

STRONG, NORMAL = partial(choose, "strong"), partial(choose, "normal")


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    print(f"{name:<48}{figure:<34}{target and f'{target}: ' + ('met' if met else 'MISSED')}", flush=True)


def match(
    name: str,
    challenger: Chooser,
    field: Chooser,
    deals: int,
    seed: int,
    convention: Convention = "sochi",
    players: int = 3,
) -> DuelResult:
    arena = Arena(challenger, field, seed, process_time, Rules(convention=convention), players)
    duels = [duel for numbers in runs(deals) for duel in arena.run(numbers)]
    standing = DuelResult.of(duels)
    gain, interval, allpasses = standing.whists_per_deal, standing.ci95 or 0, fmean(duel.allpass for duel in duels)
    figure = f"{gain:+.2f} ± {interval:.2f}, {allpasses:.0%} all-passes"
    report(f"{name}, whists a deal", figure, "ahead by more than the interval", gain > interval)
    return standing


def forms(deals: int, seed: int) -> None:
    for convention, players in product(get_args(Convention), (2, 3, 4)):
        match(f"{convention} for {players}", STRONG, NORMAL, deals, seed, convention, players)


def against(deals: int, seed: int, other: Path) -> None:
    standing = match("against the other strong", STRONG, OtherPlayer(other), deals, seed)
    report("", "", "at least +0.4 in 3,000 deals", standing.whists_per_deal >= 0.4 and deals >= 3000)


def speed(deals: int, seed: int, other: Path) -> None:
    """Both think about the same positions in turn, in the release's numbers of layouts."""
    other_player, ours, theirs = OtherPlayer(other), 0.0, 0.0
    for number in range(deals):
        deal = Deal.shuffled(Rules(), Random(f"{seed}/{number}"), dealer=number % 3)
        while not deal.over:
            view = deal.view(deal.actor)
            translated = other_player.translated(view)
            with patch.object(allpass, "LAYOUTS", 200):
                began = process_time()
                move = choose("strong", view, Random(number))
                between = process_time()
            other_player.choose("strong", translated, Random(number))
            ours, theirs, deal = ours + between - began, theirs + process_time() - between, deal.after(move)
    figure = f"{ours / theirs:.3f}× ({1000 * ours / deals:.0f}/{1000 * theirs / deals:.0f} ms a deal)"
    report("processor time for the same layouts", figure, "at most 0.25×", ours <= 0.25 * theirs)


def ladder(deals: int, seed: int) -> None:
    for lower, level in pairwise(LEVELS):
        standing = match(f"{level} against {lower}", partial(choose, level), partial(choose, lower), deals, seed)
        times = f"median {standing.median_ms:.1f} ms, p95 {standing.p95_ms:.1f} ms"
        if level == "strong":
            report("", "", "at least +2", standing.whists_per_deal >= 2)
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
    parts = {"ladder": ladder, "forms": forms, "self-play": self_play}
    comparisons = {"against": against, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts | comparisons))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--other", type=Path)
    options = parser.parse_args()
    if options.other:
        parts |= {name: partial(part, other=options.other.resolve()) for name, part in comparisons.items()}
    if set(options.parts) - set(parts) or options.deals < 20:
        parser.error(f"the parts are {', '.join(parts)}; against and speed need --other; all need at least 20 deals")
    for name in options.parts or parts:
        parts[name](options.deals, options.seed)


if __name__ == "__main__":
    main()
