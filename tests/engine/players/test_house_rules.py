"""The computers' figures and choices follow the house rules."""

from random import Random

import pytest

from engine import Deal, Rules, analyse
from engine.cards import DECK, parse_cards
from engine.deal.layout import Layout
from engine.moves import DECLINE, INVITE, SHARE, Move
from engine.players import LEVELS, choose
from engine.players.bid_values import allpass_whists
from engine.review.judging import is_decision, judge
from engine.terms import Terms
from tests.support.deals import FIRST, declared

CLEAN = "7s 8s 9s 7c 8c 9c 7d 8d 7h 8h"
TWO_HOLES = "7s 8s 9s 7c 8c 7d 9d Jh Th Ad"
THINKERS = ("easy", "normal", "strong")


def first_hand(cards):
    hand = parse_cards(cards)
    rest = Random(1).sample([card for card in DECK if card not in hand], 22)
    layout = Layout((hand, tuple(rest[:10]), tuple(rest[10:20]), ()), tuple(rest[20:]))
    return Deal.start(Terms(Rules(shared_misere=True), 4, 3), layout)


def choice(level, deal, **how):
    return choose(level, deal.view(deal.actor), Random(1), effort=0.3, **how)


def whists(deal):
    return {str(each.move): each.whists for each in analyse(deal.view(deal.actor), Random(1), effort=0.3)}


@pytest.mark.parametrize("level", THINKERS)
def test_the_dealer_looks_and_shares_a_clean_misere_but_not_a_hopeless_one(level):
    assert choice(level, first_hand(CLEAN).after("invite")) == Move.parse("peek 0")
    assert choice(level, first_hand(CLEAN).after("invite", "peek 0")) == SHARE
    assert choice(level, first_hand(FIRST).after("invite", "peek 0")) == DECLINE


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_gives_away_half_of_a_clean_misere_or_invites_to_a_hopeless_one(level):
    assert INVITE not in (choice(level, first_hand(CLEAN)), choice(level, first_hand(FIRST)))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_misere_that_is_too_risky_alone_is_offered_in_halves(level):
    assert choice(level, first_hand("7s 8s 9s Ts 7c 8c 7d 9d 9h Th")) == INVITE


@pytest.mark.parametrize("level", LEVELS)
def test_a_stand_in_neither_invites_nor_shares(level):
    assert choice(level, first_hand(TWO_HOLES), stand_in=True) != INVITE
    assert choice(level, first_hand(CLEAN).after("invite", "peek 0"), stand_in=True) == DECLINE


def test_a_clean_misere_is_worth_a_third_as_much_in_halves_and_turns_the_dealers_loss_into_a_gain():
    assert whists(first_hand(CLEAN).after("invite", "peek 0")) == pytest.approx({"share": 25, "decline": -25}, abs=3)
    for calls, worth in ((("bid misere",), 75), (("invite", "peek 0", "share"), 25)):
        assert max(whists(first_hand(CLEAN).after(*calls, "pass", "pass")).values()) == pytest.approx(worth, abs=3)


def test_a_review_blames_the_dealer_only_for_what_he_saw():
    asked = first_hand(CLEAN).after("invite")
    assert not is_decision(asked.view(3), DECLINE)
    assert judge(asked.after("peek 0").view(3), DECLINE).mistake


def test_a_compulsory_whist_is_worth_more_without_fines():
    fined, excused = (whists(declared("6s", stalingrad=True, stalingrad_fines=on))["whist"] for on in (True, False))
    assert excused > fined


def test_a_clean_all_pass_is_worth_less_at_one_point():
    price, one = (Terms(Rules(allpass_prices=(4,), clean_allpass=value), 3, 2) for value in ("price", "one"))
    assert allpass_whists(price, 0, 1)[0] - allpass_whists(one, 0, 1)[0] == pytest.approx(10 * 3 * 2 / 3, abs=0.1)
