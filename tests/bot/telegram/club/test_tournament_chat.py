"""A tournament through the chat and the card table, and what may not be told while it goes on."""

import logging
import re

import pytest

from bot.club.directory import Visitor
from bot.dialogs import routes
from bot.dialogs.frame import Caller
from bot.tables.commands import SYSTEM, Tick
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from engine.records.replay import score_record
from tests.support.card_table import open_card_club
from tests.support.game_clock import pass_time
from tests.support.secrecy import cards_in, cards_on, may_see
from tests.support.tournaments import Field, as_problem, play_quickly, said, set_lots

SIX = ("Анна", "Борис", "Вера", "Глеб", "Дина", "Егор")


@pytest.fixture
async def field(tmp_path, caplog, monkeypatch):
    set_lots(monkeypatch)
    async with open_card_club(tmp_path, names=SIX) as club:
        yield Field(club)
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def is_member(room):
    return True


async def test_nothing_of_a_board_reaches_anyone_who_has_yet_to_play_it(field):
    club, sent = field.club, []
    await field.start("deals=4")
    club.sandbox.observe(lambda event: getattr(event, "from_bot", False) and not event.deleted and sent.append(event))

    async def play(table):
        """No other chat is sent anything, and its players only the cards that the rules show them."""
        checked = 0
        while table.active:
            sent.clear()
            before, table = table, await field.step(table, quickly=table.series.deals != 1)
            for message in sent:
                seat = table.seat_of(message.chat_id)
                assert seat is not None, message
                visible = may_see((table if table.active else before).deal, seat)
                assert cards_on(message) <= visible, message
                checked += 1
        assert checked
        return table

    for number in (1, 2):
        fast, slow = await field.tables()
        finisher, laggard = field.seated(fast)[0], field.seated(slow)[0]
        standings = (await field.say(club.admin, "/pulka")).text
        fast = await play(fast)
        assert (await field.say(club.admin, "/pulka")).text == standings.replace("Стол 1, Стол 2", "Стол 2")
        if number == 1:
            await try_every_way(field, fast, finisher, laggard, sent)
        assert not club.group.find(f"Сдачи тура {number}")
        await play_quickly(club.services.tables, slow.id)
        await field.settle()
        posted = cards_in(club.group.find(f"Сдачи тура {number}").text)
        assert len(posted) == 32 and club.group.find("Итоги турнира" if number == 2 else "после тура 1")
    assert score_record((await field.say(finisher, "/export", finisher.chat)).document.data.decode()).warnings == ()


async def try_every_way(field, table, finisher, laggard, sent):
    """By one who has played the boards, one who has not, and a member who is not playing."""
    club, tournament, layout = field.club, await field.stored(), table.duplicate.boards[1].layout
    dialogs = [f"review_{table.id}_2", f"retry_{table.id}_2-0", f"replay_{table.id}_2-0", f"costly_{table.id}"]
    dialogs += [
        f"across_{tournament.id}_1_2_1",
        f"across_{tournament.id}_1",
        *(f"tournament_{tournament.id}_{at}_1" for at in ("round", "boards")),
    ]
    buttons = [f"t:{table.id}::{action}" for action in ("pulka", "layout", "hint")] + [f"h:record:{table.id}"]
    buttons += [f"w:why:{table.id}:2", f"w:working:{table.id}:3"]
    sent.clear()
    for person in (finisher, laggard, club.admin):
        page = await club.page(person, table.id)
        assert bool(page.scene) == (person is finisher)
        assert "sheet" not in (await page.show("pulka") or ())
        await page.close()
        caller = Caller(club.services.study, Visitor(person.id, person.name, "ru"), Room(person.id), 1, is_member)
        for address in dialogs:
            with pytest.raises(RefusedError):
                await routes.show(caller, address)
        for data in buttons:
            assert not re.search(r"\d", (await person.forge(club.group.last, data)).text or "")
        await field.say(person, "/export")
    assert {message.text for message in sent if message.chat_id == club.group.id} <= {said(Why.TOURNAMENT_RECORDS)}
    for text in ("/export", "/pulka", f"/start {dialogs[0]}", as_problem(layout)):
        assert (await field.say(finisher, text, finisher.chat)).text == said(Why.BOARDS_SEALED)
    assert (await field.say(finisher, as_problem(layout))).text == said(Why.BOARDS_SEALED)
    assert (await field.say(club.admin, as_problem(layout), anonymous=True)).text == said(Why.NOT_A_PERSON)
    assert (await field.say(laggard, "/hint", laggard.chat)).text == said(Why.NO_COACH)
    last = club.group.last
    assert await field.say(laggard, "всем привет", laggard.chat) and club.group.last == last
    assert not [message for message in sent if message.photo or message.document]


