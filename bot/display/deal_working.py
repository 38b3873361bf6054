"""Why a deal wrote what it did, entry by entry. The figures are the engine's own; here they only get words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.display import terms
from bot.display.i18n import _
from bot.display.results import bomb_lines, short_names
from bot.display.text import lines
from bot.study.scored_deals import ScoredDeal
from bot.tables.view import TableView
from engine.contracts import Contract
from engine.deal.board import Board
from engine.score.entries import Entry, Ground, Item, allpass_tricks, amnesty

_FINES = (Ground.SHORT_ALONE, Ground.SHORT_OF_HALF, Ground.SHORT_AS_SECOND, Ground.SHORT_BOTH)


class ExplainedEntry(NamedTuple):
    entry: Entry  # zero where an amnesty or a closed pool has taken it all
    title: str
    steps: Sequence[str]  # each a reason with its arithmetic; their results add up to the entry

    @property
    def paragraph(self) -> str:
        return lines(f"<b>{self.title}</b>", *(f"• {step}" for step in self.steps))


class Explanation(NamedTuple):
    """Every text is HTML."""

    title: str
    notes: Sequence[str]  # what bears on the whole deal: prices, factors, the quota
    entries: Sequence[ExplainedEntry]
    bombs: str = ""


def explain_deal(view: TableView, scored: ScoredDeal) -> Explanation:
    names, reasons = short_names(view), scored.reasons
    title = _("Deal {number}: why it is written so").format(number=scored.number)
    if not reasons:
        note = _(
            "An earlier version wrote this deal, and I cannot retrace its arithmetic. The entries stand as written."
        )
        return Explanation(title, [note], [ExplainedEntry(entry, _title(entry, names), ()) for entry in scored.entries])
    board = reasons.board
    parts: dict[Entry, list[Item]] = {}
    for item in sorted(reasons.items, key=lambda item: _place(item, board)):
        if item.units or _amnesty(item, board):
            parts.setdefault(item.entry._replace(amount=Fraction()), []).append(item)
    entries = []
    for blank, items in parts.items():
        entry = blank._replace(amount=sum((item.entry.amount for item in items), Fraction()))
        steps = [f"{_reason(item, board, names)}: {_arithmetic(item, board)}" for item in items]
        entries.append(ExplainedEntry(entry, _title(entry, names), steps))
    notes = _contract_notes(board, board.contract, names) if board.contract else _allpass_notes(board, names)
    return Explanation(title, list(notes), entries, bomb_lines(reasons.bombs, names))


def _place(item: Item, board: Board) -> tuple[bool, int]:
    """Clockwise from the declarer, and help after what was earned."""
    helping = item.ground in (Ground.HELP_RECEIVED, Ground.HELP_GIVEN, Ground.WRITTEN_OFF)
    return helping, 0 if helping else (item.seat - (board.declarer or 0)) % board.terms.players


def _amnesty(item: Item, board: Board) -> int:
    return amnesty(board.terms, board.tricks) if item.ground is Ground.ALLPASS_TRICKS and board.tricks else 0


def _title(entry: Entry, names: Sequence[str]) -> str:
    points = terms.number(abs(entry.amount))
    if entry.column == "whists":
        written = terms.whists(entry.amount)
    elif entry.column == "pool":
        written = _("{points} to the pool").format(points=points)
    else:
        words = _("{points} off the mountain") if entry.amount < 0 else _("{points} to the mountain")
        written = words.format(points=points)
    return f"{names[entry.seat]}: {written}"


def _arithmetic(item: Item, board: Board) -> str:
    units = terms.number(item.units)
    if forgiven := _amnesty(item, board):
        units = f"({item.units + forgiven} − {forgiven})"
    by_the_trick = item.ground in (Ground.ALLPASS_TRICKS, Ground.OPPONENT_TRICKS)
    steps = f" × {item.price}" if item.price > 1 or by_the_trick else ""
    steps += f" ÷ {item.divisor}" if item.divisor > 1 else ""
    steps += f" × {item.factor}" if item.factor > 1 else ""
    return f"{units}{steps} = {terms.number(item.entry.amount)}" if steps else units


def _reason(item: Item, board: Board, names: Sequence[str]) -> str:
    rules, halved, other = board.terms.rules, item.divisor > 1, "" if item.on is None else names[item.on]
    sits_out = item.seat == board.terms.sitting_out
    if item.ground in _FINES and board.contract:
        return _fine_reason(item, board, board.contract) + (", " + _("at half price") if halved else "")
    if item.ground in (Ground.MADE, Ground.UNDERTRICKS) and halved:
        return _("the misère is made, in halves") if item.column == "pool" else _("tricks on the misère, in halves")
    if item.ground in (Ground.ALLPASS_TRICKS, Ground.NO_TRICKS) and sits_out and _dealer_follows_fewest(board):
        return _("as the player with the fewest tricks")
    words = {
        Ground.MADE: _("the game is made"),
        Ground.UNDERTRICKS: _("tricks taken on the misère") if board.misere else _("undertricks"),
        Ground.OWN_TRICKS: _("own tricks"),
        Ground.DEFENCE_TRICKS: (
            _("gentleman's whist, both hands' tricks shared equally") if halved else _("lone whist, both hands' tricks")
        ),
        Ground.HALF_WHIST: _("half-whist, half the quota's tricks"),
        Ground.CONSOLATION: (
            _("consolation for undertricks, at Rostov's price")
            if rules.traits.flat_consolation
            else _("consolation for undertricks")
        ),
        Ground.TALON: _("tricks in the talon, at half price") if halved else _("tricks in the talon, for the dealer"),
        Ground.ALLPASS_TRICKS: _("tricks less the amnesty") if _amnesty(item, board) else _("tricks taken"),
        Ground.OPPONENT_TRICKS: (
            _("{name} pays for each trick, half to each") if halved else _("{name} pays for each trick")
        ),
        Ground.NO_TRICKS: _("for dealing") if sits_out and not board.terms.talon_leads else _("no tricks taken"),
        Ground.SURPLUS: _("beyond the pool, which closes at {target}"),
        Ground.HELP_RECEIVED: _("help, which goes to the fullest open pool, or the nearest on the left"),
        Ground.HELP_GIVEN: _("{name} pays for the help, 10 whists a point"),
        Ground.WRITTEN_OFF: (
            _("every pool is closed, and the rest comes off an undivided mountain at half rate")
            if halved
            else _("every pool is closed, and the rest comes off the mountain")
        ),
    }[item.ground]
    return words.format(name=other, target=rules.target)


def _dealer_follows_fewest(board: Board) -> bool:
    table = board.terms
    return table.sitting_out is not None and not (table.talon_leads or table.rules.traits.allpass_in_whists)


def _fine_reason(item: Item, board: Board, contract: Contract) -> str:
    assert board.tricks
    half, taken = contract.quota // 2, board.tricks[item.seat]
    words = {
        Ground.SHORT_ALONE: _("short of the quota; a lone whister pays for every missing trick"),
        Ground.SHORT_AS_SECOND: _("short of the quota; from an eight up, the second whister pays"),
        Ground.SHORT_BOTH: _("short of the quota; from an eight up, each whister pays"),
        Ground.SHORT_OF_HALF: (
            _("short of the quota, with {taken} of one's own {half}; only what both lack together is paid for")
            if item.units < half - taken
            else _("short of the quota, with {taken} of one's own {half}")
        ),
    }[item.ground]
    return words.format(taken=taken, half=half)


def _contract_notes(board: Board, contract: Contract, names: Sequence[str]) -> Iterator[str]:
    assert board.declarer is not None
    rules, declarer, name = board.terms.rules, names[board.declarer], terms.contract_name(contract)
    if board.tricks:
        played = f"{name} {terms.verdict(contract, board.tricks[board.declarer])}"
    else:
        words = _("{contract} conceded, down three") if board.conceded else _("{contract} without play")
        played = words.format(contract=name)
    yield f"{declarer}: {played}. " + _("The game's value is {value}.").format(value=contract.value)
    if rules.traits.rate > 1:
        doubled = _("In Leningrad a trick costs twice that, {rate}, in the mountain and in whists.")
        yield doubled.format(rate=contract.value * rules.traits.rate)
    if board.multiplier > 1:
        bomb = board.terms.bombs[board.declarer]
        factors = [_("in the dark ×{factor}").format(factor=board.multiplier // bomb)] if board.auction.dark else []
        factors += [_("a bomb ×{factor}").format(factor=bomb)] if bomb > 1 else []
        yield _all_counts(board, ", ".join(factors))
    yield from _defence_notes(board, contract)


def _defence_notes(board: Board, contract: Contract) -> Iterator[str]:
    assert board.declarer is not None
    rules = board.terms.rules
    if contract.misere:
        yield _("No whists are written on a misère.")
    elif board.conceded and rules.concession_whists and rules.consolation:
        yield _("By this table's rules consolation is written on a concession.")
    elif board.conceded:
        yield _("No whists are written on a concession.")
    elif board.terms.checked(contract):
        yield _("A checked ten has no quota, and whists are written only if it fails.")
    elif board.tricks:
        taken = sum(board.tricks) - board.tricks[board.declarer]
        yield _("The whisters took {taken}, and need {quota}.").format(taken=taken, quota=contract.quota)
        if taken < contract.quota and board.terms.stalingrad(contract) and not rules.stalingrad_fines:
            yield _("By this table's rules nobody is fined on a compulsory whist of 6♠.")
    else:
        yield _("Nobody whists in full, so the game counts as made.")
    failed = board.tricks and not contract.misere and contract.undertricks(board.tricks[board.declarer])
    if failed and not rules.consolation:
        yield _("By this table's rules there is no consolation.")


def _allpass_notes(board: Board, names: Sequence[str]) -> Iterator[str]:
    assert board.tricks
    table, in_whists = board.terms, board.terms.rules.traits.allpass_in_whists
    price = terms.whists(table.allpass_price) if in_whists else table.allpass_price
    if len(table.rules.allpass_prices) > 1 and not table.compulsory:
        yield _("All-pass no. {place} of its series, at {price} a trick.").format(
            place=table.allpasses + 1, price=price
        )
    elif board.multiplier > 1:
        yield _("Before its factor, the all-pass is at {price} a trick.").format(price=price)
    else:
        yield _("All-pass at {price} a trick").format(price=price) + "."
    counted = range(table.players) if table.talon_leads else sorted(table.bidders)
    yield _("Tricks: {figures}").format(figures=", ".join(f"{names[seat]} {board.tricks[seat]}" for seat in counted))
    if in_whists:
        yield _("In Rostov, whoever takes the fewest writes whists on those who take more.")
    else:
        yield from _mountain_notes(board, allpass_tricks(table, board.tricks))
    if table.compulsory:
        yield _all_counts(board, _("a compulsory opening all-pass"))
    elif board.multiplier > 1:
        cause = _("a dark pass ({names})").format(names=", ".join(names[seat] for seat in board.auction.dark_passers))
        run = _("dark all-pass no. {place} in a row, each doubling the last, up to ×8")
        yield _all_counts(
            board, f"{cause}; {run.format(place=table.dark_allpasses + 1)}" if table.dark_allpasses else cause
        )
        if table.sitting_out is not None:
            yield _("The dealer gets a bomb along with those who passed in the dark.")


def _mountain_notes(board: Board, tricks: tuple[int, ...]) -> Iterator[str]:
    table, rules = board.terms, board.terms.rules
    if _dealer_follows_fewest(board):
        yield _("The talon stays closed, so the dealer scores as the player with the fewest tricks.")
    if fewest := amnesty(table, tricks):
        yield _("Amnesty: the table's fewest, {fewest}, is taken off everyone's tricks.").format(fewest=fewest)
    elif min(tricks):
        yield _("By this table's rules there is no amnesty: every trick goes to the mountain.")
    elif rules.clean_allpass == "one":
        yield _("By this table's rules no tricks earn 1 in the pool, whatever the price.")
    if table.sitting_out is not None and not (tricks[table.dealer] or rules.dealer_zero_bonus):
        yield _("By this table's rules the dealer earns no pool for taking no tricks.")


def _all_counts(board: Board, causes: str) -> str:
    return _("Everything counts ×{factor}: {causes}.").format(factor=board.multiplier, causes=causes)
