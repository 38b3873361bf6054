"""Puzzles, and problems that are being played out, in the store. Each is forgotten a week after it was last used."""

import secrets
from collections.abc import Callable
from hashlib import blake2b
from random import Random
from typing import TypeVar

from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents
from bot.study.attempt import Attempt, Scene
from bot.study.problems import KEPT_SECONDS, ForgottenError, Solved
from bot.tables.refusals import RefusedError, Why, require
from engine.problems import Playout, deal_puzzle, write_problem

DOUBLE_SECONDS = 10  # a second press this soon, on a button that sends a message, is a slip of the finger


P = TypeVar("P", Solved, Attempt)


class Attempts:
    """Those of one chat."""

    def __init__(self, documents: Documents, workers: Workers, chat: int) -> None:
        self._documents, self._workers, self._chat = documents, workers, chat

    async def deal_puzzle(self) -> str:
        def deal() -> Attempt:
            puzzle = deal_puzzle(Random())
            best = Playout.start(puzzle.problem).after(puzzle.solutions[0]).value()
            text = write_problem(puzzle.problem)
            return Attempt(id=_new_id(), chat=self._chat, text=text, best=best, declarer=puzzle.declarer, puzzle=True)

        attempt = await self._workers.run(Lane.LONG_SEARCH, deal)
        await self._save(attempt.id, attempt)
        return attempt.id

    async def fresh_attempt(self, solved_id: str, user: int, declarer: bool) -> Attempt | None:
        """A solved problem from its start, to be passed to `save`; None if the person has only just begun it."""
        solved, now = await self._load(Solved, solved_id), self._documents.time.now()
        name = blake2b(f"{solved_id} {user} {declarer}".encode(), digest_size=8).hexdigest()
        earlier = await self._documents.load(Attempt, _key(Attempt, name))
        if earlier and not earlier.ended and now < earlier.touched + DOUBLE_SECONDS:
            return None
        attempt = Attempt(id=name, chat=self._chat, text=solved.text, best=solved.best, declarer=declarer)
        attempt.player, attempt.touched, attempt.revision = user, now, earlier.revision if earlier else 0
        return attempt

    async def attempt(self, name: str) -> Attempt:
        return await self._load(Attempt, name)

    async def save(self, attempt: Attempt) -> None:
        if not await self._save(attempt.id, attempt):
            raise RefusedError(Why.STALE)

    async def change(self, name: str, token: str, command: Callable[[Attempt], object]) -> None:
        """A command that raises changes nothing."""
        while True:
            attempt = await self.attempt(name)
            require(token == attempt.token, Why.STALE)
            command(attempt)
            if await self._save(name, attempt):
                return

    async def scene(self, name: str) -> Scene:
        """The other side moves here, so a reply that a crash cut short is made when the problem is next shown."""
        while True:
            attempt = await self.attempt(name)
            moves, playout = attempt.moves, attempt.playout
            weighs_discards = not playout.position and (attempt.values or not attempt.declarer)
            scene = await self._workers.run(Lane.LONG_SEARCH if weighs_discards else Lane.SHORT_SEARCH, attempt.reply)
            if attempt.moves == moves or await self._save(name, attempt):
                return scene

    async def _load(self, model: type[P], name: str) -> P:
        found = await self._documents.load(model, _key(model, name)) if name.isascii() and name.isalnum() else None
        if not found or found.chat != self._chat:
            raise ForgottenError
        return found

    async def _save(self, name: str, document: Solved | Attempt) -> bool:
        return await self._documents.save(
            _key(type(document), name), document, due=self._documents.time.now() + KEPT_SECONDS
        )


def _key(model: type[Solved | Attempt], name: str) -> str:
    return f"{model.kind}:{name}"


def _new_id() -> str:
    return secrets.token_hex(8)
