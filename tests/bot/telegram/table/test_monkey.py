"""People who press anything, in any order. The `club` fixture fails on a crash or a malformed message."""

import json
from random import Random

import pytest

from engine.records.replay import score_record
from tests.support.buttons import action, live, moves

COMMANDS = ("/stop", "/leave", "/join", "/pause", "/go", "/hand", "/table", "/rules", "/stats", "/new", "/addbot easy")


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_is_pressed_the_record_replays_to_the_tables_sheet(club, seed, monkeypatch):
    monkeypatch.setattr("bot.tables.computers.DEFAULT_LEVEL", "easy")
    random, players = Random(seed), 2 + seed % 3
    convention = random.choice(["sochi", "leningrad", "rostov", "classic opening_rounds=0"])
    await club.start(players, f"{convention} 30 concession no_talon_bids {random.choice(['standin', 'ten=checked'])}")
    checked = set()
    for _ in range(120):
        person, roll = random.choice(club.people[:players]), random.random()
        chat = person.chat if roll < 0.85 else club.group
        if roll < 0.35 and club.on_turn():
            await club.step()
        elif roll < 0.92 and (message := live(chat)):
            buttons = [b for b in message.buttons if (b.data or "").startswith("t:") and action(b) != "pulka"]
            others = [b for b in buttons if b not in moves(message) and not action(b).startswith(("why", "nothing"))]
            if others:
                await person.press(message, random.choice(others))
        elif roll < 0.98:
            random.choice([person, person, club.admin]).say(random.choice(COMMANDS), club.group)
        elif await club.table():
            await club.wait(random.choice([60, 700]))
        table = await club.settle()
        if table and table.dealt and (state := (table.id, table.series.deals, table.stage)) not in checked:
            checked.add(state)
            score = score_record(json.dumps(await club.export()))
            assert (score.sheet, score.warnings) == (table.totals.sheet, ())
            assert score.finished == (table.stage == "finished")
    assert checked
