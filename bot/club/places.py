"""Giving a table a place in its room, and taking the places of games that are over."""

import secrets
from contextlib import suppress

from bot.club.directory import Directory
from bot.club.rooms import Place, RoomState, room_key
from bot.store.documents import Documents, UnreadableError
from bot.tables.commands import SYSTEM, SetNumber, Supersede
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Tables
from bot.tables.table import Table

MAX_TABLES = 8  # they share the group's 20 messages a minute
_OPENING_SECONDS = 10  # how long a place may stand before its table is written
_LINGER_SECONDS = 1800  # for which a company beside others may think about a rematch, or a higher target


class Places:
    def __init__(self, documents: Documents, tables: Tables, directory: Directory) -> None:
        self._documents, self._tables, self._directory = documents, tables, directory

    async def reserve(self, room: Room, opener: int, request: int, beside: bool, after: str | None) -> RoomState:
        """Make a place for the request's table: `after` that finished one, or `beside` others that are open."""
        if topic := room.topic:
            await self._directory.change_room(
                Room(room.id), lambda forum: setattr(forum, "topics", sorted({*forum.topics, topic}))
            )
        while not (state := await self._directory.room(room)).opened_by(request):
            after = after if after and state.holds(after) else None
            tables = {place.table: await self._table(place) for place in state.places}
            open_ = sum(self._is_open(place, tables[place.table]) for place in state.places)
            require(beside or after or not open_, Why.TABLE_OPEN)
            require(after or open_ < MAX_TABLES, Why.ROOM_FULL)
            number = None
            for place in list(state.places):
                table = tables[place.table]
                own = place.table == after if after else bool(table and table.seat_of(opener) is not None)
                if place.table == after or self._gives_way(place, table, at_once=own or len(tables) == 1):
                    await self._retire(state, place)
                    number = place.number if own else number
            number = number if number and state.places else state.free_number()
            now = self._documents.time.now()
            state.places.append(Place(number=number, table=secrets.token_hex(6), opened_by=request, opened_at=now))
            if await self._documents.save(room_key(room), state):
                break
        return state

    async def take_in(self, room: Room, table_id: str) -> None:
        """For a table that comes from elsewhere."""
        while not (state := await self._directory.room(room)).holds(table_id):
            for place in list(state.places):
                if self._gives_way(place, await self._table(place), at_once=len(state.places) == 1):
                    await self._retire(state, place)
            state.places.append(Place(number=state.free_number(), table=table_id))
            await self._documents.save(room_key(room), state)
        await self.label(room)

    async def label(self, room: Room) -> None:
        """A table is numbered once it has a neighbour, and stays so to its end."""
        places = (await self._directory.room(room)).places
        for place in places if len(places) > 1 else ():
            if (table := await self._table(place)) and table.number != place.number:
                with suppress(RefusedError):
                    await self._tables.execute(table.id, SYSTEM, SetNumber(place.number))

    async def _table(self, place: Place) -> Table | None:
        try:
            found = await self._tables.load(place.table)
        except UnreadableError as error:
            if error.newer:
                raise
            place.opened_at = 0  # a corrupt table stays for repair, but must not hold its place for good
            return None
        return found.table if found else None

    def _is_open(self, place: Place, table: Table | None) -> bool:
        return table.active if table else self._documents.time.now() < place.opened_at + _OPENING_SECONDS

    def _gives_way(self, place: Place, table: Table | None, at_once: bool) -> bool:
        if self._is_open(place, table):
            return False
        if at_once or not table or not table.dealt or table.superseded:
            return True
        return self._tables.clock.now() > max(table.touched, table.turn.began) + _LINGER_SECONDS

    async def _retire(self, state: RoomState, place: Place) -> None:
        """Its table can no longer be played on. Refused if it has just been."""
        if await self._table(place):
            table = (await self._tables.execute(place.table, SYSTEM, Supersede())).table
            # A solo game with no finished deal will expire, and must not hide the one before it.
            if table.series.deals if table.solo else table.dealt:
                state.played = place.table
        state.places.remove(place)
