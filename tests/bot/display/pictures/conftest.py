from typing import NamedTuple

import pytest

from bot.display.pictures.canvas import Canvas
from bot.display.pictures.lettering import SUPERSAMPLING, Style


class Written(NamedTuple):
    text: str
    style: Style
    box: tuple
    canvas: Canvas


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that is drawn, with the box that its ink takes."""
    pieces, draw = [], Canvas.text

    def record(canvas, at, text, style, colour, anchor="ls"):
        if text:
            edges = style.font.getbbox(text, anchor=anchor)
            box = tuple(edge / SUPERSAMPLING + origin for edge, origin in zip(edges, at * 2, strict=True))
            pieces.append(Written(text, style, box, canvas))
        draw(canvas, at, text, style, colour, anchor)

    monkeypatch.setattr(Canvas, "text", record)
    return pieces
