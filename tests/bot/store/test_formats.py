"""No stored format changes without a new number and a step that leads to it."""

import json
import sqlite3
from dataclasses import fields
from typing import Literal

import pytest
from pydantic import create_model

from bot.store import engine_values
from bot.store.documents import Stored, UnreadableError
from bot.store.opening import open_store
from bot.store.redis_keys import SHARDS
from engine.records.record import DealRecord, RaisedTarget, WrittenEntry
from engine.rules import Rules
from engine.score.series import Series
from tests.support.schemas import format_of, kinds, schema, snapshot_file


@pytest.mark.parametrize("model", kinds().values(), ids=kinds())
def test_each_kind_is_as_its_snapshot_says_and_has_a_step_from_every_earlier_format(model):
    advice = "raise `format`, add a step to `upgrades`, and run `python -m tests.support.schemas`"
    assert snapshot_file(model).exists() and schema(model) == json.loads(snapshot_file(model).read_text()), advice
    assert len(model.upgrades) == format_of(model) - 1, advice


def test_a_new_field_changes_the_schema_and_a_new_class_name_does_not():
    account = kinds()["person"]
    assert schema(create_model("Renamed", __base__=account)) == schema(account)
    assert schema(create_model("Account", __base__=account, nickname=(str, ""))) != schema(account)


def test_the_store_saves_every_field_of_the_engines_values():
    assert list(engine_values.SavedSeries.model_fields) == [field.name for field in fields(Series)]
    for saved, value in [
        (engine_values.SavedRules, Rules),
        (engine_values.SavedDeal, DealRecord),
        (engine_values.SavedEntry, WrittenEntry),
        (engine_values.SavedTarget, RaisedTarget),
    ]:
        assert list(saved.model_fields) == list(value.model_fields)


class Note(Stored):
    kind = "note"
    format: Literal[3] = 3
    upgrades = (lambda old: {"lines": [old["text"]]}, lambda old: old | {"signed": False})

    lines: list[str]
    signed: bool


@pytest.mark.parametrize("body", ['{"format": 1, "text": "a"}', '{"text": "a"}', '{"format": 2, "lines": ["a"]}'])
def test_loading_runs_every_step_from_the_stored_format_on(body):
    assert Note.read("note:1", body) == Note(lines=["a"], signed=False)


@pytest.mark.parametrize(
    ("body", "newer"),
    [
        ('{"format": 4, "lines": [], "signed": true}', True),
        ('{"format": 3, "lines": [], "signed": true, "unknown": 1}', False),
        *((body, False) for body in ('{"format": 1}', '{"format": "1"}', '{"format": 0}', "[]", "null", "{", "\udcff")),
        ("[" * 5000, False),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_newer_document_is_told_from_a_corrupt_one(body, newer):
    with pytest.raises(UnreadableError) as refused:
        Note.read("note:1", body)
    assert refused.value.newer == newer


async def test_new_kinds_are_due_where_the_release_of_format_1_never_looks(tmp_path, redis_url, shared_redis):
    for url in (None, redis_url):
        store = await open_store(url, tmp_path)
        for key in ("table:1", "restored:1", "tournament:1"):
            await store.put(key, "", 0, due=1)
        await store.close()
    file = sqlite3.connect(tmp_path / "preferans.sqlite3")
    assert file.execute("SELECT key FROM documents WHERE due IS NOT NULL").fetchall() == [("table:1",)]
    assert file.execute("PRAGMA user_version").fetchone() == (1,)
    file.close()
    assert [key for shard in SHARDS for key in shared_redis.client.zrange(f"{shard}due", 0, -1)] in (
        [b"table:1"],
        ["table:1"],
    )
