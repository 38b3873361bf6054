"""What the screens of a puzzle or a problem in play have in common."""

from collections.abc import Collection, Sequence

from bot.dialogs.frame import Choice, Screen
from bot.display import problems, terms
from bot.display.card_buttons import Style
from bot.display.i18n import _, ngettext
from bot.display.pictures import LayoutPicture, Pile
from bot.display.problem_markup import drawn_hands
from bot.display.text import lines
from bot.study.attempt import Attempt
from engine.cards import Card
from engine.problems import Playout, Problem, Puzzle
from engine.problems.grading import STARS, stars


def title(problem: Problem, is_puzzle: bool) -> str:
    return "🧩 " * is_puzzle + problems.conditions(problem)


def grade_text(grade: int) -> str:
    return ("★" * stars(grade)).ljust(STARS, "☆")


def task_text(puzzle: Puzzle) -> str:
    problem = puzzle.problem
    if problem.avoids_tricks:
        return _("Take no trick, against any defence.") if puzzle.declarer else _("Catch it: you play both defenders.")
    if problem.contract:
        return _("Make it against any defence.") if puzzle.declarer else _("Beat it: you play both defenders.")
    if puzzle.declarer:
        count = puzzle.goal
        task = ngettext("Take {count} trick against any defence.", "Take {count} tricks against any defence.", count)
    else:
        count = len(problem.hands[problem.leader]) - puzzle.goal
        task = ngettext(
            "Take {count} trick: you play both defenders.", "Take {count} tricks: you play both defenders.", count
        )
    return task.format(count=count)


def action(attempt: Attempt, label: str, words: str, style: Style | None = None) -> Choice:
    return Choice(label, do=f"play_{attempt.id}_{attempt.token}:{words}", style=style)


def layout_of(playout: Playout, highlighted: Collection[Card] = ()) -> LayoutPicture:
    position = playout.position
    return LayoutPicture(
        drawn_hands(playout.hands),
        terms.ranks(),
        talon=Pile(_("Talon"), position.talon if position else ()),
        discard=Pile(_("Discard"), playout.discard),
        trick=problems.plays(position.leader, position.trick) if position else (),
        turn=playout.turn,
        highlighted=frozenset(highlighted),
    )


def screen(heading: str, layout: LayoutPicture, text: str, rows: Sequence[Sequence[Choice]]) -> Screen:
    hands = problems.hands_text(problems.seat_names(), [hand.cards for hand in layout.hands])
    piles = (problems.pile_text(pile.label, pile.cards) for pile in (layout.talon, layout.discard) if pile)
    return Screen(heading, text, [row for row in rows if row], layout, lines(hands, *piles), in_layout=True)
