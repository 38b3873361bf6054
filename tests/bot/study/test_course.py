"""Every branch of every lesson: what the teacher says of the cards is true, and no move is met with silence."""

import pytest

from bot.display.i18n import speaking
from bot.display.lessons import lesson_titles, lesson_words
from bot.display.practice import practice_verdict, teaching
from bot.study.course import COURSE, LEARNER
from bot.study.scored_deals import scored
from bot.tables import commands, practice
from engine.cards import DECK, parse_cards
from engine.solver import Position, solve
from tests.support.bare_table import BareTable


def started(key):
    return BareTable.practising(COURSE[key].opening())


def walk(key):
    """Each position that the script can reach, as a deal, with the moves that it allows there."""
    table = started(key).table
    lines = [table.current.moves]
    while lines:
        table.current.moves = line = lines.pop()
        allowed = practice.scripted_moves(table)
        allowed = allowed if table.deal.actor == LEARNER else allowed[:1]
        yield table.deal, practice.moves_made(table), allowed
        lines += [(*line, str(move)) for move in allowed]


def best_play(deal, seat):
    """That seat's tricks in all, with every card open."""
    play = deal.board.play
    trick, ducking = tuple(card for _, card in play.trick.plays), deal.board.misere or deal.board.allpass
    return play.taken[seat] + solve(Position(deal.hands, seat, play.trick.leader, play.trump, ducking, trick))


def passed(key):
    bare = started(key)
    while bare.table.active:
        bare.move(str(practice.scripted_moves(bare.table)[0]))
    return bare


@pytest.mark.parametrize("key", COURSE)
def test_every_branch_ends_as_the_lesson_says_and_every_other_move_is_explained(key):
    lesson, steps, decided = COURSE[key], lesson_words(key).steps, set()
    assert sorted(parse_cards(" ".join((*lesson.hands, lesson.talon)))) == list(DECK)
    for deal, step, allowed in walk(key):
        if step == len(lesson.script):
            seat = deal.board.declarer or LEARNER
            assert not lesson.tricks or best_play(deal, seat) == deal.agreed(lesson.tricks).board.tricks[seat]
            continue
        assert allowed
        assert lesson.script[step].startswith(">") == (deal.actor == LEARNER and not deal.forced_move)
        if lesson.script[step].startswith(">"):
            decided.add(number := lesson.decision_at(step))
            assert all(steps[number].objection(move) for move in deal.legal_moves if move not in allowed)
    assert decided == set(range(len(steps)))
    assert list(lesson_titles()) == list(COURSE)


@pytest.mark.parametrize(
    ("key", "instead", "tricks"),
    [
        ("talon", "discard 7s Js, declare 8h, whist, pass, closed", 7),
        ("score", "bid 6s, discard 7d 8d, declare 8c, whist, pass, closed", 7),
        ("whist", "whist, pass, open, play 9h", 7),
        ("whist", "whist, pass, open, play 7s", 7),
        ("whist", "whist, pass, open, play As, play Js, play Qs, play 9h", 7),
        ("misere", "bid misere, discard Ac Qh, play Qc, play Tc, play 7c", 2),
    ],
)
def test_a_slip_costs_the_trick_that_it_is_said_to(key, instead, tricks):
    deal = started(key).table.deal.after(*instead.split(", "))
    assert best_play(deal, deal.board.declarer) == tricks


def test_a_slip_is_not_played_and_its_explanation_stays_until_the_next_move():
    bare = started("talon").move("discard 7s Js")
    before = bare.moves
    assert "nothing in the pool, and 6 in the mountain" in teaching(bare.move("declare 8h").view(1)).why
    assert bare.moves == before
    assert bare.move("declare 7h").table.lessons_passed == ["talon"]


@pytest.mark.parametrize("key", sorted(COURSE.keys() - {"auction"}))
def test_its_entries_can_be_asked_about(key):
    table = passed(key).table
    assert scored(table.rules, COURSE[key].game.sheet, table.unfiled[0]).reasons


def test_a_lesson_offers_nothing_that_would_leave_its_script():
    bare = started("tricks").move("play Ac")
    kinds = {type(command) for command in bare.view(1).may}
    assert kinds == {commands.MakeMove, commands.PractiseAgain, commands.ClosePractice}
    assert not bare.do(1, commands.ClosePractice()).table.lessons_passed


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("tricks", "2 for a six"),
        ("auction", "you are the declarer"),
        ("talon", "4 in the pool"),
        ("whist", "Whists for them: 8"),
        ("misere", "10 in the pool"),
        ("allpass", "3 and 4"),
        ("score", "Your result is +24, Alpha's −34 and Beta's +10"),
    ],
)
def test_a_lesson_closes_with_what_the_table_has_written(key, said):
    view = passed(key).view(1)
    assert said in practice_verdict(view, view.game)
    with speaking("ru"):
        assert "{" not in practice_verdict(view, view.game)
