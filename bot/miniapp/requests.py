"""What the page may send."""

import json
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

MAX_BYTES = 8 * 1024
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.-]{1,64}$")]


class _Request(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, hide_input_in_errors=True)


class Hello(_Request):
    type: Literal["hello"]
    init_data: str = Field(alias="initData")
    table: str | None = None


class Do(_Request):
    type: Literal["do"]
    id: Name
    table: Name | None = None
    do: str = Field(max_length=1100)


class Speak(_Request):
    type: Literal["say"]
    id: Name
    table: Name
    text: str


class Open(_Request):
    type: Literal["open"]
    panel: str | None = Field(max_length=64)


class GoTo(_Request):
    type: Literal["table"]
    table: Name


class Visible(_Request):
    type: Literal["visible"]
    visible: bool


class Ping(_Request):
    type: Literal["ping"]


class Garbled(_Request):
    """A command that cannot be read. It must be answered, or the page would send it again for ever."""

    type: Literal["do", "say"]
    id: Name


_Readable = Hello | Do | Speak | Open | GoTo | Visible | Ping
PageRequest = _Readable | Garbled
_READER: TypeAdapter[_Readable] = TypeAdapter(Annotated[_Readable, Field(discriminator="type")])


def read_request(text: str) -> PageRequest | None:
    """None for what no page of ours would send."""
    with suppress(ValueError):
        return _READER.validate_json(text)
    with suppress(ValueError, RecursionError):
        return Garbled.model_validate(json.loads(text))  # this parser takes half of an emoji
    return None


def is_costly(request: PageRequest | None) -> bool:
    """Whether it may read many documents, or cost a call to Telegram."""
    match request:
        case Open(panel=str(name)):
            return name.split()[:1] in (["pulka"], ["games"], ["why"], ["hint"])
        case Do(do=words):
            return words.startswith(("new:", "prefer:"))
    return isinstance(request, GoTo | Visible)
