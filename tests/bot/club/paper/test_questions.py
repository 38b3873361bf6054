"""Every way through the buttons."""

import pytest

from bot.club.paper.deals import outcome_of
from bot.club.paper.notes import ToldDeal
from bot.club.paper.questions import TALON, TapQuestion, next_step
from bot.club.paper.reading import read_line
from bot.display.i18n import speaking
from bot.display.paper.lines import told
from engine.rules import Rules
from engine.terms import Terms
from tests.support.paper import NAMES

HOUSE = dict.fromkeys(("stalingrad", "concession", "no_talon_bids", "talon_bonus", "shared_misere"), True)


def every_deal(terms, answers=()):
    """With one declarer, and the fewest and the most tricks that each question offers."""
    step = next_step(terms, answers)
    if not isinstance(step, TapQuestion):
        yield from [(answers, step)] * isinstance(step, ToldDeal)
        return
    offered = step.answers
    if step.topic in ("tricks", "defence"):
        offered = sorted({offered[0], offered[len(offered) // 3], offered[-1]})
    for answer in (each for each in offered if step.topic != "who" or each in ("1", "a")):
        yield from every_deal(terms, (*answers, answer))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(convention="leningrad", ten="checked"), Rules(convention="classic", **HOUSE)]
)
def test_any_deal_takes_five_taps_at_most_and_is_one_that_the_rules_allow(rules, players):
    terms, deals = Terms(rules, players, dealer=0), 0
    for answers, deal in every_deal(terms):
        outcome_of(deal, terms)
        assert len([each for each in answers if not each.startswith(TALON)]) <= 5
        deals += 1
    assert deals > 25


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_deal_typed_as_the_sheet_shows_it_is_the_same_deal(language):
    terms = Terms(Rules(convention="classic", whist_style="gentleman", concession=True), 3, dealer=0)
    with speaking(language):
        for _answers, deal in every_deal(terms):
            assert read_line(told(deal, NAMES), NAMES[:3], terms) == deal
