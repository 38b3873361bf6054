"""The review and the costliest decisions in the chat. What they say is tested through their dialogs."""

import re
from hashlib import sha256

import pytest

from engine.cards import DECK
from tests.support.buttons import live, moves
from tests.support.secrecy import cards_in

pytestmark = pytest.mark.usefixtures("rigged")
UNPLAYED = ("6s", "pass", "pass")


def result(club):
    return next(m for m in club.group.messages if any((b.data or "").startswith("r:") for b in m.buttons))


async def press(club, person, message, label):
    answer = await person.press(message, next(button for button in message.buttons if label in button.text))
    await club.settle()
    return answer


async def tap(club, person, label):
    await press(club, person, person.chat.last, label)
    return person.chat.last


async def open_review(club, person):
    await press(club, person, result(club), "Разбор")
    return person.chat.last


async def test_it_opens_privately_with_the_verdict_first_and_the_cards_and_the_decks_proof_folded(club):
    club.people[0].name = "田中"
    await club.start()
    published = re.search("[0-9a-f]{64}", live(club.group).text)[0]
    await club.declare(*UNPLAYED)
    said = len(club.group.messages)
    page = await open_review(club, club.people[1])
    folded = page.html.partition("<blockquote expandable>")[2]
    assert page.photo and len(club.group.messages) == said
    assert "6♠ без розыгрыша\nПри лучшей игре в открытую: 9 взяток" in page.text
    assert re.search("На картинке: (Запад|Восток|Юг) — 田中\n", page.text)
    assert cards_in(folded) == set(DECK)
    shown, text = re.findall("<code>(.*?)</code>", folded)
    assert shown == published == sha256(text.encode()).hexdigest()

    why = await tap(club, club.people[1], "Почему")
    assert why.id == page.id and why.photo.data != page.photo.data
    await club.people[1].forge(why, result(club).buttons[0].data + ":0")  # as in a review sent by an older release
    await club.settle()
    assert club.people[1].chat.last.text == page.text


async def test_a_member_who_never_started_the_bot_gets_a_link_and_a_stranger_nothing(club):
    await club.declare(*UNPLAYED)
    zoe, stranger = club.sandbox.person("Zoe", language="en"), club.sandbox.person("Max", language="en")
    club.group.add(zoe)
    link = (await press(club, zoe, result(club), "Разбор")).url
    assert link.endswith(f"?start=review_{(await club.table()).id}_1")
    for person in (zoe, stranger):
        person.open(link)
    await club.settle()
    assert "With best open play: 9 tricks" in zoe.chat.last.text
    assert stranger.chat.last.text == "This table is for the members of its group."
    club.group.remove(zoe)
    assert "members" in (await tap(club, zoe, "Why")).text


async def test_nothing_shows_a_review_in_the_group(club):
    first, *_others = await club.declare(*UNPLAYED)
    table_id, before = (await club.table()).id, club.group.messages
    for data in (f"r:{table_id}:1:0", f"d:review_{table_id}_1", f"r:{table_id}:x", f"x:replay_{table_id}_1-0-0"):
        assert (await first.forge(result(club), data)).text, data
    await club.settle()
    assert club.group.messages == before
    assert not cards_in((await club.say(first, f"/start review_{table_id}_1")).text)


async def test_the_settlement_leads_to_ones_own_mistakes_and_on_to_playing_the_deal_again(club):
    await club.start(options="2")
    declarer, *_others = await club.declare("9s", "pass", "pass")
    await press(club, declarer, next(m for m in reversed(club.group.messages) if m.photo), "Мои ошибки")
    assert "1. Сдача 1, заказ: 9♠" in declarer.chat.last.text
    await tap(club, declarer, "№ 1")
    assert "Верно" in (await tap(club, declarer, "8♠")).text
    await tap(club, declarer, "Переиграть")
    await tap(club, declarer, f"{declarer.name}, в закрытую")
    await declarer.chat.until(lambda: moves(live(declarer.chat)))
    assert (await club.table()).series.deals == 1
