"""Many people each playing two `strong` computers, with default pauses and Telegram's budgets lifted.

    python -m benchmarks.solo_tables [--tables N] [--store embedded|redis] [--seconds N]

Each person presses one to three seconds after his keyboard comes. A table of three people plays alone first, and then
beside them.
"""

import argparse
import asyncio
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import monotonic

from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.measuring import STORES, fresh_stage, open_tables, processor_seconds, report
from tests.support.buttons import moves, plausible
from tests.support.company import newcomer
from tests.support.servers import free_port

WARM_UP = 20
PEOPLE_PACE = 1  # a quicker press may be taken for a double tap


async def play_solo(stage, random: Random) -> None:
    person, changed, answered = newcomer(stage), asyncio.Event(), None
    stage.watchers[person.chat].append(lambda message: changed.set())
    await asyncio.sleep(random.uniform(0, WARM_UP / 2))
    person.say("/new 200 strong")
    while True:
        await changed.wait()
        await asyncio.sleep(random.uniform(1, 3))
        changed.clear()
        message = next((message for message in reversed(person.chat.messages) if moves(message)), None)
        if message and (choice := {button.data for button in moves(message)}) != answered:
            answered = choice
            person.press(message, plausible(moves(message), random), timeout=60)


async def keyboard_waits(company, seconds: float) -> list[float]:
    """From each press to the next player's keyboard, where no forced move and so no pause comes between."""
    waits, until = [], monotonic() + seconds
    while monotonic() < until:
        await asyncio.sleep(PEOPLE_PACE)
        turn = await company.next_turn()
        press, early = company.press(turn), len(moves(turn.message)) > 2
        following = await company.next_turn()
        if early and following.deal == turn.deal and len(moves(following.message)) > 1:
            waits.append(following.message.time - press.time)
    return waits


async def efforts(listen: str) -> Counter:
    """How many decisions have had at most each effort."""
    async with ClientSession() as session, session.get(f"http://{listen}/metrics") as response:
        samples = [
            sample for family in text_string_to_metric_families(await response.text()) for sample in family.samples
        ]
    return Counter(
        {each.labels["le"]: each.value for each in samples if each.name == "preferans_computer_effort_bucket"}
    )


async def measure(tables: int, store: str, seconds: float) -> None:
    async with fresh_stage(store) as (stage, redis):
        listen = f"127.0.0.1:{free_port()}"
        await stage.start(PREFERANS_PAUSE_SECONDS="1", PREFERANS_LISTEN=listen)
        (company,) = await open_tables(stage, 1)
        alone = await keyboard_waits(company, seconds)
        players = [asyncio.create_task(play_solo(stage, Random(seed))) for seed in range(tables)]
        await asyncio.sleep(WARM_UP)
        before, used, began = await efforts(listen), processor_seconds(stage, redis), monotonic()
        beside = await keyboard_waits(company, seconds)
        thought, took = await efforts(listen) - before, monotonic() - began
        cores = (processor_seconds(stage, redis) - used) / took
        for player in players:
            if not player.cancel():
                player.result()
    full, slowing = 1 - thought["0.99"] / thought["+Inf"], median(beside) / median(alone)
    report(f"{tables} solo tables, {store}: computers' decisions a second", f"{thought['+Inf'] / took:.0f}")
    report("cores used by the bot and its store", f"{cores:.2f}")
    report("decisions at full effort", f"{full:.0%}", "median effort 1", full > 0.5)
    figure = f"{slowing:.2f}× ({1000 * median(beside):.0f}/{1000 * median(alone):.0f} ms)"
    report("the people's press to the next keyboard, median", figure, "at most 1.5×", slowing <= 1.5)
    report("  p90", f"{1000 * quantiles(beside, n=10)[-1]:.0f}/{1000 * quantiles(alone, n=10)[-1]:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--store", choices=STORES, default="embedded")
    parser.add_argument("--seconds", type=float, default=40)
    asyncio.run(measure(**vars(parser.parse_args())))
