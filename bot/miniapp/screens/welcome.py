"""What a page is told once: its words, and how its viewer likes his cards."""

from bot.display import terms
from bot.display.glossary import glossary
from bot.display.i18n import language, speaking
from bot.display.term_search import term_forms
from bot.miniapp.screens.parts import Json
from bot.miniapp.words import page_words
from bot.tables.model import Preferences

REACTIONS = ("👍", "👏", "😂", "😮", "😢", "🤔")


def latin_ranks(preferences: Preferences) -> bool:
    return language() == "en" if preferences.latin_ranks is None else preferences.latin_ranks


def welcome(preferences: Preferences, hints: bool, pause: float) -> Json:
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
        "terms": {key: term._asdict() for key, term in glossary().items()} if hints else {},
        "termForms": term_forms() if hints else [],
    }
