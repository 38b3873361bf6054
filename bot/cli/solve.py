"""`preferans solve`."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import Annotated, Literal

import typer
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.cli.failure import decoded, fail, read_bytes
from bot.display.i18n import speaking
from bot.display.problem_answer import answer_text
from bot.display.problem_faults import fault_text
from bot.display.problems import naming_seats
from engine import problems, solver
from engine.cards import SUITS, parse_cards
from engine.errors import NotationError
from engine.problems.reading import LONGEST_TEXT

LIMIT_BYTES = 64 * 2**20
LONGEST_LINE = 1_000_000
_NOT_BLANK = re.compile(r"\S.*")
TRUMPS = {suit.letter: suit for suit in SUITS}
# Data frames write whole numbers as 1.0.
Seat = Annotated[float, Field(ge=0, le=2, multiple_of=1)]


class PositionLine(BaseModel):
    model_config = ConfigDict(strict=True)

    hands: list[str] = Field(min_length=3, max_length=3)
    declarer: Seat
    leader: Seat
    trump: Literal["s", "c", "d", "h"] | None = None
    misere: bool = False

    def position(self) -> solver.Position:
        first, second, third = map(parse_cards, self.hands)
        trump = TRUMPS[self.trump] if self.trump else None
        position = solver.Position((first, second, third), int(self.declarer), int(self.leader), trump, self.misere)
        if not position.tricks_left:
            raise solver.PositionError("the hands are empty")
        return position


def solve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A problem as people write it; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Read and write JSON, one position a line.")] = False,
) -> None:
    """Solve open-card problems."""
    data = read_bytes(file, LIMIT_BYTES)
    if not solver.COMPILED:
        print(f"preferans: {solver.SLOW_PATH_NOTICE}", file=sys.stderr)
    if as_json:
        _solve_lines(file, data)
        return
    text = next(decoded(file, data), "")  # a longer text than its first piece is far too long for a problem
    if text.lstrip().startswith('{"'):
        fail(f"{file} looks like JSON: add --json")
    _solve_problem(text)


def _solve_problem(text: str) -> None:
    with speaking(problems.language_of(text[:LONGEST_TEXT])):
        try:
            problem = problems.read_problem(text)
        except problems.ProblemError as error:
            fail(fault_text(error))
        with naming_seats(problem.points):
            # As bytes, since a console's own encoding may have no suit signs.
            typer.echo(answer_text(problems.answer(problem)).encode())


def _read_position(number: int, line: str) -> solver.Position:
    try:
        return PositionLine.model_validate_json(line).position()
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            fail(f"line {number} is not JSON ({fault['msg']}): write each position as one object on one line")
        fail(f"line {number}: {'.'.join(map(str, fault['loc'])) or 'the position'}: {fault['msg']}")
    except (NotationError, solver.PositionError) as error:
        fail(f"line {number}: {error}")


def _lines(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A run of blank ones is passed over in one step."""
    line_ends, number, rest = IncrementalNewlineDecoder(None, translate=True), 1, ""
    for piece in chain(pieces, ["\n"]):
        text, newline, rest = (rest + line_ends.decode(piece)).rpartition("\n")
        at = 0
        for line in _NOT_BLANK.finditer(text):
            number, at = number + text.count("\n", at, line.start()), line.start()
            yield number, _short(number, line[0])
        number += text.count("\n", at) + len(newline)
        _short(number, rest)


def _short(number: int, line: str) -> str:
    if len(line) > LONGEST_LINE:
        fail(f"line {number} is over the limit of {LONGEST_LINE:,} characters: write one position a line")
    return line


def _solve_lines(file: str, data: bytes) -> None:
    def positions() -> Iterator[solver.Position]:
        return (_read_position(number, line) for number, line in _lines(decoded(file, data)))

    # Every line is checked before the first answer, so a bad file gives none. Reading twice spares keeping them all.
    if not sum(1 for _position in positions()):
        fail("there are no positions to solve")
    for position in positions():
        start = time.perf_counter()
        tricks = solver.solve(position)
        print(json.dumps({"tricks": tricks, "ms": round((time.perf_counter() - start) * 1000, 4)}))
