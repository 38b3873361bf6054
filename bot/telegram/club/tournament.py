"""/tournament, the buttons of its notice, and what a table's commands mean to a tournament."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.club.tournament import course
from bot.club.tournament.model import Tournament, address
from bot.dialogs.tournament import dialog
from bot.dialogs.tournament.access import tournaments_of
from bot.display.i18n import _, language, speaking
from bot.display.typed_sets import read_rules_in
from bot.tables import commands
from bot.tables.options import TypedOptions
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.request import PopUp, Request
from bot.telegram.study import dialogs
from bot.telegram.table.addressee import Contender, Nearness, Rival
from bot.telegram.table.live_messages import bring_hand

Serve = Callable[[Request, Tournament], Awaitable[None]]


async def tournament(request: Request) -> None:
    tournaments, found = tournaments_of(request.services.study), await _in_reach(request)
    if request.room.private:
        await dialogs.open_dialog(request, address(found.id) if found else "club")
    elif not (found and found.active):
        request.require_person()
        await tournaments.open(request.room, request.who, language(), await _typed_rules(request), request.update)
    elif request.text:
        change = partial(course.change_terms, user=request.who.id, choice=await _typed_rules(request))
        await tournaments.change(found.id, change, request.update)
    else:
        await _show(request, found)


async def _typed_rules(request: Request) -> TypedOptions:
    return await read_rules_in(request.services.documents, request.room, request.text, for_boards=True)


async def pressed(request: Request) -> PopUp:
    """A newcomer is entered at once, and then sent to press Start."""
    request.require_person()
    tournament_id, _colon, verb = request.text.partition(":")
    require(verb in ("join", "leave", "go"), Why.STALE)
    await dialog.act(dialogs.caller_of(request), f"{tournament_id}_{verb}")
    if verb == "join" and not (await request.services.directory.account(request.who.id)).started:
        return PopUp(url=request.services.study.link(address(tournament_id)))
    with speaking(await request.own_language()):
        return PopUp({"join": _("You are entered."), "leave": _("You are off the list.")}.get(verb))


async def _in_reach(request: Request) -> Tournament | None:
    """The group's latest. In private, the one at whose table he has last sat, until it is over."""
    tournaments = tournaments_of(request.services.study)
    if not request.room.private:
        found = await tournaments.latest(request.room.id)
        return found if found and found.stage != "cancelled" else None
    for each in reversed(await request.services.directory.tables_of(request.who.id)):
        if (own := each.table.duplicate) and own.billing.occasion == "tournament":
            found = await tournaments.load(own.billing.owner)
            return found if found and found.active else None
    return None


def _rival(
    serve: Serve, fits: Callable[[Tournament, int], bool], in_private: bool = False, ended: bool = False
) -> Rival:
    """Where the command `fits` no tournament, any open table has it first. In private, any other game of his has."""

    async def contend(request: Request) -> Contender | None:
        services, user = request.services, request.who.id
        if (request.room.private and not in_private) or not (found := await _in_reach(request)):
            return None
        if not (found.active or ended):
            return None
        changed = services.clock.wall(found.touched)
        if request.room.private:
            games = (each.table for each in await services.directory.attended_by(user) if each.table.active)
            if any(not table.duplicate or table.duplicate.billing.owner != found.id for table in games):
                return None
            nearness = Nearness.NAMED
        elif not found.active or not fits(found, user):
            nearness = Nearness.PAST
        elif request.replied_to and await _replies_to_notice(request, found):
            nearness = Nearness.NAMED
        else:
            nearness = Nearness.OWN if found.plays(user) else Nearness.OPEN
        return Contender(nearness, changed, lambda asked: serve(asked, found))

    return contend


async def _replies_to_notice(request: Request, found: Tournament) -> bool:
    post = await request.services.study.posts.find(address(found.id, "notice"))
    return bool(post and post.message == request.replied_to)


async def _act(request: Request, found: Tournament, verb: str) -> None:
    request.require_person()
    await dialog.act(dialogs.caller_of(request), f"{found.id}_{verb}")


async def _show(request: Request, found: Tournament) -> None:
    if found.stage != "lobby":
        await dialogs.open_dialog(request, address(found.id))
    elif request.may_post(request.room):
        await tournaments_of(request.services.study).change(
            found.id, partial(Tournament.reissue, anew=True), request.update
        )


def _own_table(request: Request, found: Tournament) -> str:
    require(found.rounds, Why.NOT_STARTED)
    if not (table := found.rounds[-1].table_of(found.entrant_of(request.who.id))):
        raise RefusedError(Why.NOT_ENTERED)
    return table.id


async def _join(request: Request, found: Tournament) -> None:
    if found.stage == "playing" and found.plays(request.who.id):
        await request.execute(_own_table(request, found), commands.ComeBack())
    else:
        await _act(request, found, "join")


async def _leave(request: Request, found: Tournament) -> None:
    await (
        dialogs.open_dialog(request, address(found.id, "withdraw")) if found.rounds else _act(request, found, "leave")
    )


async def _go(request: Request, found: Tournament) -> None:
    await _act(request, found, "go")


async def _stop(request: Request, found: Tournament) -> None:
    """Sign-ups are closed at once, as a lobby is."""
    if found.rounds:
        await dialogs.open_dialog(request, address(found.id, "stop"))
    else:
        await dialog.act(dialogs.caller_of(request), f"{found.id}_stop")


async def _hand(request: Request, found: Tournament) -> None:
    table_id = _own_table(request, found)
    if request.may_post(request.home):
        await bring_hand(request, table_id)


async def _export(request: Request, found: Tournament) -> None:
    raise RefusedError(Why.TOURNAMENT_RECORDS)


JOIN = _rival(_join, lambda found, user: found.stage == "lobby" and not found.plays(user))
LEAVE = _rival(_leave, Tournament.plays, in_private=True)
GO = _rival(_go, lambda found, user: found.stage == "lobby")
STOP = _rival(_stop, lambda found, user: True, in_private=True)
HAND = _rival(_hand, lambda found, user: found.stage == "playing" and found.plays(user))
TABLE = _rival(_show, lambda found, user: True)
PULKA = _rival(_show, lambda found, user: found.stage == "playing", ended=True)
EXPORT = _rival(_export, lambda found, user: False, ended=True)
