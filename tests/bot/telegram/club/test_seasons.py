"""/stats with a period and /season, from the chat and from the card table."""

from base64 import b64decode

from bot.club.finished import count
from bot.club.games import calendar_time
from tests.support.card_table import open_card_club
from tests.support.leagues import finished_game, finisher


async def play(club):
    players = (finisher(each.id, whists, name=each.name) for each, whists in zip(club.people, (30, -30), strict=False))
    await count(club.services.documents, finished_game("g", *players, group=club.group.id, ended=calendar_time()))


async def press(club, person, message, label):
    answer = await person.press(club.group.get(message.id), label)
    await club.settle()
    return answer.text


async def test_in_the_chat_a_period_is_typed_and_an_admin_closes_the_season(club):
    anna = club.people[0]
    await play(club)
    assert "нет расписанных пуль" in (await club.say(anna, "/stats 2021")).text
    assert "Не понимаю" in (await club.say(anna, "/stats вчера")).text
    stats = await club.say(anna, "/stats этот месяц")
    await press(club, anna, stats, "📈 График")
    assert club.group.last.photo and "Анна +30" in club.group.last.text
    await press(club, anna, stats, "CSV")
    assert "Борис" in club.group.last.document.data.decode()

    seasons = await club.say(club.admin, "/season название <Зима>")
    assert "только админ" in await press(club, anna, seasons, "Закрыть сезон…")
    for label in ("Закрыть сезон…", "Да, закрыть"):
        assert not await press(club, club.admin, seasons, label)
    post = club.group.last
    assert post.id != seasons.id and "Сезон 1 · <Зима>" in post.text and "Победитель по вистам: Анна" in post.text
    assert "1. Анна: 1 партия, +30 вистов" in (await club.say(club.people[1], "/stats <зима>")).text


async def test_the_card_table_has_the_chart_the_file_and_the_closing_of_a_season(tmp_path):
    async with open_card_club(tmp_path, language="en") as club:
        await play(club)
        await club.say(club.admin, "/help")
        page = await club.page(club.admin)
        assert not await page.tap("My clubs", "📊 Statistics", "📈 Chart")
        assert b64decode(page.panel["picture"]).startswith(b"\x89PNG")
        assert not await page.tap("‹ Statistics", "CSV")
        assert "Борис" in b64decode(page.panel["file"]["url"].partition(",")[2]).decode()
        link = page.panel["blocks"][1]["controls"][0]["href"]
        assert (await club.say(club.admin, f"/start {link.partition('=')[2]}", club.admin.chat)).document
        assert not await page.tap("‹ Statistics", "🏆 Seasons", "Close the season…", "Yes, close it")
        await club.settle()
        assert "Winner by whists: Анна" in club.group.last.text
