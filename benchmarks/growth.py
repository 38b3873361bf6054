"""Whether a tap gets dearer as a game or the store grows, and what tables weigh.

    python -m benchmarks.growth [long-game] [full-store] [memory] [--store embedded|redis]

A tap's cost is the processor time of the bot and its Redis, over all-pass deals played in turns by the two sides.
"""

import argparse
import asyncio
import time
from collections import Counter

from benchmarks.measuring import STORES, fresh_stage, open_tables, peak_megabytes, processor_seconds, report, tap
from tests.support.buttons import action
from tests.support.company import newcomer

TABLES, ROUNDS = 5, 8


def preferring(*wanted: str):
    """The first of these moves that is offered, or else any."""

    def choose(buttons, random):
        found = (button for start in wanted for button in buttons if action(button).startswith(start))
        return next(found, None) or random.choice(buttons)

    return choose


async def all_pass(stage, redis, companies) -> Counter:
    async def play(company):
        company.choose, deal, taps = preferring("pass"), (await company.next_turn()).deal, 0
        while (await company.next_turn()).deal == deal:
            await tap(company)
            taps += 1
        return taps

    used = processor_seconds(stage, redis)
    taps = sum(await asyncio.gather(*map(play, companies)))
    return Counter(taps=taps, seconds=processor_seconds(stage, redis) - used)


def compare(name: str, grown: Counter, small: Counter) -> None:
    costs = [1000 * side["seconds"] / side["taps"] for side in (grown, small)]
    ratio = costs[0] / costs[1]
    report(name, f"{ratio:.2f}× ({costs[0]:.1f}/{costs[1]:.1f} ms)", "at most 1.2×", ratio <= 1.2)


async def long_game(store: str) -> None:
    async def reach_deal_100(company):
        while (turn := await company.next_turn()).deal < 100:
            # Whoever can bids six spades and nobody whists: the shortest deal.
            company.choose = preferring("bid 6s", "pass", "discard", "declare")
            company.press(turn)

    async with fresh_stage(store) as (stage, redis):
        await stage.start()
        old, late, early = await open_tables(stage, TABLES), Counter(), Counter()
        await asyncio.gather(*map(reach_deal_100, old))
        for _ in range(ROUNDS):
            early += await all_pass(stage, redis, await open_tables(stage, TABLES))
            late += await all_pass(stage, redis, old)
        compare(f"{store}: a tap from deal 100 on against deal 1", late, early)
        async with stage.store() as documents:
            table = max([len(each.body.encode()) async for each in documents.scan("table:")]) / 1000
            deal = max([len(each.body.encode()) async for each in documents.scan("deal:")]) / 1000
        report("the largest stored table", f"{table:.1f} KB", "under 50 KB", table < 50)
        report("the largest finished deal, stored apart", f"{deal:.1f} KB")


async def add_copies(stage, company, count: int) -> None:
    """Games in progress, each with its reminder due tomorrow."""
    async with stage.store() as store:
        body, due = (await store.get(f"table:{company.table}")).body, time.time() + 24 * 3600
        for first in range(0, count, 100):
            ids = (f"{number:012x}" for number in range(first, min(first + 100, count)))
            await asyncio.gather(*(store.put(f"table:{id}", body.replace(company.table, id), 0, due) for id in ids))


async def full_store(store: str) -> None:
    async with fresh_stage(store) as small, fresh_stage(store) as full:
        sides = []
        for (stage, redis), count in ((full, 10_000), (small, 10)):
            await stage.start()
            companies = await open_tables(stage, TABLES)
            await add_copies(stage, companies[0], count - TABLES)
            sides.append((stage, redis, companies, Counter()))
        for _ in range(ROUNDS):
            for stage, redis, companies, cost in sides:
                cost.update(await all_pass(stage, redis, companies))
        compare(f"{store}: a tap with 10,000 stored tables against 10", sides[0][-1], sides[1][-1])


async def play_everywhere(stage, tables: int) -> float:
    """The bot's peak memory in megabytes, with that many tables all pressing at once."""
    companies = await open_tables(stage, tables)
    # The pictures' fonts and the computers' tables count too.
    await companies[0].ask("/pulka", lambda message: message.photo)
    for _ in range(10):
        newcomer(stage).say("/new strong")
    await asyncio.gather(*(company.move(12) for company in companies))
    return peak_megabytes(stage)


async def memory(store: str) -> None:
    async with fresh_stage(store) as (stage, _):
        await stage.start()
        peak = await play_everywhere(stage, 1000)
        report(f"{store}: peak memory with 1,000 tables all playing", f"{peak:.0f} MB", "under 200 MB", peak < 200)


PARTS = {"long-game": long_game, "full-store": full_store, "memory": memory}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--store", choices=STORES, default="redis")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or PARTS:
        asyncio.run(PARTS[part](options.store))
