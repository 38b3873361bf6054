"""Puzzles, their rating, and playing a problem out."""

import asyncio
import json
import re
from itertools import count
from random import Random

import pytest

from bot.dialogs import routes
from bot.dialogs.playing.dialog import side_action
from bot.display.i18n import speaking
from bot.runtime.rate_limit import RateLimit
from bot.store.base import StoreUnavailableError
from bot.study import attempt, puzzles, solving_limit
from bot.study.puzzle_rating import Puzzler, puzzler_of
from bot.tables.refusals import RefusedError, Why
from engine.cards import write_cards
from engine.errors import IllegalMoveError
from engine.problems import answer, deal_puzzle, read_problem
from tests.support.core import running_core
from tests.support.puzzles import FULL, THROW_IN, THROW_IN_KEY, TWELVE, Solver, always_deal

TALON_LEADS = "W: ♠ 7 ♥ 7 ♦ 9\nE: ♠ 8 ♥ A ♦ 7\nS: ♠ K ♥ 8 ♦ 8\nTalon: ♠ A\nAll-pass for South, four players, West leads"
DISCARD = "West: ♠ K ♥ 9\nEast: ♠ 9 ♥ 8\nSouth: ♠ A 7 ♥ A 7\nSouth plays no trump, South leads"


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    with speaking("en"):
        yield always_deal(monkeypatch)


@pytest.fixture
def anna(core):
    return Solver(core)


async def rating(core):
    return (await puzzler_of(core.documents, 1)).rating


async def refusal(action):
    with pytest.raises(RefusedError) as refused:
        await action
    return refused.value.why


def after(*results):
    """The rating that these first tries earn, each at the grade that is dealt."""
    puzzler = Puzzler()
    for solved in results:
        puzzler.rate(puzzler.next_grade, solved)
    return puzzler.rating


async def test_a_puzzle_states_its_goal_and_keeps_its_key(anna):
    assert (await anna.open("puzzle")).splitlines()[:2] == [
        "★☆☆☆☆ · your rating is 700",
        "Take 2 tricks against any defence.",
    ]
    assert anna.screen.in_layout and not anna.screen.layout.highlighted
    assert {(str(each.card), each.style) for each in anna.choices if each.card} == {
        (card, "primary") for card in ("As", "Qs", "7h")
    }
    await anna.open(f"play_{(await anna.attempt()).id}_best_1")
    assert anna.offered("play") == {"As", "Qs", "7h"}


async def test_a_failure_names_the_losing_move_beside_the_right_one_and_shows_the_solution(anna):
    await anna.open("puzzle")
    assert (await anna.tap("play 7h", "play As")).splitlines() == [
        "❌ Trick 2: A♠ is a mistake. Right: Q♠.",
        "It leaves South with 1 trick instead of 2.",
        f"★☆☆☆☆ · rating for the first try: 700 → {after(False)}",
        "",
        "The solution",
        "1. South 7♥ · West 9♥ · East 8♥",
        "2. West 7♠ · East 8♠ · South Q♠",
        "3. South A♠ · West K♠ · East 9♠",
    ]
    assert write_cards(anna.screen.layout.highlighted) == "Qs"
    assert "trick 2 of 3\nWest 7♠ · East 8♠ · South Q♠" in await anna.tap("▶ Step by step")
    assert [write_cards(hand.cards) for hand in anna.screen.layout.hands] == ["Ks", "9s", "As"]
    assert (await anna.tap("›")).endswith("Tricks for South: 2")
    assert (await anna.tap("The verdict", "Why not A♠?", "›")).endswith("Tricks for South: 1")


async def test_a_wrong_discard_is_named_too(anna, monkeypatch):
    always_deal(monkeypatch, DISCARD)
    await anna.open("puzzle")
    verdict = await anna.tap("pick As", "pick 7s", "pick 7h", "unpick 7s", "pick As", "discard As 7h")
    assert verdict.startswith("❌ The discard A♠ 7♥ is a mistake. Right: 7♠ 7♥ or ")


async def test_giving_up_shows_the_solution_and_counts_as_a_failure(core, anna):
    await anna.open("puzzle")
    text = await anna.tap("resign")
    assert text.startswith("🏳 Trick 1: the right card is 7♥.") and "3. South A♠" in text
    assert await rating(core) == after(False) < 700


