"""Problems and puzzles in the store. Each is forgotten a week after it was last used."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2b
from random import Random
from typing import TypeVar

from bot.store.documents import Documents, Stored
from bot.study.attempt import Scene, Sitting
from bot.study.solving_limit import work_out
from bot.tables.refusals import RefusedError, Why, require
from engine.problems import Answer, Playout, Problem, answer, deal_puzzle, write_problem

KEPT_SECONDS = 7 * 24 * 3600
DOUBLE_SECONDS = 10  # a second press this soon, on a button that sends a message, is a slip of the finger


class ForgottenError(Exception):
    """No such problem is kept for this chat."""


class Solved(Stored):
    """What the buttons under an answer need."""

    chat: int
    text: str
    best: int


P = TypeVar("P", Solved, Sitting)


class Problems:
    """Those of one chat."""

    def __init__(self, documents: Documents, chat: int) -> None:
        self._documents, self._chat = documents, chat

    async def solve(self, problem: Problem) -> tuple[str, Answer]:
        """The id under which it can be played out, and the answer."""
        found, name = await work_out(lambda: answer(problem), long=True), _new_id()
        await self._save(name, Solved(chat=self._chat, text=_stored_text(found.problem), best=found.tricks))
        return name, found

    async def deal_puzzle(self) -> str:
        def deal() -> Sitting:
            puzzle = deal_puzzle(Random())
            best = Playout.start(puzzle.problem).after(puzzle.solutions[0]).value()
            text = _stored_text(puzzle.problem)
            return Sitting(id=_new_id(), chat=self._chat, text=text, best=best, declarer=puzzle.declarer, puzzle=True)

        sitting = await work_out(deal, long=True)
        await self._save(sitting.id, sitting)
        return sitting.id

    async def fresh_sitting(self, solved_id: str, user: int, declarer: bool) -> Sitting | None:
        """A solved problem from its start, to be passed to `save`; None if the person has only just begun it."""
        solved, now = await self._load(Solved, solved_id), time.time()
        name = blake2b(f"{solved_id} {user} {declarer}".encode(), digest_size=8).hexdigest()
        earlier = await self._documents.load(Sitting, _key(Sitting, name))
        if earlier and not earlier.ended and now < earlier.touched + DOUBLE_SECONDS:
            return None
        sitting = Sitting(id=name, chat=self._chat, text=solved.text, best=solved.best, declarer=declarer)
        sitting.player, sitting.touched, sitting.revision = user, now, earlier.revision if earlier else 0
        return sitting

    async def sitting(self, name: str) -> Sitting:
        return await self._load(Sitting, name)

    async def save(self, sitting: Sitting) -> None:
        if not await self._save(sitting.id, sitting):
            raise RefusedError(Why.STALE)

    async def change(self, name: str, token: str, command: Callable[[Sitting], object]) -> None:
        """A command that raises changes nothing."""
        while True:
            sitting = await self.sitting(name)
            require(token == sitting.token, Why.STALE)
            command(sitting)
            if await self._save(name, sitting):
                return

    async def scene(self, name: str) -> Scene:
        """The other side moves here, so a reply that a crash cut short is made when the problem is next shown."""
        while True:
            sitting = await self.sitting(name)
            moves, playout = sitting.moves, sitting.playout
            weighs_discards = not playout.position and (sitting.values or not sitting.declarer)
            scene = await work_out(sitting.reply, long=weighs_discards)
            if sitting.moves == moves or await self._save(name, sitting):
                return scene

    async def _load(self, model: type[P], name: str) -> P:
        found = await self._documents.load(model, _key(model, name)) if name.isascii() and name.isalnum() else None
        if not found or found.chat != self._chat:
            raise ForgottenError
        return found

    async def _save(self, name: str, document: Solved | Sitting) -> bool:
        return await self._documents.save(_key(type(document), name), document, due=time.time() + KEPT_SECONDS)


def _key(model: type[Solved | Sitting], name: str) -> str:
    return f"{'problem' if model is Solved else 'sitting'}:{name}"


def _new_id() -> str:
    return secrets.token_hex(8)


def _stored_text(problem: Problem) -> str:
    return write_problem(replace(problem, language="en"))
