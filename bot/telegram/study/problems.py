"""/solve. Handlers only check and store; all solving is in drafts, which are built in the background."""

from functools import partial

from bot.runtime.workers import Lane
from bot.study import solving_limit
from bot.study.problems import Problems
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study import playing
from bot.telegram.study.screens import answers
from engine.problems import ProblemError, looks_like_problem, read_problem


async def solve(request: Request) -> None:
    text = request.text or request.quoted
    request.reply(partial(_answer, request, text) if text else answers.example_page())


async def pasted(request: Request, help_page: Page) -> None:
    """Text that neither is a problem nor looks like an attempt at one gets the help."""
    request.reply(partial(_answer, request, request.text, None if looks_like_problem(request.text) else help_page))


async def answer_pressed(request: Request) -> PopUp | None:
    if request.text.partition(":")[2] == "example":
        return None if request.reply(partial(_answer, request, answers.example())) else too_fast()
    return await playing.side_pressed(request)


async def _answer(request: Request, text: str, otherwise: Page | None = None) -> Page:
    try:
        problem = await request.services.workers.run(Lane.SHORT_SEARCH, lambda: read_problem(text))
    except ProblemError as error:
        return otherwise or answers.fault_page(error)
    if refusal := await _over_limit(request):
        return refusal
    solved_id, found = await _problems(request).solve(problem)
    return await request.services.workers.run(Lane.SHORT_SEARCH, lambda: answers.answer_page(solved_id, found))


async def _over_limit(request: Request) -> Page | None:
    wait = await solving_limit.spend(request.services.documents, request.who.id)
    return Page(answers.limit_text(wait)) if wait else None


def _problems(request: Request) -> Problems:
    return Problems(request.services.documents, request.services.workers, request.room.id)
