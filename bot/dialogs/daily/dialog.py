"""The dialog `daily`. A DAY is `today` or a date; the action `daily_play` leads to today's table.

daily[_DAY]                         one's own result; in a group, its members'
daily_DAY_GROUP                     a group's members'
daily_DAY_deal_N[_FROM]             one deal at all tables
daily_DAY_moves_N_TABLE             and at one, move by move
"""

import asyncio
import re
from datetime import date

from bot.club.daily.days import Days, days_kept
from bot.club.daily.model import BOARDS, SEAT, DailyTry, Day, today
from bot.dialogs.daily import deals, standings
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, Study, ToTable
from bot.dialogs.groups import group_of, present_id
from bot.display.i18n import _
from bot.display.text import paragraphs
from bot.tables.duplicate import finished_view
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require

_BOARD_NUMBERS = [str(number + 1) for number in range(BOARDS)]


def days_of(study: Study) -> Days:
    return Days(study.documents, study.tables, study.seating)


async def _show(caller: Caller, words: str) -> Screen:
    word, *rest = words.split("_")
    when, days = _day_named(word), days_of(caller.study)
    match rest:
        case [] if caller.room.private:
            return await _own(caller, when)
        case [] | [_]:
            return await _group(caller, when, await group_of(caller, "".join(rest)))
        case ["deal", number, *page] if number in _BOARD_NUMBERS and re.fullmatch("[0-9]{0,4}", "".join(page)):
            day = await _opened(caller, when)
            return deals.deal_screen(when, day, int(number) - 1, await _rivals(caller, when, day), int(*page))
        case ["moves", number, table_id] if number in _BOARD_NUMBERS:
            day, index = await _opened(caller, when), int(number) - 1
            rival = next((each for each in await _rivals(caller, when, day) if each.table == table_id), None)
            if rival and (found := await days.tables.load(rival.table)):
                return deals.moves_screen(when, day, index, rival, finished_view(found.table, index, SEAT))
    raise RefusedError(Why.STALE)


def _day_named(word: str) -> date:
    kept = {str(when): when for when in days_kept()}
    require(word in ("", "today", *kept), Why.STALE)
    return kept.get(word) or today()


async def _may_see(caller: Caller, when: date, own: DailyTry | None) -> bool:
    """Only one who has nothing left to play of them. A try may run on for a while after its day."""
    if when == today() or (own and own.results):
        return bool(own and own.results)
    found = own and await caller.study.tables.load(own.table)
    return not (found and found.table.active)


async def _opened(caller: Caller, when: date) -> Day:
    days = days_of(caller.study)
    require(caller.room.private, Why.STALE)
    require(await _may_see(caller, when, await days.try_of(when, caller.who.id)), Why.BOARDS_SEALED)
    if not (day := await days.day(when)):
        raise RefusedError(Why.STALE)
    return day


async def _own(caller: Caller, when: date) -> Screen:
    days, user = days_of(caller.study), caller.who.id
    day, own = await days.day(when), await days.try_of(when, user)
    rows: list[list[Choice]] = []
    if day and await _may_see(caller, when, own):
        text = deals.own_results(day, own.results) if own and own.results else _("You did not play these deals.")
        rows.append(deals.deal_buttons(when, day, anew=True))
        found = own and await days.tables.load(own.table)
        if found and found.table.duplicate and not found.table.duplicate.sealed:
            rows.append([Choice("🎯 " + _("My mistakes"), go=f"costly_{found.table.id}", anew=True)])
        elif found:
            text = paragraphs(
                [text, _("The computer's review of your mistakes opens an hour after the day has turned.")]
            )
    elif own or (when == today() and not (day and await days.spent(day, user))):
        text = standings.invitation()
        rows.append([Choice(_("Play on") if own else _("Play the deals"), do=f"daily_play_{when}", style="primary")])
    else:
        text = _("You have had today's try.") if day else _("Nobody played these deals.")
    groups = await _groups(caller)
    rows += ([Choice(f"🏆 {name or _('The club')}", go=f"daily_{when}_{group}")] for group, name in groups.items())
    return Screen(
        standings.title(when), paragraphs([text, standings.turning(when)]), [*rows, standings.other_days(when)]
    )


async def _group(caller: Caller, when: date, group: Room) -> Screen:
    require(not group.private, Why.STALE)
    days = days_of(caller.study)
    if await days.try_of(when, caller.who.id):
        await days.enlist(when, group.id, [caller.who.id])
    address = f"daily_{when}" if when < today() else "daily"
    way = Choice(_("‹ My result"), go=address)
    if not caller.room.private:
        label = _("See the deals") if when < today() else _("Play the deals")
        way = Choice(label, url=caller.study.link(address), style="primary")
    return standings.group_screen(when, await days.day(when), await days.tries_in(when, group.id), group.id, way)


async def _groups(caller: Caller) -> dict[int, str]:
    known = (await caller.study.directory.account(caller.who.id)).groups
    return {await present_id(caller.study.documents, group): name for group, name in reversed(known.items())}


async def _rivals(caller: Caller, when: date, day: Day) -> list[deals.Rival]:
    """He, the computer, and the members of his groups. Strangers are never named."""
    days, user = days_of(caller.study), caller.who.id
    known = {user: own} if (own := await days.try_of(when, user)) else {}
    for group in await _groups(caller):
        members = {each.user: each for each in await days.tries_in(when, group)}
        if user in members or (members and await caller.is_member(Room(group))):
            known |= members
    tries = [each for each in known.values() if each.results]
    people = (
        deals.Rival(name, each.table, each.results) for name, each in zip(standings.names_of(tries), tries, strict=True)
    )
    return [
        *people,
        *([deals.Rival(standings.computer_name(), day.computers_table, day.computers)] if day.computers else []),
    ]


async def _do(caller: Caller, words: str) -> str | ToTable:
    verb, _separator, word = words.partition("_")
    require(verb == "play" and caller.room.private, Why.STALE)
    when, days, user = _day_named(word), days_of(caller.study), caller.who.id
    # A button from an earlier day goes on with what was begun then, or else leads to today's.
    if when < today() and await _may_see(caller, when, await days.try_of(when, user)):
        return "daily"
    is_new = not await days.try_of(when, user)
    if not (own := await days.sit_down(when, caller.who)) or own.results:
        return f"daily_{when}"
    groups = [*await _groups(caller)] if is_new else []
    for group, member in zip(
        groups, await asyncio.gather(*(caller.is_member(Room(each)) for each in groups)), strict=True
    ):
        if member or (member is None and await caller.study.directory.proven_member(user, group)):
            await days.enlist(when, group, [user])
    return ToTable(own.table)


DAILY = Dialog(_show, _do, in_groups=True)