async def test_one_whom_the_bot_cannot_reach_holds_up_no_round_and_gains_nothing(field):
    club, gone = field.club, field.club.people[-1]
    await field.start("deals=1")
    gone.block()
    await field.settle()
    table, other = sorted(await field.tables(), key=lambda table: table.seat_of(gone.id) is None)
    await play_quickly(club.services.tables, other.id)
    while table.deal.actor != table.seat_of(gone.id):
        table = await field.step(table, quickly=True)
    await pass_time(club.services, 61)
    await club.services.tables.execute(table.id, SYSTEM, Tick())
    await field.settle()
    await play_quickly(club.services.tables, table.id)
    standings = await club.group.until(lambda: club.group.find("Итоги турнира"))
    assert re.search(rf"{gone.name}\*: (0|−[\d,]+)\n", standings.text)
    assert "* С подменой" in standings.text
    assert (await field.stored()).rounds[0].table_of(5).results[0].stand_ins == (table.seat_of(gone.id),)


async def test_signing_up_costs_the_group_one_message_and_a_newcomer_is_sent_to_press_start(field):
    club = field.club
    anna, boris, newcomer = *club.people[:2], club.sandbox.person("<b>Новичок")
    club.group.add(newcomer)
    for person in (anna, boris):
        person.say("/start")
    notice = await field.say(anna, "/tournament ленинград deals=6")
    assert "6 сдач · 2 тура" in notice.text and "распасы по 2" in notice.text
    assert (await field.press(boris, notice, "Записаться")).text
    link = (await field.press(newcomer, notice, "Записаться")).url
    assert "<b>Новичок: я не могу вам написать" in club.group.last.text
    newcomer.open(link)
    await field.settle()
    await field.press(anna, notice, "Выписаться")
    assert club.group.last.id == notice.id and club.group.last.text.endswith("Борис, <b>Новичок")
    assert (await field.say(anna, "/go")).text == said(Why.NOT_ENTERED)
    assert (await field.say(anna, "/stop")).text == said(Why.ORGANISER_ONLY)
    await field.say(boris, "/stop")
    assert club.group.find("Турнир отменён")


async def test_a_command_goes_to_the_table_or_the_tournament_that_can_use_it(field):
    club, (anna, boris, vera, *_others) = field.club, field.club.people
    for person, text in ((anna, "/tournament"), (boris, "/join"), (vera, "/new"), (boris, "/join"), (vera, "/go")):
        await field.say(person, text)
    assert [each.user for each in (await field.stored()).entrants] == [anna.id, boris.id]
    assert (await field.stored()).stage == "lobby"
    assert {seat.user for seat in (await club.table()).seats} == {vera.id, boris.id} and (await club.table()).dealt


async def test_withdrawing_and_ending_ask_first_and_a_card_table_follows_to_the_next_round(field):
    club, (anna, boris, *_others) = field.club, field.club.people
    await field.start("deals=9")
    page = await club.page(anna)
    first = page.scene["table"]
    assert "тур 1 из 3" in page.scene["headline"]
    await field.finish_round()
    await page.until(lambda: page.scene["table"] != first and page.scene["deal"])
    board = await page.show(f"across_{(await field.stored()).id}_1_2_1")
    assert [len(hand["cards"]) for hand in board["layout"]["hands"]] == [10] * 3
    question = await field.say(boris, "/leave")
    assert (await field.press(anna, question, "Да")).text and (await field.stored()).plays(boris.id)
    await field.press(boris, question, "Да")
    assert not (await field.stored()).plays(boris.id)
    assert (await field.say(boris, "/stop")).text == said(Why.ORGANISER_ONLY)
    await field.press(club.admin, await field.say(club.admin, "/stop"), "Да")
    assert (await field.stored()).round_count == 2 and club.group.find("тур 2 — последний")


async def test_one_who_has_never_pressed_start_holds_up_no_round(field):
    club, newcomer = field.club, field.club.sandbox.person("Новичок")
    club.group.add(newcomer)
    for text in ("/tournament deals=1", "/go"):
        await field.say(newcomer, text)
    table, _computers = await field.tables()
    await pass_time(club.services, 61)
    await club.services.tables.execute(table.id, SYSTEM, Tick())
    standings = await club.group.until(lambda: club.group.find("Итоги турнира"))
    assert re.search(r"Новичок\*: (0|−[\d,]+)\n", standings.text)


async def test_it_follows_a_group_that_becomes_a_supergroup_in_mid_round(field):
    club = field.club
    await field.start("deals=1")
    club.group.upgrade()
    await field.settle()
    assert "Тур 1 из 1" in (await field.say(club.admin, "/pulka")).text
    await field.finish_round()
    assert club.group.find("Итоги турнира").chat_id == (await field.stored()).room.id == club.group.id


async def test_thirty_people_cost_their_group_four_calls_a_round(tmp_path, monkeypatch):
    set_lots(monkeypatch)
    async with open_card_club(tmp_path, names=[f"Игрок{number}" for number in range(30)]) as club:
        field, calls = Field(club), []
        await field.start("deals=1")
        club.sandbox.observe(lambda event: getattr(event, "from_bot", False) and calls.append(event.chat_id))
        await field.finish_round()
        assert len(await field.tables()) == 10 and club.group.find("Итоги турнира").text.count("Игрок") == 30
        assert calls.count(club.group.id) == 3  # after the draw: the standings, the deals, and the notice's edit
