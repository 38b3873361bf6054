import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from engine.errors import RecordError
from engine.records.record import DealRecord
from engine.records.replay import score_record
from tests.support.deals import declared, random_move

SIX = {"dealer": 2, "declarer": 0, "contract": "6h", "calls": [None, "whist", "pass"], "tricks": [6, 1, 3]}


def played():
    deal, random = declared("6s").after("whist", "whist"), Random(1)
    while not deal.over:
        deal = deal.after(random_move(deal, random))
    written = DealRecord.of(deal).model_dump(mode="json", exclude_defaults=True)
    return written | {"salt": "abc", "hash": deal.layout.hash("abc")}


def record(*deals, **more):
    return json.dumps({"players": ["Anna", "Boris", "Vera"], "deals": deals} | more, indent=1)


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (SIX | {"tricks": [6, 1, 2]}, "the tricks sum to 9"),
        (SIX | {"tricks": [6, 4]}, "tricks has 2 items for 3 players"),
        (SIX | {"tricks": None}, "tricks is missing"),
        (SIX | {"tricks": [True, 6, 3]}, "tricks.0"),
        (SIX | {"calls": [None, "pass", "pass"]}, "is not played"),
        (SIX | {"calls": ["whist", "whist", "pass"]}, "the declarer makes no whist call"),
        (SIX | {"contract": "8h", "calls": [None, "whist", "half"]}, "no half-whist on 8h"),
        (SIX | {"contract": "5h"}, "'5h' is not a contract"),
        (SIX | {"dealer": 3}, "no seat 3"),
        (SIX | {"talon": "As as"}, "As is dealt twice"),
        (SIX | {"multiplier": 2}, "only Classic"),
        (SIX | {"trick": 1}, "unknown key 'trick'; did you mean 'tricks'"),
        (SIX | {"entries": [{"column": "whists", "seat": 0, "amount": 1}]}, "on another player"),
        (played() | {"moves": ["bid 6s", "bid 6s"]}, "move 2, 'bid 6s', is illegal: a bid must be higher"),
        (played() | {"moves": played()["moves"][:-1]}, "stop before the deal is over"),
        (played() | {"contract": "6c"}, "contract is 6c, but the moves give 6s"),
        (played() | {"tricks": [0, 5, 5]}, "but the moves give"),
        (played() | {"salt": "abd"}, "do not give the published hash"),
        (played() | {"talon": "7h As"}, "As is dealt twice"),
        (played() | {"hands": None, "hash": None, "salt": None}, "moves need the hands"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_number_and_cause(deal, cause):
    with pytest.raises(RecordError, match=f"^deal 2: .*{cause}"):
        score_record(record(SIX, deal))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record(rules={"stalingard": True}), "unknown option 'rules.stalingard'; did you mean 'stalingrad'"),
        (record(rules={"target": 0}), "rules.target"),
        (record(rules={"opening_rounds": 1}), "classic convention only"),
        (record(format=2), "format is 2"),
        (record(start={"pool": [1, 2]}), "pool has 2 figures"),
        (record(start={"pool": [1, 2, 1e300]}), "start.pool.2"),
        (record(start={"pool": [1, 2, float("nan")]}), "start.pool.2"),
        (record(targets=[{"from_deal": 1, "target": 5}]), "must be higher"),
        ('{"players": [], "Players": []}', "given twice"),
        ('{"players": ' + "9" * 5000 + "}", "too many digits"),
        ("[" * 100_000, "nests deeper"),
        ("[" * 40 + "]" * 40, "nests deeper"),
        (record(*[{}] * 10_001), "over the limit"),
        ("", "not JSON"),
        ("[]", "a JSON object"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_record_is_refused_with_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        score_record(text)


def test_a_bom_crlf_and_letter_case_change_nothing():
    text = record(SIX, played(), rules={"convention": "leningrad", "hold": True})
    assert score_record("\ufeff" + text.upper().replace("\n", "\r\n")).sheet == score_record(text).sheet


def test_a_whole_number_may_have_a_decimal_point():
    assert score_record(record(SIX | {"tricks": [6.0, 1.0, 3.0]})).sheet == score_record(record(SIX)).sheet


def test_entries_are_kept_as_written_with_a_warning():
    score = score_record(record(SIX | {"entries": [{"column": "pool", "seat": 0, "amount": 3}]}))
    assert score.sheet.pool == (3, 0, 0)
    assert "deal 1" in score.warnings[0]


def test_a_raised_target_leaves_earlier_help_standing():
    score = score_record(record(SIX, SIX, rules={"target": 1}, targets=[{"from_deal": 2, "target": 5}]))
    assert (score.sheet.pool, score.sheet.whists[0][1], score.finished) == ((3, 1, 0), 10, False)


def run_score(text, *flags):
    command = [Path(sys.executable).with_name("preferans"), "score", *flags, "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True)


def test_the_command_prints_json_or_a_table_with_names_as_text():
    assert json.loads(run_score(record(SIX), "--json").stdout) == {
        "pool": [2, 0, 0],
        "mountain": [0, 0, 0],
        "whists": [[0, 0, 0], [8, 0, 0], [0, 0, 0]],
        "result": [16 / 3, 4 / 3, -20 / 3],
        "finished": False,
    }
    table = run_score(record(SIX, players=["[bold]A", "B\x1b[2J", ""], rules={"stake": 2})).stdout
    assert "seat 2 pays [bold]A 12.00" in table
    assert "\x1b" not in table


def test_the_command_exits_2_on_a_bad_record():
    done = run_score(record(SIX | {"tricks": [1, 1, 1]}))
    assert (done.returncode, done.stderr) == (2, "preferans: deal 1: the tricks sum to 3, not ten\n")
