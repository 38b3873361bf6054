import pytest

from bot.tables.model import Tempo
from bot.tables.options import FIELDS, OptionError, read, read_level, typed
from engine.rules import Rules


def test_every_option_survives_its_plain_form():
    rules, tempo = Rules(convention="leningrad", stake="0.25", stalingrad=True), Tempo(duration=90, standin=True)
    plain = " ".join(f"{name}={typed((dict(rules) | dict(tempo))[name])}" for name in FIELDS)
    assert read(plain).applied(Rules(), Tempo()) == (rules, tempo)


@pytest.mark.parametrize("forged", ["x=1", "hold", "hold=2", "stake=nan", "target=201", "target=" + "9" * 50, "ten="])
def test_a_forged_setting_is_refused(forged):
    with pytest.raises(OptionError):
        read(forged).applied(Rules(), Tempo())


def test_a_forged_level_is_refused():
    with pytest.raises(OptionError):
        read_level("best")
