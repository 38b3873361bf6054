"""A table as it is stored: the game's section, and beside it one for each front end, all in one write."""

from typing import Any, ClassVar, Literal, TypeVar

from bot.store.documents import Part, Stored, UnreadableError
from bot.tables import upgrades
from bot.tables.table import Table

RequestId = int | str


def table_key(table_id: str) -> str:
    return f"table:{table_id}"


class Section(Part):
    """A front end's own state. Its fields are part of the table's format."""

    name: ClassVar[str]


S = TypeVar("S", bound=Section)


class TableDocument(Stored):
    kind = "table"
    format: Literal[2] = 2
    upgrades = (upgrades.separate_the_chat,)

    table: Table
    front_ends: dict[str, Any] = {}  # a section stays plain JSON until its front end asks for it
    version: int = 0  # counts the changes that a viewer may see; bookkeeping changes only the revision
    requests: list[RequestId] = []  # the latest that were applied

    @property
    def key(self) -> str:
        return table_key(self.table.id)

    def section(self, model: type[S]) -> S:
        found = self.front_ends.get(model.name, {})
        if isinstance(found, model):
            return found
        try:
            self.front_ends[model.name] = section = model.model_validate(found)
        except ValueError:
            raise UnreadableError(self.key, newer=False) from None
        return section
