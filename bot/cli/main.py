"""The `preferans` command."""

import sys
from importlib import import_module

import typer

COMMANDS = ("run", "check", "demo", "score", "solve", "arena", "backup", "restore")


def main() -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Preferans with friends in Telegram.")(lambda: None)
    # Loading only the command asked for spares `score` and `solve` the second that the bot's libraries take.
    for name in [word for word in sys.argv[1:2] if word in COMMANDS] or COMMANDS:
        app.command(name)(getattr(import_module(f"bot.cli.{name}"), name))
    app()
