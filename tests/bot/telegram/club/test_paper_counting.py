"""What a game with real cards does to the league and the debts, as it is confirmed, corrected and moved."""

import json
from io import BytesIO

import pytest

from bot.club import league
from bot.club.paper.model import PaperSheet
from bot.store.backups import restore_backup, write_backup
from engine.records.replay import score_record
from tests.bot.telegram.club.test_forget import ERASED, forget, traces
from tests.support import paper
from tests.support.core import until
from tests.support.paper import settle, tap

pytestmark = pytest.mark.usefixtures("rigged")
NOTHING = ({}, {})
SIX = {"Анна": -20, "Борис": 40, "Вера": -20}  # Boris has 6 in the pool
TICKS = ("☐ Аня", "☐ Боря", "☐ Вера")


async def books(club):
    await settle(club)
    return await paper.books(club.services.documents, club.group.id)


def once(results):
    owed = {name: whists for name, whists in results.items() if whists}
    return {name: (1, whists) for name, whists in results.items()}, owed


async def settled(club, confirming=0, opener=None):
    """Each of the three has written on it, and so is known to it."""
    await club.say(opener or club.admin, "/score Аня Боря Вера ставка=1")
    for person in club.people[:3]:
        await club.say(person, "/write Боря 6, пас пас")
    await club.say(club.people[0], "/stop")
    await confirm(club, *range(confirming))


async def confirm(club, *seats):
    for seat in seats:
        assert not await tap(club, club.people[seat], TICKS[seat])


async def test_it_counts_for_each_member_only_once_he_has_confirmed_it(club):
    await settled(club)
    assert "для игрока: Вера" in await tap(club, club.people[1], "☐ Вера")
    assert await books(club) == NOTHING
    await confirm(club, 1)
    assert await books(club) == ({"Борис": (1, 40)}, {})
    await confirm(club, 0)
    assert await books(club) == ({"Анна": (1, -20), "Борис": (1, 40)}, {"Анна": -20, "Борис": 20})
    assert not await league.has_played(club.services.documents, club.people[2].id)
    await confirm(club, 2)
    assert await books(club) == once(SIX)


async def test_a_correction_after_the_settlement_waits_for_all_who_had_confirmed_and_then_replaces_it(club):
    await settled(club, confirming=3)
    seen = club.group.live
    corrected = await club.say(club.people[0], "/write 2: Аня 6, пас пас")
    assert "Анна исправляет сдачу 2" in corrected.text
    assert "ничего не пишет" in (await club.people[1].press(seen, "✅ Боря")).text
    await confirm(club, 0, 2)
    assert await books(club) == once(SIX)
    await confirm(club, 1)
    assert await books(club) == once({"Анна": 0, "Борис": 20, "Вера": -20})


async def test_a_guest_is_tied_to_a_member_by_a_players_yes_and_his_own(club):
    anna, _boris, _vera, gleb = club.people
    await club.say(anna, "/score Аня Шеф ставка=1")
    await club.say(anna, "/write Шеф в гору 2")
    await club.say(anna, "/stop")
    await confirm(club, 0)
    before = await books(club)
    assert before == ({"Анна": (1, 10)}, {"Анна": 10, "Шеф": -10})
    await tap(club, gleb, "☐ Шеф")
    assert "только её игроки" in await tap(club, gleb, "Шеф — это Глеб? Да")
    await tap(club, anna, "Шеф — это Глеб? Да")
    assert await books(club) == before
    await tap(club, gleb, "☐ Шеф")
    assert await books(club) == once({"Анна": 10, "Глеб": -10})


async def test_a_scorekeeper_who_ticks_a_guests_name_is_asked_whether_it_is_his(club):
    await club.say(club.admin, "/score Шеф Док")
    await club.say(club.admin, "/write Шеф в гору 2")
    await club.say(club.admin, "/stop")
    await tap(club, club.admin, "☐ Шеф")
    assert await books(club) == NOTHING
    await tap(club, club.admin, "Я — Шеф")
    assert await books(club) == ({"Админ": (1, -10)}, {})


async def test_forget_leaves_no_trace_and_makes_no_debt_of_what_he_never_confirmed(club):
    vera = club.people[2]
    await settled(club, opener=vera)
    await club.say(vera, "/score Вера Шеф", vera.chat)
    await confirm(club, 0)
    assert await forget(club, vera) == ERASED
    await club.say(club.people[1], "/pulka")
    await confirm(club, 1)
    assert await traces(club, vera) == []
    assert (await books(club))[1] == {"Анна": -20, "Борис": 20}
    assert "N3: 2 в гору" in (await club.say(club.people[1], "/write N3 в гору 2")).text


async def test_confirmations_follow_the_group_to_its_new_id(club):
    await settled(club, confirming=2)
    await books(club)
    club.group.upgrade()
    await club.settle()
    await club.say(club.people[2], "/pulka")
    await confirm(club, 2)
    assert await books(club) == once(SIX)


async def test_a_restored_sheet_goes_on_and_counts_once(club):
    store = club.services.documents.store
    await settled(club, confirming=1)
    await write_backup(store, backup := BytesIO())
    await confirm(club, 1, 2)
    await restore_backup(store, backup, overwrite=True)
    await club.say(club.people[0], "/pulka")
    await confirm(club, 1, 2)
    assert await books(club) == once(SIX)


