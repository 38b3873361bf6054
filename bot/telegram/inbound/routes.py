"""Which handler takes which command, and which kind of button."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.dialogs.tournament import notices
from bot.telegram import dialog_pages
from bot.telegram.about import handlers as about
from bot.telegram.club import daily, debts, language, paper, preferences, rule_sets, stats, tournament
from bot.telegram.club import handlers as club
from bot.telegram.request import PopUp, Request
from bot.telegram.study import dialogs, group_puzzles, playing, problems, reviews
from bot.telegram.table import hints, live_messages, lookups, opening, presses, seats, slash_commands, workings
from bot.telegram.table.addressee import shared

# Whatever else takes one of a table's commands is listed as a rival in its `shared`.
COMMANDS: dict[str, Callable[[Request], Awaitable[None]]] = {
    "start": about.start,
    "new": opening.new,
    "join": shared(seats.join_typed, tournament.JOIN),
    "leave": shared(slash_commands.leave, tournament.LEAVE),
    "addbot": slash_commands.addbot,
    "go": shared(slash_commands.go, tournament.GO),
    "pause": slash_commands.pause,
    "stop": shared(slash_commands.stop, tournament.STOP, paper.stop),
    "hand": shared(live_messages.hand, tournament.HAND),
    "table": shared(live_messages.table, tournament.TABLE),
    "language": language.language,
    "settings": preferences.settings,
    "hint": hints.hint,
    "pulka": shared(lookups.pulka, tournament.PULKA, paper.pulka),
    "export": shared(lookups.export, tournament.EXPORT, paper.export),
    "rules": rule_sets.rules,
    "stats": stats.stats,
    "season": stats.season,
    "debts": debts.debts,
    "tournament": tournament.tournament,
    "daily": daily.daily,
    "score": paper.score,
    "write": paper.write,
    "undo": paper.undo,
    "forget": club.forget,
    "solve": problems.solve,
    "puzzle": playing.puzzle,
    "learn": partial(dialogs.open_dialog, address="learn"),
    "help": about.help_,
}

# By the part of the callback data before its first colon.
BUTTONS: dict[str, Callable[[Request], Awaitable[PopUp | None]]] = {
    "t": presses.pressed,
    "n": opening.new,
    "nt": opening.answered,
    "g": about.solo_pressed,
    "o": preferences.pressed,
    "l": language.pressed,
    "h": club.pressed,
    "s": problems.answer_pressed,
    "p": playing.pressed,
    "z": group_puzzles.pressed,
    "r": reviews.pressed,
    notices.PRESS: tournament.pressed,
    "w": workings.pressed,
    dialog_pages.GO: dialogs.go_pressed,
    dialog_pages.GO_ANEW: partial(dialogs.go_pressed, anew=True),
    dialog_pages.DO: dialogs.do_pressed,
    dialog_pages.DO_ANEW: partial(dialogs.do_pressed, anew=True),
}

# Anything written in a private chat that is not a known command.
PRIVATE_TEXT: Callable[[Request], Awaitable[None]] = about.private_text

# Text in a group that replies to one of the bot's messages.
GROUP_REPLY: Callable[[Request], Awaitable[None]] = about.group_reply
