"""The settlement's words, and its working."""

from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from bot.display.i18n import speaking
from bot.display.settlement import pulka_caption, settlement_text
from bot.display.settlement_working import settlement_working
from bot.tables.commands import Leave, StepAway
from bot.tables.model import StopReason, Tempo
from bot.tables.newcomers import MOST_SUBSTITUTES
from bot.telegram.page import MAX_CAPTION, MAX_TEXT, visible_length
from bot.telegram.table.screens.results import working_page
from engine.rules import Rules
from engine.score.game import Game
from engine.score.sheet import money, whole
from tests.support.changing import ChangingTable
from tests.support.filed_deals import NAMES, finished_view, random_game, sheet_of
from tests.support.pencil import checked, value

THIRDS = sheet_of([20, 20, 20], [0, 12, 37], [[0, 0, 0], [0, 0, 4], [0, 0, 0]])


def view_with(sheet, names=NAMES, state=None, **rules):
    game = replace(Game.start(Rules(**rules), len(sheet.pool), 0), sheet=sheet)
    return finished_view(game, names, **state or {})


def settlement(sheet, final=True, **how):
    view = view_with(sheet, **how)
    return settlement_text(view, view.game, final)


def test_it_names_the_winner_the_money_and_who_pays_whom():
    text = settlement(THIRDS, stake="0.5")
    assert "All the pools are closed.\n🏆 Anna wins." in text
    assert "<b>Anna: +164 whists</b> · money +82\n" in text
    assert text.endswith("Money, at 0.5 a whist:\nVera pays Anna 82\nVera pays Boris 23.50")


def test_a_game_in_progress_has_no_winner_and_no_debts():
    assert not [word for word in ("wins", "pays", "closed") if word in settlement(THIRDS, final=False, stake=1)]


def test_places_go_by_the_exact_results():
    text = settlement(sheet_of([0, 0, 0], [0, 0, 1]))
    assert "First place is shared: Anna, Boris." in text
    assert "Anna: +4 whists" in text and "Boris: +3 whists" in text
    assert "A draw." in settlement(sheet_of([5, 5, 5]))


def test_each_way_of_ending_has_its_own_words():
    states = [{"stopped": True, "stop_reason": reason} for reason in (*get_args(StopReason), None)]
    texts = [settlement(THIRDS, state=state) for state in states]
    texts += [settlement(THIRDS), settlement(THIRDS, convention="leningrad")]
    assert len({text.splitlines()[1] for text in texts}) == len(texts)
    assert settlement(THIRDS, state={"stop_reason": "agreement"}) == settlement(THIRDS), "the last deal closed the pool"


def test_a_game_with_take_backs_is_marked():
    assert "taken back" in settlement(THIRDS, state={"took_back": True})
    assert "taken back" not in settlement(THIRDS)


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("length", [24, 128])
def test_the_longest_caption_and_working_fit(language, length):
    names = [letter * length for letter in "田中太郎"]
    whists = [[0 if row == column else 9999.5 for column in range(4)] for row in range(4)]
    state = {"stopped": True, "stop_reason": "void", "took_back": True, "tempo": Tempo(duration=99_999)}
    sheet = sheet_of([199] * 4, [-100.5, -100.5, -100.5, 9999.5], whists)
    view = view_with(sheet, names, state, convention="leningrad", target=199, stake="9999.125")
    with speaking(language):
        assert visible_length(pulka_caption(view, final=True)) <= MAX_CAPTION
        assert visible_length(working_page(view, sheet, 1000).text) <= MAX_TEXT


@pytest.mark.parametrize("language", ["ru", "en"])
def test_they_fit_after_as_many_substitutes_as_a_game_takes(language):
    table = ChangingTable("leningrad 199 stake=9999.125", people=4, cards=())
    for seat in range(MOST_SUBSTITUTES):
        table.play_out().do(seat + 1, Leave()).ask(seat + 5, seat).play_out().admit()
    for owner in table.play_out().table.lineup.everyone:
        owner.name, owner.stand_in_deals = f"{'Ж' * 23}{owner.user}", 2
    view = table.view()
    with speaking(language):
        assert visible_length(pulka_caption(view, final=True)) <= MAX_CAPTION
        assert visible_length(working_page(view, view.game.totals.sheet, 9).text) <= MAX_TEXT


def test_it_says_for_whom_a_stand_in_played_and_in_how_many_deals():
    view = ChangingTable().do(1, StepAway()).wait(1).play_out().view()
    assert "A stand-in played for: P1 — 1 deal." in settlement_text(view, view.game, final=True)


def test_the_caption_says_who_is_who_where_the_picture_cannot():
    view = view_with(THIRDS, ["Anna", "田中", "<🎉>"])
    assert pulka_caption(view, final=False).endswith("In the picture: Player 2 — 田中; Player 3 — &lt;🎉&gt;")
    assert "In the picture" not in pulka_caption(view_with(THIRDS), final=False)


def test_the_working_shows_what_counts_double():
    def first_step(**rules):
        sheet = sheet_of([12, 8], [3, 5])
        return settlement_working(view_with(sheet, **rules), sheet)[0].lines

    assert "Anna: 3 − 12 × 2 = −21" in first_step(convention="leningrad")
    assert "Anna: 3 × 2 − 12 = −6" in first_step(duel_mountain="undivided")


def test_the_working_can_be_checked_with_a_pencil():
    for seed in range(60):
        *_earlier, (game, _deal) = random_game(Random(seed), 5)
        game = replace(game, rules=game.rules.changed(stake="0.25"))
        with speaking("ru" if seed % 2 else "en"):
            steps = settlement_working(finished_view(game), game.sheet)
        figures = [[checked(line) for line in step.lines if ": " in line and "≈" not in line] for step in steps]
        (*burdens, mean), for_burden, whists, results = figures[:4]
        assert for_burden == [10 * (mean - burden) for burden in burdens]
        assert results == [
            up + own - against for up, own, against in zip(for_burden, whists[::2], whists[1::2], strict=True)
        ]
        assert tuple(results) == game.results
        assert tuple(figures[-1]) == money(game.results, game.rules.stake)
        if len(steps) == 6:
            assert tuple(value(line.split()[-1]) for line in steps[4].lines[1:]) == whole(game.results)
        else:
            assert all(result.denominator == 1 for result in results)
