"""Which handler takes which command, and which kind of button."""

from collections.abc import Awaitable, Callable

from bot.telegram.handlers import reach, records, seating, table_buttons
from bot.telegram.request import Answer, Request

COMMANDS: dict[str, Callable[[Request], Awaitable[None]]] = {
    "start": seating.start,
    "new": seating.new,
    "join": seating.join,
    "leave": seating.leave,
    "addbot": seating.addbot,
    "go": seating.go,
    "pause": seating.pause,
    "stop": seating.stop,
    "hand": reach.hand,
    "table": reach.table,
    "language": reach.language,
    "pulka": records.pulka,
    "export": records.export,
    "rules": records.rules,
    "stats": records.stats_,
    "forget": records.forget,
    "help": records.help_,
}

# By the part of the callback data before its first colon.
BUTTONS: dict[str, Callable[[Request], Awaitable[Answer | None]]] = {
    "t": table_buttons.pressed,
    "n": seating.new,
    "l": reach.language_pressed,
    "h": records.history_pressed,
}

# Anything written in a private chat that is not a known command.
PRIVATE_TEXT: Callable[[Request], Awaitable[None]] = records.help_
