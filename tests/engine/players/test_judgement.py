"""Positions in which an experienced player knows the answer."""

from random import Random

import pytest

from engine.players import accepts
from tests.support.positions import choice, dealt, holding, played

SOLID_SEVEN = "As Ks Qs Js Ac Kc Ad 7d 7h 8h"
TWO_ACES = "9s 8s Qc Jc Tc Kd Qd Jd Ah Kh"
NOTHING = "Ts 7s 9c 8c 7c 9d 8d 9h Th Jh"


def declared(contract, second=TWO_ACES, third=NOTHING, **options):
    return dealt(SOLID_SEVEN, second, third, **options).after(
        "bid 6s", "pass", "pass", "discard 7h 8h", f"declare {contract}"
    )


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_good_hand_bids_low_and_a_poor_one_passes(level):
    assert choice(holding(SOLID_SEVEN), level) == "bid 6s"
    assert choice(holding("7s 9s Js 8c Qc 7d Td Kd 8h Qh"), level) == "pass"


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_it_keeps_its_winners_and_declares_what_it_has(level):
    deal = dealt(SOLID_SEVEN, TWO_ACES, NOTHING).after("bid 6s", "pass", "pass")
    assert set(choice(deal, level).split()[1:]) <= {"7d", "Td", "7h", "8h", "Qh"}
    assert choice(deal.after("discard 7h 8h"), level) in ("declare 7s", "declare 7nt")


def test_a_dear_allpass_drives_it_to_bid():
    middling = "Ks Qs 9s Kc 9c Kd Jd 8d Ah 9h"
    cheap, dear = (holding(middling, 2, allpass_prices=(price,)).after("pass", "pass") for price in (1, 6))
    assert (choice(cheap), choice(dear)) == ("pass", "bid 6s")


def test_it_concedes_where_that_is_cheaper_than_playing():
    deal = holding(NOTHING, concession=True).after("bid 8h", "pass", "pass")
    assert choice(deal.after(choice(deal))) == "concede"


def test_it_whists_with_the_quota_and_takes_half_without():
    assert choice(declared("7s")) == "whist"
    assert choice(declared("6s").after("pass")) == "half"


def test_the_dealer_looks_at_a_hand_before_he_speaks():
    assert choice(declared("7s", players=4).after("pass", "pass")).startswith("peek")


def test_it_joins_a_dark_pass_only_while_it_has_no_bomb():
    for bombs, expected in (((1, 1, 1), "dark pass"), ((1, 2, 1), "look 1")):
        assert choice(holding(NOTHING, convention="classic", bombs=bombs).after("dark pass")) == expected


@pytest.mark.parametrize("seed", range(3))
def test_it_catches_a_plain_misere(seed):
    # Two suits have a hole, and the discard can mend only one.
    deal = dealt("7s Js Qs 7c Jc Qc 7d 7h 8h 9h", "As 8c 9c Tc Kc Ad Kd 8d Ah Kh", "8s 9s Ts Ks Ac 9d Td Qd Th Qh")
    deal = deal.after("bid misere", "pass", "pass", "discard Jd Jh")
    while not deal.over:
        deal = deal.after(choice(deal, "strong", seed))
    assert deal.board.tricks[0] >= 1


def test_it_takes_a_sure_catch_rather_than_guess_for_more():
    deal = dealt("As Ks Qs 7s Qc Jc Jd 8d Qh Jh", "Js Ts 9s Tc 9c 7c 7d Th 8h 7h", "8s Ac Kc 8c Ad Kd Td 9d Kh 9h")
    deal = deal.after("pass", "bid misere", "pass", "discard Js Qd")
    assert choice(played(deal, "Jc Tc Ac 9h Jh Th Qh 8h Kh 8c Qc 9c Qs Ts 8s Jd 7d Td")) == "play 7s"


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_in_an_allpass_it_throws_its_danger_and_not_its_exit(level):
    deal = dealt("7s 8s 9s 7c 8c 9c Ad Kd Qd Jd", "Ts Js Qs Tc Jc 7d 8d 7h 8h 9h", "Ks As Qc Kc Ac 9d Td Th Jh Qh")
    assert choice(deal.after("pass", "pass", "pass"), level) in {"play Ad", "play Kd", "play Qd", "play Jd"}


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_it_accepts_a_true_result_and_refuses_a_greedy_one(level):
    view = declared("7s").after("whist", "pass", "open", "show 0").view(1)
    assert accepts(level, view, (7, 3, 0), Random(0))
    assert not accepts(level, view, (8, 2, 0), Random(0))
    assert not accepts(level, view, (7, 7, 7), Random(0))


def test_it_does_not_throw_a_trick_to_get_the_other_whister_fined():
    hands = "Ks 9s Kc Tc 8c Qd Jd 9d 9h 8h", "Qs 8s 7s Qc Jc 7c Kd 8d Kh 7h", "Js Ts Ac Ad Td 7d Ah Qh Jh Th"
    deal = dealt(*hands, convention="rostov").after(
        "pass", "pass", "bid 6s", "discard 7d Td", "declare 6h", "whist", "whist"
    )
    deal = played(deal, "Qd 8d Ad Ac 8c 7c 9c Tc Qc Jc Th Kc As Ks 7s Ah 8h 7h Ts 9s")
    assert {choice(deal, seed=seed) for seed in range(5)} == {"play Qs"}


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_overbid_in_its_long_suit_it_goes_down_there_and_not_in_a_short_one(level):
    deal = dealt("Ts Kc Qc Jc Tc 9c 8c 7c Qh 7h", "As Ks Qs Ac Kd Jd Td 9d Kh Th", "9s 8s 7s Ad 8d 7d Ah Jh 9h 8h")
    deal = deal.after("bid 6h", "pass", "pass", "discard Ts Qd")
    assert choice(deal, level, effort=0.01) == "declare 7c"


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_it_gives_the_nine_and_not_the_queen_where_either_would_do(level):
    hands = "As Ks Qs Js Ts Ac Kc Ad Kd Jd", "Qd 9d Qc Jc Tc 9s Ah Kh Qh Jh", "8s 7s 9c 8c 7c Td 8d 7d Th 9h"
    deal = dealt(*hands).after("bid 6s", "pass", "pass", "discard 7h 8h", "declare 6s", "whist", "pass", "open")
    assert choice(played(deal, "As 9s 7s Ad"), level) == "play 9d"


def test_as_the_liable_second_whister_of_an_eight_it_passes_on_one_side_king():
    hands = "As Ks Qs Js 9s Ad Kd Ah Kh 7h", "8s 7s Ac Qc 8c Qd Jd 9d Qh Th", "Ts Kc Jc Tc 9c 7c Td 7d Jh 8h"
    deal = dealt(*hands, convention="leningrad").after("bid 6s", "pass", "pass", "discard 7h 9h", "declare 8s", "whist")
    assert [choice(deal, seed=seed) for seed in range(5)].count("pass") >= 4
