"""/puzzle, and playing a problem out. Handlers only check and store; all solving is in the background."""

from functools import partial

from bot.display.i18n import _, language, speaking
from bot.runtime.workers import Lane
from bot.study import solving_limit
from bot.study.attempt import Attempt, TakenError
from bot.study.attempts import DOUBLE_SECONDS, Attempts
from bot.study.problems import ForgottenError
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.card_buttons import NOTHING, marked
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study.screens import answers
from bot.telegram.study.screens.playing import scene_page
from bot.telegram.table.state import chat_state
from engine.cards import Card
from engine.errors import NotationError


async def puzzle(request: Request) -> None:
    async def draft() -> Page:
        return await _over_limit(request) or await _new_puzzle(request)

    request.reply(draft)


async def side_pressed(request: Request) -> PopUp | None:
    solved_id, _colon, action = request.text.partition(":")
    require(action in ("declarer", "defence"), Why.STALE)
    attempts = _attempts(request)
    try:
        attempt = await attempts.fresh_attempt(solved_id, request.who.id, action == "declarer")
    except ForgottenError:
        return await _forgotten(request)
    if not attempt:
        with speaking(await request.own_language()):
            return PopUp(_("It is already open below."))
    if refusal := await _refuse_message(request):
        return refusal
    await attempts.save(attempt)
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

    attempts, repaint = _attempts(request), partial(_scene, request, name, request.on_photo)
    seen = await attempts.attempt(name)
    if seen.message != request.message:
        await _require_own_message(request, seen)
    elif seen.token != token and request.services.replies.allows(request.room.id, request.who.id):
        request.edit(repaint)  # the edit that should have replaced this button may have been lost
    await attempts.change(name, token, command)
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
    attempts, now = _attempts(request), request.services.documents.time.now()
    attempt = await attempts.attempt(name)
    if not attempt.puzzle:
        raise RefusedError(Why.STALE)
    if now < attempt.next_asked + DOUBLE_SECONDS:
        with speaking(await request.own_language()):
            return PopUp(_("It is already open below."))
    if refusal := await _refuse_message(request):
        return refusal
    attempt.next_asked = now
    await attempts.save(attempt)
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


async def _new_puzzle(request: Request) -> Page:
    return await _scene(request, await _attempts(request).deal_puzzle())


async def _scene(request: Request, name: str, drawn: bool = True) -> Page:
    scene = await _attempts(request).scene(name)
    return await request.services.workers.run(Lane.SHORT_SEARCH, lambda: scene_page(scene, drawn))


async def _over_limit(request: Request) -> Page | None:
    wait = await solving_limit.spend(request.services.documents, request.who.id)
    return Page(answers.limit_text(wait)) if wait else None


def _attempts(request: Request) -> Attempts:
    return Attempts(request.services.documents, request.services.workers, request.room.id)
