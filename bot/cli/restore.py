"""`preferans restore`."""

import asyncio
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated

import typer

from bot.cli.failure import fail, input_name, refuse_archive
from bot.settings import Settings, SettingsError, load_settings
from bot.store.backups import BackupError, ConflictError, Restored, copy_backup, restore_backup
from bot.store.base import StoreUnavailableError
from bot.store.opening import describe_store, open_store


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup; - for standard input.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace stored documents that differ.")] = False,
) -> None:
    """Put a backup's documents into the store."""
    name = input_name(file)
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
    with open(sys.stdin.fileno() if file == "-" else file, "rb") as source:
        refuse_archive(input_name(file), source.peek())
        if source.seekable():
            yield source
        else:
            with tempfile.TemporaryFile() as copy:
                copy_backup(source, copy)
                yield copy
