"""A drawing surface with smooth edges, measured in the finished picture's pixels."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

from bot.display.pictures.lettering import DIRECTION, SUPERSAMPLING, Style

WIDTH = 1080
"""Of every picture: three times a small phone's, so that no letter should be much under 24."""

Point = tuple[float, float]
Box = tuple[float, float, float, float]


def blend(colour: str, ground: str, share: float) -> str:
    """`share` of the colour over the ground."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(ground), strict=True)
    return "#" + "".join(f"{round(over * share + under * (1 - share)):02x}" for over, under in pairs)


def _scaled(points: Iterable[Point]) -> list[tuple[int, int]]:
    return [(round(x * SUPERSAMPLING), round(y * SUPERSAMPLING)) for x, y in points]


class Canvas:
    def __init__(self, width: int, height: int, ground: str) -> None:
        self._image = Image.new("RGB", (width * SUPERSAMPLING, height * SUPERSAMPLING), ground)
        self._draw = ImageDraw.Draw(self._image)

    def line(self, points: Iterable[Point], colour: str, width: float) -> None:
        self._draw.line(_scaled(points), colour, round(width * SUPERSAMPLING), joint="curve")

    def polygon(self, points: Iterable[Point], fill: str) -> None:
        self._draw.polygon(_scaled(points), fill)

    def box(self, box: Box, radius: float, fill: str | None, outline: str | None = None, width: float = 0) -> None:
        corners = _scaled([box[:2], box[2:]])
        self._draw.rounded_rectangle(corners, radius * SUPERSAMPLING, fill, outline, round(width * SUPERSAMPLING))

    def circle(self, centre: Point, radius: float, fill: str, outline: str | None = None, width: float = 0) -> None:
        self._draw.circle(_scaled([centre])[0], radius * SUPERSAMPLING, fill, outline, round(width * SUPERSAMPLING))

    def text(self, at: Point, text: str, style: Style, colour: str, anchor: str = "ls") -> None:
        """The anchor is Pillow's: left, middle or right, then `s` for the baseline or `m` for the middle."""
        self._draw.text(_scaled([at])[0], text, colour, style.font, anchor, direction=DIRECTION)

    def squeezed_text(self, middle: Point, text: str, style: Style, colour: str, room: float) -> None:
        """Centred on a baseline, and narrowed to fit at its full height, as the 10 is on real cards."""
        width, height = style.width(text), style.size * SUPERSAMPLING
        if width <= room:
            self.text(middle, text, style, colour, "ms")
            return
        mask = Image.new("L", (round(width * SUPERSAMPLING), 2 * height))
        ImageDraw.Draw(mask).text((0, height), text, 255, style.font, "ls", direction=DIRECTION)
        mask = mask.resize((round(room * SUPERSAMPLING), mask.height))
        x, y = _scaled([middle])[0]
        self._image.paste(colour, (x - mask.width // 2, y - height), mask)

    def paste(self, other: "Canvas", centre: Point, degrees: int = 0) -> None:
        turned = other._image.rotate(degrees, expand=True)
        x, y = _scaled([centre])[0]
        self._image.paste(turned, (x - turned.width // 2, y - turned.height // 2))

    def png(self) -> bytes:
        file = BytesIO()
        # Telegram compresses a photo anew, so time spent on a smaller file would be wasted.
        self._image.reduce(SUPERSAMPLING).save(file, "PNG", compress_level=3)
        return file.getvalue()
