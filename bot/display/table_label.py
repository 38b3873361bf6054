"""Telling apart the tables of one chat."""

from bot.display.i18n import _


def table_label(number: int) -> str:
    return _("Table {number}").format(number=number)


def labelled(number: int | None, text: str) -> str:
    """A lone table has no number, and needs no label."""
    return f"{table_label(number)} · {text}" if number else text
