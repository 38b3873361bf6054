"""Playing a problem out, and /puzzle."""

import asyncio
import re
import threading
import time
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.runtime.rate_limit import RateLimit
from bot.runtime.workers import Lane
from bot.sandbox import UNLIMITED, Fault, Sandbox
from bot.study import attempt, attempts, problems, solving_limit
from bot.study.attempt import Attempt
from bot.telegram.study.screens import playing
from engine import problems as engine
from tests.support.buttons import action
from tests.support.club import Club, running_bot

ENDING = "West: ♠ K 7 ♥ 7\nEast: ♠ 9 8 ♥ 8\nSouth: ♠ A Q ♥ 9\nSouth plays no trump, South leads"
FULL = (
    "Запад: ♠ Д 9 ♣ Т В 8 ♦ 10 8 ♥ К 9 7\nВосток: ♠ В 8 7 ♣ Д 10 ♦ К В 9 ♥ В 8\n"
    "Юг: ♠ Т К 10 ♣ К 9 ♦ Т Д 7 ♥ Т Д\nЮг играет 6♠, ход Запада"
)
TWELVE = FULL.replace("♣ К 9", "♣ К 9 7").replace("♥ Т Д", "♥ Т Д 10")
TALON_LEADS = FULL.replace("Юг играет 6♠", "Прикуп: ♣ 7 ♥ 10\nРаспасы за Юга, вчетвером")
STALE = "устарела"


async def ask(club, person, text, chat=None, **how):
    return await club.say(person, text, chat or person.chat, **how)


async def tap(club, person, *wanted, chat=None):
    """Press these on the newest message with buttons, and return the last pop-up."""
    for button in wanted:
        answer = await person.press((chat or person.chat).live, button)
        await club.settle()
    return answer.text


def offered(message, verb):
    return {action(button).removeprefix(f"{verb} ") for button in message.buttons if action(button).startswith(verb)}


async def stored(club, message):
    return await club.services.documents.load(Attempt, f"sitting:{message.buttons[0].data.split(':')[1]}")


async def play_best(club, person, chat=None):
    chat = chat or person.chat
    while not (found := await stored(club, chat.live)).ended:
        move = found.playout.best_move()
        picks = [f"pick {card}" for card in move.split()[1:]] if move.startswith("discard") else []
        assert not await tap(club, person, *picks, move, chat=chat)
    return chat.live


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """The layouts of play, which are noted instead of drawn: drawing would take most of these tests' time."""
    layouts, blank = [], BytesIO()
    Image.new("1", (8, 8)).save(blank, "PNG")
    monkeypatch.setattr(playing, "draw_layout", lambda layout: layouts.append(layout) or blank.getvalue())
    return layouts


@pytest.fixture
def puzzle(monkeypatch):
    """Every /puzzle deals this one, whose key is a first lead."""
    dealt = engine.Puzzle(engine.read_problem(FULL), False, ("play Qs",), "play Ac")
    monkeypatch.setattr(attempts, "deal_puzzle", lambda random: dealt)
    return dealt


@pytest.mark.parametrize("side", ["declarer", "defence"])
@pytest.mark.parametrize("layout", [ENDING, TWELVE, TALON_LEADS], ids=["ending", "twelve", "all-pass"])
async def test_best_play_on_either_side_reaches_the_answer(club, layout, side):
    anna = club.people[0]
    tricks = (await ask(club, anna, layout)).text.splitlines()[0].split()[-1]
    await tap(club, anna, side)
    board = anna.chat.live.id
    end = await play_best(club, anna)
    assert end.text.endswith(f"Лучше не сыграть. Взяток у Юга: {tricks}.")
    assert end.photo and end.id == board


async def test_values_a_refused_card_and_taking_back(club, drawn):
    anna = club.people[0]
    await ask(club, anna, FULL)
    await tap(club, anna, "defence", "values")
    board = anna.chat.live
    assert "5 взяток — ♠ Д\n" in board.text
    assert [action(button) for button in board.buttons if button.style == "success"] == ["play Qs"]
    assert [{action(button)[-1] for button in row} for row in board.keyboard[:4]] == [{"s"}, {"c"}, {"d"}, {"h"}]
    await tap(club, anna, "play Td")
    assert offered(anna.chat.live, "play") == {"Kd", "Jd", "9d"}
    assert (str(drawn[-1].trick), drawn[-1].turn, len(drawn[-1].hands[0].cards)) == ("((0, Td),)", 1, 9)
    assert "в масть" in await tap(club, anna, "why Js")
    await tap(club, anna, "play 9d", "back", "back")
    assert anna.chat.live.text == board.text
    await tap(club, anna, "play Td")
    assert (await play_best(club, anna)).text.endswith("Взяток у Юга: 7. При лучшей игре: 5.")
    await tap(club, anna, "again")
    assert anna.chat.live.text == board.text


