"""What a live screen explains, drawn from a bare table's views."""

import re

import pytest

from bot.display.hand_columns import hand_columns
from bot.sandbox.markup import parse_html
from bot.tables import commands
from bot.tables.model import Preferences
from bot.telegram.table.screens.links import Links
from bot.telegram.table.screens.live import live_page
from engine.cards import parse_cards
from tests.support.bare_table import MINUTE, BareTable
from tests.support.secrecy import cards_in

CLASSIC = "classic opening_rounds=0"


def page(table, user=None):
    return live_page(table.view(user), "", (), Links("https://t.me/bot", None))


def text(table, user=None):
    return parse_html(page(table, user).text).text.replace("\ufe0f", "")


def test_the_players_own_words():
    table = BareTable("allpass_exit=7").move("bid 7s", "bid 7c", "pass", "hold")
    assert "выход с семерной" in text(table, 1) and "7♠, 7♣ здесь" in text(table, 1)
    assert "Прикуп берёт P1 (7♣)" in text(table.move("pass"), 1)
    table.move("discard 7h 8h", "declare 7d", "whist", "whist", "play 9h", "play Th", "play 7d")
    assert "Вистующие взяли 1, нужно 2" in text(table, 1)


def test_open_hands_stand_side_by_side_a_row_a_suit_with_dashes_for_voids():
    shown = text(BareTable().declare("6s", "whist", "pass", "open"), 2)
    assert "♠ Д 7       ♠ 9 8\n♣ Д В 9 8   ♣ 10 7\n♦ —         ♦ Д В 10 9 8 7\n♥ К Д В 10  ♥ —" in shown


@pytest.mark.parametrize("names", [("A", "B", "C"), ("Александра Иванова", "Александра Петрова", "שרה")])
def test_three_long_suits_fit_a_phone_and_every_name_is_whole(names):
    hands = ["As Ks Qs Js Ts 9s 8s 7d Ah Kh", "Ac Kc Qc Jc Tc 9c 8c 7s Qh Jh", "Ad Kd Qd Jd Td 9d 8d Th 9h 8h"]
    written = parse_html(hand_columns(*zip(names, map(parse_cards, hands), strict=True))).text
    assert all(name in written for name in names)
    assert max(len(row.replace("\ufe0f", "")) + 3 for row in written.split("\n")[1:]) <= 34
    assert cards_in(written) == set(parse_cards(" ".join(hands)))


def test_the_hash_is_folded_below_three_lines():
    table = BareTable()
    for user in (None, 1):
        quote = re.match(r"<blockquote expandable>(.*?)</blockquote>", page(table, user).text, re.DOTALL)[1]
        assert table.table.current.hash in quote.split("\n")[3]


def test_classic_explains_its_factors_and_labels_dark_calls():
    opening = text(BareTable("classic"))
    assert "Compulsory all-pass at 2" in opening and "everyone earns a ×2 bomb" in opening
    assert "1 of 3" in opening and "same dealer" in text(BareTable(CLASSIC, cards=()).move(*["pass"] * 3).play_out())
    table = BareTable(CLASSIC)
    table.table.series = type(table.table.series)(dealer=2, bombs=((2, 2, 4), (), ()))
    assert {"6♠🙈", "Пас🙈"} <= {button.text for row in page(table, 1).rows for button in row}
    assert "P1 · 💣 2 of ×2, ×4" in text(table)
    assert "Every entry ×4: in the dark ×2, bomb ×2." in text(table.move("dark bid 6s", "pass", "pass"))


@pytest.mark.parametrize(
    ("words", "people", "told"),
    [("", 3, "sets the suit"), ("", 4, "takes them for the dealer"), ("rostov", 3, "closed"), ("", 2, "closed")],
)
def test_an_all_pass_says_how_the_talon_is_used(words, people, told):
    assert told in text(BareTable(words, people, cards=()).move(*["pass"] * min(people, 3)))


def test_the_dealer_of_four_is_told_his_part():
    assert "Вы на прикупе" in text(table := BareTable(people=4), 4)
    assert "можете вы" in text(table, 4) and "можете вы" not in text(BareTable("dealer_whists=off", 4), 4)


def test_a_timed_game_shows_its_time_left():
    assert "1 h 30 min left" in text(BareTable("duration=120").wait(30 * MINUTE).move("pass"))


def test_suits_and_hints_follow_the_persons_settings():
    table = BareTable().declare("6nt", "whist", "whist", "play 9h", "play Th", "play 7d", "play Qc", "play 7c")
    assert "Козырей нет" not in text(table, 1)
    table.do(None, commands.SetPreferences(1, Preferences(outline_suits=True, hints=True)))
    labels = "".join(button.text for row in page(table, 1).rows for button in row)
    assert ("Козырей нет" in text(table, 1), "♠" in text(table, 1) + labels, "Т♤" in labels) == (True, False, True)
    assert "♠" in text(table, 2)
