"""This checkout against another, such as the last release, in turns in one run.

    python -m benchmarks.side_by_side OTHER [--store embedded|redis] [--rounds N] [--seconds N] [--tables N]

OTHER is a checkout that has been built: `git worktree add OTHER COMMIT`, then `make lint` there.
"""

import argparse
import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from benchmarks.growth import play_everywhere
from benchmarks.measuring import STORES, fresh_stage, open_tables, report, tap
from benchmarks.throughput import run_round

BUSY_TABLES = 16


async def measure(other: Path, store: str, rounds: int, seconds: float, tables: int) -> None:
    trees = [str(tree.resolve()) for tree in (Path(__file__).parent.parent, other)]
    ours, theirs = totals = Counter(), Counter()
    async with AsyncExitStack() as stack:
        sides = [(*await stack.enter_async_context(fresh_stage(store)), [], tree) for tree in trees]
        for _ in range(rounds):
            for (stage, redis, companies, tree), total in zip(sides, totals, strict=True):
                await stage.start(PYTHONPATH=tree)
                companies += [] if companies else await open_tables(stage, BUSY_TABLES)
                total.update(await run_round(stage, redis, [partial(tap, each) for each in companies], seconds))
    for tree, total in zip(trees, totals, strict=True):
        async with fresh_stage(store) as (stage, _):
            await stage.start(PYTHONPATH=tree)
            total["megabytes"] = await play_everywhere(stage, tables)
    for name, figure in {
        "presses a second": lambda total: total["presses"] / total["wall"],
        "processor time a press, ms": lambda total: 1000 * total["processor"] / total["presses"],
        "calls to Telegram a press": lambda total: total["calls"] / total["presses"],
        f"peak memory with {tables:,} tables, MB": lambda total: total["megabytes"],
    }.items():
        report(f"{store}: {name}", f"{figure(ours) / figure(theirs):.2f}× ({figure(ours):.1f}/{figure(theirs):.1f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--tables", type=int, default=1000)
    asyncio.run(measure(**vars(parser.parse_args())))
