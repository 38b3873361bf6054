"""`preferans restore`."""

import asyncio
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from bot.cli.failure import fail
from bot.settings import Settings, SettingsError, load_settings
from bot.store.backups import BackupError, ConflictError, Restored, restore_backup
from bot.store.base import StoreUnavailableError
from bot.store.opening import describe_store, open_store


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup; - for standard input.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace stored documents that differ.")] = False,
) -> None:
    """Put a backup's documents into the store."""
    name = "standard input" if file == "-" else file
    try:
        settings = load_settings()
        with _rereadable(file) as stream:
            added, replaced, unchanged = asyncio.run(_copy(settings, stream, overwrite))
    except (SettingsError, StoreUnavailableError) as error:
        fail(error)
    except BackupError as error:
        fail(f"{name} {error}")
    except ConflictError as error:
        fail(f"{error}. Add --overwrite to replace what differs")
    except OSError as error:
        fail(f"cannot read {name}: {error.strerror}")
    place = describe_store(settings.redis_url, settings.data_dir)
    print(f"Documents restored to {place}: {added} added, {replaced} replaced, {unchanged} unchanged", file=sys.stderr)


async def _copy(settings: Settings, stream: IO[bytes], overwrite: bool) -> Restored:
    store = await open_store(settings.redis_url, settings.data_dir)
    try:
        return await restore_backup(store, stream, overwrite=overwrite)
    finally:
        await store.close()


@contextmanager
def _rereadable(file: str) -> Iterator[IO[bytes]]:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        if source.seekable():
            yield source
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield copy
