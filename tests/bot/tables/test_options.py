from decimal import Decimal

import pytest

from bot.tables.model import Tempo
from bot.tables.options import OptionError, read
from engine.rules import Rules

REMEMBERED = Rules(convention="rostov", target=30, stake=2)


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("", REMEMBERED),
        ("10", REMEMBERED.changed(target=10)),
        ("питер 30", Rules(convention="leningrad", target=30)),
        ("Сочинка до 10", Rules(target=10)),
        ("сочи, до10", Rules(target=10)),
        ("SOCHI stake = 0,5", Rules(stake=Decimal("0.5"))),
        ("классика ставка=0.25 сталинград", Rules(convention="classic", stake=Decimal("0.25"), stalingrad=True)),
        ("sochi allpass_prices=2, 4, 6 hold=нет", Rules(allpass_prices=(2, 4, 6), hold=False)),
        ("sochi выход=6-7-8 whist-style=gentleman", Rules(allpass_exit=(6, 7, 8), whist_style="gentleman")),
        ("sochi duration=90", Rules(target=200)),
        ("sochi 10 duration=90", Rules(target=10)),
    ],
)
def test_typed_forms(typed, rules):
    assert read(typed).applied(REMEMBERED, Tempo())[0] == rules


@pytest.mark.parametrize(
    ("typed", "kind", "hint"),
    [
        ("ленингад", "word", "ленинград"),
        ("stak=5", "word", "stake=5"),
        ("whist_style=gentelman", "word", "whist_style=gentleman"),
        ("ten=7", "value", "whisted, checked"),
        ("201", "value", "1–200"),
        ("-5", "value", "1–200"),
        ("stake=-1", "value", "0, 0.5, 10…"),
        ("stake=nan", "value", "0, 0.5, 10…"),
        ("sochi opening_rounds=1", "value", "0–3 (classic)"),
        ("allpass_exit=5", "value", "6,7,8"),
        ("players=5", "value", "2, 3, 4"),
        ("10 20", "twice", ""),
        ("9" * 5000, "word", ""),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_form_says_what_would_do(typed, kind, hint):
    with pytest.raises(OptionError) as caught:
        read(typed).applied(REMEMBERED, Tempo())
    assert (caught.value.kind, caught.value.hint) == (kind, hint)
