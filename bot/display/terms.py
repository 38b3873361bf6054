"""Cards, contracts, calls and figures as players say them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import ceil

from bot.display.i18n import _, language, ngettext, pgettext, remembered
from engine.cards import SUITS, Card, Cards
from engine.contracts import Bid, Contract
from engine.moves import Move, Verb

# The red suits ask for their emoji, which is red in any theme; the black ones take the colour of the text.
SIGNS = ("♠", "♣", "♦\ufe0f", "♥\ufe0f")


def ranks() -> tuple[str, ...]:
    return ("7", "8", "9", "10", *_("J Q K A").split())


@remembered
def card_name(card: Card) -> str:
    return ranks()[card.rank] + SIGNS[card.suit]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def hand(cards: Iterable[Card], *, by_lines: bool = False) -> str:
    """By suits, the high cards first; on one line the voids are left out."""
    rows = suit_rows(tuple(cards))
    return "\n".join(rows) if by_lines else "  ".join(row for row in rows if not row.endswith("—")) or "—"


@remembered
def suit_rows(cards: Cards, between: str = " ") -> tuple[str, ...]:
    names, held = ranks(), sorted(cards, reverse=True)
    suits = (between.join(names[card & 7] for card in held if card >> 3 == suit) for suit in SUITS)
    return tuple(f"{sign}{between}{written or '—'}" for sign, written in zip(SIGNS, suits, strict=True))


@remembered
def contract_name(contract: Contract) -> str:
    if contract.misere:
        return _("misère")
    if contract.suitless:
        names = (_("a six"), _("a seven"), _("an eight"), _("a nine"), _("a ten"))
        return names[contract.level - 6]
    return f"{contract.level}{_('NT') if contract.trump is None else SIGNS[contract.trump]}"


def bid_name(bid: Bid) -> str:
    name = contract_name(bid.contract)
    return _("{bid} without talon").format(bid=name) if bid.no_talon else name


def verb_name(verb: str) -> str:
    return {
        "pass": pgettext("call", "pass"),
        "hold": pgettext("call", "hold"),
        "whist": pgettext("call", "whist"),
        "half": pgettext("call", "half-whist"),
    }[verb]


def call_name(call: Move) -> str:
    name = bid_name(call.bid) if call.bid else verb_name(Verb(call.verb))
    return _("{call} in the dark").format(call=name) if call.dark else name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: Fraction | Decimal | float, *, signed: bool = False) -> str:
    if value >= 0 and not signed and value == (whole := int(value)):
        return str(whole)
    exact = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else Decimal(value)
    digits = f"{abs(exact).normalize():f}" if exact == int(exact) else f"{abs(exact):f}"
    sign = "−" if exact < 0 else "+" if signed and exact else ""
    return sign + (digits.replace(".", ",") if language() == "ru" else digits)


@remembered
def tricks(count: int) -> str:
    return ngettext("{count} trick", "{count} tricks", count).format(count=count)


def whists(amount: Fraction | Decimal | int, *, signed: bool = False) -> str:
    written = number(amount, signed=signed)
    return ngettext("{count} whist", "{count} whists", abs(int(amount))).format(count=written)


def duration(seconds: float) -> str:
    """Rounded up, and short enough to need no case ending."""
    hours, minutes = divmod(max(1, ceil(seconds / 60)), 60)
    if hours >= 6:
        days, hours = divmod(hours + bool(minutes), 24)
        parts = [(days, _("{count} d")), (hours, _("{count} h"))]
    else:
        parts = [(hours, _("{count} h")), (minutes, _("{count} min"))]
    return " ".join(unit.format(count=count) for count, unit in parts if count)


def verdict(contract: Contract, taken: int) -> str:
    """«Своя», «своя +1», «без одной», and so on."""
    short = contract.undertricks(taken)
    if contract.misere:
        return _("caught with {tricks}").format(tricks=tricks(short)) if short else pgettext("misère", "made")
    if not short:
        return pgettext("contract", "made") + (f" +{taken - contract.level}" if taken > contract.level else "")
    words = _("one two three four five six seven eight nine ten").split()
    return _("down {count}").format(count=words[short - 1])
