"""A person's own settings, in words."""

from typing import NamedTuple

from bot.display.i18n import _, pgettext


class PreferenceChoice(NamedTuple):
    title: str
    explanation: str
    values: dict[object, str]


def preference_choices() -> dict[str, PreferenceChoice]:
    return {
        "outline_suits": PreferenceChoice(
            _("Suits"),
            _("Outlined spades and clubs are easier to see on a dark theme."),
            {False: _("Filled suits"), True: _("Outlined: ♤ ♧")},
        ),
        "hints": PreferenceChoice(
            _("Hints"),
            _("They explain each decision in a line, and a tap on a term tells what it means."),
            {True: _("With hints"), False: _("No hints")},
        ),
        "speed": PreferenceChoice(
            _("The computers' speed"),
            _("A table goes at the speed of its slowest player."),
            {
                "slow": pgettext("speed", "Slow"),
                "normal": pgettext("speed", "Normal"),
                "fast": pgettext("speed", "Fast"),
            },
        ),
        "auto_play": PreferenceChoice(
            _("Your only legal card"),
            _(
                "I can play it for you, once I have timed three of your moves. It takes as long as you usually do, so "
                "nobody can tell, and is never played while you are away."
            ),
            {False: _("I play every card"), True: _("Play my only card")},
        ),
        "one_tap": PreferenceChoice(_("Playing a card"), "", {False: _("Two taps"), True: _("One tap")}),
        "four_colours": PreferenceChoice(_("The deck"), "", {False: _("Two colours"), True: _("Four colours")}),
        "latin_ranks": PreferenceChoice(_("Ranks"), "", {False: "В Д К Т", True: "J Q K A"}),
        "language": PreferenceChoice(_("Language"), "", {"ru": "Русский", "en": "English"}),
    }
