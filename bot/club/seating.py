"""Opening a table in a room, and sitting down: what has to change a room's or a person's document as well."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.club import league
from bot.club.directory import Directory, Visitor
from bot.club.keepers import Keeper
from bot.club.places import Places
from bot.club.rooms import RoomState
from bot.store.documents import Documents, UnreadableError
from bot.tables.commands import (
    SYSTEM,
    Actor,
    AnswerNewcomer,
    AskForSeat,
    AskRematch,
    ComeBack,
    Command,
    Join,
    LeaveLobby,
    OpenPractice,
    PersonLeftRoom,
    Relocate,
    StartGame,
    Tick,
)
from bot.tables.commands.consent import rematch_agreed
from bot.tables.document import table_key
from bot.tables.model import DEFAULT_LEVEL, Room, Seat, Tempo
from bot.tables.options import OptionError, TypedOptions
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Listener, Tables
from bot.tables.table import Table
from engine.rules import Rules

USUAL_TARGET = 10
FIRST_TARGET = 4  # a newcomer's first game against computers takes a few deals, not an evening


class Seating:
    def __init__(self, documents: Documents, tables: Tables, directory: Directory) -> None:
        self._documents, self._tables, self._directory = documents, tables, directory
        self._places = Places(documents, tables, directory)
        self.keepers: list[Keeper] = []

    async def open(self, room: Room, who: Visitor, choice: TypedOptions, request_id: int, beside: bool = False) -> None:
        """Open a lobby, `beside` an open one only if so asked; in a person's own room, a game against computers."""
        if not room.private and choice.private_only:
            raise OptionError("private", choice.private_only)
        try:
            earlier = await (self._directory.table_at if beside else self._directory.game_at)(room)
        except UnreadableError:
            earlier = None
        rules, tempo = choice.applied(*(_as_agreed(earlier.table) if earlier else (Rules(), Tempo())))
        if table := await self._reserve(room, who, rules, tempo, request_id, beside):
            joining = await self.joining(who, table.id)
            joining.sit(table, who.id)
            if room.private and joining.novice and not earlier and not (choice.tempo or "target" in choice.rules):
                table.rules = rules.changed(target=FIRST_TARGET)
            if room.private:
                table.seats += [Seat(level=choice.level or DEFAULT_LEVEL) for _ in range((choice.players or 3) - 1)]
            await self._tables.create(table, Actor(who.id), StartGame() if room.private else Tick())
            await self._leave_other_lobbies(table, who.id)
        await self._places.label(room)

    async def sit_at_next(self, room: Room, who: Visitor, request_id: int) -> str:
        """At the first lobby with a free seat, or else at a new one by the rules of the last."""
        tables = [each.table for each in await self._directory.tables_at(room) if each.table.active]
        if not (await self._directory.room(room)).opened_by(request_id):
            seated = (seat for table in tables for seat in table.seats if not seat.left)
            require(all(seat.user != who.id for seat in seated), Why.ALREADY_SEATED)
            if free := next((table for table in tables if table.stage == "lobby" and table.has_room), None):
                await self.sit_down(free, who, request_id, seen="unseen")
                return free.id
        await self.open(room, who, TypedOptions(), request_id, beside=True)
        place = (await self._directory.room(room)).opened_by(request_id)
        assert place
        return place.table

    async def go_on(self, table: Table, players: Sequence[Visitor]) -> None:
        """Start a table that has its score from elsewhere, with these in its seats. May be repeated."""
        for player in players:
            (await self.joining(player, table.id)).sit(table, player.id)
        table.touched = self._tables.clock.now()
        await self._tables.create(table, Actor(players[0].id), StartGame())
        await self._places.take_in(table.room, table.id)

    async def open_practice(self, who: Visitor, opening: OpenPractice, request_id: int | None = None) -> Table:
        """A person has one table for them all, to which no room points: so it is in no game's way."""
        table_id, actor = f"p{who.id}", Actor(who.id, connection=who.connection)
        opening = replace(opening, joining=await self.joining(who, table_id))
        try:
            found = await self._tables.load(table_id)
        except UnreadableError as error:
            if error.newer:
                raise
            found = None
            await self._documents.remove(table_key(table_id))  # there is nothing in it to repair
        if not found:
            language, now = opening.joining.language, self._tables.clock.now()
            table = Table(
                id=table_id, room=Room(who.id), language=language, opener=who.id, rules=opening.rules, touched=now
            )
            await self._tables.create(table, actor, opening)
        return (await self._tables.execute(table_id, actor, opening if found else Tick(), request_id)).table

    async def sit_down(
        self, table: Table, who: Visitor, request_id: int, then: Listener | None = None, seen: str = ""
    ) -> None:
        """Take a seat in a lobby, by the rules whose token he has `seen`; or one's own seat back in a game."""
        returning = table.under_way and table.seat_of(who.id) is not None
        require(returning or table.stage == "lobby", Why.STARTED if table.active else Why.NO_TABLE)
        command = _coming_back(table, who.id) if returning else replace(await self.joining(who, table.id), seen=seen)
        await self._tables.execute(table.id, Actor(who.id, connection=who.connection), command, request_id, then)
        if not returning:
            await self._leave_other_lobbies(table, who.id)

    async def ask_for_seat(self, table_id: str, who: Visitor, asking: AskForSeat, request_id: int) -> None:
        """In a running game. The front end has made sure that he is in its group."""
        asking = replace(asking, joining=await self.joining(who, table_id))
        await self._tables.execute(table_id, Actor(who.id), asking, request_id)

    async def ask_rematch(self, table_id: str, who: Visitor, request_id: int) -> None:
        """Once it is agreed: the same company and rules, or, if someone has left, a lobby with the rest."""
        earlier = (
            await self._tables.execute(
                table_id, Actor(who.id, who.language, connection=who.connection), AskRematch(), request_id
            )
        ).table
        table = (
            await self._reserve(earlier.room, who, *_as_agreed(earlier), request_id, after=earlier.id)
            if rematch_agreed(earlier)
            else None
        )
        if not table:
            return
        for number, seat in enumerate(earlier.seats):
            if seat.level:
                table.seats.append(seat)
            elif seat.user and not seat.left:
                player = Visitor(
                    seat.user, seat.name, seat.language, seat.surname, earlier.personal_of(number).connection
                )
                (await self.joining(player, table.id)).sit(table, seat.user)
        table.language = earlier.language
        await self._tables.create(
            table, Actor(who.id), StartGame() if len(table.seats) == len(earlier.seats) else Tick()
        )
        await self._places.label(earlier.room)

    async def unseat(self, table: Table, user: int) -> None:
        """He has left its group."""
        with suppress(RefusedError):
            await self._tables.execute(table.id, SYSTEM, PersonLeftRoom(user))

    async def unseat_departed(
        self, table: Table, asker: int, is_member: Callable[[Room, int], Awaitable[bool | None]]
    ) -> bool:
        """Before cards are dealt, since a large group does not tell who leaves it. Whether anyone had."""
        if table.solo or table.under_way or table.seat_of(asker) is None:
            return False
        users = [seat.user for seat in table.seats if seat.user and seat.user != asker and not seat.left]
        found = await asyncio.gather(*(is_member(table.room, user) for user in users))
        gone = [user for user, member in zip(users, found, strict=True) if member is False]
        for user in gone:
            await self.unseat(table, user)
        return bool(gone)

    async def move_group(self, old: int, new: int, table_id: str | None = None) -> None:
        """A group has a new id. Every step can be repeated, since Telegram tells of that in several ways."""
        state = await self._directory.room(Room(old))
        # Loaded first: if a table cannot follow, nothing that points to it is moved.
        moving = [
            found.table
            for each in {*(place.table for place in state.places), table_id}
            if (found := await self._tables.load(each))
        ]

        def adopt(moved: RoomState) -> None:
            if not moved.places:
                moved.places, moved.played, moved.language = state.places, state.played, state.language

        await self._directory.change_room(Room(new), adopt)
        await league.move(self._documents, old, new)
        for keeper in self.keepers:
            await keeper.move(old, new)
        for table in moving:
            if table.room.id == old:
                if table.active:
                    await self._places.take_in(Room(new), table.id)
                await self._tables.execute(table.id, SYSTEM, Relocate(replace(table.room, id=new, thread=None)))

    async def leave_topic(self, table: Table) -> None:
        """A table whose topic was deleted moves to the group itself."""
        room = replace(table.room, topic=None)
        with suppress(RefusedError, UnreadableError):
            await self._places.take_in(room, table.id)
        await self._tables.execute(table.id, SYSTEM, Relocate(room))

    async def is_novice(self, user: int) -> bool:
        return not await league.has_played(self._documents, user)

    async def joining(self, who: Visitor, table_id: str) -> Join:
        """Points the person to the table first: a pointer too many is harmless, and a missing one is not."""
        account = await self._directory.point(who.id, table_id)
        if (novice := await self.is_novice(who.id)) and account.preferences.hints is None:
            # Stored, so that they outlast his first game.
            hinted = account.preferences.model_copy(update={"hints": True})
            account = await self._directory.change_account(who.id, lambda each: setattr(each, "preferences", hinted))
        return Join(
            name=who.name,
            surname=who.surname,
            language=account.language or who.language or "ru",
            language_chosen=account.language is not None,
            novice=novice,
            reachable=account.started,
            preferences=account.preferences,
            connection=who.connection,
        )

    async def _leave_other_lobbies(self, chosen: Table, user: int) -> None:
        """That is how a company splits. One where he is alone stays, since leaving would close it."""
        for table in (each.table for each in await self._directory.tables_at(chosen.room)):
            if request := table.asked_by(user):  # or that game would stop to wait for his answer
                with suppress(RefusedError):
                    await self._tables.execute(table.id, Actor(user), AnswerNewcomer(request.token, yes=False))
            if (
                table.id != chosen.id
                and table.stage == "lobby"
                and table.seat_of(user) is not None
                and len(table.people) > 1
            ):
                with suppress(RefusedError):
                    await self._tables.execute(table.id, Actor(user), LeaveLobby())

    async def _reserve(
        self,
        room: Room,
        who: Visitor,
        rules: Rules,
        tempo: Tempo,
        request_id: int,
        beside: bool = False,
        after: str | None = None,
    ) -> Table | None:
        """Point the room to a new table, which the caller then writes; None if this request has already done both."""
        state = await self._places.reserve(room, who.id, request_id, beside, after)
        place = state.opened_by(request_id)
        if not place or await self._tables.load(place.table):
            return None
        return Table(
            id=place.table,
            number=place.number if len(state.places) > 1 else None,
            room=room,
            language=state.language or (await self._directory.account(who.id)).language or who.language or "ru",
            opener=who.id,
            rules=rules,
            tempo=tempo,
            touched=self._tables.clock.now(),
        )


def _coming_back(table: Table, user: int) -> Command:
    """While the others are asked whether to give his seat away, that is his no."""
    if table.stage == "interval" and table.newcomer and table.newcomer.takes == table.seat_of(user):
        return AnswerNewcomer(table.newcomer.token, yes=False)
    return ComeBack()


def _as_agreed(table: Table) -> tuple[Rules, Tempo]:
    if not table.dealt:
        return table.rules, table.tempo
    return table.rules.changed(target=table.first_target), table.tempo.model_copy(
        update={"deals": table.first_deal_limit}
    )
