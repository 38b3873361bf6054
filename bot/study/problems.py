"""Solving a problem for a person."""

from functools import partial
from typing import Literal

from bot.club.directory import Directory
from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents, Stored
from bot.study import solving_limit
from bot.study.guard import refuse_live_hand
from engine.problems import Problem, Solution, answer


class Solved(Stored):
    """What the buttons under the release's answers need. Today's hold their problem themselves."""

    kind = "problem"
    format: Literal[1] = 1

    chat: int
    text: str
    best: int


async def solve(documents: Documents, directory: Directory, workers: Workers, user: int, problem: Problem) -> Solution:
    """The only way to an answer, however the problem was entered."""
    await refuse_live_hand(directory, workers, user, problem)
    await solving_limit.require_turn(documents, user)
    return await workers.run(Lane.LONG_SEARCH, partial(answer, problem))
