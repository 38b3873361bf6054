"""The page's own labels, which it is sent in its viewer's language."""

from bot.display.i18n import _, pgettext


def page_words() -> dict[str, str]:
    return {
        "title": pgettext("card table", "Preferans"),
        "more": _("More…"),
        "pulka": _("The pulka"),
        "games": _("My games"),
        "talk": pgettext("card table", "Talk"),
        "message": pgettext("card table", "Message"),
        "noTalk": pgettext("card table", "All is quiet so far."),
        "send": pgettext("card table", "Send"),
        "back": pgettext("card table", "Back"),
        "close": pgettext("card table", "Close"),
        "cancel": pgettext("card table", "Cancel"),
        "reconnecting": _("Reconnecting…"),
        "yourTurn": pgettext("card table", "Your turn"),
        "deal": pgettext("card table", "Deal"),
        "review": pgettext("card table", "Review"),
        "why": pgettext("card table", "Why these figures"),
        "pool": pgettext("card table", "pool"),
        "mountain": pgettext("card table", "mountain"),
        "tricks": pgettext("card table", "tricks:"),
        "firstHand": pgettext("card table", "first hand"),
        "cards": pgettext("card table", "cards"),
        "withDiscard": pgettext("card table", "with the discard"),
        "talon": pgettext("card table", "Talon"),
        "discard": pgettext("card table", "Discarded"),
        "trick": pgettext("card table", "Trick"),
        "lastTrick": pgettext("card table", "Last trick"),
        "calls": pgettext("card table", "Calls"),
        "misere": pgettext("card table", "Misère"),
        "noTrump": pgettext("card table", "NT"),
        "noTalon": pgettext("card table", "without talon"),
        "noTalonShort": pgettext("without talon", "w/o"),
        "dark": pgettext("card table", "dark"),
        "markTwo": pgettext("card table", "Mark two cards"),
        "toDiscard": pgettext("card table", "Discard"),
        "tapToPlay": pgettext("card table", "Tap again to play it"),
        "tapToDeclare": pgettext("card table", "Tap again to declare it"),
        **_card_words(),
    }


def _card_words() -> dict[str, str]:
    """For a screen reader, which would spell out an index."""
    return {
        "rank J": pgettext("card table", "jack"),
        "rank Q": pgettext("card table", "queen"),
        "rank K": pgettext("card table", "king"),
        "rank A": pgettext("card table", "ace"),
        "of s": pgettext("card table", "of spades"),
        "of c": pgettext("card table", "of clubs"),
        "of d": pgettext("card table", "of diamonds"),
        "of h": pgettext("card table", "of hearts"),
    }