async def test_the_leagues_earlier_games_lead_to_its_picture_and_record(club):
    await settled(club, confirming=1)
    anna = club.people[0]
    listing = await club.say(anna, f"/start earlier_{club.group.id}_0", anna.chat)
    for button in listing.buttons[:2]:
        await anna.press(listing, button)
        await club.settle()
    picture, record = anna.chat.messages[-2:]
    assert picture.photo and len(json.loads(record.document.data)["deals"]) == 3


@pytest.mark.parametrize("online", [True, False], ids=["at an online table", "long after"])
async def test_a_stray_undo_does_not_reopen_a_settled_sheet(club, online):
    await settled(club)
    sheet, anna = club.group.live, club.people[0]
    documents = club.services.documents
    if online:
        await club.start()
    else:
        (stored,) = [each async for each in documents.store.scan("sheet:")]
        await documents.update(PaperSheet, stored.key, lambda found: setattr(found, "touched", 0))
    assert "расписана" in (await club.say(anna, "/undo")).text
    assert "убирает" in (await club.say(anna, "/undo", reply_to=sheet)).text


async def stop_online(club):
    await club.say(club.people[0], "/stop")
    for person in club.people[1:3]:
        await club.say(person, "/stop")
    assert (await club.table()).stage == "finished"

    async def counted():
        return (table := await club.table()).endings == table.endings_counted

    await until(counted)


async def test_a_sheet_from_paper_goes_on_online_once_all_agree_and_counts_once(club):
    anna, boris, vera, gleb = club.people
    await club.say(anna, "/score Аня Боря Вера ставка=1")
    await tap(club, anna, "Перенести счёт с бумаги")
    form = club.group.live.text.split("\n\n")[2]
    await club.say(anna, form.replace("Боря пуля 0", "Боря пуля 6") + "\nраспасов подряд 1")
    await tap(club, anna, "✅ Счёт верный")
    await club.say(anna, "/stop")
    await confirm(club, 0, 1, 2)
    await club.say(anna, "/undo")
    await tap(club, club.people[0], "Да, убрать")
    await tap(club, anna, "Ещё…", "Продолжить онлайн", "✅ Подтверждаю")
    assert await tap(club, gleb, "✅ Подтверждаю")
    await tap(club, boris, "✅ Подтверждаю")
    assert await books(club) == once(SIX) and not await club.table()
    await tap(club, vera, "✅ Подтверждаю")
    table = await club.table()
    assert [seat.user for seat in table.seats] == [anna.id, boris.id, vera.id]
    assert (table.stage, table.series.dealer, table.series.allpasses) == ("playing", 0, 1)
    sheet, hand = next(each for each in reversed(club.group.messages) if "онлайн" in each.text), vera.chat.last
    await vera.press(sheet, "К столу")
    await club.settle()
    assert vera.chat.last.id > hand.id
    assert "онлайн" in (await club.say(anna, "/write Аня в гору 2")).text
    assert await books(club) == NOTHING
    await club.declare("8s", "pass", "pass")
    await stop_online(club)
    assert await books(club) == once({"Анна": -40, "Борис": 80, "Вера": -40})
    scored = score_record(json.dumps(await club.export()))
    assert (scored.sheet.pool, scored.warnings) == ((0, 12, 0), ())


async def test_an_online_game_moves_to_real_cards_and_its_result_stands_until_all_confirm_the_sheets(club):
    await club.start(options="10 ставка=1")
    first, second, third = await club.declare("8s", "pass", "pass")
    await stop_online(club)
    online = once({first.name: 40, second.name: -20, third.name: -20})
    assert await books(club) == online
    await tap(club, club.people[3], "Доиграть живыми картами")
    offer = club.group.live
    assert "только её игрок" in await tap(club, club.people[3], "Открыть пулю")
    for person in (first, second):
        await person.press(offer, "Открыть пулю")
        await settle(club)
    assert f"сдаёт {first.name}" in club.group.get(offer.id).text
    await club.say(second, f"/write {second.name} 8, пас пас")
    await club.say(second, "/stop")
    for person in (first, second, third):
        assert await books(club) == online
        await tap(club, person, f"☐ {person.name}")
    assert await books(club) == once({first.name: 20, second.name: 20, third.name: -40})
    (game,) = (await league.of_group(club.services.documents, club.group.id)).recent
    assert {player.deals for player in game.players} == {2}


async def test_confirming_a_correction_that_never_counted_does_not_let_a_loser_hold_up_the_true_one(club):
    await settled(club, confirming=1)
    await club.say(club.people[1], "/write 2: Боря 10, пас пас")
    await confirm(club, 1)
    await club.say(club.people[0], "/write 2: Аня 6, пас пас")
    await confirm(club, 0, 2)
    assert (await books(club))[0] == {"Анна": (1, 0), "Вера": (1, -20)}


async def test_undo_asks_before_it_reopens_what_was_confirmed(club):
    await settled(club, confirming=3)
    await club.say(club.people[1], "/undo")
    assert "Подтверждено всеми" in (await club.say(club.people[1], "/pulka")).text
