"""The store in one SQLite file, which several processes on one machine may share."""

import asyncio
import json
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from bot.store.base import Budget, Document, Report, Store, StoreUnavailableError
from bot.store.common import EARLY_SECONDS, LAST_WRITE, SCAN_PAGE, in_first_schedule, to_bytes, to_text
from bot.store.sqlite_threads import LOCK_SECONDS, Reader, Writer, connect, unavailable

_LAYOUT = 1  # raised only for a change that earlier releases cannot ignore: they then refuse the file
_WATCH_SECONDS = 0.1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS documents (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, due REAL, body TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS documents_by_due ON documents (due, key) WHERE due IS NOT NULL;
CREATE TABLE IF NOT EXISTS schedule (key TEXT PRIMARY KEY, due REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS schedule_by_due ON schedule (due);
CREATE TABLE IF NOT EXISTS leases (key TEXT PRIMARY KEY, owner TEXT NOT NULL, ends REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS budgets (name TEXT PRIMARY KEY, free_at REAL NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {_LAYOUT};
COMMIT;
"""
# The first schedule is a column of `documents`, and the second a table of its own: see `in_first_schedule`.
_DUE = "coalesce(documents.due, (SELECT due FROM schedule WHERE schedule.key = documents.key))"
_SELECT = f"SELECT key, revision, CAST(body AS BLOB), {_DUE} FROM documents"
_FREE = "NOT EXISTS (SELECT 1 FROM leases WHERE leases.key = documents.key AND ends > :clock)"
_SET_BUDGET = "REPLACE INTO budgets VALUES (?, ?)"
_OVERLONG = "WHERE ends > :clock + 2 * :seconds"
_CUT_LEASES = f"UPDATE leases SET ends = :clock + :seconds {_OVERLONG}"
# The owner's due documents with the ends of their leases, then the longest overdue that nobody holds.
# CROSS JOIN makes SQLite start from the few leases, not from the many documents.
_SURVEY = f"""
SELECT key, revision, ends FROM leases CROSS JOIN documents USING (key)
WHERE owner = :owner AND ends > :clock AND {_DUE} <= :now
UNION ALL SELECT key, revision, 0 FROM (
    SELECT key, revision, due FROM documents WHERE due <= :now AND {_FREE}
    UNION ALL
    SELECT key, revision, schedule.due FROM schedule CROSS JOIN documents USING (key)
    WHERE schedule.due <= :now AND {_FREE}
    ORDER BY 3 LIMIT :limit
)
"""


def _connect_twice(path: Path) -> tuple[sqlite3.Connection, sqlite3.Connection]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds everyone's cards. SQLite gives its side files the same mode.
    with ExitStack() as on_failure:
        writing = connect(path)
        on_failure.callback(writing.close)
        (layout,) = writing.execute("PRAGMA user_version").fetchone()
        if layout > _LAYOUT:
            raise unavailable(path, "a newer release of preferans wrote it")
        _enter_wal_mode(writing)
        writing.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        if layout < _LAYOUT or not writing.execute("PRAGMA table_info(schedule)").fetchall():
            writing.executescript(_SCHEMA)
        reading = connect(path)
        on_failure.pop_all()
    return reading, writing


def _enter_wal_mode(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock by itself when two processes create the file at once."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _documents(query: str, values: tuple[Any, ...], db: sqlite3.Connection) -> list[Document]:
    rows = db.execute(f"{_SELECT} {query}", values)
    return [Document(key, revision, to_text(body), due) for key, revision, body, due in rows]


def _revisions(keys: list[str], db: sqlite3.Connection) -> list[tuple[str, int]]:
    query = "SELECT value, coalesce(revision, 0) FROM json_each(?) LEFT JOIN documents ON documents.key = value"
    return db.execute(query, (json.dumps(keys),)).fetchall()


class EmbeddedStore(Store):
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            reading, writing = await asyncio.to_thread(_connect_twice, path)
        except FileExistsError:
            raise unavailable(path, f"{path.parent} is not a folder") from None
        except OSError as error:
            raise unavailable(path, error.strerror) from None
        except sqlite3.Error as error:
            raise unavailable(path, error) from None
        return cls(Reader(path, reading), Writer(path, writing))

    async def get(self, key: str) -> Document | None:
        found = await self._reader.run(partial(_documents, "WHERE key = ?", (key,)))
        return found[0] if found else None

    async def put(self, key: str, body: str, revision: int, due: float | None = None) -> bool:
        if due is not None and math.isnan(due):
            raise ValueError("a due time must be a number")
        first = in_first_schedule(key)
        values = {"key": key, "body": to_bytes(body), "revision": revision, "due": due if first else None}
        if revision == 0:
            statement = "INSERT OR IGNORE INTO documents VALUES (:key, 1, :due, CAST(:body AS TEXT))"
        else:
            statement = (
                "UPDATE documents SET revision = revision + 1, due = :due, body = CAST(:body AS TEXT)"
                " WHERE key = :key AND revision = :revision"
            )
        return await self._write(statement, values, None if first else due)

    async def delete(self, key: str, revision: int) -> bool:
        statement = "DELETE FROM documents WHERE key = :key AND revision = :revision"
        return await self._write(statement, {"key": key, "revision": revision}, None)

    async def _write(self, statement: str, values: dict[str, Any], scheduled: float | None) -> bool:
        """Change a document, and in the same transaction its time in the second schedule."""

        def write(db: sqlite3.Connection) -> bool:
            written = db.execute(statement, values).rowcount > 0
            if written and scheduled is not None:
                db.execute("REPLACE INTO schedule VALUES (?, ?)", (values["key"], scheduled))
            elif written and not in_first_schedule(values["key"]):
                db.execute("DELETE FROM schedule WHERE key = ?", (values["key"],))
            return written

        return await self._writer.run(write, durable=True)

    async def scan(self, prefix: str = "") -> AsyncIterator[Document]:
        # Each page is a read of its own: a long one would keep the write-ahead log from being emptied.
        query = "WHERE key >= ? AND key < CAST(? AS TEXT) ORDER BY key LIMIT ?"
        start, end = prefix, prefix.encode() + b"\xff"
        while page := await self._reader.run(partial(_documents, query, (start, end, SCAN_PAGE))):
            for document in page:
                yield document
            start = page[-1].key + "\0"

    async def watch(self, keys: Collection[str], report: Report) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            with suppress(StoreUnavailableError):
                for key, revision in await self._reader.run(partial(_revisions, list(keys))) if keys else ():
                    report(key, revision)

    async def lease(self, key: str, owner: str, seconds: float) -> bool:
        statement = (
            "INSERT INTO leases VALUES (:key, :owner, :clock + :seconds) ON CONFLICT (key)"
            " DO UPDATE SET owner = :owner, ends = excluded.ends WHERE owner = :owner OR ends <= :clock"
        )

        def grant(db: sqlite3.Connection) -> bool:
            values = {"key": key, "owner": owner, "seconds": seconds, "clock": time.time()}
            if db.execute(statement, values).rowcount:
                return True
            db.execute(f"{_CUT_LEASES} AND key = :key", values)
            return False

        return await self._writer.run(grant)

    async def lease_due(self, owner: str, now: float, seconds: float, limit: int) -> dict[str, int]:
        def survey(db: sqlite3.Connection) -> tuple[dict[str, int], list[str]]:
            clock = time.time()
            rows = db.execute(_SURVEY, {"owner": owner, "now": now, "clock": clock, "limit": max(limit, 0)}).fetchall()
            short = [key for key, _, ends in rows if ends - clock < seconds * 0.6]
            return {key: revision for key, revision, _ in rows}, short

        def claim(db: sqlite3.Connection) -> dict[str, int]:
            held, short = survey(db)
            clock = time.time()
            db.execute("DELETE FROM leases WHERE ends <= ?", (clock,))
            db.execute(_CUT_LEASES, {"clock": clock, "seconds": seconds})
            db.executemany("REPLACE INTO leases VALUES (?, ?, ?)", [(key, owner, clock + seconds) for key in short])
            return held

        def look(db: sqlite3.Connection) -> dict[str, int] | None:
            held, short = survey(db)
            values = {"clock": time.time(), "seconds": seconds}
            return None if short or db.execute(f"SELECT 1 FROM leases {_OVERLONG}", values).fetchall() else held

        # Most calls find nothing to lease or renew, and so never wait for the write lock.
        held = await self._reader.run(look)
        return await self._writer.run(claim) if held is None else held

    async def release(self, key: str, owner: str) -> None:
        await self._writer.run(
            lambda db: db.execute("DELETE FROM leases WHERE key = ? AND owner = ?", (key, owner)).rowcount
        )

    async def take(self, budgets: Sequence[Budget], shared: Budget) -> tuple[list[float], float]:
        def take_turns(db: sqlite3.Connection) -> tuple[list[float], float]:
            clock = time.time()
            stored = _waits(db, clock, shared)
            waits = {name: stored.get(name, 0.0) for name, _ in (shared, *budgets)}
            taken = [_take_turn(waits, budget, shared) for budget in budgets]
            if any(taken):
                db.execute("DELETE FROM budgets WHERE free_at <= ?", (clock,))
                changed = [(name, clock + wait) for name, wait in waits.items() if wait != stored.get(name, 0.0)]
                db.executemany(_SET_BUDGET, [*changed, (LAST_WRITE, clock)])
            common = waits[shared.name]
            own = [0.0 if got else max(waits[name], common) for (name, _), got in zip(budgets, taken, strict=True)]
            return own, common if common > EARLY_SECONDS else 0.0

        return await self._writer.run(take_turns)

    async def hold(self, name: str, seconds: float) -> None:
        def extend(db: sqlite3.Connection) -> None:
            clock = time.time()
            wait = max(_waits(db, clock).get(name, 0), seconds + EARLY_SECONDS)
            db.executemany(_SET_BUDGET, [(name, clock + wait), (LAST_WRITE, clock)])

        await self._writer.run(extend)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()


def _waits(db: sqlite3.Connection, clock: float, shared: Budget | None = None) -> dict[str, float]:
    """For each budget that is not free. Spent rows go with every turn taken, so there are few."""
    free_at: dict[str, float] = dict(db.execute("SELECT name, free_at FROM budgets"))
    last_turn = free_at.get(shared.name, 0) - shared.interval - EARLY_SECONDS if shared else 0
    written = free_at.pop(LAST_WRITE, last_turn)
    if written > clock:
        db.execute("UPDATE budgets SET free_at = free_at - ?", (written - clock,))
        db.execute(_SET_BUDGET, (LAST_WRITE, clock))
    since = max(clock, written)
    return {name: free - since for name, free in free_at.items() if free > since}


def _take_turn(waits: dict[str, float], budget: Budget, shared: Budget) -> bool:
    if max(waits[budget.name], waits[shared.name]) > EARLY_SECONDS:
        return False
    waits[budget.name] += budget.interval
    waits[shared.name] += shared.interval
    return True
