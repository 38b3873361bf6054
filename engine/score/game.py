"""A whole pulka, deal by deal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.rules import Rules
from engine.score.entries import Entry, Outcome
from engine.score.series import Series
from engine.score.sheet import Sheet
from engine.terms import Terms


@dataclass(frozen=True, slots=True)
class Game:
    """The position between two deals. Immutable: `after` returns the game that a deal leads to."""

    rules: Rules
    sheet: Sheet
    series: Series

    @staticmethod
    def start(rules: Rules, players: int, dealer: int) -> "Game":
        return Game(rules, Sheet.blank(players), Series.start(players, dealer))

    @property
    def terms(self) -> Terms:
        """Those of the next deal."""
        return self.series.terms(self.rules)

    @property
    def over(self) -> bool:
        return self.sheet.closed(self.rules)

    @property
    def results(self) -> tuple[Fraction, ...]:
        return self.sheet.results(self.rules)

    def entries(self, outcome: Outcome) -> tuple[Entry, ...]:
        """What the next deal writes if it ends this way."""
        return self.sheet.entries(self.terms, outcome)

    def after(self, outcome: Outcome, entries: Iterable[Entry] | None = None) -> "Game":
        """`entries` are for a deal that is already written: they stand, whatever today's rules would give."""
        sheet = self.sheet.plus(self.entries(outcome) if entries is None else entries)
        return Game(self.rules, sheet, self.series.after(self.rules, outcome))

    def with_target(self, target: int) -> "Game":
        return replace(self, rules=self.rules.changed(target=target))

    def with_dealer(self, dealer: int) -> "Game":
        return replace(self, series=replace(self.series, dealer=dealer))

    def begins_round(self, first_dealer: int) -> bool:
        return self.series.dealer == first_dealer and not self.series.redeals
