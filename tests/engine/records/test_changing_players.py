import json
from fractions import Fraction

import pytest

from engine import score_record
from engine.errors import RecordError

SEVEN = {"dealer": 2, "declarer": 0, "contract": "7s", "calls": [None, "pass", "pass"]}
ALLPASS = {"dealer": 0, "contract": "allpass", "tricks": [0, 3, 7]}
OF_FOUR = {"dealer": 1, "declarer": 3, "contract": "6s", "calls": ["pass", None, "pass", None]}


def scored(players, *deals, **more):
    return score_record(json.dumps({"rules": {"convention": "sochi"}, "players": players, "deals": deals} | more))


def test_the_leavers_result_is_the_seats_so_far_and_the_substitutes_the_rest():
    score = scored(list("DBC"), SEVEN, ALLPASS, substitutions=[{"from_deal": 2, "seat": 0, "leaver": "Anna"}])
    unchanged = scored(list("ABC"), SEVEN, ALLPASS).results
    assert (score.results, score.leavers) == (unchanged, ("Anna",))
    assert [portion.exact for portion in score.portions] == [
        unchanged[0] - Fraction(80, 3),
        *unchanged[1:],
        Fraction(80, 3),
    ]
    assert (score.portions[-1].whole, sum(portion.whole for portion in score.portions)) == (27, 0)


def test_a_fourth_writes_the_mean_pool_rounded_down_and_the_mean_mountain_rounded_up():
    sheet = scored(list("ADBC"), SEVEN, ALLPASS, OF_FOUR, fourth={"from_deal": 3, "seat": 1}).sheet
    assert (sheet.pool, sheet.mountain) == ((5, 1, 0, 2), (0, 4, 3, 7))


def test_a_seat_that_changed_hands_before_a_fourth_came_is_named_by_its_last_number():
    changes = {"fourth": {"from_deal": 3, "seat": 1}, "substitutions": [{"from_deal": 3, "seat": 0, "leaver": "E"}]}
    changes["substitutions"].insert(0, {"from_deal": 2, "seat": 2, "leaver": "F"})
    assert scored(list("ADBC"), SEVEN, ALLPASS, **changes).portions[4] == (2, Fraction(-40, 3), -13)


@pytest.mark.parametrize(
    ("players", "change"),
    [
        ("ABC", {"fourth": {"from_deal": 2, "seat": 1}}),
        ("ABCD", {"fourth": {"from_deal": 3, "seat": 1}}),
        ("ABC", {"substitutions": [{"from_deal": 3, "seat": 1, "leaver": "E"}]}),
        ("ABC", {"substitutions": [{"from_deal": 2, "seat": 3, "leaver": "E"}]}),
    ],
)
def test_a_change_that_cannot_have_happened_is_refused(players, change):
    with pytest.raises(RecordError, match=next(iter(change))):
        scored(list(players), SEVEN, **change)
