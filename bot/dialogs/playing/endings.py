"""How a puzzle or a problem ended: the verdict, the mistake beside the right move, and the lines of play."""

from dataclasses import replace

from bot.dialogs.frame import Choice, Screen
from bot.dialogs.playing.parts import action, grade_text, layout_of, screen, title
from bot.display import problems, terms
from bot.display.i18n import _
from bot.display.pictures import LayoutPicture
from bot.display.problem_markup import line_text, trick_text
from bot.display.text import lines, paragraphs
from bot.study.attempt import Attempt
from engine.problems import Playout
from engine.problems.playout import cards_of
from engine.problems.puzzle import Mistake

_DISCARDS_NAMED = 3


def ending_screen(attempt: Attempt) -> Screen:
    mistake = attempt.task.first_mistake(attempt.moves)
    if mistake or attempt.stopped:
        return _failure(attempt, mistake)
    played = attempt.playout
    if played.position and played.position.tricks_left == 1:
        played = played.finished()
    text = paragraphs([lines(_success(attempt, played), _rating(attempt)), line_text(played.tricks)])
    if attempt.puzzle:
        rows = [[action(attempt, _("Harder ›"), "harder"), action(attempt, _("Next puzzle ›"), "next", "primary")]]
    else:
        rows = [[action(attempt, _("↩ Undo"), "back"), action(attempt, _("⟲ Restart"), "again")]]
    return screen(title(played.problem, attempt.puzzle), _after_trick(played, 0), text, rows)


def step_screen(attempt: Attempt, which: str, step: int) -> Screen:
    """One trick of the solution, or with `why` of best play after the mistake."""
    mistake = attempt.task.first_mistake(attempt.moves)
    if mistake and which == "why":
        line, name = mistake.before.after(mistake.move).finished(), _after_name(mistake)
    else:
        line, name = (mistake.before if mistake else attempt.playout).finished(), _("The solution")
    step, last = min(max(step, 1), len(line.tricks)), len(line.tricks)
    taken = sum(trick.taker == line.problem.declarer for trick in line.tricks[:step])
    text = lines(
        f"<b>{_('{line}: trick {number} of {count}').format(line=name, number=step, count=last)}</b>",
        trick_text(line.tricks[step - 1]),
        problems.tricks_for(line.problem.declarer, taken),
    )
    row = [
        _step(attempt, "‹", which, step - 1) if step > 1 else Choice("·"),
        Choice(_("The verdict"), go=f"play_{attempt.id}"),
        _step(attempt, "›", which, step + 1)._replace(style="primary") if step < last else Choice("·"),
    ]
    return screen(title(line.problem, attempt.puzzle), _after_trick(line, step), text, [row])


def _failure(attempt: Attempt, mistake: Mistake | None) -> Screen:
    """The layout is that of the mistake, or of the moment of giving up, with the right cards lit."""
    before = mistake.before if mistake else attempt.playout
    solution, key = before.finished(), before.best_move()
    right = sorted(mistake.right if mistake else attempt.task.right_moves(before), key=lambda move: move != key)
    if not before.position:
        right = right[:_DISCARDS_NAMED]
    verdict = lines(_wrong_and_right(before, mistake, right), _cost(attempt, mistake, solution), _rating(attempt))
    text = paragraphs([verdict, lines(f"<b>{_('The solution')}</b>", line_text(solution.tricks))])
    trick = len(before.tricks) + 1
    steps = [_step(attempt, _("▶ Step by step"), "best", trick)]
    if mistake:
        steps.append(_step(attempt, _("Why not {cards}?").format(cards=_named(mistake.move)), "why", trick))
    if attempt.puzzle:
        onward = [action(attempt, _("⟲ Try again"), "again"), action(attempt, _("Next puzzle ›"), "next", "primary")]
    else:
        onward = [action(attempt, _("↩ Undo"), "back"), action(attempt, _("⟲ Restart"), "again")]
    lit = [card for move in (right if before.position else right[:1]) for card in cards_of(move)]
    return screen(title(before.problem, attempt.puzzle), layout_of(before, lit), text, [steps, onward])


def _wrong_and_right(before: Playout, mistake: Mistake | None, right: list[str]) -> str:
    if mistake and before.position:
        template = _("❌ Trick {number}: {wrong} is a mistake. Right: {right}.")
    elif mistake:
        template = _("❌ The discard {wrong} is a mistake. Right: {right}.")
    else:
        template = _("🏳 Trick {number}: the right card is {right}.") if before.position else _("🏳 Discard {right}.")
    names = f" {_('or')} ".join(map(_named, right))
    return (
        f"<b>{template.format(number=len(before.tricks) + 1, wrong=mistake and _named(mistake.move), right=names)}</b>"
    )


def _cost(attempt: Attempt, mistake: Mistake | None, solution: Playout) -> str | None:
    if not mistake:
        return None
    declarer = solution.problem.declarer
    if not attempt.puzzle:
        taken = problems.tricks_for(declarer, attempt.playout.finished().taken)
        return f"{taken}. " + _("With best play: {count}.").format(count=solution.taken)
    cost = _("It leaves {of_seat} with {count} instead of {best}.")
    return problems.about(cost, declarer, count=terms.tricks(mistake.tricks), best=solution.taken)


def _success(attempt: Attempt, played: Playout) -> str:
    problem = played.problem
    if not attempt.puzzle:
        return f"<b>{_('✅ As good as best play.')}</b> {problems.tricks_for(problem.declarer, played.taken)}."
    is_first = attempt.first_try == "solved"
    verdict = _("✅ Solved at the first try!") if is_first else _("✅ Solved, with a hint or a second try.")
    if not problem.contract:
        return f"<b>{verdict}</b>"
    if attempt.declarer:
        outcome = _("The contract makes.")
    else:
        outcome = _("The misère is caught.") if problem.avoids_tricks else _("The contract is beaten.")
    return f"<b>{verdict}</b> {outcome}"


def _rating(attempt: Attempt) -> str | None:
    if attempt.grade is None:
        return None
    if attempt.rating:
        change = _("rating for the first try: {before} → {after}")
        return f"{grade_text(attempt.grade)} · {change.format(before=attempt.rating[0], after=attempt.rating[1])}"
    return f"{grade_text(attempt.grade)} · {_('this try is not rated')}"


def _after_trick(line: Playout, number: int) -> LayoutPicture:
    """With that trick still on the table; for 0, the hands before the first lead."""
    playout, moves = Playout.start(line.problem), iter(line.moves)
    while not playout.position or len(playout.tricks) < number:
        playout = playout.after(next(moves))
    layout = replace(layout_of(playout), turn=None)
    if not number:
        return layout
    trick = line.tricks[number - 1]
    plays = problems.plays(trick.leader, trick.cards)
    return replace(layout, trick=plays, highlighted=frozenset(card for seat, card in plays if seat == trick.taker))


def _step(attempt: Attempt, label: str, which: str, trick: int) -> Choice:
    return Choice(label, go=f"play_{attempt.id}_{which}_{trick}")


def _after_name(mistake: Mistake) -> str:
    return _("After {cards}").format(cards=_named(mistake.move))


def _named(move: str) -> str:
    return terms.card_names(cards_of(move))
