"""A dialog's screen as a panel."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

from bot.dialogs.frame import Choice, Screen
from bot.display.pictures import LayoutPicture
from bot.miniapp.screens.parts import Json, bare, block, choice_control, panel, plain, plain_lines
from bot.miniapp.screens.score import paper_sheet
from engine.cards import Card

_HEADING = re.compile(r"<b>[^<]*</b>")


def dialog_panel(address: str, screen: Screen) -> Json:
    on_cards = [row for row in screen.rows if screen.in_layout and _holds_cards(row)]
    blocks = [_paragraph(text) for text in screen.text.split("\n\n")]
    blocks += (
        block(map(choice_control, row), layout="cards" if any(each.card is not None for each in row) else "even")
        for row in screen.rows
        if row not in on_cards
    )
    if typed := screen.typed:
        blocks.append(block(field={"label": typed.label, "value": "", "numeric": False, "do": f"study:{typed.do}"}))
    if screen.footnote:
        blocks.append(_paragraph(screen.footnote))
    taps = {each.card: each for row in on_cards for each in row if each.card is not None}
    return panel(
        address,
        bare(screen.title),
        blocks,
        dialog=True,
        layout=screen.layout and _layout(screen.layout, taps),
        sheet=screen.pulka and paper_sheet(*screen.pulka),
        picture=screen.picture and b64encode(screen.picture).decode(),
        file=screen.file and _file(*screen.file),
    )


def _file(name: str, content: bytes) -> Json:
    return {"name": name, "url": f"data:application/octet-stream;base64,{b64encode(content).decode()}"}


def _holds_cards(row: Sequence[Choice]) -> bool:
    return all(each.card is not None or not (each.go or each.do or each.url) for each in row)


def _paragraph(text: str) -> Json:
    first, _newline, rest = text.partition("\n")
    if _HEADING.fullmatch(first):
        return block(title=plain(first), lines=plain_lines(rest))
    return block(lines=plain_lines(text))


def _layout(layout: LayoutPicture, taps: dict[Card, Choice]) -> Json:
    def written(cards: Iterable[Card]) -> list[str]:
        return [str(card) for card in cards]

    return {
        "hands": [
            {"name": hand.name, "note": bare(hand.note), "cards": written(hand.cards), "faceDown": hand.face_down}
            for hand in layout.hands
        ],
        "piles": [
            {"label": pile.label, "cards": written(pile.cards)}
            for pile in (layout.talon, layout.discard)
            if pile and pile.cards
        ],
        "trick": [(hand, str(card)) for hand, card in layout.trick],
        "turn": layout.turn,
        "marked": written(sorted(layout.highlighted)),
        "taps": {str(card): choice_control(choice) for card, choice in taps.items()},
    }
