"""A game with real cards, through the chat."""

import json

import pytest

from bot.club import league
from engine.records.replay import score_record
from tests.support.club import open_club
from tests.support.core import until
from tests.support.paper import tap

LINES = (
    "Боря 7ч, Аня вист 2, Вера вист 1",
    "Боря 6, Аня пас, Вера вист 5",
    "Боря 8бк, пас пас",
    "Боря мизер 2",
    "распасы 2 3 5",
    "Аня в гору 2",
)


@pytest.mark.parametrize("private", [False, True])
async def test_typed_lines_give_a_record_that_scores_the_same(club, private):
    anna = club.people[0]
    chat = anna.chat if private else club.group
    sheet = await club.say(anna, "/score Аня Боря Вера сочи 10 ставка=0,5", chat)
    for line in LINES[:3]:
        await club.say(anna, f"/write {line}", chat)
    for line in (*LINES[3:], "Вера 6, пас пас"):
        await club.say(anna, line, chat, reply_to=sheet)
    assert "Вера 6" in (await club.say(anna, "/undo", chat)).text
    assert "в сумме 9" in (await club.say(anna, "/write распасы 2 3 4", chat)).text
    assert (await club.say(anna, "/pulka", chat)).photo
    settlement = await club.say(anna, "/stop", chat)
    scored = score_record((await club.say(anna, "/export", chat)).document.data.decode())
    assert (scored.sheet.pool, scored.sheet.mountain) == ((0, 10, 0), (2, 23, 3))
    assert scored.sheet.whists == ((0, 10, 0), (0, 0, 0), (0, 16, 0))
    assert scored.finished and not scored.warnings
    assert settlement.photo and "Аня: +50 вистов · деньги +25" in settlement.text


async def test_only_players_and_the_opener_write_and_talk_gets_no_answer(club):
    _anna, boris, _vera, gleb = club.people
    sheet = await club.say(club.admin, "/score Аня Боря Вера")
    assert "только её игроки" in (await club.say(gleb, f"/write {LINES[0]}")).text
    assert "только её игроки" in (await gleb.press(sheet, "Боря")).text
    assert "только её игроки" in (await club.say(gleb, "/stop")).text
    written = await club.say(boris, LINES[0], reply_to=sheet)
    assert "✍ Борис" in written.text
    assert await club.say(boris, "ну и расклад", reply_to=written) == written
    assert len((await club.export())["deals"]) == 1


async def test_five_taps_and_a_second_finger_that_writes_nothing(club):
    anna, boris = club.people[:2]
    await club.say(anna, "/score Аня Боря Вера")
    await tap(club, anna, "Боря", "7", "Вистуют оба", "2")
    last = club.group.live
    await tap(club, anna, "1")
    assert "ничего не пишет" in (await boris.press(last, "1")).text
    assert [deal["tricks"] for deal in (await club.export())["deals"]] == [[2, 7, 1]]


async def test_a_fine_and_a_correction_by_taps_show_who_made_them(club):
    anna, boris = club.people[:2]
    await club.say(anna, "/score Аня Боря Вера")
    await tap(club, anna, "Распасы", "2", "3", "Ещё…", "Штраф", "Вера", "2")
    await tap(club, boris, "Записи", "1", "✏️ Исправить", "Боря", "Мизер", "0", "Записи")
    assert "1. Боря мизер, 0 взяток ✍ Анна · ✏️ Борис\n1+1. Вера: 2 в гору ✍ Анна" in club.group.live.text
    await tap(club, anna, "Правки: 1")
    assert "Борис исправляет сдачу 1: распасы 2 3 5 → Боря мизер" in club.group.live.text


async def test_a_command_goes_to_its_senders_own_game(club):
    await club.start(players=2)
    anna, _boris, vera, _gleb = club.people
    await club.say(vera, "/score Вера Глеб")
    assert json.loads((await club.say(vera, "/export")).document.data)["players"] == ["Вера", "Глеб"]
    assert "Анна" in json.loads((await club.say(anna, "/export")).document.data)["players"]


async def test_a_sheet_follows_its_group(tmp_path):
    async with open_club(tmp_path, language="en") as club:
        anna = club.people[0]
        await club.say(anna, "/score Anna Boris Vera")
        await club.say(anna, "/write Boris 6, pass pass")
        club.group.upgrade()
        await club.settle()
        await club.say(anna, "/write all-pass 2 3 5")
        await club.say(anna, "/stop")
        await tap(club, anna, "☐ Anna")

        async def counted():
            return (await league.of_group(club.services.documents, club.group.id)).recent

        assert [player.result for player in (await until(counted))[0].players] == [7, 17, -24]
