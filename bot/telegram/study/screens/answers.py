"""What /solve says: how to write a problem, why one cannot be read, and its answer."""

from collections.abc import Iterator
from html import escape

from bot.display import problems, terms
from bot.display.i18n import _, language, ngettext
from bot.display.pictures import LayoutPicture, Pile, draw_layout
from bot.display.problems import about
from bot.telegram.page import Button, Page, lines, paragraphs
from engine.contracts import Contract
from engine.deal.play import TRICKS
from engine.problems import GameKind, ProblemError, Solution, write_fault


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
    cause = escape(write_fault(error, language()), quote=False)
    return Page(lines(f"<b>{_('I cannot read this problem')}</b>", f"{cause}.", _("/solve alone shows an example.")))


def limit_text(seconds: int) -> str:
    return ngettext(
        "Too many problems at once. Try again in {count} second.",
        "Too many problems at once. Try again in {count} seconds.",
        seconds,
    ).format(count=seconds)


def answer_page(solved_id: str, answer: Solution) -> Page:
    problem, names = answer.problem, problems.seat_names()
    headline = f"{problems.conditions(problem)}. {problems.tricks_for(problem.declarer, answer.tricks)}"
    more_is_better = (problem.leader == problem.declarer) != problem.avoids_tricks
    first_cards = lines(
        about(_("Tricks for {of_seat}, by the first lead:"), problem.declarer),
        problems.values_text(answer.first_cards, more_is_better),
    )
    text = [
        lines(f"<b>{headline}</b>", *_remarks(answer)),
        lines(problems.hands_text(names, problem.hands), problems.pile_text(_("Talon"), problem.talon)),
        first_cards if len(set(answer.first_cards.values())) > 1 else _("Every first lead gives the same."),
        lines(_("Best play, the winning card in bold:"), problems.line_text(answer.line)),
    ]
    others = about(_("Play against {of_seat}"), problem.declarer)
    sides = [
        Button(about(_("Play as {of_seat}"), problem.declarer), f"s:{solved_id}:declarer"),
        Button(others, f"s:{solved_id}:defence"),
    ]
    layout = LayoutPicture(
        problems.drawn_hands(problem.hands),
        terms.ranks(),
        problems.conditions(problem),
        talon=Pile(_("Talon"), problem.talon),
        turn=problem.leader,
        highlighted=frozenset(answer.discard),
    )
    return Page(paragraphs(text), [sides] if len(answer.line) > 1 else (), draw_layout(layout))


def _remarks(answer: Solution) -> Iterator[str]:
    problem = answer.problem
    if problem.game is GameKind.ALL_PASS:
        yield about(_("That is the fewest {seat} can hold himself to against both others."), problem.declarer)
    elif problem.game is GameKind.MISERE:
        yield _("The misère can be caught.") if answer.tricks else _("The misère cannot be caught.")
    elif problem.contract and len(answer.line) == TRICKS:
        if problem.contract.undertricks(answer.tricks):
            yield _("The contract fails: {verdict}.").format(verdict=terms.verdict(problem.contract, answer.tricks))
        else:
            yield _("The contract makes.")
    if answer.plans:
        plans = ", ".join(f"{_denomination(plan.contract)} {plan.tricks}" for plan in answer.plans)
        yield _("No contract was named, so I chose the best. Tricks in each game: {plans}.").format(plans=plans)
    if answer.discard:
        yield _("Best discard: {cards}").format(cards=terms.card_names(answer.discard))
    if problem.declarer_assumed:
        yield about(_("No player was named, so I took {seat}."), problem.declarer)
    if problem.lookalikes:
        cards = terms.card_names(problem.lookalikes)
        yield _("I read the letter T from the rest of the layout: {cards}.").format(cards=cards)


def _denomination(contract: Contract) -> str:
    return terms.contract_name(contract).removeprefix(str(contract.level))
