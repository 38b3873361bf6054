"""A game of so many deals."""

import json

import pytest

from bot.display.i18n import speaking
from bot.display.options import headline
from bot.display.position import ending_line
from bot.display.settlement import settlement_text
from bot.display.typed_rules import read_rules
from bot.tables import command_text, commands
from bot.tables.model import Tempo
from bot.tables.options import OptionError
from bot.tables.proposals import RaiseTarget
from engine import Rules, score_record
from tests.support.bare_table import BareTable


def after_deals(bare, count):
    for _ in range(count):
        bare.move("bid 6s", "pass", "pass")
        bare.move(str(bare.table.deal.legal_moves[0]), "declare 6s", "pass", "pass")
    return bare


def extensions(bare):
    offered = (each.proposal for each in bare.view(1).allowed(commands.Propose))
    return [proposal for proposal in offered if isinstance(proposal, RaiseTarget)]


@pytest.mark.parametrize(
    ("before", "typed", "ends"),
    [
        ("", "deals=12", (200, 12, 0)),
        ("", "сочи 12 сдач", (200, 12, 0)),
        ("", "пуля на 24 раздачи", (200, 24, 0)),
        ("", "сочи 10 сдач=12", (10, 12, 0)),
        ("", "12 deals, 1 hour", (200, 12, 60)),
        ("1 hour", "12 deals", (200, 12, 0)),
        ("12 deals", "1 hour", (200, 0, 60)),
        ("12 deals", "10", (10, 0, 0)),
        ("12 deals", "deals=0", (20, 0, 0)),
        ("12 deals", "stake=1", (200, 12, 0)),
    ],
)
def test_a_way_to_end_replaces_the_others_unless_they_too_are_named(before, typed, ends):
    rules, tempo = read_rules(typed).applied(*read_rules(before).applied(Rules(), Tempo()))
    assert (rules.target, tempo.deals, tempo.duration) == ends


@pytest.mark.parametrize("typed", ["deals=201", "1,5 сдачи", "deals=many"])
def test_an_impossible_number_of_deals_is_refused(typed):
    with pytest.raises(OptionError) as refused:
        read_rules(typed).applied(Rules(), Tempo())
    assert refused.value.hint == "deals"


def test_the_table_counts_the_deals_and_the_settlement_names_the_cause():
    bare = BareTable("deals=2")
    with speaking("en"):
        assert headline(bare.table.rules, bare.table.tempo) == "Sochi, 2 deals"
        assert "Deal 1 of 2" in ending_line(bare.view(1).game)
        assert "the last deal" in ending_line(after_deals(bare, 1).view(1).game)
        view = after_deals(bare, 1).view(1)
        assert (view.stage, view.game.stopped) == ("finished", False)
        assert "All the agreed deals are played" in settlement_text(view, view.game, final=True)


def test_whole_rounds_are_added_by_consent_and_a_higher_pool_would_add_nothing():
    bare = after_deals(BareTable("10, 2 deals"), 2)
    assert extensions(bare) == [RaiseTarget(deals, "deals") for deals in (5, 8, 14)]
    more = commands.Propose(RaiseTarget(5, "deals"))
    assert command_text.read(*command_text.write(more)) == more
    assert bare.each((1, 2), more).table.stage == "finished"
    assert after_deals(bare.do(3, more), 2).table.stage == "playing"
    assert after_deals(bare, 1).table.stage == "finished"


def test_closed_pools_end_it_sooner_and_then_only_the_target_can_be_raised():
    bare = after_deals(BareTable("1, 12 deals"), 2)
    assert bare.table.stage == "finished"
    assert {proposal.of for proposal in extensions(bare)} == {"pool"}


@pytest.mark.parametrize(("deals", "finished", "warnings"), [(1, False, 0), (2, True, 0), (3, True, 1)])
def test_a_record_is_finished_at_its_deal_limit(deals, finished, warnings):
    deal = {"dealer": 0, "contract": "allpass", "tricks": [4, 3, 3]}
    record = {"rules": {"convention": "sochi"}, "players": list("ABC"), "deal_limit": 2, "deals": [deal] * deals}
    scored = score_record(json.dumps(record))
    assert (scored.finished, len(scored.warnings)) == (finished, warnings)
