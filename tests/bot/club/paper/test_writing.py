"""What lines score, and what a correction does to those after it."""

import pytest

from bot.club.paper import people, writing
from bot.club.paper.course import course_of
from bot.club.paper.faults import PaperError, Slip
from bot.club.paper.notes import Halt
from tests.support.paper import ANNA, BORIS, figures, sheet_with, slip_of

NONE = [[0, 0, 0]] * 3


def test_the_sheet_knows_the_dealer_the_price_and_the_exit():
    lines = ("распасы 2 3 5", "распасы 0 4 6")
    sheet = sheet_with(*lines, convention="leningrad")
    assert figures(sheet) == ([4, 0, 0], [0, 2 + 16, 6 + 24], NONE)
    assert [each.record.dealer for each in course_of(sheet).deals] == [0, 1]
    assert slip_of(*lines, "Аня 6, пас пас", convention="leningrad") is Slip.BELOW_EXIT
    assert course_of(sheet_with(*lines, "сдаёт Аня")).game.terms.dealer == 0


def test_a_lone_whister_has_the_defences_tricks():
    assert figures(sheet_with("Боря 6, Аня пас, Вера вист 5")) == (
        [0, 0, 0],
        [0, 2, 0],
        [[0, 2, 0], [0] * 3, [0, 12, 0]],
    )


def test_two_and_four_players():
    assert figures(sheet_with("Боря 6, вист 3", "распасы 4 6", players=2)) == ([0, 2], [2, 2], [[0, 6], [0, 0]])
    pool, mountain, whists = figures(sheet_with("Боря 7, пас пас, Аня вист 3", "распасы 2 3 5", players=4))
    assert (pool, mountain, whists[0]) == ([0, 4 + 1, 0, 0], [2, 0, 3, 5], [0, 12, 0, 0])


def test_classic_counts_its_own_bombs():
    opening = ["распасы 2 3 5"] * 3
    sheet = sheet_with(
        *opening, "Боря 6 втёмную, Аня вист 2, Вера вист 2", "распасы 4 3 3, Аня втёмную", convention="classic"
    )
    assert [each.record.multiplier for each in course_of(sheet).deals] == [2, 2, 2, 4, 2]
    assert course_of(sheet).game.series.bombs == ((2, 2, 2, 2), (2, 2), (2, 2, 2))
    assert figures(sheet)[:2] == ([0, 8, 0], [2, 6, 18])


@pytest.mark.parametrize(
    ("line", "rules", "expected"),
    [
        ("Боря 7 без трёх", {"concession": True}, ([0, 0, 0], [0, 12, 0], NONE)),
        ("Боря 10ч", {"ten": "checked"}, ([0, 10, 0], [0, 0, 0], NONE)),
        ("Боря 6, пас пас, прикуп Т♠ Т♥", {"talon_bonus": True}, ([0, 2, 0], [0] * 3, [[0, 3, 0], [0] * 3, [0, 3, 0]])),
        ("Боря 6, прикуп 2, пас пас", {"talon_bonus": True}, ([0, 2, 0], [0] * 3, [[0, 2, 0], [0] * 3, [0, 2, 0]])),
        ("Боря мизер пополам 1", {"shared_misere": True, "players": 4}, ([0] * 4, [5, 5, 0, 0], [[0] * 4] * 4)),
    ],
)
def test_house_rules(line, rules, expected):
    assert figures(sheet_with(line, **rules)) == expected


def test_a_correction_works_the_later_deals_out_again_and_is_noted():
    sheet = sheet_with("Боря 6, пас пас", "распасы 2 3 5", "Аня в гору 2")
    writing.write_text(sheet, "сдача 1: распасы 4 3 3", people.writer(sheet, BORIS))
    assert figures(sheet) == figures(sheet_with("распасы 4 3 3", "распасы 2 3 5", "Аня в гору 2"))
    assert figures(sheet)[1] == [3, 2, 6]
    (change,) = sheet.amendments
    assert (sheet.scribes[change.by].name, change.deal, change.was.contract) == ("Борис", 1, "6")
    assert (sheet.lines[0].by, sheet.lines[0].corrected_by) == (0, change.by)


def test_a_correction_that_makes_a_later_deal_impossible_names_it():
    sheet = sheet_with("Боря 6, пас пас", "Вера 6, пас пас", convention="leningrad")
    with pytest.raises(PaperError) as refused:
        writing.write_text(sheet, "1: распасы 2 3 5", 0)
    assert (refused.value.slip, refused.value.later_deal) == (Slip.BELOW_EXIT, 2)


def test_what_is_written_stands_until_a_correction_above_it():
    sheet = sheet_with("Боря 6, пас пас", "Вера 6, пас пас")
    sheet.lines[0].marks[0].amount = 3  # as other rules of scoring might have had it
    writing.write_text(sheet, "2: Вера 7, пас пас", 0)
    assert figures(sheet)[0] == [0, 3, 4]


def test_several_lines_are_written_all_or_none():
    sheet = sheet_with("Боря 6, пас пас\nраспасы 2 3 5")
    with pytest.raises(PaperError) as refused:
        writing.write_text(sheet, "Вера 6, пас пас\nраспасы 2 3 4", 0)
    assert (refused.value.line, refused.value.slip, sheet.deals) == (2, Slip.TRICKS_SUM, 2)


def test_a_sheet_is_settled_by_its_pools_its_deals_or_a_stop_and_undo_reopens_it():
    closed, counted, stopped = sheet_with("Боря 8, пас пас", target=2), sheet_with("Боря 6, пас пас"), sheet_with()
    counted.deal_limit = 1
    writing.write(stopped, Halt(), 0)
    assert figures(closed) == ([2, 2, 2], [0, 0, 0], [[0, 0, 0], [20, 0, 20], [0, 0, 0]])
    for sheet in (closed, counted, stopped):
        with pytest.raises(PaperError, match="SETTLED"):
            writing.write_text(sheet, "распасы 2 3 5", 0)
        writing.undo(sheet, 0)
        assert course_of(sheet).going and figures(sheet) == ([0, 0, 0], [0, 0, 0], NONE)


def test_playing_on_keeps_the_help_already_given():
    sheet = sheet_with("Боря 8, пас пас", "играем до 10", "Боря 8, пас пас", target=2)
    assert figures(sheet) == ([2, 8, 2], [0, 0, 0], [[0, 0, 0], [20, 0, 20], [0, 0, 0]])


def test_figures_from_paper_are_confirmed_by_every_member_before_the_first_deal():
    sheet = sheet_with("было Аня пуля 6 гора 11 висты 24 30", "было Аня гора 12\nВера: пуля 2, гора 0, висты 0 7,5")
    people.writer(sheet, BORIS)
    for who in (ANNA, BORIS):
        with pytest.raises(PaperError, match="START_UNCONFIRMED"):
            writing.write_text(sheet, "Боря 6, пас пас", 0)
        people.agree_to_start(sheet, who)
    writing.write_text(sheet, "Боря 6, пас пас", 0)
    assert figures(sheet) == ([6, 2, 2], [12, 0, 0], [[0, 24, 30], [0, 0, 0], [0, 7.5, 0]])
    assert slip_of("Боря 6, пас пас", "было Аня гора 1") is Slip.START_TOO_LATE
