"""Typed documents on top of the store, each kind with a format of its own."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from typing import Any, ClassVar, Self, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from bot.store.base import Document, Store
from bot.store.steady_time import SteadyTime

Upgrade = Callable[[Any], dict[str, Any]]
"""A pure step from one format's JSON to the next's. It imports no model, since models move on and it must not."""


class Part(BaseModel):
    # An unknown field is refused, since saving the document again would drop it. Errors must not quote cards.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class UnreadableError(Exception):
    """A document that is corrupt, or from a newer version. It is left as it is."""

    def __init__(self, key: str, newer: bool) -> None:
        super().__init__(f"{key} was written by a newer version" if newer else f"{key} is corrupt")
        self.newer = newer


class Stored(Part):
    """A kind of document. Any change to its fields, a new one too, needs a higher `format` and a step in `upgrades`."""

    kind: ClassVar[str]  # its keys start with this and a colon
    format: int
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()  # the first leads from format 1 to format 2

    # The store keeps these beside the body.
    revision: SkipJsonSchema[int] = Field(0, exclude=True)
    due: SkipJsonSchema[float | None] = Field(None, exclude=True)

    @classmethod
    def read(cls, key: str, body: str) -> Self:
        try:
            return cls.model_validate_json(body)
        except ValueError:
            pass
        try:
            value = json.loads(body)
            # In format 1, `failed:` and `restored:` had no number.
            written = value.get("format", 1) if isinstance(value, dict) else 1
            if written > len(cls.upgrades) + 1:
                raise UnreadableError(key, newer=True)
            for reached, upgrade in enumerate(cls.upgrades, 2):
                if reached == written + 1:
                    value, written = upgrade(value) | {"format": reached}, reached
            return cls.model_validate_json(json.dumps(value))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise UnreadableError(key, newer=False) from None


S = TypeVar("S", bound=Stored)


class Documents:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.time = SteadyTime()  # for due times, and for any other moment that is stored to be waited for
        self.observers: list[Callable[[str, Stored], None]] = []  # told of each `save` that succeeds
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: str) -> asyncio.Lock:
        """Spares one process conflicts with itself; between processes the revision decides."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def load(self, model: type[S], key: str) -> S | None:
        """In today's format. An upgrade is written only with the document's next change."""
        found = await self.store.get(key)
        if not found:
            return None
        document = model.read(key, found.body)
        document.revision, document.due = found.revision, found.due
        return document

    async def save(self, key: str, document: Stored, due: float | None = None) -> bool:
        """False if someone else wrote it since it was loaded."""
        saved = await self.store.put(key, document.model_dump_json(), document.revision, due)
        if saved:
            document.revision, document.due = document.revision + 1, due
            for observer in self.observers:
                observer(key, document)
        return saved

    async def update(self, model: type[S], key: str, change: Callable[[S], object]) -> S:
        """Change a document, starting from an empty one if there is none; write only if it did change."""
        while True:
            document = await self.load(model, key) or model.model_validate({})
            before = document.model_dump_json()
            change(document)
            if document.model_dump_json() == before or await self.save(key, document):
                return document

    async def mentioning(self, prefix: str, number: int) -> AsyncIterator[Document]:
        """Those with this number anywhere in their text. All with that prefix are fetched, so it is for rare work."""
        alone = re.compile(rf"{number}(?<![-.\w]{number})(?![.\w])")
        async for document in self.store.scan(prefix):
            if alone.search(document.body):
                yield document
                await asyncio.sleep(0)  # reading a page of them takes the caller a while

    async def remove(self, key: str) -> None:
        while (found := await self.store.get(key)) and not await self.store.delete(key, found.revision):
            pass
