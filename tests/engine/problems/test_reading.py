import random
from dataclasses import replace

import pytest

from bot.display import problems, terms
from bot.display.i18n import speaking
from bot.display.problem_faults import fault_text
from engine.cards import DECK, Card, Suit, parse_cards
from engine.problems import (
    Compass,
    GameKind,
    Problem,
    ProblemError,
    ProblemFault,
    language_of,
    read_problem,
    write_problem,
)

WEST = "Запад: ♠ Т 10 8 ♣ К В 7 ♦ — ♥ Д 10 9 7"
EAST = "Восток: ♠ К 9 ♣ Д 10 9 ♦ В 9 8 ♥ К 8"
SOUTH = "Юг: ♠ Д 7 ♣ Т ♦ Т К Д 10 7 ♥ Т В"
LAYOUT = f"{WEST}\n{EAST}\n{SOUTH}\n"
TEXT = LAYOUT + "Юг играет 7♦, ход Востока"
HANDS = tuple(
    tuple(sorted(parse_cards(hand)))
    for hand in ("As Ts 8s Kc Jc 7c Qh Th 9h 7h", "Ks 9s Qc Tc 9c Jd 9d 8d Kh 8h", "Qs 7s Ac Ad Kd Qd Td 7d Ah Jh")
)
PROBLEM = Problem(HANDS, Compass.SOUTH, Compass.EAST, GameKind.TRICKS, Suit.DIAMONDS, 7)
ENGLISH = write_problem(PROBLEM)


