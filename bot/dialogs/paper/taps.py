"""Entering a line by taps. A button carries all the answers so far, so two people's taps can never mix."""

from collections.abc import Sequence

from bot.club.paper import questions
from bot.club.paper.course import Course
from bot.club.paper.faults import Slip, demand
from bot.club.paper.notes import Note
from bot.club.paper.questions import TapQuestion, calls_of, game_of, next_step
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.paper.desk import Desk
from bot.display import terms
from bot.display.i18n import _
from bot.display.paper.lines import game_name, told
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs
from engine.deal.play import TRICKS
from engine.score.game import Game

NEW = "new"  # in place of the line that is corrected


def tap(desk: Desk, label: str, place: str, answers: Sequence[str]) -> Choice:
    return desk.do(label, "ask", desk.sheet.version, place, "-".join(answers))


def game_before(course: Course, place: str) -> Game:
    if place == NEW:
        return course.game
    demand(place.isdecimal() and int(place) < len(course.lines), Slip.CHANGED)
    worked = course.lines[int(place)]
    demand(worked.line.note.kind == "deal", Slip.CHANGED)
    return worked.before


def step_at(course: Course, place: str, answers: str) -> TapQuestion | Note:
    return next_step(game_before(course, place).terms, answers.split("-") if answers else [])


def question_screen(desk: Desk, place: str, answers: str, question: TapQuestion) -> Screen:
    given, game = answers.split("-") if answers else [], game_before(desk.course, place)
    rows = [
        [tap(desk, _label(desk, question, each), place, [*given, each]) if each else Choice("·") for each in row]
        for row in _rows(question)
        if any(row)
    ]
    back = [tap(desk, _("‹ Back"), place, given[:-1])] if len(given) > (place == NEW) else []
    words = _("Deal {number}") if place == NEW else _("Correcting deal {number}")
    text = paragraphs([_so_far(desk, question), f"<b>{_asked(desk, question)}</b>"])
    title = desk.titled(words.format(number=game.series.deals + 1))
    return Screen(title, text, [*rows, [*back, desk.go(_("Cancel"))]])


def _rows(question: TapQuestion) -> list[list[str]]:
    """A figure is always in the same place; one that cannot be is blank."""
    answers = question.answers

    def placed(*rows: Sequence[object]) -> list[list[str]]:
        return [[str(each) if str(each) in answers else "" for each in row] for row in rows]

    match question.topic:
        case "who":
            return [[each for each in answers if each.isdigit()], [questions.ALLPASS]]
        case "tricks" | "defence":
            return placed(range(6), range(6, TRICKS + 1))
        case "game":
            levels = range(6, TRICKS + 1)
            rows = placed(levels, ["m"], [f"{level}{questions.DARK}" for level in levels])
            return [*rows, *in_rows([each for each in answers if not any(each in row for row in rows)], 2)]
        case "calls":
            talons = [each for each in answers if each.startswith(questions.TALON)]
            calls = [each for each in answers if each not in talons]
            return [talons, calls[:1], *in_rows(calls[1:], 2)]
        case "dark":
            return [[answers[0]], *in_rows(answers[1:], 2)]
    return [list(answers)]


def _label(desk: Desk, question: TapQuestion, answer: str) -> str:
    names = desk.sheet.names
    match question.topic:
        case "who" if answer == questions.ALLPASS:
            return terms.capital(_("all-pass"))
        case "who" | "fined" | "dealer":
            return names[int(answer)]
        case "game" if answer[0] != "m" and answer.endswith(questions.DARK):
            return f"{answer[:-1]} 🌑"
        case "game":
            return terms.capital(game_name(game_of(answer)))
        case "calls":
            return _calls_label(names, answer)
        case "dark":
            return _("Nobody") if answer == questions.NOBODY else ", ".join(names[int(seat)] for seat in answer)
    return answer


def _calls_label(names: Sequence[str], answer: str) -> str:
    if answer == questions.CONCEDED:
        return _("Conceded, down three")
    if answer.startswith(questions.TALON):
        return _("Talon: {count}").format(count=answer[1:])
    calls = {seat: call for seat, call in enumerate(calls_of(answer)) if call}
    if not calls:
        return _("Checked")
    if set(calls.values()) == {"pass"}:
        return _("Nobody whists")
    if list(calls.values()) == ["whist", "whist"]:
        return _("Both whist")
    if {"whist", "half"} <= set(calls.values()):
        return _("{name} returns the whist").format(name=names[answer.index("w")])
    return ", ".join(f"{names[seat]}: {terms.verb_name(call)}" for seat, call in calls.items() if call != "pass")


def _so_far(desk: Desk, question: TapQuestion) -> str | None:
    deal, taken = (
        question.deal,
        (f"{desk.names[seat]}: {terms.tricks(count)}" for seat, count in question.tricks.items()),
    )
    if question.topic in ("calls", "tricks", "defence"):
        return lines(terms.capital(told(deal, desk.names)), *taken)
    dark = question.topic == "game" and any(each.endswith(questions.DARK) for each in question.answers)
    return "🌑 " + _("is a game in the dark. I add the bombs myself.") if dark else None


def _asked(desk: Desk, question: TapQuestion) -> str:
    talon = any(each.startswith(questions.TALON) for each in question.answers)
    return {
        "who": _("Who is the declarer?"),
        "game": _("{name}: what is the contract?"),
        "calls": _("If the talon is worth tricks, tap that first. Who whists?") if talon else _("Who whists?"),
        "tricks": _("{name}: how many tricks?"),
        "defence": _("{name}: how many tricks, with both hands?"),
        "dark": _("Who passes in the dark?"),
        "fined": _("Who is fined?"),
        "fine": _("{name}: how much to the mountain?"),
        "dealer": _("Who deals?"),
    }[question.topic].format(name=desk.names[question.seat])
