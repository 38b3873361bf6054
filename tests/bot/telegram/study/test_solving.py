"""/solve."""

import asyncio
import re
from io import BytesIO

import pytest
from PIL import Image

from bot.dialogs.build.screens import fault_screen
from bot.display.i18n import speaking
from bot.study.layouts import problem_address
from bot.tables.commands import Actor, ShowHand
from bot.telegram import dialog_pages
from engine import problems as engine
from engine.cards import parse_cards
from tests.support.buttons import live
from tests.support.card_table import controls_in, open_card_club
from tests.support.deals import FIRST, SECOND, THIRD

FULL = (
    "Запад: ♠ Д 9 ♣ Т В 8 ♦ 10 8 ♥ К 9 7\nВосток: ♠ В 8 7 ♣ Д 10 ♦ К В 9 ♥ В 8\n"
    "Юг: ♠ Т К 10 ♣ К 9 ♦ Т Д 7 ♥ Т Д\nЮг играет 6♠, ход Запада"
)

NO_LEAD, LIVE = FULL.removesuffix(", ход Запада"), "сейчас идёт за вашим столом"
DEALT = engine.Problem(
    tuple(tuple(sorted(parse_cards(hand))) for hand in (FIRST, SECOND, THIRD)),
    engine.Compass.WEST,
    engine.Compass.WEST,
    engine.GameKind.TRICKS,
    level=6,
)


async def ask(club, person, text, chat=None, **how):
    return await club.say(person, text, chat or person.chat, **how)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Drawing would take most of these tests' time."""
    blank = BytesIO()
    Image.new("1", (8, 8)).save(blank, "PNG")
    monkeypatch.setattr(dialog_pages, "draw_layout", lambda layout: blank.getvalue())


async def tap(club, person, *wanted, chat=None):
    """Press these on the newest message with buttons, and return the last pop-up."""
    for button in wanted:
        answer = await person.press((chat or person.chat).live, button)
        await club.settle()
    return answer.text


async def test_solve_takes_a_layout_after_it_or_replied_to_or_pasted(club):
    anna, boris = club.people[:2]
    posted = boris.say(FULL, club.group)
    replies = [
        await ask(club, anna, f"/solve {FULL}", club.group),
        await ask(club, anna, "/solve", club.group, reply_to=posted),
        await ask(club, anna, FULL),
    ]
    assert len({reply.text for reply in replies}) == 1
    text = replies[0].text.replace("\ufe0f", "")
    assert text.splitlines()[0] == "Юг играет 6♠, ход Запада. Взяток у Юга: 5"
    assert "Восток: ♠ В 8 7  ♣ Д 10  ♦ К В 9  ♥ В 8" in text
    assert len(re.findall(r"^\d+\. ", text, re.MULTILINE)) == 10
    assert all(reply.photo for reply in replies)


@pytest.mark.parametrize("text", ["привет", "Юг сегодня не придёт", "/nonsense", "я" * 4096])
async def test_other_private_text_gets_the_help(club, text):
    assert "/pulka" in (await ask(club, club.people[0], text)).text


@pytest.mark.parametrize("language", ["ru", "en"])
async def test_the_example_can_be_solved_by_its_button_by_the_releases_and_by_pasting(club, language):
    zoe = club.sandbox.person("Zoe", language=language)
    shown = await ask(club, zoe, "/start build_help")
    answers = [await ask(club, zoe, re.search("<pre>(.*)</pre>", shown.html, re.DOTALL)[1])]
    for data in (shown.buttons[0].data, "s::example"):
        await zoe.forge(shown, data)
        await club.settle()
        answers.append(zoe.chat.last)
    assert len({answer.id for answer in answers}) == 3
    (text,) = {answer.text for answer in answers}
    assert text.splitlines()[0].endswith(": 5")


async def test_a_fault_is_named_and_quoted_as_text(club):
    anna = club.people[0]
    assert "♠Д встречается дважды" in (await ask(club, anna, FULL.replace("♠ В 8", "♠ Д 8"))).text
    assert "<b>&" in (await ask(club, anna, "/solve " + FULL.replace("♠ В 8", "♠ В <b>& 8"))).text


@pytest.mark.parametrize("fault", engine.ProblemFault)
def test_every_fault_is_worded_in_both_languages(fault):
    details = dict.fromkeys(("limit", "text", "suit", "line", "card", "west", "east", "south", "first", "second"), 1)
    details["seat"] = engine.Compass.WEST
    for language in ("ru", "en"):
        with speaking(language):
            cause = fault_screen(engine.ProblemError(fault, **details)).text
        assert bool(re.search("[а-я]{3}", cause)) == (language == "ru")
        assert "{" not in cause


