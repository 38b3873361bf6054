"""A problem or a puzzle on its player's turn."""

from collections.abc import Sequence

from bot.dialogs.frame import Choice, Screen
from bot.dialogs.playing.parts import action, grade_text, layout_of, screen, task_text, title
from bot.display import problems, terms
from bot.display.card_buttons import NOTHING, Style, discard_rows, play_rows
from bot.display.i18n import _
from bot.display.problem_markup import trick_text, values_text
from bot.display.problems import about
from bot.display.results import trick_cards
from bot.display.text import lines
from bot.study.attempt import Attempt
from engine.cards import Card, Cards, parse_cards
from engine.problems import Playout
from engine.solver import without


def turn_screen(attempt: Attempt, rating: int | None) -> Screen:
    """`rating` is the solver's, if it is to be shown."""
    playout, picks = attempt.playout, parse_cards(" ".join(attempt.picks))
    moved = playout.back(declarer=attempt.declarer) != playout
    values = playout.card_values(next(iter(picks), None)) if attempt.values else {}
    values = {card: count for card, count in values.items() if card not in picks[:1]}
    top = (max if attempt.task.wants_more else min)(values.values(), default=0)
    best = [card for card, count in values.items() if count == top]
    # Kept short: on a phone, every line pushes some of the picture off the screen.
    text = lines(
        None if moved else _grade(attempt, rating),
        _task(attempt, moved),
        _table(playout),
        _values(attempt, picks, values) if values else None,
        _prompt(playout),
    )
    rows = [*_card_rows(attempt, picks, best), *_controls(attempt, moved)]
    return screen(title(playout.problem, attempt.puzzle), layout_of(playout, picks or best), text, rows)


def _grade(attempt: Attempt, rating: int | None) -> str | None:
    if attempt.grade is None:
        return None
    own = _("this try is not rated") if rating is None else _("your rating is {rating}").format(rating=rating)
    return f"{grade_text(attempt.grade)} · {own}"


def _task(attempt: Attempt, moved: bool) -> str | None:
    problem = attempt.playout.problem
    if not attempt.puzzle:
        template = _("You play {of_seat}.") if attempt.declarer else _("You play both hands against {of_seat}.")
        return None if moved else about(template, problem.declarer)
    # An ending has no contract in its title to remind him of the goal.
    task = None if moved and problem.contract else task_text(attempt.task)
    return lines(task, _("👍 Right so far.") if moved else None)


def _table(playout: Playout) -> str | None:
    if not (position := playout.position):
        return None
    led = trick_cards(
        problems.seat_names(), next(iter(position.talon), None), problems.plays(position.leader, position.trick), None
    )
    return lines(
        f"{_('Last trick:')} {trick_text(playout.tricks[-1])}" if playout.tricks else None,
        _("On the table: {cards}").format(cards=led) if led else None,
    )


def _values(attempt: Attempt, picks: Cards, values: dict[Card, int]) -> str:
    if attempt.playout.position:
        label = about(_("Tricks for {seat} in the end, by card:"), attempt.playout.problem.declarer)
    elif picks:
        label = _("Tricks by the card discarded with {card}:").format(card=terms.card_name(picks[0]))
    else:
        label = _("Tricks by the card discarded, with its best companion:")
    return lines(label, values_text(values, attempt.task.wants_more))


def _prompt(playout: Playout) -> str:
    if not playout.position:
        return f"<b>{_('Discard two cards.')}</b>"
    turn = f"<b>{about(_('Your card, for {of_seat}.'), playout.turn)}</b>"
    return f"{turn} {problems.tricks_for(playout.problem.declarer, playout.taken)}" if playout.tricks else turn


def _card_rows(attempt: Attempt, picks: Cards, best: list[Card]) -> list[Sequence[Choice]]:
    def choice(label: str, words: str, style: Style | None) -> Choice:
        if words == NOTHING:
            return Choice(label)
        _verb, card, *second = words.split()
        return action(attempt, label, words, style)._replace(card=None if second else Card.parse(card))

    playout = attempt.playout
    dealt = without(playout.problem.hands, playout.discard)[playout.turn]
    if not playout.position:
        return discard_rows(dealt, picks, choice, best)
    return play_rows(dealt, playout.hands[playout.turn], playout.legal, choice, best)


def _controls(attempt: Attempt, moved: bool) -> list[list[Choice]]:
    if attempt.values:
        values = action(attempt, _("💡 Hide"), "hide")
    else:
        values = action(attempt, _("💡 Hint") if attempt.puzzle else _("💡 Values"), "values")
    if attempt.puzzle:
        return [[values, action(attempt, _("🏳 Give up"), "resign"), action(attempt, _("Skip ›"), "next")]]
    back = [action(attempt, _("↩ Undo"), "back"), action(attempt, _("⟲ Restart"), "again")]
    return [[*back, values] if moved else [values]]
