"""Ignoring the second tap of a double tap, which lands on whatever the first has put under the finger."""

from bot.tables.document import TableDocument
from bot.tables.refusals import Why, require
from bot.telegram.table.state import ChatScreen, Tap, chat_state

_GUARD_PAUSES = 0.5
_ANSWER_PAUSES = 3  # the longest that a screen is taken to be about to change: a client may show an edit before we know


def guard(document: TableDocument, chat: int, user: int, now: float, pause: float, card: str = "") -> None:
    """Refuse a press until just after the screen has changed for the same person's last one; else note it.

    Marking a card moves no button, so after that only the same `card` is refused.
    """
    if pause and (screen := chat_state(document).screens.get(chat)):
        check(screen, user, now, pause, card)
        screen.taps = {other: tap for other, tap in screen.taps.items() if now - tap.at < _ANSWER_PAUSES * pause}
        screen.taps[user] = Tap(at=now, version=document.version, card=card)


def check(screen: ChatScreen, user: int, now: float, pause: float, card: str = "") -> None:
    """Enough for a press that will change no button."""
    if (last := screen.taps.get(user)) and last.card in ("", card):
        pauses = _GUARD_PAUSES if last.version is None else _ANSWER_PAUSES
        require(not 0 <= now - last.at < pauses * pause, Why.DOUBLE_TAP)


def expect_first_screen(screen: ChatScreen, user: int) -> None:
    """A game that a button has started puts its first screen where that button was."""
    screen.taps[user] = Tap(at=0, version=0)


def screen_changed(screen: ChatScreen, now: float) -> None:
    for tap in screen.taps.values():
        if tap.version is not None and tap.version <= screen.version:
            tap.at, tap.version = now, None
