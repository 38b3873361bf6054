"""A table that plays boards."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from bot.club.board_scores import board_scores, table_scores
from bot.club.boards import board_rules, new_boards
from bot.tables import archive, commands, computers, duplicate, timers
from bot.tables.board_model import Billing, BoardResult, Duplicate
from bot.tables.events import GameEnded, MentionDue
from bot.tables.model import Tempo
from bot.tables.proposals import EndGame, RaiseTarget, TakeBreak
from bot.tables.refusals import RefusedError, Why
from engine.records.replay import replay
from tests.support.bare_table import DAY, MINUTE, STRANGER, BareTable

BOARDS = new_boards("a secret", 3)


def on_boards(words="", people=3, timed=True, **more):
    bare = BareTable(words, people, 3 - people, start=False, pause=1)
    billing = Billing(occasion="tournament", owner="x", back="cup_x")
    bare.table.rules, bare.table.tempo = board_rules(bare.table.rules), Tempo(standin=timed, deals=len(BOARDS))
    bare.table.duplicate = Duplicate(billing=billing, boards=BOARDS, **more)
    return bare.do(None, commands.BeginBoards())


def result(*whists, stand_ins=()):
    told = {"contract": "allpass", "declarer": None, "calls": None, "tricks": None, "conceded": False}
    return BoardResult(whists=tuple(map(Fraction, whists)), stand_ins=stand_ins, **told)


def test_a_secret_gives_its_own_boards_and_each_seat_deals_in_turn():
    assert new_boards("a secret", 3) == BOARDS
    assert len({board.hands for board in (*BOARDS, *new_boards("another", 3))}) == 6
    assert sorted(board.dealer for board in BOARDS) == [0, 1, 2]


@pytest.mark.parametrize("convention", ["sochi", "leningrad", "rostov", "classic"])
def test_a_board_is_the_same_whatever_came_before_it(convention):
    passed, played = on_boards(convention), on_boards(convention)
    passed.move("pass", "pass", "pass").play_out()
    played.move("bid 6s", "pass", "pass").play_out()
    assert passed.table.deal == played.table.deal
    assert passed.table.deal.layout == BOARDS[1].layout
    assert passed.play_out().table.duplicate.results[1] == played.play_out().table.duplicate.results[1]


@pytest.mark.parametrize(("convention", "passes"), [("leningrad", "pass"), ("classic", "dark pass")])
async def test_a_tables_record_is_sealed_until_it_is_released_and_then_scores_as_it_was_played(convention, passes):
    bare = on_boards(convention).move(*[passes] * 3).play_out()
    bare.move(str(next(move for move in bare.table.deal.legal_moves if move.bid))).play_out().play_out()
    with pytest.raises(RefusedError, match="BOARDS_SEALED"):
        await archive.load_record(None, bare.table, list("ABC"))
    score = replay(await archive.load_record(None, bare.do(None, commands.ReleaseBoards()).table, list("ABC")))
    assert (score.results, score.warnings, score.finished) == (bare.table.game.results, (), True)


def test_the_last_board_ends_the_table_but_no_game_that_a_league_would_count():
    table = (bare := on_boards().play_out().play_out().play_out()).table
    assert (table.stage, table.endings, len(bare.told(GameEnded))) == ("finished", 0, 1)
    by_seat = zip(*(each.whists for each in table.duplicate.results), strict=True)
    assert tuple(map(sum, by_seat)) == table.game.results
    assert bare.view(1).may == ()


@pytest.mark.parametrize("people", [1, 3])
def test_a_board_is_never_voided_paused_or_taken_back_and_gets_no_advice(people):
    bare = on_boards(people=people).move("bid 6s")
    proposals = map(commands.Propose, (EndGame("now"), EndGame("deal"), TakeBreak(), RaiseTarget(9, "deals")))
    for command in (*proposals, commands.Stop(), commands.Leave(), commands.TakeBack.of(bare.table)):
        assert bare.refusal(1, command) is Why.ON_BOARDS
    assert bare.refusal(STRANGER, commands.Watch("Eve")) is Why.STALE
    assert not bare.view(1).coached
    assert {type(each) for each in bare.view(1).may} <= {commands.StepAway, commands.Say}


def test_whoever_is_silent_or_cannot_be_reached_gets_a_stand_in_and_the_boards_are_played_out():
    bare = on_boards(hurry_at=DAY).do(None, commands.SetReachable(2, False))
    assert not bare.wait(3 * MINUTE - 1).table.seats[0].stand_in
    assert bare.wait(1).table.seats[0].stand_in
    assert bare.wait(MINUTE + 2).table.seats[1].stand_in
    assert bare.wait(10 * MINUTE).table.stage == "finished"
    assert [each.stand_ins for each in bare.table.duplicate.results] == [(0, 1, 2)] * 3
    assert not bare.told(MentionDue)


def test_a_late_table_gets_a_minute_for_a_move():
    bare = on_boards(hurry_at=1000 + MINUTE).wait(2 * MINUTE).move("pass")
    assert bare.view(2).boards.hurried and bare.wait(MINUTE).table.seats[1].stand_in


def test_one_who_has_given_up_cannot_come_back():
    bare = on_boards().do(1, commands.StepAway()).do(1, commands.ComeBack()).do(None, commands.GiveUpBoards(1))
    assert bare.refusal(1, commands.ComeBack()) is Why.WITHDRAWN


def test_boards_with_no_clock_wait_until_they_close_for_everyone():
    bare = on_boards(people=1, timed=False, until=1000 + DAY).wait(DAY - 1)
    assert bare.table.seats[0].present and bare.table.duplicate.sealed
    assert bare.wait(1).table.stage == "finished" and not bare.table.duplicate.sealed


async def test_a_computer_answers_the_same_position_alike_under_any_load():
    async def thought(share):
        async def think(work):
            thoughts.append(work.args[3:])
            return work()

        table = on_boards(people=1).move("pass").table
        question, workers = timers.question(table, 0), SimpleNamespace(share=lambda lane: share, think=think)
        seed = duplicate.computer_seed(table, question.seat)
        return (await computers.decide(workers, question, table.seats[1], table.seen_by(1), seed)).answer

    thoughts = []
    assert await thought(1) == await thought(1e-6)
    assert thoughts == [(1, False, f"{BOARDS[0].secret}:1:1")] * 2


def test_a_score_is_the_whists_less_the_mean_of_that_seat():
    tables = [result(30, -10, -20), result(0, 20, -20), result(-60, 20, 40)]
    assert board_scores(tables) == [(40, -20, -20), (10, 10, -20), (-50, 10, 40)]


def test_a_board_with_a_stand_in_scores_zero_at_most_whatever_the_other_boards_do():
    good, bad, plain = result(20, -10, -10, stand_ins=(0,)), result(-20, 10, 10, stand_ins=(0,)), result(0, 0, 0)
    assert table_scores([[good, bad], [plain, plain]]) == [(-10, 0, 0), (0, 0, 0)]
