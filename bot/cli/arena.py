"""`preferans arena`: one computer level against another."""

import json
import signal
from functools import partial
from itertools import chain
from multiprocessing import Pool
from time import process_time
from typing import Annotated, cast, get_args

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.failure import fail
from engine.players import LEVELS, Level, choose
from engine.players.arena import Arena, DuelResult, runs
from engine.rules import Convention, Rules

_MAX_DEALS = 1_000_000
_CONVENTIONS = get_args(Convention)


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=f"The level that is measured: {', '.join(LEVELS)}.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The level that it plays against.")],
    deals: Annotated[int, typer.Option(min=1, max=_MAX_DEALS, metavar="N", help="How many deals.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same deals and moves.")] = 0,
    convention: Annotated[str, typer.Option(metavar="C", help=f"The rules: {', '.join(_CONVENTIONS)}.")] = "sochi",
    players: Annotated[int, typer.Option(min=2, max=4, metavar="N", help="How many sit at the table.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play computer level A against level B on duplicate deals."""
    challenger, field = _level(a), _level(b)
    if convention.lower() not in _CONVENTIONS:
        fail(f"{convention[:40]!r} is not a convention: choose from {', '.join(_CONVENTIONS)}")
    rules = Rules(convention=cast(Convention, convention.lower()))
    match = Arena(partial(choose, challenger), partial(choose, field), seed, process_time, rules, players)
    # Ctrl-C is for this process alone, which then ends the workers.
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        duels = chain.from_iterable(pool.imap(match.run, runs(deals)))
        standing = DuelResult.of(
            list(track(duels, f"{challenger} against {field}", deals, console=Console(stderr=True)))
        )
    if as_json:
        move_ms = {"median": round(standing.median_ms, 3), "p95": round(standing.p95_ms, 3)}
        figures = {"deals": deals, "whists_per_deal": standing.whists_per_deal, "ci95": standing.ci95}
        print(json.dumps(figures | {"move_ms": move_ms}))
    else:
        interval = "" if standing.ci95 is None else f" ± {standing.ci95:.2f} (95%, {deals:,} deals)"
        print(f"{challenger} against {field}: {standing.whists_per_deal:+.2f} whists a deal{interval}")
        print(f"{challenger}'s time a move: median {standing.median_ms:.1f} ms, p95 {standing.p95_ms:.1f} ms")


def _level(name: str) -> Level:
    if name.lower() not in LEVELS:
        fail(f"{name[:40]!r} is not a level: choose from {', '.join(LEVELS)}")
    return cast(Level, name.lower())