async def test_twelve_cards_start_with_the_discard(club):
    anna = club.people[0]
    await ask(club, anna, TWELVE)
    await tap(club, anna, "declarer")
    board = anna.chat.live
    assert len(offered(board, "pick")) == 12
    for card in ("As", "7c", "7d"):  # faster than the screen follows; a third mark replaces the first
        assert not (await anna.press(board, f"pick {card}")).text
    assert STALE in (await anna.press(board, "pick 7d")).text
    await club.settle()
    assert offered(anna.chat.live, "unpick") == {"7c", "7d"}
    await tap(club, anna, "discard 7c 7d")
    assert offered(anna.chat.live, "play")
    await tap(club, anna, "back")
    assert len(offered(anna.chat.live, "pick")) == 12


async def test_stale_doubled_and_forged_presses_change_nothing(club):
    anna, boris = club.people[:2]
    answer = await ask(club, anna, FULL)
    await tap(club, anna, "defence")
    assert "уже открыта" in (await anna.press(answer, "defence")).text
    old = anna.chat.live
    await tap(club, anna, "play Qs")
    board = anna.chat.live
    before, prefix = await stored(club, board), board.buttons[0].data.rpartition(":")[0]
    assert STALE in (await anna.press(old, "play Qs")).text
    forged = ["play As", "play Kd", "play", "play Xx", "play 7s 8s", "discard 7s 8s", "pick 7s", "hide", "next", "why"]
    for data in [f"{prefix}:{end}" for end in forged] + ["p:", "p:я:1:back", "s:", "s:1:declarer", f"{prefix}0:back"]:
        assert (await anna.forge(board, data)).text, data
    assert STALE in (await anna.forge(answer, f"{prefix}:back")).text
    assert "уже нет" in (await boris.forge(await ask(club, boris, "/solve"), f"{prefix}:back")).text
    await club.settle()
    assert await stored(club, board) == before
    assert anna.chat.live.text == board.text


async def test_a_forged_press_cannot_replace_a_table(club, puzzle):
    anna = club.people[0]
    board = await ask(club, anna, "/puzzle", club.group)
    lobby = await club.say(anna, "/new")
    assert STALE in (await anna.forge(lobby, board.buttons[0].data)).text


async def test_a_problem_goes_on_after_a_restart_even_if_the_reply_was_lost(tmp_path):
    async with Sandbox(limits=UNLIMITED) as sandbox:
        async with running_bot(sandbox, tmp_path) as services:
            club = Club(sandbox, services)
            anna = club.people[0]
            await ask(club, anna, ENDING)
            await tap(club, anna, "declarer")
            services.replies.queue = lambda *reply: None
            await tap(club, anna, "play As")
        async with running_bot(sandbox, tmp_path) as club.services:
            assert STALE in await tap(club, anna, "play Qs")
            assert "Юг Т♠" in anna.chat.live.text
            assert "Лучше не сыграть" in (await play_best(club, anna)).text


async def test_a_repeated_update_is_one_move(club):
    anna = club.people[0]
    await ask(club, anna, FULL)
    await tap(club, anna, "defence")
    club.sandbox.faults.next(Fault.REPEATED_UPDATE)
    await tap(club, anna, "play Qs", "values")
    assert (await stored(club, anna.chat.live)).moves == ("play Qs",)


async def test_a_problem_is_forgotten_when_its_time_is_up(club, monkeypatch):
    anna, store = club.people[0], club.services.documents.store
    monkeypatch.setattr(problems, "KEPT_SECONDS", 0)
    await ask(club, anna, ENDING)
    async with asyncio.timeout(5):
        while [document async for document in store.scan("problem:")]:
            await asyncio.sleep(0.02)
    assert "уже нет" in await tap(club, anna, "declarer")


