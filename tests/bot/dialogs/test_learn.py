"""The course, from a newcomer's first screen to his first game."""

import time

from bot.study.course import COURSE
from bot.tables import practice
from bot.tables.model import Room
from engine.moves import Verb
from tests.support.buttons import action
from tests.support.card_table import controls_in, open_card_club
from tests.support.club import open_club
from tests.support.core import until


async def next_move(club, person):
    table = (await club.services.tables.load(f"p{person.id}")).table
    return next(iter(practice.scripted_moves(table)), None)


async def press(club, person, wanted):
    """The last message's button with that label or action. Returns when the practice has nothing more to send."""
    message = person.chat.last
    button = next(each for each in message.buttons if wanted in (each.text, action(each)))
    assert not (await person.press(message, button)).text

    async def idle():
        found = await club.services.tables.load(f"p{person.id}")
        return not found or found.due > time.time() + 60

    await until(idle)
    await club.settle()


async def test_the_course_in_the_chat_is_remembered_and_ends_in_a_short_game(tmp_path):
    async with open_club(tmp_path, language="en") as club:
        anna = club.people[0]
        await club.say(anna, "/start", anna.chat)
        for label in ("🎓 Learn to play", "2. The auction", "bid 7s"):
            await press(club, anna, label)
        assert "Go up step by step" in anna.chat.last.text
        for wanted in ("bid 6s", "hold", "bid 6h", "The talon and the discard ›", "‹ Lessons"):
            await press(club, anna, wanted)
        await press(club, anna, "✓ 2. The auction")
        await press(club, anna, "‹ Lessons")
        await press(club, anna, "A short game")
        game = (await until(lambda: club.services.directory.table_at(Room(anna.id)))).table
        assert (game.rules.target, {seat.level for seat in game.seats}) == (4, {None, "easy"})

        link = (await club.say(anna, "/learn")).buttons[0].url
        assert link.endswith("?start=learn")


async def test_the_whole_course_at_the_card_table_leaves_the_chat_alone(tmp_path):
    async with open_card_club(tmp_path, language="en") as club:
        anna = club.people[0]
        page = await club.page(anna)
        assert not await page.tap("🎓 Learn to play", "1. ")
        for key in COURSE:
            while move := await next_move(club, anna):
                assert page.scene["notices"][0]["lines"] and page.scene["prompt"]
                assert move.verb is Verb.DISCARD or str(move) in page.moves
                assert not await page.move(move)
            onward = next(each for each in controls_in(page.scene["main"]) if each.get("style") == "primary")
            assert key != "score" or onward["label"] == "A short game ›"
            assert not await page.do(onward["do"])
        assert page.scene["headline"] == "Sochi to 4"
        await club.settle()
        assert sorted(COURSE) == (await club.services.directory.account(anna.id)).lessons
        assert not anna.chat.messages
