"""What a page is told once: its words, and how its viewer likes his cards."""

from bot.display import terms
from bot.display.i18n import language, speaking
from bot.miniapp.screens.parts import Json
from bot.miniapp.words import page_words
from bot.tables.model import Preferences

REACTIONS = ("👍", "👏", "😂", "😮", "😢", "🤔")


def latin_ranks(preferences: Preferences) -> bool:
    return language() == "en" if preferences.latin_ranks is None else preferences.latin_ranks


def welcome(preferences: Preferences, pause: float) -> Json:
    with speaking("en" if latin_ranks(preferences) else "ru"):
        ranks = terms.ranks()
    return {
        "type": "welcome",
        "language": language(),
        "words": page_words(),
        "ranks": ranks,
        "fourColours": preferences.four_colours,
        "oneTap": preferences.one_tap,
        "pause": pause,
        "reactions": REACTIONS,
    }
