"""A tournament in one group, with Telegram's budgets enforced, the default pauses, and 100 to 300 ms on every call.

    python -m benchmarks.tournament [--people N] [--deals N] [--store embedded|redis]

Everyone signs up within a few seconds, and presses one to two seconds after his keyboard comes. A round ends with its
last press, so the wait for its standings includes the forced moves and the pauses that follow.
"""

import argparse
import asyncio
import re
from bisect import bisect_left
from random import Random

from benchmarks.measuring import STORES, fresh_stage, report
from bot.display.i18n import speaking
from bot.display.refusals import refusal_text
from bot.sandbox import Limits
from bot.tables.refusals import Why
from tests.support.buttons import live, moves, plausible
from tests.support.company import newcomer
from tests.support.processes import LIFTED

PATIENCE = 600


async def play(stage, person, random: Random, presses: list[float]) -> None:
    with speaking("en"):
        double_tap = refusal_text(Why.DOUBLE_TAP)
    answered = None
    while True:
        await person.chat.until(lambda answered=answered: moves(live(person.chat)) not in ([], answered), 6 * PATIENCE)
        await asyncio.sleep(random.uniform(1, 2))
        if offered := moves(message := live(person.chat)):
            presses.append(stage.sandbox.now())
            answer = await person.press(message, plausible(offered, random), timeout=60)
            answered = None if answer.text == double_tap else offered


async def measure(people: int, deals: int, store: str) -> None:
    async with fresh_stage(store) as (stage, _redis):
        sandbox, presses, writes, standings = stage.sandbox, [], [], []
        sandbox.limits, sandbox.faults.latency = Limits(), (0.1, 0.3)
        await stage.start(**dict.fromkeys(LIFTED, ""), PREFERANS_PAUSE_SECONDS="1")
        opener, *others = company = [newcomer(stage) for _ in range(people)]
        group = sandbox.group("Club", company)

        def note(message) -> None:
            if message.from_bot and not message.deleted:
                writes.append(message.time)
                if re.match("🏆 (Standings after|Final standings)", message.text):
                    standings.append(message.time - presses[-1])

        stage.watchers[group].append(note)
        opener.say(f"/tournament sochi deals={deals}", group)
        await group.until(lambda: group.live, PATIENCE)
        for person in others:
            person.say("/join", group)
            await asyncio.sleep(0.3)
        opener.say("/go", group)
        began = sandbox.now()
        players = [asyncio.create_task(play(stage, each, Random(each.id), presses)) for each in company]
        last = f"The deals of round {-(-deals // 3)}"
        await group.until(lambda: group.find("Final standings") and group.find(last), deals * PATIENCE)
        for player in players:
            if not player.cancel():
                player.result()

    busiest = max(bisect_left(writes, time + 60) - place for place, time in enumerate(writes))
    report(f"{people} people, {deals} deals, {store}: presses", f"{len(presses)} in {writes[-1] - began:.0f} s")
    report("sends and edits in the group", str(len(writes)))
    report("  in its busiest minute", str(busiest), "at most 20", busiest <= 20)
    refused = sandbox.errors[429], sandbox.held_calls
    report("429s; held calls", "{}; {}".format(*refused), "none", not any(refused))
    waits = ", ".join(f"{wait:.1f} s" for wait in standings)
    report("from a round's last press to its standings", waits, "within 60 s", max(standings) <= 60)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--deals", type=int, default=4)
    parser.add_argument("--store", choices=STORES, default="embedded")
    asyncio.run(measure(**vars(parser.parse_args())))
