"""What a feature tells the scheduler about a document."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from bot.store.documents import Stored

D = TypeVar("D", bound=Stored)

Result: TypeAlias = Callable[[D], None]
"""What a job came to, to be noted in its document. It may be applied twice, and to a document that has moved on."""

Begin: TypeAlias = Callable[[], Awaitable[D | None]]
"""A job calls this before work that should not be cut short; until then a shutdown just cancels it.

It gives the document as it stands by then, or None if that is gone or another process has taken it over.
"""


@dataclass(frozen=True, slots=True)
class Job(Generic[D]):
    """Work that a document is owed. A crash may cut it short, so it must bear being done again."""

    name: Hashable  # no two jobs of one name run for a document at once
    run: Callable[[Begin[D]], Awaitable[Result[D] | None]]
    first: bool = False  # it changes what else is owed, so no other job starts before it is done


class Planner(Generic[D]):
    """One feature's eye on one document. It reads from the document alone what is owed, so any process can go on."""

    def update(self, document: D) -> bool:
        """Bookkeeping that is written together with the jobs' results. True if it changed anything."""
        return False

    def jobs(self, document: D) -> Iterable[Job[D]]:
        """All that is owed now, whether or not it is under way."""
        return ()

    def next_wake(self, document: D) -> float | None:
        """When, on the game clock, time alone will next bring a job."""
        return None

    def expires_at(self, document: D) -> float | None:
        """From when, on the game clock, the document is deleted once no job is owed."""
        return None

    def forget(self) -> None:
        """The document as last seen was not stored: drop whatever was worked out from it."""
