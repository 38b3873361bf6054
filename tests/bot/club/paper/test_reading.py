"""Lines as people type them, and those that cannot be true."""

from random import Random

import pytest

from bot.club.paper import writing
from bot.club.paper.faults import PaperError, Slip
from bot.club.paper.reading import looks_like_line
from bot.display.i18n import speaking
from bot.display.paper.faults import slip_text
from tests.support.paper import NAMES, figures, sheet_with, slip_of

W, P, H = "whist", "pass", "half"
VOCABULARY = (
    "6 7ч 10 9бк 0 1 2 3 -1 +1 1,5 x2 , , вист пас полвиста мизер распасы без своя втёмную оба пополам прикуп гора "
    "пуля висты на с в было сдаёт бомба подряд до сдался б/п 1: \n"
)
SPELLINGS = {
    ("7h", (W, None, W), (2, 7, 1)): [
        "Боря 7ч, Аня вист 2, Вера вист 1",
        "БОРЯ 7♥️ ВЕРА ВИСТ 1 АНЯ ВИСТ 2",
        "борис семь червей; анна вистует 2 взятки; вера вист одна",
        "Б 7 ч, А в 2, В в 1",
        "Бор 7h, Ан whist 2, Вер w 1",
        "Borya plays 7 hearts, Anya whist 2 tricks, Vera whist 1",
        "у Бори семерная в червях, у Ани 2, у Веры 1",
        "7ч Боря, вист Аня 2, вист Вера 1",
        "Боря 7ч своя, Аня вист 2, Вера вист",
        "Боря 7ч взял 7, Аня: вист, 2, Вера: вист - 1.",
        "Боря 7ч\nАня вист 2\nВера вист 1",
        "1. Боря 7-ч, Аня вист2, Вера вист1",
    ],
    ("6", (P, None, W), (0, 5, 5)): [
        "Боря 6, Аня пас, Вера вист 5",
        "Боря 6 Вера вист 5",
        "Боря шестерная без одной, Вера вист",
        "Боря 6 -1, пас, Вера вист",
        "Boris six down one, Vera whists, Anna passes",
    ],
    ("8nt", (P, None, P), None): [
        "Боря 8бк, пас пас",
        "Боря 8 б/к пас, пас",
        "Боря восемь без козыря, оба пас",
        "Боря 8 без, Аня и Вера пас",
        "Boris 8NT, pass pass",
        "Боря 8бк пас-пас",
    ],
    ("6d", (H, None, P), None): ["Боря 6б, Вера пас, Аня полвиста", "Боря 6 бубен пас пол-виста", "Боря 6♦ Аня 1/2"],
    ("6s", (W, None, W), (2, 6, 2)): ["Боря 6п вист 2 вист 2", "Боря 6 пик, оба вист по 2"],
    ("misere", None, (0, 2, 8)): ["Боря мизер 2", "мизер Боря 2 взятки", "Boris misère 2", "Боря мизер без двух"],
    ("misere", None, (0, 0, 10)): ["Боря мизер 0", "Боря мизер", "Боря мизер чистый", "Боря мизер без взяток"],
    ("allpass", None, (2, 3, 5)): [
        "распасы 2 3 5",
        "Распасовка: 2,3,5",
        "распас 2-3-5",
        "all-pass 2/3/5",
        "allpass 235",
        "распасы Вера 5, Аня 2, Боря 3",
    ],
}


@pytest.mark.parametrize(("meant", "line"), [(meant, line) for meant, lines in SPELLINGS.items() for line in lines])
def test_a_deal_however_it_is_spelt(meant, line):
    (written,) = sheet_with(line).lines
    assert (written.note.contract, written.note.calls, written.note.tricks) == meant
    assert written.note.declarer == (None if meant[0] == "allpass" else 1)


