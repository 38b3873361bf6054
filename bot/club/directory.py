"""Chats and people, and the tables that they point to."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass

from bot.club import league
from bot.store.documents import Stored, UnreadableError
from bot.tables import dealing
from bot.tables.model import DEFAULT_LEVEL, Language, Seat, Tempo
from bot.tables.options import Choice, OptionError
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Tables
from bot.tables.table import Now, Screen, Table
from engine.rules import Rules

_OPENING_SECONDS = 10  # how long a pointer may stand before its table is written


@dataclass(frozen=True, slots=True)
class Room:
    """A chat, or one topic of a forum."""

    chat: int
    thread: int | None = None
    title: str = ""

    @property
    def key(self) -> str:
        return f"chat:{self.chat}:{self.thread or 0}"

    @property
    def private(self) -> bool:
        return self.chat > 0


@dataclass(frozen=True, slots=True)
class Visitor:
    id: int
    name: str
    language: Language | None  # None where Telegram does not say


class RoomState(Stored):
    table: str | None = None
    played: str | None = None  # the last table before it at which cards were dealt
    language: Language | None = None
    opened_by_update: int | None = None
    opened_at: float = 0
    topics: list[int] = []  # in a forum's own document: the topics where tables were opened


class Account(Stored):
    started: bool = False
    language: Language | None = None
    tables: list[str] = []  # where he may be seated, oldest first


def person_key(user: int) -> str:
    return f"person:{user}"


class Directory:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._documents = tables.documents

    async def chat(self, room: Room) -> RoomState:
        return await self._documents.load(RoomState, room.key) or RoomState()

    async def person(self, user: int) -> Account:
        return await self._documents.load(Account, person_key(user)) or Account()

    async def table_at(self, room: Room) -> Table | None:
        table = await self._tables.load((await self.chat(room)).table)
        return table if table and table.stage != "cancelled" else None

    async def game_at(self, room: Room) -> Table | None:
        """The chat's current game, or else its last."""
        table = await self.table_at(room)
        return table if table and table.game else await self._tables.load((await self.chat(room)).played)

    async def rooms_in(self, chat: int) -> list[Room]:
        return [Room(chat, topic) for topic in (None, *(await self.chat(Room(chat))).topics)]

    async def tables_of(self, user: int) -> list[Table]:
        """Where a person sits, oldest first."""
        found = []
        for table_id in (await self.person(user)).tables:
            try:
                table = await self._tables.load(table_id)
            except UnreadableError:
                continue
            if table and table.stage != "cancelled" and table.seat_of(user) is not None:
                found.append(table)
        return found

    async def set_started(self, user: int, started: bool) -> None:
        await self._documents.update(Account, person_key(user), lambda person: setattr(person, "started", started))

    async def seat_for(self, who: Visitor, table_id: str) -> Seat:
        """Point the person to the table first: a pointer too many is harmless, and a missing one is not."""
        over = {
            table.id for table in await self.tables_of(who.id) if table.superseded and table.game and table.game.last
        }

        def point(person: Account) -> None:
            person.tables = [*(other for other in person.tables if other != table_id and other not in over), table_id]
            del person.tables[:-50]

        person = await self._documents.update(Account, person_key(who.id), point)
        return Seat(
            user=who.id,
            name=who.name,
            language=person.language or who.language or "ru",
            language_chosen=person.language is not None,
            started=person.started,
            novice=not (await league.of_person(self._documents, who.id)).games,
        )

    async def open(self, room: Room, who: Visitor, choice: Choice, update: int) -> None:
        """Open a lobby; in a private chat, start a game against computers."""
        if not room.private and (choice.players or choice.level):
            raise OptionError("private", "players" if choice.players else str(choice.level))
        try:
            earlier = await self.game_at(room)
        except UnreadableError:
            earlier = None
        rules, tempo = choice.applied(*(_as_agreed(earlier) if earlier else (Rules(), Tempo())))
        if table := await self._reserve(room, who, rules, tempo, update):
            table.seats = [await self.seat_for(who, table.id)]
            if room.private:
                table.seats += [Seat(level=choice.level or DEFAULT_LEVEL) for _ in range((choice.players or 3) - 1)]
                dealing.start(table, self._tables.now())
            await self._tables.create(table)

    async def rematch(self, earlier: Table, who: Visitor, update: int) -> None:
        """The same company and rules; if someone has left, a lobby with the rest."""
        room = Room(earlier.chat, earlier.thread, earlier.title)
        if table := await self._reserve(room, who, *_as_agreed(earlier), update):
            for seat in earlier.seats:
                if seat.level:
                    table.seats.append(seat)
                elif seat.user and (seat.user == who.id or not seat.left):
                    table.seats.append(await self.seat_for(Visitor(seat.user, seat.name, seat.language), table.id))
            table.language = earlier.language
            if len(table.seats) == len(earlier.seats):
                dealing.start(table, self._tables.now())
            await self._tables.create(table)

    async def move_to_supergroup(self, old: int, new: int, table_id: str | None = None) -> None:
        """Every step can be repeated, since Telegram tells of the change in several ways."""
        chat = await self.chat(Room(old))

        def adopt(moved: RoomState) -> None:
            if moved.table is None:
                moved.table, moved.played, moved.language = chat.table, chat.played, chat.language

        def follow(table: Table, now: Now) -> None:
            if table.chat == old:
                table.screens.pop(old, None)
                table.chat, table.screens[new] = new, Screen()

        await self._documents.update(RoomState, Room(new).key, adopt)
        await league.move_league(self._documents, old, new)
        for moving in {chat.table, table_id}:
            if moving and await self._tables.load(moving):
                await self._tables.change(moving, follow)

    async def move_to_general(self, table: Table) -> None:
        """A table whose topic was deleted takes the commands of the General topic, unless a table is open there."""
        room = Room(table.chat)
        with suppress(RefusedError, UnreadableError):
            while (chat := await self.chat(room)).table != table.id:
                await self._retire(chat)
                chat.table = table.id
                await self._documents.save(room.key, chat)

    async def _reserve(self, room: Room, who: Visitor, rules: Rules, tempo: Tempo, update: int) -> Table | None:
        """Point the chat to a new table, which the caller then writes; None if this update has already done both."""
        if thread := room.thread:
            await self._documents.update(
                RoomState, Room(room.chat).key, lambda forum: setattr(forum, "topics", sorted({*forum.topics, thread}))
            )
        while (chat := await self.chat(room)).opened_by_update != update:
            await self._retire(chat)
            chat.table, chat.opened_by_update, chat.opened_at = secrets.token_hex(6), update, time.time()
            if await self._documents.save(room.key, chat):
                break
        if await self._tables.load(chat.table):
            return None
        language = chat.language or (await self.person(who.id)).language or who.language or "ru"
        return Table(
            id=str(chat.table),
            chat=room.chat,
            thread=room.thread,
            title=room.title,
            language=language,
            opener=who.id,
            rules=rules,
            tempo=tempo,
            touched=self._tables.now().time,
        )

    async def _retire(self, chat: RoomState) -> None:
        """Make sure that the chat's table is over, and cannot be played on beside the new one."""

        def supersede(table: Table, now: Now) -> None:
            require(not table.active, Why.TABLE_OPEN)
            table.superseded = True
            if table.game:
                table.game.votes, chat.played = [], table.id

        try:
            if chat.table:
                await self._tables.change(chat.table, supersede)
        except RefusedError as error:
            if error.why is Why.TABLE_OPEN or time.time() < chat.opened_at + _OPENING_SECONDS:
                raise RefusedError(Why.TABLE_OPEN) from None
        except UnreadableError as error:
            # A corrupt table stays for repair, but must not hold the chat for good.
            if error.newer:
                raise


def _as_agreed(table: Table) -> tuple[Rules, Tempo]:
    return table.rules.changed(target=table.started.first_target), table.tempo
