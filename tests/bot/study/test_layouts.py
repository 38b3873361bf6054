"""A finished deal as a problem."""

from random import Random

import pytest

from bot.study.layouts import layout_address
from engine.cards import parse_cards
from engine.deal.deal import Deal
from engine.problems import Compass, GameKind, unpack_problem
from tests.support.deals import FIRST, dealt, declared, random_move, random_rules


def played_out(deal):
    while not deal.over:
        deal = deal.after(deal.legal_moves[0])
    return deal


def problem_of(deal, *moment):
    return unpack_problem(layout_address(deal, *moment).removeprefix("problem_"))


def test_a_contract_is_taken_from_its_first_trick_or_as_an_ending():
    deal = played_out(declared("7s").after("whist", "whist"))
    whole, ending = problem_of(deal), problem_of(deal, 6)
    assert (set(whole.hands[0]), str(whole.contract), whole.leader) == (set(parse_cards(FIRST)), "7s", Compass.WEST)
    assert ([len(hand) for hand in ending.hands], ending.trump, ending.level) == ([4, 4, 4], whole.trump, None)
    assert ending.leader == deal.board.play.done[5].winner
    assert layout_address(deal, 10) is None


def test_a_declarer_who_gave_up_has_still_to_discard():
    assert problem_of(dealt(concession=True).after("bid 6s", "pass", "pass", "concede")).must_discard


def test_an_all_pass_keeps_the_talon_cards_that_have_yet_to_lead():
    deal = played_out(dealt(4).after("pass", "pass", "pass"))
    assert [len(problem_of(deal, tricks).talon) for tricks in range(3)] == [2, 1, 0]
    problem = problem_of(deal, 0, 1)
    assert (problem.game, problem.declarer, problem.talon_wins) == (GameKind.ALL_PASS, Compass.EAST, True)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_deal_makes_a_sound_problem(players):
    random = Random(players)
    for _ in range(15):
        deal = Deal.shuffled(random_rules(random), random, players, random.randrange(players))
        while not deal.over:
            deal = deal.after(random_move(deal, random))
        if deal.board.allpass and players == 2:
            assert layout_address(deal) is None
        else:
            assert min(map(len, problem_of(deal, 3).hands)) == (7 if deal.board.play else 10)