def swap(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def worded(error, language):
    with speaking(language):
        return fault_text(error)


def in_russian(problem):
    with speaking("ru"):
        hands = problems.hands_text(problems.seat_names(), problem.hands)
        talon = f"Прикуп: {terms.card_names(problem.talon)}" if problem.talon else ""
        conditions = problems.conditions(problem)
    # The bot shows a problem only once its game is named, so it has no words for one that is not.
    return "\n".join(
        [hands, talon, conditions.replace(" без козыря", "") if problem.game is GameKind.UNNAMED else conditions]
    )


LETTERS = swap(TEXT, "♠", "п", "♣", "т", "♦", "б", "♥", "ч")
INITIALS = swap(TEXT, "Запад:", "З:", "Восток:", "В:", "Юг", "Ю", "Востока", "В")
BY_LINES = swap(LAYOUT, " ♠", "\n♠", " ♣", "\n♣", " ♦", "\n♦", " ♥", "\n♥") + "Юг играет 7♦, ход Востока"
FORMS = {
    "plain": TEXT,
    "emoji": swap(TEXT, "♠", "♠\ufe0f", "♣", "♣\ufe0f", "♦", "♦\ufe0f", "♥", "❤\ufe0f"),
    "outlines": swap(TEXT, "♠", "♤", "♣", "♧", "♦", "♢", "♥", "♡"),
    "words": swap(TEXT, "7♦", "7 бубен", "♠", "пики", "♣", "трефы:", "♦", "Бубны", "♥", "червы"),
    "letters": LETTERS,
    "letters, lower case": LETTERS.lower(),
    "letters, upper case": LETTERS.upper(),
    "lower case": TEXT.lower(),
    "no spaces": swap(LAYOUT, " ", "") + "Юг играет 7♦, ход Востока",
    "commas": swap(TEXT, "Т 10 8", "Т,10,8;", "К В 7", "К, В, 7,"),
    "void left out": swap(TEXT, "♦ — ", ""),
    "a suit a line": BY_LINES,
    "a suit a line, bare initials": swap(BY_LINES, "Запад:", "З", "Восток:", "В", "Юг:", "Ю"),
    "initials": INITIALS,
    "initials without colons": swap(INITIALS, ":", ""),
    "title on the first line": f"Задача 1: {TEXT}",
    "a list": "1. " + swap(TEXT, "\nВосток", "\n2. Восток", "\nЮг:", "\n- Юг:"),
    "terminal colours": swap(TEXT, "Юг играет", "\x1b[32mЮг играет") + "\x1b[0m",
    "digit for З": swap(INITIALS, "З:", "3:"),
    "suit before the level": swap(TEXT, "7♦", "бубны 7"),
    "one line": swap(TEXT, "\n", " "),
    "one line of initials": swap(INITIALS, "\n", " "),
    "any order": f"Ход Востока. Играет Юг, контракт 7♦\n{SOUTH}\n\n{WEST}\n{EAST}",
    "title": f"Задача №6. Мизер не прошёл\nВ этой задаче ход Запада не важен\n\n{TEXT}\nСыграет ли Юг?",
    "forum markup": swap(TEXT, "Запад:", "[b]Запад:[/b]\xa0", "♥", "[color=red]♥[/color]", "\n", "\r\n> "),
    "notes": swap(LAYOUT, "Восток:", "Восток (ход):", "Юг:", "Юг (играющий):") + "7♦",
    "contract in words": LAYOUT + "Юг играет семерную в бубнах. Ходит Восток.",
    "contract after a name": LAYOUT + "Юг: 7♦, первый ход — Восток",
    "side by side": "Запад   Восток\n♠ Т108   ♠ К9\n♣ КВ7   ♣ Д109\n♦ -   ♦ В98\n♥ Д1097   ♥ К8\n"
    + TEXT[TEXT.index("Юг") :],
    "english": ENGLISH,
    "english, T": swap(ENGLISH, "10", "T"),
    "english, lower case": swap(ENGLISH, "10", "T").lower(),
    "english initials": swap(ENGLISH, "West", "W", "East", "E", "South", "S"),
    "english letters": swap(ENGLISH, "♠", "S", "♣", "C", "♦", "D", "♥", "H"),
    "english letters and initials": swap(ENGLISH, "♠", "S", "♣", "C", "♦", "D", "♥", "H", "South", "S", "West", "W"),
    "english letters, a suit a line": "W\nS: AT8\nC: KJ7\nH: QT97\nE\nS: K9\nC: QT9\nD: J98\nH: K8\n"
    "S\nS: Q7\nC: A\nD: AKQT7\nH: AJ\nSouth declares seven diamonds. East's lead.",
    "suit after each rank": "W: As Ts 8s Kc Jc 7c Qh Th 9h 7h\nE: K♠ 9♠ Q♣ 10♣ 9♣ J♦ 9♦ 8♦ K♥ 8♥\n"
    "S: Q7s Ac AKQT7d AJh\n7d by South, East to lead",
    "suit before each rank": swap(TEXT, "♠ Т 10 8 ♣ К В 7", "♠Т ♠10 ♣К ♠8 ♣В ♣7"),
    "latin T for the ace": swap(TEXT, "Т", "T"),
    "latin look-alikes throughout": swap(TEXT, "Т", "T", " К", " K", " В ", " B "),
    "cyrillic Т for the ten": swap(ENGLISH, "10", "Т"),
    "both letters, each its own": swap(TEXT, "10", "T"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_writing_reads_the_same(form):
    assert replace(read_problem(FORMS[form]), lookalikes=()) == PROBLEM


def test_the_language_is_the_one_typed_in():
    assert [language_of(text) for text in (TEXT, INITIALS, ENGLISH)] == ["ru", "ru", "en"]


def test_what_the_reader_settled_is_reported():
    assert read_problem(swap(TEXT, "♣ Т", "♣ T")).lookalikes == parse_cards("Ac")
    assert read_problem(LAYOUT + "7♦, ход Востока").declarer_assumed
    assert (read_problem(TEXT).lookalikes, read_problem(TEXT).declarer_assumed) == ((), False)


@pytest.mark.parametrize(
    ("conditions", "changes"),
    [
        ("Юг играет 6БК, ход Запада", {"level": 6, "trump": None, "leader": Compass.WEST}),
        ("Запад играет 10 без козыря на своём ходу", {"level": 10, "trump": None, "declarer": 0, "leader": 0}),
        ("Юг играет 6 треф ход Востока", {"level": 6, "trump": Suit.CLUBS}),
        ("Ход Востока Юг играет 7♦", {}),
        ("Восток ходит, Юг играет в пиках", {"level": None, "trump": Suit.SPADES}),
        ("Козырь — черви. Играющий — Юг. Заход с Востока", {"level": None, "trump": Suit.HEARTS}),
        ("Мизер Юга, ход Востока", {"game": GameKind.MISERE, "level": None, "trump": None}),
        ("Распасы за Запад, ход Востока", {"game": GameKind.ALL_PASS, "level": None, "trump": None, "declarer": 0}),
        ("Играет Юг, ход Востока", {"game": GameKind.UNNAMED, "level": None, "trump": None}),
        ("South plays 8NT and leads", {"level": 8, "trump": None, "leader": Compass.SOUTH}),
        ("Declarer: South. Contract: 7♦. Lead: East", {}),
    ],
)
def test_conditions(conditions, changes):
    assert read_problem(LAYOUT + conditions) == replace(PROBLEM, **changes)


def test_the_talon_and_the_discard():
    twelve = replace(PROBLEM, hands=(*HANDS[:2], tuple(sorted(HANDS[2] + parse_cards("Js 8c")))))
    assert read_problem(swap(TEXT, "♠ Д 7 ♣ Т", "♠ Д В 7 ♣ Т 8")) == twelve
    assert read_problem(TEXT + "\nПрикуп: ♠ В ♣ 8") == read_problem(TEXT + ", в прикупе В♠ 8♣") == twelve
    assert read_problem(TEXT + "\nПрикуп: 8♣ В♠\nСнос: ♠В ♣8") == read_problem(TEXT + "\nСнос: ♠В ♣8") == PROBLEM


def test_an_all_pass_keeps_the_talon_s_order():
    problem = read_problem(LAYOUT + "Прикуп: ♣8 ♠В\nРаспасы вчетвером, ход Запада")
    assert (problem.talon, problem.talon_wins) == (parse_cards("8c Js"), True)


@pytest.mark.parametrize(
    ("text", "fault", "details"),
    [
        ("привет", ProblemFault.NO_LAYOUT, {}),
        (TEXT * 40, ProblemFault.TOO_LONG, {"limit": 4096}),
        (swap(TEXT, EAST, ""), ProblemFault.MISSING_HAND, {"seat": Compass.EAST}),
        (f"{TEXT}\n{TEXT}", ProblemFault.HAND_TWICE, {"seat": Compass.WEST}),
        (swap(TEXT, "♠ К 9", "♠ Т 9"), ProblemFault.CARD_TWICE, {"card": Card.parse("As")}),
        (swap(TEXT, "♠ К 9", "♠ К"), ProblemFault.UNEQUAL_HANDS, {"west": 10, "east": 9, "south": 10}),
        (swap(TEXT, "♣ Д 10 9", "♠ Д 10 9"), ProblemFault.SUIT_TWICE, {"seat": Compass.EAST, "suit": Suit.SPADES}),
        (swap(TEXT, "♥ К 8", "♥ К 6"), ProblemFault.UNREAD, {"line": 2, "text": "6"}),
        (swap(TEXT, "Восток:", "Север:"), ProblemFault.NO_SUCH_SEAT, {"text": "Востока"}),
        (swap(TEXT, "Юг играет", "Север играет"), ProblemFault.NO_SUCH_SEAT, {"text": "Север"}),
        (swap(TEXT, "Юг:", "Север: ♠ 7 ♣ 8\nЮг:"), ProblemFault.FOUR_HANDS, {}),
        (swap(TEXT, "♠ К 9", "♠ К x"), ProblemFault.SMALL_CARDS, {"seat": Compass.EAST}),
        (TEXT + " ♠Т", ProblemFault.NOT_HELD, {"seat": Compass.EAST, "text": "♠Т"}),
        (swap(TEXT, "Юг играет", "Юг вистует против"), ProblemFault.NO_DECLARER, {}),
        ("З: 7 8\nВ: ♠ 9 10\nЮ: ♠ В Д", ProblemFault.NO_SUIT, {"seat": Compass.WEST}),
        (
            "З: ♠ T\nВ: ♣ Д\nЮ: ♦ В\nмизер, ход Юга",
            ProblemFault.AMBIGUOUS_T,
            {"seat": Compass.WEST, "suit": Suit.SPADES},
        ),
        ("з: п 7 т т к 8 9\nв: ч 7\nю: ч 8", ProblemFault.AMBIGUOUS_CLUBS, {"seat": Compass.WEST}),
        (swap(TEXT, "7♦", "5♦"), ProblemFault.BAD_CONTRACT, {"text": "5♦"}),
        (TEXT + ", мизер", ProblemFault.CONFLICT, {"first": "7♦", "second": "мизер"}),
        (LAYOUT + "Юг играет 7♦", ProblemFault.NO_LEADER, {}),
        ("З: ♠ 7\nВ: ♠ 8\nЮ: ♠ 9\nход Юга", ProblemFault.NO_TRUMP, {}),
        (TEXT + "\nПрикуп: ♠ В", ProblemFault.BAD_TALON, {}),
        (TEXT + "\nПрикуп: ♠ В ♣ 8\nСнос: ♠ 7", ProblemFault.BAD_DISCARD, {}),
    ],
    ids=lambda value: value.name if isinstance(value, ProblemFault) else "",
)
def test_a_fault_is_named_in_both_languages(text, fault, details):
    with pytest.raises(ProblemError) as caught:
        read_problem(text)
    assert (caught.value.fault, caught.value.details) == (fault, details)
    assert worded(caught.value, "ru") != worded(caught.value, "en")


def test_an_incomplete_problem_says_what_is_missing_and_what_was_read():
    with pytest.raises(ProblemError) as caught:
        read_problem(f"{WEST}\nЮг играет 7♦\n{SOUTH}")
    error = caught.value
    assert (error.incomplete, error.fault, error.details) == (True, ProblemFault.MISSING_HAND, {"seat": Compass.EAST})
    assert error.draft.hands == {Compass.WEST: HANDS[0], Compass.SOUTH: HANDS[2]}
    assert (error.draft.level, error.draft.declarer, error.draft.leader) == (7, Compass.SOUTH, None)


def test_the_notation_is_the_one_that_stored_problems_are_in():
    assert ENGLISH.splitlines() == [
        "West: ♠ A 10 8 ♣ K J 7 ♦ — ♥ Q 10 9 7",
        "East: ♠ K 9 ♣ Q 10 9 ♦ J 9 8 ♥ K 8",
        "South: ♠ Q 7 ♣ A ♦ A K Q 10 7 ♥ A J",
        "South plays 7♦, East leads",
    ]


@pytest.mark.parametrize("write", [write_problem, in_russian])
def test_any_problem_reads_back_from_its_own_text(write):
    rng = random.Random(1)
    for _ in range(300):
        game, deck = rng.choice(list(GameKind)), rng.sample(DECK, 32)
        size = 10 if game is GameKind.UNNAMED else rng.randint(2, 10)
        hands = [deck[seat * 10 : seat * 10 + size] for seat in Compass]
        declarer, with_talon = rng.choice(list(Compass)), rng.random() < 0.5
        talon = tuple(deck[30:]) if with_talon and game is GameKind.ALL_PASS else ()
        hands[declarer] += deck[30:] if with_talon and not talon else []
        order = (rng.choice([*Suit, None]), rng.choice([None, 6, 7, 8, 9, 10])) if game is GameKind.TRICKS else ()
        problem = Problem(
            tuple(tuple(sorted(hand)) for hand in hands),
            declarer,
            rng.choice(list(Compass)),
            game,
            *order,
            talon=talon,
            talon_wins=bool(talon) and rng.random() < 0.5,
        )
        assert read_problem(write(problem)) == problem


def test_a_mistyped_text_is_read_or_refused_but_never_crashes():
    rng, refused = random.Random(2), 0
    for _ in range(1500):
        chars = list(rng.choice(list(FORMS.values())))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(chars))
            chars[at : at + rng.randint(0, 4)] = rng.choices("тТTSВ♠♦-:( \n710ſİ", k=rng.randint(0, 2))
        try:
            problem = read_problem("".join(chars))
        except ProblemError as error:
            refused += bool(worded(error, "ru"))
        else:
            assert problem.position(problem.hands[problem.declarer][: 2 * problem.must_discard]).legal
    assert 0 < refused < 1500
