"""A sheet as it is stored: its people, its lines, and who changed what."""

from typing import Literal

from bot.club.paper.notes import Halt, Mark, Note, ToldDeal
from bot.store.documents import Part, Stored
from bot.store.engine_values import StoredRules
from bot.tables.model import Language, Room

MOST_LINES = 500


class Scribe(Part):
    """Someone who has had to do with the sheet. Others refer to him by his place in its list, which erasing keeps."""

    user: int | None = None
    name: str = ""
    surname: str = ""


class Column(Part):
    """A player's part of the sheet. Until it is tied to a member, he is a guest."""

    name: str
    member: int | None = None
    claimant: int | None = None  # says that this is he, and waits for a player's yes
    turned_away: list[int] = []  # a likeness of names no longer ties these
    confirmed: int | None = None  # the version whose settlement he has confirmed
    counted: bool = False  # some result of this game stands for him in the books
    online_agreed: int | None = None  # the version from which he will go on online


class SheetLine(Part):
    note: Note
    by: int
    marks: tuple[Mark, ...] = ()  # what it wrote; only a correction at or above it works them out again
    corrected_by: int | None = None


class Amendment(Part):
    """A line that was taken off, or put in another's place."""

    by: int
    version: int  # the one that it made
    deal: int  # its number then, or for any other line that of the deal before it
    was: Note
    now: Note | None = None


class PaperSheet(Stored):
    kind = "sheet"
    format: Literal[1] = 1

    id: str
    from_table: str | None = None  # whose game it goes on with, and whose result it replaces
    earlier_deals: int | None = 0  # played before that move; None if nobody knows
    number: int  # among its chat's sheets
    room: Room
    language: Language
    rules: StoredRules
    deal_limit: int = 0
    scribes: list[Scribe]  # the opener first
    columns: list[Column]
    lines: list[SheetLine] = []
    amendments: list[Amendment] = []
    start_agreed: list[int] = []  # who has confirmed the figures that were typed in
    version: int = 0  # counts the changes of its lines
    touched: float = 0
    requests: list[int] = []  # the latest that were applied

    ended: float | None = None  # when it was first settled, which dates it in the league
    endings: int = 0  # how often it has been found fit to count
    endings_counted: int = 0
    online: str | None = None  # the table at which it goes on
    table_opened: bool = False

    @property
    def key(self) -> str:
        return sheet_key(self.id)

    @property
    def deals(self) -> int:
        return sum(isinstance(line.note, ToldDeal) for line in self.lines)

    @property
    def halted(self) -> bool:
        return any(isinstance(line.note, Halt) for line in self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def going_online(self) -> list[int]:
        """The seats that have agreed to go on online from where it stands."""
        return [seat for seat, column in enumerate(self.columns) if column.online_agreed == self.version]

    def user_at(self, seat: int) -> int | None:
        member = self.columns[seat].member
        return None if member is None else self.scribes[member].user

    def seat_of(self, user: int) -> int | None:
        return next((seat for seat in range(len(self.columns)) if self.user_at(seat) == user), None)

    def place_of_deal(self, number: int) -> int | None:
        places = [place for place, line in enumerate(self.lines) if isinstance(line.note, ToldDeal)]
        return places[number - 1] if 1 <= number <= len(places) else None


class Shelf(Stored):
    """The sheets of a chat, and in a person's own also those elsewhere on which he plays."""

    kind = "shelf"
    format: Literal[1] = 1

    sheets: list[str] = []  # oldest first
    opened: int = 0  # how many have been opened here


def sheet_key(sheet_id: str) -> str:
    return f"{PaperSheet.kind}:{sheet_id}"


def shelf_key(chat: int) -> str:
    return f"{Shelf.kind}:{chat}"
