"""What a practice is, what a lesson says at this moment, and how either has ended."""

from typing import NamedTuple

from bot.display import terms
from bot.display.boards import boards_headline
from bot.display.i18n import _
from bot.display.lessons import lesson_titles, lesson_words
from bot.display.options import convention_name, headline
from bot.display.table_label import labelled
from bot.display.text import lines
from bot.study.course import ADDRESS, COURSE, LAST_GAME
from bot.tables.view import GameView, TableView


class Teaching(NamedTuple):
    why: str  # or, after a slip, why not that
    do: str  # nothing while the others move


def lesson_of(view: TableView) -> str | None:
    return view.practice.lesson if view.practice else None


def on_a_sheet(view: TableView) -> bool:
    """Whether there is a score to show: in a game, and in the lesson about it."""
    key = lesson_of(view)
    return not view.practice or bool(key and COURSE[key].totals)


def table_headline(view: TableView) -> str:
    """A game's rules in brief, or what a practice has in their place."""
    if view.boards:
        return boards_headline(view, view.boards)
    if not view.practice:
        return labelled(view.number, headline(view.rules, view.tempo))
    if key := view.practice.lesson:
        place = _("Lesson {number} of {count}").format(number=list(COURSE).index(key) + 1, count=len(COURSE))
        return f"{place} · {lesson_titles()[key]}"
    kind = _("Practice with open cards") if view.practice.open else _("Practice")
    return f"{kind} · {convention_name(view.rules.convention)}"


def teaching(view: TableView) -> Teaching | None:
    if not (view.practice and (key := view.practice.lesson) and view.game and (deal := view.game.deal)):
        return None
    step, slip = lesson_words(key).steps[COURSE[key].decision_at(view.practice.step)], view.practice.slip
    why = f"✋ {step.objection(slip)}" if slip else f"🎓 {step.why}"
    return Teaching(_in_colour(why), _in_colour(step.do) if deal.cards.legal_moves and not deal.forced else "")


def _in_colour(text: str) -> str:
    for sign in terms.SIGNS:
        text = text.replace(sign[0], sign)
    return text


def way_on(view: TableView, game: GameView) -> tuple[str, str] | None:
    """After a lesson that was passed: the label and the dialog's action of what comes next."""
    if not (key := lesson_of(view)) or game.stopped:
        return None
    keys = [*COURSE, LAST_GAME]
    following = keys[keys.index(key) + 1]
    return (lesson_titles().get(following) or _("A short game")) + " ›", f"{ADDRESS}_{following}"


def way_back(view: TableView) -> str:
    return _("‹ Lessons") if lesson_of(view) else _("‹ Back")


def practice_verdict(view: TableView, game: GameView) -> str:
    """HTML, like the rest."""
    assert view.practice and view.seat is not None
    if game.stopped:
        return _("This practice is closed.")
    if view.practice.lesson:
        return lesson_words(view.practice.lesson).closing(game.totals.sheet)
    now, then = game.totals.balances(view.rules)[view.seat], view.practice.whists_in_game
    worth = "<b>" + _("For you this deal is worth {whists}.").format(whists=terms.whists(now, signed=True)) + "</b>"
    before = None if then is None else _("In the game: {whists}.").format(whists=terms.whists(then, signed=True))
    return lines(worth, before, _("It is off the sheet, and counts for nothing."))
