import asyncio
import os
import signal
import threading
from random import Random

from bot.runtime.workers import Workers
from bot.tables import timers
from bot.tables.computers import decide
from bot.tables.model import Seat
from bot.tables.timers import Question
from engine import Deal, Rules
from tests.support.bare_table import BareTable


async def test_computers_think_less_only_when_many_wait_and_the_log_says_so(caplog):
    deal, efforts = Deal.shuffled(Rules(), Random(1)), []

    class Crowded:
        waiting = 1

        def share(self, lane):
            return 1 / self.waiting

        async def think(self, work):
            efforts.append(work.args[3])
            return work()

    workers = Crowded()
    for workers.waiting in (1, 100, 512, 512, 1):
        await decide(workers, Question(0, "token", deal.actor), Seat(level="easy"), deal.view(deal.actor))
    assert efforts == [1, 1, 0.25, 0.25, 1]
    assert ["think less" in record.message for record in caplog.records] == [True, False]


async def test_a_crowd_of_thoughts_moves_to_a_process_and_outlives_its_death():
    deal, workers = Deal.shuffled(Rules(), Random(1)), Workers()
    assert await workers.think(threading.get_ident) != threading.get_ident()
    assert await workers.think(os.getpid) == os.getpid()
    thinker = (await asyncio.gather(*(workers.think(os.getpid) for _ in range(40))))[-1]
    assert thinker != os.getpid()
    question = Question(0, "token", deal.actor), Seat(level="strong"), deal.view(deal.actor)
    assert await decide(workers, *question)
    os.kill(thinker, signal.SIGTERM)
    async with asyncio.timeout(20):
        while await workers.think(os.getpid) != os.getpid():
            pass
    assert await decide(workers, *question)
    workers.close()


async def test_a_computer_shows_its_top_cards_and_claims():
    hands = "As Ks Qs Js 7s Ac Kc Ad Ah Kh", "9s 8s Qc Jc Tc Kd Qd Jd 9h Th", "Ts 7d 9c 8c 7c 9d 8d Td Jh Qh"
    bare, workers = BareTable(cards=(*hands, "7h 8h")).declare("6s", "whist", "whist"), Workers()
    bare.table.seats[0] = Seat(level="strong")
    asked = timers.question(bare.table, pause=0)
    bare.do(None, await decide(workers, asked, bare.table.seats[0], bare.table.deal.view(0)))
    workers.close()
    record = bare.table.unfiled[-1].record
    assert (bare.table.last.ending, tuple(record.tricks), record.moves[-1]) == ("claimed", (10, 0, 0), "show 0")
