"""Opening a table, sitting down, leaving, starting and stopping."""

from bot.display.i18n import _
from bot.display.names import as_html
from bot.tables import absence, actions, dealing, lobby, options, votes
from bot.tables.model import DEFAULT_LEVEL
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Now, Table
from bot.telegram.about import screens
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.table import reach


async def new(request: Request) -> None:
    request.require_person()
    await request.services.directory.open(request.room, request.who, options.read(request.text), request.update)


async def start(request: Request) -> None:
    services, (verb, _separator, table_id) = request.services, request.text.partition("_")
    if not request.room.private:
        request.reply(screens.help_page(False, services.bot_link))
    elif verb == "join":
        await _join_by_link(request, await services.tables.load(table_id))
    elif verb == "hand" or any(
        table.stage == "playing" for table in await services.directory.tables_of(request.who.id)
    ):
        await reach.hand(request)
    else:
        request.reply(screens.welcome_page(services.bot_link))


async def _join_by_link(request: Request, table: Table | None) -> None:
    if not table or not table.active:
        raise RefusedError(Why.NO_TABLE)
    require(not table.private and await request.is_member(table.chat), Why.NOT_A_MEMBER)
    if table.seat_of(request.who.id) is None:
        await sit_down(request, table)
    if table.stage == "lobby":
        text = _("You are at the table in “{group}”. Your cards will come here when the game starts.")
        request.reply(Page(text.format(group=as_html(table.title))))


async def join(request: Request) -> None:
    request.require_person()
    await sit_down(request, await request.table())


async def sit_down(request: Request, table: Table) -> None:
    """Take a seat in a lobby, or one's own seat back in a game."""
    user = request.who.id
    if table.stage == "playing" and table.seat_of(user) is not None:
        await request.change(table.id, lambda table, now: actions.act(table, user, "", "back", now))
        return
    require(table.stage == "lobby", Why.STARTED if table.active else Why.NO_TABLE)
    seat = await request.services.directory.seat_for(request.who, table.id)
    await request.change(table.id, lambda table, now: lobby.join(table, seat))


async def leave(request: Request) -> None:
    def command(table: Table, now: Now) -> None:
        if table.stage == "lobby":
            lobby.leave(table, request.who.id)
        else:
            require(table.active, Why.NO_GAME)
            absence.leave(table, actions.require_seat(table, request.who.id))

    if (await request.change((await request.table()).id, command)).game:
        request.reply(Page(_("Your seat and your score stay yours. /join takes you back.")))


async def addbot(request: Request) -> None:
    level = options.read_level(request.text) if request.text else DEFAULT_LEVEL
    await request.change(
        (await request.table()).id, lambda table, now: lobby.add_computer(table, request.who.id, level)
    )


async def go(request: Request) -> None:
    found = await request.table()
    resumes = found.game and found.game.paused_at is not None
    admin = resumes and found.seat_of(request.who.id) is None and await request.is_admin()

    def command(table: Table, now: Now) -> None:
        require(table.active, Why.NO_TABLE)
        if resumes:
            require(admin or table.seat_of(request.who.id) is not None, Why.NOT_SEATED)
            absence.resume(table, now)
        else:
            lobby.require_seated(table, request.who.id)
            dealing.start(table, now)

    await request.change(found.id, command)


async def pause(request: Request) -> None:
    await request.change(
        (await request.table()).id, lambda table, now: actions.act(table, request.who.id, "", "pause", now)
    )


async def stop(request: Request) -> None:
    """Close a lobby, propose to settle, or, for an admin, close a game that has been abandoned."""
    user, found, clock = request.who.id, await request.table(), request.services.tables.now()
    require(found.active, Why.NO_GAME)
    if found.stage == "lobby":
        may_matter = user != found.opener
    else:
        may_matter = found.seat_of(user) is None or absence.abandoned(found, clock)
    admin = may_matter and await request.is_admin()
    may_repost = request.services.outbox.allows(found.chat, user)

    def command(table: Table, now: Now) -> None:
        seat = table.seat_of(user)
        if table.stage == "lobby":
            lobby.cancel(table, user, admin)
        elif admin and table.active and (seat is None or _others_absent(table, seat, now)):
            votes.close_as_admin(table, now)
        else:
            actions.act(table, user, "", "stop now", now)
            # The question is for the whole group, which may have talked the live message out of sight.
            if not table.private and any(vote.opened == now.time for vote in table.started.votes) and may_repost:
                table.screen(table.chat).bring_down()

    await request.change(found.id, command)


def _others_absent(table: Table, seat: int, now: Now) -> bool:
    """An admin who plays cannot use his rights to void a contract of his own."""
    return absence.abandoned(table, now) and not absence.absent(table, seat, now) and table.deal.board.declarer != seat
