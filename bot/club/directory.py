"""Rooms and people, and the tables that they point to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ValidationError

from bot.club.rooms import RoomState, room_key
from bot.store.documents import Documents, Stored, UnreadableError
from bot.tables.commands import SYSTEM, SetPreferences, SetSeatLanguage, Tick
from bot.tables.document import TableDocument, table_key
from bot.tables.model import Language, Preferences, Room
from bot.tables.refusals import RefusedError, Why
from bot.tables.service import Tables
from bot.tables.table import Table

_PROOF_SECONDS = 24 * 3600
_GROUPS_KEPT = 10
_FRESH_POINTERS = 3  # so many of a person's latest may lead to a table where he is only about to sit


@dataclass(frozen=True, slots=True)
class Visitor:
    """A person as a front end knows him."""

    id: int
    name: str
    language: Language | None  # None where his client does not say
    surname: str = ""
    connection: str = ""  # a live one, if he has come by it


def language_of(code: str | None) -> Language | None:
    """From a client's language tag."""
    return None if not code else "ru" if code.lower().startswith("ru") else "en"


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """It kept the last 50 pointers. A list that had been full could shrink again by the few games that ended."""
    return old | {"overflowed": len(old.get("tables", ())) >= 40}


class Account(Stored):
    kind = "person"
    format: Literal[2] = 2
    upgrades = (_from_format_1,)

    started: bool = False  # whether he has pressed Start, so that the bot may write to him
    language: Language | None = None
    preferences: Preferences = Preferences()
    tables: list[str] = []  # where he may be seated, oldest first
    watched: list[str] = []  # where he may be listed as a watcher
    seen_in: dict[int, float] = {}  # when he last used the bot in each of a few groups, which proves him a member
    groups: dict[int, str] = {}  # the titles of the last few in which he has used the bot, the latest last
    lessons: list[str] = []  # those that he has passed
    overflowed: bool = False  # format 1 may have dropped some of those, and they have not been looked for yet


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

    async def set_preference(self, user: int, name: str, value: str) -> None:
        try:
            chosen = Preferences.model_validate(dict((await self.account(user)).preferences) | {name: value})
        except ValidationError:
            raise RefusedError(Why.STALE) from None
        await self.change_account(user, lambda account: setattr(account, "preferences", chosen))
        for each in await self.tables_of(user):
            if not each.table.superseded:
                await self._tables.execute(each.table.id, SYSTEM, SetPreferences(user, chosen))

    async def set_language(self, user: int, chosen: Language | None, spoken: Language) -> None:
        """With none `chosen`, he follows his client's."""
        await self.change_account(user, lambda account: setattr(account, "language", chosen))
        for each in await self.tables_of(user):
            if not each.table.superseded:
                await self._tables.execute(each.table.id, SYSTEM, SetSeatLanguage(user, spoken, chosen is not None))

    async def note_member(self, user: int, room: Room) -> None:
        now, group = self._documents.time.now(), room.id

        def note(account: Account) -> None:
            if account.groups.get(group) != room.title:
                others = [(at, title) for at, title in account.groups.items() if at != group]
                account.groups = dict([*others, (group, room.title)][-_GROUPS_KEPT:])
            if now - account.seen_in.get(group, 0) > _PROOF_SECONDS / 2:
                account.seen_in = {at: seen for at, seen in account.seen_in.items() if now - seen < _PROOF_SECONDS}
                account.seen_in[group] = now

        await self.change_account(user, note)

    async def proven_member(self, user: int, group: int) -> bool:
        return self._documents.time.now() - (await self.account(user)).seen_in.get(group, 0) < _PROOF_SECONDS

    async def tables_at(self, room: Room) -> list[TableDocument]:
        """Oldest first. One that cannot be read is an error if it is alone, and must not stop its neighbours."""
        places, tables = (await self.room(room)).places, []
        for place in places:
            with suppress(*[UnreadableError] * (len(places) > 1)):
                if (found := await self._tables.load(place.table)) and found.table.stage != "cancelled":
                    tables.append(found)
        return tables

    async def table_at(self, room: Room) -> TableDocument | None:
        """The latest that is open, or else the latest. A person's own room has one at most."""
        return max(reversed(await self.tables_at(room)), key=lambda each: each.table.active, default=None)

    async def game_at(self, room: Room) -> TableDocument | None:
        """The room's latest game."""
        dealt = [each for each in await self.tables_at(room) if each.table.dealt]
        return dealt[-1] if dealt else await self._tables.load((await self.room(room)).played)

    async def successor_of(self, table: Table) -> TableDocument | None:
        """The one that has taken its place."""
        tables = await self.tables_at(table.room)
        others = (each for each in tables if each.table.id != table.id)
        return next((each for each in others if each.table.number in (None, table.number or 1)), None)

    async def rooms_in(self, group: int) -> list[Room]:
        return [Room(group, topic) for topic in (None, *(await self.room(Room(group))).topics)]

    async def tables_of(self, user: int, *, every: bool = False) -> list[TableDocument]:
        """Where a person sits, oldest first. One of a newer version is passed over, or with `every` is an error."""
        seated = []
        for table_id in await self._pointers(user):
            try:
                found = await self._tables.load(table_id)
            except UnreadableError as error:
                if every and error.newer:
                    raise
                continue
            if found and found.table.stage != "cancelled" and found.table.seat_of(user) is not None:
                seated.append(found)
        return seated

    async def watched_by(self, user: int) -> list[TableDocument]:
        """The running games that a person has looked in on."""
        running = []
        for table_id in (await self.account(user)).watched:
            with suppress(UnreadableError):
                if (found := await self._tables.load(table_id)) and found.table.under_way:
                    running.append(found)
        return running

    async def note_watching(self, user: int, table_id: str) -> None:
        """Before he is listed there. Games that are over are dropped, since the end of one clears its list."""
        over = {*(await self.account(user)).watched} - {each.table.id for each in await self.watched_by(user)}

        def note(account: Account) -> None:
            account.watched = sorted({*account.watched} - over | {table_id})

        await self.change_account(user, note)

    async def games_of(self, user: int) -> list[TableDocument]:
        """His tables, less the practice."""
        return [each for each in await self.tables_of(user) if not each.table.practice]

    async def practice_in_hand(self, user: int) -> TableDocument | None:
        """His practice, if it is unfinished and he has not been at a game since."""
        active = [each for each in await self.tables_of(user) if each.table.active]
        latest = max(active, key=lambda each: _last_seen(each.table, user), default=None)
        return latest if latest and latest.table.practice else None

    async def attended_by(self, user: int) -> list[TableDocument]:
        """His games, and last the practice, if he has it in hand."""
        return [*await self.games_of(user), *filter(None, [await self.practice_in_hand(user)])]

    async def point(self, user: int, table_id: str) -> Account:
        """Add a table to a person's list, which keeps only those where he plays or may yet play on."""
        pointers, over = await self._pointers(user), set()
        for other in pointers:
            with suppress(UnreadableError):
                found = await self._tables.load(other)
                if not found or (found.table.active and not _may_play_at(found.table, user)):
                    over |= {other} - set(pointers[-_FRESH_POINTERS:])
                elif not _may_play_at(found.table, user):
                    over.add(other)
                    await self._let_expire(found.table, found.due)

        def change(account: Account) -> None:
            account.tables = [*(other for other in account.tables if other != table_id and other not in over), table_id]

        return await self.change_account(user, change)

    async def _pointers(self, user: int) -> list[str]:
        if not (known := await self.account(user)).overflowed:
            return known.tables
        lost = []
        async for stored in self._documents.mentioning(table_key(""), user):
            with suppress(UnreadableError):
                table = TableDocument.read(stored.key, stored.body).table
                if _may_play_at(table, user):
                    lost.append(table.id)
                else:
                    await self._let_expire(table, stored.due)

        def recover(account: Account) -> None:
            account.tables[:0] = (each for each in lost if each not in account.tables)
            account.overflowed = False

        return (await self.change_account(user, recover)).tables

    async def _let_expire(self, table: Table, due: float | None) -> None:
        """Format 1 gave a solo game with no finished deal no due time, so the scheduler has to be shown it."""
        if table.solo and not table.series.deals and due is None:
            with suppress(RefusedError):
                await self._tables.execute(table.id, SYSTEM, Tick())


def _last_seen(table: Table, user: int) -> float:
    personal = table.personal.get(user)
    return max(personal.seen_at if personal else 0, table.touched if table.solo else 0)


def _may_play_at(table: Table, user: int) -> bool:
    """A finished game can be played on until its room opens another."""
    expected = table.seat_of(user) is not None or table.asked_by(user) is not None
    return expected and table.stage != "cancelled" and not table.superseded
