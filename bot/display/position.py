"""A deal in progress, in words: the same for the group and for a seat, each from its own view."""

from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import _
from bot.display.results import trick_cards
from bot.display.text import lines
from bot.tables.view import DealView, GameView, TableView
from engine.deal.board import Board, Phase
from engine.deal.view import View


def allpass_price(board: Board) -> str:
    price = board.terms.allpass_price * (board.multiplier if board.declarer is None else 1)
    return terms.whists(price) if board.terms.rules.traits.allpass_in_whists else str(price)


def contract_line(board: Board, names: Sequence[str]) -> str:
    standing = board.auction.standing
    if board.allpass:
        return "<b>" + _("All-pass at {price} a trick").format(price=allpass_price(board)) + "</b>"
    if board.declarer is None:
        parts = ["<b>" + _("Auction") + "</b>"]
        if board.auction.lowest_level > 6:
            parts.append(_("bids from {level}").format(level=board.auction.lowest_level))
        return " · ".join(parts)
    assert standing
    name = names[board.declarer]
    if not board.contract:
        text = _("{name} wins the auction at {bid}").format(name=name, bid=terms.bid_name(standing))
    else:
        text = _("{name} plays {contract}").format(name=name, contract=terms.contract_name(board.contract))
    notes = [_("in the dark")] if board.auction.dark else []
    notes += [f"×{board.multiplier}"] if board.multiplier > 1 else []
    notes += [_("checked")] if board.contract and board.terms.checked(board.contract) else []
    return " · ".join([f"<b>{text}</b>", *notes])


def seat_lines(view: TableView, deal: DealView, names: Sequence[str]) -> str:
    cards, board = deal.cards, deal.cards.board
    seated = board.terms.order if board.play and board.contract else board.terms.bidders
    written = []
    for seat in (*seated, *([] if board.terms.sitting_out is None else [board.terms.sitting_out])):
        name = _("{name} (you)").format(name=names[seat]) if seat == view.seat else names[seat]
        notes = _deal_notes(board, seat) + (_presence(view, deal, seat) if seat < len(view.seats) else [])
        written.append(" · ".join([f"▶ <b>{name}</b>" if seat == board.turn else f"▫ {name}", *notes]))
        hand = cards.hands[seat]
        if hand and (seat != view.seat or seat in board.open_hands):
            written.append(f"      {terms.hand(hand)}")
        elif seat == board.declarer and cards.misere_cards and (seat != view.seat or board.play):
            note = _("with the discard") if board.phase is Phase.PLAY else ""
            written.append(f"      {terms.hand(cards.misere_cards)}" + (f" <i>({note})</i>" if note else ""))
    return lines(*written, _quota_line(board))


def table_lines(cards: View, names: Sequence[str]) -> str:
    """The talon until the first trick is over, one's own discard, the last trick, and the trick being played."""
    board, play = cards.board, cards.board.play
    written = []
    if cards.talon and not board.allpass and not (play and play.done):
        written.append(_("Talon: {cards}").format(cards=terms.card_names(cards.talon)))
    if cards.discard:
        written.append(_("Your discard: {cards}").format(cards=terms.card_names(cards.discard)))
    if play and play.done:
        last = play.done[-1]
        written.append(_("Last trick:") + "\n" + trick_cards(names, last.talon, last.plays, last.winner))
    if play and (play.trick.plays or play.trick.talon):
        on_table = trick_cards(names, play.trick.talon, play.trick.plays, None)
        written.append("<b>" + _("On the table: {cards}").format(cards=on_table) + "</b>")
    return lines(*written)


def score_line(game: GameView, names: Sequence[str]) -> str:
    figures = zip(names, game.totals.pool, game.totals.mountain, strict=False)
    scores = " · ".join(f"{name} {terms.number(pool)}/{terms.number(mountain)}" for name, pool, mountain in figures)
    return _("Pool/mountain: {scores}").format(scores=scores)


def _deal_notes(board: Board, seat: int) -> list[str]:
    notes = [_("deals")] if seat == board.terms.sitting_out else []
    calls = board.whisting.calls if board.whisting else ()
    if board.phase is Phase.AUCTION:
        said = [terms.call_name(call) for caller, call in board.auction.calls if caller == seat]
        notes += [", ".join(said[-4:])] if said else []
    elif seat < len(calls) and (call := calls[seat]):
        notes.append(terms.verb_name(call))
    if seat == board.handed_over:
        notes.append(_("partner plays"))
    if board.play and (seat != board.terms.sitting_out or board.play.taken[seat]):
        taken = board.play.taken[seat]
        if seat == board.declarer and board.contract and not board.misere:
            notes.append(_("{taken} of {needed}").format(taken=taken, needed=board.contract.level))
        else:
            notes.append(terms.tricks(taken))
    return notes


def _presence(view: TableView, deal: DealView, seat: int) -> list[str]:
    owner, bombs = view.seats[seat], deal.bombs[seat]
    notes = ["🤖 " + _("stand-in")] if owner.stand_in else [_("has left")] if owner.left else []
    if bombs:
        notes.append(f"💣×{bombs[0]}" + (f" ({len(bombs)})" if len(bombs) > 1 else ""))
    return notes


def _quota_line(board: Board) -> str | None:
    if not board.whisting or not board.contract or board.declarer is None:
        return None
    quota = board.contract.quota
    if not board.play:
        return _("The defence must take {count} in all.").format(count=quota)
    taken = len(board.play.done) - board.play.taken[board.declarer]
    return _("Defence: {taken} of {needed}").format(taken=taken, needed=quota)
