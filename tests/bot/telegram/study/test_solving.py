"""/solve."""

import re

import pytest

from bot.display.i18n import speaking
from bot.telegram.study.screens import answers
from engine import problems as engine

FULL = (
    "Запад: ♠ Д 9 ♣ Т В 8 ♦ 10 8 ♥ К 9 7\nВосток: ♠ В 8 7 ♣ Д 10 ♦ К В 9 ♥ В 8\n"
    "Юг: ♠ Т К 10 ♣ К 9 ♦ Т Д 7 ♥ Т Д\nЮг играет 6♠, ход Запада"
)


async def ask(club, person, text, chat=None, **how):
    return await club.say(person, text, chat or person.chat, **how)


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
async def test_solve_alone_shows_an_example_that_can_be_solved(club, language):
    zoe = club.sandbox.person("Zoe", language=language)
    example = re.search("<pre>(.*)</pre>", (await ask(club, zoe, "/solve")).html, re.DOTALL)[1]
    await tap(club, zoe, "example")
    assert zoe.chat.last.text.splitlines()[0].endswith(": 5")
    assert zoe.chat.last.text == (await ask(club, zoe, example)).text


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
            cause = answers.fault_page(engine.ProblemError(fault, **details)).text.splitlines()[1]
        assert bool(re.search("[а-я]{3}", cause)) == (language == "ru")
        assert "{" not in cause
