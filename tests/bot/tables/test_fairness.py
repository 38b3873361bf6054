"""Nobody gains, or makes another lose, by stopping, leaving, stalling or being an admin."""

from contextlib import suppress
from random import Random

import pytest

from bot.tables import absence, commands, options
from bot.tables.commands import Leave, Propose, StepAway, Stop
from bot.tables.events import MentionDue, ReminderDue
from bot.tables.proposals import EndGame, SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError, Why
from engine.players import choose
from tests.support.bare_table import ADMIN, DAY, MINUTE, BareTable

STAKED = "sochi 10 stake=1"
VOID = EndGame("now")


def hopeless_misere():
    return BareTable(STAKED).move("bid misere", "pass", "pass", "discard 7h 8h", "play As")


def play_on(table, user):
    """One person makes his moves, and waits out the others."""
    for _ in range(200):
        if table.table.stage != "playing":
            return table.table
        if table.view(user).allowed(commands.MakeMove):
            table.move(str(choose("easy", table.view(user).game.deal.cards, table.random)))
        else:
            table.wait(DAY)
    raise AssertionError("the table is stuck")


def leave(table):
    table.each((2, 3), Leave())


def fall_silent(table):
    table.wait(10 * MINUTE)


def have_stand_ins_play(table):
    table.do(2, StepAway()).answer(1).answer(3).do(3, StepAway()).answer(1).answer(2)


@pytest.mark.parametrize("opponents", [leave, fall_silent, have_stand_ins_play])
def test_a_declarer_cannot_void_a_hopeless_misere_while_his_opponents_are_away(opponents):
    opponents(table := hopeless_misere())
    with suppress(RefusedError):
        table.do(1, Stop()).do(1, Stop())
    ended = play_on(table.wait(20 * MINUTE), 1)
    assert (ended.series.deals, ended.stop_reason, ended.totals.mountain[0] >= 50) == (1, "absence", True)


def test_an_admin_who_plays_cannot_void_anothers_sure_ten():
    sure = (
        "As Ks Qs Js Ts Ac Kc Ad Kd Ah",
        "9s 7s Qc Jc 9c 8c Kh Qh Jh Th",
        "8s 9h Tc 7c Qd Jd Td 9d 8d 7d",
        "7h 8h",
    )
    table = BareTable("sochi 20 stake=1", cards=sure).move("bid 10s", "pass", "pass")
    table.admins.add(2)
    assert play_on(table.wait(10 * MINUTE).do(2, Stop()), 2).totals.pool[0] == 10


def test_a_deal_is_void_only_once_everyone_has_answered_the_question_that_says_so():
    table = hopeless_misere().do(1, Stop()).answer(2).answer(3)
    assert (table.proposals, table.table.votes[0].waiting) == ([VOID], [0])
    assert (table.answer(1).table.stage, table.table.series.deals, table.table.stop_reason) == ("finished", 0, "void")


def test_a_break_does_not_count_towards_absence_and_one_player_cannot_hurry_the_others_after_it():
    table = BareTable(f"{STAKED} standin").wait(9 * MINUTE).each((1, 2, 3), Propose(TakeBreak())).wait(3 * DAY)
    table.do(2, commands.Go())
    assert table.wait(DAY - 1).refusal(2, Propose(SeatStandIn(0))) is Why.NOT_AWAY
    assert not table.wait(DAY).moves
    assert table.wait(2).moves


def test_nobody_is_late_on_a_break_even_if_he_was_when_it_began():
    table = BareTable(STAKED).wait(10 * MINUTE).each((2, 3), Propose(TakeBreak()))
    assert table.refusal(2, Propose(SeatStandIn(0))) is Why.NOT_AWAY
    assert not table.do(2, Stop()).answer(1, yes=False).proposals


def test_whoever_is_back_after_a_break_is_on_the_usual_clock_again():
    table = BareTable("standin").each((1, 2, 3), Propose(TakeBreak())).do(1, commands.Go())
    assert table.wait(10 * MINUTE).moves


def test_while_an_offer_waits_the_clock_runs_against_whoever_owes_the_answer():
    table = BareTable("standin").declare("6s", "whist", "whist")
    table.do(1, commands.Offer(table.turn, (7, 2, 1))).answer(2).wait(10 * MINUTE - 1)
    assert (table.told(ReminderDue), table.told(MentionDue)) == ([ReminderDue(2)], [MentionDue(2, answer=True)])
    table.wait(1)
    assert (table.proposals, table.table.declined.silent, table.table.seats[0].present) == ([], True, True)


def test_an_offer_stops_its_makers_clock_only_once_a_turn():
    table = BareTable().declare("6s", "whist", "whist")
    for _ in range(3):
        table.do(1, commands.Offer(table.turn, (7, 2, 1))).wait(5 * MINUTE).answer(2, yes=False)
    assert absence.overdue(table.table, 0)


def test_a_staller_cannot_vote_down_the_others_way_out():
    table = BareTable(STAKED).wait(10 * MINUTE).do(2, Stop())
    assert table.refusal(1, commands.CastVote(table.table.votes[0].token, False)) is Why.MOVE_FIRST
    assert table.refusal(1, Propose(TakeBreak())) is Why.MOVE_FIRST


def test_one_player_settles_a_game_that_the_other_two_have_fallen_silent_in():
    assert play_on(BareTable(STAKED).do(3, Stop()), 3).series.deals == 1


