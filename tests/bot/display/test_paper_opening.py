from decimal import Decimal

import pytest

from bot.club.paper.faults import PaperError
from bot.display.paper.opening import read_opening
from bot.tables.options import OptionError
from engine.rules import Rules
from tests.support.paper import sheet_with

THREE = ["Аня", "Боря", "Вера"]


@pytest.mark.parametrize(
    ("text", "names", "rules"),
    [
        ("Аня Боря Вера сочи 10 ставка=0,5", THREE, Rules(target=10, stake=Decimal("0.5"))),
        ("Аня Боря Вера", THREE, Rules()),
        ("аня боря вера глеб ростов", ["аня", "боря", "вера", "глеб"], Rules(convention="rostov")),
        ("Аня, Боря и Вера, Ленинградка до 30", THREE, Rules(convention="leningrad", target=30)),
        ("сочи 10 Аня Боря Вера", THREE, Rules(target=10)),
        ("Аня Боря Вера 10", THREE, Rules(target=10)),
        ("Аня К., Аня П., Вера сочи 10", ["Аня К.", "Аня П.", "Вера"], Rules(target=10)),
        ("А Б В сочи 10", ["А", "Б", "В"], Rules(target=10)),
        ("Anna Boris classic opening_rounds=0", ["Anna", "Boris"], Rules(convention="classic", opening_rounds=0)),
        ("Аня Боря Вера сталинград", THREE, Rules(stalingrad=True)),
        ("P1 P2 P3 5", ["P1", "P2", "P3"], Rules(target=5)),
    ],
)
def test_names_and_rules(text, names, rules):
    assert read_opening(text) == (names, rules, 0)


def test_a_number_of_deals():
    assert read_opening("Аня Боря Вера deals=12").deal_limit == 12


@pytest.mark.parametrize("rules", ["сочии 10", "сочи 500", "сочи стафка=1", "ставка=много", "сочи Глеб"])
def test_a_misspelt_rule_is_not_taken_for_a_player(rules):
    with pytest.raises(OptionError):
        read_opening(f"Аня Боря Вера {rules}")


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("Аня сочи 10", "NAMES_COUNT"),
        ("сочи 10", "NAMES_COUNT"),
        ("Аня Боря Вера Глеб Даша", "NAMES_COUNT"),
        ("Аня Боря аня", "NAME_TWICE"),
        ("Аня Пас Вера", "NAME_UNFIT"),
        ("Аня Боря 30 мин", "NO_SUCH_OPTION"),
    ],
)
def test_what_opens_no_sheet(text, slip):
    with pytest.raises(PaperError, match=slip):
        sheet_with(names=read_opening(text).names, players=9)
