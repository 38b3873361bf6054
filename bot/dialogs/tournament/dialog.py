"""`tournament_ID` and what follows from it; `tournaments_GROUP` lists a group's, and opens a new one."""

from functools import partial

from bot.club.tournament import course
from bot.club.tournament.model import Tournament, address
from bot.club.tournament.standings import standings
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, ToTable
from bot.dialogs.groups import group_of
from bot.dialogs.tournament import boards, home, notices, words
from bot.dialogs.tournament.access import find, number_up_to, organises, tournaments_of
from bot.display.i18n import _, language
from bot.display.names import plain_names, shortened
from bot.display.options import deal_count
from bot.display.text import paragraphs
from bot.display.typed_sets import read_rules_in
from bot.tables.refusals import RefusedError, Why, require

_LISTED = 6
_USUAL_LENGTHS = (6, 9, 18)


async def _show(caller: Caller, text: str) -> Screen:
    tournament_id, *details = text.split("_")
    tournament = await find(caller, tournament_id)
    match details:
        case []:
            if caller.room.private and tournament.stage == "lobby" and tournament.plays(caller.who.id):
                # He may have come to press Start, as its notice asks of him.
                await tournaments_of(caller.study).change(tournament.id, Tournament.reissue)
            return await home.home(caller, tournament)
        case ["notice"]:
            return await notices.notice(caller, tournament)
        case ["round", number]:
            return notices.round_standings(tournament, number_up_to(number, len(tournament.played_rounds)))
        case ["boards", number]:
            return notices.round_boards(tournament, number_up_to(number, len(tournament.played_rounds)))
        case ["withdraw"]:
            return home.withdrawal(caller, tournament)
        case ["stop"]:
            return await home.ending(caller, tournament)
    raise RefusedError(Why.STALE)


async def act(caller: Caller, text: str) -> str | ToTable:
    tournament_id, *details = text.split("_")
    tournament, user = await find(caller, tournament_id), caller.who.id
    change = partial(tournaments_of(caller.study).change, tournament.id, request=caller.request)
    match details:
        case ["join"]:
            await change(partial(course.join, who=caller.who))
        case ["leave"]:
            await change(partial(course.leave_lobby, user=user))
        case ["go"]:
            await change(partial(course.start, user=user))
        case ["withdraw", asked]:
            require(asked == str(user), Why.NOT_YOUR_VOTE)
            await change(partial(course.withdraw, user=user))
        case ["stop"]:
            require(await organises(caller, tournament), Why.ORGANISER_ONLY)
            await change(course.end_early)
        case ["table"] if tournament.rounds and caller.room.private:
            if table := tournament.rounds[-1].table_of(tournament.entrant_of(user)):
                return ToTable(table.id)
        case _:
            raise RefusedError(Why.STALE)
    return address(tournament.id)


async def _show_across(caller: Caller, text: str) -> Screen:
    tournament_id, *details = text.split("_")
    tournament = await find(caller, tournament_id)
    if len(details) == 1:
        return await boards.record(caller, tournament, details[0])
    return boards.across(caller, tournament, details) if details else await home.home(caller, tournament)


async def _show_list(caller: Caller, text: str) -> Screen:
    word, _separator, page_word = text.partition("_")
    group, tournaments = await group_of(caller, word), tournaments_of(caller.study)
    require(not group.private, Why.NO_TOURNAMENT)
    numbered = list(enumerate(await tournaments.ids_in(group.id), 1))[::-1]
    pages, here = max(1, -(-len(numbered) // _LISTED)), f"tournaments_{group.id}"
    page = number_up_to(page_word or "1", pages)
    loaded = [(number, await tournaments.load(each)) for number, each in numbered[(page - 1) * _LISTED :][:_LISTED]]
    listed = [(number, each) for number, each in loaded if each and each.stage != "cancelled"]
    rows = [[Choice(f"{number}. {_label(each)}", go=address(each.id))] for number, each in listed]
    rows += [[Choice(_("Earlier") + " ›", go=f"{here}_{page + 1}")]] * (page < pages)
    may_open = page == 1 and not any(each.active for _number, each in listed)
    rows += [[Choice(f"+ {deal_count(count)}", do=f"{here}_deals={count}") for count in _USUAL_LENGTHS]] * may_open
    text = paragraphs(
        [
            _("Every table gets the same cards. Your score is your whists less the mean of your seat at all tables."),
            _("Open one with a button, or in the group: <code>/tournament sochi deals=9</code>") if may_open else None,
        ]
    )
    typed = Choice(_("Rules of a new tournament"), do=f"{here}_") if may_open else None
    return Screen("🏆 " + _("Tournaments"), text, rows, typed=typed)


def _label(tournament: Tournament) -> str:
    if tournament.active:
        return f"{_('Signing up') if tournament.stage == 'lobby' else _('In play')} · {words.terms_line(tournament)}"
    names, placings = plain_names(tournament.entrants), standings(tournament.entrants, tournament.played_rounds)
    winners = [f"🥇 {shortened(names[each.entrant])}" for each in placings if each.place == 1]
    return " · ".join((*winners[:2], words.terms_line(tournament)))


async def _open(caller: Caller, text: str) -> str:
    word, _separator, rules = text.partition("_")
    group = await group_of(caller, word)
    require(not group.private, Why.NO_TOURNAMENT)
    choice = await read_rules_in(caller.study.documents, group, rules, for_boards=True)
    return address(await tournaments_of(caller.study).open(group, caller.who, language(), choice, caller.request))


TOURNAMENT = Dialog(_show, act, in_groups=True)
ACROSS = Dialog(_show_across)
TOURNAMENTS = Dialog(_show_list, _open)
