"""A room as it is stored: its tables, each in a numbered place."""

from itertools import count
from typing import Any, Literal

from bot.store.documents import Part, Stored
from bot.tables.model import Language, Room

_ASKED_KEPT = 5


class Place(Part):
    """It is written before its table, which may therefore be missing for a moment, or after a crash for good."""

    number: int
    table: str
    opened_by: int | None = None  # the request
    opened_at: float = 0


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """It had one table."""
    new = dict(old)
    table, opened_by, opened_at = new.pop("table", None), new.pop("opened_by_update", None), new.pop("opened_at", 0)
    place = {"number": 1, "table": table, "opened_by": opened_by, "opened_at": opened_at}
    return new | {"places": [place] if table else []}


class RoomState(Stored):
    kind = "chat"
    format: Literal[2] = 2
    upgrades = (_from_format_1,)

    places: list[Place] = []  # oldest first
    played: str | None = None  # the last table to give up its place, of those at which cards were dealt
    language: Language | None = None
    topics: list[int] = []  # in a forum's own document: the topics where tables were opened
    asked: dict[int, str] = {}  # by request: the rules typed for another table

    def opened_by(self, request: int) -> Place | None:
        return next((place for place in self.places if place.opened_by == request), None)

    def holds(self, table_id: str) -> bool:
        return any(place.table == table_id for place in self.places)

    def free_number(self) -> int:
        return next(number for number in count(1) if all(place.number != number for place in self.places))

    def note_asked(self, request: int, rules: str) -> None:
        self.asked = dict([*self.asked.items(), (request, rules)][-_ASKED_KEPT:])


def room_key(room: Room) -> str:
    return f"chat:{room.id}:{room.topic or 0}"
