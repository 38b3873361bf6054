"""What an answer says under its headline: the verdict, and whatever the solver or the reader chose by itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.display import terms
from bot.display.i18n import _
from bot.display.problems import about
from engine.cards import Cards
from engine.contracts import Contract
from engine.deal.play import TRICKS
from engine.problems import GameKind, Solution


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
    if problem.declarer_assumed:
        yield about(style.declarer_assumed, problem.declarer)
    if problem.lookalikes:
        yield style.lookalikes.format(cards=style.card_names(problem.lookalikes))


def _denomination(contract: Contract) -> str:
    return terms.contract_name(contract).removeprefix(str(contract.level))
