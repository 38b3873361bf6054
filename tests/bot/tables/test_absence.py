import pytest

from bot.tables import commands
from bot.tables.events import MentionDue, ReminderDue
from bot.tables.proposals import SeatStandIn, TakeBreak
from bot.tables.refusals import Why
from tests.support.bare_table import DAY, MINUTE, BareTable


@pytest.mark.parametrize(("pace", "mention"), [("live", 3 * MINUTE), ("correspondence", DAY)])
def test_the_player_on_turn_is_reminded_once_and_then_mentioned_once(pace, mention):
    table = BareTable(f"pace={pace}")
    assert not table.wait(44).told(ReminderDue)
    assert (table.wait(mention - 45).told(ReminderDue), table.told(MentionDue)) == ([ReminderDue(0)], [])
    assert (table.wait(30 * DAY).told(ReminderDue), table.told(MentionDue)) == ([ReminderDue(0)], [MentionDue(0)])


def test_the_clock_waits_until_a_front_end_has_shown_this_very_turn():
    table = BareTable()
    table.shows_turns, earlier = False, table.turn
    assert not table.move("pass").do(None, commands.TurnShown(1, earlier)).wait(DAY).told(ReminderDue)
    assert table.do(None, commands.TurnShown(1, table.turn)).wait(45).told(ReminderDue) == [ReminderDue(1)]


def test_a_stand_in_is_voted_in_only_for_someone_who_is_away():
    table, stand_in = BareTable(), commands.Propose(SeatStandIn(0))
    assert table.wait(3 * MINUTE - 1).refusal(2, stand_in) is Why.NOT_AWAY
    assert not table.wait(1).do(2, stand_in).wait(1).moves
    assert table.answer(3).wait(1).table.current.stand_ins == [0]
    assert table.do(1, commands.ComeBack()).table.seats[0].present


def test_by_agreement_a_stand_in_comes_by_itself_but_not_for_one_who_cannot_be_reached():
    assert BareTable("standin").wait(10 * MINUTE).moves
    assert not BareTable("standin").do(None, commands.SetReachable(1, False)).wait(DAY).moves


def test_a_break_stops_the_turns_clock_and_the_games():
    table = BareTable("standin duration=60").each((1, 2, 3), commands.Propose(TakeBreak()))
    table.wait(5 * DAY).do(2, commands.Go()).wait(40)
    assert (table.moves, table.table.stop_after, table.told(ReminderDue)) == ((), None, [])


def test_a_table_with_no_person_left_waits():
    table = BareTable(people=1, computers=2).do(1, commands.StepAway())
    assert not table.wait(DAY).moves
