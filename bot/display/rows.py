"""Laying out buttons, for either front end."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def in_rows(buttons: Sequence[T], width: int) -> list[list[T]]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]
