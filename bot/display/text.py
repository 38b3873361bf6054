"""Putting words together."""

from collections.abc import Iterable


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(parts: Iterable[str | None]) -> str:
    return "\n\n".join(filter(None, parts))


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which Telegram counts."""
    return len(text.encode("utf-16-le", "replace")) // 2
