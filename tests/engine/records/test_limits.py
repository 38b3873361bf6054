import json
from fractions import Fraction

import pytest

from engine.errors import RecordError
from engine.records.record import LONGEST_GAME, MAX_DEALS, Record
from engine.records.replay import score_record
from engine.records.text import MAX_BYTES, MAX_MARKS, read_record, write_record
from engine.rules import MAX_TARGET, Rules
from tests.support.long_records import MOST_ENTRIES, NAMES, longest_deal, longest_record, random_deals


def sizes(record):
    text = write_record(record)
    return len(text.encode()), sum(map(text.count, ",:[[{{"))


def test_the_longest_game_is_within_its_record_s_limits():
    """A settled game goes on for one more deal each time that its target is raised."""
    deals = LONGEST_GAME + MAX_TARGET
    (one_size, one_marks), (two_size, two_marks) = sizes(longest_record(1)), sizes(longest_record(2))
    assert deals <= MAX_DEALS
    assert one_size + deals * (two_size - one_size) < MAX_BYTES
    assert one_marks + deals * (two_marks - one_marks) < MAX_MARKS
    assert score_record(write_record(longest_record(2))).players == NAMES


@pytest.mark.parametrize("convention", ["leningrad", "rostov", "classic"])
def test_no_deal_outgrows_the_longest(convention):
    rules, longest = Rules(convention=convention, target=3, talon_bonus=True, jumps=False), longest_deal()
    for deal in random_deals(rules, 4, 30):
        assert len(deal.moves) < len(longest.moves)
        assert len(deal.entries) <= MOST_ENTRIES


def test_as_many_usual_deals_as_a_record_may_hold_are_within_the_other_limits():
    size, marks = sizes(Record(players=NAMES, deals=tuple(random_deals(Rules(), 4, 50))))
    assert size * MAX_DEALS / 50 < MAX_BYTES
    assert marks * MAX_DEALS / 50 < MAX_MARKS


def with_keys(rest):
    return f'{{"players": ["A", "B"], {rest}}}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_keys('"deals": [' + "{}," * 400_000 + "{}]"), "commas, colons and brackets, over the limit"),
        (with_keys(f'"deals": [{{"entries": {[{}] * 201}}}]'), "a list of 201 items"),
        (json.dumps({"players": [["A"] * 201]}), "a list of 201 items"),
        (json.dumps(dict.fromkeys(range(201))), "an object of 201 keys"),
        (json.dumps({"players": ["A" * 1001, "B"]}), "a text of 1,001 characters"),
        (json.dumps({"A" * 1001: 1}), "a text of 1,001 characters"),
        (with_keys(f'"start": {{"pool": [1.5{"0" * 1000}, 0]}}'), "a number of 1,003 digits"),
        (with_keys('"start": {"pool": [1e99999999999999999999, 0]}'), "too many digits"),
        (with_keys('"start": {"pool": ["0e999999999", 0]}'), "too many digits"),
        (with_keys('"rules": {"stake": "0e-999999999"}'), "too many digits"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_too_big_is_refused_with_its_limit(text, cause):
    with pytest.raises(RecordError, match=cause):
        score_record(text)


def test_reading_stops_at_the_first_bad_deal():
    with pytest.raises(RecordError, match=r"^deal 1: contract is missing"):
        read_record(with_keys('"deals": [{}, {"deeler": 0}]'))


def test_names_keep_their_case_and_fractions_their_digits_beside_a_capital_true():
    scored = score_record('{"players": ["TRUE \\"NULL", "B"], "stopped": TRUE, "start": {"pool": [1E1, 0.1]}}')
    assert (scored.players[0], scored.finished, scored.sheet.pool) == ('TRUE "NULL', True, (10, Fraction(1, 10)))
