"""How the paper is ruled: from the centre outwards, each player has a mountain, a pool and a row of whists."""

from itertools import pairwise
from typing import NamedTuple

from bot.display.pictures.canvas import Box, Point

Polygon = tuple[Point, ...]

# How far the mountain and the pool reach, from the centre (0) to the edge (1), by the number of players.
_REACHES = {2: (0.46, 0.73), 3: (0.47, 0.69), 4: (0.47, 0.69)}


class Fields(NamedTuple):
    outline: Polygon
    mountain: Polygon
    pool: Polygon
    whists: tuple[Polygon, ...]
    """From the left-hand neighbour's side to the right-hand neighbour's."""


class _Border(NamedTuple):
    """A line that the mountain's, the pool's and the whists' edges end on."""

    inner: Point
    outer: Point

    def at(self, reach: float) -> Point:
        return _between(self.inner, self.outer, reach)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def rule(box: Box, seats: int) -> tuple[Point, list[Fields]]:
    """The centre, and each seat's fields, clockwise from the bottom."""
    left, top, right, bottom = box
    x, y = centre = (left + right) / 2, top + (bottom - top) * (0.44 if seats == 3 else 0.5)
    corners = (left, bottom), (left, top), (right, top), (right, bottom)
    south_west, north_west, north_east, south_east = (_Border(centre, corner) for corner in corners)
    if seats == 2:
        sides = [
            (_Border((left, y), (left, bottom)), _Border((right, y), (right, bottom))),
            (_Border((right, y), (right, top)), _Border((left, y), (left, top))),
        ]
    elif seats == 3:
        sides = [
            (south_west, south_east),
            (_Border((x, top), (left, top)), south_west),
            (south_east, _Border((x, top), (right, top))),
        ]
    else:
        sides = [(south_west, south_east), (north_west, south_west), (north_east, north_west), (south_east, north_east)]
    return centre, [_fields(first, last, seats - 1, *_REACHES[seats]) for first, last in sides]


def _fields(first: _Border, last: _Border, opponents: int, mountain: float, pool: float) -> Fields:
    def band(inner: float, outer: float) -> Polygon:
        return first.at(inner), first.at(outer), last.at(outer), last.at(inner)

    # Whists are parted at right angles to the edge, into cells of equal area.
    middle = (pool + 1) / 2
    cuts = [(first.at(pool), first.outer)]
    for number in range(1, opponents):
        x, y = _between(first.at(middle), last.at(middle), number / opponents)
        if first.outer[1] == last.outer[1]:
            cuts.append(((x, first.at(pool)[1]), (x, first.outer[1])))
        else:
            cuts.append(((first.at(pool)[0], y), (first.outer[0], y)))
    cuts.append((last.at(pool), last.outer))
    whists = tuple((*one, *reversed(other)) for one, other in pairwise(cuts))
    return Fields(band(0, 1), band(0, mountain), band(mountain, pool), whists)


def edges(polygon: Polygon) -> list[tuple[Point, Point]]:
    return list(pairwise((*polygon, polygon[0])))


def span_at(polygon: Polygon, y: float) -> tuple[float, float]:
    """Where a level line enters and leaves a convex polygon that it crosses."""
    crossings = [
        _between(start, end, (y - start[1]) / (end[1] - start[1]))[0]
        for start, end in edges(polygon)
        if min(start[1], end[1]) <= y < max(start[1], end[1])
    ]
    return min(crossings), max(crossings)
