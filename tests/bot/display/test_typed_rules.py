import re
from decimal import Decimal

import pytest

from bot.display import options
from bot.display.i18n import speaking
from bot.display.names import level_name
from bot.display.typed_rules import option_error_text, read_level, read_rules
from bot.tables.model import Tempo
from bot.tables.options import OptionError, choices, read
from engine.players import LEVELS
from engine.rules import Rules

REMEMBERED = Rules(convention="rostov", target=30, stake=2)
FIGURES = {"allpass_prices": ("5", "1,2,3"), "allpass_exit": ("6", "6,7", "6,7,8"), "opening_rounds": ("0", "3")}
languages = pytest.mark.parametrize("language", ["ru", "en"])


def menu():
    """Each option with each of its values: the plain form, the title and the value's words."""
    for name, title in options.titles().items():
        for plain in choices(name) or FIGURES[name]:
            yield f"{name}={plain}", title, options.value_name(name, plain)


@languages
def test_every_line_of_the_menu_can_be_typed(language):
    with speaking(language):
        for plain, title, value in menu():
            bare = title.strip("«»")
            for line in (f"{title}: {value}", f"• {title}:{value},", f"{bare}={value}", f"{bare} = {value}"):
                for typed in (line, line.upper(), line.replace("ё", "е").replace("–", "-").replace(" ", "\u00a0")):
                    assert read_rules(typed) == read(plain), typed
            assert read_rules(f"{bare} {value}") == read(plain), (bare, value)


@languages
def test_a_value_in_words_needs_no_name_and_neither_does_yes(language):
    with speaking(language):
        for plain, title, value in menu():
            if plain.endswith("=on"):
                assert read_rules(title) == read(plain)
            elif not plain.endswith("=off") and not value[0].isdigit():
                assert read_rules(value) == read(plain)


@languages
@pytest.mark.parametrize("between", ["\n", ", "])
def test_any_two_lines_of_the_menu_keep_their_meanings_side_by_side(language, between):
    with speaking(language):
        lines = [(plain, f"{title}: {value}") for plain, title, value in menu()]
    for first, first_line in lines:
        for second, second_line in lines[::2] if between == ", " else lines[1::2]:
            if first.partition("=")[0] != second.partition("=")[0]:
                assert read_rules(first_line + between + second_line) == read(f"{first} {second}"), second_line


@languages
@pytest.mark.parametrize("convention", choices("convention"))
@pytest.mark.parametrize(("target", "minutes"), [(20, 0), (200, 120), (30, 90)])
def test_a_lobby_s_heading_opens_the_same_table(language, convention, target, minutes):
    rules = Rules(convention=convention, target=target, stake=Decimal("0.5"), hold=False, allpass_prices=(2, 4))
    tempo = Tempo(duration=minutes, pace="correspondence")
    with speaking(language):
        heading = "\n".join([options.headline(rules, tempo), *options.difference_lines(rules, tempo)])
    assert read_rules(heading).applied(REMEMBERED, Tempo()) == (rules, tempo)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("джентльменский вист, полуответственный", "whist_style=gentleman whister_penalty=half"),
        ("вист жлобский и ответственный", "whist_style=greedy whister_penalty=full"),
        ("вист=полуответственный", "whister_penalty=half"),
        ("жлобский вист по 10", "whist_style=greedy stake=10"),
        ("жлобский вист=0,5", "whist_style=greedy stake=0.5"),
        ("здесь=нет без трёх по переписке", "hold=off concession=on pace=correspondence"),
        ("без здесь, без полвиста, со сталинградом", "hold=off half_whist=off stalingrad=on"),
        ("stalingrad no jumps", "stalingrad=on jumps=off"),
        ("stalingrad no jumps no", "stalingrad=off jumps=off"),
        ("полвиста нет сталинград", "half_whist=off stalingrad=on"),
        ("ставка=10коп", "stake=0.1"),
        ("сочи 20 по 50 копеек", "convention=sochi target=20 stake=0.5"),
        ("10 ставка 2 руб.", "target=10 stake=2"),
        ("вист по 1, 20", "stake=1 target=20"),
        ("ставка=1, 60 минут", "stake=1 duration=60"),
        ("на 1,5 часа", "duration=90"),
        ("1 час 30 мин", "duration=90"),
        ("выход с семерной, распасы по 2", "allpass_exit=6,7 allpass_prices=2"),
        ("Питер: пуля до 30", "convention=leningrad target=30"),
        ("\ufeff«без тре\u0308х»\u200b!", "concession=on"),
    ],
)
def test_what_players_say(typed, meant):
    assert read_rules(typed) == read(meant)


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("", REMEMBERED),
        ("10", REMEMBERED.changed(target=10)),
        ("питер 30", Rules(convention="leningrad", target=30)),
        ("Сочинка до 10", Rules(target=10)),
        ("сочи, до10", Rules(target=10)),
        ("SOCHI stake = 0,5", Rules(stake=Decimal("0.5"))),
        ("сочи вист=0, 5", Rules(stake=Decimal("0.5"))),
        ("сочи сталинград 1", Rules(target=1, stalingrad=True)),
        ("sochi hold no_talon_bids jumps=0", Rules(no_talon_bids=True, jumps=False)),
        ("классика ставка=0.25 сталинград", Rules(convention="classic", stake=Decimal("0.25"), stalingrad=True)),
        ("sochi allpass_prices=2, 4, 6 hold=нет", Rules(allpass_prices=(2, 4, 6), hold=False)),
        ("sochi выход=6-7-8 whist-style=gentleman", Rules(allpass_exit=(6, 7, 8), whist_style="gentleman")),
        ("sochi duration=90", Rules(target=200)),
        ("sochi 10 duration=90", Rules(target=10)),
    ],
)
def test_the_released_forms_keep_their_meaning(typed, rules):
    assert read_rules(typed).applied(REMEMBERED, Tempo())[0] == rules


