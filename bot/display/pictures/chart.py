"""Each player's balance, deal by deal or game by game."""

import math
from collections.abc import Sequence
from itertools import count

from bot.display.pictures.canvas import WIDTH, Canvas, Point, blend
from bot.display.pictures.lettering import Style, drawable, shown_names
from bot.display.pictures.sheet import INK, PAPER, PENCIL, SEAT_INKS, Figure, write_figure

HEIGHT = 500
_SCALE, _NAME = Style(26), Style(28, bold=True)
_NAME_ROOM, _NAME_PITCH = 200, 38
_MOST_DOTTED, _MOST_POINTS = 25, 300
_INKS = (*SEAT_INKS, "#c21f4a", "#0e8a9e", "#8a6d00", "#4b5563", "#d955a8", "#5c8f12")
MOST_LINES = len(_INKS)
_LEAGUE_HEIGHT = 760


def draw_league(title: str, names: Sequence[str], labels: Sequence[str], histories: Sequence[Sequence[int]]) -> bytes:
    """A label stands in for a name that the font cannot draw."""
    canvas = Canvas(WIDTH, _LEAGUE_HEIGHT, PAPER)
    draw_chart(canvas, 10, title, shown_names(names, labels), histories, _LEAGUE_HEIGHT - 10)
    return canvas.png()


def draw_chart(
    canvas: Canvas, y: int, title: str, names: Sequence[str], histories: Sequence[Sequence[Figure]], room: int = HEIGHT
) -> None:
    heading = Style(32)
    canvas.text((WIDTH / 2, y + 42), heading.clip(drawable(title), WIDTH - 40), heading, INK, "ms")

    series = [[0.0, *map(float, history)] for history in histories]
    deals = max(map(len, series)) - 1
    lowest, highest = min(-1, *map(min, series)), max(1, *map(max, series))
    step = _round_step((highest - lowest) / 6)
    levels = range(math.floor(lowest / step) * step, math.ceil(highest / step) * step + 1, step)
    names = [_NAME.clip(name, _NAME_ROOM) for name in names]
    left = 34 + max(_SCALE.width(write_figure(level, signed=True)) for level in levels)
    right = WIDTH - 50 - max(map(_NAME.width, names))
    top, bottom = y + 80, y + room - 66

    def place(deal: int, balance: float) -> Point:
        share = (balance - levels[0]) / (levels[-1] - levels[0])
        return left + (right - left) * deal / deals, bottom - (bottom - top) * share

    for level in levels:
        start, end = place(0, level), place(deals, level)
        canvas.line([start, end], blend(PENCIL, PAPER, 0.2 if level else 0.9), 2)
        canvas.text((left - 14, start[1]), write_figure(level, signed=True), _SCALE, PENCIL, "rm")
    every = _round_step(deals / (10 if deals < 1000 else 5))
    for deal in range(every, deals + 1, every):
        canvas.text((place(deal, 0)[0], bottom + 42), str(deal), _SCALE, PENCIL, "ms")

    stride = math.ceil(deals / _MOST_POINTS)
    lines = [[place(at, each[at]) for at in (*range(0, len(each) - 1, stride), len(each) - 1)] for each in series]
    heights = _spread([line[-1][1] for line in lines], bottom)
    for line, ink, name, height in zip(lines, _INKS, names, heights, strict=False):
        canvas.line(line, ink, 5)
        for point in line[1:] if deals <= _MOST_DOTTED else ():
            canvas.circle(point, 6, ink)
        canvas.circle(line[-1], 10, ink)
        canvas.text((right + 24, height), name, _NAME, ink, "lm")


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 … that is not less."""
    return next(step for power in count() for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)


def _spread(heights: list[float], bottom: float) -> list[float]:
    """Moves names apart where their lines end close together."""
    spread, above = list(heights), -math.inf
    order = sorted(range(len(heights)), key=heights.__getitem__)
    for rank, seat in enumerate(order):
        lowest = bottom - (len(order) - 1 - rank) * _NAME_PITCH
        spread[seat] = above = min(max(heights[seat], above + _NAME_PITCH), lowest)
    return spread
