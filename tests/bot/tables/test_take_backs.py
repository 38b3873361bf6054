from bot.tables import commands
from bot.tables.refusals import Why
from tests.support.bare_table import BareTable


def may_take_back(table, user):
    return table.view(user).allowed(commands.TakeBack)


def test_it_is_offered_only_to_whoever_can_have_it():
    table = BareTable().move("bid 6s")
    assert [bool(may_take_back(table, user)) for user in (1, 2)] == [True, False]
    assert not may_take_back(table.move("pass"), 1)
    assert not may_take_back(table.move("pass"), 3)  # it turned the talon
    assert not may_take_back(BareTable().move("bid 6s").do(3, commands.Leave()), 1)


def test_it_survives_forced_cards():
    table = BareTable(pause=1).declare("6s", "whist", "pass", "open", "play As", "play 7s", "play 8s", "play Ks")
    (undo,) = may_take_back(table, 1)
    assert table.wait(2).moves[-3:] == ("play Ks", "play Qs", "play 9s")
    assert table.do(1, undo).answer(2).answer(3).moves[-1] == "play 8s"


def test_it_survives_a_computers_replies_from_open_hands_and_not_from_closed_ones():
    for style, survives in (("open", True), ("closed", False)):
        table = BareTable("stake=1").declare("6s", "whist", "pass", style)
        for seat in table.table.seats[1:]:
            seat.user, seat.level = None, "easy"
        assert table.move("play Ac").wait(1).moves[-3] == "play Ac"
        assert bool(may_take_back(table, 1)) == survives


def test_in_a_casual_game_against_computers_it_is_always_allowed_and_marks_the_game():
    table = BareTable(people=1, computers=2).move("bid 10nt").wait(1)
    assert (table.view(1).game.deal.cards.talon, table.table.took_back) != ((), False)
    table.do(1, *may_take_back(table, 1))
    assert (table.moves, table.table.took_back) == ((), True)
    assert table.refusal(1, commands.TakeBack(table.turn)) is Why.NOTHING_TO_UNDO
