"""A problem as one word."""

from dataclasses import replace
from random import Random
from string import ascii_lowercase, digits

import pytest

from engine.cards import Card
from engine.errors import NotationError
from engine.problems import pack_problem, read_problem, unpack_problem, write_problem
from engine.problems.problem import Point

SIDES = "West: ♠ Q 9 ♣ A J 8 ♦ 10 8 ♥ K 9 7\nEast: ♠ J 8 7 ♣ Q 10 ♦ K J 9 ♥ J 8\n"
TEN, TWELVE = f"{SIDES}South: ♠ A K 10 ♣ K 9 ♦ A Q 7 ♥ A Q\n", f"{SIDES}South: ♠ A K 10 ♣ K 9 7 ♦ A Q 7 ♥ A Q 10\n"
PROBLEMS = [
    read_problem(text)
    for text in (
        f"{TEN}South plays 6♠, West leads",
        f"{TEN}East plays 10NT, South leads",
        f"{TWELVE}South plays misère, East leads",
        f"{TWELVE}South plays, West leads",
        f"{TEN}Talon: ♥ 10 ♣ 7\nAll-pass for East, four players, West leads",
        "West: ♠ 7\nEast: ♠ 8\nSouth: ♠ 9\nWest plays, trump ♠, West leads",
    )
]


LED = replace(PROBLEMS[0], first_card=Card.parse("Qs"), points=(Point.WEST, Point.NORTH, Point.SOUTH))


@pytest.mark.parametrize("problem", [*PROBLEMS, LED])
def test_a_problem_comes_back_whole_from_a_short_word(problem):
    word = pack_problem(problem)
    assert unpack_problem(word) == problem
    assert len(word) <= 21 and word.isalnum()


def test_links_that_people_have_been_given_keep_their_meaning():
    assert unpack_problem("4qa8mtyfzhf2mxi62") == PROBLEMS[0]
    assert unpack_problem("4qa8mtyfzhf2nckij") == PROBLEMS[4]


@pytest.mark.parametrize(
    "word", ["", "0", "я", "-1", "a_b", " 1", "z" * 20, "z" * 5000, pack_problem(PROBLEMS[0]).upper()]
)
def test_other_words_are_refused(word):
    with pytest.raises(NotationError):
        unpack_problem(word)


def test_a_word_with_a_letter_changed_is_refused_or_is_a_problem_that_could_have_been_typed():
    random, sound = Random(1), 0
    for _ in range(600):
        letters = list(pack_problem(random.choice(PROBLEMS)))
        letters[random.randrange(len(letters))] = random.choice(digits + ascii_lowercase)
        try:
            problem = unpack_problem("".join(letters))
        except NotationError:
            continue
        sound += 1
        assert write_problem(read_problem(write_problem(problem))) == write_problem(problem)
    assert 20 < sound < 300
