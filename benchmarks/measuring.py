"""What the bot's benchmarks share. They read /proc, so they need Linux."""

import asyncio
import os
import re
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.company import Company
from tests.support.processes import open_stage
from tests.support.servers import RedisServer

STORES = ("embedded", "redis")


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    print(f"{name:<58}{figure:<24}{target and f'{target}: ' + ('met' if met else 'MISSED')}", flush=True)


@asynccontextmanager
async def fresh_stage(store: str):
    """Yields an empty stage and its Redis, which is None for the embedded store."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="preferans-benchmark-")))
        redis = stack.enter_context(RedisServer(folder / "redis")) if store == "redis" else None
        async with open_stage(folder, redis and redis.url, history=20, log_size=100) as stage:
            stage.forking = False
            yield stage, redis


async def open_tables(stage, count: int) -> list[Company]:
    companies = []
    for first in range(0, count, 50):
        seeds = range(first, min(first + 50, count))
        companies += await asyncio.gather(*(Company(stage, seed=seed).start("sochi 200") for seed in seeds))
    return companies


def processor_seconds(stage, redis) -> float:
    """Used so far by the bot and its Redis."""
    return seconds_used([stage.bot.process, *([redis.process] if redis else [])])


def seconds_used(processes) -> float:
    """With their children's."""
    ticks, own = 0, {str(process.pid) for process in processes}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # some other process has ended
            fields = stat.read_text().rpartition(")")[2].split()
            if own & {stat.parent.name, fields[1]}:
                ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(bot) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]) * 1024 / 1e6


async def tap(company: Company) -> None:
    """One press, awaited until every screen shows it, so that the bot can merge nothing and save no call."""
    turn = await company.next_turn()
    press = company.press(turn)
    chats = [turn.person.chat] if ":pick " in press.data else company.chats
    for chat in chats:
        await chat.until(lambda chat=chat: (screen := company.screen(chat)) and screen.time > press.time, 60)
    await press
