"""Rooms and people, and the tables that they point to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.store.documents import Documents, Stored, UnreadableError
from bot.tables.document import TableDocument
from bot.tables.model import Language, Room
from bot.tables.service import Tables


@dataclass(frozen=True, slots=True)
class Visitor:
    """A person as a front end knows him."""

    id: int
    name: str
    language: Language | None  # None where his client does not say
    surname: str = ""


class RoomState(Stored):
    kind = "chat"
    format: Literal[1] = 1

    table: str | None = None
    played: str | None = None  # the last table before it at which cards were dealt
    language: Language | None = None
    opened_by_update: int | None = None
    opened_at: float = 0
    topics: list[int] = []  # in a forum's own document: the topics where tables were opened


class Account(Stored):
    kind = "person"
    format: Literal[1] = 1

    started: bool = False  # whether he has pressed Start, so that the bot may write to him
    language: Language | None = None
    tables: list[str] = []  # where he may be seated, oldest first


def room_key(room: Room) -> str:
    return f"chat:{room.id}:{room.topic or 0}"


def account_key(user: int) -> str:
    return f"person:{user}"


class Directory:
    def __init__(self, documents: Documents, tables: Tables) -> None:
        self._documents, self._tables = documents, tables

    async def room(self, room: Room) -> RoomState:
        return await self._documents.load(RoomState, room_key(room)) or RoomState()

    async def account(self, user: int) -> Account:
        return await self._documents.load(Account, account_key(user)) or Account()

    async def change_room(self, room: Room, change: Callable[[RoomState], object]) -> RoomState:
        return await self._documents.update(RoomState, room_key(room), change)

    async def change_account(self, user: int, change: Callable[[Account], object]) -> Account:
        return await self._documents.update(Account, account_key(user), change)

    async def set_started(self, user: int, started: bool) -> None:
        await self.change_account(user, lambda account: setattr(account, "started", started))

    async def table_at(self, room: Room) -> TableDocument | None:
        found = await self._tables.load((await self.room(room)).table)
        return found if found and found.table.stage != "cancelled" else None

    async def game_at(self, room: Room) -> TableDocument | None:
        """The room's current game, or else its last."""
        found = await self.table_at(room)
        return found if found and found.table.dealt else await self._tables.load((await self.room(room)).played)

    async def rooms_in(self, group: int) -> list[Room]:
        return [Room(group, topic) for topic in (None, *(await self.room(Room(group))).topics)]

    async def tables_of(self, user: int, *, every: bool = False) -> list[TableDocument]:
        """Where a person sits, oldest first. One of a newer version is passed over, or with `every` is an error."""
        seated = []
        for table_id in (await self.account(user)).tables:
            try:
                found = await self._tables.load(table_id)
            except UnreadableError as error:
                if every and error.newer:
                    raise
                continue
            if found and found.table.stage != "cancelled" and found.table.seat_of(user) is not None:
                seated.append(found)
        return seated
