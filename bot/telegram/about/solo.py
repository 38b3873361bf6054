"""Choosing a game against computers by buttons."""

import re
from dataclasses import dataclass, replace

from bot.club.seating import FIRST_TARGET, USUAL_TARGET
from bot.display import terms
from bot.display.i18n import _
from bot.display.names import level_name
from bot.tables.model import DEFAULT_LEVEL
from bot.telegram.page import Button, Page
from engine.players import Level

_TARGETS = (FIRST_TARGET, USUAL_TARGET, 20)
_LEVELS: dict[str, Level] = {"easy": "easy", "normal": "normal", "strong": "strong"}
_DATA = re.compile(rf"([0-9]{{1,3}}):({'|'.join(_LEVELS)}):([234])")


@dataclass(frozen=True, slots=True)
class SoloChoice:
    target: int
    level: Level = DEFAULT_LEVEL
    players: int = 3

    @staticmethod
    def read(data: str) -> "SoloChoice | None":
        found = _DATA.fullmatch(data)
        return SoloChoice(int(found[1]), _LEVELS[found[2]], int(found[3])) if found else None

    def page(self) -> Page:
        def option(text: str, other: SoloChoice) -> Button:
            return Button(f"✓ {text}" if other == self else text, f"g:{other.target}:{other.level}:{other.players}")

        sizes = {2: _("For two"), 3: _("For three"), 4: _("For four")}
        rows = [
            [option(_("To {target}").format(target=target), replace(self, target=target)) for target in _TARGETS],
            [option(terms.capital(level_name(level)), replace(self, level=level)) for level in _LEVELS.values()],
            [option(text, replace(self, players=players)) for players, text in sizes.items()],
            [Button(_("Deal the cards"), f"n:{self.target} {self.level} players={self.players}", style="success")],
        ]
        text = _(
            "A game against computers. A pool to {target} is a short one, and to 20 an evening's. "
            "Other rules can be typed: <code>/new leningrad 10</code>"
        )
        return Page(text.format(target=FIRST_TARGET), rows)
