import asyncio
import json
import signal
import time

import pytest

from tests.support.company import Company, newcomer
from tests.support.fault_runs import kill_at_random
from tests.support.processes import eventually, later_by, open_stage

# The bot with one function replaced by a kill -9, for moments too short to hit from outside.
DYING = """
import os, signal
from bot.cli.main import main
from bot.store.embedded import EmbeddedStore
from bot.tables import computers

def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)

async def put_and_die(self, key, *rest, put=EmbeddedStore.put):
    saved = await put(self, key, *rest)
    return die() if key.startswith(os.environ["DIE_AFTER"]) else saved

if os.environ["DIE_AFTER"] == "thinking":
    computers.choose = die
else:
    EmbeddedStore.put = put_and_die
main()
"""


def start_dying(stage, after):
    return stage.start(code=DYING, DIE_AFTER=after)


@pytest.mark.parametrize("store", ["embedded", "redis"])
async def test_a_kill_at_a_random_moment_loses_and_repeats_no_move(store, tmp_path, request):
    async with open_stage(tmp_path, request.getfixturevalue("redis_url") if store == "redis" else None) as stage:
        tally = await kill_at_random(stage, kills=1, tables=3, longest_life=0.4)
    assert tally["games"] >= 3


async def test_a_kill_and_a_sigterm_in_mid_deal_leave_the_same_cards_and_turn(stage, company):
    await company.move(2)
    person, before = await company.next_turn()
    await stage.restart()
    person.say("/hand")
    await company.until(lambda: company.screen(person.chat).id > before.id)
    assert company.screen(person.chat).looks_like(before)

    playing = asyncio.create_task(company.play(2))
    await company.until(lambda: len(company.presses) > 5)
    await stage.bot.stop()
    sends = len(person.chat.messages)
    await stage.start()
    await playing
    assert len(person.chat.messages) <= sends
    await company.settle()
    assert len(company.posts("Settlement")) == 1


async def test_a_computer_killed_in_mid_thought_thinks_again(stage):
    bot, person = await start_dying(stage, "thinking"), newcomer(stage)
    person.say("/new easy")

    async def play_a_deal():
        company = Company(stage, [person])
        screen = await company.until(lambda: (live := person.chat.live) and "deal 1" in live.text and live)
        company.table = screen.buttons[-1].data.split(":")[1]
        await company.play(1)

    playing = asyncio.create_task(play_a_deal())
    assert await bot.exited() == -signal.SIGKILL
    await stage.start()
    await playing


async def test_a_game_is_counted_once_though_the_counting_is_cut_short(stage):
    bot = await start_dying(stage, "league:")
    company = await Company(stage).start()
    await company.play(1)
    for person in company.people:
        company.say(person, "/stop")
    assert await bot.exited() == -signal.SIGKILL
    await stage.start()
    async with stage.store() as store:

        async def counted_again():
            return json.loads((await store.get(f"table:{company.table}")).body)["table"]["endings_counted"]

        await eventually(counted_again, "the game to be counted")
    await company.settle()
    assert await company.games_counted() == [1, 1, 1]


@pytest.mark.parametrize("down", [4, 3600])
async def test_time_spent_down_is_not_on_the_turns_clock(stage, company, down):
    async with stage.store() as store:

        async def shown_at():
            return json.loads((await store.get(f"table:{company.table}")).body)["table"]["turn"]["shown_at"]

        began, running_since = await eventually(shown_at, "the clock to start"), time.time()
        await stage.bot.kill()
        ran = time.time() - running_since
        await stage.start(code=later_by(down))
        pulse = json.loads((await store.get("uptime")).body)
        assert pulse["seen"] - pulse["lost"] - began < ran + 3
    await company.finish()
    assert not company.posts("it is your turn")
