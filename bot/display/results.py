"""What a deal wrote."""

from collections.abc import Iterable, Sequence

from bot.display import terms
from bot.display.i18n import _, remembered
from bot.display.names import as_html, html_names, plain_names, shortened, with_dummy
from bot.display.text import length, lines
from bot.tables.model import ShownTrick, Summary
from bot.tables.view import TableView
from engine.cards import Card, parse_cards
from engine.contracts import Contract
from engine.records.record import DealRecord, WrittenEntry
from engine.rules import Rules
from engine.score.entries import amnesty
from engine.score.series import BombNews
from engine.score.sheet import WHISTS_PER_POINT
from engine.terms import Terms

_LONGEST_NAME = 24  # UTF-16 units


def seat_names(view: TableView) -> list[str]:
    return with_dummy(html_names(view.seats))


def short_names(view: TableView) -> list[str]:
    """For a text that repeats the players' names and has to fit one message or caption. Leavers follow the seats."""
    names = [name if length(name) <= _LONGEST_NAME else shortened(name) for name in plain_names(view.lineup.everyone)]
    return [as_html(f"{name}{seat + 1}" if names.count(name) > 1 else name) for seat, name in enumerate(names)]


def column_names(view: TableView, names: Sequence[str]) -> list[str]:
    """By seat, from everyone's `names`: columns that have changed hands bear all their owners'."""
    lineup = view.lineup
    return [" + ".join(names[place] for place in lineup.places_in(seat)) for seat in range(len(view.seats))]


def trick_cards(names: Sequence[str], talon: Card | None, plays: Iterable[tuple[int, Card]], winner: int | None) -> str:
    """The winner's name and card are bold."""
    cards = [(seat, f"{names[seat]} {terms.card_name(card)}") for seat, card in plays]
    if talon:
        takes = winner is not None and all(seat != winner for seat, _text in cards)
        cards.insert(0, (winner if takes and winner is not None else -1, f"{_('talon')} {terms.card_name(talon)}"))
    return " · ".join(f"<b>{text}</b>" if seat == winner else text for seat, text in cards)


def hash_line(number: int, deck_hash: str) -> str:
    return "🔒 " + _("Deck of deal {number}: {hash}").format(number=number, hash=f"<code>{deck_hash}</code>")


def result_brief(view: TableView, summary: Summary) -> str:
    """What was written, with no card but the contract's name."""
    return _brief(summary.record, summary.number, view.rules, len(view.seats), tuple(seat_names(view)))


@remembered
def _brief(deal: DealRecord, number: int, rules: Rules, players: int, names: Sequence[str]) -> str:
    heading = [_("Deal {number}").format(number=number)]
    heading += [_("all-pass")] if deal.declarer is None else []
    table = Terms(rules, players, deal.dealer)
    if deal.declarer is None and deal.tricks and (forgiven := amnesty(table, deal.tricks)):
        heading.append(_("amnesty {count}").format(count=forgiven))
    heading += [f"×{deal.multiplier}"] if deal.multiplier > 1 else []
    seats = [((deal.declarer or 0) + step) % players for step in range(players)]
    written = [
        f"{names[seat]}: {', '.join(parts)}" for seat in seats if (parts := _seat_parts(deal, table, seat, names))
    ]
    helps = [
        _("{helper} helps: {name} gets {points} in the pool, and pays {whists} for it").format(
            helper=names[entry.seat],
            name=names[entry.on],
            points=terms.number(entry.amount / WHISTS_PER_POINT),
            whists=terms.whists(entry.amount),
        )
        for entry in deal.entries or ()
        if entry.reason == "help" and entry.on is not None
    ]
    return lines(f"<b>{' · '.join(heading)}</b>", *written, *helps)


def _seat_parts(deal: DealRecord, table: Terms, seat: int, names: Sequence[str]) -> list[str]:
    parts = _role(deal, table, seat)
    entries = [entry for entry in deal.entries or () if _told_of(deal, entry) == seat and entry.reason != "help"]
    # A whister's fine comes after his whists, or they would seem to be written for it.
    parts += (
        _entry(deal, table.rules, entry, names)
        for entry in sorted(entries, key=lambda entry: entry.column == "mountain")
    )
    helped = sum(
        entry.amount
        for entry in deal.entries or ()
        if entry.reason == "help" and entry.on is not None and entry.seat == seat
    )
    parts += [_("{points} as help").format(points=terms.number(helped / WHISTS_PER_POINT))] if helped else []
    return [*parts, _("a stand-in played")] if seat in deal.stand_ins else parts


