import asyncio
import io
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from bot.store import backups
from bot.store.backups import RESTORED, BackupError, ConflictError, restore_backup, write_backup
from bot.store.opening import open_store
from tests.support.servers import free_port

SAMPLE = Path(__file__).with_name("backup-format-1.jsonl")
CONTENTS = {
    "chat:-5": ('{"table": "a"}', None),
    "deal:a:1": ("corrupt \udcff\0\n{", None),
    "table:a": ('{"name": "Вера 🃏"}', 1798165866.123456),
}


@pytest.fixture
async def store(tmp_path):
    opened = await open_store(None, tmp_path / "data")
    yield opened
    await opened.close()


async def contents(store):
    return {each.key: (each.body, each.due) async for each in store.scan() if not each.key.startswith(RESTORED)}


def restore(store, data=None, overwrite=False):
    return restore_backup(store, io.BytesIO(SAMPLE.read_bytes() if data is None else data), overwrite=overwrite)


def preferans(folder, *arguments, stdin=b"", **settings):
    return subprocess.run(
        [sys.executable, "-c", "from bot.cli.main import main; main()", *arguments],
        input=stdin,
        capture_output=True,
        cwd=folder,
        env=os.environ | {"PREFERANS_DATA_DIR": "data"} | settings,
    )


async def test_the_first_format_still_opens_and_a_second_restore_changes_nothing(store):
    assert await restore(store) == (3, 0, 0)
    assert await contents(store) == CONTENTS
    assert await restore(store) == (0, 0, 3)
    assert (await store.get("table:a")).revision == 1


async def test_everything_travels_from_the_embedded_store_through_a_cluster_and_back(store, tmp_path, cluster_url):
    await restore(store)
    assert preferans(tmp_path, "backup", "saved").stderr.endswith(b": 3\n")
    assert stat.S_IMODE((tmp_path / "saved").stat().st_mode) == 0o600
    assert preferans(tmp_path, "restore", "saved", REDIS_URL=cluster_url).returncode == 0
    piped = preferans(tmp_path, "backup", "-", REDIS_URL=cluster_url).stdout
    assert b"3 added" in preferans(tmp_path, "restore", "-", stdin=piped, PREFERANS_DATA_DIR="new").stderr
    new = await open_store(None, tmp_path / "new")
    assert await contents(new) == CONTENTS
    assert (await new.lease_due("me", 2e9, 60, 5))["table:a"] == 1
    await new.close()


async def test_no_cut_and_no_changed_byte_gets_anything_written(store):
    whole = SAMPLE.read_bytes()
    cuts = [whole[:length] for length in range(len(whole))]
    flips = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in [*cuts, *flips, whole + whole]:
        with pytest.raises(BackupError):
            await restore(store, damaged)
    assert await contents(store) == {}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a backup"),
        (b'{"preferans_backup": 3}\n', "upgrade preferans"),
        (b'{"preferans_backup": 1}\r\n', "Windows"),
        (b'{"preferans_backup": 1}\n', "cut short"),
        (b'{"preferans_backup": 1}\n{"key": "a", "due": NaN, "body": ""}\n', "line 2"),
        (b'{"preferans_backup": 1}\n{"key": "a", "due": 1, "body": "\\ud800"}\n', "line 2"),
    ],
)
async def test_a_refusal_names_its_cause(store, data, cause):
    with pytest.raises(BackupError, match=cause):
        await restore(store, data)


async def test_a_differing_document_is_replaced_only_on_request(store):
    await store.put("table:a", "later", 0)
    await store.put("table:b", "not in the backup", 0)
    before = await contents(store)
    with pytest.raises(ConflictError, match="table:a"):
        await restore(store)
    assert await contents(store) == before
    assert await restore(store, overwrite=True) == (2, 1, 0)
    assert await contents(store) == before | CONTENTS


async def test_tables_are_restored_last_and_one_written_meanwhile_is_kept(store, monkeypatch):
    put = store.put

    async def bot_gets_there_first(key, *arguments):
        if key == "table:a":
            assert set(await contents(store)) == {"chat:-5", "deal:a:1"}
            await put(key, "the bot's", 0)
        return await put(key, *arguments)

    monkeypatch.setattr(store, "put", bot_gets_there_first)
    with pytest.raises(ConflictError, match="during the restore"):
        await restore(store)
    assert (await store.get("table:a")).body == "the bot's"


async def test_a_backup_of_a_running_game_has_every_deal_that_its_table_counts(store, tmp_path, monkeypatch):
    scan = store.scan

    async def finish_a_deal_before_each_scan(prefix=""):
        table = await store.get("table:a")
        await store.put(f"deal:a:{table.revision}", "", 0)
        await store.put("table:a", str(table.revision), table.revision)
        async for document in scan(prefix):
            yield document

    await store.put("table:a", "0", 0)
    monkeypatch.setattr(store, "scan", finish_a_deal_before_each_scan)
    await write_backup(store, file := io.BytesIO())
    copy = await open_store(None, tmp_path / "copy")
    await restore(copy, file.getvalue())
    assert await copy.get(f"deal:a:{(await copy.get('table:a')).body}")
    await copy.close()


async def test_the_commands_fail_in_one_line_and_leave_files_alone(tmp_path):
    (tmp_path / "old").write_text("precious")
    down = f"redis://:hunter2@127.0.0.1:{free_port()}"
    for arguments, url, cause in [
        (["backup", "old"], "", "--overwrite"),
        (["backup", "old", "--overwrite"], down, "cannot be reached"),
        (["backup", "no/folder"], "", "cannot write"),
        (["restore", "old"], "", "old is not a backup"),
    ]:
        done = await asyncio.to_thread(preferans, tmp_path, *arguments, REDIS_URL=url)
        (line,) = done.stderr.decode().splitlines()
        assert (done.returncode, cause in line, "hunter2" in line) == (2, True, False)
    assert (tmp_path / "old").read_text() == "precious"
    assert not list(tmp_path.glob("*.part"))


async def test_a_line_over_the_limit_is_neither_restored_nor_written(store, monkeypatch):
    await store.put("league:1", "x" * 200, 0, None)
    await write_backup(store, file := io.BytesIO())
    monkeypatch.setattr(backups, "LONGEST_LINE", 200)
    with pytest.raises(BackupError, match="line 2 is over the limit of 200 bytes"):
        await restore(store, file.getvalue())
    with pytest.raises(BackupError, match="'league:1' is over the limit"):
        await write_backup(store, io.BytesIO())


def test_a_line_that_is_no_flat_object_is_refused_unparsed():
    line = b'{"key": "a", "due": null, "body": "", "more": [%s{}]}\n' % (b"{}," * 1000)
    with pytest.raises(BackupError, match="damaged at line 2"):
        list(backups.read_backup(io.BytesIO(b'{"preferans_backup": 1}\n' + line)))


async def test_a_league_of_many_megabytes_comes_back_whole(store, tmp_path):
    await store.put("league:1", '{"name": "Вера 🃏", "n": [1, 2]}, ' * 200_000, 0, None)
    await write_backup(store, file := io.BytesIO())
    other = await open_store(None, tmp_path / "other")
    await restore(other, file.getvalue())
    assert await contents(other) == await contents(store)
    await other.close()


def test_a_stream_is_copied_no_further_than_its_first_fault():
    with pytest.raises(BackupError, match="line 2"):
        backups.copy_backup(io.BytesIO(b'{"preferans_backup": 1}\n' + b"y\n" * 1000), copy := io.BytesIO())
    assert copy.getvalue().count(b"y") == 1
