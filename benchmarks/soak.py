"""Whether one process's memory stays flat while new people, groups and games keep coming.

python -m benchmarks.soak [--store embedded|redis] [--minutes N]
"""

import argparse
import asyncio
import re
import time
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import mean

import aiohttp

from benchmarks.measuring import STORES, fresh_stage, report
from tests.support.card_table import Page, card_table_settings, init_data
from tests.support.company import Company, newcomer

GROUPS, SOLOISTS, THINK = 6, 2, 0.25
PROBLEM = "West: ♠ A K ♣ 7\nEast: ♠ Q J ♣ 8\nSouth: ♠ 9 8 ♣ A\nSouth plays no trump, West leads"


def resident_megabytes(stage) -> float:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{stage.bot.process.pid}/status").read_text())[1]) * 1024 / 1e6


async def play_in_groups(stage, tally: Counter, seeds) -> None:
    """Each game has a new group and new people, so that anything kept for each chat would pile up."""
    for seed in seeds:
        company = await Company(stage, seed=seed).start("sochi 2")
        await company.play(3, think=THINK)
        await company.settle()
        await company.games_counted()
        company.people[0].say(f"/solve {PROBLEM}")
        tally.update({"games in groups": 1, "moves": len(company.presses)})


async def play_at_the_card_table(stage, tally: Counter, session, address: str) -> None:
    while True:
        page = await Page(session, address, init_data(stage.sandbox.token, newcomer(stage))).open()
        await page.do("new:1 easy")
        while await page.until(lambda page=page: page.moves or page.scene["stage"] == "finished", 60) and page.moves:
            await asyncio.sleep(THINK)
            await page.move(page.moves[0])
            tally["moves"] += 1
        await page.show("pulka")
        await page.close()
        tally["games at the card table"] += 1


async def measure(store: str, minutes: int) -> None:
    async with fresh_stage(store) as (stage, _), aiohttp.ClientSession() as session, asyncio.TaskGroup() as group:
        own, tally, seeds, by_minute = card_table_settings(), Counter(), count(), []
        await stage.start(PREFERANS_LISTEN=own["listen"], PREFERANS_APP_URL=own["app_url"])
        players = [group.create_task(play_in_groups(stage, tally, seeds)) for _ in range(GROUPS)]
        players += (
            group.create_task(play_at_the_card_table(stage, tally, session, own["app_url"])) for _ in range(SOLOISTS)
        )
        for _ in range(minutes):
            samples, until = [], time.monotonic() + 60
            while time.monotonic() < until:
                await asyncio.sleep(2)
                samples.append(resident_megabytes(stage))
            by_minute.append(mean(samples))
            report(f"minute {len(by_minute)}", f"{by_minute[-1]:.1f} MB, {tally['moves']} moves")
        for player in players:
            player.cancel()
    for name, figure in tally.items():
        report(name, str(figure))
    # The first half fills the caches, which are bounded.
    quarter = max(1, minutes // 4)
    third, last = mean(by_minute[-2 * quarter : -quarter]), mean(by_minute[-quarter:])
    report(
        "the last quarter against the third",
        f"{last / third:.3f}× ({last:.1f}/{third:.1f} MB)",
        "flat",
        last < 1.02 * third,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--minutes", type=int, default=20)
    asyncio.run(measure(**vars(parser.parse_args())))
