"""A league's games as a CSV file: a row for each player of each game."""

import csv
import io
import re
import unicodedata
from bisect import bisect_right
from datetime import UTC, datetime
from decimal import Decimal

from bot.club.games import PlayedGame
from bot.club.ledger import Ledger
from bot.display.i18n import _, language
from bot.display.league import member_labels
from bot.display.names import plain_names
from bot.display.options import convention_name

# A spreadsheet of another country splits a row at the other separator, quoted or not, and so begins a cell there.
_INNER_FORMULA = re.compile(r"""(?<=[,;])(?=[\s"]*[-+=@＝＋－＠])""")
_VALUES = re.compile(r"true|false|истина|ложь|[^\W\d]+\W*\d+", re.IGNORECASE)  # the last may be a date: «May 5»


def as_text(name: str) -> str:
    """An apostrophe goes before whatever a spreadsheet could take for a formula, a number or a date."""
    name = _INNER_FORMULA.sub("'", name)
    plain = unicodedata.category(name[0]).startswith(("L", "So")) and not _VALUES.fullmatch(name)
    return name if plain else f"'{name}"


class LeagueFile:
    """It is given the games one by one. Its separators are those that Excel expects in the current language."""

    def __init__(self, ledger: Ledger, with_seasons: bool) -> None:
        self._ledger, self._labels, self._text = ledger, member_labels(ledger, short=False), io.StringIO()
        self._closings = [each.closed for each in ledger.seasons] if with_seasons else None
        self._writer = csv.writer(self._text, delimiter=";" if language() == "ru" else ",")
        self.games = 0
        about = _("Game;Ended (UTC);Season;Convention;Pool;Stake;Real cards;With computers")
        result = _("Player;Counts;Place;Whists;Deals;Contracts;Contracts made;Whisted;Whists fined")
        self._writer.writerow(f"{about};{result};{_('Misères;Misères made;All-passes;All-pass tricks')}".split(";"))

    def take(self, game: PlayedGame) -> None:
        self.games += 1
        about = [
            self.games,
            f"{datetime.fromtimestamp(game.ended, UTC):%Y-%m-%d %H:%M}",
            None if self._closings is None else 1 + bisect_right(self._closings, game.ended),
            convention_name(game.convention),
            game.target,
            _decimal(game.stake),
            int(game.paper),
            int(game.division == "computers"),
        ]
        for player, seated in zip(game.players, plain_names(self._ledger.seated(game)), strict=True):
            name = seated if player.member is None else self._labels.get(player.member, seated)
            result = [int(player.counted is not None), player.place, player.result, player.deals]
            self._writer.writerow([*about, as_text(name), *result, *(count for _name, count in player.figures)])

    def content(self) -> bytes:
        """Without the byte order mark, Excel would read it in the system's old code page."""
        return self._text.getvalue().encode("utf-8-sig", errors="replace")


def _decimal(value: Decimal | None) -> str:
    return "" if value is None else f"{value:f}".replace(".", "," if language() == "ru" else ".")