@pytest.mark.parametrize(
    ("typed", "players", "private_only"),
    [("гусарик", 2, ""), ("сочи 10 4 игрока", 4, ""), ("игроков=4", 4, "игроков=4"), ("Лёгкий", None, "Лёгкий")],
)
def test_the_table_s_size_asks_for_computers_only_as_an_option(typed, players, private_only):
    choice = read_rules(typed)
    assert (choice.players, choice.private_only) == (players, private_only)


@languages
def test_levels_are_typed_as_their_buttons_read(language):
    with speaking(language):
        assert [read_level(level_name(level).upper() + ".") for level in LEVELS] == list(LEVELS)


def complaint(reader, typed, language="ru"):
    with pytest.raises(OptionError) as caught:
        reader(typed).applied(REMEMBERED, Tempo())
    with speaking(language):
        return option_error_text(caught.value)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ленингад 10", "«Ленингад». Может быть, «ленинград»?"),
        ("ставко=5", "«ставко=5». Может быть, «ставка=5»?"),
        ("вист: жлопский", "«вист: жлопский». Может быть, «вист: жлобский»?"),
        ("вист=щедрый", "«вист=щедрый» не подходит. Можно так: жлобский, джентльменский"),
        ("десятерная=7", "«десятерная=7» не подходит. Можно так: вистуется, проверяется"),
        ("здесь=может", "«здесь=может»"),
        ("сочи до 201", "«201» не подходит. Можно так: пуля от 1 до 200"),
        ("-5", "«-5» не подходит"),
        ("вист=-1", "«вист=-1» не подходит. Можно так: цена виста"),
        ("ставка=1к", "«ставка=1к»"),
        ("ставка=2000000", "«ставка=2000000» не подходит"),
        ("ставка", "«ставка» не подходит"),
        ("сочи обязательные распасы: 1", "«обязательные распасы: 1» не подходит. Можно так: от 0 до 3"),
        ("выход=5", "«выход=5» не подходит"),
        ("игроков=5", "«игроков=5» не подходит. Можно так: 2, 3, 4"),
        ("0,01 часа", "«0,01 часа» не подходит"),
        ("жлобский, Вист: джентльменский", "«жлобский» и «Вист: джентльменский» противоречат"),
        ("10 20", "«10» и «20» противоречат"),
        ("9" * 4000, "«999"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_quotes_what_was_typed_and_answers_in_russian(typed, said):
    text = complaint(read_rules, typed)
    assert said in text
    assert not re.search("[a-z]", text.replace("/new", ""))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("stak=5", "Did you mean “stake=5”?"),
        ("whist_style=gentelman", "Did you mean “whist_style=gentleman”?"),
        ("ten=7", "It can be: whisted, checked"),
        ("stake=nan", "“stake=nan” will not do"),
    ],
)
def test_an_error_in_english(typed, said):
    assert said in complaint(read_rules, typed, "en")


def test_a_wrong_level_gets_the_nearest_or_all_of_them():
    assert "«сильный»?" in complaint(read_level, "силный")
    assert "лёгкий, обычный, сильный" in complaint(read_level, "гроссмейстер")
