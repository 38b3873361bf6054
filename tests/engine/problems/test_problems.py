from dataclasses import replace

import pytest

from bot.display.i18n import speaking
from bot.display.problem_answer import answer_text
from engine.cards import Card, parse_cards, write_cards
from engine.errors import IllegalMoveError, NotationError, Rule
from engine.problems import Compass, GameKind, Playout, answer, read_problem

FINESSE = "W: ♠ K 8\nE: ♠ 9 7\nS: ♠ A Q\nSouth plays no trump, West leads"
TWELVE = """West: ♠ 7 ♣ 9 8 7 ♦ 10 9 8 ♥ 10 9 8
East: ♠ 8 ♣ Q J 10 ♦ K Q J ♥ K Q J
South: ♠ A K Q J 10 9 ♣ A K ♦ A 7 ♥ A 7
West leads"""


def test_an_answer_has_the_result_each_first_card_and_a_line():
    result = answer(read_problem(FINESSE))
    assert (result.tricks, result.first_cards) == (2, dict.fromkeys(parse_cards("8s Ks"), 2))
    assert [(trick.leader, trick.taker) for trick in result.line] == [
        (Compass.WEST, Compass.SOUTH),
        (Compass.SOUTH, Compass.SOUTH),
    ]
    assert answer(read_problem(FINESSE.replace("West leads", "South leads"))).tricks == 1


def test_twelve_cards_without_a_contract_get_the_best_contract_and_discard():
    result = answer(read_problem(TWELVE))
    assert (str(result.problem.contract), write_cards(result.discard), len(result.plans)) == ("10nt", "7d 7h", 6)
    assert answer_text(result).startswith("South plays 10NT, West leads. Tricks for South: 10\n")


def test_an_all_pass_says_what_it_answers():
    text = "З: ♠ 7 ♥ 7\nВ: ♠ 8 ♥ Т\nЮ: ♠ К ♥ 8\nПрикуп: ♠ Т\nРаспасы за Юг, ход Запада"
    three, four = (answer(read_problem(text + table)) for table in ("", ", вчетвером"))
    assert (three.tricks, four.tricks, four.line[0].taker) == (1, 0, None)
    assert three.line[1].leader == Compass.WEST
    with speaking("ru"):
        assert "оба соперника играют против него" in answer_text(three)


def test_a_playout_is_rebuilt_from_its_text_and_moves():
    playout = Playout.resume(TWELVE).after("discard 7h 7d").replied(declarer=True)
    assert (playout.turn, len(playout.moves), playout.problem.game) == (Compass.SOUTH, 3, GameKind.TRICKS)
    assert Playout.resume(playout.text, list(playout.moves)) == playout


def test_taking_back_undoes_the_replies_too():
    start = Playout.resume(FINESSE)
    assert start.after("play 8s", "play 9s").replied(declarer=False).back(declarer=False) == start.after("play 8s")
    waiting = start.replied(declarer=True)
    assert waiting.back(declarer=True) == waiting
    assert Playout.resume(TWELVE, ["discard 7d 7h", "play 7s"]).back(declarer=True) == Playout.resume(TWELVE)


def test_values_count_the_tricks_already_taken():
    playout = Playout.resume(FINESSE, ["play 8s", "play 9s"])
    assert playout.card_values() == {Card.parse("Qs"): 2, Card.parse("As"): 1}
    playout = playout.after("play Qs")
    assert (playout.taken, playout.value(), playout.card_values()) == (1, 2, {Card.parse("As"): 2})


def test_values_at_the_discard():
    playout, seven, ace = Playout.resume(TWELVE), Card.parse("7d"), Card.parse("As")
    assert (playout.card_values()[seven], playout.card_values()[ace], playout.card_values(ace)[seven]) == (10, 9, 9)


@pytest.mark.parametrize(
    ("text", "moves", "rule"),
    [
        (TWELVE, ["play As"], Rule.WRONG_PHASE),
        (TWELVE, ["discard 7s 7d"], Rule.NOT_HELD),
        (TWELVE, ["discard 7h 7d", "play 7c", "play Kh"], Rule.FOLLOW_SUIT),
        (FINESSE, ["play 8s", "play 7s", "play Qs", "play As", "play Ks", "play 9s", "play 9s"], Rule.DEAL_OVER),
    ],
)
def test_a_wrong_move_names_its_rule(text, moves, rule):
    with pytest.raises(IllegalMoveError) as refusal:
        Playout.resume(text, moves)
    assert refusal.value.rule == rule


def test_a_card_cannot_be_discarded_twice():
    with pytest.raises(NotationError):
        Playout.resume(TWELVE, ["discard 7d 7d"])


def test_a_first_card_is_on_the_table_and_cannot_be_taken_back():
    start = Playout.start(replace(read_problem(FINESSE), first_card=Card.parse("8s")))
    assert (start.turn, start.position.trick) == (Compass.EAST, parse_cards("8s"))
    assert start.after("play 9s").back(declarer=False) == start == start.back(declarer=False)
