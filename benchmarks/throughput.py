"""Presses a second with the budgets lifted, against benchmarks/bare_bot.py on two transports, in turns in one run.

python -m benchmarks.throughput [--store embedded|redis] [--tables N] [--rounds N] [--seconds N]
"""

import argparse
import asyncio
import json
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from benchmarks.measuring import STORES, fresh_stage, open_tables, processor_seconds, report, tap

BARE_BOT = Path(__file__).with_name("bare_bot.py").read_text()


async def bare_tap(company) -> None:
    person, hand = company.turn()
    press = person.press(hand, next(button for button in hand.buttons if button.data), timeout=60)
    for chat in company.chats:
        await chat.until(lambda chat=chat: company.screen(chat).time > press.time, 60)
    await press


async def run_round(stage, redis, taps, seconds: float) -> Counter:
    async def keep_tapping(one_tap, until):
        presses = 0
        while time.monotonic() < until:
            await one_tap()
            presses += 1
        return presses

    await asyncio.gather(*(one_tap() for one_tap in taps))
    began, used, calls = time.monotonic(), processor_seconds(stage, redis), count_calls(stage)
    presses = sum(await asyncio.gather(*(keep_tapping(one_tap, began + seconds) for one_tap in taps)))
    wall, used = time.monotonic() - began, processor_seconds(stage, redis) - used
    await stage.bot.stop()
    return Counter(presses=presses, wall=wall, processor=used, calls=count_calls(stage) - calls)


def count_calls(stage) -> int:
    return stage.sandbox.call_counts.total() - stage.sandbox.call_counts["getUpdates"]


def screens_of(company) -> list:
    def rows(message):
        return [[(button.text, button.data, button.url, button.style) for button in row] for row in message.keyboard]

    return [(m.chat.id, m.id, m.html, rows(m)) for m in map(company.screen, company.chats)]


async def measure(store: str, tables: int, rounds: int, seconds: float) -> None:
    totals = defaultdict(Counter)
    async with fresh_stage(store) as (stage, redis):
        companies = []
        for _ in range(rounds):
            await stage.start()
            companies = companies or await open_tables(stage, tables)
            totals["preferans"] += await run_round(stage, redis, [partial(tap, each) for each in companies], seconds)
            # The bare bot is given the very screens that the games have reached.
            (stage.folder / "screens.json").write_text(json.dumps({c.table: screens_of(c) for c in companies}))
            for transport in ("httpx", "aiohttp"):
                bare = await stage.launch(transport, "screens.json", code=BARE_BOT)
                await bare.says("is running")
                taps = [partial(bare_tap, each) for each in companies]
                totals[f"bare on {transport}"] += await run_round(stage, None, taps, seconds)
    for name, total in totals.items():
        presses = total["presses"]
        cost = f"{1000 * total['processor'] / presses:.2f} ms, {total['calls'] / presses:.1f} calls"
        report(f"{name}: presses a second; each takes", f"{presses / total['wall']:.0f}; {cost}")
    ours = totals.pop("preferans")
    for name, bare in totals.items():
        for clock in ("wall", "processor"):
            ratio = ours["presses"] / ours[clock] / (bare["presses"] / bare[clock])
            report(f"{store} against {name}, by {clock} time", f"{ratio:.2f}×", "at least 0.7×", ratio >= 0.7)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--tables", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=5)
    asyncio.run(measure(**vars(parser.parse_args())))
