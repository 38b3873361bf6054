"""What /solve says: how to write a problem, why one cannot be read, and its answer."""

from html import escape

from bot.display import problems, terms
from bot.display.i18n import _, ngettext
from bot.display.pictures import LayoutPicture, Pile, draw_layout
from bot.display.problem_faults import fault_text
from bot.display.problem_markup import drawn_hands, line_text, values_text
from bot.display.problem_remarks import RemarkStyle, remarks
from bot.display.problems import about
from bot.display.text import lines, paragraphs
from bot.telegram.page import Button, Page
from engine.problems import ProblemError, Solution


def example() -> str:
    return _(
        "West: ♠ Q 9 ♣ A J 8 ♦ 10 8 ♥ K 9 7\n"
        "East: ♠ J 8 7 ♣ Q 10 ♦ K J 9 ♥ J 8\n"
        "South: ♠ A K 10 ♣ K 9 ♦ A Q 7 ♥ A Q\n"
        "South plays 6♠, West leads"
    )


def example_page() -> Page:
    text = [
        _("Send /solve with a layout after it, or in reply to one. In our private chat, just paste it:"),
        f"<pre>{example()}</pre>",
        _(
            "Misère, all-pass and endings work too. With twelve cards I find the discard, "
            "and with no contract named, the best one."
        ),
    ]
    return Page(paragraphs(text), [[Button(_("Solve this example"), "s::example")]])


def fault_page(error: ProblemError) -> Page:
    cause = escape(fault_text(error), quote=False)
    return Page(lines(f"<b>{_('I cannot read this problem')}</b>", f"{cause}.", _("/solve alone shows an example.")))


def limit_text(seconds: int) -> str:
    return ngettext(
        "Too many problems at once. Try again in {count} second.",
        "Too many problems at once. Try again in {count} seconds.",
        seconds,
    ).format(count=seconds)


def answer_page(solved_id: str, answer: Solution) -> Page:
    problem, names = answer.problem, problems.seat_names()
    more_is_better = (problem.leader == problem.declarer) != problem.avoids_tricks
    first_cards = lines(
        about(_("Tricks for {of_seat}, by the first lead:"), problem.declarer),
        values_text(answer.first_cards, more_is_better),
    )
    text = [
        lines(f"<b>{problems.headline(problem, answer.tricks)}</b>", *remarks(answer, _remark_style())),
        lines(problems.hands_text(names, problem.hands), problems.pile_text(_("Talon"), problem.talon)),
        first_cards if len(set(answer.first_cards.values())) > 1 else _("Every first lead gives the same."),
        lines(_("Best play, the winning card in bold:"), line_text(answer.line)),
    ]
    others = about(_("Play against {of_seat}"), problem.declarer)
    sides = [
        Button(about(_("Play as {of_seat}"), problem.declarer), f"s:{solved_id}:declarer"),
        Button(others, f"s:{solved_id}:defence"),
    ]
    layout = LayoutPicture(
        drawn_hands(problem.hands),
        terms.ranks(),
        problems.conditions(problem),
        talon=Pile(_("Talon"), problem.talon),
        turn=problem.leader,
        highlighted=frozenset(answer.discard),
    )
    return Page(paragraphs(text), [sides] if len(answer.line) > 1 else (), draw_layout(layout))


def _remark_style() -> RemarkStyle:
    return RemarkStyle(
        card_names=terms.card_names,
        all_pass=_("That is the fewest {seat} can hold himself to against both others."),
        misere_caught=_("The misère can be caught."),
        contract_failed=_("The contract fails: {verdict}."),
        contract_chosen=_("No contract was named, so I chose the best. Tricks in each game: {plans}."),
        declarer_assumed=_("No player was named, so I took {seat}."),
        lookalikes=_("I read the letter T from the rest of the layout: {cards}."),
    )
