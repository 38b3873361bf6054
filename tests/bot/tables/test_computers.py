import asyncio
import threading
from random import Random

from bot.tables.computers import Thinker
from bot.tables.timers import Question
from engine import Deal, Rules


async def test_computers_think_off_the_loop_and_less_when_many_wait(monkeypatch):
    efforts, threads, queued = [], set(), threading.Event()

    def choose(level, view, random, *, effort, stand_in):
        queued.wait(10)
        efforts.append(effort)
        threads.add(threading.current_thread())
        return view.legal_moves[0]

    monkeypatch.setattr("bot.tables.computers.choose", choose)
    deal, thinker = Deal.shuffled(Rules(), Random(1)), Thinker()
    question = Question(0, "token", deal.actor, "strong", False, deal.view(deal.actor))
    crowd = [asyncio.create_task(thinker.decide(question)) for _ in range(40)]
    await asyncio.sleep(0)
    queued.set()
    await asyncio.gather(*crowd)
    await thinker.decide(question)
    thinker.close()
    assert min(efforts) < 0.2
    assert efforts[-1] == 1
    assert threading.current_thread() not in threads
    assert len(threads) <= 4
