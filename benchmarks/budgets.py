"""What players wait for when Telegram's budgets are the limit: each table presses once every five seconds.

    python -m benchmarks.budgets TABLES [--store embedded|redis] [--seconds N] [--latency LEAST MOST] [--webhook]

The sandbox enforces the default budgets, and adds 100 to 300 ms to every call.
Deliberate pauses are off, so none has to be subtracted.
"""

import argparse
import asyncio
import gc
from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from math import inf
from statistics import median, quantiles

from benchmarks.measuring import STORES, fresh_stage, open_tables, report
from bot.sandbox import Limits
from tests.support.processes import LIFTED, webhook_settings

PACE = 5
MARGIN = 30  # of load before the measured presses, for queues to fill, and after them, for their screens to come


def staleness(presses: list[float], shown: list[float], now: float) -> list[float]:
    """For each press, the time until the screen showed it.

    The first edit after a press may have left before it, so the last one before the next press is taken.
    """
    waits = []
    for press, following in pairwise([*presses, inf]):
        index = max(bisect(shown, press), bisect(shown, following) - 1)
        waits.append((shown[index] if index < len(shown) else now) - press)
    return waits


async def measure(tables: int, store: str, seconds: float, latency: tuple[float, float], webhook: bool) -> None:
    async with fresh_stage(store) as (stage, _):
        sandbox, shown, keyboards = stage.sandbox, defaultdict(list), []
        await stage.start()
        companies = await open_tables(stage, tables)
        await asyncio.gather(*(company.move(company.random.randrange(30)) for company in companies))
        await asyncio.sleep(2)
        await stage.bot.stop()
        gc.freeze()  # a long collection here would make the sandbox see evenly spaced calls in a bunch
        sandbox.limits, sandbox.faults.latency = Limits(), latency
        await stage.start(**dict.fromkeys(LIFTED, ""), **(webhook_settings() if webhook else {}))

        def note(message):
            if not message.deleted and any((button.data or "").startswith("t:") for button in message.buttons):
                shown[message.chat].append(message.time)

        began = sandbox.now()
        first, last = began + MARGIN, began + MARGIN + seconds

        async def play(company):
            company.presses.clear()
            for chat in company.chats:
                stage.watchers[chat].append(note)
            due, turn = began + company.random.uniform(0, PACE), await company.next_turn()
            while due < last + MARGIN:
                await asyncio.sleep(due - sandbox.now())
                press = company.press(turn)
                turn, due = await company.next_turn(), due + PACE
                if first <= press.time < last:
                    keyboards.append(turn.message.time - press.time)

        calls = sandbox.call_counts.copy()
        await asyncio.gather(*map(play, companies))
        calls = sandbox.call_counts - calls
        stale = {"group": [], "private": []}
        for company in companies:
            # Marking a card for the discard shows only on the declarer's screen, which is among the keyboards.
            presses = [press.time for press in company.presses if ":pick " not in press.data]
            for chat in company.chats:
                times = shown[chat] if chat is company.group else without_picks(shown[chat], company.presses)
                waits = zip(presses, staleness(presses, times, sandbox.now()), strict=True)
                stale["group" if chat is company.group else "private"] += (w for t, w in waits if first <= t < last)

        paced = sum(calls[method] for method in ("sendMessage", "editMessageText", "deleteMessage"))
        middle, p95 = median(keyboards), quantiles(keyboards, n=20)[-1]
        report(f"{tables} tables, {store}: presses measured", str(len(keyboards)))
        report("messages a second", f"{paced / (sandbox.now() - began):.1f}")
        report("429s", str(sandbox.errors[429]), "none", not sandbox.errors[429])
        report("held calls", str(sandbox.held_calls), "none", not sandbox.held_calls)
        target = "" if any(latency) else "under 0.3 s"
        report("press to the next keyboard, median", f"{middle:.2f} s", target, middle < 0.3)
        report("press to the next keyboard, p95", f"{p95:.2f} s", "under 1.5 s", p95 < 1.5)
        for kind, waits in stale.items():
            limit = 4 if tables <= 30 else 30 if kind == "group" else inf
            target = f"within {limit} s" if limit < inf else ""
            report(f"stalest {kind} screen", f"{max(waits):.1f} s", target, max(waits) <= limit)


def without_picks(shown: list[float], presses: list) -> list[float]:
    """A private screen's edits, less those that follow a mark when an earlier one has already shown the last move."""
    times = [press.time for press in presses]
    kept: list[float] = []
    for time in shown:
        before = presses[: bisect(times, time)]
        moved = max((press.time for press in before if ":pick " not in press.data), default=0)
        if not (before and ":pick " in before[-1].data and kept and kept[-1] > moved):
            kept.append(time)
    return kept


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", type=int)
    parser.add_argument("--store", choices=STORES, default="redis")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--latency", type=float, nargs=2, default=(0.1, 0.3), metavar=("LEAST", "MOST"))
    parser.add_argument("--webhook", action="store_true")
    asyncio.run(measure(**vars(parser.parse_args())))