async def test_the_next_puzzle_follows_the_rating(core, anna, asked):
    await anna.open("puzzle")
    assert "Solved at the first try" in await anna.tap(*THROW_IN_KEY)
    await anna.tap("next", "play As", "next", *THROW_IN_KEY, "harder")
    assert asked == [600, after(True) - 100, after(True, False) - 100, after(True, False, True) + 150]
    assert asked[0] < asked[1] > asked[2]


@pytest.mark.parametrize(
    ("taps", "counted"),
    [
        (["play As", "again", *THROW_IN_KEY], [False]),
        (["resign", "again", "play As"], [False]),
        (["values", "hide", *THROW_IN_KEY], []),
        (["values", "play As"], []),
        (["play 7h", "next"], []),
    ],
)
async def test_only_a_first_try_without_help_counts(core, anna, taps, counted):
    await anna.open("puzzle")
    assert "at the first try" not in await anna.tap(*taps)
    assert await rating(core) == after(*counted)


async def test_a_puzzle_stays_open_until_it_is_over_or_skipped(core, anna, asked):
    await asyncio.gather(anna.open("puzzle"), (twin := Solver(core)).open("puzzle"))
    assert (await anna.attempt()).id == (await twin.attempt()).id
    under_way, skip = await anna.tap("play 7h"), anna.choice("next").do
    assert await anna.open("puzzle") == under_way
    asked.clear()
    assert await anna.do(skip) == await anna.do(skip) != under_way
    assert len(asked) == 1


async def test_racing_presses_count_once(core, anna):
    await anna.open("puzzle")
    presses = [routes.do(anna.caller, anna.choice(each).do) for each in ("play As", "play Qs", "resign", "play As")]
    await asyncio.gather(*presses, return_exceptions=True)
    assert await rating(core) == after(False)


@pytest.mark.parametrize("failing", range(3))
async def test_a_try_counts_once_whichever_write_fails(core, anna, monkeypatch, failing):
    await anna.open("puzzle")
    press, save, writes = anna.choice("play As").do, core.documents.save, count()

    async def faulty(*arguments, **named):
        if next(writes) == failing:
            raise StoreUnavailableError("down")
        return await save(*arguments, **named)

    monkeypatch.setattr(core.documents, "save", faulty)
    with pytest.raises(StoreUnavailableError):
        await anna.do(press)
    assert f"700 → {after(False)}" in await anna.do(press)
    await anna.tap("next", *THROW_IN_KEY)
    await anna.do(press)
    assert await rating(core) == after(False, True)


@pytest.mark.parametrize("strength", [500, 1200])
def test_the_rating_finds_a_solvers_strength(strength):
    puzzler, random, ratings = Puzzler(), Random(1), []
    for _ in range(200):
        grade = puzzler.next_grade
        puzzler.rate(grade, random.random() < 1 / (1 + 10 ** ((grade - strength) / 400)))
        ratings.append(puzzler.rating)
    assert abs(sum(ratings[40:]) / 160 - strength) < 100


@pytest.mark.parametrize("seed", range(4))
async def test_dealt_puzzles_can_be_solved(anna, monkeypatch, seed):
    monkeypatch.setattr(puzzles, "deal_puzzle", lambda random, wanted: deal_puzzle(Random(seed), 600 + 250 * seed))
    await anna.open("puzzle")
    assert "Solved at the first try" in await anna.play_best()


@pytest.mark.parametrize("side", ["declarer", "defence"])
@pytest.mark.parametrize("layout", [THROW_IN, TWELVE, TALON_LEADS], ids=["ending", "twelve", "all-pass"])
async def test_best_play_on_either_side_reaches_the_answer(core, anna, layout, side):
    await anna.do(side_action(problem := read_problem(layout), side))
    assert (await anna.play_best()).startswith(f"✅ As good as best play. Tricks for South: {answer(problem).tricks}.")
    assert await rating(core) == after()


async def test_values_a_refused_card_and_taking_back(anna):
    await anna.do(side_action(read_problem(FULL), "defence"))
    start = await anna.tap("values")
    assert "5 tricks — ♠ Q\n" in start
    assert [str(each.card) for each in anna.choices if each.style == "success"] == ["Qs"]
    await anna.tap("play Td")
    assert anna.offered("play") == {"Kd", "Jd", "9d"}
    assert (str(anna.screen.layout.trick), anna.screen.layout.turn) == ("((0, Td),)", 1)
    with pytest.raises(IllegalMoveError):
        await anna.tap("why Js")
    assert await anna.tap("play 9d", "back", "back") == start
    await anna.tap("play Td")
    assert (await anna.play_best()).splitlines()[:2] == [
        "❌ Trick 1: 10♦ is a mistake. Right: Q♠.",
        "Tricks for South: 7. With best play: 5.",
    ]
    assert await anna.tap("again") == start


