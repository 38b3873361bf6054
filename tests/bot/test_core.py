"""A game needs no chat: here the only front end is a few lines that read views and send commands."""

import asyncio
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest

from bot.club import league
from bot.club.directory import Visitor
from bot.display.typed_rules import read_rules
from bot.tables import archive, commands
from bot.tables.commands import SYSTEM, Actor
from bot.tables.document import Section
from bot.tables.events import GameEnded, MentionDue, ReminderDue
from bot.tables.model import Room
from bot.tables.refusals import RefusedError
from bot.tables.view import view_of
from engine.players import choose
from engine.records.replay import replay
from engine.score.sheet import whole
from tests.support.core import running_core, until
from tests.support.game_clock import pass_time

ROOM, ANNA, BORIS = Room(-1), Visitor(1, "Anna", "en"), Visitor(2, "Boris", "en")


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        yield running


async def open_table(core, words=""):
    await core.seating.open(ROOM, ANNA, read_rules(words), request_id=1)
    table = (await core.directory.table_at(ROOM)).table
    await core.seating.sit_down(table, BORIS, request_id=2)
    for who in (ANNA, BORIS):
        await core.tables.execute(table.id, SYSTEM, commands.SetReachable(who.id, True))
    return table.id


async def test_a_whole_pulka_with_a_computer_the_clocks_and_the_league(core, monkeypatch):
    monkeypatch.setattr("bot.tables.computers.DEFAULT_LEVEL", "easy")
    heard, random = [], Random(1)
    core.tables.listeners.append(lambda document, events: heard.extend(events))
    table_id = await open_table(core, "sochi 4 standin")
    for command in (commands.AddComputer("easy"), commands.StartGame()):
        await core.tables.execute(table_id, Actor(ANNA.id), command)

    async def person_on_turn():
        table = (await core.tables.load(table_id)).table
        views = (view_of(table, table.seat_of(who.id)) for who in (ANNA, BORIS))
        return next((view for view in views if view.allowed(commands.MakeMove) or view.stage == "finished"), None)

    while (view := await until(person_on_turn)).stage == "playing":
        turn, user = view.game.deal.turn, view.seats[view.seat].user
        await core.tables.execute(table_id, SYSTEM, commands.TurnShown(view.seat, turn))
        if user == BORIS.id and view.game.deals:
            # He falls silent for good.
            await pass_time(core, 601)
            await core.tables.execute(table_id, SYSTEM, commands.Tick())
            await until(partial(moved_on, core, table_id, turn))
        else:
            move = choose("easy", view.game.deal.cards, random)
            await core.tables.execute(table_id, Actor(user), commands.MakeMove(turn, move))

    async def counted():
        return (await league.of_group(core.documents, ROOM.id)).recent

    (game,), table = await until(counted), (await core.tables.load(table_id)).table
    record, boris = await archive.load_record(core.documents, table, ["a", "b", "c"]), table.seat_of(BORIS.id)
    assert (replay(record).sheet, replay(record).finished, table.unfiled) == (table.totals.sheet, True, [])
    assert tuple(player.result for player in game.players) == whole(replay(record).results)
    assert (record.deals[0].stand_ins, record.deals[-1].stand_ins) == ((), (boris,))
    told = [event for event in heard if isinstance(event, ReminderDue | MentionDue | GameEnded)]
    assert told == [ReminderDue(boris), MentionDue(boris), GameEnded(len(record.deals))]


async def moved_on(core, table_id, turn):
    return (await core.tables.load(table_id)).table.turn.token != turn


def test_none_of_that_loads_the_chat():
    code = f"import runpy, sys; runpy.run_path({__file__!r}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True, check=True)
    loaded = done.stdout.decode().split()
    assert "bot.core" in loaded
    assert not [name for name in loaded if name.startswith(("bot.telegram", "telegram"))]


async def test_a_request_is_applied_once_however_often_it_comes(core):
    table_id = await open_table(core)
    await asyncio.gather(*(core.tables.execute(table_id, Actor(1), commands.AddComputer(), "same") for _ in range(3)))
    assert len((await core.tables.load(table_id)).table.seats) == 3


async def test_a_front_ends_section_is_written_with_the_command_or_not_at_all(core):
    class Tally(Section):
        name = "tally"
        presses: int = 0

    def count(document, events):
        document.section(Tally).presses += 1

    table_id = await open_table(core)
    await core.tables.execute(table_id, Actor(1), commands.StartGame(), then=count)
    with pytest.raises(RefusedError):
        await core.tables.execute(table_id, Actor(1), commands.StartGame(), then=count)
    # A write by a front end that knows nothing of the section keeps it.
    await core.tables.execute(table_id, SYSTEM, commands.Tick())
    assert (await core.tables.load(table_id)).front_ends == {"tally": {"presses": 1}}


async def test_a_front_end_is_asked_who_is_an_admin_only_where_it_matters(core):
    asked = []

    async def is_admin(room):
        asked.append(room)
        return False

    table_id = await open_table(core)
    with pytest.raises(RefusedError):
        await core.tables.execute(table_id, Actor(BORIS.id, is_admin=is_admin), commands.Stop())
    await core.tables.execute(table_id, Actor(ANNA.id, is_admin=is_admin), commands.Stop())
    assert asked == [ROOM]