@pytest.mark.parametrize(
    ("line", "marks"),
    [
        ("Аня в гору 2", [("mountain", 0, 2, None)]),
        ("Ане 2 в гору", [("mountain", 0, 2, None)]),
        ("штраф Вере 1,5", [("mountain", 2, 1.5, None)]),
        ("Аня штраф 6, Боря штраф 4", [("mountain", 0, 6, None), ("mountain", 1, 4, None)]),
        ("штраф Боре 10 вистов на Аню", [("whists", 1, 10, 0)]),
        ("Боря штраф 2, пуля 4", [("mountain", 1, 2, None), ("pool", 1, 4, None)]),
        ("Аня штраф 2, Боря пуля 4", [("mountain", 0, 2, None), ("pool", 1, 4, None)]),
        ("Anna mountain 2", [("mountain", 0, 2, None)]),
        ("Anna 2 to the mountain", [("mountain", 0, 2, None)]),
        ("Вера с горы 4", [("mountain", 2, -4, None)]),
        ("Вера 6 с горы", [("mountain", 2, -6, None)]),
        ("Вера в гору -4", [("mountain", 2, -4, None)]),
        ("Аня на гору 2", [("mountain", 0, 2, None)]),
        ("Боря в пулю 2, Вера в гору 3", [("pool", 1, 2, None), ("mountain", 2, 3, None)]),
        ("Аня 10 вистов на Борю", [("whists", 0, 10, 1)]),
        ("Аня на Борю 10", [("whists", 0, 10, 1)]),
        ("Anna 10 whists on Boris", [("whists", 0, 10, 1)]),
        ("Аня висты на Веру 4 на Борю 6", [("whists", 0, 4, 2), ("whists", 0, 6, 1)]),
    ],
)
def test_an_entry_by_hand(line, marks):
    assert [(mark.column, mark.seat, mark.amount, mark.on) for mark in sheet_with(line).lines[0].marks] == marks


@pytest.mark.parametrize(
    ("names", "line"),
    [
        (("А", "Б", "В"), "Б 7б, А вист 2, В вист 1"),
        (("Аня К.", "Аня П.", "Вера"), "аня п. 7б, аня к. вист 2, Вера вист 1"),
        (("P1", "P2", "P3"), "p2 7d, p1 whist 2, p3 whist 1"),
        (("Паша", "Пётр", "Света"), "Петя 7б, Паша вист 2, Св вист 1"),
        (("North", "East", "West"), "E 7d, N whist 2, W whist 1"),
        (("Таня", "Боря", "Сева"), "Б 7б, Т вист 2, С вист 1"),
    ],
)
def test_names_that_look_like_something_else(names, line):
    note = sheet_with(line, names=names).lines[0].note
    assert (note.declarer, note.contract, note.tricks) == (1, "7d", (2, 7, 1))


