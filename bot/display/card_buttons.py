"""A hand as buttons, a row a suit: for playing a card, and for marking a discard. Tables and problems share them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, TypeVar

from bot.display import terms
from bot.display.i18n import _
from bot.tables.refusals import Why, require
from engine.cards import SUITS, Card, Cards
from engine.moves import Move

NOTHING = "nothing"
Button = TypeVar("Button")
Style = Literal["primary", "success", "danger"]
MakeButton = Callable[[str, str, Style | None], Button]  # from a label, an action and a style


def play_rows(
    dealt: Cards,
    held: Cards,
    legal: Collection[Card],
    button: MakeButton[Button],
    best: Collection[Card] = (),
    every_suit: bool = False,
) -> list[Sequence[Button]]:
    """Cards keep their places: one that is gone leaves a dot. Where hands take turns, so does `every_suit`."""

    def card_button(card: Card) -> Button:
        if card not in held:
            return button("·", NOTHING, None)
        if card not in legal:
            return button(terms.card_name(card), f"why {card}", None)
        return button(terms.card_name(card), str(Move.play(card)), "success" if card in best else "primary")

    rows = zip(terms.SIGNS, _by_suit(dealt, card_button), strict=True)
    return [row or [button(f"{sign} —", NOTHING, None)] for sign, row in rows if row or every_suit]


def discard_rows(
    hand: Cards, marks: Cards, button: MakeButton[Button], best: Collection[Card] = ()
) -> list[Sequence[Button]]:
    def card_button(card: Card) -> Button:
        if card in marks:
            return button(f"✕ {terms.card_name(card)}", f"unpick {card}", "danger")
        return button(terms.card_name(card), f"pick {card}", "success" if card in best else "primary")

    if len(marks) == 2:
        label = _("Discard {cards}").format(cards=terms.card_names(marks))
        confirm = button(label, str(Move.discard(*marks)), "success")
    else:
        # Holds the row's place, so that the cards do not move under a finger.
        confirm = button(_("Mark two cards"), NOTHING, None)
    return [*filter(None, _by_suit(hand, card_button)), [confirm]]


def marked(marks: Sequence[str], hand: Collection[Card], card: Card, mark: bool) -> list[str]:
    """The marks after a press on a card. A third replaces the first, and a doubled press is stale."""
    require(card in hand and (str(card) in marks) != mark, Why.STALE)
    return [*marks[-1:], str(card)] if mark else [other for other in marks if other != str(card)]


def _by_suit(cards: Iterable[Card], button: Callable[[Card], Button]) -> list[Sequence[Button]]:
    ordered = sorted(cards, reverse=True)
    return [[button(card) for card in ordered if card >> 3 == suit] for suit in SUITS]
