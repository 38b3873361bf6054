import pytest

from bot.tables import commands
from bot.tables.commands.consent import rematch_agreed
from bot.tables.proposals import AgreeResult, EndGame, RaiseTarget, TakeBreak
from bot.tables.refusals import Why
from tests.support.bare_table import BareTable


def offered(tricks=(7, 2, 1)):
    table = BareTable().declare("6s", "whist", "whist")
    return table.do(1, commands.Offer(table.turn, tricks))


def test_an_offer_opens_the_hand_and_is_written_once_all_accept():
    table = offered()
    assert (table.proposals, bool(table.view().game.deal.cards.hands[0])) == ([AgreeResult((7, 2, 1))], True)
    assert table.answer(2).table.last is None
    assert table.answer(3).table.last.record.tricks == (7, 2, 1)


def test_one_no_or_any_move_ends_an_offer():
    assert not offered().answer(2).answer(3, yes=False).proposals
    assert not offered().move("play As").proposals


def test_an_offer_must_be_a_possible_result_and_its_maker_cannot_accept_it():
    table = offered()
    assert table.refusal(1, commands.Offer(table.turn, (7, 2, 2))) is Why.STALE
    assert table.refusal(1, commands.CastVote(table.table.votes[0].token, True)) is Why.NOT_YOUR_VOTE


def test_a_move_is_taken_back_by_its_maker_if_all_agree():
    table = BareTable().move("bid 6nt")
    assert table.refusal(2, commands.TakeBack(table.turn)) is Why.NOTHING_TO_UNDO
    assert table.do(1, commands.TakeBack(table.turn)).answer(2).moves == ("bid 6nt",)
    assert table.answer(3).moves == ()


def test_a_move_that_turned_the_talon_stands():
    table = BareTable().move("bid 6s", "pass", "pass")
    assert table.refusal(3, commands.TakeBack(table.turn)) is Why.CARDS_UNCOVERED


def test_proposing_the_same_is_a_yes_and_another_of_its_kind_replaces_it():
    table = BareTable().do(1, commands.Propose(RaiseTarget(25))).do(2, commands.Propose(RaiseTarget(25)))
    assert table.table.votes[0].waiting == [2]
    assert table.do(3, commands.Propose(RaiseTarget(30))).table.votes[0].waiting == [0, 1]
    assert table.answer(1).answer(2).table.rules.target == 30


def test_computers_agree_to_a_break_without_being_asked():
    assert BareTable(people=1, computers=2).do(1, commands.Propose(TakeBreak())).table.paused_at


@pytest.mark.parametrize(("when", "deals"), [("deal", 1), ("round", 3)])
def test_a_stop_waits_for_the_deal_or_the_round(when, deals):
    table = BareTable().each((1, 2, 3), commands.Propose(EndGame(when)))
    for _ in range(deals):
        table.declare("6s", "pass", "pass")
    assert (table.table.stage, table.table.stopped) == ("finished", True)


@pytest.mark.parametrize(("words", "agreed"), [("2", [True] * 3), ("2 stake=1", [False, False, True])])
def test_a_rematch_takes_one_tap_or_with_a_stake_everyones(words, agreed):
    table = BareTable(words).declare("8s", "pass", "pass")
    assert [rematch_agreed(table.do(user, commands.AskRematch()).table) for user in (1, 2, 3)] == agreed
