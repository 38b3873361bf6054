"""Opening sheets, finding them, and storing each change in one write."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.club.directory import Visitor
from bot.club.games import calendar_time
from bot.club.keepers import Keeper
from bot.club.paper import counting, people
from bot.club.paper.course import course_of
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.likeness import folded
from bot.club.paper.model import Column, PaperSheet, Scribe, Shelf, sheet_key, shelf_key
from bot.club.paper.words import is_keyword
from bot.runtime.scheduler import Scheduler
from bot.store.documents import Documents, UnreadableError
from bot.tables.model import MAX_SEATS, Language, Room
from bot.tables.refusals import Why, require
from engine.rules import Rules

LONGEST_NAME = 24
_AT_HAND = 12  # so many of a shelf's latest are looked at by a command
_KEPT_REQUESTS = 40


def new_sheet(room: Room, who: Visitor, names: Sequence[str], rules: Rules, language: Language) -> PaperSheet:
    """Still without its id and number."""
    demand(2 <= len(names) <= MAX_SEATS, Slip.NAMES_COUNT)
    for name in names:
        fit = len(name) <= LONGEST_NAME and any(not letter.isdigit() and letter not in " .-" for letter in folded(name))
        demand(fit and not is_keyword(name), Slip.NAME_UNFIT, word=name[:30], most=LONGEST_NAME)
        demand([*map(folded, names)].count(folded(name)) == 1, Slip.NAME_TWICE, word=name)
    opener, columns = Scribe(user=who.id, name=who.name, surname=who.surname), [Column(name=name) for name in names]
    sheet = PaperSheet(id="", number=0, room=room, language=language, rules=rules, scribes=[opener], columns=columns)
    people.writer(sheet, who)
    return sheet


@dataclass(frozen=True)
class Sheets(Keeper):
    documents: Documents
    scheduler: Scheduler

    async def load(self, sheet_id: str) -> PaperSheet:
        found = await self.documents.load(PaperSheet, sheet_key(sheet_id)) if sheet_id.isalnum() else None
        if not found:
            raise PaperError(Slip.NO_SHEET)
        return found

    async def shelf(self, chat: int) -> Shelf:
        return await self.documents.load(Shelf, shelf_key(chat)) or Shelf()

    async def at_hand(self, chat: int, skip: int = 0, count: int = _AT_HAND) -> list[PaperSheet]:
        """The newest first. One that cannot be read is passed over, and holds up no other."""
        found = []
        for sheet_id in (await self.shelf(chat)).sheets[::-1][skip : skip + count]:
            with suppress(PaperError, UnreadableError):
                found.append(await self.load(sheet_id))
        return found

    async def open(self, sheet: PaperSheet, request: int) -> PaperSheet:
        """A person keeps one sheet at a time in a chat, and a blank one gives way to his next."""
        room, opener = sheet.room, sheet.scribes[people.OPENER].user
        async with self.documents.lock(shelf_key(room.id)):
            for other in await self.at_hand(room.id):
                if other.scribes[people.OPENER].user != opener:
                    continue
                if request in other.requests:
                    return other
                if course_of(other).going:
                    demand(await self.discard(other), Slip.SHEET_OPEN, number=other.number)
            sheet.id = sheet.id or secrets.token_hex(6)
            sheet.requests, sheet.touched = [request], self.documents.time.now()
            await self._shelve(room.id, sheet.id, opened=True)
            sheet.number = (await self.shelf(room.id)).opened
            await self._point_to(sheet, set())
            await self.scheduler.save(sheet.key, sheet)
        return sheet

    async def discard(self, sheet: PaperSheet) -> bool:
        """Only if nothing stands on it, and it has never counted."""
        if sheet.lines or sheet.endings or not await self.documents.store.delete(sheet.key, sheet.revision):
            return False
        for chat in {sheet.room.id, *_users(sheet)}:
            await self.documents.update(Shelf, shelf_key(chat), lambda shelf: _take_off(shelf, sheet.id))
        return True

    async def change(self, sheet_id: str, request: int, change: Callable[[PaperSheet], object]) -> PaperSheet:
        """A request that has been applied changes nothing, nor does one whose `change` raises."""
        async with self.documents.lock(sheet_key(sheet_id)):
            while request not in (sheet := await self.load(sheet_id)).requests:
                await counting.count(self.documents, sheet)  # what was confirmed counts before it is corrected
                sheet.endings_counted = sheet.endings
                before, known = sheet.model_dump_json(), _users(sheet)
                try:
                    change(sheet)
                except PaperError as error:
                    error.name = "" if error.seat is None else sheet.names[error.seat]
                    raise
                if sheet.model_dump_json() == before:
                    break
                sheet.requests, sheet.touched = (
                    [*sheet.requests[1 - _KEPT_REQUESTS :], request],
                    self.documents.time.now(),
                )
                if not sheet.endings:
                    sheet.ended = (sheet.ended or calendar_time()) if course_of(sheet).settled else None
                await self._point_to(sheet, known)
                if await self.scheduler.save(sheet.key, sheet):
                    break
        return sheet

    async def _point_to(self, sheet: PaperSheet, known: set[int]) -> None:
        """Before the sheet is written: a pointer too many is harmless, and a missing one is not."""
        for user in _users(sheet) - known:
            await self._shelve(user, sheet.id)

    async def _shelve(self, chat: int, sheet_id: str, opened: bool = False) -> None:
        def add(shelf: Shelf) -> None:
            if sheet_id not in shelf.sheets:
                shelf.sheets.append(sheet_id)
                shelf.opened += opened

        await self.documents.update(Shelf, shelf_key(chat), add)

    async def require_done_with(self, user: int) -> None:
        """A count or a move that is under way would write his name again."""
        for sheet in await self.at_hand(user):
            require(
                sheet.endings == sheet.endings_counted and bool(sheet.online) == sheet.table_opened, Why.STILL_PLAYING
            )

    async def erase(self, user: int) -> None:
        unreadable = None
        async for stored in self.documents.mentioning(sheet_key(""), user):
            try:
                sheet = PaperSheet.read(stored.key, stored.body)
            except UnreadableError as error:
                unreadable = error
                continue
            if sheet.room.id == user:
                await self.documents.remove(stored.key)
            else:
                await self._amend(sheet.id, lambda found: people.erase(found, user))
        await self.documents.remove(shelf_key(user))
        if unreadable:
            raise unreadable

    async def move(self, old: int, new: int) -> None:
        if not (moved := await self.shelf(old)).sheets:
            return

        def adopt(shelf: Shelf) -> None:
            shelf.sheets[:0] = [each for each in moved.sheets if each not in shelf.sheets]
            shelf.opened = max(shelf.opened, moved.opened)

        await self.documents.update(Shelf, shelf_key(new), adopt)
        for sheet_id in moved.sheets:
            await self._amend(sheet_id, lambda sheet: setattr(sheet, "room", replace(sheet.room, id=new, thread=None)))
        await self.documents.remove(shelf_key(old))

    async def _amend(self, sheet_id: str, change: Callable[[PaperSheet], object]) -> None:
        async with self.documents.lock(key := sheet_key(sheet_id)):
            while sheet := await self.documents.load(PaperSheet, key):
                change(sheet)
                if await self.scheduler.save(key, sheet):
                    return


def _users(sheet: PaperSheet) -> set[int]:
    return {scribe.user for scribe in sheet.scribes if scribe.user and people.takes_part(sheet, scribe.user)}


def _take_off(shelf: Shelf, sheet_id: str) -> None:
    shelf.sheets = [each for each in shelf.sheets if each != sheet_id]
