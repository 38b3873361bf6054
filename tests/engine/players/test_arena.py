import json
import subprocess
import sys
from itertools import count

import pytest

from engine.players.arena import Duel, DuelResult, duel


def arena(*arguments):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "arena", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_level_against_itself_gains_nothing():
    assert {duel("normal", "normal", 1, number, count().__next__).whists for number in range(3)} == {0}


def test_the_interval_is_that_of_the_mean():
    standing = DuelResult.of([Duel(whists, (0.001, 0.003)) for whists in (1, 3, 5, 7)])
    assert (standing.whists_per_deal, standing.median_ms, standing.p95_ms) == (4, 2, 3)
    assert standing.ci95 == pytest.approx(2.53, abs=0.01)
    assert DuelResult.of([Duel(1, (0.001,))]).ci95 is None


def test_the_command_gives_the_same_figures_as_one_process_for_the_same_seed():
    run = arena("easy", "random", "--deals", "12", "--seed", "5", "--json")
    figures = json.loads(run.stdout)
    alone = DuelResult.of([duel("easy", "random", 5, number, count().__next__) for number in range(12)])
    assert set(figures.pop("move_ms")) == {"median", "p95"}
    assert figures == {"deals": 12, "whists_per_deal": alone.whists_per_deal, "ci95": alone.ci95}
    assert alone.whists_per_deal > alone.ci95
    assert "100%" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("expert", "easy"), "'expert' is not a level"), (("easy", "easy", "--deals", "0"), "--deals")],
)
def test_bad_input_is_named(arguments, cause):
    run = arena(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
