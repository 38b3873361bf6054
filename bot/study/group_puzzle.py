"""A puzzle that is posted in a group. Each member tries it apart, and the group learns only who has solved it."""

from collections.abc import Callable
from typing import Literal

from bot.store.documents import Documents, Part, Stored
from bot.tables.model import Language, Room


class Entrant(Part):
    user: int
    name: str
    surname: str
    place: int | None = None  # among those who have solved it

    @property
    def level(self) -> None:
        """As for any person among a table's names."""


class GroupPuzzle(Stored):
    """It expires before any try at it can, so nobody gets a second first try."""

    kind = "puzzle"
    format: Literal[1] = 1

    id: str
    text: str
    declarer: bool
    goal: int
    grade: int
    until: float
    entrants: list[Entrant] = []
    next_asked: float = 0  # when the puzzle after it was

    room: Room
    moved_from: int | None = None  # the group's id before it became a supergroup, where the first message still lies
    language: Language
    message: int | None = None  # known from the first press on it
    drawn: bool = True  # whether that is a picture
    shown: list[int] = []  # the solvers whom it names
    quiet_until: float = 0  # on the game clock

    @property
    def solvers(self) -> list[Entrant]:
        return sorted((each for each in self.entrants if each.place), key=lambda each: each.place or 0)

    def enter(self, entrant: Entrant) -> None:
        if all(each.user != entrant.user for each in self.entrants):
            self.entrants.append(entrant)

    def note_solver(self, user: int) -> None:
        for entrant in self.entrants:
            if entrant.user == user and not entrant.place:
                entrant.place = 1 + max(each.place or 0 for each in self.entrants)

    def erase(self, user: int) -> None:
        """His place in `shown` is kept as nobody's, so that the message is seen to be out of date."""
        self.entrants = [each for each in self.entrants if each.user != user]
        self.shown = [0 if each == user else each for each in self.shown]


def group_puzzle_key(name: str) -> str:
    return f"{GroupPuzzle.kind}:{name}"


async def change_group_puzzle(
    documents: Documents, name: str, change: Callable[[GroupPuzzle], object]
) -> GroupPuzzle | None:
    """None if it is gone. A change makes it due, for the chat to bring its message up to date."""
    key = group_puzzle_key(name)
    while name.isascii() and name.isalnum() and (posted := await documents.load(GroupPuzzle, key)):
        before = posted.model_copy(deep=True)
        change(posted)
        if posted == before or await documents.save(key, posted, documents.time.now()):
            return posted
    return None