def _told_of(deal: DealRecord, entry: WrittenEntry) -> int:
    """An all-pass's whists are told beside the tricks that they are written for."""
    return entry.on if deal.declarer is None and entry.on is not None else entry.seat


def _role(deal: DealRecord, table: Terms, seat: int) -> list[str]:
    if deal.declarer is None:
        if seat == table.sitting_out and not (table.talon_leads or table.rules.traits.allpass_in_whists):
            return [_("as the player with the fewest tricks")]
        return [terms.tricks(deal.tricks[seat])] if deal.tricks else []
    contract = Contract.read(deal.contract)
    if seat == deal.declarer:
        name = terms.contract_name(contract)
        if deal.conceded:
            return [_("{contract} conceded, down three").format(contract=name)]
        if not deal.tricks:
            return [_("{contract} without play").format(contract=name)]
        return [f"{name} {terms.verdict(contract, deal.tricks[seat])}"]
    if deal.shared and seat == deal.dealer:
        return [_("shares the misère")]
    call = deal.calls[seat] if deal.calls else None
    parts = [terms.verb_name(call)] if call else []
    if call == "whist" and deal.calls and deal.tricks:
        alone = deal.calls.count("whist") == 1
        parts.append(terms.tricks(sum(deal.tricks) - deal.tricks[deal.declarer] if alone else deal.tricks[seat]))
    return parts


def _entry(deal: DealRecord, rules: Rules, entry: WrittenEntry, names: Sequence[str]) -> str:
    points = terms.number(abs(entry.amount))
    if entry.column == "pool":
        return _("{points} to the pool").format(points=points)
    if entry.column == "mountain":
        if entry.amount < 0:
            return _("{points} off the mountain").format(points=points)
        if deal.declarer not in (None, entry.seat) and not deal.shared:
            return _("short of the quota, {points} to the mountain").format(points=points)
        return _("{points} to the mountain").format(points=points)
    whists = terms.whists(entry.amount)
    if entry.reason == "talon":
        return _("{whists} for the talon").format(whists=whists)
    if deal.declarer is None:
        return _("{name} writes {whists} for them").format(name=names[entry.seat], whists=whists)
    if deal.conceded:
        return _("{whists} of consolation").format(whists=whists)
    failed = deal.tricks and Contract.read(deal.contract).undertricks(deal.tricks[deal.declarer])
    return _("{whists} with consolation").format(whists=whists) if failed and rules.consolation else whists


def bomb_lines(news: Sequence[BombNews], names: Sequence[str]) -> str:
    words = {
        "earned": _("A ×{factor} bomb is earned: {names}"),
        "spent": _("A ×{factor} bomb is spent: {names}"),
        "kept": _("A ×{factor} bomb is kept for the next contract: {names}"),
    }
    owners: dict[tuple[str, int], list[str]] = {}
    for seat, factor, what in news:
        owners.setdefault((what, factor), []).append(names[seat])
    return lines(
        *("💣 " + words[what].format(factor=factor, names=", ".join(own)) for (what, factor), own in owners.items())
    )


def ending(summary: Summary, names: Sequence[str]) -> str:
    """Why play was cut short, and the cards that were laid open."""
    why = {
        "played": None,
        "agreed": _("The result was agreed."),
        "claimed": _("The claim holds against any play."),
        "inevitable": _("The rest is clear:"),
    }[summary.ending]
    return lines(why, *(f"{names[seat]}: {terms.hand(parse_cards(cards))}" for seat, cards in summary.rest.items()))


def last_tricks(summary: Summary, names: Sequence[str]) -> str:
    tricks = [_trick(trick, names) for trick in summary.tricks]
    label = _("Last tricks:") if len(tricks) > 1 else _("Last trick:")
    return lines(label, *tricks) if tricks else ""


def _trick(trick: ShownTrick, names: Sequence[str]) -> str:
    plays = [(seat, Card.parse(card)) for seat, card in trick.plays]
    return trick_cards(names, Card.parse(trick.talon) if trick.talon else None, plays, trick.winner)
