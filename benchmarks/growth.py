"""Whether anything gets dearer as a game, a league or the store grows, and what tables weigh.

    python -m benchmarks.growth [long-game] [full-store] [league] [memory] [--store embedded|redis]

A tap's cost is the processor time of the bot and its Redis, over all-pass deals played in turns by the two sides.
A league's costs are wall time in this process, without Telegram, whose calls would hide them.
"""

import argparse
import asyncio
import itertools
import time
from collections import Counter
from random import Random

from benchmarks.measuring import STORES, fresh_stage, open_tables, peak_megabytes, processor_seconds, report, tap
from bot.club import league
from bot.club.directory import Visitor
from bot.club.erasure import erase
from bot.club.finished import count_table
from bot.core import Core
from bot.dialogs import routes
from bot.dialogs.frame import Caller
from bot.tables.commands import Actor, CloseLobby
from bot.tables.document import TableDocument
from bot.tables.model import Room
from bot.tables.options import TypedOptions
from tests.support.buttons import action
from tests.support.cards import SetCards
from tests.support.company import newcomer
from tests.support.leagues import finished, old_games, old_league, some_results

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


async def old_club(core, group: int, games: int) -> list[Visitor]:
    """Three people, whose group has played that many games under format 1."""
    people = [Visitor(-1000 * group + seat, f"Player{seat}", "en") for seat in range(3)]
    body = old_league(old_games(games, [(who.id, who.name) for who in people], group))
    for key in (league.league_key(group), *(league.figures_key(who.id) for who in people)):
        await core.documents.store.put(key, body, 0)
    return people


async def watched(work) -> str:
    """How long it takes, and the longest that it keeps the event loop from anything else."""
    task, began, longest = asyncio.ensure_future(work), time.perf_counter(), 0.0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    await task
    return f"{time.perf_counter() - began:.1f} s; {1000 * longest:.0f} ms"


async def show(core, who: Visitor, group: int, words: str) -> None:
    await routes.show(Caller(core.study(""), who, Room(group), 0, None), f"stats_{group}_{words}")


async def club_evening(core, group: int, people: list[Visitor], serial: int, cost: Counter) -> None:
    async def timed(name: str, work) -> None:
        began = time.perf_counter()
        await work
        cost[name] += time.perf_counter() - began

    (host, guest, _third), users = people, [who.id for who in people]
    await core.seating.open(Room(group), host, TypedOptions(), serial)
    lobby = (await core.directory.table_at(Room(group))).table
    await timed("sitting down", core.seating.sit_down(lobby, guest, serial))
    await core.tables.execute(lobby.id, Actor(host.id), CloseLobby())
    game = finished(f"new{serial}", some_results(Random(serial)), users, group)
    await timed("counting a game", count_table(core.documents, game))
    await timed("/stats", show(core, guest, group, "all"))


async def long_league(store: str) -> None:
    async with fresh_stage(store) as (stage, _redis), stage.store() as opened:
        core, serials, grown, small = Core(opened, SetCards(), pause=0), itertools.count(1), Counter(), Counter()
        await core.scheduler.stop()  # its jobs would run inside the timings
        await core.clock.beat()
        veterans = await old_club(core, -1, 10_000)
        first_use = await watched(league.of_group(core.documents, -1))
        report(f"{store}: paging 10,000 games of format 1; longest stall", first_use)
        await club_evening(core, -1, veterans, next(serials), Counter())
        for group in range(-2, -22, -1):
            newcomers = await old_club(core, group, 100)
            await club_evening(core, group, newcomers, next(serials), Counter())
            for _ in range(10):
                await club_evening(core, group, newcomers, next(serials), small)
                await club_evening(core, -1, veterans, next(serials), grown)
        for name, seconds in grown.items():
            ratio = seconds / small[name]
            figure = f"{ratio:.2f}× ({seconds * 5:.1f}/{small[name] * 5:.1f} ms)"  # of 200 each
            report(f"{store}: {name}, 10,000 games against 100", figure, "at most 1.5×", ratio <= 1.5)
        for name, words in (("table", "2001"), ("chart", "all__chart"), ("file", "all__csv")):
            shown = await watched(show(core, veterans[0], -1, words))
            report(f"{store}: a period's {name}, of 10,000 games; longest stall", shown)
        again = finished(f"{0:012x}", (1, 2), [who.id for who in veterans], -1, endings=2)
        recount = await watched(count_table(core.documents, again))
        report(f"{store}: the oldest game ends again; longest stall", recount)
        others = finished("other", (1, 2))
        for number in range(10_000):
            await core.documents.save(f"table:{number}", TableDocument(table=others))
        erasing = await watched(
            erase(core.documents, core.tables, core.directory, core.seating.keepers, newcomers[0].id)
        )
        report(f"{store}: /forget among 10,000 tables; longest stall", erasing)
        core.workers.close()


async def play_everywhere(stage, tables: int) -> float:
    """The bot's peak memory in megabytes, with that many tables all pressing at once."""
    companies = await open_tables(stage, tables)
    # The pictures' fonts and the computers' tables count too.
    await companies[0].ask("/pulka", lambda message: message.photo)
    for _ in range(10):
        newcomer(stage).say("/new strong")
    await asyncio.gather(*(company.move(12) for company in companies))
    return peak_megabytes(stage.bot)


async def memory(store: str) -> None:
    async with fresh_stage(store) as (stage, _):
        await stage.start()
        peak = await play_everywhere(stage, 1000)
        report(f"{store}: peak memory with 1,000 tables all playing", f"{peak:.0f} MB", "under 200 MB", peak < 200)


PARTS = {"long-game": long_game, "full-store": full_store, "league": long_league, "memory": memory}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--store", choices=STORES, default="redis")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or PARTS:
        asyncio.run(PARTS[part](options.store))