@pytest.mark.parametrize("private", [True, False])
async def test_taps_faster_than_the_screen_all_count_and_the_answer_takes_the_grids_place(club, private):
    anna = club.people[0]
    chat, (west, east, _south) = anna.chat if private else club.group, engine.read_problem(FULL).hands
    grid = await ask(club, anna, "/solve", chat)
    data = [f"x:build_{anna.id}_card_{card}" for card in (*west, *east, *parse_cards("As As 7c Th"))]
    assert {*data} <= {button.data for button in grid.buttons}
    assert not any(answer.text for answer in await asyncio.gather(*(anna.forge(grid, each) for each in data)))
    await club.settle()
    await tap(club, anna, "Дальше ›", "6♠", "Юг", "Запад", chat=chat)
    assert (chat.last.id, chat.last.text) == (grid.id, (await ask(club, anna, FULL)).text)


async def test_in_a_group_each_answers_his_own_question_by_a_reply(club):
    anna, boris, vera = club.people[:3]
    asked = [await ask(club, person, f"/solve {NO_LEAD}", club.group) for person in (anna, boris)]
    assert "Чей ход?" in asked[0].text
    for person, words in ((vera, "Запад"), (anna, "Запад что-то долго думает")):
        assert (await ask(club, person, words, club.group, reply_to=asked[0])).id == asked[1].id
    assert "ход Востока" in (await ask(club, boris, "Восток", club.group, reply_to=asked[1])).text
    assert "ход Запада" in (await ask(club, anna, "Запад", club.group, reply_to=asked[0])).text


async def test_a_draft_swallows_neither_a_lobbys_rules_nor_table_talk(club):
    anna = club.people[0]
    await ask(club, anna, f"/solve {NO_LEAD}", club.group)
    await ask(club, anna, "15", club.group, reply_to=await club.say(anna, "/new"))
    assert (await club.table()).rules.target == 15
    await club.press(club.people[1], "join", club.group)
    await ask(club, anna, "/start")
    await ask(club, club.people[1], "/start")
    await club.press(anna, "go", club.group)
    await ask(club, anna, NO_LEAD)
    await ask(club, anna, "Запад нам поможет")
    await ask(club, anna, "Восток", reply_to=live(anna.chat))
    assert [remark.text for remark in (await club.table()).talk] == ["Запад нам поможет", "Восток"]
    await ask(club, anna, "Запад")
    assert anna.chat.find("ход Запада. Взяток у Юга: 5")


async def test_no_way_in_solves_the_deal_that_its_sender_plays_or_was_shown(tmp_path, cards, rigged):
    text, address = engine.write_problem(DEALT), problem_address(DEALT)
    word = address.partition("_")[2]
    async with open_card_club(tmp_path, cards=cards) as club:
        anna, *_ = await club.start()
        watcher, table = club.people[3], (await club.table()).id
        posted = watcher.say(text, club.group)
        for typed, how in (
            (text, {}),
            (f"/start {address}", {}),
            (f"/start {address}_answer", {}),
            ("/solve", {"chat": club.group, "reply_to": posted}),
        ):
            await ask(club, anna, typed, **how)
            assert LIVE in [m for m in how.get("chat", anna.chat).messages if m.from_bot and not m.buttons][-1].text
        assert "Анонимные" in (await ask(club, club.admin, f"/solve {text}", club.group, anonymous=True)).text

        page = await club.page(anna, table)
        assert LIVE in str(await page.show(f"{address}_answer"))
        assert not await page.do(f"study:build_from_{word}")
        for action in (f"build_{anna.id}_next", f"build_{anna.id}_typed_{text}", f"play_{word}:declarer"):
            assert LIVE in await page.do(f"study:{action}")

        watching = await club.page(watcher, table)
        assert any(controls_in(await watching.show(f"{address}_answer")))
        await club.services.tables.execute(table, Actor(anna.id), ShowHand(1, watcher.id))
        assert LIVE in (await ask(club, watcher, text)).text

        await club.declare("8s", "pass", "pass")
        rigged.clear()
        await club.declare("8s", "pass", "pass")
        await ask(club, anna, text)
        assert anna.chat.find("Взяток у Запада")
