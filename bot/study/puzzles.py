"""One person's puzzles: the next one, a try at a group's, and what follows from a result."""

import secrets
from random import Random

from bot.runtime.workers import Lane, Workers
from bot.store.documents import Documents
from bot.study import solving_limit
from bot.study.attempt import Attempt
from bot.study.attempts import KEPT_SECONDS, Attempts, id_from
from bot.study.group_puzzle import GroupPuzzle, change_group_puzzle, group_puzzle_key
from bot.study.puzzle_rating import Puzzler, count_try, puzzler_key, puzzler_of
from bot.tables.model import Language, Room
from bot.tables.refusals import Why, require
from engine.problems import deal_puzzle, write_problem

_HARDER = 250
_TERMS = {"text", "declarer", "goal", "grade"}  # what a try and a group's puzzle have in common


class Puzzles:
    """His tries are kept in his private chat's name, wherever the puzzle came from."""

    def __init__(self, documents: Documents, workers: Workers, user: int) -> None:
        self._documents, self._workers, self._user = documents, workers, user
        self._attempts = Attempts(documents, workers, user)

    async def current(self, harder: bool = False) -> str:
        """The id of the try that he has open, or else of a new one near his rating."""
        while True:
            puzzler = await puzzler_of(self._documents, self._user)
            found = await self._attempts.find(puzzler.current or "")
            if found and not found.ended:
                return found.id
            if found and found.uncounted:
                await self.count(found)
                continue
            attempt = await self._deal(puzzler.next_grade + _HARDER * harder)
            await self._attempts.save(attempt)
            puzzler.current = attempt.id
            if await self._documents.save(puzzler_key(self._user), puzzler):
                return attempt.id

    async def leave(self, attempt: Attempt) -> None:
        """Go on from this try, so that `current` deals another. A second press finds it left already."""

        def drop(puzzler: Puzzler) -> None:
            if puzzler.current == attempt.id:
                puzzler.current = None

        await self.count(attempt)
        await self._documents.update(Puzzler, puzzler_key(self._user), drop)

    async def count(self, attempt: Attempt) -> None:
        """What a first try is owed. The rating comes last, since it leaves the mark that all is done."""
        if attempt.uncounted:
            if attempt.posted and attempt.first_try == "solved":
                await change_group_puzzle(self._documents, attempt.posted, lambda it: it.note_solver(self._user))
            await count_try(self._documents, self._user, attempt.id)

    async def deal_for_group(self, room: Room, language: Language) -> GroupPuzzle:
        dealt = await self._deal((await puzzler_of(self._documents, self._user)).next_grade)
        until, terms = self._documents.time.now() + KEPT_SECONDS, dealt.model_dump(include=_TERMS)
        posted = GroupPuzzle(id=dealt.id, room=room, language=language, until=until, **terms)
        await self._documents.save(group_puzzle_key(posted.id), posted, until)
        return posted

    async def join(self, posted: GroupPuzzle) -> str:
        """The id of his own try at a group's puzzle, begun now or earlier. The card table will open it too."""
        require(self._documents.time.now() < posted.until, Why.PROBLEM_FORGOTTEN)
        name, terms = id_from(posted.id, self._user), posted.model_dump(include=_TERMS)
        if await self._attempts.save(Attempt(id=name, chat=self._user, puzzle=True, posted=posted.id, **terms)):
            await self._documents.update(Puzzler, puzzler_key(self._user), lambda it: setattr(it, "current", name))
        return name

    async def _deal(self, wanted: int) -> Attempt:
        await solving_limit.require_turn(self._documents, self._user)
        puzzle, grade = await self._workers.run(Lane.LONG_SEARCH, lambda: deal_puzzle(Random(), wanted))
        return Attempt(
            id=secrets.token_hex(8),
            chat=self._user,
            text=write_problem(puzzle.problem),
            declarer=puzzle.declarer,
            goal=puzzle.goal,
            puzzle=True,
            grade=grade,
        )
