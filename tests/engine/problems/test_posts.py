"""Problems as they are posted on forums: posts.txt holds them, each with what it must be read as."""

import re
from pathlib import Path

import pytest

from engine.cards import parse_cards
from engine.problems import GameKind, ProblemError, read_problem

HANDS = {
    "W": "Ks 9s 8s Ac Jc 7c Qd Td Jh 8h",
    "E": "Qs Ts Kc Tc 9c 8c 8d Kh Th 7h",
    "S": "As Js 7s Qc Ad Kd Jd 9d Ah Qh",
}
RU = "Запад: ♠ К 9 8 ♣ Т В 7 ♦ Д 10 ♥ В 8\nВосток: ♠ Д 10 ♣ К 10 9 8 ♦ 8 ♥ К 10 7\nЮг: ♠ Т В 7 ♣ Д ♦ Т К В 9 ♥ Т Д"
EN = "West: ♠ K 9 8 ♣ A J 7 ♦ Q 10 ♥ J 8\nEast: ♠ Q 10 ♣ K 10 9 8 ♦ 8 ♥ K 10 7\nSouth: ♠ A J 7 ♣ Q ♦ A K J 9 ♥ A Q"
_FILE = Path(__file__).with_name("posts.txt").read_text(encoding="utf-8")
POSTS = {
    name: (expected, text.strip().format(RU=RU, EN=EN, RU12=RU.replace("9 ♥ Т Д", "9 7 ♥ Т Д 9")))
    for name, expected, text in re.findall(r"(?ms)^== ([^\n:]+): ([^\n]+)\n(.*?)(?=^== |\Z)", _FILE)
}


def summary(problem):
    """Seats go by the cards that they hold, so a hand that is misread or out of its place shows."""
    held = {frozenset(parse_cards(cards)): name for name, cards in HANDS.items()}
    held[frozenset(parse_cards(HANDS["S"] + " 7d 9h"))] = "S+2"
    names = [held.get(frozenset(hand), "?") for hand in problem.hands]
    assert "".join(name[0] for name in names) in "WESWE"
    game = "allpass" if problem.game is GameKind.ALL_PASS else problem.contract
    return f"{names[problem.declarer]} {game} {names[problem.leader]} {problem.first_card or ''}".strip()


@pytest.mark.parametrize("name", [name for name, (expected, _) in POSTS.items() if expected[0] != "?"])
def test_what_a_post_names_is_used_or_reported(name):
    expected, text = POSTS[name]
    reading, *unused = expected.split(" | ")
    problem = read_problem(text)
    assert summary(problem) == reading
    assert [words for words in unused if words in " ".join(problem.passed_over)] == unused
    assert bool(problem.passed_over) == bool(unused), problem.passed_over


@pytest.mark.parametrize("name", [name for name, (expected, _) in POSTS.items() if expected[0] == "?"])
def test_a_post_that_leaves_doubt_gets_no_answer(name):
    expected, text = POSTS[name]
    with pytest.raises(ProblemError) as caught:
        read_problem(text)
    assert f"? {caught.value.fault.name}" == expected
