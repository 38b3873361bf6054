"""Puzzles, and problems that are being played out, in the store. Each is forgotten a week after it was last used."""

from collections.abc import Callable
from hashlib import blake2b

from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents
from bot.study.attempt import Attempt, attempt_key
from bot.tables.refusals import RefusedError, Why, require
from engine.problems import Problem, write_problem

KEPT_SECONDS = 7 * 24 * 3600
DOUBLE_SECONDS = 10  # a second press this soon, on a button that sends a message, is a slip of the finger


def id_from(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


class Attempts:
    """Those of one chat."""

    def __init__(self, documents: Documents, workers: Workers, chat: int) -> None:
        self._documents, self._workers, self._chat = documents, workers, chat

    async def fresh(self, problem: Problem, user: int, declarer: bool) -> Attempt:
        """A problem from its start, to be passed to `save`. It takes the place of his earlier attempt at that side."""
        text, now = write_problem(problem), self._documents.time.now()
        name = id_from(text, self._chat, user, declarer)
        earlier = await self.find(name)
        require(not earlier or self._chat > 0 or now >= earlier.touched + DOUBLE_SECONDS, Why.PROBLEM_OPEN)
        attempt = Attempt(id=name, chat=self._chat, text=text, declarer=declarer, player=user, touched=now)
        attempt.revision = earlier.revision if earlier else 0
        return attempt

    async def find(self, name: str) -> Attempt | None:
        found = await self._documents.load(Attempt, attempt_key(name)) if name.isascii() and name.isalnum() else None
        return found if found and found.chat == self._chat else None

    async def load(self, name: str) -> Attempt:
        if not (found := await self.find(name)):
            raise RefusedError(Why.PROBLEM_FORGOTTEN)
        return found

    async def save(self, attempt: Attempt) -> bool:
        return await self._documents.save(attempt_key(attempt.id), attempt, self._documents.time.now() + KEPT_SECONDS)

    async def change(self, name: str, token: str, command: Callable[[Attempt], object]) -> Attempt:
        """A command that raises changes nothing. A puzzle's move is stored with its verdict, so none can be dodged."""
        while True:
            attempt = await self.load(name)
            require(token == attempt.token, Why.STALE)
            command(attempt)
            if attempt.puzzle:
                await self._workers.run(Lane.SHORT_SEARCH, attempt.advance)
            if await self.save(attempt):
                return attempt

    async def advanced(self, name: str) -> Attempt:
        """In a problem the other side moves here, so a reply that a crash cut short is made when it is next shown."""
        while True:
            attempt = await self.load(name)
            before = attempt.model_copy()
            await self._workers.run(lane_for(attempt), attempt.advance)
            if attempt == before or await self.save(attempt):
                return attempt


def lane_for(attempt: Attempt) -> Lane:
    """Choosing a game or a discard takes dozens of searches."""
    chooses = attempt.goal is None or (not attempt.playout.position and (attempt.values or not attempt.declarer))
    return Lane.LONG_SEARCH if chooses else Lane.SHORT_SEARCH
