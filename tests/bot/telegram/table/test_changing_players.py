"""A substitute and a fourth, from /join to the league and the debts."""

import json
import re

import pytest

from bot.club import league
from bot.club.debts import tallies
from bot.club.debts.netting import balances
from bot.sandbox import UNLIMITED, Sandbox
from engine.records.replay import score_record
from tests.support.buttons import action, live, moves
from tests.support.club import NAMES, Club, running_bot

pytestmark = pytest.mark.usefixtures("rigged")
FIVE = (*NAMES, "Дина")
UNPLAYED = ("6s", "pass", "pass")


@pytest.fixture
def five(club):
    return Club(club.sandbox, club.services, FIVE)


async def tap(club, person, message, label):
    answer = await person.press(message, next(each for each in message.buttons if label in each.text))
    await club.settle()
    return answer


async def ask_for_a_leavers_seat(club, options="30 stake=0.5"):
    """The first hand plays a six and leaves just before it is written. Глеб asks for his seat."""
    await club.start(3, options)
    leaver, *present = await club.declare("6s", "pass")
    await club.say(leaver, "/leave")
    await tap(club, club.people[3], await club.say(club.people[3], "/join"), "на замену")
    await club.step("pass")
    return leaver, present


async def agree(club, people):
    for person in people:
        assert not await club.press(person, "admit", club.group)


async def stop(club):
    for person in await club.seated():
        await club.say(person, "/stop")
    return club.group.find("Роспись")


async def forget(club, person):
    answer = await tap(club, person, await club.say(person, "/forget", person.chat), "Да, удалить")
    return answer.text or person.chat.last.text


async def is_known(club, person):
    stored = [each.key + each.body async for each in club.services.documents.store.scan()]
    return any(str(person.id) in text or person.name in text for text in stored)


async def test_the_question_shows_the_score_and_the_stake_and_outlasts_a_restart(tmp_path, cards):
    async with Sandbox(limits=UNLIMITED) as sandbox:
        async with running_bot(sandbox, tmp_path, cards) as services:
            club = Club(sandbox, services)
            leaver, present = await ask_for_a_leavers_seat(club)
            gleb, question = club.people[3], live(club.group)
            assert f"tg://user?id={gleb.id}" in question.html
            assert f"{leaver.name}: пуля 2, гора 0" in question.text and "0,5 за вист" in question.text
            assert [action(each) for each in live(leaver.chat).buttons] == ["refuse"]
            await agree(club, [gleb, present[0]])
        async with running_bot(sandbox, tmp_path, cards) as club.services:
            await club.press(present[1], "admit")
            assert "Со сдачи 2 на замену садится Глеб" in club.group.find("🪑").text
            assert "сдача 2" in live(gleb.chat).text
            assert re.search(r"окончательный: \+1[34] вистов", leaver.chat.last.text) and not live(leaver.chat)


async def test_after_a_substitute_and_a_fourth_each_answers_for_his_own_deals_everywhere(five):
    club, gleb, dina = five, *five.people[3:]
    leaver, present = await ask_for_a_leavers_seat(club)
    await agree(club, [gleb, *present])
    await tap(club, dina, live(club.group), "Хочу играть")
    await tap(club, dina, club.group.last, "четвёрт")
    second = (await club.declare(*UNPLAYED))[0]
    await agree(club, [gleb, dina, *present])
    await club.declare(*UNPLAYED, "pass")
    settlement = await stop(club)

    score = score_record(json.dumps(await club.export()))
    results = dict(zip((*score.players, *score.leavers), (part.whole for part in score.portions), strict=True))
    posted = re.findall(r"^(\w+): ([+−]?\d+) вист", settlement.text, re.MULTILINE)
    assert not score.warnings and results == {name: int(whists.replace("−", "-")) for name, whists in posted}
    ledger = await league.of_group(club.services.documents, club.group.id)
    counted = {ledger.members[each.member].name: each for each in ledger.recent[0].players}
    assert {name: each.result for name, each in counted.items()} == results
    assert [counted[each.name].deals for each in (leaver, gleb, dina, second)] == [1, 2, 1, 3]
    assert counted[leaver.name].figures.contracts == 1 and sum(e.figures.contracts for e in counted.values()) == 3
    tally = await tallies.of_group(club.services.documents, club.group.id)
    assert {tally.parties[party].name: 2 * owed for party, owed in balances(tally.debts).items()} == results

    await tap(club, gleb, settlement, "Как посчитано")
    assert f"Глеб + {leaver.name}" in club.group.last.text and "Место с заменой" in club.group.last.text
    for number, declarer in ((1, leaver), (2, second)):
        result = next(m for m in club.group.messages if m.text.startswith(f"Сдача {number}"))
        await tap(club, dina, result, "Запись")
        assert f"{declarer.name}: 2 в пулю" in club.group.last.text
        await tap(club, dina, result, "Разбор")
        assert f"{declarer.name}: 6♠" in dina.chat.last.text and "Дина" not in dina.chat.last.text

    for person in await club.seated():
        await club.press(person, "rematch", club.group)
    assert {seat.name for seat in (await club.table()).seats} == set(FIVE) - {leaver.name}


