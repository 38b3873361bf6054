"""The buttons of a table's live messages."""

from contextlib import suppress

from bot.display.i18n import _, speaking
from bot.tables import actions, dealing, lobby, options
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Now, Table
from bot.telegram.club import handlers
from bot.telegram.request import PopUp, Request
from bot.telegram.table import slash_commands
from bot.telegram.table.screens.lobby import join_link
from engine.analysis.claims import claim_holds
from engine.deal.offers import claimed_result


async def pressed(request: Request) -> PopUp | None:
    table_id, token, action = (*request.text.split(":", 2), "", "")[:3]
    try:
        return await _act(request, table_id, token, action)
    except RefusedError as error:
        if error.why is Why.STALE:
            await _repaint(request, table_id)
        raise


async def _act(request: Request, table_id: str, token: str, action: str) -> PopUp | None:
    who, admin, proven = request.who, False, False
    match action.split():
        case ["nothing"]:
            return None
        case ["join"]:
            return await _join(request, await _load(request, table_id))
        case ["pulka"]:
            return await handlers.pulka_pressed(request, await _load(request, table_id))
        case ["cancel"]:
            admin = (await _load(request, table_id)).opener != who.id and await request.is_admin()
        case ["offer", *tricks]:
            proven = await _claim_holds(request, await _load(request, table_id), token, tricks)

    def command(table: Table, now: Now) -> None:
        _require_own_chat(request, table)
        require(table.stage != "cancelled", Why.NO_TABLE)
        for seat in table.seats:
            if seat.user == who.id and who.language and not seat.language_chosen:
                seat.language = who.language
        if table.game:
            _clear_late_copy(request, table)
            require(action.partition(" ")[0] not in ("go", "leave", "cancel", "set", "addbot", "dropbot"), Why.STARTED)
            actions.act(table, who.id, token, action, now, proven)
        else:
            _in_lobby(table, who.id, action, admin, now)

    table = await request.change(table_id, command)
    if action == "rematch" and actions.rematch_agreed(table):
        await request.services.directory.rematch(table, who, request.update)
    return None


def _in_lobby(table: Table, user: int, action: str, admin: bool, now: Now) -> None:
    # A computer's button names how many there were, so that a doubled press does not add two.
    computers = str(lobby.computers(table))
    match action.split():
        case ["go"]:
            lobby.require_seated(table, user)
            dealing.start(table, now)
        case ["leave"]:
            lobby.leave(table, user)
        case ["cancel"]:
            lobby.cancel(table, user, admin)
        case ["menu", *name]:
            lobby.open_menu(table, user, " ".join(name))
        case ["set", words]:
            lobby.choose(table, user, words)
            table.menu = "" if table.menu in ("convention", "target", "stake") else table.menu
        case ["addbot", level, count] if count == computers:
            lobby.add_computer(table, user, options.read_level(level))
        case ["dropbot", count] if count == computers:
            lobby.remove_computer(table, user)
        case _:
            raise RefusedError(Why.STALE)


async def _join(request: Request, table: Table) -> PopUp:
    request.require_person()
    require(request.room.chat == table.chat, Why.NOT_A_MEMBER)
    if table.stage == "lobby" and not (await request.services.directory.person(request.who.id)).started:
        return PopUp(url=join_link(request.services.bot_link, table.id))
    await slash_commands.sit_down(request, table)
    with speaking(await request.own_language()):
        return PopUp(_("You are at the table."))


async def _claim_holds(request: Request, table: Table, token: str, tricks: list[str]) -> bool:
    """Judged from the claimant's own view, so neither the verdict nor its delay says anything of hidden cards."""
    seat = table.seat_of(request.who.id)
    if seat is None or table.stage != "playing" or token != table.started.turn.token:
        return False
    view = table.deal.view(seat)
    claim = claimed_result(view.board, seat)
    return (
        claim is not None
        and list(map(str, claim)) == tricks
        and await request.services.thinker.run(lambda: claim_holds(view))
    )


async def _repaint(request: Request, table_id: str) -> None:
    """A stale press may mean that the screen shows something other than what was last sent to it."""
    chat = request.room.chat

    def forget(table: Table, now: Now) -> None:
        screen = table.screens.get(chat)
        require(screen and screen.digest and table.seat_of(request.who.id) is not None, Why.STALE)
        table.screen(chat).digest = ""
        _clear_late_copy(request, table)

    if request.services.outbox.allows(chat, request.who.id):
        with suppress(RefusedError):
            await request.services.tables.change(table_id, forget)


def _clear_late_copy(request: Request, table: Table) -> None:
    """A send that got no answer may have landed after all, below the live message."""
    screen = table.screens.get(request.room.chat) if request.room.private else None
    if screen and screen.message and request.message and request.message > screen.message:
        screen.trash.append(request.message)


async def _load(request: Request, table_id: str) -> Table:
    table = await request.services.tables.load(table_id)
    if not table:
        raise RefusedError(Why.NO_TABLE)
    _require_own_chat(request, table)
    return table


def _require_own_chat(request: Request, table: Table) -> None:
    """A table is reached from its own chat, or by one of its players."""
    require(request.room.chat == table.chat or table.seat_of(request.who.id) is not None, Why.NOT_SEATED)
