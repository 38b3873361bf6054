"""/puzzle, and the buttons that the release left under answers and attempts. The screens are dialogs."""

from bot.dialogs.playing.dialog import side_action
from bot.display.card_buttons import NOTHING
from bot.runtime.workers import Lane
from bot.study.problems import Solved
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.request import PopUp, Request, too_fast
from bot.telegram.study import dialogs, group_puzzles
from engine.problems import read_problem


async def puzzle(request: Request) -> None:
    if request.room.private:
        await dialogs.open_dialog(request, "puzzle")
    else:
        group_puzzles.post(request)


async def side_pressed(request: Request) -> PopUp | None:
    """`s:ID:declarer` or `s:ID:defence`."""
    services, (name, _colon, side) = request.services, request.text.partition(":")
    require(side in ("declarer", "defence") and name.isascii() and name.isalnum(), Why.STALE)
    solved = await services.documents.load(Solved, f"{Solved.kind}:{name}")
    if not solved or solved.chat != request.room.id:
        raise RefusedError(Why.PROBLEM_FORGOTTEN)
    problem = await services.workers.run(Lane.SHORT_SEARCH, lambda: read_problem(solved.text))
    return await dialogs.do(request, side_action(problem, side), anew=True)


async def pressed(request: Request) -> PopUp | None:
    """`p:ID:TOKEN:ACTION`."""
    name, token, action = (*request.text.split(":", 2), "", "")[:3]
    if action == NOTHING:
        return None
    if action == "next" and not request.room.private:
        return None if group_puzzles.post(request) else too_fast()
    return await dialogs.do(request, f"play_{name}_{token}:{action}")
