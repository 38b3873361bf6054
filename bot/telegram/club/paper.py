"""/score, /write and /undo, replies to a sheet, and the commands that a sheet shares with tables."""

import re
from collections.abc import Callable
from functools import partial

from bot.club.paper import people, writing
from bot.club.paper.course import course_of
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.model import PaperSheet
from bot.club.paper.notes import Halt
from bot.club.paper.reading import looks_like_line
from bot.dialogs.paper import dialog, shelf
from bot.dialogs.paper.desk import SIGN, address_of, sheets_of
from bot.display.i18n import _, language
from bot.telegram.page import Page
from bot.telegram.request import Request
from bot.telegram.study.dialogs import caller_of, page_at
from bot.telegram.table.addressee import Contender, Nearness

_TITLE = re.compile(rf"{SIGN}\D{{1,12}}(\d+)")
_FRESH_SECONDS = 24 * 3600  # for which a settled sheet is changed without being named


async def score(request: Request) -> None:
    """Alone it brings the sender's open sheet down, or lists the chat's."""
    if request.text:
        request.require_person()
        await _answer(request, await shelf.open_sheet(caller_of(request), request.room, request.text))
    elif (found := await _nearest(request)) and found[0] >= Nearness.OWN:
        _show(request, found[1])
    else:
        request.reply(partial(page_at, request, f"{shelf.NAME}_{'' if request.room.private else request.room.id}"))


async def write(request: Request) -> None:
    sheet = await _meant(request)
    if request.text:
        await _write(request, sheet)
    else:
        _show(request, sheet, "help")


async def undo(request: Request) -> None:
    """A settlement that someone has confirmed is not reopened without a question."""
    sheet = await _meant(request)
    if any(column.confirmed == sheet.version for column in sheet.columns):
        demand(people.may_write(sheet, request.who), Slip.NOT_A_WRITER)
        _show(request, sheet, "undo")
    else:
        await _answer(request, await _change(request, sheet, writing.undo))


async def heard(request: Request) -> bool:
    """Whether text in private, or a reply to the bot in a group, was a line. Talk is not, even under a sheet."""
    if request.text.startswith("/") or not (found := await _nearest(request)):
        return False
    (nearness, sheet), text = found, writing.without_number(request.text.strip())
    named = nearness is Nearness.NAMED
    if nearness < Nearness.OWN or not (named or sheet.room.id == request.room.id):
        return False
    if not (looks_like_line(text, sheet.names) or (named and (request.room.private or _has_terms(text)))):
        return False
    await _write(request, await _meant(request))
    return True


def _has_terms(text: str) -> bool:
    """A line with a misspelt name is still owed its answer."""
    return bool(
        re.search(r"вист|пас|мизер|гор[уа]|whist|pass|mis[eè]re|mountain", text.lower()) and re.search(r"\d", text)
    )


async def pulka(request: Request) -> Contender | None:
    return await _contender(request, "pulka")


async def export(request: Request) -> Contender | None:
    return await _contender(request, "record")


async def stop(request: Request) -> Contender | None:
    found = await _nearest(request)
    return Contender(found[0], found[1].touched, _stop) if found else None


async def _stop(request: Request) -> None:
    """It needs no vote: /undo reopens the sheet, and it counts for nobody who does not confirm it."""
    sheet = await _meant(request, changing=False)
    if course_of(sheet).going:
        demand(people.may_write(sheet, request.who), Slip.NOT_A_WRITER)
        if await sheets_of(request.services.study).discard(sheet):
            request.reply(Page(_("The sheet was blank, so I have thrown it away.")))
            return
        sheet = await _change(request, sheet, lambda found, by: writing.write(found, Halt(), by))
    await _answer(request, sheet, "pulka")


async def _contender(request: Request, page: str) -> Contender | None:
    if not (found := await _nearest(request)):
        return None

    async def serve(asked: Request) -> None:
        _show(asked, found[1], page)

    return Contender(found[0], found[1].touched, serve)


async def _ranked(request: Request) -> list[tuple[Nearness, PaperSheet]]:
    """The nearest first: of those that are as near, his own, this chat's, and the latest."""
    title = _TITLE.match(request.quoted)

    def nearness(sheet: PaperSheet) -> Nearness:
        if title and int(title[1]) == sheet.number:
            return Nearness.NAMED
        if not course_of(sheet).going:
            return Nearness.PAST
        return Nearness.OWN if people.may_write(sheet, request.who) else Nearness.OPEN

    def rank(found: tuple[Nearness, PaperSheet]) -> tuple[object, ...]:
        return found[0], people.may_write(found[1], request.who), found[1].touched

    sheets, room = await sheets_of(request.services.study).at_hand(request.room.id), request.room
    here = (sheet for sheet in sheets if room.private or sheet.room.topic == room.topic)
    return sorted(((nearness(sheet), sheet) for sheet in here), key=rank, reverse=True)


async def _nearest(request: Request) -> tuple[Nearness, PaperSheet] | None:
    return next(iter(await _ranked(request)), None)


async def _meant(request: Request, changing: bool = True) -> PaperSheet:
    """For a command that writes. Between two open sheets nothing is guessed, but the one on which he plays is his."""
    if not (ranked := await _ranked(request)):
        raise PaperError(Slip.NO_SHEET)
    nearest, sheets = ranked[0][0], [sheet for nearness, sheet in ranked if nearness is ranked[0][0]]
    demand(nearest is Nearness.NAMED or not _TITLE.match(request.quoted), Slip.NO_SHEET)
    if changing and nearest is Nearness.PAST and not sheets[0].online:
        # Or an /undo that was meant for a card would reopen last month's game.
        fresh = request.services.documents.time.now() - sheets[0].touched < _FRESH_SECONDS
        playing = any(each.table.active for each in await request.services.directory.games_of(request.who.id))
        demand(fresh and not playing, Slip.PUT_AWAY, number=sheets[0].number)
    if nearest >= Nearness.OWN:
        for closer in (
            lambda sheet: course_of(sheet).going,
            lambda sheet: sheet.room.id == request.room.id,
            lambda sheet: sheet.seat_of(request.who.id) is not None,
        ):
            sheets = [*filter(closer, sheets)] or sheets
        demand(len(sheets) == 1, Slip.WHICH_SHEET)
    return sheets[0]


async def _write(request: Request, sheet: PaperSheet) -> None:
    changed = await _change(request, sheet, lambda found, by: writing.write_text(found, request.text, by))
    await _answer(request, changed)
    if course_of(changed).settled and not course_of(sheet).settled:
        await _answer(request, changed, "pulka")


async def _change(request: Request, sheet: PaperSheet, make: Callable[[PaperSheet, int], object]) -> PaperSheet:
    request.require_person()
    return await dialog.change(caller_of(request), sheet, lambda found: make(found, people.writer(found, request.who)))


async def _answer(request: Request, sheet: PaperSheet, page: str = "") -> None:
    """What is written must be seen to be, or it will be typed again. Past his share of replies, a post shows it."""
    services, room = request.services, request.room
    if services.replies.allows(room.id, request.who.id) or room.id != sheet.room.id:
        services.replies.queue(room, language(), partial(page_at, request, address_of(sheet, page)))
    else:
        await dialog.post(caller_of(request), sheet, anew=True)


def _show(request: Request, sheet: PaperSheet, page: str = "") -> None:
    request.reply(partial(page_at, request, address_of(sheet, page)))
