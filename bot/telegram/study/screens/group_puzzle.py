"""A group's puzzle, which shows no try: only who has solved it."""

from dataclasses import replace

from bot.dialogs.playing.parts import grade_text, layout_of, screen, task_text, title
from bot.display.i18n import _
from bot.display.names import as_html, plain_names, shortened
from bot.display.pictures import draw_layout
from bot.display.text import lines, paragraphs
from bot.study.group_puzzle import GroupPuzzle
from bot.telegram.dialog_pages import dialog_page
from bot.telegram.page import Button, Page
from engine.problems import Playout, Puzzle

_NAMED = 20  # more would not fit a picture's caption


def group_puzzle_page(posted: GroupPuzzle) -> Page:
    start = Playout.resume(posted.text)
    task = f"{grade_text(posted.grade)} {task_text(Puzzle(start.problem, posted.declarer, posted.goal))}"
    text = paragraphs([lines(task, _("Everyone has a try of his own, in our private chat.")), _solvers(posted)])
    layout = layout_of(start)
    page = dialog_page(
        screen(title(start.problem, True), layout, text, []), draw_layout(layout) if posted.drawn else None
    )
    buttons = [
        Button(_("Solve it"), f"z:{posted.id}:try", style="primary"),
        Button(_("Next puzzle ›"), f"z:{posted.id}:next"),
    ]
    return replace(page, rows=[buttons])


def _solvers(posted: GroupPuzzle) -> str | None:
    if not (solvers := posted.solvers):
        return None
    names = ", ".join(as_html(shortened(name)) for name in plain_names(solvers[:_NAMED]))
    more = f" +{len(solvers) - _NAMED}" if len(solvers) > _NAMED else ""
    return _("✅ At the first try: {names}").format(names=names + more)
