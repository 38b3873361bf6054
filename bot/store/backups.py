"""Every document of a store as one file, and back.

The file is JSON, one value a line, in ASCII:

    {"preferans_backup": 2}                       the format's version
    {"key": "…", "due": 1.5, "body": "…"}         each document
    {"documents": 1, "sha256": "…"}               their number, and the hash of all lines before this one

Revisions belong to a store and are not carried over. Format 2 has the lines of format 1. Its number keeps the release
of format 1 from restoring it, which would make new kinds of document due where that release deletes them.
"""

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from hashlib import sha256
from operator import attrgetter
from secrets import token_hex
from typing import IO, Any, Literal, NamedTuple

from bot.store.base import Document, Store
from bot.store.common import to_bytes
from bot.store.documents import Documents, Stored

FORMAT = 2
CLOCK_KEY = "uptime"  # the clock that all tables go by, which a running bot rewrites at every beat
CLOCK_BEAT_SECONDS = 2
RESTORED = "restored:"
_TABLES = "table:"
_LEDGERS = ("league:", "figures:", "debts:")
LONGEST_LINE = 32_000_000  # bytes; a league of format 1 takes 12 million at 10,000 games
_LONGEST_KEY = 1000
_AT_ONCE = 32
_LARGE = 1_000_000  # a document that ends its batch
# A line is a few strings and numbers. This is seen before parsing, which would make a gigabyte of 30 MB of `{},`.
_FLAT = re.compile(rb'(?:[^"]{0,400}+"(?:[^"\\]++|\\.)*+"){1,16}+[^"]{0,400}+')


class BackupError(Exception):
    """The file is not a whole backup, or could not be made one."""


class ConflictError(Exception):
    """A restore would overwrite what the store holds."""


class RestoredTables(Stored):
    """Left by a restore, for the bot to show those tables afresh."""

    kind = "restored"
    format: Literal[2] = 2
    upgrades = (lambda keys: {"tables": [key.removeprefix("table:") for key in keys]},)

    tables: list[str]


class BackupEntry(NamedTuple):
    key: str
    due: float | None
    body: str

    def matches(self, document: Document) -> bool:
        return (self.due, self.body) == (document.due, document.body)


class Restored(NamedTuple):
    added: int
    replaced: int
    unchanged: int


async def write_backup(store: Store, file: IO[bytes]) -> int:
    """Returns the number of documents."""
    digest = sha256()

    def write(value: dict[str, Any]) -> None:
        line = json.dumps(value).encode() + b"\n"
        if len(line) > LONGEST_LINE:
            raise BackupError(
                f"{value['key']!r} is over the limit of {LONGEST_LINE:,} bytes, and could not be restored"
            )
        digest.update(line)
        file.write(line)

    write({"preferans_backup": FORMAT})
    count = 0
    async for document in _tables_first(store):
        write({"key": document.key, "due": document.due, "body": document.body})
        count += 1
    write({"documents": count, "sha256": digest.hexdigest()})
    return count


async def _tables_first(store: Store) -> AsyncIterator[Document]:
    """A running bot writes a deal or a league before the table lets go of it, so in this order nothing is missed.

    In the same way it writes a league's page before the league, and a tally's entry before the tally.
    """
    for prefix in (_TABLES, *_LEDGERS):
        async for document in store.scan(prefix):
            yield document
    async for document in store.scan():
        if not document.key.startswith((_TABLES, *_LEDGERS, RESTORED)):
            yield document


def read_backup(file: IO[bytes]) -> Iterator[BackupEntry]:
    """The entries, from the file's start. Only the end shows that the file is whole: act on none before it."""
    file.seek(0)
    return _entries(file.readline)


def copy_backup(source: IO[bytes], copy: IO[bytes]) -> None:
    """For a stream that cannot be read twice. It is checked on the way, so endless rubbish does not fill the disk."""

    def read_line(limit: int) -> bytes:
        copy.write(line := source.readline(limit))
        return line

    deque(_entries(read_line), maxlen=0)


