"""The deals of the day: one try at the same cards, and nothing told to whoever has yet to play them."""

import io
import re
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random

import pytest

from bot.club.daily import model
from bot.club.daily.days import Days
from bot.club.directory import Visitor
from bot.club.erasure import erase
from bot.dialogs import routes
from bot.dialogs.frame import MAX_ADDRESS, Caller, ToTable
from bot.store import backups
from bot.store.opening import open_store
from bot.tables import commands, computers
from bot.tables.commands import SYSTEM, Actor
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from bot.telegram import dialog_pages
from engine.cards import Card
from engine.players import choose
from tests.support.buttons import live, moves
from tests.support.card_table import open_card_club
from tests.support.core import running_core, until
from tests.support.game_clock import pass_time
from tests.support.secrecy import cards_in, cards_on, may_see
from tests.support.tournaments import as_problem, said

GROUP, ANNA, BORIS, VERA = -500, 777001, 777002, 777003
NOON, HOUR = 1_800_014_400, 3600
REQUESTS = count(1)


@pytest.fixture(autouse=True)
def quick_day(monkeypatch):
    """It is noon. The computers think little, but any other lots or effort would change their moves."""

    def think(level, view, random, effort, stand_in):
        return choose("random", view, Random(f"{random.random()} {effort}"))

    monkeypatch.setattr(model, "calendar_time", lambda: NOON)
    monkeypatch.setattr(computers, "choose", think)


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as core:
        core.days = Days(core.documents, core.tables, core.seating)
        for user in (ANNA, BORIS):
            await core.directory.note_member(user, Room(GROUP, title="Club"))
        yield core


def caller(core, user, room=None):
    async def is_member(group):
        return user != VERA

    who = Visitor(user, {ANNA: "Anna", BORIS: "Boris", VERA: "Vera"}[user], "en")
    return Caller(core.study("https://t.me/bot"), who, Room(room or user), next(REQUESTS), is_member)


async def show(core, user, address="daily", room=None):
    screen = await routes.show(caller(core, user, room), address)
    assert all(len(each.go or each.do) <= MAX_ADDRESS for row in screen.rows for each in row)
    return screen


async def sit(core, user):
    return await routes.do(caller(core, user), "daily_play")


async def play(core, user):
    """He makes the first legal move every time. Returns his table once it and the computer's are counted."""
    table_id, when = (await sit(core, user)).id, model.today()

    async def done():
        table = (await core.tables.load(table_id)).table
        if table.active and table.deal.actor == 0:
            move = commands.MakeMove(table.turn.token, table.deal.legal_moves[0])
            with suppress(RefusedError):  # a forced move is made for him
                await core.tables.execute(table_id, Actor(user), move)
        return table.duplicate.reported and not table.unfiled and (await core.days.day(when)).computers and table

    return await until(done)


async def test_the_cards_are_the_days_own_and_not_the_dates(core, tmp_path_factory):
    async def cards(core, user):
        return (await core.tables.load((await sit(core, user)).id)).table.duplicate.boards

    async with running_core(tmp_path_factory.mktemp("other")) as other:
        assert await cards(core, ANNA) == await cards(core, BORIS) != await cards(other, ANNA)
    assert await sit(core, ANNA) == await sit(core, ANNA)


