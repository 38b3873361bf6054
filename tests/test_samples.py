"""What earlier releases stored must open, whole. The samples are never edited: a new format adds its own."""

import json
from pathlib import Path

import pytest

from bot.club.directory import Account, RoomState
from bot.club.league import Ledger
from bot.runtime.game_clock import Pulse
from bot.store.backups import read_backup, restore_backup
from bot.store.opening import open_store
from bot.study.attempt import Attempt
from bot.study.problems import Solved
from bot.study.solving_limit import Allowance
from bot.tables.table import FiledDeal, Table
from engine import score_record
from tests.support.club import live, open_club

SAMPLES = Path(__file__).parent / "samples"
MODELS = {
    "table": Table,
    "deal": FiledDeal,
    "chat": RoomState,
    "person": Account,
    "league": Ledger,
    "figures": Ledger,
    "uptime": Pulse,
    "problem": Solved,
    "sitting": Attempt,
    "solving": Allowance,
}


def contains(now, then):
    """A later release may add fields, but may lose none."""
    if isinstance(then, dict):
        return all(key in now and contains(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(contains, now, then))
    return now == then


def test_a_record_of_format_1_scores_as_it_did():
    score = score_record((SAMPLES / "record-1.json").read_text(encoding="utf-8"))
    assert (score.results, score.finished, score.warnings) == ((104, 14, -12, -106), True, ())


def test_every_kind_of_document_of_format_1_is_read_whole():
    with (SAMPLES / "store-1.backup").open("rb") as file:
        documents = [(entry.key.split(":")[0], entry.body) for entry in read_backup(file)]
    assert {kind for kind, _body in documents} == set(MODELS)
    for kind, body in documents:
        assert contains(MODELS[kind].model_validate_json(body).model_dump(mode="json"), json.loads(body)), kind


@pytest.mark.parametrize("on_redis", [False, True])
async def test_a_game_stored_in_format_1_goes_on(on_redis, tmp_path, request):
    redis_url = request.getfixturevalue("redis_url") if on_redis else None
    store = await open_store(redis_url, tmp_path)
    with (SAMPLES / "store-1.backup").open("rb") as file:
        await restore_backup(store, file, overwrite=False)
    await store.close()
    # The sandbox gives out the same ids as when the sample was made.
    async with open_club(tmp_path, redis_url=redis_url) as club:
        before = await club.table()
        for person in club.people[:3]:
            await club.say(person, "/hand")
        assert "Классика до 40" in live(club.on_turn().chat).text
        after = await club.play_deal()
        record = await club.export()
        assert tuple(record["deals"][-1]["moves"][: len(before.current.moves)]) == before.current.moves
        assert score_record(json.dumps(record)).sheet == after.totals.sheet
        assert "4. " in (await club.say(club.people[0], "/stats")).text
