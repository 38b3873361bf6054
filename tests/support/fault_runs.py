"""Runs of faults that the tests make briefly, and benchmarks/faults.py at full length."""

import asyncio
import time
from collections import Counter
from random import Random

from bot.display.refusals import store_down_text
from bot.store.redis_keys import shard_of
from tests.support.company import Company
from tests.support.servers import RedisServer, wait_for_replica


async def kill_at_random(stage, kills, tables, longest_life, seed=1):
    """Kill -9 the bot over running games; each game is checked and followed by another. Returns the tally."""
    chance, tally, killing = Random(seed), Counter(), True

    async def play_games():
        while killing:
            company = Company(stage, seed=chance.random(), patience=180)
            await company.start("sochi 2")
            for deal in range(1, 5):
                if killing or deal == 1:
                    await company.play(deal, think=0.01)
            record = await company.settle()
            assert await company.games_counted() == [1, 1, 1]
            tally.update(games=1, deals=len(record.deals), presses=len(company.presses))
            tally["presses stored but never answered"] += sum(not press.answer for press in company.presses)
            tally["settlements posted twice"] += len(company.posts("Settlement")) > 1

    await stage.start()
    async with asyncio.TaskGroup() as games:
        for _ in range(tables):
            games.create_task(play_games())
        for _ in range(kills):
            # Most lives are counted from the first screen sent, since until the old leases end there is little to hit.
            if chance.random() < 0.8:
                edits = stage.sandbox.call_counts["editMessageText"]
                await stage.sandbox.until(lambda edits=edits: stage.sandbox.call_counts["editMessageText"] > edits, 60)
            await asyncio.sleep(chance.uniform(0, longest_life))
            await stage.restart()
            tally["kills"] += 1
        killing = False
    return tally


async def store_outage(company, break_store, mend_store, seconds=0):
    """A press during the outage is told so, and is applied afterwards without being repeated."""
    await company.move(2)
    turn = await company.next_turn()
    await company.presses[-1]
    await asyncio.to_thread(break_store)
    answer = await company.press(turn)
    assert (answer.text, answer.alert) == (store_down_text(), True)
    await asyncio.sleep(seconds)
    assert company.stage.sandbox.pending_updates
    await asyncio.to_thread(mend_store)
    await company.next_turn()


async def fail_over(company, master, replica, promote=lambda: None, fault=RedisServer.kill):
    """The master dies in mid-game, once its replica has every move. Returns how long the next press took to show."""
    await company.move(2)
    turn = await company.next_turn()
    await company.presses[-1]
    await asyncio.to_thread(wait_for_replica, master, replica)
    fault(master)
    began = time.monotonic()
    await company.press(turn)
    await asyncio.to_thread(promote)
    await company.next_turn()
    return time.monotonic() - began


async def reshard_during_play(company, cluster):
    """A press is made when the table has left its node, and the rest of its shard has not."""
    turn, key = await company.next_turn(), f"table:{company.table}"
    moving = cluster.reshard(shard_of(key))
    while not (await asyncio.to_thread(next, moving)).endswith(key):
        pass
    await company.press(turn)
    await asyncio.to_thread(list, moving)
    await company.next_turn()
