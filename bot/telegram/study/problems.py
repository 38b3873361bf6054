"""/solve, and typed text that may be a problem or a part of one. The screens are dialogs."""

from functools import partial

from bot.dialogs.build.dialog import drafts_of, take_words
from bot.dialogs.build.screens import example, fault_screen
from bot.dialogs.problem import answer_address, answer_screen
from bot.dialogs.tournament.access import tournaments_of
from bot.runtime.workers import Lane
from bot.tables.document import TableDocument
from bot.telegram.dialog_pages import dialog_page, page_of
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request
from bot.telegram.study import dialogs, playing
from bot.telegram.table.state import chat_state
from engine.problems import Problem, ProblemError, looks_like_problem, read_problem

_LISTENING_SECONDS = 600  # for so long after a draft last changed, a player's short remark may be an answer


async def solve(request: Request) -> None:
    """Alone, or in reply to a message that holds no problem, it opens the constructor."""
    text = request.text or request.quoted
    if not request.from_person:
        await _solve_for_nobody(request, text)
        return
    if not request.text:
        await drafts_of(dialogs.caller_of(request)).reopen()
    if not (text and await _take(request, text, meant=bool(request.text) or looks_like_problem(text))):
        await dialogs.open_dialog(request, "build")


async def heard(request: Request) -> bool:
    """Whether text in private, or a reply to the bot in a group, was for the solver. Talk and rules are not."""
    services, room = request.services, request.room
    meant = looks_like_problem(request.text)
    if room.private and meant:
        return await _take(request, request.text, meant=True)
    if request.text.startswith("/") or not request.from_person:
        return False
    draft = await drafts_of(dialogs.caller_of(request)).load()
    if draft.closed:
        return False
    found = (
        await services.directory.tables_of(request.who.id) if room.private else await services.directory.tables_at(room)
    )
    tables = [each for each in found if each.table.active]
    if any(_replies_to(request, each) for each in tables):
        return False
    wary = bool(tables) or not room.private
    if wary and not request.replied_to and services.documents.time.now() > draft.touched + _LISTENING_SECONDS:
        return False
    return await _take(request, request.text, meant=meant, wary=wary and not meant)


async def pasted(request: Request) -> bool:
    """Whether private text that nothing else has taken is a whole problem after all."""
    try:
        await _solve_whole(request, request.text)
    except ProblemError:
        return False
    return True


async def answer_pressed(request: Request) -> PopUp | None:
    """The buttons that the release left under its example and its answers."""
    if request.text.partition(":")[2] == "example":
        return await dialogs.go(request, answer_address(read_problem(example())), anew=True)
    return await playing.side_pressed(request)


def _replies_to(request: Request, document: TableDocument) -> bool:
    return request.replied_to is not None and chat_state(document).screen(request.room.id).message == request.replied_to


async def _take(request: Request, text: str, *, meant: bool, wary: bool = False) -> bool:
    try:
        found = await take_words(dialogs.caller_of(request), text, meant=meant, wary=wary)
    except ProblemError as error:
        _complain(request, error)
        return True
    if isinstance(found, Problem):
        request.reply(partial(_answer, request, found))
    elif found:
        await dialogs.open_dialog(request, found)
    return found is not None


async def _solve_for_nobody(request: Request, text: str) -> None:
    """An anonymous admin or a channel has no draft, and while the group plays may be any of its players."""
    tables = await request.services.directory.tables_at(request.room)
    tournament = await tournaments_of(request.services.study).latest(request.room.id)
    in_tournament = tournament and tournament.stage == "playing"
    if in_tournament or any(each.table.current and not each.table.casual for each in tables):
        request.require_person()
    if not text:
        await dialogs.open_dialog(request, "build_help")
        return
    try:
        await _solve_whole(request, text)
    except ProblemError as error:
        _complain(request, error)


async def _solve_whole(request: Request, text: str) -> None:
    problem = await request.services.workers.run(Lane.SHORT_SEARCH, partial(read_problem, text))
    request.reply(partial(_answer, request, problem))


def _complain(request: Request, error: ProblemError) -> None:
    request.reply(dialog_page(fault_screen(error), None))


async def _answer(request: Request, problem: Problem) -> Page:
    return await page_of(request.services.workers, await answer_screen(dialogs.caller_of(request), problem))
