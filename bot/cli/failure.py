"""How a command reads its input and says that it is bad."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

_PIECE = 1 << 20
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9", b"7z\xbc\xaf", b"Rar!\x1a")


def fail(cause: object) -> NoReturn:
    print(f"preferans: {cause}", file=sys.stderr)
    raise SystemExit(2)


def refuse_archive(file: str, start: bytes) -> None:
    if start.startswith(_ARCHIVES):
        fail(f"{file} is compressed: unpack it first")


def input_name(file: str) -> str:
    return "standard input" if file == "-" else file


def read_text(file: str, limit: int) -> str:
    """The text of a file, or of standard input for `-`."""
    return "".join(decoded(file, read_bytes(file, limit)))


def read_bytes(file: str, limit: int) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        fail(f"cannot read {input_name(file)}: {error.strerror}")
    refuse_archive(input_name(file), data)
    if len(data) > limit:
        fail(f"{input_name(file)} is over the limit of {limit:,} bytes")
    return data


def decoded(file: str, data: bytes) -> Iterator[str]:
    """However an editor on Windows or elsewhere saved it. In pieces, since one emoji makes a text four times as big."""
    encoding = "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), _PIECE):
        end = min(start + _PIECE, len(data))
        try:
            yield decoder.decode(data[start:end], final=end == len(data))
        except UnicodeDecodeError as error:
            at = end - len(error.object) + error.start
            fail(f"{input_name(file)} is not UTF-8 text (see byte {at}): save it as UTF-8")
