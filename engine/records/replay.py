"""From a game record to its sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from engine.errors import NotationError, RecordError
from engine.records.checks import replay_moves, summary_outcome
from engine.records.record import DealRecord, Record, Start
from engine.records.text import read_with_notes
from engine.rules import Rules
from engine.score import fourth
from engine.score.entries import Entry, Outcome, merged
from engine.score.game import Game
from engine.score.portions import Portion, portions, so_far
from engine.score.series import Series
from engine.score.sheet import Sheet
from engine.terms import Terms


@dataclass(frozen=True, slots=True)
class Score:
    players: tuple[str, ...]
    rules: Rules  # with the last target
    sheet: Sheet
    finished: bool
    verified_decks: int
    warnings: tuple[str, ...]
    leavers: tuple[str, ...] = ()  # whose seats substitutes have taken
    handed_over: tuple[Portion, ...] = ()

    @property
    def results(self) -> tuple[Fraction, ...]:
        """By seat."""
        return self.sheet.results(self.rules)

    @property
    def portions(self) -> tuple[Portion, ...]:
        """The `players`' own results, and then the `leavers`'."""
        return portions(self.results, self.handed_over)


def score_record(text: str) -> Score:
    """Score a game record given as JSON, or raise RecordError with the deal's number and the cause."""
    record, notes = read_with_notes(text)
    scored = replay(record)
    return replace(scored, warnings=(*scored.warnings, *notes))


def replay(record: Record) -> Score:
    _check_changes(record)
    players = _first_players(record)
    handed_over: list[Portion] = []
    game = Game(record.rules, _opening_sheet(record.start or Start(), players), _opening_series(record, players))
    targets = _targets(record)
    warnings = []
    overrun = False
    for number, written in enumerate(record.deals, 1):
        game = _change_players(record, number, game, handed_over)
        players = len(game.sheet.pool)
        if number in targets:
            game = game.with_target(targets[number])
        if game.over and not overrun:
            overrun = True
            warnings.append(f"deal {number}: the pools were already closed")
        if number - 1 == record.deal_limit:
            warnings.append(f"deal {number}: the game was to end with the deal before")
        try:
            _check_seats((written.dealer, written.declarer, *written.stand_ins), players)
            game = game.with_dealer(written.dealer)
            outcome = _outcome(written, game.terms)
            kept = None if written.entries is None else _kept_entries(written, players)
        except (RecordError, NotationError) as error:
            raise RecordError(f"deal {number}: {error}") from None
        if kept is not None and set(merged(kept)) != set(game.entries(outcome)):
            warnings.append(f"deal {number}: its entries are kept as written, but today's rules give others")
        game = game.after(outcome, kept)
    game = _change_players(record, len(record.deals) + 1, game, handed_over)
    game = game.with_target(max([game.rules.target, *targets.values()]))
    verified = sum(written.hash is not None for written in record.deals)
    finished = record.stopped or game.over or 0 < (record.deal_limit or 0) <= len(record.deals)
    leavers = tuple(each.leaver for each in record.substitutions)
    return Score(
        record.players, game.rules, game.sheet, finished, verified, tuple(warnings), leavers, tuple(handed_over)
    )


def running_sheets(record: Record) -> list[Sheet]:
    """The sheet at first and after each deal, by the entries as they were written.

    A fourth is on them from the one that he sat down to.
    """
    sheets, joined = [_opening_sheet(record.start or Start(), _first_players(record))], record.fourth
    for number, deal in enumerate([*record.deals, None], 1):
        if joined and joined.from_deal == number:
            sheets[-1] = fourth.with_fourth(sheets[-1], joined.seat)
        if deal:
            sheets.append(sheets[-1].plus(written.entry for written in deal.entries or ()))
    return sheets


def _first_players(record: Record) -> int:
    return len(record.players) - bool(record.fourth)


def _change_players(record: Record, number: int, game: Game, handed_over: list[Portion]) -> Game:
    """Before that deal."""
    joined = record.fourth
    if joined and joined.from_deal == number:
        game = fourth.joined(game, joined.seat)
    for each in record.substitutions:
        if each.from_deal == number:
            seat_then = each.seat - bool(joined and number < joined.from_deal and each.seat > joined.seat)
            handed_over.append(so_far(game.results, seat_then)._replace(seat=each.seat))
    return game


def _check_changes(record: Record) -> None:
    deal, end, joined = 1, len(record.deals) + 1, record.fourth
    if joined and (len(record.players) != 4 or joined.from_deal > end):
        raise RecordError("fourth: he must be one of four players, and join before a deal of the record or after all")
    for each in record.substitutions:
        if not deal <= each.from_deal <= end:
            raise RecordError("substitutions: they must be in the order of the record's deals")
        if each.seat >= len(record.players) or (
            joined and each.seat == joined.seat and each.from_deal < joined.from_deal
        ):
            raise RecordError(f"substitutions: there is no seat {each.seat} before deal {each.from_deal}")
        deal = each.from_deal


def _outcome(written: DealRecord, terms: Terms) -> Outcome:
    return summary_outcome(written, terms) if written.moves is None else replay_moves(written, terms).outcome


def _kept_entries(written: DealRecord, players: int) -> tuple[Entry, ...]:
    entries = tuple(item.entry for item in written.entries or ())
    for entry in entries:
        _check_seats((entry.seat, entry.on), players)
        if (entry.column == "whists") != (entry.on is not None) or entry.on == entry.seat:
            raise RecordError("entries: whists, and only whists, are written on another player")
    return entries


def _check_seats(seats: Sequence[int | None], players: int) -> None:
    for seat in seats:
        if seat is not None and seat >= players:
            raise RecordError(f"there is no seat {seat} among {players} players")


def _targets(record: Record) -> dict[int, int]:
    deal, target = 1, record.rules.target
    for raised in record.targets:
        if raised.target <= target or not deal <= raised.from_deal <= len(record.deals) + 1:
            raise RecordError("targets: each must be higher than the one before, in the order of the record's deals")
        deal, target = raised.from_deal, raised.target
    return {raised.from_deal: raised.target for raised in record.targets}


def _opening_sheet(start: Start, players: int) -> Sheet:
    def column(figures: Sequence[Decimal] | None, name: str) -> tuple[Fraction, ...]:
        if figures is not None and len(figures) != players:
            raise RecordError(f"start: {name} has {len(figures)} figures for {players} players")
        return tuple(map(Fraction, figures)) if figures else (Fraction(),) * players

    rows = [None] * players if start.whists is None else start.whists
    if len(rows) != players:
        raise RecordError(f"start: whists has {len(rows)} rows for {players} players")
    whists = tuple(column(row, "a row of whists") for row in rows)
    if any(row[seat] for seat, row in enumerate(whists)):
        raise RecordError("start: nobody writes whists on himself")
    return Sheet(column(start.pool, "pool"), column(start.mountain, "mountain"), whists)


def _opening_series(record: Record, players: int) -> Series:
    start = record.start or Start()
    if start.bombs is not None and (len(start.bombs) != players or not record.rules.traits.dark_calls):
        raise RecordError("start: bombs has a list for each player, and only in Classic")
    return Series(0, start.bombs or ((),) * players, allpasses=start.allpasses, dark_allpasses=start.dark_allpasses)
