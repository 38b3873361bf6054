import pytest

from bot.tables import commands
from bot.tables.proposals import SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError
from bot.telegram.table.button_data import button, read
from tests.support.bare_table import BareTable


def tables():
    yield BareTable(people=2, computers=1, start=False)
    yield BareTable("classic opening_rounds=0")
    yield BareTable().do(1, commands.Leave()).do(2, commands.Propose(SeatStandIn(0)))
    yield BareTable().move("pass").each((1, 2, 3), commands.Propose(TakeBreak()))
    yield BareTable().declare("6s", "whist", "whist", "play As")
    yield BareTable("2").declare("8s", "pass", "pass")


def test_every_command_that_a_view_offers_has_a_button_that_reads_back():
    offered = [command for table in tables() for user in (None, 1, 2) for command in table.view(user).may]
    for command in offered:
        if not isinstance(command, commands.ChangeRules | commands.Say):
            data = button("0123456789ab", "", command).data
            assert (read(*data.split(":", 3)[2:]), len(data.encode()) <= 64) == (command, True)
    assert len({type(command) for command in offered}) >= 17


@pytest.mark.parametrize(
    "words", ["", "play", "pick Xx", "offer x", "target 1e9", "standin -1", "look 9", "stop", "\0"]
)
def test_what_no_button_ever_held_is_stale(words):
    with pytest.raises(RefusedError, match="STALE"):
        read("0", words)
