"""How a command reads its input and says that it is bad."""

import codecs
import sys
from pathlib import Path
from typing import NoReturn


def fail(cause: object) -> NoReturn:
    print(f"preferans: {cause}", file=sys.stderr)
    raise SystemExit(2)


def read_text(file: str, limit: int) -> str:
    """The text of a file, or of standard input for `-`, however an editor on Windows or elsewhere saved it."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}")
    if len(data) > limit:
        fail(f"{file} is over the limit of {limit:,} bytes")
    try:
        return data.decode("utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        fail(f"{file} is not UTF-8 text (see byte {error.start}): save it as UTF-8")
