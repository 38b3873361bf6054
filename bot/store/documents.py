"""Typed documents on top of the store."""

import json
from collections.abc import Callable
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.store.base import Store

FORMAT = 1


class Part(BaseModel):
    # An unknown field is refused, since saving the document again would drop it. Errors must not quote cards.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class Stored(Part):
    format: Literal[1] = 1
    revision: int = Field(0, exclude=True)
    due: float | None = Field(None, exclude=True)


class UnreadableError(Exception):
    """A document that is corrupt, or from a newer version. It is left as it is."""

    def __init__(self, key: str, newer: bool) -> None:
        super().__init__(f"{key} was written by a newer version" if newer else f"{key} is corrupt")
        self.newer = newer


S = TypeVar("S", bound=Stored)


class Documents:
    def __init__(self, store: Store) -> None:
        self.store = store

    async def load(self, model: type[S], key: str) -> S | None:
        found = await self.store.get(key)
        if not found:
            return None
        try:
            document = model.model_validate_json(found.body)
        except ValidationError:
            raise UnreadableError(key, _is_newer(found.body)) from None
        document.revision, document.due = found.revision, found.due
        return document

    async def save(self, key: str, document: Stored, due: float | None = None) -> bool:
        """False if someone else wrote it since it was loaded."""
        saved = await self.store.put(key, document.model_dump_json(), document.revision, due)
        if saved:
            document.revision, document.due = document.revision + 1, due
        return saved

    async def update(self, model: type[S], key: str, change: Callable[[S], object]) -> S:
        """Change a document, starting from an empty one if there is none; write only if it did change."""
        while True:
            document = await self.load(model, key) or model()
            before = document.model_dump_json()
            change(document)
            if document.model_dump_json() == before or await self.save(key, document):
                return document

    async def remove(self, key: str) -> None:
        while (found := await self.store.get(key)) and not await self.store.delete(key, found.revision):
            pass


def _is_newer(body: str) -> bool:
    try:
        return bool(json.loads(body)["format"] > FORMAT)
    except (ValueError, KeyError, TypeError, RecursionError):
        return False
