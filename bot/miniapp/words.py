"""The page's own labels, which it is sent in its viewer's language."""

from bot.display.i18n import _


def page_words() -> dict[str, str]:
    return {
        "more": _("More…"),
        "pulka": _("The pulka"),
        "reconnecting": _("Reconnecting…"),
    }
