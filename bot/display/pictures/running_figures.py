"""Writes a column into a field of any convex shape: 2. 6. 10. **14**, with the oldest left out if they must be."""

import math
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from bot.display.pictures.canvas import Canvas, Point
from bot.display.pictures.lettering import Style
from bot.display.pictures.ruling import Polygon, span_at
from bot.display.pictures.sheet import INK, PENCIL, Column, write_figure

MOST_FIGURES = 12
"""More would fit into some fields, but would bury the last figure, which is what a player looks for."""

_LABEL, _EARLIER, _LAST = Style(24, bold=True), Style(28), Style(46, bold=True)
_ROW, _GAP, _PADDING = 42, 7, 8
_BAND_WIDTH = 800  # In a field this wide, a column reads best as one line.


class Hole(NamedTuple):
    """The circle with the target, which figures keep clear of."""

    centre: Point
    radius: float


class _Row(NamedTuple):
    baseline: float
    middle: float
    room: float


class _Word(NamedTuple):
    text: str
    style: Style
    colour: str
    width: float


_Lines = list[tuple[_Row, list[_Word]]]


def _word(text: str, style: Style, colour: str) -> _Word:
    return _Word(text, style, colour, style.width(text))


def write_column(canvas: Canvas, field: Polygon, hole: Hole, label: str, label_ink: str, column: Column) -> None:
    rows = _rows(field, hole)
    # The label and the last figure are made to fit the roomiest two rows in succession, so they always find a place.
    room = max(min(upper.room, lower.room) for upper, lower in pairwise(rows))
    heading = _word(_LABEL.clip(label, min(room, 300)), _LABEL, label_ink)
    total = write_figure(column[-1] if column else 0)
    last = _word(total, _LAST.shrunk(total, room * 0.96, 1), INK if column else PENCIL)
    earlier = [_word(f"{write_figure(figure)}.", _EARLIER, PENCIL) for figure in column[-MOST_FIGURES:-1]]
    ellipsis = _word("…", _EARLIER, PENCIL)

    last_alone = room < _BAND_WIDTH and sum(row.room > 0 for row in rows) > 2

    def arrangements(left_out: int) -> list[_Lines]:
        shown = earlier[left_out:]
        words = [ellipsis, *shown] if shown and len(shown) < len(column) - 1 else shown
        paragraphs = [[heading], words, [last]] if last_alone else [[heading], [*words, last]]
        return [lines for start in range(len(rows)) if (lines := _arrange(paragraphs, rows[start:]))]

    left_out = bisect_left(range(len(earlier)), True, key=lambda count: bool(arrangements(count)))
    level = sum(row.baseline * row.room for row in rows) / sum(row.room for row in rows)
    lines = min(arrangements(left_out), key=lambda lines: abs(lines[0][0].baseline + lines[-1][0].baseline - 2 * level))
    # The lines share one axis, as far as slanting edges let them.
    slack = [(row.middle, (row.room - _width(words)) / 2) for row, words in lines]
    axis = (max(middle - play for middle, play in slack) + min(middle + play for middle, play in slack)) / 2
    for (row, words), (middle, play) in zip(lines, slack, strict=True):
        x = min(max(axis, middle - play), middle + play) - _width(words) / 2
        for word in words:
            canvas.text((x, row.baseline), word.text, word.style, word.colour)
            x += word.width + _GAP


def _width(words: list[_Word]) -> float:
    return sum(word.width + _GAP for word in words) - _GAP


def _arrange(paragraphs: list[list[_Word]], rows: list[_Row]) -> _Lines | None:
    """Fills the rows from the first and skips none, if all the words fit so."""
    lines: _Lines = []
    for paragraph in paragraphs:
        line: list[_Word] = []
        for word in paragraph:
            if line and _width([*line, word]) <= lines[-1][0].room:
                line.append(word)
            elif len(lines) < len(rows) and word.width <= rows[len(lines)].room:
                line = [word]
                lines.append((rows[len(lines)], line))
            else:
                return None
    return lines


def _rows(field: Polygon, hole: Hole) -> list[_Row]:
    top, bottom = min(y for _, y in field), max(y for _, y in field)
    count = int((bottom - top - _PADDING) // _ROW)
    first = (top + bottom - count * _ROW) / 2
    rows = []
    for number in range(count):
        baseline = first + number * _ROW + 33
        head = baseline - 32
        lefts, rights = zip(span_at(field, head), span_at(field, baseline), strict=True)
        left, right = max(lefts), min(rights)
        x, y = hole.centre
        distance = max(head - y, y - baseline, 0)
        if distance < hole.radius:
            half = math.sqrt(hole.radius**2 - distance**2)
            # A row that the circle cuts in two is left with no room at all.
            left, right = (max(left, x + half) if right > x else left), (min(right, x - half) if left < x else right)
        rows.append(_Row(baseline, (left + right) / 2, max(0, right - left - 2 * _PADDING)))
    return rows
