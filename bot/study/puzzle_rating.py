"""A person's rating at puzzles, and counting each first try into it exactly once."""

from typing import Literal

from openskill.models import BradleyTerryFull

from bot.store.documents import Documents, Part, Stored
from bot.study.attempt import Attempt, attempt_key

# With this beta the scale is Elo's, as the grades' is: 400 points ahead are odds of ten to one.
_MODEL = BradleyTerryFull(beta=123, tau=12)
_GRADE_SIGMA = 50
_MARGIN = 100  # puzzles are dealt so much below the rating, so that about two in three are solved


class Counted(Part):
    attempt: str
    rating: tuple[int, int]


class Puzzler(Stored):
    kind = "puzzler"
    format: Literal[1] = 1

    mu: float = 700
    sigma: float = 200
    current: str | None = None  # the attempt that /puzzle shows until it is over or skipped
    last: Counted | None = None

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def next_grade(self) -> int:
        return self.rating - _MARGIN

    def rate(self, grade: int, solved: bool) -> None:
        """As after a game against the puzzle."""
        sides = [[_MODEL.rating(self.mu, self.sigma)], [_MODEL.rating(grade, _GRADE_SIGMA)]]
        (skill,), _puzzle = _MODEL.rate(sides, ranks=[1, 2] if solved else [2, 1])
        self.mu, self.sigma = skill.mu, skill.sigma


def puzzler_key(user: int) -> str:
    return f"{Puzzler.kind}:{user}"


async def puzzler_of(documents: Documents, user: int) -> Puzzler:
    return await documents.load(Puzzler, puzzler_key(user)) or Puzzler()


async def count_try(documents: Documents, user: int, name: str) -> None:
    """Bears a repeat, a race and a crash: the rating names the last try in it, until that try is marked as counted."""
    while True:
        # In this order, so that if another process counts the try after this look at it, the save below fails.
        puzzler = await puzzler_of(documents, user)
        if puzzler.last:
            await _mark(documents, puzzler.last)
        attempt, before = await documents.load(Attempt, attempt_key(name)), puzzler.rating
        if not (attempt and attempt.uncounted):
            return
        assert attempt.grade is not None
        puzzler.rate(attempt.grade, attempt.first_try == "solved")
        puzzler.last = Counted(attempt=name, rating=(before, puzzler.rating))
        await documents.save(puzzler_key(user), puzzler)


async def _mark(documents: Documents, counted: Counted) -> None:
    while (attempt := await documents.load(Attempt, key := attempt_key(counted.attempt))) and attempt.uncounted:
        attempt.rating = counted.rating
        await documents.save(key, attempt, attempt.due)
