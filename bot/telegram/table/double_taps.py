"""Ignoring the second tap of a double tap, which lands on whatever the first has put under the finger."""

from bot.tables.document import TableDocument
from bot.tables.refusals import Why, require
from bot.telegram.table.state import Screen, Tap, chat_state

_GUARD_PAUSES = 0.5


def guard(document: TableDocument, chat: int, user: int, now: float, pause: float, card: str = "") -> None:
    """Refuse a press just after the same person's last, or just after the screen changed for that one; else note it.

    Marking a card moves no button, so after that only the same `card` is refused.
    """
    screen, window = chat_state(document).screens.get(chat), _GUARD_PAUSES * pause
    if not screen or not window:
        return
    screen.taps = {other: tap for other, tap in screen.taps.items() if tap.version is not None or now - tap.at < window}
    if (last := screen.taps.get(user)) and last.card in ("", card):
        require(not 0 <= now - last.at < window, Why.DOUBLE_TAP)
    screen.taps[user] = Tap(at=now, version=document.version, card=card)


def expect_first_screen(screen: Screen, user: int) -> None:
    """A game that a button has started puts its first screen where that button was."""
    screen.taps[user] = Tap(at=0, version=0)


def screen_changed(screen: Screen, now: float) -> None:
    for tap in screen.taps.values():
        if tap.version is not None and tap.version <= screen.version:
            tap.at, tap.version = now, None
