import pytest

from bot.tables import commands, timers
from bot.tables.model import Preferences
from bot.tables.refusals import Why
from tests.support.bare_table import BareTable


def prefer(table, user, **chosen):
    return table.do(None, commands.SetPreferences(user, Preferences(**chosen)))


@pytest.mark.parametrize(("speeds", "pause"), [(("fast", "fast"), 0.3), (("fast", "normal"), 1), (("slow", "fast"), 2)])
def test_computers_go_at_the_speed_of_the_slowest_person(speeds, pause):
    table = BareTable(people=2, computers=1, pause=1)
    for user, speed in enumerate(speeds, 1):
        prefer(table, user, speed=speed)
    assert timers.question(table.move("pass", "pass").table, 1).at == table.now + pause


def test_someone_with_nothing_left_to_decide_skips_to_the_result():
    table = BareTable(pause=1).declare("6s", "pass", "whist", "open")
    skip = commands.SkipToResult(1)
    assert table.refusal(2, skip) is Why.STALE  # people are playing it
    for seat in table.table.seats[::2]:
        seat.user, seat.level = None, "easy"
    assert table.do(2, skip).wait(0).table.series.deals == 1


def with_one_card(times=(4, 5, 6), **chosen):
    """The second hand must follow with his bare queen."""
    table = prefer(BareTable(pause=1), 2, **chosen).declare("6s", "whist", "whist", "play As", "play 7s", "play 8s")
    table.table.personal_of(1).move_times = list(times)
    return table


def test_an_only_card_is_played_by_choice_after_one_of_the_players_own_move_times():
    assert with_one_card().move("play Ks").wait(40).moves[-1] == "play Ks"
    delays = set()
    for _ in range(12):
        table = with_one_card(auto_play=True).move("play Ks")
        delays.add(timers.next_timer(table.table, table.now, 1) - table.now)
        assert table.wait(7).moves[-1] == "play Qs"
    assert len(delays) == 12 and min(delays) >= 0.85 * 4 and max(delays) <= 1.15 * 6


def test_it_is_not_played_before_his_times_are_known_nor_while_he_is_away():
    assert with_one_card(times=[4], auto_play=True).move("play Ks").wait(40).moves[-1] == "play Ks"
    assert with_one_card(auto_play=True).wait(150).move("play Ks").wait(40).moves[-1] == "play Ks"
    assert with_one_card(auto_play=True).do(2, commands.Leave()).move("play Ks").wait(40).moves[-1] == "play Ks"


def test_the_others_cannot_tell_that_it_was():
    auto, own = with_one_card(auto_play=True).move("play Ks").wait(7), with_one_card().move("play Ks", "play Qs")
    for viewer in (None, 1, 3):
        assert auto.view(viewer).seats == own.view(viewer).seats
        assert auto.view(viewer).game.deal.cards == own.view(viewer).game.deal.cards
