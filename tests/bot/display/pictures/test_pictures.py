from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from bot.display.pictures import Pile, PulkaPicture, Sector, draw_final_pulka, draw_layout, draw_pulka, lettering
from bot.display.pictures.card_faces import GOLD, Faces
from bot.display.pictures.lettering import SUPERSAMPLING, shown_names
from bot.display.pictures.sheet import write_figure
from engine.cards import DECK, Card, parse_cards
from tests.bot.display.pictures.samples import layout, sheet

NAMES = ["Анна", "Борис", "Вера", "Глеб"]
ODD_NAMES = ["Ш" * 128, "שלום עולם " * 5, "", "田中 🎉 Z" + "\u0301" * 50]


def assert_tidy(written):
    for piece in written:
        left, top, right, bottom = piece.box
        width, height = (size / SUPERSAMPLING for size in piece.canvas._image.size)
        assert 0 <= left < right <= width and 0 <= top < bottom <= height, piece
    for one, other in combinations(written, 2):
        across = min(one.box[2], other.box[2]) - max(one.box[0], other.box[0])
        down = min(one.box[3], other.box[3]) - max(one.box[1], other.box[1])
        assert one.canvas is not other.canvas or min(across, down) <= 1, (one, other)


@pytest.mark.parametrize(
    ("figure", "text"),
    [(0, "0"), (-4, "−4"), ("1/2", "½"), ("-25/2", "−12½"), ("22/3", "7⅓"), ("6/5", "1,2"), ("-1/100", "0")],
)
def test_figures_have_no_dots_of_their_own(figure, text):
    assert write_figure(Fraction(figure)) == text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ёжик <b>_*[", "Ёжик <b>_*["),
        ("🎉 Анна 👩‍👩‍👧 ❤️", "Анна ❤"),
        ("𝓐𝓷𝓷𝓪", "Anna"),
        ("a\nb\u202e\0c", "a bc"),
        ("X" + "\u0301" * 50, "X\u0301\u0301"),
        *((name, name) for name in ("Ελένη", "ნინო", "Անահիտ", "Nguyễn", "Әлия", "007")),
        ("ᲜᲘᲜᲝ", "ნინო"),
        ("Ⓐⓝⓝⓐ Ｂ", "Anna B"),
        ("Zoe\u0308", "Zoë"),
        ("Anna 田中", "Anna"),
        *((nothing, "Seat") for nothing in ("", " ", "田中太郎", "김민수", "अनिल", "🎉", "(田)", "\u3164", "\ud800")),
        *((scrap, "Seat") for scrap in ("田中太郎 Z", "田中 #12", "🎉 #12", "अनिल1", "A田n中na", "🅰🅽🅽🅰")),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, shown):
    assert shown_names([name], ["Seat"]) == [shown]


def test_no_two_players_look_alike():
    labels = ["1st", "2nd", "3rd", "4th"]
    assert shown_names(["Анна 🌸", "Анна 🔥", "Вера", "Глеб"], labels) == ["1st", "2nd", "Вера", "Глеб"]
    assert shown_names(["田中", "1st", "2nd", "Глеб"], labels) == ["1st", "2nd", "3rd", "Глеб"]


@pytest.mark.parametrize(("shapes", "shown"), [(True, "שלום"), (False, "Seat")])
def test_a_right_to_left_name_is_never_drawn_backwards(monkeypatch, shapes, shown):
    monkeypatch.setattr(lettering, "SHAPES_TEXT", shapes)
    assert shown_names(["שלום"], ["Seat"]) == [shown]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(("names", "deals"), [(NAMES, 0), (NAMES, 1), (NAMES, 15), (ODD_NAMES, 100)])
def test_every_total_is_legible_and_nothing_collides(written, seats, names, deals):
    drawn = sheet(names[:seats], deals)
    picture = Image.open(BytesIO(draw_final_pulka(drawn, "Баланс")))
    assert picture.format == "PNG"
    assert_tidy(written)
    assert min(piece.style.size for piece in written) >= 24
    bold = [piece.text for piece in written if piece.style.bold]
    for seat, sector in enumerate(drawn.sectors):
        for column in (sector.mountain, sector.pool, *sector.whists[:seat], *sector.whists[seat + 1 :]):
            bold.remove(write_figure(column[-1] if column else 0))
        bold.remove(write_figure(sector.balance, signed=True))
    assert ("Баланс" in [piece.text for piece in written]) == (deals > 0)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_absurd_figures_shrink_to_fit(written, seats):
    draw_final_pulka(sheet(NAMES[:seats], 30, scale=-(10**6)), "Баланс")
    assert_tidy(written)


def test_only_the_oldest_figures_are_left_out(written):
    long = Sector("A", "1", tuple(range(101, 200)), (2, 6), ((), ()), 0)
    draw_pulka(PulkaPicture((long, replace(long, mountain=(), pool=())), 20, "гора", "пуля"))
    texts = [piece.text for piece in written]
    mountain = texts[texts.index("гора") + 1 : texts.index("пуля")]
    assert mountain == ["…", *(f"{figure}." for figure in range(188, 199)), "199"]
    assert texts[texts.index("пуля") + 1 :][:2] == ["2.", "6"]


def test_whists_stand_at_the_writers_edge_on_the_side_of_their_opponent(written):
    sectors = [Sector(NAMES[i], "", (), (), tuple((100 + 10 * i + j,) for j in range(4)), 0) for i in range(4)]
    draw_pulka(PulkaPicture(tuple(sectors), 20, "гора", "пуля"))
    centres = {piece.text: (sum(piece.box[::2]) / 2, sum(piece.box[1::2]) / 2) for piece in written}
    (x, y), towards = centres["20"], [(0, 1), (-1, 0), (0, -1), (1, 0)]

    def reach(figure, seat):
        return (centres[figure][0] - x) * towards[seat][0] + (centres[figure][1] - y) * towards[seat][1]

    for writer in range(4):
        for neighbour in ((writer + 1) % 4, (writer - 1) % 4):
            figure = f"1{writer}{neighbour}"
            assert reach(figure, writer) > reach(figure, neighbour) > 100


def test_a_crowded_layout_shows_each_card_once(written, monkeypatch):
    cards, draw = [], Faces.draw
    monkeypatch.setattr(Faces, "draw", lambda faces, card, *place: (cards.append(card), draw(faces, card, *place)))
    crowded = layout(
        west="As Ks Qs Js Ts 9s 8s 7s",
        east="Qh Jh Th 9h Ac",
        south="Qc Jc Tc 9c 7c Ad Kd Qd Jd 9d Ah Kh",
        title="Очень длинный заголовок " * 9,
        talon=Pile("Прикуп", parse_cards("Td 8c")),
        discard=Pile("Снос", parse_cards("7h 8h")),
        trick=tuple(enumerate(parse_cards("8d 7d Kc"))),
        turn=1,
    )
    hands = [replace(hand, name=name, note="вист " * 20) for hand, name in zip(crowded.hands, ODD_NAMES, strict=False)]
    draw_layout(replace(crowded, hands=tuple(hands)))
    assert sorted(cards) == list(DECK)
    assert_tidy(written)


@pytest.mark.parametrize(
    ("marks", "side"),
    [({}, None), ({"turn": 0}, "west"), ({"turn": 1}, "east"), ({"highlighted": {Card.parse("Qs")}}, "east")],
)
def test_gold_marks_the_turn_and_the_highlighted_cards(marks, side):
    picture = Image.open(BytesIO(draw_layout(layout(**marks))))
    middle = picture.width // 2
    for name, left in (("west", 0), ("east", middle)):
        colours = {colour for _, colour in picture.crop((left, 0, left + middle, picture.height)).getcolors(1 << 20)}
        assert (ImageColor.getrgb(GOLD) in colours) == (name == side)


def test_threads_draw_the_same_bytes():
    jobs = [lambda: draw_pulka(sheet(NAMES, 20)), lambda: draw_layout(layout(title="6♦"))] * 2
    alone = [job() for job in jobs[:2]]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda job: job(), jobs)) == alone * 2


def test_what_cannot_be_drawn_is_refused_by_name():
    with pytest.raises(ValueError, match="two to four"):
        sheet(NAMES[:1], 0)
    with pytest.raises(ValueError, match="columns of whists"):
        replace(sheet(NAMES, 0), sectors=sheet(NAMES, 0).sectors[:3])
    with pytest.raises(ValueError, match="0 for West"):
        layout(turn=3)
