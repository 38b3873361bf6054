"""A sheet's lines put through the engine, one after another."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.club.paper.deals import outcome_of, record_of
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.model import PaperSheet, SheetLine
from bot.club.paper.notes import ByHand, Carried, Mark, NextDeal, Note, PlayOn, ToldDeal
from engine.records.record import DealRecord, RaisedTarget, Record, Start, WrittenEntry
from engine.rules import MAX_TARGET
from engine.score.entries import Entry
from engine.score.game import Game
from engine.score.sheet import Sheet


@dataclass(frozen=True, slots=True)
class WorkedLine:
    line: SheetLine
    before: Game

    @property
    def entries(self) -> tuple[Entry, ...]:
        return entries_of(self.line.marks)

    @property
    def record(self) -> DealRecord:
        assert isinstance(self.line.note, ToldDeal)
        written = tuple(map(WrittenEntry.of, self.entries))
        return record_of(self.line.note, self.before.terms).model_copy(update={"entries": written})


@dataclass(frozen=True, slots=True)
class Course:
    sheet: PaperSheet
    lines: tuple[WorkedLine, ...]
    game: Game  # after the last of them

    @property
    def settled(self) -> bool:
        return self.sheet.halted or self.game.over or 0 < self.sheet.deal_limit <= self.game.series.deals

    @property
    def going(self) -> bool:
        return not (self.settled or self.sheet.online)

    @property
    def typed_in(self) -> bool:
        return any(isinstance(line.note, Carried) for line in self.sheet.lines)

    @property
    def deals(self) -> list[WorkedLine]:
        return [each for each in self.lines if isinstance(each.line.note, ToldDeal)]

    @property
    def length(self) -> int | None:
        """Of the whole game, in deals. Nobody knows how many lie behind figures from paper."""
        earlier = None if self.typed_in and not self.sheet.from_table else self.sheet.earlier_deals
        return None if earlier is None else earlier + self.sheet.deals

    @property
    def running(self) -> list[Sheet]:
        """As it stood before each deal, and at last as it stands. An entry by hand goes with the deal before it."""
        return [*(each.before.sheet for each in self.deals), self.game.sheet]

    def record(self, names: Iterable[str]) -> Record:
        """A record has no place between its deals, so whatever was written by hand goes into its `start`."""
        blank = Sheet.blank(len(self.sheet.columns))
        start = blank.plus(entry for each in self.lines if each.line.note.kind != "deal" for entry in each.entries)
        raised = {
            each.before.series.deals + 1: each.line.note.target
            for each in self.lines
            if isinstance(each.line.note, PlayOn)
        }
        return Record(
            rules=self.game.rules.changed(target=self.sheet.rules.target),
            players=tuple(names),
            start=Start.of(start, self.deals[0].before.series if self.deals else self.game.series),
            targets=tuple(RaisedTarget(from_deal=deal, target=target) for deal, target in raised.items()),
            deal_limit=self.sheet.deal_limit or None,
            stopped=self.sheet.halted,
            deals=tuple(each.record for each in self.deals),
        )


def entries_of(marks: Iterable[Mark]) -> tuple[Entry, ...]:
    return tuple(Entry(mark.column, mark.seat, Fraction(mark.amount), mark.on, mark.reason) for mark in marks)


def marks_of(entries: Iterable[Entry]) -> tuple[Mark, ...]:
    return tuple(Mark.model_validate(entry._asdict() | {"amount": float(entry.amount)}) for entry in entries)


def course_of(sheet: PaperSheet, anew_from: int | None = None) -> Course:
    """Lines stand as they were written. Those from `anew_from` on are worked out again, and their marks replaced."""
    game, worked = Game.start(sheet.rules, len(sheet.columns), dealer=0), []
    for place, line in enumerate(sheet.lines):
        worked.append(WorkedLine(line, game))
        try:
            if anew_from is not None and place >= anew_from:
                line.marks = _marks(game, line.note)
            game = after(game, line)
        except PaperError as error:
            error.later_deal = game.series.deals + 1 if line.note.kind == "deal" else 0
            raise
    return Course(sheet, tuple(worked), game)


def written(game: Game, note: Note, by: int) -> SheetLine:
    """As the next line of that game."""
    line = SheetLine(note=note, by=by, marks=_marks(game, note))
    sheet, rules = game.sheet.plus(entries_of(line.marks)), game.rules
    if isinstance(note, ByHand | Carried):
        for seat in (mark.seat for mark in line.marks if mark.column == "pool"):
            fits = sheet.pool[seat] <= rules.target or not rules.traits.closes_pools
            demand(sheet.pool[seat] >= 0 and fits, Slip.POOL_OUT_OF_RANGE, seat, target=rules.target)
    return line


def after(game: Game, line: SheetLine) -> Game:
    entries, series = entries_of(line.marks), game.series
    match line.note:
        case ToldDeal():
            return game.after(outcome_of(line.note, game.terms), entries)
        case PlayOn(target=target):
            return game.with_target(target)
        case NextDeal(dealer=dealer, allpasses=allpasses, dark_allpasses=darks, redeals=redeals, bomb=bomb):
            series = series if dealer is None else replace(series, dealer=dealer, redeals=redeals)
            series = series if allpasses is None else replace(series, allpasses=allpasses, dark_allpasses=darks)
            if bomb:
                bombs = tuple((*own, bomb[1]) if seat == bomb[0] else own for seat, own in enumerate(series.bombs))
                series = replace(series, bombs=bombs)
        case Carried():
            # Classic's opening all-passes were played on the paper.
            game = replace(game, rules=game.rules.changed(opening_rounds=0))
    return replace(game, sheet=game.sheet.plus(entries), series=series)


def _marks(game: Game, note: Note) -> tuple[Mark, ...]:
    match note:
        case ToldDeal():
            return marks_of(game.entries(outcome_of(note, game.terms)))
        case ByHand():
            return note.marks
        case Carried():
            demand(not game.series.deals, Slip.START_TOO_LATE)
            return tuple(mark.model_copy(update={"amount": mark.amount - _figure(game, mark)}) for mark in note.marks)
        case PlayOn(target=target):
            demand(game.rules.target < target <= MAX_TARGET, Slip.TARGET_TOO_LOW, target=game.rules.target)
        case NextDeal(bomb=bomb):
            demand(not bomb or game.rules.traits.dark_calls, Slip.NOT_IN_RULES, option="dark")
    return ()


def _figure(game: Game, mark: Mark) -> float:
    sheet = game.sheet
    if mark.on is not None:
        return float(sheet.whists[mark.seat][mark.on])
    return float((sheet.pool if mark.column == "pool" else sheet.mountain)[mark.seat])