async def test_those_who_play_alike_score_alike_under_any_load_and_only_they_see_how_it_went(core, monkeypatch):
    anna = await play(core, ANNA)
    monkeypatch.setattr(computers, "_HARMLESS_QUEUE", 0)  # any other game's computers would now think less
    vera = await play(core, VERA)
    assert anna.duplicate.moves == vera.duplicate.moves
    await core.days.report(anna)
    day = await core.days.day(model.today())
    means = [
        (2 * own.whists[0] + other.whists[0]) / 3
        for own, other in zip(anna.duplicate.results, day.computers, strict=True)
    ]
    assert (day.people, day.means()) == (2, means)

    deal = await show(core, ANNA, "daily_today_deal_2")
    assert "Anna" in deal.text and "A computer" in deal.text and "Vera" not in deal.text
    assert {hand.cards for hand in deal.layout.hands} == set(day.boards[1].layout.hands)
    by_moves = next(each.go for row in deal.rows for each in row if each.label == "Anna")
    assert re.search(r"\b[WES] (pass|\d)", (await show(core, ANNA, by_moves)).text)
    assert "Anna" in (await show(core, ANNA, f"daily_today_{GROUP}")).text
    with pytest.raises(RefusedError, match="NOT_IN_THE_CLUB"):
        await show(core, VERA, f"daily_today_{GROUP}")
    with pytest.raises(RefusedError, match="STALE"):
        await show(core, VERA, by_moves)
    with pytest.raises(RefusedError, match="STALE"):
        await show(core, ANNA, "daily_today_deal_2", room=GROUP)

    for _before_and_during in range(2):
        for address in (
            "daily_today_deal_1",
            by_moves,
            f"review_{anna.id}_1",
            f"replay_{anna.id}_1",
            f"costly_{anna.id}",
        ):
            with pytest.raises(RefusedError, match="BOARDS_SEALED"):
                await show(core, BORIS, address)
        await sit(core, BORIS)
    table = (await show(core, BORIS, room=GROUP)).text
    assert "1. Anna" in table and "Still playing: Boris" in table and "in 12 h" in table
    assert not re.search("Vera|[♠♣♦♥]|pass|misère", table + (await show(core, BORIS)).text)


async def test_a_finisher_sees_how_the_members_of_his_group_played(core):
    anna, _boris = await play(core, ANNA), await play(core, BORIS)
    [way] = [
        each.go for row in (await show(core, BORIS, "daily_today_deal_3")).rows for each in row if each.label == "Anna"
    ]
    played = {Card.parse(move[-2:]) for move in anna.duplicate.moves[2].split(",") if move.startswith("play")}
    text = (await show(core, BORIS, way)).text
    assert ": Anna" in text and played <= cards_in(text)


async def test_a_backup_keeps_the_cards_and_the_first_result_even_with_a_table_from_before_its_end(core, tmp_path):
    store = core.documents.store
    early = await store.get(key := f"table:{(await sit(core, ANNA)).id}")
    anna, before = await play(core, ANNA), (await show(core, ANNA)).text
    await backups.write_backup(store, file := io.BytesIO())
    other = await open_store(None, tmp_path / "other")
    await backups.restore_backup(other, io.BytesIO(file.getvalue()), overwrite=False)
    assert await other.put(key, early.body, (await other.get(key)).revision)
    await other.close()
    async with running_core(tmp_path / "other") as restored:
        again = anna.model_copy(deep=True)
        again.duplicate.results = [each.model_copy(update={"whists": (99, 0, -99)}) for each in anna.duplicate.results]
        await Days(restored.documents, restored.tables, restored.seating).report(again)
        assert (await show(restored, ANNA, await sit(restored, ANNA))).text == before
        assert (
            await restored.tables.load((await sit(restored, BORIS)).id)
        ).table.duplicate.boards == anna.duplicate.boards


async def test_forget_leaves_nothing_but_a_keyed_hash_which_bars_a_second_try_until_the_day_turns(core, monkeypatch):
    forget = partial(erase, core.documents, core.tables, core.directory, core.seating.keepers, ANNA)
    await sit(core, ANNA)
    with pytest.raises(RefusedError, match="STILL_PLAYING"):
        await forget()
    table = await play(core, ANNA)
    await forget()
    stored = [each async for each in core.documents.store.scan()]
    assert not [each.key for each in stored if re.search(f"{ANNA}|Anna", each.key + each.body) or table.id in each.key]
    [mark] = [each for each in stored if each.key.startswith("tried:")]
    assert mark.due - core.documents.time.now() == pytest.approx(12 * HOUR, abs=600)
    assert "had today's try" in (await show(core, ANNA, await sit(core, ANNA))).text
    monkeypatch.setattr(model, "calendar_time", lambda: NOON + 12 * HOUR)
    assert isinstance(await sit(core, ANNA), ToTable)


