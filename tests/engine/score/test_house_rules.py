"""What each house rule changes in the score."""

import pytest

from engine import RecordError
from tests.engine.score.test_scoring import allpass, game, scored

STALINGRAD = {"stalingrad": True, "stalingrad_fines": False}
CONCESSION = {"concession": True, "concession_whists": True}
CLOSED, SHARED = {"allpass_talon": "closed"}, {"shared_misere": True}
CONCEDED = game("7s", conceded=True)


def misere(tricks, **more):
    return game("misere", "", [tricks, 10 - tricks, 0, 0], shared=True, **more)


# The deal, the rules, then the pools, the mountains and each player's whists on seat 0. The last seat deals.
CASES = [
    (game("7s", "pass whist", [6, 3, 1]), {"consolation": False}, (0, 0, 0), (4, 0, 0), (0, 0, 16)),
    (game("7s", "pass pass whist", [6, 3, 1, 0]), {"consolation": False}, (0,) * 4, (4, 0, 0, 0), (0, 0, 0, 16)),
    (game("6s", "whist whist", [9, 1, 0]), STALINGRAD, (2, 0, 0), (0, 0, 0), (0, 2, 0)),
    (game("6c", "whist whist", [9, 1, 0]), STALINGRAD, (2, 0, 0), (0, 2, 4), (0, 2, 0)),
    (game("6s", "whist whist", [9, 1, 0]), {"stalingrad_fines": False}, (2, 0, 0), (0, 2, 4), (0, 2, 0)),
    (CONCEDED, CONCESSION, (0,) * 4, (12, 0, 0, 0), (0, 12, 12, 12)),
    (CONCEDED, CONCESSION | {"dealer_consolation": False}, (0,) * 4, (12, 0, 0, 0), (0, 12, 12, 0)),
    (CONCEDED, CONCESSION | {"convention": "rostov"}, (0, 0, 0), (12, 0, 0), (0, 30, 30)),
    (CONCEDED, CONCESSION | {"consolation": False}, (0, 0, 0), (12, 0, 0), (0, 0, 0)),
    (allpass(2, 3, 5), {"allpass_amnesty": False, "allpass_prices": [2]}, (0, 0, 0), (4, 6, 10), (0, 0, 0)),
    (allpass(0, 3, 7), {"clean_allpass": "one", "allpass_prices": [2]}, (1, 0, 0), (0, 6, 14), (0, 0, 0)),
    (
        allpass(0, 3, 7, multiplier=2),
        {"clean_allpass": "one", "convention": "classic"},
        (1, 0, 0),
        (0, 6, 14),
        (0,) * 3,
    ),
    (allpass(5, 3, 2), {"convention": "rostov", "allpass_amnesty": False}, (0, 0, 0), (0, 0, 0), (0, 0, 25)),
    (allpass(2, 3, 5, 0), CLOSED, (0,) * 4, (0, 1, 3, 0), (0,) * 4),
    (allpass(2, 3, 5, 0), CLOSED | {"allpass_amnesty": False}, (0,) * 4, (2, 3, 5, 2), (0,) * 4),
    (allpass(0, 3, 7, 0), CLOSED, (1, 0, 0, 1), (0, 3, 7, 0), (0,) * 4),
    (allpass(0, 3, 7, 0), CLOSED | {"dealer_zero_bonus": False}, (1, 0, 0, 0), (0, 3, 7, 0), (0,) * 4),
    (misere(0), SHARED, (5, 0, 0, 5), (0,) * 4, (0,) * 4),
    (misere(3), SHARED, (0,) * 4, (15, 0, 0, 15), (0,) * 4),
    (misere(1), SHARED | {"convention": "leningrad"}, (0,) * 4, (10, 0, 0, 10), (0,) * 4),
    (misere(0, multiplier=2), SHARED | {"convention": "classic"}, (10, 0, 0, 10), (0,) * 4, (0,) * 4),
]


@pytest.mark.parametrize(("deal", "rules", "pool", "mountain", "whists"), CASES)
def test_a_house_rule_writes_what_it_says(deal, rules, pool, mountain, whists):
    sheet = scored(deal, players=len(pool), **rules).sheet
    assert (sheet.pool, sheet.mountain, tuple(row[0] for row in sheet.whists)) == (pool, mountain, whists)


def test_partners_in_a_misere_fill_their_own_pools_and_then_help_in_turn():
    sheet = scored(misere(0), players=4, start={"pool": [8, 7, 0, 6]}, target=10, **SHARED).sheet
    assert sheet.pool == (10, 10, 1, 10)
    assert (sheet.whists[0][1], sheet.whists[3][2]) == (30, 10)


@pytest.mark.parametrize(
    ("deal", "players", "rules", "cause"),
    [
        (misere(0), 4, {}, "needs the option shared_misere"),
        (game("misere", "", [0, 5, 5], shared=True), 3, SHARED, "the dealer of four"),
        (game("7s", "pass pass -", shared=True), 4, SHARED, "only a misère"),
        (allpass(2, 3, 5, 0, shared=True), 4, SHARED, "only a misère"),
        (allpass(2, 3, 4, 1), 4, CLOSED, "at most 0 tricks"),
        (allpass(2, 3, 4, 1), 4, {"convention": "rostov", "allpass_talon": "leads"}, "at most 0 tricks"),
    ],
)
def test_what_the_rules_do_not_have_is_refused(deal, players, rules, cause):
    with pytest.raises(RecordError, match=cause):
        scored(deal, players=players, **rules)