def test_a_game_deserted_on_a_break_is_settled_by_one_player_or_after_a_week_by_an_admin():
    def deserted():
        return BareTable(STAKED).each((1, 2, 3), Propose(TakeBreak())).wait(6 * DAY)

    assert play_on(deserted().do(3, commands.Go()).do(3, Stop()), 3).stop_reason == "absence"
    with pytest.raises(RefusedError) as refused:
        deserted().do(ADMIN, Stop())
    assert (refused.value.why, refused.value.wait) == (Why.BREAK_TOO_SHORT, DAY)
    ended = deserted().wait(DAY).do(ADMIN, Stop()).wait(1).table
    assert (ended.stage, ended.series.deals, ended.stop_reason) == ("finished", 1, "admin")


def test_with_a_stake_a_stand_in_needs_the_others_consent():
    assert BareTable().do(1, StepAway()).table.seats[0].stand_in
    table = BareTable(STAKED).do(1, StepAway()).answer(2)
    assert not table.table.seats[0].stand_in
    assert table.answer(3).table.seats[0].stand_in


@pytest.mark.parametrize(
    ("change", "agreed"), [("stake=2", False), ("stalingrad=on", False), ("stake=0.5", True), ("stake=0", True)]
)
def test_after_a_higher_stake_or_other_rules_the_others_confirm_before_the_deal(change, agreed):
    table = BareTable(STAKED, start=False).do(1, commands.ChangeRules(options.read(change)))
    if not agreed:
        table.do(2, commands.ConfirmRules(table.table.rules_token))
        assert table.refusal(1, commands.Go()) is Why.UNCONFIRMED
        table.do(3, commands.ConfirmRules(table.table.rules_token))
    assert table.do(1, commands.Go()).table.stage == "playing"


def test_sitting_down_agrees_to_the_stake_that_was_shown_and_no_other():
    table = BareTable(STAKED, people=1, start=False)
    shown = table.table.rules_token
    table.do(1, commands.ChangeRules(options.read("stake=100"))).do(2, commands.Join(seen=shown))
    assert table.refusal(2, commands.ConfirmRules(shown)) is Why.STALE
    assert table.refusal(1, commands.Go()) is Why.UNCONFIRMED


@pytest.mark.parametrize("seed", range(40))
def test_whatever_people_do_a_deal_is_played_out_or_voided_by_all_and_no_table_is_stuck(seed):
    random = Random(seed)
    people = random.choice([2, 3, 3, 4])
    table = BareTable(random.choice([STAKED, "leningrad 10", f"{STAKED} standin"]), people, cards=())
    table.admins.add(random.randint(1, people))
    said_void = set()
    for _ in range(60):
        before, user = table.table, random.randint(1, people)
        if before.stage != "playing":
            break
        void = next((vote for vote in before.votes if vote.proposal == VOID), None)
        said_void = said_void if void else set()
        command, user = _anything(table, user, random)
        with suppress(RefusedError):
            table.do(user, command) if command else table.wait(random.choice([50, 200, 700, 3 * DAY, 8 * DAY]))
            said_void |= {user} if command in (Stop(), void and commands.CastVote(void.token, True)) else set()
            said_void |= {user} if command == Propose(VOID) else set()
        after = table.table
        if after.stage == "finished" and after.series.deals == before.series.deals:
            assert said_void >= set(range(1, people + 1))
        if after.stage == "playing" and before.paused_at is not None and after.paused_at is not None:
            assert after.current.moves == before.current.moves
        for seat, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            if now.stand_in and not was.stand_in and command and not after.closing and after.stage == "playing":
                # By a person's act, and so never over the head of someone who is there, nor for a stake unasked.
                assert absence.away(before, seat) or any(v.by == seat for v in before.votes) or user == seat + 1
    _settle_alone(table, random.randint(1, people))
    assert table.table.stage == "finished"
    assert sum(table.table.game.results) == 0


def _anything(table, user, random):
    roll = random.random()
    if roll < 0.2:
        return None, user
    if roll < 0.5:
        user = table.table.deal.actor + 1
        return random.choice(table.view(user).allowed(commands.MakeMove)[:3] or [None]), user
    if roll < 0.62:
        return random.choice([Stop(), Stop(), Leave(), commands.Go()]), random.choice([user, user, ADMIN])
    others = (commands.MakeMove, commands.Offer, commands.Say)
    may = [command for command in table.view(user).may if not isinstance(command, others)]
    answers = [command for command in may if isinstance(command, commands.CastVote) and command.yes]
    return random.choice(answers if answers and random.random() < 0.6 else may), user


def _settle_alone(table, user):
    """With no other person and no admin ever heard from again."""
    table.admins.clear()
    for _ in range(200):
        if table.table.stage != "playing":
            return
        view = table.view(user)
        wanted = [*view.allowed(commands.Resume), *view.allowed(commands.ComeBack), *view.allowed(commands.MakeMove)]
        asked = any(isinstance(vote.proposal, EndGame) for vote in table.table.votes)
        if wanted:
            table.do(user, wanted[0])
        elif any(user - 1 in vote.waiting for vote in table.table.votes):
            table.do(user, commands.CastVote(next(v for v in table.table.votes if user - 1 in v.waiting).token, True))
        elif not asked and not table.table.closing:
            table.do(user, Stop())
        else:
            table.wait(DAY)
