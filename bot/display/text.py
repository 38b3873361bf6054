"""Putting words together."""

from collections.abc import Iterable


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(parts: Iterable[str | None]) -> str:
    return "\n\n".join(filter(None, parts))