def _entries(read_line: Callable[[int], bytes]) -> Iterator[BackupEntry]:
    header = read_line(200)
    _check_header(header)
    digest = sha256(header)
    keys: set[str] = set()
    while (line := read_line(LONGEST_LINE)).endswith(b"\n"):
        value = _parse(line)
        if "sha256" in value:
            if value != {"documents": len(keys), "sha256": digest.hexdigest()} or read_line(1):
                raise BackupError("is damaged: its checksum does not match")
            return
        entry = _entry(value)
        if entry is None or entry.key in keys:
            raise BackupError(f"is damaged at line {len(keys) + 2}")
        digest.update(line)
        keys.add(entry.key)
        yield entry
        del line, value, entry  # or two of the longest documents would be in memory at once
    if len(line) == LONGEST_LINE:
        raise BackupError(f"is damaged: line {len(keys) + 2} is over the limit of {LONGEST_LINE:,} bytes")
    raise BackupError(f"is cut short after {len(keys)} documents")


def _check_header(line: bytes) -> None:
    if line.startswith((b"\xff\xfe", b"\xef\xbb\xbf")) or line.endswith(b"\r\n"):
        raise BackupError("is not a backup, or was saved again as Windows text: copy backups byte for byte")
    version = _parse(line).get("preferans_backup")
    if type(version) is not int or version < 1:
        raise BackupError("is not a backup made by `preferans backup`")
    if version > FORMAT:
        raise BackupError(f"has format {version}, and this release reads up to {FORMAT}: upgrade preferans")


def _parse(line: bytes) -> dict[str, Any]:
    if not (line.isascii() and _FLAT.fullmatch(line)):
        return {}
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _entry(value: dict[str, Any]) -> BackupEntry | None:
    match value:
        case {"key": str(key), "due": None | int() | float() as due, "body": str(body)} if due == due:  # Not NaN.
            try:
                key.encode()
                to_bytes(body)
                return BackupEntry(key, None if due is None else float(due), body) if len(key) <= _LONGEST_KEY else None
            except (UnicodeEncodeError, OverflowError):
                pass
    return None


async def restore_backup(store: Store, file: IO[bytes], *, overwrite: bool) -> Restored:
    """Writes nothing unless the file is whole and, without `overwrite`, agrees with what the store holds.

    Documents that the backup lacks are left alone. The clock is no conflict: it comes along with any table that is
    written. A restore that was interrupted can be run again.
    """
    keys = list(map(attrgetter("key"), read_backup(file)))
    total, table_keys = len(keys), [key for key in keys if key.startswith(_TABLES)]
    missing: set[str] = set()
    differing: set[str] = set()
    for batch in _batches(read_backup(file)):
        stored = await asyncio.gather(*(store.get(entry.key) for entry in batch))
        for entry, document in zip(batch, stored, strict=True):
            if document is None:
                missing.add(entry.key)
            elif not entry.matches(document):
                differing.add(entry.key)
    other_clock = CLOCK_KEY in differing
    differing.discard(CLOCK_KEY)
    if differing and not overwrite:
        examples = ", ".join(map(repr, sorted(differing)[:3]))
        raise ConflictError(
            f"the store holds other versions of {len(differing)} of the {total} documents, such as {examples};"
            " nothing was written"
        )
    writes_tables = not (missing | differing).isdisjoint(table_keys)
    differing |= {CLOCK_KEY} if other_clock and writes_tables else set()
    wanted = missing | differing
    # Tables go last: a running bot takes one up at once, and must find all that it points to.
    for tables in (False, True):
        entries = (e for e in read_backup(file) if e.key in wanted and e.key.startswith(_TABLES) == tables)
        for batch in _batches(entries):
            await asyncio.gather(*(_write(store, entry, overwrite or entry.key == CLOCK_KEY) for entry in batch))
        if not tables and CLOCK_KEY in differing:
            await asyncio.sleep(CLOCK_BEAT_SECONDS + 0.5)  # for a running bot to read it
    if writes_tables:
        restored = RestoredTables(tables=[key.removeprefix(_TABLES) for key in table_keys])
        await Documents(store).save(RESTORED + token_hex(8), restored, time.time())
    return Restored(len(missing), len(differing), total - len(wanted))


async def _write(store: Store, entry: BackupEntry, overwrite: bool) -> None:
    revision = 0
    while not await store.put(entry.key, entry.body, revision, entry.due):
        document = await store.get(entry.key)
        if document and entry.matches(document):
            return
        if document and not overwrite:
            raise ConflictError(f"{entry.key!r} appeared in the store during the restore, which stopped part-way")
        revision = document.revision if document else 0


def _batches(entries: Iterator[BackupEntry]) -> Iterator[list[BackupEntry]]:
    batch: list[BackupEntry] = []
    for entry in entries:
        batch.append(entry)
        if len(batch) == _AT_ONCE or len(entry.body) > _LARGE:
            yield batch
            batch = []
    if batch:
        yield batch
