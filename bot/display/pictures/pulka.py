"""The pulka as it is drawn on paper."""

from bot.display.pictures import chart
from bot.display.pictures.canvas import WIDTH, Box, Canvas, blend
from bot.display.pictures.lettering import Style, drawable
from bot.display.pictures.ruling import Fields, edges, rule
from bot.display.pictures.running_figures import Hole, write_column
from bot.display.pictures.sheet import INK, PAPER, PENCIL, SEAT_INKS, PulkaPicture, Sector, write_figure

_MARGIN, _TITLE, _PLATE, _PLATE_GAP = 20, 62, 64, 8
_RULED_HEIGHT = {2: 800, 3: 900, 4: 980}
_TARGET_RADIUS = 54


def draw_pulka(sheet: PulkaPicture) -> bytes:
    canvas = Canvas(WIDTH, _height(sheet), PAPER)
    _draw_sheet(canvas, sheet)
    return canvas.png()


def draw_final_pulka(sheet: PulkaPicture, chart_title: str) -> bytes:
    """The pulka above a chart of each sector's `history`; without one if no deal was finished."""
    if not any(sector.history for sector in sheet.sectors):
        return draw_pulka(sheet)
    canvas = Canvas(WIDTH, _height(sheet) + chart.HEIGHT, PAPER)
    _draw_sheet(canvas, sheet)
    by_seat = zip(sheet.names, (sector.history for sector in sheet.sectors), strict=True)
    names, histories = zip(*(sheet.people or by_seat), strict=True)
    chart.draw_chart(canvas, _height(sheet), chart_title, names, histories)
    return canvas.png()


def _ruled_box(sheet: PulkaPicture) -> Box:
    seats = len(sheet.sectors)
    side = _MARGIN + (_PLATE + _PLATE_GAP if seats == 4 else 0)
    top = _MARGIN + (_TITLE if sheet.title else 0) + _PLATE + _PLATE_GAP
    return side, top, WIDTH - side, top + _RULED_HEIGHT[seats]


def _height(sheet: PulkaPicture) -> int:
    return int(_ruled_box(sheet)[3]) + _PLATE_GAP + _PLATE + _MARGIN


def _draw_sheet(canvas: Canvas, sheet: PulkaPicture) -> None:
    title, room = drawable(sheet.title), WIDTH - 2 * _MARGIN
    style = Style(34).shrunk(title, room, 26)
    canvas.text((WIDTH / 2, _MARGIN + 36), style.clip(title, room), style, INK, "ms")

    box = _ruled_box(sheet)
    centre, sectors = rule(box, len(sheet.sectors))
    for fields, ink in zip(sectors, SEAT_INKS, strict=False):
        _draw_fields(canvas, fields, ink)
    for fields in sectors:
        for edge in edges(fields.outline):
            canvas.line(edge, INK, 3)
    canvas.circle(centre, _TARGET_RADIUS, PAPER, INK, 4)
    target = str(sheet.target)
    canvas.text(centre, target, Style(52, bold=True).shrunk(target, _TARGET_RADIUS * 1.55, 1), INK, "mm")

    hole = Hole(centre, _TARGET_RADIUS + 10)
    for seat, (sector, fields) in enumerate(zip(sheet.sectors, sectors, strict=True)):
        write_column(canvas, fields.mountain, hole, drawable(sheet.mountain_label), PENCIL, sector.mountain)
        write_column(canvas, fields.pool, hole, drawable(sheet.pool_label), PENCIL, sector.pool)
        for step, field in enumerate(fields.whists, 1):
            other = (seat + step) % len(sectors)
            label = f"▸{sheet.names[other]}"
            write_column(canvas, field, hole, label, SEAT_INKS[other], sector.whists[other])
    _draw_plates(canvas, sheet, box)


def _draw_fields(canvas: Canvas, fields: Fields, ink: str) -> None:
    canvas.polygon(fields.outline, blend(ink, "#ffffff", 0.04))
    canvas.polygon(fields.pool, blend(ink, "#ffffff", 0.15))
    for field in (fields.pool, *fields.whists):
        for edge in edges(field):
            canvas.line(edge, blend(ink, PAPER, 0.55), 2)


def _draw_plates(canvas: Canvas, sheet: PulkaPicture, box: Box) -> None:
    """Each name stands at its player's edge of the paper."""
    left, top, right, bottom = box
    x, y, away = WIDTH / 2, (top + bottom) / 2, _PLATE_GAP + _PLATE / 2
    length = int(right - left - _PLATE_GAP) // 2 if len(sheet.sectors) == 3 else 640
    south, north = ((x, bottom + away), 0), ((x, top - away), 0)
    places = {
        2: [south, north],
        3: [south, ((left + length / 2, top - away), 0), ((right - length / 2, top - away), 0)],
        4: [south, ((left - away, y), 90), north, ((right + away, y), -90)],
    }[len(sheet.sectors)]
    for sector, name, ink, (centre, degrees) in zip(sheet.sectors, sheet.names, SEAT_INKS, places, strict=False):
        canvas.paste(_plate(sector, name, ink, length), centre, degrees)


def _plate(sector: Sector, name: str, ink: str, length: int) -> Canvas:
    plate = Canvas(length, _PLATE, PAPER)
    plate.box((0, 0, length - 1, _PLATE - 1), 16, ink)
    balance, figures = write_figure(sector.balance, signed=True), Style(42, bold=True)
    plate.text((length - 22, _PLATE / 2), balance, figures, "#ffffff", "rm")
    room = length - figures.width(balance) - 66
    style = Style(38).shrunk(name, room, 30)
    plate.text((22, _PLATE / 2), style.clip(name, room), style, "#ffffff", "lm")
    return plate