async def test_a_try_runs_on_for_an_hour_after_its_day_and_its_table_goes_in_a_week(core, monkeypatch):
    table_id, when = (await sit(core, ANNA)).id, model.today()
    monkeypatch.setattr(model, "calendar_time", lambda: NOON + 12.5 * HOUR)
    assert (await show(core, BORIS, f"daily_{when}_deal_1")).layout
    with pytest.raises(RefusedError, match="BOARDS_SEALED"):
        await show(core, ANNA, f"daily_{when}_deal_1")
    assert await routes.do(caller(core, ANNA), f"daily_play_{when}") == ToTable(table_id)
    assert await routes.do(caller(core, BORIS), f"daily_play_{when}") == "daily"

    async def after(seconds):
        await pass_time(core, seconds)
        await core.tables.execute(table_id, SYSTEM, commands.Tick())

    async def counted():
        return (await core.tables.load(table_id)).table.duplicate.reported

    async def gone():
        return not [each async for each in core.documents.store.scan() if table_id in each.key]

    await after(13 * HOUR)
    await until(counted)
    assert re.search(r"Your score: (0|−)", (await show(core, ANNA, f"daily_{when}")).text)
    await after(timedelta(model.DAYS_KEPT + 1).total_seconds())
    await until(gone)


async def test_a_day_that_is_not_kept_or_has_not_come_is_refused(core):
    for words in (model.today() + timedelta(1), model.today() - timedelta(8), "x", "today_deal_4", "today_deal_1_x"):
        with pytest.raises(RefusedError, match="STALE"):
            await show(core, ANNA, f"daily_{words}")


async def test_it_is_dealt_in_the_chat_and_at_the_card_table_and_a_group_finds_its_silent_members(tmp_path):
    async with open_card_club(tmp_path, language="en") as club:
        anna, boris, vera, _gleb = club.people
        anna.say("/daily")
        await anna.chat.until(lambda: anna.chat.live and moves(live(anna.chat)))
        assert "one try" in live(anna.chat).text
        page = await club.page(boris)
        assert not await page.tap("📅 Deals of the day", "Play the deals")
        await page.until(lambda: page.scene and page.scene["headline"].startswith("Deals of the day"))
        stranger = club.sandbox.person("Stranger", language="en")
        await club.say(stranger, "/daily", stranger.chat)

        assert (await club.say(vera, "/daily")).text.count(f"Still playing: {anna.name}, {boris.name}\n") == 1
        assert list((await club.services.directory.account(anna.id)).groups) == [club.group.id]
        club.group.hidden_members = True
        club.group.upgrade()
        assert f"Still playing: {anna.name}, {boris.name}\n" in (await club.say(vera, "/daily")).text


async def test_a_finisher_can_make_the_bot_pass_nothing_on(tmp_path):
    async with open_card_club(tmp_path) as club:
        (anna, boris, vera, _gleb), services, sent = club.people, club.services, []
        days = Days(services.documents, services.tables, services.seating)
        for person in (anna, boris):
            await club.say(person, "/daily", person.chat)
        await boris.chat.until(lambda: boris.chat.live and moves(live(boris.chat)))
        club.sandbox.observe(lambda event: getattr(event, "from_bot", False) and sent.append(event))
        table_id = (await days.try_of(model.today(), anna.id)).table
        await services.tables.execute(table_id, Actor(anna.id), commands.StepAway())
        await anna.chat.until(lambda: anna.chat.find("Ваши висты по сдачам"))
        waiting = await services.tables.load((await days.try_of(model.today(), boris.id)).table)
        for message in (each for each in sent if each.chat_id != anna.id):
            assert message.chat_id == boris.id and cards_on(message) <= may_see(waiting.table.deal, model.SEAT)

        sent.clear()
        problem = as_problem((await days.day(model.today())).boards[1].layout)
        for text in ("/export", "/pulka", f"/start review_{table_id}_2", f"/start replay_{table_id}_2-0", problem):
            assert (await club.say(anna, text, anna.chat)).text == said(Why.BOARDS_SEALED)
        assert (await club.say(anna, problem)).text == said(Why.BOARDS_SEALED)
        standings = await club.say(vera, "/daily")
        buttons = [f"t:{table_id}::pulka", f"h:record:{table_id}", f"w:why:{table_id}:2"]
        for person in (anna, boris, vera):
            assert bool((await club.page(person, table_id)).scene) == (person is anna)
            for data in (*buttons, f"{dialog_pages.GO}:daily_today_deal_2"):
                await person.forge(standings, data)
            await club.say(person, "/export")
        assert not [message for message in sent if message.photo or message.document]
        assert not [
            each.text for each in sent if each.chat_id == club.group.id and re.search("[♠♣♦♥]|пас|мизер", each.text)
        ]