async def test_without_pictures_the_text_stands_alone(club):
    anna = club.people[0]
    club.group.allow_bot(photos=False)
    await ask(club, anna, f"/solve {ENDING}", club.group)
    await tap(club, anna, "declarer", chat=club.group)
    board = club.group.live
    assert "Запад: ♠ К 7" in board.text
    end = await play_best(club, anna, club.group)
    assert (end.id, end.photo) == (board.id, None)
    club.sandbox.refusals.clear()


async def test_a_puzzle_keeps_its_key_and_gives_a_verdict(club, puzzle, drawn):
    anna = club.people[0]
    board = await ask(club, anna, "/puzzle")
    assert "Посадите" in board.text
    assert not drawn[-1].highlighted
    assert {button.style for button in board.buttons if "play" in button.data} == {"primary"}
    assert "Решено с первой попытки" in (await play_best(club, anna)).text
    solved = anna.chat.live
    await tap(club, anna, "next")
    assert "уже открыта" in (await anna.press(solved, "next")).text
    assert anna.chat.live.text == board.text
    await tap(club, anna, puzzle.obvious)
    assert "Так не выйдет" in anna.chat.live.text
    assert "Не решено" in (await play_best(club, anna)).text
    await tap(club, anna, "again", "play Qs")
    assert "Пока всё верно" in anna.chat.live.text
    assert "не с первой попытки" in (await play_best(club, anna)).text


@pytest.mark.parametrize("seed", range(5))
async def test_dealt_puzzles_can_be_solved(club, monkeypatch, seed):
    monkeypatch.setattr(attempts, "Random", lambda: Random(seed))
    await ask(club, club.people[0], "/puzzle")
    assert "Решено с первой попытки" in (await play_best(club, club.people[0])).text


async def test_in_a_group_the_cards_stay_with_whoever_is_playing(club, puzzle, monkeypatch):
    anna, boris = club.people[:2]
    await ask(club, anna, "/puzzle", club.group)
    assert not await tap(club, boris, "play Qs", chat=club.group)
    assert "решает другой" in await tap(club, anna, "back", chat=club.group)
    monkeypatch.setattr(attempt, "HOLD_SECONDS", 0)
    assert not await tap(club, anna, "back", chat=club.group)


async def test_solving_is_limited_per_person(club, monkeypatch):
    anna, boris = club.people[:2]
    monkeypatch.setattr(solving_limit, "LIMIT", RateLimit(burst=2, seconds=600))
    await ask(club, anna, "/solve no layout")  # costs nothing
    for _ in range(2):
        assert (await ask(club, anna, ENDING)).photo
    assert "Слишком много" in await tap(club, anna, "declarer")
    for text in (f"/solve {ENDING}", "/puzzle"):
        assert re.search(r"через \d+ секунд", (await ask(club, anna, text, club.group)).text)
    assert (await ask(club, boris, ENDING)).photo
    club.services.documents.time.reach(time.time() + 601)
    await club.services.clock.beat()
    assert (await ask(club, anna, ENDING)).photo


async def test_someone_whose_replies_are_held_back_is_told_once(club, monkeypatch):
    monkeypatch.setattr(club.services.replies, "allows", lambda chat, user: False)
    for _ in range(3):
        await ask(club, club.people[0], "/puzzle", club.group)
    assert [message.text for message in club.group.messages if message.from_bot] == ["Не так быстро, пожалуйста."]


async def test_a_long_search_holds_up_neither_games_nor_other_problems(club, puzzle, monkeypatch):
    anna, boris = club.people[:2]
    await ask(club, boris, ENDING)
    await tap(club, boris, "declarer")
    began, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(attempts, "deal_puzzle", lambda random: began.set() or (finish.wait(30) and puzzle))
    try:
        anna.say("/puzzle")
        assert await asyncio.to_thread(began.wait, 10)
        anna.say("/new easy")
        await anna.chat.until(lambda: anna.chat.live and offered(anna.chat.live, "pass"))
        assert await asyncio.wait_for(club.services.workers.run(Lane.THINKING, lambda: True), 10)
        await boris.press(boris.chat.live, "play As")
        await boris.chat.until(lambda: "Юг Т♠" in boris.chat.live.text)
    finally:
        finish.set()
    await anna.chat.until(lambda: anna.chat.find("🧩"))
