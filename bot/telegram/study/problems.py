"""/solve and /puzzle. Handlers only check and store; all solving is in drafts, which are built in the background."""

import re
from functools import partial

from bot.display.i18n import _, language, speaking
from bot.runtime.workers import Lane
from bot.study import solving_limit
from bot.study.attempt import Attempt, TakenError
from bot.study.problems import DOUBLE_SECONDS, ForgottenError, Problems
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.card_buttons import NOTHING, marked
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study.screens import answers
from bot.telegram.study.screens.playing import scene_page
from bot.telegram.table.state import chat_state
from engine.cards import Card
from engine.errors import NotationError
from engine.problems import ProblemError, read_problem

_LAYOUT_SIGNS = re.compile(r"[♠♣♦♥♤♧♢♡]|\b(?:запад|восток|юг|west|east|south)\b|\b[звюwes]\s?:", re.IGNORECASE)


async def solve(request: Request) -> None:
    text = request.text or request.quoted
    request.reply(partial(_answer, request, text) if text else answers.example_page())


def looks_like_one(text: str) -> bool:
    return len(_LAYOUT_SIGNS.findall(text)) >= 3


async def pasted(request: Request, help_page: Page) -> None:
    """Text that neither is a problem nor looks like an attempt at one gets the help."""
    request.reply(partial(_answer, request, request.text, None if looks_like_one(request.text) else help_page))


async def puzzle(request: Request) -> None:
    async def draft() -> Page:
        return await _over_limit(request) or await _new_puzzle(request)

    request.reply(draft)


async def answer_pressed(request: Request) -> PopUp | None:
    solved_id, _colon, action = request.text.partition(":")
    if action == "example":
        return None if request.reply(partial(_answer, request, answers.example())) else too_fast()
    require(action in ("declarer", "defence"), Why.STALE)
    problems = _problems(request)
    try:
        attempt = await problems.fresh_attempt(solved_id, request.who.id, action == "declarer")
    except ForgottenError:
        return await _forgotten(request)
    if not attempt:
        with speaking(await request.own_language()):
            return PopUp(_("It is already open below."))
    if refusal := await _refuse_message(request):
        return refusal
    await problems.save(attempt)
    request.services.replies.queue(request.room, language(), partial(_scene, request, attempt.id))
    return None


async def pressed(request: Request) -> PopUp | None:
    name, token, action = (*request.text.split(":", 2), "", "")[:3]
    try:
        if action == "next":
            return await _next_puzzle(request, name)
        if action != NOTHING:
            await _move(request, name, token, action)
    except ForgottenError:
        return await _forgotten(request)
    except TakenError:
        with speaking(await request.own_language()):
            return PopUp(_("Someone else is playing this one. Start your own under the answer, or with /puzzle."))
    return None


async def _move(request: Request, name: str, token: str, action: str) -> None:
    def command(attempt: Attempt) -> None:
        attempt.take_over(request.who.id, request.services.documents.time.now())
        try:
            _act(attempt, action)
        except NotationError:
            raise RefusedError(Why.STALE) from None
        attempt.message = request.message

    problems, repaint = _problems(request), partial(_scene, request, name, request.on_photo)
    seen = await problems.attempt(name)
    if seen.message != request.message:
        await _require_own_message(request, seen)
    elif seen.token != token and request.services.replies.allows(request.room.id, request.who.id):
        request.edit(repaint)  # the edit that should have replaced this button may have been lost
    await problems.change(name, token, command)
    request.edit(repaint)


def _act(attempt: Attempt, action: str) -> None:
    match action.split():
        case ["back" | "again" as verb]:
            attempt.take_back(everything=verb == "again")
        case ["values" | "hide" as verb]:
            attempt.show_values(verb == "values")
        case ["pick" | "unpick" as verb, card] if not attempt.playout.position:
            attempt.require_turn()
            attempt.picks = tuple(marked(attempt.picks, attempt.playout.legal, Card.parse(card), verb == "pick"))
        case ["why", card]:
            attempt.move(f"play {card}")  # raises the rule that forbids this card
            raise RefusedError(Why.STALE)
        case _:
            attempt.move(action)


async def _require_own_message(request: Request, attempt: Attempt) -> None:
    """A client can put any data under any message, and the pressed one is about to be replaced."""
    table = await request.services.directory.table_at(request.room)
    is_table = table and chat_state(table).screen(request.room.id).message == request.message
    require(not is_table and (request.message or 0) > (attempt.message or 0), Why.STALE)


async def _next_puzzle(request: Request, name: str) -> PopUp | None:
    problems, now = _problems(request), request.services.documents.time.now()
    attempt = await problems.attempt(name)
    if not attempt.puzzle:
        raise RefusedError(Why.STALE)
    if now < attempt.next_asked + DOUBLE_SECONDS:
        with speaking(await request.own_language()):
            return PopUp(_("It is already open below."))
    if refusal := await _refuse_message(request):
        return refusal
    attempt.next_asked = now
    await problems.save(attempt)
    request.services.replies.queue(request.room, language(), partial(_new_puzzle, request))
    return None


async def _refuse_message(request: Request) -> PopUp | None:
    """Count a press that asks for one more problem in a message of its own; a pop-up if it is one too many."""
    with speaking(await request.own_language()):
        if not request.services.replies.allows(request.room.id, request.who.id):
            return too_fast()
        wait = await solving_limit.spend(request.services.documents, request.who.id)
        return PopUp(answers.limit_text(wait)) if wait else None


async def _forgotten(request: Request) -> PopUp:
    with speaking(await request.own_language()):
        return PopUp(_("I no longer keep this problem. Send /solve or /puzzle again."))


async def _answer(request: Request, text: str, otherwise: Page | None = None) -> Page:
    try:
        problem = await request.services.workers.run(Lane.SHORT_SEARCH, lambda: read_problem(text))
    except ProblemError as error:
        return otherwise or answers.fault_page(error)
    if refusal := await _over_limit(request):
        return refusal
    solved_id, found = await _problems(request).solve(problem)
    return await request.services.workers.run(Lane.SHORT_SEARCH, lambda: answers.answer_page(solved_id, found))


async def _new_puzzle(request: Request) -> Page:
    return await _scene(request, await _problems(request).deal_puzzle())


async def _scene(request: Request, name: str, drawn: bool = True) -> Page:
    scene = await _problems(request).scene(name)
    return await request.services.workers.run(Lane.SHORT_SEARCH, lambda: scene_page(scene, drawn))


async def _over_limit(request: Request) -> Page | None:
    wait = await solving_limit.spend(request.services.documents, request.who.id)
    return Page(answers.limit_text(wait)) if wait else None


def _problems(request: Request) -> Problems:
    return Problems(request.services.documents, request.services.workers, request.room.id)
