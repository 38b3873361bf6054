"""One deal of a record, checked against the rules."""

from collections import Counter

from engine.cards import Cards
from engine.contracts import Contract
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.deal.play import TRICKS
from engine.deal.whisting import half_whist_exists, must_whist
from engine.errors import IllegalMoveError, NotationError, RecordError
from engine.moves import Verb
from engine.records.record import DealRecord
from engine.records.typed_cards import move_notation, read_cards
from engine.score.entries import Outcome
from engine.terms import Terms


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise RecordError(cause)


def replay_moves(written: DealRecord, terms: Terms) -> Deal:
    """The finished deal that the cards and moves give, if the summary agrees with it."""
    layout = recorded_layout(written, terms)
    if not layout or not layout.talon:
        raise RecordError("moves need the hands and the talon")
    deal = Deal.start(terms, layout)
    for number, move in enumerate(written.moves or (), 1):
        try:
            deal = _after(deal, move)
        except (IllegalMoveError, NotationError) as error:
            raise RecordError(f"move {number}, {move!r}, is illegal: {error}") from None
    if written.agreed:
        try:
            deal = deal.agreed(written.tricks or ())
        except IllegalMoveError:
            raise RecordError(f"the agreed tricks {list(written.tricks or ())} cannot follow these moves") from None
    _require(deal.over, "the moves stop before the deal is over, and no result was agreed")
    replayed = DealRecord.of(deal).model_dump(mode="json")
    summary = written.model_dump(mode="json")
    if written.contract == replayed["contract"].rstrip("scdhnt"):
        summary["contract"] = None  # a level alone
    for key in ("declarer", "contract", "calls", "tricks", "conceded", "multiplier", "no_talon", "shared"):
        if summary[key] is not None and not (key == "calls" and not any(summary[key]) and not replayed[key]):
            _require(summary[key] == replayed[key], f"{key} is {summary[key]}, but the moves give {replayed[key]}")
    return deal


def _after(deal: Deal, move: str) -> Deal:
    try:
        return deal.after(move)
    except NotationError:
        return deal.after(move_notation(move))


def recorded_layout(written: DealRecord, terms: Terms) -> Layout | None:
    talon = _cards(written.talon, 0 if written.talon is None else 2, "the talon")
    hands: list[Cards] = []
    if written.hands is not None:
        _per_player(written.hands, terms, "hands")
        for seat, hand in enumerate(written.hands):
            hands.append(_cards(hand, 0 if seat == terms.sitting_out else TRICKS, f"hand {seat}"))
        if terms.dummy is not None:
            hands.append(_cards(written.dummy, TRICKS, "the dummy"))
    _require(written.dummy is None or terms.dummy is not None, "only two players have a dummy")
    for card, count in Counter(sum(hands, talon)).items():
        _require(count == 1, f"the card {card} is dealt twice")
    layout = Layout(tuple(hands), talon) if hands else None
    if written.hash is not None or written.salt is not None:
        if not layout or written.hash is None or written.salt is None:
            raise RecordError("a deck's hash is checked with its salt, the hands and the talon: one is missing")
        _require(layout.hash(written.salt) == written.hash, "the cards and the salt do not give the published hash")
    return layout


def summary_outcome(written: DealRecord, terms: Terms) -> Outcome:
    """The outcome of a deal that is given without its moves."""
    recorded_layout(written, terms)
    _require(written.multiplier == 1 or terms.rules.traits.dark_calls, "only Classic has a multiplier")
    if written.tricks is not None:
        _per_player(written.tricks, terms, "tricks")
        _require(sum(written.tricks) == TRICKS, f"the tricks sum to {sum(written.tricks)}, not ten")
    if written.shared:
        _require(terms.rules.shared_misere, "a shared misère needs the option shared_misere")
        _require(terms.sitting_out is not None, "a misère is shared with the dealer of four")
        _require(written.contract == "misere" and not written.no_talon, "only a misère with the talon is shared")
    if written.contract == "allpass":
        return _allpass(written, terms)
    contract, declarer = Contract.read(written.contract), written.declarer
    if declarer is None:
        raise RecordError("declarer is missing")
    _require(declarer in terms.bidders, f"the declarer, seat {declarer}, has no cards")
    if written.no_talon:
        _require(terms.rules.no_talon_bids, "playing without the talon needs the option no_talon_bids")
        _require(contract.misere or contract.level >= 9, "only a misère or a nine is bid without the talon")
    if written.conceded:
        _require(terms.rules.concession, "a concession needs the option concession")
        _require(not contract.misere, "a misère cannot be conceded")
    calls = None
    if written.conceded or contract.misere or terms.checked(contract):
        _require(not any(written.calls or ()), "nobody calls on a misère, a checked ten or a concession")
    else:
        calls = _calls(written, terms, contract, declarer)
    played = Verb.WHIST in calls if calls else not written.conceded
    _require(written.tricks or not played, "tricks is missing")
    _require(played or not written.tricks, "tricks are given, but a deal that is conceded or not whisted is not played")
    if written.tricks and terms.sitting_out is not None and not (calls and calls[terms.dealer] is Verb.WHIST):
        _require(not written.tricks[terms.dealer], "the dealer sits out and takes no tricks")
    talon = () if written.no_talon else read_cards(written.talon or "")
    return Outcome(
        declarer, contract, calls, written.tricks, written.conceded, written.multiplier, talon, shared=written.shared
    )


def _allpass(written: DealRecord, terms: Terms) -> Outcome:
    nothing_bid = written.declarer is None and not (written.conceded or written.no_talon or any(written.calls or ()))
    _require(nothing_bid, "an all-pass has no declarer, calls or concession")
    if not written.tricks:
        raise RecordError("tricks is missing")
    if terms.sitting_out is not None:
        most = 2 if terms.talon_leads else 0
        _require(written.tricks[terms.dealer] <= most, f"the dealer can take at most {most} tricks in this all-pass")
    # A summary does not say who passed in the dark.
    dark_passers = terms.bidders if written.multiplier > 1 else ()
    return Outcome(None, None, tricks=written.tricks, multiplier=written.multiplier, dark_passers=dark_passers)


def _calls(written: DealRecord, terms: Terms, contract: Contract, declarer: int) -> tuple[Verb | None, ...]:
    if written.calls is None:
        raise RecordError("calls is missing")
    _per_player(written.calls, terms, "calls")
    calls = tuple(Verb(call) if call else None for call in written.calls)
    defence = [calls[seat] for seat in terms.defenders(declarer)]
    _require(calls[declarer] is None, "the declarer makes no whist call")
    _require(all(defence), "each defender must call whist, pass or half")
    _require(calls.count(Verb.HALF) <= 1, "only one defender can call half")
    half_allowed = Verb.HALF not in calls or half_whist_exists(terms, contract)
    _require(half_allowed, f"there is no half-whist on {written.contract} here")
    _require(set(defence) == {Verb.WHIST} or not must_whist(terms, contract), f"{contract} must be whisted here")
    if terms.sitting_out is not None and calls[terms.dealer] not in (None, Verb.PASS):
        may = terms.rules.dealer_whists and Verb.WHIST not in defence and calls[terms.dealer] is Verb.WHIST
        _require(may, "the dealer may only whist, when no one else does and the rules allow it")
    return calls


def _per_player(items: tuple[object, ...], terms: Terms, key: str) -> None:
    _require(len(items) == terms.players, f"{key} has {len(items)} items for {terms.players} players")


def _cards(text: str | None, count: int, owner: str) -> Cards:
    cards = read_cards(text or "")
    _require(len(cards) == count, f"{owner} has {len(cards)} cards, not {count}")
    return cards
