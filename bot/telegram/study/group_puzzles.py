"""Posting a puzzle in a group, letting its members in, and keeping its list of solvers up to date."""

from collections.abc import Iterator
from functools import partial

from bot.display.i18n import language, speaking
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.runtime.workers import Lane
from bot.study.attempts import DOUBLE_SECONDS
from bot.study.group_puzzle import Entrant, GroupPuzzle, change_group_puzzle
from bot.study.puzzles import Puzzles
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.outbound.failures import DeliveryError, Failure, Remedy
from bot.telegram.outbound.send_budget import Ticket
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services, too_fast
from bot.telegram.study.screens.group_puzzle import group_puzzle_page

_BUDGET_SHARE = 5  # a puzzle's edits take at most a fifth of its group's budget, which a game may need


def post(request: Request) -> bool:
    """False if the person asks too often."""

    async def draft() -> Page:
        return await _page(request.services, await _puzzles(request).deal_for_group(request.room, language()))

    return request.reply(draft)


async def pressed(request: Request) -> PopUp | None:
    """A press in the group proves that he is a member, which a link would not."""
    (name, _colon, action), who = request.text.partition(":"), request.who
    now = request.services.documents.time.now()
    require(action in ("try", "next"), Why.STALE)
    request.require_person()

    def note(posted: GroupPuzzle) -> None:
        require(request.room.id in (posted.room.id, posted.moved_from), Why.PROBLEM_FORGOTTEN)
        if action == "next":
            require(now >= posted.next_asked + DOUBLE_SECONDS, Why.PROBLEM_OPEN)
            posted.next_asked = now
            return
        posted.enter(Entrant(user=who.id, name=who.name, surname=who.surname))
        if not posted.message and request.room.id == posted.room.id:
            posted.message, posted.drawn = request.message, request.on_photo

    posted = await change_group_puzzle(request.services.documents, name, note)
    if action == "next":
        return None if post(request) else too_fast()
    if not posted:
        raise RefusedError(Why.PROBLEM_FORGOTTEN)
    # The link takes him to the private chat, and serves one who has never started the bot.
    return PopUp(url=request.services.study.link(f"play_{await _puzzles(request).join(posted)}"))


class GroupPuzzlePlanner(Planner[GroupPuzzle]):
    """Edits wait for a pause, so that solvers who finish close together share one."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def jobs(self, document: GroupPuzzle) -> Iterator[Job[GroupPuzzle]]:
        if _is_behind(document) and self._services.clock.now() >= document.quiet_until:
            yield Job("solvers", partial(self._show, document.room.id))

    def next_wake(self, document: GroupPuzzle) -> float | None:
        waits = _is_behind(document) and self._services.clock.now() < document.quiet_until
        return document.quiet_until if waits else None

    def expires_at(self, document: GroupPuzzle) -> float:
        return document.until - self._services.clock.wall(0)

    async def _show(self, chat: int, begin: Begin[GroupPuzzle]) -> Result[GroupPuzzle] | None:
        services = self._services
        await services.send_budget.turn(Ticket(chat))
        if not (posted := await begin()):
            return None
        with speaking(posted.language):
            page = await _page(services, posted)
        pause = _BUDGET_SHARE * services.send_budget.interval(chat)
        changes: dict[str, object] = {"shown": [each.user for each in posted.solvers]}
        try:
            if posted.message:
                await services.sender.edit(chat, posted.message, page)
            else:
                changes["message"] = await services.sender.send(posted.room, page)
        except DeliveryError as error:
            if error.remedy is Remedy.FOLLOW_GROUP and error.new_chat:
                changes = {"room": Room(error.new_chat), "moved_from": chat, "message": None}
            elif error.failure is Failure.NO_MEDIA and posted.drawn:
                changes = {"drawn": False, "message": None}
            elif error.failure in (Failure.FLOOD, Failure.UNSURE):
                changes = {}  # tried again after the pause; any other refusal waits for the next solver
        changes["quiet_until"] = services.clock.now() + pause

        def note(document: GroupPuzzle) -> None:
            for field, value in changes.items():
                setattr(document, field, value)

        return note


def _is_behind(posted: GroupPuzzle) -> bool:
    return posted.shown != [each.user for each in posted.solvers]


async def _page(services: Services, posted: GroupPuzzle) -> Page:
    return await services.workers.run(Lane.DRAWING, partial(group_puzzle_page, posted))


def _puzzles(request: Request) -> Puzzles:
    return Puzzles(request.services.documents, request.services.workers, request.who.id)
