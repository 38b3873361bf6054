"""Which handler takes which command, and which kind of button."""

from collections.abc import Awaitable, Callable

from bot.telegram.handlers import problems, reach, records, review, seating, table_buttons
from bot.telegram.request import Answer, Request

COMMANDS: dict[str, Callable[[Request], Awaitable[None]]] = {
    "start": review.or_else(seating.start),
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
    "solve": problems.solve,
    "puzzle": problems.puzzle,
    "help": records.help_,
}

# By the part of the callback data before its first colon.
BUTTONS: dict[str, Callable[[Request], Awaitable[Answer | None]]] = {
    "t": table_buttons.pressed,
    "n": seating.new,
    "l": reach.language_pressed,
    "h": records.history_pressed,
    "s": problems.answer_pressed,
    "p": problems.pressed,
    "r": review.pressed,
}

# Anything written in a private chat that is not a known command.
PRIVATE_TEXT: Callable[[Request], Awaitable[None]] = problems.pasted
