"""Puzzles and problems in play, as the chat carries them: a group's puzzle, the release's buttons, and failures."""

import asyncio
import threading
from io import BytesIO

import pytest
from PIL import Image

from bot.runtime.workers import Lane
from bot.sandbox import UNLIMITED, Fault, Sandbox
from bot.sandbox.messages import SentButton
from bot.study import attempts, puzzles
from bot.study.attempt import Attempt
from bot.study.problems import Solved
from bot.telegram import dialog_pages
from bot.telegram.study import group_puzzles
from bot.telegram.study.screens import group_puzzle
from tests.support.buttons import moves
from tests.support.club import Club, running_bot
from tests.support.core import until
from tests.support.game_clock import pass_time
from tests.support.puzzles import THROW_IN, THROW_IN_KEY, always_deal


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Drawing would take most of these tests' time."""
    blank = BytesIO()
    Image.new("1", (8, 8)).save(blank, "PNG")
    for module in (dialog_pages, group_puzzle):
        monkeypatch.setattr(module, "draw_layout", lambda layout: blank.getvalue())
    always_deal(monkeypatch)


async def tap(club, person, *wanted, chat=None):
    """Press these on the newest message with buttons, and return the last pop-up."""
    for button in wanted:
        answer = await person.press((chat or person.chat).live, button)
        await club.settle()
    return answer.text


async def try_it(club, person, posted, *taps):
    person.open((await person.press(posted, "Решать")).url)
    await club.settle()
    if taps:
        await tap(club, person, *taps)
    return person.chat.live.text


async def named(club, names):
    return await club.group.until(
        lambda: (live := club.group.live) and live.text.endswith(f"С первой попытки: {names}")
    )


async def old_answer(club, chat):
    """With the button that the release put under an answer."""
    await club.services.documents.save("problem:a", Solved(chat=chat.id, text=THROW_IN, best=2))
    return chat.post(html="…", text="…", keyboard=((SentButton("Play", "s:a:declarer"),),))


async def test_in_a_group_everyone_has_his_own_try_and_only_solvers_are_named(club):
    anna, boris, vera, gleb = club.people
    stranger = club.sandbox.person("<b>Zoe & co", language="en")
    club.group.add(stranger)
    posted = await club.say(anna, "/puzzle")
    start = await try_it(club, anna, posted)
    await tap(club, anna, "play 7h")
    assert await try_it(club, boris, posted) == start
    await tap(club, boris, "play As")
    assert "ошибка" in await try_it(club, boris, posted)  # coming in again is no new first try
    await tap(club, boris, "again", *THROW_IN_KEY)
    await try_it(club, vera, posted, "values", *THROW_IN_KEY)
    assert club.group.live == posted
    assert "Solved at the first try" in await try_it(club, stranger, posted, *THROW_IN_KEY)
    await tap(club, anna, "play Qs")
    await named(club, "<b>Zoe & co, Анна")
    assert (club.group.live.id, club.group.live.version) in ((posted.id, 2), (posted.id, 3))
    assert club.group.live.text.startswith(posted.text) and club.group.live.photo
    gleb.open((await anna.press(posted, "Решать")).url)
    await club.settle()
    assert not gleb.chat.live


async def test_solvers_who_finish_close_together_share_an_edit(club, monkeypatch):
    monkeypatch.setattr(group_puzzles, "_BUDGET_SHARE", 600 / club.services.send_budget.interval(club.group.id))
    posted = await club.say(club.people[0], "/puzzle")
    for person in club.people[:3]:
        await try_it(club, person, posted, *THROW_IN_KEY)
        await named(club, "Анна")
    await pass_time(club.services, 601)
    await try_it(club, club.people[3], posted)  # the game clock has jumped, which wakes nothing by itself
    await named(club, "Анна, Борис, Вера")
    assert club.group.live.version == 3


async def test_forgetting_takes_a_name_off_the_groups_puzzle(club):
    anna, boris = club.people[:2]
    posted = await club.say(anna, "/puzzle")
    for person in (anna, boris):
        await try_it(club, person, posted, *THROW_IN_KEY)
    await named(club, "Анна, Борис")
    await anna.press(await club.say(anna, "/forget", anna.chat), "Да, удалить")
    await named(club, "Борис")
    assert not [each.key async for each in club.services.documents.mentioning("puzzle", anna.id)]


