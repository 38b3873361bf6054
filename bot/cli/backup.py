"""`preferans backup`."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from bot.cli.failure import fail
from bot.settings import Settings, SettingsError, load_settings
from bot.store.backups import BackupError, write_backup
from bot.store.base import StoreUnavailableError
from bot.store.opening import describe_store, open_store


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to write it; - for standard output.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy everything stored into one file. The bot may keep running."""
    try:
        settings = load_settings()
        with _standard_output() if file == "-" else _whole_or_not_at_all(file, overwrite) as stream:
            count = asyncio.run(_copy(settings, stream))
    except (SettingsError, StoreUnavailableError, BackupError) as error:
        fail(error)
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")
    print(f"Documents saved from {describe_store(settings.redis_url, settings.data_dir)}: {count}", file=sys.stderr)


async def _copy(settings: Settings, stream: IO[bytes]) -> int:
    store = await open_store(settings.redis_url, settings.data_dir, writing=False)
    try:
        return await write_backup(store, stream)
    finally:
        await store.close()


def _standard_output() -> IO[bytes]:
    """A stream of its own, so that a full disk or a closed pipe is reported here, and not as Python exits."""
    return open(sys.stdout.fileno(), "wb", closefd=False)


@contextmanager
def _whole_or_not_at_all(file: str, overwrite: bool) -> Iterator[IO[bytes]]:
    path = Path(os.path.realpath(file))
    if path.exists() and not path.is_file():
        fail(f"{file} is not a regular file: name one, or - for standard output")
    if path.exists() and path.stat().st_size and not overwrite:
        fail(f"{file} exists: choose another name, or add --overwrite")
    # Only its owner can read a temporary file, as befits one with everyone's cards.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".preferans-", suffix=".part")
    try:
        with open(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