@pytest.mark.parametrize(
    ("line", "slip", "how"),
    [
        ("распасы 2 3 4", Slip.TRICKS_SUM, {}),
        ("распасы 5 5", Slip.TRICKS_COUNT, {}),
        ("распасы 3 3 2 2", Slip.DEALER_TRICKS, {"players": 4}),
        ("распасы 1 3 3 3", Slip.DEALER_TRICKS, {"players": 4, "convention": "rostov"}),
        ("Боря 7ч, Аня вист 6, Вера вист 5", Slip.TOO_MANY_TRICKS, {}),
        ("Боря мизер 11", Slip.TOO_MANY_TRICKS, {}),
        ("Боря 7ч 7, Аня вист 2, Вера вист 2", Slip.TRICKS_SUM, {}),
        ("Боря 7ч своя, Аня вист 4", Slip.TRICKS_DISAGREE, {}),
        ("Боря 7ч", Slip.NO_CALLS, {}),
        ("Боря 7ч, Аня вист, Вера вист 1", Slip.NO_TRICKS, {}),
        ("Боря 7ч, вист 2, вист 1", Slip.WHOSE_CALLS, {}),
        ("Боря 7ч, Аня пас 2, Вера пас", Slip.NOT_PLAYED, {}),
        ("Боря 5ч, пас пас", Slip.NO_CONTRACT, {}),
        ("Боря 11, Аня вист 6", Slip.NO_CONTRACT, {}),
        ("7ч пас пас", Slip.NO_DECLARER, {}),
        ("Боря 7ч, Боря вист 3", Slip.DECLARER_CALLS, {}),
        ("Боря 7ч, Аня вист 2, Аня вист 1", Slip.SAID_TWICE, {}),
        ("Зоя 7ч, пас пас", Slip.UNKNOWN_WORD, {}),
        ("Ва 7ч, пас пас", Slip.WHICH_NAME, {"names": ("Валя", "Вася", "Аня")}),
        ("Боря 8ч, Вера пас, Аня полвиста", Slip.NO_HALF, {}),
        ("Боря 6ч, Вера пас, Аня полвиста", Slip.NOT_IN_RULES, {"half_whist": False}),
        ("Боря мизер 1, Аня вист", Slip.NOBODY_CALLS, {}),
        ("Боря 6п, пас пас", Slip.MUST_WHIST, {"stalingrad": True}),
        ("Боря 6, Аня вист 1, Вера вист 1", Slip.SUIT_NEEDED, {"stalingrad": True, "stalingrad_fines": False}),
        ("Боря 6 без трёх", Slip.NOT_IN_RULES, {}),
        ("Боря 6 втёмную, Аня вист 2, Вера вист 2", Slip.NOT_IN_RULES, {}),
        ("Боря мизер пополам", Slip.NOT_IN_RULES, {"players": 4}),
        ("Аня 6, пас пас", Slip.DEALER_SITS_OUT, {"players": 4}),
        ("Боря 6, Вера вист 2, Аня вист 2", Slip.DEALER_CALL, {"players": 4}),
        ("Боря 6, пас пас", Slip.COMPULSORY_ALLPASS, {"convention": "classic"}),
        ("распасы втёмную 2 3 5", Slip.WHO_IS_DARK, {"convention": "classic", "opening_rounds": 0}),
        ("распасы 2 3 5 x4", Slip.WRONG_FACTOR, {"convention": "classic"}),
        ("Аня в гору 0,3", Slip.BAD_AMOUNT, {}),
        ("Аня в гору", Slip.UNREADABLE, {}),
        ("Аня 10 вистов", Slip.ON_WHOM, {}),
        ("Аня 10 вистов на Аню", Slip.ON_WHOM, {}),
        ("Аня в пулю 21", Slip.POOL_OUT_OF_RANGE, {}),
        ("2: распасы 2 3 5", Slip.NO_SUCH_DEAL, {}),
    ],
)
def test_a_line_that_cannot_be_true_is_refused_with_its_cause(line, slip, how):
    assert slip_of(line, **how) is slip


def test_talk_is_no_line():
    assert looks_like_line("Боря 7ч пас пас", NAMES) and looks_like_line("распасы 2 3", NAMES)
    assert not any(
        looks_like_line(text, NAMES) for text in ("ха-ха", "Боря, приходи к 7", "Боря", "5", "опять распасы")
    )


def test_any_jumble_of_a_sheets_words_is_scored_or_refused_in_words():
    random = Random(1)
    words = [*NAMES, *NAMES, *VOCABULARY.split(" ")]
    rules = {"concession": True, "talon_bonus": True, "shared_misere": True, "no_talon_bids": True, "opening_rounds": 0}
    written = 0
    for _ in range(1200):
        sheet = sheet_with(players=random.randint(2, 4), convention=random.choice(["sochi", "classic"]), **rules)
        try:
            writing.write_text(sheet, " ".join(random.choices(words, k=random.randint(1, 5))), 0)
        except PaperError as error:
            with speaking("ru"):
                assert "{" not in slip_text(error)
        else:
            written += bool(figures(sheet))
    assert written > 5


@pytest.mark.parametrize(
    ("spoken", "plain"),
    [
        ("боря семь бубей без одной, я вист 4, вера пас", "Боря 7б, Аня вист 4"),
        ("Боря играл 7 пик, сел без двух, Вера вист 5, Аня пас", "Боря 7п, Вера вист 5"),
        ("Боря мизер паровоз 3", "Боря мизер 3"),
        ("штраф Боре 2 в гору", "Боря в гору 2"),
        ("штраф мне 2 в гору за ренонс", "Аня в гору 2"),
    ],
)
def test_a_line_may_be_said_as_at_the_table(spoken, plain):
    assert figures(sheet_with(spoken)) == figures(sheet_with(plain))


def test_i_is_refused_where_it_could_be_a_name_cut_short():
    assert slip_of("я 6, пас пас", names=("Аня", "Яша", "Вера")) is Slip.WHICH_NAME
