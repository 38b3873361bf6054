"""The solver against DDS, the bridge solver, on the same deals in the same run.

    python benchmarks/solver.py [--deals N] [--seed N]

Times are this thread's CPU time, the two solvers taking turns deal by deal. DDS plays no trump with the declarer's
partner holding ten cards of ranks 2-6, and its answers check ours. Exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from engine.cards import DECK, SUITS, Cards
from engine.solver import COMPILED, Position, solve
from engine.solver.search import Search

# Each kind's limits on the median and the mean, as multiples of DDS's at no trump.
TARGETS = {"no trump": (0.5, 0.5), "trump": (1, None), "misère": (0.6, None)}
SLOWEST_MS = 50
MEMORY_MB = 32


def deal(rng: random.Random, game: str, *, bid: bool) -> Position:
    """With `bid`, the hand best suited to the game declares it, in its longest suit; else seat and trump are by lot."""
    deck = rng.sample(DECK, 30)
    hands = (tuple(deck[:10]), tuple(deck[10:20]), tuple(deck[20:]))
    declarer, trump = rng.randrange(3), rng.choice(SUITS)
    if bid:
        choose = min if game == "misère" else max
        declarer = choose(range(3), key=lambda seat: sum(card.rank for card in hands[seat]))
        trump = max(SUITS, key=lambda suit: sum(card.suit == suit for card in hands[declarer]))
    return Position(hands, declarer, rng.randrange(3), trump if game == "trump" else None, game == "misère")


def timed(call: Callable[[], int]) -> tuple[int, float]:
    start = time.thread_time()
    result = call()
    return result, (time.thread_time() - start) * 1000


def dds(position: Position) -> tuple[int, float]:
    """The declarer's tricks and the time of the C call alone, asked only for the result."""
    from endplay import _dds

    board = _dds.deal()
    board.trump = 4
    # The partner sits just before the declarer and never wins a trick; bridge seats run clockwise too.
    board.first = (position.leader - position.declarer) % 3
    seats: list[Cards] = [position.hands[(position.declarer + step) % 3] for step in range(3)]
    # DDS pairs opposite seats, so the defenders take seats 1 and 3.
    board.first += board.first == 2
    for seat, hand in zip((0, 1, 3), seats, strict=True):
        for card in hand:
            board.remainCards[seat][card.suit] |= 1 << card.rank + 7
    for suit, length in enumerate((3, 3, 2, 2)):
        board.remainCards[2][suit] = (1 << length) - 1 << 2
    future = _dds.futureTricks()
    _, ms = timed(partial(_dds.SolveBoard, board, -1, 1, 1, future, 0))
    return (future.score[0] if board.first == 0 else 10 - future.score[0]), ms


def measure(rng: random.Random, deals: int, *, bid: bool) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in ("DDS", *TARGETS)}
    for _ in range(deals):
        for game in TARGETS:
            position = deal(rng, game, bid=bid)
            tricks, ms = timed(partial(solve, position))
            times[game].append(ms)
            if game == "no trump":
                expected, ms = dds(position)
                times["DDS"].append(ms)
                if tricks != expected:
                    raise SystemExit(f"DDS gives {expected} tricks, not {tricks}, in {position}")
    return times


def report(times: dict[str, list[float]]) -> bool:
    met = True
    print(f"{'':10}{'median ms':>10}{'mean ms':>10}{'slowest':>10}{'median/DDS':>12}{'mean/DDS':>10}")
    for name, sample in times.items():
        averages = (statistics.median, statistics.mean)
        median, mean = (average(sample) for average in averages)
        ratios = [average(sample) / average(times["DDS"]) for average in averages]
        missed = name in TARGETS and (
            max(sample) >= SLOWEST_MS
            or any(limit and ratio > limit for ratio, limit in zip(ratios, TARGETS[name], strict=True))
        )
        met &= not missed
        figures = f"{median:10.3f}{mean:10.3f}{max(sample):10.1f}{ratios[0]:12.2f}{ratios[1]:10.2f}"
        print(f"{name:10}{figures}{'  MISSED' if missed else ''}")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=10_000, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not COMPILED:
        raise SystemExit("the solver is not compiled: install a C compiler and reinstall")
    tracemalloc.start()
    Search()
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"Memory: {megabytes:.1f} MB a thread")
    met = megabytes <= MEMORY_MB
    for bid, title in ((True, "The best-suited hand declares"), (False, "Declarer and trump by lot")):
        print(f"\n{title}, {options.deals:,} deals of each kind")
        met &= report(measure(random.Random(options.seed), options.deals, bid=bid))
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
