"""A substitute takes a vacated seat, and a fourth joins three."""

from contextlib import suppress
from random import Random

import pytest

from bot.tables import commands, newcomers
from bot.tables.commands import AnswerNewcomer, AskForSeat, ComeBack, Leave, Propose
from bot.tables.events import NewcomerTurnedAway
from bot.tables.proposals import RaiseTarget, SeatStandIn
from bot.tables.refusals import RefusedError, Why
from bot.tables.view import view_of
from tests.support.bare_table import MINUTE, STRANGER
from tests.support.changing import ChangingTable

STAKED = "sochi 30 stake=1"


def interval():
    """User 2 has left, and user 5 is asked about."""
    return ChangingTable(STAKED).do(2, Leave()).ask(5, 1).play_out()


def test_a_substitute_sits_down_after_the_deal_once_he_and_all_those_present_have_agreed():
    table = ChangingTable(STAKED).do(2, Leave()).ask(5, 1)
    assert table.refusal(5, table.yes) is Why.NOT_YOUR_VOTE  # he has yet to see the score
    table.play_out()
    assert table.refusal(STRANGER, table.yes) is Why.NOT_SEATED
    assert table.each((1, 3), table.yes).table.current is None
    sheet = table.table.totals.sheet
    table.do(5, table.yes)
    assert (table.users, table.table.totals.sheet, table.table.stage) == ([1, 5, 3], sheet, "playing")


def test_the_leaver_has_the_seats_result_so_far_and_the_substitute_the_rest():
    table = interval()
    so_far = table.table.totals.balances(table.table.rules)[1]
    table.admit().play_out().play_out()
    in_all = table.table.totals.balances(table.table.rules)[1]
    assert 0 != so_far != in_all
    assert (table.results[2], table.results[5], sum(table.results.values())) == (so_far, in_all - so_far, 0)


def test_a_fourth_sits_left_of_the_last_dealer_deals_next_and_writes_the_means_rounded_against_him():
    table = ChangingTable(STAKED).play_out().ask(5, None).play_out()
    table.table.totals.pool, table.table.totals.mountain = [4, 2, 2], [1, 0, 3]
    joined = table.admit().table
    assert (table.users, joined.deal.board.terms.sitting_out) == ([1, 5, 2, 3], 1)
    assert (joined.totals.pool, joined.totals.mountain) == ([4, 2, 2, 2], [1, 2, 0, 3])
    assert [owner.user for owner in joined.lineup.in_deal(2).seats] == [1, 2, 3]


@pytest.mark.parametrize("who", [1, 5, None])
def test_a_no_or_silence_deals_at_once_and_he_cannot_hold_the_table_up_again_for_three_deals(who):
    table = interval()
    table.do(who, table.no) if who else table.each((1, 5), table.yes).wait(3 * MINUTE)
    assert (table.users, table.table.stage, len(table.told(NewcomerTurnedAway))) == ([1, 2, 3], "playing", 1)
    assert table.play_out().play_out().refusal(5, AskForSeat(None)) is Why.ASKED_LATELY
    assert table.play_out().ask(5, None).table.newcomer


def test_a_player_keeps_his_seat_by_coming_back_before_the_deal_is_over_or_by_a_no_after_it():
    early = ChangingTable().do(2, Leave()).ask(5, 1).do(2, ComeBack())
    late = interval()
    for table in (early, late.do(2, late.no)):
        assert (table.table.stage, table.table.seats[1].present, table.table.newcomer) == ("playing", True, None)


def test_only_a_vacated_seat_or_a_fourth_can_be_asked_for_by_one_person_at_a_time():
    assert ChangingTable().refusal(5, AskForSeat(1)) is Why.NO_SEAT
    assert ChangingTable(people=2).refusal(5, AskForSeat(None)) is Why.NO_SEAT
    assert ChangingTable(people=2, computers=1).refusal(5, AskForSeat(2)) is Why.NO_SEAT
    assert ChangingTable().each((1, 2, 3), Leave()).refusal(5, AskForSeat(0)) is Why.NO_SEAT  # nobody could agree
    assert ChangingTable().ask(5, None).refusal(6, AskForSeat(None)) is Why.NEWCOMER_WAITS


def test_a_leaver_cannot_come_back_into_a_better_seat():
    table = interval().admit()
    assert table.refusal(2, AskForSeat(None)) is Why.SEAT_GIVEN_UP
    assert not view_of(table.table, None, watcher=2).allowed(AskForSeat)


def test_the_interval_takes_nothing_from_a_timed_game():
    table = ChangingTable("duration=60").ask(5, None).play_out()
    assert table.wait(2 * MINUTE).admit().view().game.time_left == 60 * MINUTE


def test_a_watcher_who_sits_down_takes_no_look_with_him_and_nobody_keeps_a_look_at_a_seat():
    table = ChangingTable().do(5, commands.Watch("P5")).do(6, commands.Watch("P6"))
    table.do(1, commands.ShowHand(1, 5)).do(2, commands.ShowHand(1, 6)).do(2, Leave())
    table.ask(5, 1).play_out().admit()
    assert [hand is not None for hand in table.view(5).game.deal.cards.hands] == [False, True, False]
    assert not any(view_of(table.table, None, watcher=6).game.deal.cards.hands)


def test_whoever_agrees_to_play_on_is_back_in_his_seat():
    table = ChangingTable("sochi 30 deals=1 stake=1").do(2, Leave()).do(1, Propose(SeatStandIn(1))).answer(3)
    table.wait(1).play_out().do(1, Propose(RaiseTarget(4, "deals"))).answer(2).answer(3)
    assert (table.table.stage, table.table.seats[1].present) == ("playing", True)


@pytest.mark.parametrize("seed", range(12))
def test_whoever_comes_and_goes_nobody_is_seated_unasked_and_a_leavers_result_never_moves(seed):
    random = Random(seed)
    table = ChangingTable(random.choice(["sochi 200 stake=1", "leningrad 200", "classic 200"]), cards=())
    final, said_yes = {}, set()
    for _ in range(70):
        before, user = table.table, random.randint(1, 9)
        with suppress(RefusedError):
            _anything(table, user, random, said_yes)
        after = table.table
        if new := set(table.users) - {owner.user for owner in before.seats}:
            present = {before.seats[seat].user for seat in newcomers.present(before)}
            assert before.current is None and present and said_yes >= new | present
        said_yes &= said_yes if after.stage == "interval" else set()
        assert sum(table.results.values()) == 0
        for handover in after.handovers:
            leaver = handover.leaver.user
            assert final.setdefault(leaver, table.results[leaver]) == table.results[leaver]
    assert table.table.handovers or table.table.fourth
    assert table.table.stage != "interval" or table.wait(3 * MINUTE).table.stage == "playing"


def _anything(table, user, random, said_yes):
    own, roll = table.table, random.random()
    if own.stage == "interval":
        user = random.choice([*table.users, own.newcomer.owner.user])
        if roll < 0.9:
            table.do(user, table.yes)
            said_yes.add(user)
        else:
            table.do(user, random.choice([table.no, Leave(), commands.Stop(), commands.Say("hm")]))
    elif own.newcomer and roll < 0.8:
        table.play_out()
    elif roll < 0.6:
        offers = view_of(own, None, watcher=user).allowed(AskForSeat)
        table.ask(user, random.choice(offers).takes if offers else 0)
    else:
        table.do(random.choice(table.users), random.choice([Leave(), ComeBack(), AnswerNewcomer("stale", True)]))
