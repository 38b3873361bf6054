"""The problem that a person is entering, kept between his taps and messages for a day."""

from collections.abc import Callable
from typing import Literal

from bot.store.documents import Documents, Stored
from bot.study.sketch import Sketch
from bot.tables.model import Room
from engine.cards import Card

KEPT_SECONDS = 24 * 3600
_STEPS_KEPT = 40  # a whole layout's taps


class StoredDraft(Stored):
    kind = "draft"
    format: Literal[1] = 1

    sketch: Sketch = Sketch()
    earlier: list[Sketch] = []  # for Undo, the latest last
    closed: bool = False  # it has been solved, and takes no more words until he asks for another
    touched: float = 0
    requests: list[int] = []  # the latest that were applied

    def step(self, sketch: Sketch) -> None:
        if sketch != self.sketch:
            self.earlier, self.sketch = [*self.earlier[1 - _STEPS_KEPT :], self.sketch], sketch

    def undo(self) -> None:
        self.sketch = self.earlier.pop() if self.earlier else self.sketch

    def tap(self, card: Card) -> None:
        """A second tap on a card takes the first back, even if that one finished a hand."""
        if self.sketch.last == str(card) and self.earlier:
            self.undo()
        else:
            self.step(self.sketch.tapped(card))


class Drafts:
    """A person has one for himself, and one for all groups: no group sees the first, and none has to be named."""

    def __init__(self, documents: Documents, user: int, room: Room) -> None:
        self._documents, self._key = documents, draft_keys(user)[not room.private]

    async def load(self) -> StoredDraft:
        return await self._documents.load(StoredDraft, self._key) or StoredDraft(closed=True)

    async def reopen(self) -> None:
        """From now on his words are listened to."""
        await self.change(None, lambda draft: None)

    async def close(self, solved: Sketch) -> None:
        """It stays one Undo away."""

        def clear(draft: StoredDraft) -> None:
            draft.step(solved)
            draft.step(Sketch())
            draft.closed = True

        await self.change(None, clear)

    async def change(self, request: int | None, change: Callable[[StoredDraft], object]) -> StoredDraft:
        """A change that raises stores nothing, and a request that comes twice is applied once."""
        while True:
            draft, now = await self.load(), self._documents.time.now()
            if request in draft.requests:
                return draft
            if request is not None:
                draft.requests = [*draft.requests[1 - _STEPS_KEPT :], request]
            draft.closed, draft.touched = False, now
            change(draft)
            if await self._documents.save(self._key, draft, due=now + KEPT_SECONDS):
                return draft


def draft_keys(user: int) -> tuple[str, str]:
    return f"{StoredDraft.kind}:{user}:own", f"{StoredDraft.kind}:{user}:groups"
