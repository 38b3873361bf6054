"""What an answer says under its headline: the verdict, and whatever the solver or the reader chose by itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from bot.display import terms
from bot.display.i18n import _
from bot.display.problems import about, printable
from engine.cards import Cards
from engine.contracts import Contract
from engine.deal.play import TRICKS
from engine.problems import Assumption, GameKind, Problem, Solution

_LONGEST_QUOTES = 400


@dataclass(frozen=True, slots=True)
class RemarkStyle:
    """What the chat, where the bot speaks as "I", and the command line put differently. The texts are translated."""

    card_names: Callable[[Cards], str]
    all_pass: str  # may use {seat}
    misere_caught: str
    contract_failed: str  # {verdict} in words, or {undertricks} as a figure
    contract_chosen: str  # {plans}
    declarer_assumed: str  # {seat}
    lookalikes: str  # {cards}
    quoted: Callable[[str], str] = escape  # makes the person's own words safe to show


def remarks(answer: Solution, style: RemarkStyle) -> Iterator[str]:
    problem = answer.problem
    if problem.game is GameKind.ALL_PASS:
        yield about(style.all_pass, problem.declarer)
    elif problem.game is GameKind.MISERE:
        yield style.misere_caught if answer.tricks else _("The misère cannot be caught.")
    elif problem.contract and len(answer.line) == TRICKS:
        if undertricks := problem.contract.undertricks(answer.tricks):
            verdict = terms.verdict(problem.contract, answer.tricks)
            yield style.contract_failed.format(verdict=verdict, undertricks=undertricks)
        else:
            yield _("The contract makes.")
    if answer.plans:
        plans = ", ".join(f"{_denomination(plan.contract)} {plan.tricks}" for plan in answer.plans)
        yield style.contract_chosen.format(plans=plans)
    if answer.discard:
        yield _("Best discard: {cards}").format(cards=style.card_names(answer.discard))
    yield from _reading(problem, style)


def _reading(problem: Problem, style: RemarkStyle) -> Iterator[str]:
    if problem.discarded:
        yield _("Discarded, as you wrote: {cards}.").format(cards=style.card_names(problem.discarded))
    if problem.declarer_assumed:
        yield about(style.declarer_assumed, problem.declarer)
    if problem.lookalikes:
        yield style.lookalikes.format(cards=style.card_names(problem.lookalikes))
    yield from map(_assumption, problem.assumptions)
    if problem.passed_over:
        quotes = ", ".join(_("“{words}”").format(words=words) for words in problem.passed_over)
        quotes = quotes if len(quotes) <= _LONGEST_QUOTES else quotes[:_LONGEST_QUOTES] + "…"
        yield _("Passed over: {quotes}").format(quotes=style.quoted(printable(quotes)))


def _assumption(assumption: Assumption) -> str:
    return {
        Assumption.HANDS_IN_ORDER: _("The first hand is shown as West, the second as East and the third as South."),
        Assumption.CLOCKWISE: _("The hands are taken to be written clockwise."),
        Assumption.DECLARER_BESIDE_CONTRACT: _("The seat named beside the contract is taken for the declarer."),
        Assumption.ME_SOUTH: _("You are shown as South, with West on your left and East on your right."),
        Assumption.DOTS_AS_IN_BRIDGE: _("The suits between the dots are read as in PBN: ♠ ♥ ♦ ♣."),
        Assumption.DOTS_AS_BID: _("The suits between the dots are read in bidding order: ♠ ♣ ♦ ♥."),
        Assumption.LAST_BID: _("The last bid is taken for the contract."),
    }[assumption]


def _denomination(contract: Contract) -> str:
    return terms.contract_name(contract).removeprefix(str(contract.level))
