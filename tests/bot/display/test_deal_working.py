"""A deal's result, and why each entry is what it is."""

from random import Random

import pytest

from bot.display.deal_working import explain_deal
from bot.display.i18n import speaking
from bot.display.results import result_brief
from bot.study.scored_deals import bomb_news, scored
from bot.telegram.page import MAX_TEXT, visible_length
from bot.telegram.table.screens.results import result_page, why_page
from engine.score.entries import Ground
from tests.support.deals import dealt, declared
from tests.support.filed_deals import filed, finished_view, game_before, random_game, view_and_scored
from tests.support.pencil import checked

CLASSIC = {"convention": "classic", "opening_rounds": 0}
ALL_PASS = ("pass", "pass", "pass")


def why(deal, pool=None):
    return why_page(*view_and_scored(game_before(deal, pool), deal)).text


def result(deal):
    game = game_before(deal)
    written = filed(game, deal)
    return result_page(finished_view(game), written.summary, bomb_news(game.rules, written)).text


def in_the_dark(*calls, bomb):
    deal = dealt(bombs=(bomb, 1, 1, 1), **CLASSIC)
    return deal.after("dark bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s", *calls)


def test_every_explanation_adds_up_to_what_was_written():
    grounds = set()
    both_fined = declared("8s", high_responsibility="both").after("whist", "whist").agreed((10, 0, 0))  # rare by chance
    games = [[(game_before(both_fined), both_fined)], *(random_game(Random(seed), 4) for seed in range(250))]
    for seed, deals in enumerate(games, -1):
        for game, deal in deals:
            view, scored_deal = view_and_scored(game, deal)
            with speaking("ru" if seed % 2 else "en"):
                explained = explain_deal(view, scored_deal).entries
            assert {each.entry for each in explained if each.entry.amount} == set(game.entries(deal.outcome)), seed
            assert all(sum(map(checked, each.steps)) == each.entry.amount for each in explained), seed
            grounds |= {item.ground for item in scored_deal.reasons.items if item.units}
    assert grounds == set(Ground)


@pytest.mark.parametrize(
    ("deal", "pool", "words"),
    [
        (
            declared("7s", whist_style="gentleman").after("whist", "pass", "open").agreed((5, 3, 2)),
            None,
            [
                "<b>Anna: 8 to the mountain</b>\n• undertricks: 2 × 4 = 8",
                "<b>Vera: 18 whists</b>\n• gentleman's whist, both hands' tricks shared equally: 5 × 4 ÷ 2 = 10\n"
                "• consolation for undertricks: 2 × 4 = 8",
            ],
        ),
        (
            declared("6s").after("whist", "whist").agreed((7, 0, 3)),
            None,
            ["took 3, and need 4", "with 0 of one's own 2; only what both lack together is paid for: 1 × 2 = 2"],
        ),
        (
            declared("8s", convention="leningrad").after("whist", "whist").agreed((10, 0, 0)),
            None,
            [
                "twice that, 12",
                "<b>Vera: 6 to the mountain</b>\n• short of the quota; from an eight up, the second whister pays, "
                "at half price: 1 × 12 ÷ 2 = 6",
            ],
        ),
        (
            dealt(allpasses=1).after(*ALL_PASS).agreed((5, 2, 3)),
            None,
            ["no. 2 of its series, at 2 a trick", "fewest, 2,", "tricks less the amnesty: (5 − 2) × 2 = 6"],
        ),
        (
            dealt(convention="rostov").after(*ALL_PASS).agreed((6, 2, 2)),
            None,
            ["<b>Boris: 15 whists</b>\n• Anna pays for each trick, half to each: 6 × 5 ÷ 2 = 15"],
        ),
        (
            declared("9s").after("pass", "pass"),
            [19, 17, 19],
            [
                "<b>Anna: 1 to the pool</b>\n• the game is made: 8\n• beyond the pool, which closes at 20: −7",
                "Boris pays for the help, 10 whists a point: 3 × 10 = 30",
                "<b>Anna: 3 off the mountain</b>",
            ],
        ),
        (
            in_the_dark("pass", "pass", bomb=2),
            None,
            ["Everything counts ×4: in the dark ×2, a bomb ×2.", "the game is made: 4 × 4 = 16"],
        ),
        (
            dealt(dark_allpasses=1, **CLASSIC).after("dark pass", "pass", "pass").agreed((4, 3, 3)),
            None,
            ["Everything counts ×4: a dark pass (Anna); dark all-pass no. 2 in a row"],
        ),
    ],
)
def test_an_entry_is_given_its_reason(deal, pool, words):
    text = why(deal, pool)
    assert [missing for missing in words if missing not in text] == []


@pytest.mark.parametrize("cut", ["entries", "moves"])
def test_entries_that_todays_rules_do_not_give_are_shown_as_written_and_unexplained(cut):
    deal = declared("6s").after("whist", "whist").agreed((6, 2, 2))
    written = filed(game := game_before(deal), deal)
    written.record = written.record.model_copy(update={cut: getattr(written.record, cut)[:1]})
    explanation = explain_deal(finished_view(game), scored(game.rules, game.sheet, written))
    assert "cannot retrace" in explanation.notes[0]
    assert [(each.entry, each.steps) for each in explanation.entries] == [(e.entry, ()) for e in written.record.entries]


def test_a_result_says_when_a_bomb_is_earned_spent_or_kept():
    dark = dealt(4, dark_allpasses=1, **CLASSIC).after("dark pass", "pass", "pass").agreed((4, 3, 3, 0))
    assert "A ×4 bomb is earned: Anna, Gleb\n" in result(dark)
    assert "A ×8 bomb is spent: Anna\n" in result(in_the_dark("pass", "pass", bomb=8))
    failed = in_the_dark("whist", "whist", bomb=2).agreed((6, 2, 2))
    assert "A ×2 bomb is kept for the next contract: Anna\n" in result(failed)
    assert "bomb" not in result(in_the_dark("pass", "pass", bomb=1))


def test_a_result_is_in_the_players_words():
    with speaking("ru"):
        text = result(declared("7s").after("whist", "pass", "open").agreed((9, 1, 0)))
        assert "Anna: 7♠ своя +2, 4 в пулю\nBoris: вист, 1 взятка, 4 виста, ремиз на висте, 4 в гору\n" in text
        rostov = dealt(convention="rostov").after(*ALL_PASS).agreed((2, 3, 5))
        game = game_before(rostov)
        assert "Vera: 5 взяток, Anna пишет за них 25 вистов" in result_brief(
            finished_view(game), filed(game, rostov).summary
        )


def test_the_longest_names_fit_a_message():
    names = [letter * 128 for letter in "😀😁😂😃"]
    for seed in range(20):
        for game, deal in random_game(Random(seed), 2):
            with speaking("ru"):
                assert visible_length(why_page(*view_and_scored(game, deal, names)).text) <= MAX_TEXT
