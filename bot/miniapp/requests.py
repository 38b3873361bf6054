"""What the page may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

MAX_BYTES = 8 * 1024
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.-]{1,64}$")]


class _Request(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, hide_input_in_errors=True)


class Hello(_Request):
    type: Literal["hello"]
    init_data: str = Field(alias="initData")
    table: str | None = Field(None, max_length=64)


class Do(_Request):
    type: Literal["do"]
    id: Name
    table: Name | None = None
    do: str = Field(max_length=200)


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


PageRequest = Hello | Do | Speak | Open | GoTo | Visible | Ping
_READER: TypeAdapter[PageRequest] = TypeAdapter(Annotated[PageRequest, Field(discriminator="type")])


def read_request(text: str) -> PageRequest:
    """Raises ValueError."""
    return _READER.validate_json(text)
