"""Solved problems in the store. Each is forgotten after a week."""

import secrets
from typing import Literal

from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents, Stored
from engine.problems import Problem, Solution, answer, write_problem

KEPT_SECONDS = 7 * 24 * 3600


class ForgottenError(Exception):
    """No such problem is kept for this chat."""


class Solved(Stored):
    """What the buttons under an answer need."""

    kind = "problem"
    format: Literal[1] = 1

    chat: int
    text: str
    best: int


class Problems:
    """Those of one chat."""

    def __init__(self, documents: Documents, workers: Workers, chat: int) -> None:
        self._documents, self._workers, self._chat = documents, workers, chat

    async def solve(self, problem: Problem) -> tuple[str, Solution]:
        """The id under which it can be played out, and the answer."""
        found, name = await self._workers.run(Lane.LONG_SEARCH, lambda: answer(problem)), secrets.token_hex(8)
        solved = Solved(chat=self._chat, text=write_problem(found.problem), best=found.tricks)
        await self._documents.save(f"{Solved.kind}:{name}", solved, due=self._documents.time.now() + KEPT_SECONDS)
        return name, found