async def test_late_and_forged_presses_change_nothing(core, anna):
    await anna.do(side_action(read_problem(FULL), "defence"))
    late, shown = anna.choice("play Qs").do, await anna.tap("play Qs")
    before, prefix = await anna.attempt(), anna.choice("back").do.partition(":")[0]
    assert await anna.do(late) == shown
    forged = ["play As", "play", "play Xx", "play 7s 8s", "discard 7s 8s", "pick 7s", "hide", "next", "why", "resign"]
    for action in [*(f"{prefix}:{end}" for end in forged), "play", "play_я_1:back", "play_1:declarer"]:
        with pytest.raises((RefusedError, IllegalMoveError)):
            await anna.do(action)
    for address in ("play", "play_я", f"play_{before.id}_best_x", "puzzle_x"):
        assert await refusal(anna.open(address)) == Why.STALE
    stranger = Solver(core, 2)
    assert await refusal(stranger.do(f"{prefix}:back")) == Why.PROBLEM_FORGOTTEN
    assert await refusal(stranger.open(f"play_{before.id}")) == Why.PROBLEM_FORGOTTEN
    assert await anna.attempt() == before


async def test_in_a_group_a_problems_cards_stay_with_whoever_is_playing(core, monkeypatch):
    anna, boris, begin = Solver(core, 1, -5), Solver(core, 2, -5), side_action(read_problem(THROW_IN), "declarer")
    await anna.do(begin)
    assert await refusal(anna.do(begin)) == Why.PROBLEM_OPEN
    assert await refusal(boris.do(anna.choice("play 7h").do)) == Why.PROBLEM_TAKEN
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 0)
    assert "Last trick" in await boris.do(anna.choice("play 7h").do)


async def test_new_puzzles_and_problems_are_limited_but_an_open_puzzle_is_not(anna, monkeypatch):
    monkeypatch.setattr(solving_limit, "LIMIT", RateLimit(burst=1, seconds=600))
    assert await anna.open("puzzle") == await anna.open("puzzle")
    assert await refusal(anna.tap("next")) == Why.TOO_MANY_PROBLEMS
    assert await refusal(anna.do(side_action(read_problem(FULL), "defence"))) == Why.TOO_MANY_PROBLEMS


async def stored_by_the_release(core, text, **fields):
    old = {"format": 1, "id": "a", "chat": 1, "text": text, "best": 2, "declarer": True, "puzzle": True, "token": "t"}
    old |= {"moves": [], "picks": [], "values": False, "helped": False, "player": 1, "touched": 1.0}
    assert await core.documents.store.put("sitting:a", json.dumps(old | {"message": 5, "next_asked": 0.0} | fields), 0)


@pytest.mark.parametrize(("helped", "verdict"), [(False, "at the first try"), (True, "with a hint")])
async def test_a_puzzle_of_the_release_goes_on_unrated(core, anna, helped, verdict):
    await stored_by_the_release(core, THROW_IN, helped=helped)
    await anna.do("play_a_t:play 7h")
    assert verdict in await anna.tap("play Qs")
    assert await rating(core) == after()


async def test_the_release_let_a_lost_puzzle_go_on_and_its_mistake_is_still_found(core, anna):
    await stored_by_the_release(core, THROW_IN, moves=["play As", "play 7s", "play 8s"])
    assert re.match("❌ Trick 1: A♠", await anna.do("play_a_t:play 7h"))


async def test_a_misere_of_the_release_is_caught_by_one_trick(core, anna):
    text = "West: ♠ 7 ♥ 7 ♦ A\nEast: ♠ 8 ♥ 8 ♦ K\nSouth: ♠ 9 ♥ 9 ♦ 7\nSouth plays misère, West leads"
    await stored_by_the_release(core, text, declarer=False)
    await anna.do("play_a_t:play 7s")
    assert "The misère is caught" in await anna.tap("play 8s")
