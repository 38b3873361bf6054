import json
import subprocess
import sys
from functools import partial
from itertools import count

import pytest

from engine.moves import PASS
from engine.players import choose
from engine.players.arena import Arena, Duel, DuelResult, runs
from engine.rules import Rules


def duels(challenger, field, seed, deals, players=3, **options):
    match = Arena(
        partial(choose, challenger), partial(choose, field), seed, count().__next__, Rules(**options), players
    )
    return [duel for numbers in runs(deals) for duel in match.run(numbers)]


def arena(*arguments):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "arena", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_level_against_itself_gains_nothing(players):
    assert {duel.whists for duel in duels("normal", "normal", 1, 2, players)} == {0}


def test_an_allpass_raises_the_price_of_the_next():
    prices = []

    def passer(view, random):
        if not view.board.auction.calls:
            prices.append(view.board.terms.allpass_price)
        return PASS if PASS in view.legal_moves else view.legal_moves[0]

    Arena(passer, passer, 0, count().__next__, Rules(convention="leningrad")).run(range(4))
    assert prices[::2] == [2, 4, 6, 6]


def test_the_interval_is_that_of_the_mean():
    standing = DuelResult.of([Duel(whists, (0.001, 0.003)) for whists in (1, 3, 5, 7)])
    assert (standing.whists_per_deal, standing.median_ms, standing.p95_ms) == (4, 2, 3)
    assert standing.ci95 == pytest.approx(2.53, abs=0.01)
    assert DuelResult.of([Duel(1, (0.001,))]).ci95 is None


def test_the_command_gives_the_same_figures_as_one_process_for_the_same_seed():
    run = arena("easy", "random", "--deals", "22", "--seed", "5", "--convention", "Rostov", "--players", "2", "--json")
    figures = json.loads(run.stdout)
    alone = DuelResult.of(duels("easy", "random", 5, 22, players=2, convention="rostov"))
    assert set(figures.pop("move_ms")) == {"median", "p95"}
    assert figures == {"deals": 22, "whists_per_deal": alone.whists_per_deal, "ci95": alone.ci95}
    assert alone.whists_per_deal > alone.ci95
    assert "100%" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("expert", "easy"), "'expert' is not a level"),
        (("easy", "easy", "--deals", "0"), "--deals"),
        (("easy", "easy", "--convention", "bridge"), "'bridge' is not a convention"),
        (("easy", "easy", "--players", "5"), "--players"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    run = arena(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
