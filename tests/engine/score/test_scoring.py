import json
from decimal import Decimal
from fractions import Fraction

import pytest

from engine.records.replay import score_record
from engine.rules import Rules
from engine.score.entries import Outcome
from engine.score.series import Series
from engine.score.sheet import money, payments, whole


def scored(*deals, players=3, start=None, **rules):
    deals = [{"dealer": players - 1} | deal for deal in deals]
    return score_record(json.dumps({"rules": rules, "players": list("ABCD"[:players]), "start": start, "deals": deals}))


def game(contract, calls="", tricks=None, **more):
    calls = [None, *(None if call == "-" else call for call in calls.split())] if calls else None
    return {"declarer": 0, "contract": contract, "calls": calls, "tricks": tricks} | more


def allpass(*tricks, **more):
    return {"contract": "allpass", "tricks": tricks} | more


# The deal, the rules, then the pools, the mountains and each player's whists on seat 0.
CASES = [
    (game("7h", "whist whist", [8, 2, 0]), {}, (4, 0, 0), (0, 0, 0), (0, 8, 0)),
    (game("7h", "whist whist", [9, 0, 1]), {}, (4, 0, 0), (0, 4, 0), (0, 0, 4)),
    (game("6c", "whist whist", [7, 0, 3]), {}, (2, 0, 0), (0, 2, 0), (0, 0, 6)),
    (game("6c", "whist whist", [7, 0, 3]), {"six_split": "personal"}, (2, 0, 0), (0, 4, 0), (0, 0, 6)),
    (game("9c", "whist whist", [10, 0, 0]), {}, (8, 0, 0), (0, 0, 8), (0, 0, 0)),
    (game("9c", "whist whist", [10, 0, 0]), {"high_responsibility": "both"}, (8, 0, 0), (0, 8, 8), (0, 0, 0)),
    (game("7s", "pass whist", [6, 3, 1]), {}, (0, 0, 0), (4, 0, 0), (0, 4, 20)),
    (game("7s", "pass whist", [6, 3, 1]), {"whist_style": "gentleman"}, (0, 0, 0), (4, 0, 0), (0, 12, 12)),
    (game("7s", "half whist", [6, 3, 1]), {"whist_style": "gentleman"}, (0, 0, 0), (4, 0, 0), (0, 4, 20)),
    (game("7s", "pass whist", [7, 2, 1]), {"whist_style": "gentleman"}, (4, 0, 0), (0, 0, 0), (0, 0, 12)),
    (game("7s", "pass half"), {}, (4, 0, 0), (0, 0, 0), (0, 0, 4)),
    (game("7s", "pass whist", [9, 1, 0]), {"convention": "leningrad"}, (4, 0, 0), (0, 0, 4), (0, 0, 8)),
    (game("8s", "whist whist", [6, 3, 1]), {"convention": "rostov"}, (0, 0, 0), (12, 0, 0), (0, 38, 26)),
    (game("misere", "", [3, 3, 4]), {}, (0, 0, 0), (30, 0, 0), (0, 0, 0)),
    (game("10s", "", [10, 0, 0]), {"ten": "checked"}, (10, 0, 0), (0, 0, 0), (0, 0, 0)),
    (game("10s", "", [9, 0, 1]), {"ten": "checked"}, (0, 0, 0), (10, 0, 0), (0, 10, 20)),
    (game("9s", conceded=True), {"concession": True}, (0, 0, 0), (24, 0, 0), (0, 0, 0)),
    (game("7s", "pass pass", talon="Kd Qd"), {"talon_bonus": True}, (4, 0, 0), (0, 0, 0), (0, 2, 2)),
    (game("7s", "pass pass", talon="Kd Qh"), {"talon_bonus": True}, (4, 0, 0), (0, 0, 0), (0, 0, 0)),
    (game("7s", "whist pass", [6, 2, 2], multiplier=4), {"convention": "classic"}, (0, 0, 0), (16, 0, 0), (0, 80, 16)),
    (allpass(7, 0, 3), {"allpass_prices": [3]}, (0, 3, 0), (21, 0, 9), (0, 0, 0)),
    (allpass(5, 3, 2), {"convention": "rostov"}, (0, 0, 0), (0, 0, 0), (0, 0, 25)),
    (allpass(8, 1, 1), {"convention": "rostov"}, (0, 0, 0), (0, 0, 0), (0, 20, 20)),
    (allpass(4, 3, 3, 0), {}, (0, 0, 0, 1), (4, 3, 3, 0), (0, 0, 0, 0)),
    (allpass(4, 3, 2, 1), {}, (0, 0, 0, 0), (3, 2, 1, 0), (0, 0, 0, 0)),
    (allpass(4, 3, 3, 0), {"convention": "leningrad"}, (0, 0, 0, 0), (8, 6, 6, 0), (0, 0, 0, 0)),
    (allpass(5, 3, 2, 0), {"convention": "rostov"}, (0, 0, 0, 1), (0, 0, 0, 0), (0, 0, 25, 0)),
    (game("6s", "pass half whist", [7, 2, 1, 0]), {}, (2, 0, 0, 0), (0, 0, 0, 2), (0, 0, 0, 6)),
    (game("6s", "pass pass whist", [5, 2, 3, 0]), {"whist_style": "gentleman"}, (0,) * 4, (2, 0, 0, 0), (0, 2, 2, 12)),
    (game("6s", "whist pass -", [5, 2, 3, 0]), {"dealer_consolation": False}, (0,) * 4, (2, 0, 0, 0), (0, 12, 2, 0)),
    (game("6s", "whist", [4, 6]), {"whist_style": "gentleman"}, (0, 0), (4, 0), (0, 16)),
    (game("6s", "whist", [9, 1]), {}, (2, 0), (0, 6), (0, 2)),
    (allpass(5, 5), {"convention": "rostov"}, (0, 0), (0, 0), (0, 0)),
    (allpass(7, 3), {"convention": "rostov"}, (0, 0), (0, 0), (0, 35)),
]