async def test_a_groups_puzzle_follows_it_to_a_supergroup(club):
    club = Club(club.sandbox, club.services, supergroup=False)
    anna, boris = club.people[:2]
    posted = await club.say(anna, "/puzzle")
    await try_it(club, anna, posted)
    club.group.upgrade()
    await tap(club, anna, *THROW_IN_KEY)
    await named(club, "Анна")
    moved = club.group.live
    await try_it(club, boris, posted, *THROW_IN_KEY)
    await named(club, "Анна, Борис")
    assert posted.chat_id != moved.chat_id and club.group.live.id == moved.id
    club.sandbox.refusals.clear()


async def test_without_pictures_a_groups_puzzle_and_problem_stay_one_message_each(club):
    anna = club.people[0]
    club.group.allow_bot(photos=False)
    posted = await club.say(anna, "/puzzle")
    await try_it(club, anna, posted, *THROW_IN_KEY)
    await named(club, "Анна")
    assert club.group.live.id == posted.id
    await old_answer(club, club.group)
    await tap(club, anna, "declarer", chat=club.group)
    board = club.group.live
    await tap(club, anna, *THROW_IN_KEY, chat=club.group)
    assert (club.group.live.id, club.group.live.photo) == (board.id, None)
    assert "Запад: ♠ К 7" in board.text and "Лучше не сыграть" in club.group.live.text
    club.sandbox.refusals.clear()


async def test_a_groups_next_puzzle_is_posted_once_and_forged_presses_are_refused(club):
    anna, boris = club.people[:2]
    posted = await club.say(anna, "/puzzle")
    assert not await tap(club, anna, "next", chat=club.group)
    assert "уже открыта" in (await boris.press(posted, "next")).text
    data, private = posted.buttons[0].data, await club.say(anna, "/help", anna.chat)
    assert "устарела" in (await anna.forge(await club.say(anna, "/new"), data)).text
    assert "уже нет" in (await anna.forge(private, data)).text
    for forged in ("z:", "z:я:try", f"{data}x", "p:", "p:я:1:back", "s:", "s:1:declarer"):
        assert (await anna.forge(private, forged)).text, forged


async def test_puzzles_and_tries_are_forgotten_when_their_time_is_up(club, monkeypatch):
    anna, store = club.people[0], club.services.documents.store
    for module in (attempts, puzzles):
        monkeypatch.setattr(module, "KEPT_SECONDS", 0)
    posted = await club.say(anna, "/puzzle")
    await attempts.Attempts(club.services.documents, None, 1).save(Attempt(id="a", chat=1, text="", declarer=True))

    async def gone():
        return not [each for prefix in ("puzzle:", "sitting:") async for each in store.scan(prefix)]

    await until(gone)
    assert "уже нет" in (await anna.press(posted, "Решать")).text


async def test_a_problem_goes_on_after_a_restart_even_if_the_reply_was_lost(tmp_path):
    async with Sandbox(limits=UNLIMITED) as sandbox:
        async with running_bot(sandbox, tmp_path) as services:
            club = Club(sandbox, services)
            anna = club.people[0]
            await old_answer(club, anna.chat)
            await tap(club, anna, "declarer")
            services.replies.queue = lambda *reply: None
            await tap(club, anna, "play 7h")
        async with running_bot(sandbox, tmp_path) as club.services:
            await tap(club, anna, "play As")
            assert "Юг 7♥" in anna.chat.live.text
            sandbox.faults.next(Fault.REPEATED_UPDATE)
            await tap(club, anna, "play Qs")
            assert "Лучше не сыграть" in anna.chat.live.text


async def test_a_long_search_holds_up_neither_games_nor_other_puzzles(club, monkeypatch):
    anna, boris = club.people[:2]
    await club.say(boris, "/puzzle", boris.chat)
    began, finish, deal = threading.Event(), threading.Event(), puzzles.deal_puzzle
    monkeypatch.setattr(puzzles, "deal_puzzle", lambda *wish: began.set() or (finish.wait(30) and deal(*wish)))
    try:
        anna.say("/puzzle")
        assert await asyncio.to_thread(began.wait, 10)
        anna.say("/new easy")
        await anna.chat.until(lambda: moves(anna.chat.live))
        assert await asyncio.wait_for(club.services.workers.run(Lane.THINKING, lambda: True), 10)
        await boris.press(boris.chat.live, "play 7h")
        await boris.chat.until(lambda: "Юг 7♥" in boris.chat.live.text)
    finally:
        finish.set()
    await anna.chat.until(lambda: anna.chat.find("🧩"))
