"""A problem's answer as plain text, for a terminal."""

from bot.display import terms
from bot.display.i18n import _, pgettext
from bot.display.problem_remarks import RemarkStyle, remarks
from bot.display.problems import about, headline, plays, seat_names, typed_cards
from engine.problems import Problem, Solution, SolvedTrick

_AS_EMOJI = "\ufe0f"  # follows the red suits' signs in `terms`, and a terminal may draw it over the next character


def answer_text(answer: Solution) -> str:
    """The first line ends in the number of tricks."""
    problem = answer.problem
    parts = (
        [headline(problem, answer.tricks), *remarks(answer, _remark_style())],
        _layout(problem),
        [about(_("Tricks for {of_seat} after each first card:"), problem.declarer), *_first_cards(answer)],
        [_("Best play:"), *(f"{number:3}. {_trick(trick)}" for number, trick in enumerate(answer.line, 1))],
    )
    return "\n\n".join("\n".join(lines) for lines in parts).replace(_AS_EMOJI, "")


def _remark_style() -> RemarkStyle:
    return RemarkStyle(
        card_names=typed_cards,
        all_pass=_("That is the fewest tricks {seat} can hold himself to when both others play against him."),
        misere_caught=pgettext("with best play", "The misère is caught."),
        contract_failed=_("The contract is down {undertricks}."),
        contract_chosen=_("No contract was named, so the best was chosen. Tricks in each game: {plans}."),
        declarer_assumed=_("No player was named, so {seat} is assumed."),
        lookalikes=_("The letter T was read from the rest of the layout: {cards}."),
        quoted=str,
    )


def _layout(problem: Problem) -> list[str]:
    hands = (terms.hand(hand, by_lines=True).replace("\n", " ") for hand in problem.hands)
    lines = [f"{name}: {hand}" for name, hand in zip(seat_names(), hands, strict=True)]
    return [*lines, f"{_('Talon')}: {typed_cards(problem.talon)}"] if problem.talon else lines


def _first_cards(answer: Solution) -> list[str]:
    """Grouped by the declarer's tricks after them, the best group first."""
    values = answer.first_cards
    return [
        f"{tricks:3}: {typed_cards(card for card in values if values[card] == tricks)}"
        for tricks in sorted(set(values.values()), key=lambda tricks: abs(tricks - answer.tricks))
    ]


def _trick(trick: SolvedTrick) -> str:
    cards = [f"{seat_names()[seat]} {typed_cards([card])}" for seat, card in plays(trick.leader, trick.cards)]
    if trick.talon is not None:
        cards.insert(0, f"{_('Talon')} {typed_cards([trick.talon])}")
    taker = _("the talon takes it") if trick.taker is None else about(_("{seat} takes it"), trick.taker)
    return f"{', '.join(cards)} — {taker}"
