"""The review of a finished deal."""

import re
from dataclasses import replace
from hashlib import sha256
from html import unescape

import pytest

from bot.display.i18n import speaking
from bot.study.reviews import reviewed
from bot.tables import archive
from bot.telegram.study.screens import review as screen
from engine.analysis.review import Mistake
from engine.cards import DECK
from tests.support.buttons import action, live, moves
from tests.support.club import open_club
from tests.support.secrecy import cards_in

pytestmark = pytest.mark.usefixtures("rigged")
UNPLAYED = ("6s", "pass", "pass")


def result(club):
    return next(m for m in club.group.messages if any((b.data or "").startswith("r:") for b in m.buttons))


async def press(club, person, message, button):
    answer = await person.press(message, button)
    await club.settle()
    return answer


async def open_review(club, person):
    await press(club, person, result(club), result(club).buttons[0])
    return person.chat.last


async def step(club, person, number):
    await press(club, person, person.chat.last, next(b for b in person.chat.last.buttons if action(b) == str(number)))
    return person.chat.last


async def test_the_caption_says_who_is_who_where_the_picture_cannot(club):
    club.people[0].name = "田中"
    await club.declare(*UNPLAYED)
    assert re.search("На картинке: (Запад|Восток|Юг) — 田中\n", (await open_review(club, club.people[1])).text)


async def test_it_opens_privately_with_every_card_and_the_decks_proof(club):
    first, second, _third = await club.start()
    published = re.search("[0-9a-f]{64}", live(club.group).text)[0]
    await club.declare(*UNPLAYED)
    said = len(club.group.messages)
    page = await open_review(club, second)
    assert len(club.group.messages) == said
    assert page.photo and not page.buttons
    assert cards_in(page.text) == set(DECK)
    assert f"{first.name} играет 6♠\nЗа столом: без розыгрыша\nПри лучшей игре в открытую: 9 взяток" in page.text
    assert "Прикуп: 7♥ 8♥ · Снос: 7♥ 8♥" in page.text.replace("\ufe0f", "")
    shown, text = re.findall("<code>(.*?)</code>", page.html.partition("<blockquote expandable>")[2])
    assert shown == published == sha256(text.encode()).hexdigest()


async def test_a_card_that_gave_away_a_trick_is_named_with_the_better_one(club):
    first, second, _third = await club.declare("6s", "whist", "whist", "play Js", "play 7s")
    await club.play_deal()
    overview = await open_review(club, first)
    mistakes = [f"{first.name}: В♠ (−2), а надо Т♠ К♠ Т♣", f"{second.name}: 7♠ (−2), а надо Д♠"]
    assert all(f"1. {mistake}" in overview.text for mistake in mistakes)
    assert overview.buttons[0].style == "danger"
    trick = await step(club, first, 1)
    assert all(mistake in trick.text for mistake in mistakes)
    assert trick.id == overview.id and trick.photo.data != overview.photo.data
    assert (await step(club, first, 0)).text == overview.text


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bid", ["pass", "bid 6s"])
async def test_every_table_size_steps_through_contracts_and_all_passes(club, players, bid, monkeypatch):
    person = (await club.start(players))[0]
    if bid == "pass":
        await club.step(*["pass"] * min(players, 3))
    else:
        passes = ["pass"] * (min(players, 3) - 1)
        await club.step(bid, *passes, "pick 7h", "pick 8h", "discard 7h 8h", "declare 6s", "whist")
    await club.play_deal()
    overview = await open_review(club, person)
    assert cards_in(overview.text) >= set(DECK)
    assert ("Минимум каждого" in overview.text) == (bid == "pass")
    monkeypatch.setattr(screen, "draw_layout", lambda layout: overview.photo.data)  # drawing is most of the time
    for number in range(1, 11):
        page = await step(club, person, number)
        taken = re.findall(r" (\d+)", re.search("^Взятки: .*", page.text, re.MULTILINE)[0])
        assert sum(map(int, taken)) == number
        assert page.photo and page.id == overview.id


