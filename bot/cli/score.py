"""`preferans score`."""

import json
import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli.failure import fail, read_text
from engine.errors import RecordError
from engine.records.record import plain_number
from engine.records.replay import Score, score_record
from engine.records.text import MAX_BYTES
from engine.score.portions import cash
from engine.score.sheet import money, payments, whole


def score(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A game record, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the sheet as JSON.")] = False,
) -> None:
    """Print the pulka and the settlement of a game record."""
    try:
        scored = score_record(read_text(file, MAX_BYTES))
    except RecordError as error:
        fail(error)
    for warning in scored.warnings:
        print(f"preferans: warning: {warning}", file=sys.stderr)
    if as_json:
        _print_json(scored)
    else:
        _print_table(scored)


def _print_json(scored: Score) -> None:
    sheet = scored.sheet
    figures = {"pool": sheet.pool, "mountain": sheet.mountain, "whists": sheet.whists}
    results: dict[str, object] = {"result": [float(result) for result in scored.results], "finished": scored.finished}
    if scored.leavers:
        people = zip((*scored.players, *scored.leavers), scored.portions, strict=True)
        results["portions"] = [{"name": name, "seat": own.seat, "result": float(own.exact)} for name, own in people]
    print(json.dumps(figures | results, default=plain_number))


def _print_table(scored: Score) -> None:
    sheet, rules = scored.sheet, scored.rules
    names = [_printable(name) or f"seat {seat}" for seat, name in enumerate(scored.players)]
    state = "finished" if scored.finished else "not finished"
    table = Table("", title=f"{rules.convention.capitalize()} to {rules.target}, {state}", min_width=40)
    for name in names:
        table.add_column(Text(name), justify="right", overflow="fold")
    table.add_row("Pool", *(str(plain_number(points)) for points in sheet.pool))
    table.add_row("Mountain", *(str(plain_number(points)) for points in sheet.mountain))
    for on, name in enumerate(names):
        written = ("" if seat == on else str(plain_number(row[on])) for seat, row in enumerate(sheet.whists))
        table.add_row(Text(f"Whists on {name}"), *written)
    table.add_section()
    table.add_row("Result", *(f"{result:+}" for result in whole(scored.results)), style="bold")
    balances = money(scored.results, rules.stake)
    if rules.stake:
        table.add_row(f"Money at {rules.stake:f} a whist", *(f"{balance:+f}" for balance in balances))
    Console().print(table)
    names += [_printable(name) or "a leaver" for name in scored.leavers]
    own_money = cash(scored.portions, rules.stake)
    for name, portion, amount in zip(names, scored.portions, own_money, strict=True):
        if any(portion.seat == each.seat for each in scored.handed_over):
            print(
                f"{name}'s portion of seat {portion.seat}: {portion.whole:+}"
                + (f", money {amount:+f}" if rules.stake else "")
            )
    for payer, payee, amount in payments(own_money):
        print(f"{names[payer]} pays {names[payee]} {amount:f}")
    if scored.verified_decks:
        print(f"Decks that match their published hashes: {scored.verified_decks}")


def _printable(name: str) -> str:
    """A name must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in name).strip()
