"""A follower ends up with what the store holds, whoever wrote it and whatever has happened to Redis."""

import asyncio
from contextlib import asynccontextmanager
from secrets import token_hex

import pytest

from bot.store import redis_store, redis_watch
from bot.store.documents import Documents, Stored
from bot.store.feed import Feed
from bot.store.redis_keys import document_key
from tests.support.processes import eventually
from tests.support.redis_access import add_user, as_user, documented_acl
from tests.support.relay import Relay
from tests.support.servers import RedisSentinels, wait_for_replica
from tests.support.stores import opened

KEYS = [f"note:{number}" for number in range(20)]  # some in every shard


class Note(Stored):
    kind = "note"
    format: int = 1
    text: str = ""


class Reader:
    def __init__(self, store):
        self.documents, self.texts, self.told = Documents(store), {}, 0
        self.feed = Feed(self.documents, Note)

    def follow(self, key):
        def follower(note):
            self.texts[key], self.told = note and note.text, self.told + 1

        self.feed.follow(key, follower)

    async def sees(self, text, keys=KEYS):
        await eventually(lambda: all(self.texts.get(key, "") == text for key in keys), f"{text!r} to arrive")


async def write(documents, text, keys=KEYS):
    for key in keys:
        async with documents.lock(key):
            await documents.update(Note, key, lambda note: setattr(note, "text", text))


@asynccontextmanager
async def following(store):
    reader = Reader(store)
    await write(reader.documents, "first")
    for key in KEYS:
        reader.follow(key)
    running = asyncio.create_task(reader.feed.run())
    try:
        await reader.sees("first")
        yield reader
    finally:
        running.cancel()
        await asyncio.wait([running])


@pytest.fixture(autouse=True)
def receipts_alone(monkeypatch):
    """Or the comparison of all revisions would hide any fault of the quick way."""
    monkeypatch.setattr(redis_watch, "_SWEEP_SECONDS", 1000)


async def test_another_processs_writes_deletions_and_newer_formats_arrive(store, other):
    async with following(store) as reader:
        await write(Documents(other), "second")
        await reader.sees("second")
        await other.delete(KEYS[0], 2)
        await other.put(KEYS[1], '{"format": 2, "colour": "red"}', 2)
        await reader.sees(None, KEYS[:2])


async def test_a_process_is_told_of_its_own_writes_at_once_and_does_not_read_them_back(store, monkeypatch):
    monkeypatch.setattr(redis_watch, "_SWEEP_SECONDS", 0)
    async with following(store) as reader:
        before = reader.told
        await write(reader.documents, "second")
        assert set(reader.texts.values()) == {"second"}
        await asyncio.sleep(0.15)
        assert reader.told == before + len(KEYS)


async def test_with_nothing_followed_redis_is_asked_nothing(redis_server):
    async with opened(redis_server.url) as store:
        redis_server.client.config_resetstat()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(Reader(store).feed.run(), 0.1)
        assert not [name for name in redis_server.client.info("commandstats") if "eval" in name]


async def test_the_documented_acl_is_enough_and_the_releases_writes_arrive_too(redis_server, monkeypatch):
    add_user(redis_server, documented_acl())
    async with opened(as_user(redis_server.url)) as store, opened(redis_server.url) as old, following(store) as reader:
        monkeypatch.setattr(redis_store, "receipt", lambda writer, key: token_hex(8))
        await write(Documents(old), "second")
        await reader.sees("second")


async def test_what_was_written_while_redis_was_out_of_reach_arrives_though_its_receipts_are_gone(redis_server):
    async with (
        Relay(f"127.0.0.1:{redis_server.port}") as relay,
        opened(f"redis://{relay.address}") as store,
        opened(redis_server.url) as other,
        following(store) as reader,
    ):
        await relay.cut()
        await write(Documents(other), "second")
        redis_server.client.delete(*redis_server.client.keys("*receipts"))
        await asyncio.sleep(0.2)
        await relay.open()
        await reader.sees("second")


async def test_one_revision_written_twice_is_read_twice(redis_server):
    """As when a failover loses a write, and another takes its place at once."""
    async with opened(redis_server.url) as store, opened(redis_server.url) as other, following(store) as reader:
        redis_server.client.delete(document_key(KEYS[0]))
        await write(Documents(other), "another first", KEYS[:1])
        await reader.sees("another first", KEYS[:1])


async def test_a_write_that_a_failover_loses_is_taken_back(redis_installed, tmp_path, monkeypatch):
    monkeypatch.setattr(redis_watch, "_SWEEP_SECONDS", 0.1)
    with RedisSentinels(tmp_path) as sentinels:
        old, new = sentinels.roles()
        async with opened(sentinels.url) as store, following(store) as reader:
            wait_for_replica(old, new)
            new.client.config_set("masterauth", "keeps it stale")
            old.client.client_kill_filter(_type="slave")
            await write(reader.documents, "lost")
            sentinels.switch_over()
            await reader.sees("first")