async def test_an_agreed_deal_steps_as_far_as_it_was_played(club):
    first, second, third = await club.declare("6s", "whist", "whist", "play As")
    for label in ("Согласие", "своя +1", "2"):
        await club.press(second, next(action(b) for b in live(second.chat).buttons if b.text.startswith(label)))
    for person in (first, third):
        await club.press(person, "yes")
    overview = await open_review(club, first)
    assert "По согласию: 7 взяток" in overview.text
    assert {action(button) for button in overview.buttons} == {"1"}
    assert "Дальше не разыгрывалось" in (await step(club, first, 1)).text


async def test_a_deal_conceded_before_the_discard_shows_the_best_one(club):
    first, *_others = await club.start(options="concession=true")
    await club.step("bid 6s", "pass", "pass")
    for button in ("menu ask concede?", "concede"):
        await club.press(first, button)
    page = await open_review(club, first)
    assert "уход без трёх" in page.text
    assert "Лучший снос" in page.text


async def test_a_member_who_never_started_the_bot_gets_a_link_and_a_stranger_nothing(club):
    await club.declare(*UNPLAYED)
    zoe, stranger = club.sandbox.person("Zoe", language="en"), club.sandbox.person("Max", language="en")
    club.group.add(zoe)
    link = (await press(club, zoe, result(club), result(club).buttons[0])).url
    assert link.endswith(f"?start=review_{(await club.table()).id}_1")
    for person in (zoe, stranger):
        person.open(link)
    await club.settle()
    assert "With best open play: 9 tricks" in zoe.chat.last.text
    assert stranger.chat.last.text == "This table is for the members of its group."
    club.group.remove(zoe)
    assert "members" in (await zoe.forge(zoe.chat.last, result(club).buttons[0].data + ":1")).text


async def test_nothing_opens_a_deal_in_progress_or_shows_a_review_in_the_group(club):
    first, *_others = await club.declare(*UNPLAYED)
    table_id, before = (await club.table()).id, (club.group.messages, first.chat.messages)
    for end in ("2", "2:1", "0", "-1", "1:0", "", "x", "²", "1:1:1"):
        assert (await first.forge(result(club), f"r:{table_id}:{end}")).text, end
    assert (await first.forge(result(club), "r:none:1")).text
    await club.settle()
    assert (club.group.messages, first.chat.messages) == before
    assert (await club.say(first, f"/start review_{table_id}_2", first.chat)).text == "Такой сыгранной сдачи нет."
    assert not cards_in((await club.say(first, f"/start review_{table_id}_1")).text)


async def test_a_game_against_computers_is_reviewed_by_its_player_alone(club):
    anna, boris = club.people[:2]
    anna.say("/new easy")
    while not (done := anna.chat.find("Сдача 1")):
        await anna.chat.until(lambda: moves(live(anna.chat)) or anna.chat.find("Сдача 1"))
        if buttons := moves(live(anna.chat)):
            await anna.press(live(anna.chat), next((b for b in buttons if action(b) == "pass"), buttons[-1]))
    data = next(button.data for button in done.buttons if button.data.startswith("r:"))
    await anna.forge(done, data)
    assert (await anna.chat.until(lambda: anna.chat.find("SHA-256"))).photo
    assert "кто сидит за столом" in (await boris.forge(await club.say(boris, "/help", boris.chat), data)).text


async def test_long_hostile_names_and_many_mistakes_still_fit_a_caption(tmp_path, cards):
    async with open_club(tmp_path, [f"<b>&{'😀' * 29}{end}" for end in "1234"], cards=cards) as club:
        await club.start(4)
        await club.step("pass", "pass", "pass")
        table = await club.play_deal()
        deal = reviewed(table, await archive.load_deal(club.services.documents, table, 1))
        page = await open_review(club, club.people[0])
    assert page.photo and "<b>&😀" in page.text
    mistake = Mistake(1, deal.order[0], DECK[0], 2, DECK[1:10])
    for language in ("ru", "en"):
        with speaking(language):
            text = screen.review_page(
                replace(deal, review=replace(deal.review, mistakes=(mistake,) * 25)), 0, False
            ).text
        assert len(unescape(re.sub("<[^>]*>", "", text)).encode("utf-16-le")) <= 2 * 1024
        assert text.count("(−2)") + int(re.search(r"(?:И ещё|And) (\d+)", text)[1]) == 25
        assert deal.hashed in text
