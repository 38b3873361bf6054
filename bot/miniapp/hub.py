"""Which connection shows which table, and telling each when its table has changed."""

from typing import Protocol

from bot.tables.document import TableDocument
from bot.tables.service import Tables


class Follower(Protocol):
    def changed(self, document: TableDocument) -> None: ...


class Hub:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._followers: dict[str, set[Follower]] = {}  # by table
        tables.observers.append(self.changed)

    def follow(self, table_id: str, follower: Follower) -> None:
        self._followers.setdefault(table_id, set()).add(follower)

    def unfollow(self, table_id: str, follower: Follower) -> None:
        if followers := self._followers.get(table_id):
            followers.discard(follower)
            if not followers:
                del self._followers[table_id]

    def changed(self, document: TableDocument) -> None:
        for follower in self._followers.get(document.table.id, ()):
            follower.changed(document)
