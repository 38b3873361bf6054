"""Judging, grading and dealing puzzles."""

from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from engine.problems import Playout, Puzzle, deal_puzzle, read_problem, write_problem
from engine.problems.grading import EASIEST, HARDEST, Fork, decisions, grade, stars
from engine.problems.obvious import obvious_move
from engine.problems.playout import discard_move, play_move

THROW_IN = "West: ♠ K 7 ♥ 9\nEast: ♠ 9 8 ♥ 8\nSouth: ♠ A Q ♥ 7\nSouth plays no trump, South leads"
PUZZLE = Puzzle(read_problem(THROW_IN), True, 2)


def test_the_first_move_that_loses_the_goal_is_the_mistake():
    assert PUZZLE.first_mistake(["play 7h", "play 9h", "play 8h", "play 7s", "play 8s", "play Qs"]) is None
    late = PUZZLE.first_mistake(["play 7h", "play 9h", "play 8h", "play 7s", "play 8s", "play As", "play Qs"])
    assert (len(late.before.tricks), late.move, late.right, late.tricks) == (1, "play As", ("play Qs",), 1)
    assert PUZZLE.first_mistake(["play As"])[1:] == ("play As", ("play 7h",), 1)


def test_a_misere_is_caught_by_one_trick_however_many_there_might_be():
    problem = read_problem("West: ♠ 7 ♥ 7 ♦ A\nEast: ♠ 8 ♥ 8 ♦ K\nSouth: ♠ 9 ♥ 9 ♦ 7\nSouth plays misère, West leads")
    caught = Playout.start(problem).after("play 7s", "play 8s", "play 9s")
    assert [Puzzle(problem, False, goal).is_won(caught) for goal in (1, 2)] == [True, False]


def test_the_decisions_on_the_way_to_the_goal():
    assert list(decisions(PUZZLE)) == [Fork(3, 1, True, 3), Fork(2, 1, False, 2)]


def test_a_trap_a_deeper_one_and_a_narrower_way_each_raise_the_grade():
    plain = Fork(legal=4, right=2, is_trap=False, tricks_left=5)
    trap, later = plain._replace(is_trap=True), plain._replace(tricks_left=2)
    assert grade([plain, later]) < grade([plain, later._replace(is_trap=True)]) < grade([trap, later])
    assert grade([plain, later]) < grade([plain._replace(right=1), later])
    assert [stars(each) for each in (0, EASIEST, (EASIEST + HARDEST) // 2, HARDEST, 9000)] == [1, 1, 3, 5, 5]


@pytest.mark.parametrize(
    ("layout", "played", "card"),
    [
        ("W: ♠ 7 ♥ 7\nE: ♠ 8 ♥ 8\nS: ♠ 9 ♥ A\nSouth plays, trump ♠, South leads", [], "9s"),
        ("W: ♠ 7 K\nE: ♠ 8 9\nS: ♠ Q A\nSouth plays no trump, West leads", ["7s", "8s"], "Qs"),
        ("W: ♠ 7 K\nE: ♠ 8 A\nS: ♠ 9 Q\nSouth plays no trump, West leads", ["Ks"], "8s"),
        ("W: ♠ 7 K\nE: ♠ 8 A\nS: ♠ 9 Q\nSouth plays misère, West leads", ["7s"], "8s"),
        ("W: ♠ 7 K\nE: ♠ 8 A\nS: ♠ 9 Q\nSouth plays misère, West leads", ["Ks", "8s"], "Qs"),
    ],
    ids=["draw trumps", "win cheaply", "spare the partner's trick", "stay under the misère", "duck high"],
)
def test_the_obvious_card(layout, played, card):
    assert obvious_move(Playout.resume(layout, [f"play {each}" for each in played])) == f"play {card}"


@pytest.mark.parametrize("seed", range(16))
def test_a_dealt_puzzle_survives_storing_and_has_one_or_two_right_first_moves(seed):
    puzzle, graded = deal_puzzle(Random(seed), EASIEST + 70 * seed)
    start = Playout.resume(write_problem(puzzle.problem))
    moves = map(play_move, start.legal) if start.position else map(discard_move, combinations(start.legal, 2))
    right = {move for move in moves if puzzle.reached_by(start.after(move).value())}
    assert start.problem == puzzle.problem and start.on_turn(declarer=puzzle.declarer)
    assert right == set(puzzle.right_moves(start)) and 1 <= len(right) <= min(2, len(start.legal) / 2)
    assert graded == grade(decisions(puzzle))
    if contract := puzzle.problem.contract:
        assert all(puzzle.reached_by(n) == (bool(contract.undertricks(n)) != puzzle.declarer) for n in range(11))


@pytest.mark.parametrize("wanted", [EASIEST, 900, 1200])
def test_the_grade_is_on_average_within_half_a_star_of_the_wanted_one(wanted):
    assert fmean(abs(deal_puzzle(Random(seed), wanted)[1] - wanted) for seed in range(6)) < 75


def test_the_easiest_puzzles_are_short():
    dealt = [deal_puzzle(Random(seed), 0) for seed in range(20)]
    assert {(len(puzzle.problem.hands[0]), stars(graded)) for puzzle, graded in dealt} == {(3, 1)}


def test_the_same_seed_deals_the_same_puzzle():
    assert deal_puzzle(Random(1), 900) == deal_puzzle(Random(1), 900) != deal_puzzle(Random(2), 900)
