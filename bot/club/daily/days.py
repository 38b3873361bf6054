"""Sitting down to a day's boards, their results, and each group's players."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from bot.club import league
from bot.club.boards import BoardTable, open_table
from bot.club.daily.model import DAY_SECONDS, DAYS_KEPT, SEAT, DailyTry, Day, DayRoster, SpentTry, seconds_left, today
from bot.club.directory import Visitor
from bot.club.keepers import Keeper
from bot.club.seating import Seating
from bot.store.documents import Documents, S, UnreadableError
from bot.tables import archive
from bot.tables.board_model import Billing, Duplicate
from bot.tables.document import table_key
from bot.tables.model import Tempo
from bot.tables.refusals import Why, require
from bot.tables.service import Tables
from bot.tables.table import Table
from engine.rules import Rules

GRACE_SECONDS = 3600  # for one who is still playing when the day turns
_EARLY_PLAYERS, _COUNTED_KEPT = 40, 300


@dataclass(frozen=True)
class Days(Keeper):
    documents: Documents
    tables: Tables
    seating: Seating

    async def day(self, when: date) -> Day | None:
        return await self.documents.load(Day, f"{Day.kind}:{when}")

    async def try_of(self, when: date, user: int) -> DailyTry | None:
        return await self.documents.load(DailyTry, _try_key(when, user))

    async def spent(self, day: Day, user: int) -> bool:
        return await self.documents.store.get(_spent_key(day, user)) is not None

    async def sit_down(self, when: date, who: Visitor) -> DailyTry | None:
        """His one try, begun now if need be. None if he made it before he was forgotten."""
        while not (day := await self.day(when)):
            await self.documents.save(f"{Day.kind}:{when}", Day(), self._expiry(when))
        while not (own := await self.try_of(when, who.id)):
            if await self.spent(day, who.id):
                return None
            begun = DailyTry(user=who.id, name=who.name, surname=who.surname)
            await self.documents.save(_try_key(when, who.id), begun, self._expiry(when))
        if not own.results:
            if len(day.early) < _EARLY_PLAYERS:
                await self._change(Day, f"{Day.kind}:{when}", lambda known: _note(known.early, [who.id]))
            await self._open(when, day, own.table, who)
            await self._open(when, day, day.computers_table, None)
        return own

    async def _open(self, when: date, day: Day, table_id: str, who: Visitor | None) -> None:
        billing = Billing(occasion="daily", owner=str(when), back=f"daily_{when}")
        until = self.tables.clock.now() + seconds_left(when) + GRACE_SECONDS
        own = Duplicate(billing=billing, boards=day.boards, until=until)
        await open_table(self.tables, self.seating, BoardTable(table_id, [who, None, None], Rules(), own, Tempo()))

    async def report(self, table: Table) -> None:
        assert table.duplicate
        when, results = date.fromisoformat(table.duplicate.billing.owner), table.duplicate.results

        def count(day: Day) -> None:
            if table.id not in day.counted:
                day.counted = [*day.counted, table.id][-_COUNTED_KEPT:]
                day.computers = results if table.id == day.computers_table else day.computers
                day.add(results)

        def keep(own: DailyTry) -> None:
            """A backup may bring back a table from before its end, when its player has since seen all the cards."""
            own.results = own.results or results

        await self._change(Day, f"{Day.kind}:{when}", count)
        if user := table.seats[SEAT].user:
            await self._change(DailyTry, _try_key(when, user), keep)

    async def enlist(self, when: date, group: int, members: Iterable[int], strangers: Iterable[int] = ()) -> None:
        def note(roster: DayRoster) -> None:
            _note(roster.members, members)
            _note(roster.strangers, strangers)

        await self._change(DayRoster, _roster_key(when, group), note, self._expiry(when))

    async def canvass(self, when: date, group: int, is_member: Callable[[int], Awaitable[bool | None]]) -> None:
        """Telegram gives no list of a group's members, so the likely players are asked after, once a day each."""
        day, roster = await self.day(when), await self._roster(when, group)
        in_league = (each.user for each in (await league.of_group(self.documents, group)).members if each.user)
        unknown = {*day.early, *in_league} - {*roster.members, *roster.strangers} if day else set()
        players = [each.user for each in await self._tries(when, unknown)]
        if answers := dict(zip(players, await asyncio.gather(*map(is_member, players)), strict=True)):
            members = [user for user, answer in answers.items() if answer]
            await self.enlist(when, group, members, [user for user in answers if user not in members])

    async def tries_in(self, when: date, group: int) -> list[DailyTry]:
        return await self._tries(when, (await self._roster(when, group)).members)

    async def _tries(self, when: date, users: Iterable[int]) -> list[DailyTry]:
        return [own for user in sorted(users) if (own := await self.try_of(when, user))]

    async def _roster(self, when: date, group: int) -> DayRoster:
        return await self.documents.load(DayRoster, _roster_key(when, group)) or DayRoster()

    async def require_done_with(self, user: int) -> None:
        for when in days_kept():
            with suppress(UnreadableError):  # `erase` reports it
                if (own := await self.try_of(when, user)) and (found := await self.tables.load(own.table)):
                    require(own.results and not found.table.unfiled, Why.STILL_PLAYING)

    async def erase(self, user: int) -> None:
        """How his boards ended stays among the day's endings, which name nobody."""
        for when in days_kept():
            if own := await self.try_of(when, user):
                if when == today() and (day := await self.day(when)):
                    due = self.documents.time.now() + seconds_left(when)
                    await self.documents.save(_spent_key(day, user), SpentTry(), due)
                await self.remove_table(own.table)

        def strike(*lists: list[int]) -> None:
            for users in lists:
                users[:] = (each for each in users if each != user)

        async for stored in self.documents.mentioning(f"{Day.kind}:", user):
            await self._change(Day, stored.key, lambda day: strike(day.early))
        async for stored in self.documents.mentioning(f"{DayRoster.kind}:", user):
            await self._change(DayRoster, stored.key, lambda roster: strike(roster.members, roster.strangers))
        async for stored in self.documents.mentioning(f"{DailyTry.kind}:", user):
            await self.documents.remove(stored.key)

    async def remove_table(self, table_id: str) -> None:
        if found := await self.tables.load(table_id):
            await archive.remove_deals(self.documents, found.table)
            await self.documents.remove(table_key(table_id))

    async def move(self, old: int, new: int) -> None:
        for when in days_kept():
            if members := (await self._roster(when, old)).members:
                await self.enlist(when, new, members)
                await self.documents.remove(_roster_key(when, old))

    async def _change(
        self,
        model: type[S],
        key: str,
        change: Callable[[S], object],
        first_due: float | None = None,
    ) -> None:
        """Its expiry stays. One that is absent is made only if it is given one."""
        async with self.documents.lock(key):
            while document := await self.documents.load(model, key) or (first_due and model.model_validate({})):
                before = document.model_dump_json()
                change(document)
                due = document.due or first_due
                if document.model_dump_json() == before or await self.documents.save(key, document, due):
                    return

    def _expiry(self, when: date) -> float:
        return self.documents.time.now() + seconds_left(when) + DAYS_KEPT * DAY_SECONDS


def days_kept() -> list[date]:
    return [today() - timedelta(days) for days in range(DAYS_KEPT + 1)]


def _note(users: list[int], more: Iterable[int]) -> None:
    users += [each for each in more if each not in users]


def _try_key(when: date, user: int) -> str:
    return f"{DailyTry.kind}:{when}:{user}"


def _spent_key(day: Day, user: int) -> str:
    return f"{SpentTry.kind}:{day.keyed(user)}"


def _roster_key(when: date, group: int) -> str:
    return f"{DayRoster.kind}:{when}:{group}"