async def test_a_leavers_result_counts_once_across_an_upgrade_of_the_group_and_a_game_played_on(club):
    gleb = club.people[3]
    leaver, present = await ask_for_a_leavers_seat(club, "30 stake=1 deals=2")
    club.group.upgrade()
    await club.group.until(lambda: live(club.group))
    await agree(club, [gleb, *present])
    await club.declare(*UNPLAYED)
    await club.press(gleb, "deals 5", club.group)
    for person in present:
        await club.press(person, "yes", club.group)
    await club.declare(*UNPLAYED)
    await stop(club)
    table, tally = await club.table(), await tallies.of_group(club.services.documents, club.group.id)
    assert (table.endings, table.series.deals) == (2, 3)
    assert balances(tally.debts)[tally.number_of(leaver.id)] == table.handovers[0].whole


async def test_join_takes_a_leaver_back_even_while_the_others_are_being_asked(club):
    leaver, _present = await ask_for_a_leavers_seat(club)
    await club.say(leaver, "/join")
    table = await club.table()
    assert table.seats[table.seat_of(leaver.id)].present and club.group.find("тем же составом") and club.on_turn()


async def test_a_leaver_with_a_stake_in_the_game_is_forgotten_only_once_it_is_settled(five):
    club = five
    leaver, present = await ask_for_a_leavers_seat(club)
    await agree(club, [club.people[3], *present])
    assert "ещё идёт" in await forget(club, leaver)
    await stop(club)
    await forget(club, leaver)
    assert not await is_known(club, leaver)


async def test_a_game_goes_on_when_its_leaver_or_a_waiting_newcomer_is_forgotten(five):
    club, gleb, dina = five, *five.people[3:]
    leaver, present = await ask_for_a_leavers_seat(club, "30")
    await agree(club, [gleb, *present])
    await tap(club, dina, await club.say(dina, "/join"), "четвёрт")
    await club.declare(*UNPLAYED)
    for person in (leaver, dina):
        await forget(club, person)
        assert not await is_known(club, person)
    assert moves(live(club.on_turn().chat)) and not (await club.table()).superseded
    assert (await stop(club)).photo


async def test_a_newcomer_is_led_to_the_game_though_he_has_opened_others_while_he_waited(five):
    club, gleb = five, five.people[3]
    _leaver, present = await ask_for_a_leavers_seat(club)
    for _ in range(4):
        for command in ("/new easy", "/stop", "/stop"):
            await club.say(gleb, command, gleb.chat)
    await agree(club, [gleb, *present])
    assert (await club.table()).id in [each.table.id for each in await club.services.directory.games_of(gleb.id)]


async def test_whoever_sits_down_at_the_next_table_no_longer_holds_up_this_one(five):
    club, gleb = five, five.people[3]
    await club.start()
    offer = await club.say(gleb, "/join")
    for label in ("четвёрт", "следующий стол"):
        await tap(club, gleb, offer, label)
    first, second = await club.services.directory.tables_at((await club.table()).room)
    assert not first.table.newcomer and second.table.seat_of(gleb.id) == 0
    assert "За вашим столом карты ещё не сданы" in (await club.say(gleb, "/pulka")).text


async def test_join_under_a_finished_game_offers_the_next_table(five):
    await five.start(3, "ленинград 30")
    await stop(five)
    await tap(five, five.people[3], await five.say(five.people[3], "/join"), "следующий стол")
    table = await five.table()
    assert (table.stage, table.rules.convention, [seat.name for seat in table.seats]) == (
        "lobby",
        "leningrad",
        ["Глеб"],
    )


async def test_leave_withdraws_a_request(club):
    await club.start(3, "30")
    await tap(club, club.people[3], await club.say(club.people[3], "/join"), "четвёрт")
    assert "отозвана" in (await club.say(club.people[3], "/leave")).text
    assert not (await club.table()).newcomer


async def test_a_leaver_is_told_why_he_cannot_return_and_his_part_of_the_columns_is_named(club):
    leaver, present = await ask_for_a_leavers_seat(club)
    await agree(club, [club.people[3], *present])
    assert "вернуться в эту игру нельзя" in (await club.say(leaver, "/join")).text
    assert "из них +14 до замены" in (await stop(club)).text