@pytest.mark.parametrize(("deal", "rules", "pool", "mountain", "on_first"), CASES)
def test_a_deal_writes(deal, rules, pool, mountain, on_first):
    sheet = scored(deal, players=len(pool), **rules).sheet
    assert (sheet.pool, sheet.mountain, tuple(row[0] for row in sheet.whists)) == (pool, mountain, on_first)


def test_help_goes_to_the_fullest_pool_then_to_the_left_then_off_the_mountain():
    tie = scored(game("6s", "pass pass"), start={"pool": [20, 5, 5]}).sheet
    assert (tie.pool, tie.whists[0]) == ((20, 7, 5), (0, 20, 0))
    closing = scored(game("9s", "pass pass"), start={"pool": [19, 17, 19]})
    assert (closing.sheet.whists[0], closing.sheet.mountain[0], closing.finished) == ((0, 30, 10), -3, True)


def test_several_earners_fill_their_own_pools_before_helping():
    sheet = scored(allpass(0, 0, 10), start={"pool": [20, 18, 3]}, allpass_prices=[2]).sheet
    assert (sheet.pool, sheet.whists[0]) == ((20, 20, 5), (0, 0, 20))


def test_leningrad_ends_on_the_sum_of_pools_which_weigh_double():
    score = scored(game("7s", "pass pass"), start={"pool": [29, 15, 12]}, convention="leningrad")
    assert (score.sheet.pool, score.finished, score.results) == ((33, 15, 12), True, (260, -100, -160))


def test_an_undivided_duel_mountain_counts_in_full():
    start = {"pool": [20, 20], "mountain": [0, 6]}
    assert scored(game("6s", "pass"), players=2, start=start).results == (40, -40)
    assert scored(game("6s", "pass"), players=2, start=start, duel_mountain="undivided").results == (70, -70)


@pytest.mark.parametrize(("ends", "last_price"), [("any", 1), ("made", 3)])
def test_a_failed_contract_may_leave_the_series_running(ends, last_price):
    deals = [allpass(3, 3, 4)] * 2 + [game("6s", "whist whist", [5, 3, 2]), allpass(3, 3, 4)]
    assert scored(*deals, series_ends=ends).sheet.mountain[2] == 1 + 2 + last_price


def test_classic_opens_with_a_bomb_a_deal_and_then_redeals_after_all_passes():
    rules, series, dealers = Rules(convention="classic"), Series.start(4, 0), []
    for _ in range(4):
        terms = series.terms(rules)
        assert terms.compulsory
        series = series.after(rules, Outcome(None, None, multiplier=2, dark_passers=terms.bidders))
    assert (series.bombs, series.terms(rules).dark_doublings) == (((2,) * 4,) * 4, 1)
    for _ in range(5):
        dealers.append(series.dealer)
        series = series.after(rules, Outcome(None, None, multiplier=4, dark_passers=(1,)))
    assert dealers == [0, 0, 0, 0, 1]
    assert [len(own) for own in series.bombs] == [8, 9, 4, 4]


def test_rounding_and_payments_keep_the_sum_at_zero():
    results = (Fraction(22, 3), Fraction(22, 3), Fraction(-44, 3))
    assert whole(results) == (8, 7, -15)
    balances = money(results, Decimal("0.5"))
    assert balances == (4, Decimal("3.5"), Decimal("-7.5"))
    assert payments(balances) == [(2, 0, 4), (2, 1, Decimal("3.5"))]


@pytest.mark.parametrize("stake", ["0", "0.5", "0.125", "0.00000001", "10", "1E+3", "999999.99999999"])
def test_money_is_whole_whists_times_the_stake(stake):
    results = (Fraction(490, 3), Fraction(-200, 3), Fraction(-290, 3))
    assert money(results, Decimal(stake)) == tuple(whists * Decimal(stake) for whists in whole(results))
