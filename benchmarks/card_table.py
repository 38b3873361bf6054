"""What players wait for at the card table: each table of three makes a move every five seconds.

    python -m benchmarks.card_table TABLES [--replicas 1|2] [--store embedded|redis] [--seconds N]

The sandbox enforces the default budgets, and adds 100 to 300 ms to every call. The pages are clients of the socket in
a process of their own, and with two replicas every table has seats on both. Deliberate pauses are off.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import time
from random import Random
from statistics import median, quantiles

import aiohttp

from benchmarks.measuring import STORES, fresh_stage, open_tables, peak_megabytes, report, seconds_used
from bot.sandbox import Limits
from tests.support.card_table import Page, init_data
from tests.support.processes import LIFTED, webhook_settings

PACE, PING_SECONDS = 5, 10
MARGIN = 10  # of load before the measured moves
MOVES_IN_A_DEAL = 30  # roughly; the tables begin spread over that many


class Players:
    def __init__(self, signed: list[str], seed: int) -> None:
        self._signed, self._random, self._pages = signed, Random(seed), []

    async def connect(self, session, addresses: list[str]) -> None:
        first = self._random.randrange(len(addresses))
        seats = enumerate(self._signed, first)
        self._pages = [await Page(session, addresses[at % len(addresses)], signed).open() for at, signed in seats]

    async def warm_up(self) -> None:
        for _ in range(self._random.randrange(MOVES_IN_A_DEAL)):
            await self.move()

    async def move(self) -> float:
        """The seconds until every seat has been sent it."""
        mover = next(page for page in self._pages if page.moves)
        token, moves = mover.scene["deal"]["token"], [move for move in mover.moves if move != "concede"]
        # Mostly the lowest call, or every auction would end in a ten.
        move = self._random.choice(moves if moves[0].startswith("play") else moves[:2])
        began = time.monotonic()
        refusal = await mover.do(f"{token}:{move}", id=token)
        assert not refusal, (move, refusal)
        for page in self._pages:
            await page.until(lambda page=page: page.scene["deal"]["token"] != token, 120)
            page.received.clear()
        return time.monotonic() - began

    async def play(self, first: float, last: float) -> list[float]:
        due, waits = first - MARGIN + self._random.uniform(0, PACE), []
        while due < last:
            await asyncio.sleep(due - time.monotonic())
            late = time.monotonic() - due  # or a bot that falls behind would be asked for less
            wait = await self.move()
            waits += [wait + (late if late > 1 else 0)] if due >= first else []
            due += PACE
        return waits

    async def keep_pinging(self) -> None:
        await asyncio.sleep(self._random.uniform(0, PING_SECONDS))
        while True:
            for page in self._pages:
                await page.send(type="ping")
                await asyncio.sleep(PING_SECONDS / len(self._pages))


async def in_batches(works: list) -> None:
    for first in range(0, len(works), 50):
        await asyncio.gather(*(work() for work in works[first : first + 50]))


async def be_the_pages(pipe, signed: list[list[str]], addresses: list[str]) -> None:
    tables = [Players(own, seed) for seed, own in enumerate(signed)]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await in_batches([lambda each=each: each.connect(session, addresses[:1]) for each in tables])
        await in_batches([each.warm_up for each in tables])
        await in_batches([each.move for each in tables])  # or the first tables' reminders would be due by now
        pipe.send("warm")
        seconds = await asyncio.to_thread(pipe.recv)
        await in_batches([lambda each=each: each.connect(session, addresses) for each in tables])
        gc.disable()  # a collection here would be charged to the bot
        pings = [asyncio.create_task(each.keep_pinging()) for each in tables]
        first = time.monotonic() + MARGIN
        pipe.send(first)
        waits = await asyncio.gather(*(each.play(first, first + seconds) for each in tables))
        pipe.send([wait for own in waits for wait in own])
        await asyncio.gather(*pings)


def run_pages(*arguments) -> None:
    asyncio.run(be_the_pages(*arguments))


async def measure(tables: int, replicas: int, store: str, seconds: float) -> None:
    own = [webhook_settings() for _ in range(replicas)]
    addresses = [f"http://{each['PREFERANS_LISTEN']}/app/" for each in own]
    shared = {"PREFERANS_APP_URL": addresses[0]} | ({} if replicas == 1 else own[0])
    own = [shared | {"PREFERANS_LISTEN": each["PREFERANS_LISTEN"]} for each in own]
    async with fresh_stage(store) as (stage, redis):
        sandbox, (pipe, far_end) = stage.sandbox, multiprocessing.Pipe()
        await stage.start(**own[0])
        companies = await open_tables(stage, tables)
        signed = [[init_data(sandbox.token, person) for person in company.people] for company in companies]
        pages = multiprocessing.get_context("spawn").Process(target=run_pages, args=(far_end, signed, addresses))
        pages.start()
        far_end.close()
        try:
            await asyncio.to_thread(pipe.recv)
            await asyncio.sleep(2)
            await stage.bot.stop()
            gc.freeze()  # a long collection here would make the sandbox see evenly spaced calls in a bunch
            sandbox.limits, sandbox.faults.latency = Limits(), (0.1, 0.3)
            bots = [await stage.start(**dict.fromkeys(LIFTED, ""), **each) for each in own]
            pipe.send(seconds)
            await asyncio.sleep(await asyncio.to_thread(pipe.recv) - time.monotonic())
            processes = {"the bot": [bot.process for bot in bots], "Redis": [redis.process] if redis else []}
            used, calls = {name: seconds_used(each) for name, each in processes.items()}, sandbox.call_counts.copy()
            waits = await asyncio.to_thread(pipe.recv)
            used = {name: seconds_used(each) - used[name] for name, each in processes.items()}
            calls = sandbox.call_counts - calls
        finally:
            pages.kill()

        p95, peak = quantiles(waits, n=20)[-1], max(peak_megabytes(bot) for bot in bots)
        report(f"{tables} tables, {store}, replicas: {replicas}; moves measured", str(len(waits)))
        report("the machine's load in the last minute", f"{os.getloadavg()[0]:.1f}")
        report("from a tap to every seat's update, median", f"{median(waits):.3f} s")
        report("the same, p95", f"{p95:.3f} s", "under 0.15 s", p95 < 0.15)
        report("the same, at most", f"{max(waits):.3f} s")
        for name, spent in used.items():
            report(f"processor time of {name} for a move", f"{1000 * spent / len(waits):.2f} ms")
        report("calls to Telegram a second", f"{(calls.total() - calls['getUpdates']) / seconds:.1f}")
        report("429s", str(sandbox.errors[429]), "none", not sandbox.errors[429])
        report("held calls", str(sandbox.held_calls), "none", not sandbox.held_calls)
        report("peak memory of a process", f"{peak:.0f} MB", "under 400 MB", peak < 400)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", type=int)
    parser.add_argument("--replicas", type=int, choices=(1, 2), default=1)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--seconds", type=float, default=60)
    asyncio.run(measure(**vars(parser.parse_args())))
