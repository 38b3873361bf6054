import asyncio
import threading
from random import Random

from bot.runtime.workers import Workers
from bot.tables import timers
from bot.tables.computers import decide
from bot.tables.model import Seat
from bot.tables.timers import Question
from engine import Deal, Rules
from tests.support.bare_table import BareTable


async def test_computers_think_off_the_loop_and_less_when_many_wait(monkeypatch):
    efforts, threads, queued, thinking, at_once = [], set(), threading.Event(), [], []

    def choose(level, view, random, *, effort, stand_in):
        thinking.append(view)
        queued.wait(10)
        at_once.append(len(thinking))
        thinking.pop()
        efforts.append(effort)
        threads.add(threading.current_thread())
        return view.legal_moves[0]

    monkeypatch.setattr("bot.tables.computers.choose", choose)
    deal, workers = Deal.shuffled(Rules(), Random(1)), Workers()
    question = Question(0, "token", deal.actor), Seat(level="strong"), deal.view(deal.actor)
    crowd = [asyncio.create_task(decide(workers, *question)) for _ in range(800)]
    await asyncio.sleep(0)
    queued.set()
    await asyncio.gather(*crowd)
    await decide(workers, *question)
    workers.close()
    assert min(efforts) < 0.2
    assert efforts[-1] == 1
    assert threading.current_thread() not in threads
    assert max(at_once) <= 4


async def test_a_computer_shows_its_top_cards_and_claims():
    hands = "As Ks Qs Js 7s Ac Kc Ad Ah Kh", "9s 8s Qc Jc Tc Kd Qd Jd 9h Th", "Ts 7d 9c 8c 7c 9d 8d Td Jh Qh"
    bare, workers = BareTable(cards=(*hands, "7h 8h")).declare("6s", "whist", "whist"), Workers()
    bare.table.seats[0] = Seat(level="strong")
    asked = timers.question(bare.table, pause=0)
    bare.do(None, await decide(workers, asked, bare.table.seats[0], bare.table.deal.view(0)))
    workers.close()
    record = bare.table.unfiled[-1].record
    assert (bare.table.last.ending, tuple(record.tricks), record.moves[-1]) == ("claimed", (10, 0, 0), "show 0")
