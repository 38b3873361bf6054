"""The bounded pool in which computers think and the solver runs, off the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar

from bot.tables import dealing, timers, votes
from bot.tables.refusals import Why, require
from bot.tables.service import Command
from bot.tables.table import Now, Table
from engine.moves import Move
from engine.players import accepts, choose

_LEAST_EFFORT = 0.05
T = TypeVar("T")


class Thinker:
    def __init__(self) -> None:
        # One core is left to the event loop.
        self._workers = max(1, min(4, (os.cpu_count() or 2) - 1))
        self._pool = ThreadPoolExecutor(self._workers, thread_name_prefix="think")
        self._queued = 0

    async def run(self, work: Callable[[], T]) -> T:
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._queued -= 1

    async def decide(self, asked: timers.Question) -> Command:
        """The command that gives a computer's answer, provided that the question still stands."""

        def think() -> Move | bool:
            effort = max(_LEAST_EFFORT, min(1, self._workers / max(1, self._queued)))
            if asked.offer:
                return accepts(asked.level, asked.view, asked.offer, Random(), effort=effort)
            return choose(asked.level, asked.view, Random(), effort=effort, stand_in=asked.stand_in)

        answer = await self.run(think)

        def give(table: Table, now: Now) -> None:
            standing = timers.question(table, now)
            require(standing and (standing.token, standing.seat) == (asked.token, asked.seat), Why.STALE)
            if asked.stand_in and (current := table.started.dealing):
                current.stand_ins = sorted({*current.stand_ins, asked.seat})
            if isinstance(answer, Move):
                require(standing and standing.at <= now.time and not table.deal.refusal(answer), Why.STALE)
                dealing.make_move(table, answer, now, asked.seat)
            else:
                votes.answer(table, asked.seat, asked.token, answer, now)

        return give

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
