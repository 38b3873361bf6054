"""A deal as it was told, held against the rules and the deals before it."""

from dataclasses import replace

from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.notes import ToldDeal
from engine.cards import Suit
from engine.contracts import Contract
from engine.deal.play import TRICKS
from engine.deal.whisting import half_whist_exists, must_whist
from engine.errors import NotationError, RecordError
from engine.records.checks import summary_outcome
from engine.records.record import DealRecord
from engine.score.entries import Outcome
from engine.terms import Terms


def factor(deal: ToldDeal, terms: Terms) -> int:
    """Classic's."""
    if deal.declarer is not None:
        return terms.bombs[deal.declarer] * (2 if deal.dark else 1)
    return 1 << terms.dark_doublings if deal.dark or terms.compulsory else 1


def record_of(deal: ToldDeal, terms: Terms) -> DealRecord:
    told = deal.model_dump(exclude={"kind", "dark"}, exclude_defaults=True)
    return DealRecord.model_validate(
        told | {"dealer": terms.dealer, "contract": deal.contract, "multiplier": factor(deal, terms)}
    )


def outcome_of(deal: ToldDeal, terms: Terms) -> Outcome:
    """The usual slips are named here. The record's own checks have the last word, so every sheet can be exported."""
    demand(not deal.dark or terms.rules.traits.dark_calls, Slip.NOT_IN_RULES, option="dark")
    demand(terms.sitting_out not in deal.dark, Slip.DEALER_SITS_OUT, terms.dealer)
    if deal.declarer is None:
        _check_allpass(deal, terms)
    else:
        contract = Contract.read(deal.contract)
        check_contract(terms, deal.declarer, contract)
        _check_kind(deal, terms, contract)
        if deal.calls:
            check_calls(deal, terms, contract)
    try:
        outcome = summary_outcome(record_of(deal, terms), terms)
    except (RecordError, NotationError):
        raise PaperError(Slip.IMPOSSIBLE) from None
    if deal.declarer is not None:
        return outcome
    return replace(outcome, dark_passers=terms.bidders if terms.compulsory else deal.dark)


def most_for_the_dealer(terms: Terms) -> int:
    """Of the tricks in an all-pass of four."""
    return 2 if terms.talon_leads else 0


def suit_matters(terms: Terms, contract: Contract) -> bool:
    return must_whist(terms, Contract(contract.level, Suit.SPADES))


def check_contract(terms: Terms, declarer: int, contract: Contract) -> None:
    demand(not terms.compulsory, Slip.COMPULSORY_ALLPASS)
    demand(declarer != terms.sitting_out, Slip.DEALER_SITS_OUT, declarer)
    demand(contract.misere or contract.level >= terms.lowest_level, Slip.BELOW_EXIT, level=terms.lowest_level)


def check_calls(deal: ToldDeal, terms: Terms, contract: Contract) -> None:
    assert deal.declarer is not None and deal.calls
    calls, defence = deal.calls, [deal.calls[seat] for seat in terms.defenders(deal.declarer)]
    demand(not (contract.misere or deal.conceded or terms.checked(contract)), Slip.NOBODY_CALLS)
    demand(set(defence) == {"whist"} or not must_whist(terms, contract, bool(deal.dark)), Slip.MUST_WHIST)
    if "half" in calls:
        demand(terms.rules.half_whist, Slip.NOT_IN_RULES, option="half_whist")
        demand(half_whist_exists(terms, contract) and calls.count("half") == 1, Slip.NO_HALF)
    if terms.sitting_out is not None and calls[terms.dealer] not in (None, "pass"):
        alone = calls[terms.dealer] == "whist" and "whist" not in defence
        demand(alone, Slip.DEALER_CALL, terms.dealer)
        demand(terms.rules.dealer_whists, Slip.NOT_IN_RULES, option="dealer_whists")
    if contract.suitless and suit_matters(terms, contract) and deal.tricks and set(defence) == {"whist"}:
        short = TRICKS - deal.tricks[deal.declarer] < contract.quota
        demand(not short or deal.dark or terms.rules.stalingrad_fines, Slip.SUIT_NEEDED)


def _check_kind(deal: ToldDeal, terms: Terms, contract: Contract) -> None:
    rules = terms.rules
    demand(not deal.conceded or rules.concession, Slip.NOT_IN_RULES, option="concession")
    demand(not deal.no_talon or rules.no_talon_bids, Slip.NOT_IN_RULES, option="no_talon_bids")
    demand(not deal.shared or rules.shared_misere, Slip.NOT_IN_RULES, option="shared_misere")


def _check_allpass(deal: ToldDeal, terms: Terms) -> None:
    assert deal.tricks
    demand(sum(deal.tricks) == TRICKS, Slip.TRICKS_SUM, total=sum(deal.tricks))
    if terms.sitting_out is not None:
        most = most_for_the_dealer(terms)
        demand(deal.tricks[terms.dealer] <= most, Slip.DEALER_TRICKS, terms.dealer, most=most)
