"""Finding a tournament, opening one, and the one way in which it changes."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.club.directory import Visitor
from bot.club.keepers import Keeper
from bot.club.tournament import course
from bot.club.tournament.model import Competitor, GroupTournaments, Tournament, list_key, tournament_key
from bot.runtime.game_clock import GameClock
from bot.runtime.scheduler import Scheduler
from bot.store.documents import Documents, UnreadableError
from bot.tables.model import Language, Room
from bot.tables.options import TypedOptions
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table

_OPENING_SECONDS = 10  # how long a group's list may name a tournament that is not written yet
_REQUESTS_KEPT = 100  # as many as Telegram repeats in one batch after a crash


@dataclass(frozen=True)
class Tournaments(Keeper):
    documents: Documents
    scheduler: Scheduler
    clock: GameClock

    async def load(self, tournament_id: str) -> Tournament | None:
        return await self.documents.load(Tournament, tournament_key(tournament_id))

    async def ids_in(self, group: int) -> list[str]:
        return (await self._list(group)).ids

    async def latest(self, group: int) -> Tournament | None:
        return await self._last_of(await self._list(group))

    async def open(self, room: Room, who: Visitor, language: Language, choice: TypedOptions, request: int) -> str:
        """A group has one at a time. Its opener is its first entrant."""
        rules, tempo = course.terms(choice)
        while (listed := await self._list(room.id)).opened_by != request:
            last, now = await self._last_of(listed), self.documents.time.now()
            require(not last.active if last else now > listed.opened_at + _OPENING_SECONDS, Why.TOURNAMENT_OPEN)
            kept = listed.ids if last and last.rounds else listed.ids[:-1]
            listed.ids, listed.opened_by, listed.opened_at = [*kept, secrets.token_hex(6)], request, now
            await self.documents.save(list_key(room.id), listed)
        tournament = Tournament(
            id=listed.ids[-1],
            room=room,
            language=language,
            opener=who.id,
            rules=rules,
            tempo=tempo,
            secret=secrets.token_hex(32),
            touched=self.clock.now(),
            requests=[request],
        )
        course.join(tournament, who)
        async with self.documents.lock(tournament.key):
            await self.scheduler.save(tournament.key, tournament)  # it fails if this request has been here before
        return tournament.id

    async def change(self, tournament_id: str, change: Callable[[Tournament], None], request: int = 0) -> Tournament:
        """What raises changes nothing, and a person's request that was applied is not applied again."""
        async with self.documents.lock(tournament_key(tournament_id)):
            while tournament := await self.load(tournament_id):
                if request in tournament.requests:
                    return tournament
                await self.clock.catch_up()
                change(tournament)
                if request:
                    tournament.requests = [*tournament.requests[1 - _REQUESTS_KEPT :], request]
                    tournament.touched = self.clock.now()
                if await self.scheduler.save(tournament.key, tournament):
                    return tournament
        raise RefusedError(Why.NO_TOURNAMENT)

    async def report(self, table: Table) -> None:
        assert table.duplicate
        with suppress(RefusedError):
            await self.change(table.duplicate.billing.owner, partial(course.note_table, table=table))

    async def require_done_with(self, user: int) -> None:
        readable, _errors = await self._knowing(user)  # `erase` reports those
        for tournament in readable:
            last = tournament.rounds[-1] if tournament.rounds else None
            table = last and last.table_of(tournament.entrant_of(user))
            require(not tournament.plays(user) and not (table and not table.results), Why.STILL_ENTERED)

    async def erase(self, user: int) -> None:
        """His scores stay under no name, since the others' are measured against them."""

        def erase(tournament: Tournament) -> None:
            if (own := tournament.entrant_of(user)) is not None:
                withdrawn = tournament.active or tournament.entrants[own].withdrawn
                tournament.entrants[own] = Competitor(user=None, withdrawn=withdrawn)
            tournament.opener = None if tournament.opener == user else tournament.opener

        readable, errors = await self._knowing(user)
        for tournament in readable:
            await self.change(tournament.id, erase)
        if errors:
            raise errors[0]

    async def move(self, old: int, new: int) -> None:
        def relocate(tournament: Tournament) -> None:
            if tournament.room.id == old:
                tournament.room = replace(tournament.room, id=new, thread=None)
                if tournament.active:
                    tournament.reissue(anew=True)  # a supergroup cannot edit what the group was sent

        def adopt(moved: GroupTournaments) -> None:
            moved.ids[:0] = (each for each in ids if each not in moved.ids)

        if ids := await self.ids_in(old):
            await self.documents.update(GroupTournaments, list_key(new), adopt)
            for tournament_id in ids:
                with suppress(RefusedError):
                    await self.change(tournament_id, relocate)
            await self.documents.remove(list_key(old))

    async def _list(self, group: int) -> GroupTournaments:
        return await self.documents.load(GroupTournaments, list_key(group)) or GroupTournaments()

    async def _last_of(self, listed: GroupTournaments) -> Tournament | None:
        try:
            return await self.load(listed.ids[-1]) if listed.ids else None
        except UnreadableError as error:
            if error.newer:
                raise
            return None  # it stays for repair, but must not hold the group for good

    async def _knowing(self, user: int) -> tuple[list[Tournament], list[UnreadableError]]:
        """One of a newer version is an error at once, since he may still be playing in it."""
        readable, errors = [], []
        async for stored in self.documents.mentioning(tournament_key(""), user):
            try:
                readable.append(Tournament.read(stored.key, stored.body))
            except UnreadableError as error:
                if error.newer:
                    raise
                errors.append(error)
        return readable, errors
