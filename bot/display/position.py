"""A deal in progress, in words: the same for the group and for a seat, each from its own view."""

from collections.abc import Sequence
from itertools import groupby

from bot.display import terms
from bot.display.hand_columns import hand_columns
from bot.display.i18n import _
from bot.display.names import as_html, plain_names, viewer_names, with_dummy
from bot.display.results import trick_cards
from bot.display.text import lines
from bot.tables.view import DealView, GameView, TableView
from engine.cards import Cards
from engine.deal.auction import Auction
from engine.deal.board import Board, Phase
from engine.deal.invitation import Answer
from engine.deal.view import View
from engine.moves import Verb

_CALLS_SHOWN = 3


def allpass_price(board: Board) -> str:
    price = board.terms.allpass_price * (board.multiplier if board.declarer is None else 1)
    return terms.whists(price) if board.terms.rules.traits.allpass_in_whists else str(price)


def contract_title(board: Board, names: Sequence[str]) -> str:
    if board.allpass:
        kind = (
            _("Compulsory all-pass at {price} a trick") if board.terms.compulsory else _("All-pass at {price} a trick")
        )
        return kind.format(price=allpass_price(board))
    if board.declarer is None:
        return _("Auction")
    name, standing = names[board.declarer], board.auction.standing
    assert standing
    if board.contract:
        return _("{name} plays {contract}").format(name=name, contract=terms.contract_name(board.contract))
    won = _("{name} wins the auction ({bid})") if standing.no_talon else _("{name} takes the talon ({bid})")
    return won.format(name=name, bid=terms.bid_name(standing))


def contract_lines(board: Board, names: Sequence[str]) -> str:
    notes = []
    if board.phase is Phase.AUCTION and (level := board.auction.lowest_level) > 6:
        notes.append(_lowest_bid(level))
    if board.contract and board.terms.checked(board.contract):
        notes.append(_("checked"))
    if board.play and board.contract and board.declarer is not None and not board.misere:
        taken = board.play.taken[board.declarer]
        notes.append(_("{taken} taken").format(taken=taken))
    title = " · ".join([f"<b>{contract_title(board, names)}</b>", *notes])
    return lines(title, _factors(board), _sharing(board), _quota(board), _talon_use(board))


def deal_notes(board: Board) -> list[str]:
    """What explains the deal, for a front end that shows its figures in another way."""
    level = board.auction.lowest_level if board.phase is Phase.AUCTION else 6
    checked = board.contract and board.terms.checked(board.contract)
    notes = (_lowest_bid(level) if level > 6 else None, _("checked") if checked else None)
    return [terms.capital(note) for note in (*notes, _factors(board), _sharing(board), _talon_use(board)) if note]


def _lowest_bid(level: int) -> str:
    return {7: _("bids start at seven"), 8: _("bids start at eight"), 9: _("bids start at nine")}.get(level) or _(
        "bids start at ten"
    )


def _factors(board: Board) -> str | None:
    """Why Classic multiplies this deal."""
    if board.multiplier == 1:
        return None
    if board.declarer is not None:
        bomb = board.terms.bombs[board.declarer]
        causes = [_("in the dark ×2")] if board.auction.dark else []
        causes += [_("bomb ×{factor}").format(factor=bomb)] if bomb > 1 else []
        return _("Every entry ×{factor}: {causes}.").format(factor=board.multiplier, causes=", ".join(causes))
    if board.terms.compulsory:
        text = _("The game opens with them: the price is ×{factor}, and everyone earns a ×{factor} bomb.")
    elif board.terms.dark_allpasses:
        text = _("A dark pass again: an all-pass costs ×{factor}, and earns the dark passer a ×{factor} bomb.")
    else:
        text = _("A dark pass: an all-pass costs ×{factor}, and earns the dark passer a ×{factor} bomb.")
    return text.format(factor=board.multiplier)


def _sharing(board: Board) -> str | None:
    auction = board.auction
    if auction.shared:
        return _("The misère is shared with the dealer.")
    if not auction.invitations or auction.invitation or board.play:
        return None
    if not auction.dealer_looked:
        return _("The dealer declines to share, without looking.")
    if auction.invitations[-1].answer is Answer.DECLINED:
        return _("The dealer has seen a hand: he declines to share, and may not whist.")
    return _("The dealer has seen a hand, and may not whist.")


def _quota(board: Board) -> str | None:
    if not board.whisting or not board.contract or board.declarer is None:
        return None
    quota = board.contract.quota
    if not board.play:
        return _("The whisters need {count} in all.").format(count=quota)
    taken = len(board.play.done) - board.play.taken[board.declarer]
    return _("The whisters have {taken}, and need {needed}").format(taken=taken, needed=quota)


def _talon_use(board: Board) -> str | None:
    if not (board.allpass and board.play) or len(board.play.done) > 1:
        return None
    if not board.terms.talon_leads:
        return _("The talon stays closed.")
    if board.terms.sitting_out is None:
        return _("The talon sets the suit of two tricks, and takes neither.")
    return _("The talon opens two tricks, and takes them for the dealer if unbeaten.")


def seat_lines(view: TableView, deal: DealView, names: Sequence[str]) -> str:
    board, written = deal.cards.board, []
    for seat in (*_seated(board), *([] if board.terms.sitting_out is None else [board.terms.sitting_out])):
        name = _("{name} (you)").format(name=names[seat]) if seat == view.seat else names[seat]
        notes = _seat_notes(board, seat) + (presence_notes(view, deal, seat) if seat < len(view.seats) else [])
        written.append(" · ".join([f"▶ <b>{name}</b>" if seat == board.turn else f"▫ {name}", *notes]))
    # Before the first calls there is little to say of a seat, and the last deal's result needs the room.
    brief = board.phase is Phase.AUCTION and len(board.auction.calls) < len(board.terms.bidders)
    return "  ".join(written) if brief and not any(deal.bombs) else lines(*written)


def shown_hands(cards: View) -> dict[int, Cards]:
    """In the order of play. A misère's declarer is known to the others by his twelve cards."""
    known = {seat: hand for seat in cards.board.terms.order if (hand := cards.hands[seat]) is not None}
    if cards.misere_cards and (declarer := cards.board.declarer) is not None:
        known.setdefault(declarer, cards.misere_cards)
    return {seat: known[seat] for seat in cards.board.terms.order if seat in known}


def discard_among(cards: View) -> bool:
    """Whether a misère's declarer is shown with cards that he may have discarded."""
    hidden = cards.board.declarer is not None and cards.hands[cards.board.declarer] is None
    return hidden and bool(cards.misere_cards) and len(cards.misere_discard) < 2


def others_hands_shown(cards: View) -> bool:
    return bool(shown_hands(cards).keys() - {cards.seat})


def hand_lines(view: TableView, cards: View) -> str | None:
    """Every hand that the viewer can see."""
    hands, board = shown_hands(cards), cards.board
    if not others_hands_shown(cards):
        if not hands:
            return None
        on_buttons = board.phase is Phase.PLAY or (board.phase is Phase.DISCARD and board.actor == view.seat)
        label = _("Your hand, which lies open:") if view.seat in board.open_hands else _("Your hand:")
        return lines(label, terms.hand(*hands.values(), by_lines=not on_buttons))
    names = with_dummy(plain_names(view.seats))
    twelve = board.declarer if board.play and discard_among(cards) else None
    headed = [
        ((_("You") if seat == view.seat else names[seat]) + "*" * (seat == twelve), hands[seat]) for seat in hands
    ]
    return lines(hand_columns(*headed), None if twelve is None else "<i>* " + _("with the discard") + "</i>")


def table_lines(cards: View, names: Sequence[str]) -> str:
    """The talon until the first trick is over, one's own discard, the last trick, and the trick being played."""
    board, play = cards.board, cards.board.play
    piles = []
    if cards.talon and not board.allpass and not (play and play.done):
        piles.append(_("Talon: {cards}").format(cards=terms.card_names(cards.talon)))
    if cards.discard:
        piles.append(_("Your discard: {cards}").format(cards=terms.card_names(cards.discard)))
    written = [" · ".join(piles)]
    if play and play.done:
        last = play.done[-1]
        written.append(_("Last trick:") + " " + trick_cards(names, last.talon, last.plays, last.winner))
    if play and (play.trick.plays or play.trick.talon):
        on_table = trick_cards(names, play.trick.talon, play.trick.plays, None)
        written.append("<b>" + _("On the table: {cards}").format(cards=on_table) + "</b>")
    return lines(*written)


def score_line(game: GameView, names: Sequence[str]) -> str:
    figures = zip(names, game.totals.pool, game.totals.mountain, strict=False)
    scores = " · ".join(f"{name} {terms.number(pool)}/{terms.number(mountain)}" for name, pool, mountain in figures)
    return _("Pool/mountain: {scores}").format(scores=scores)


def look_lines(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    viewers = viewer_names(view.seats, game.watchers) if game.looks else {}
    text = "👁 " + _("{viewer} sees this hand: {name}")
    return [text.format(viewer=as_html(viewers[user]), name=names[seat]) for user, seat in game.looks]


def ending_line(game: GameView) -> str | None:
    if game.stop_reason in ("absence", "admin"):
        return "🏁 " + _("This is the last deal: a player had left, or stayed silent too long.")
    if game.stop_after == "deal" or game.deals + 1 == game.deal_limit:
        return "🏁 " + _("This is the last deal.")
    if game.stop_after:
        return "🏁 " + _("This is the last round.")
    ends = []
    if game.deal_limit:
        ends.append("🏁 " + _("Deal {number} of {limit}.").format(number=game.deals + 1, limit=game.deal_limit))
    if game.time_left is not None:
        time = terms.duration(game.time_left)
        ends.append("⏱ " + _("{time} left, and then the round is played out.").format(time=time))
    return " ".join(ends) or None


def dealing_line(view: TableView, deal: DealView | None) -> str | None:
    """Where Classic departs from the usual round of deals."""
    if view.practice:
        return None
    if deal and deal.cards.board.terms.compulsory:
        count = view.rules.opening_rounds * len(view.seats)
        return _("Opening all-pass {number} of {count}.").format(number=deal.number, count=count)
    redealt = deal and deal.redealt and deal.cards.board.phase is Phase.AUCTION
    return _("After an all-pass the same dealer deals again.") if redealt else None


def _seated(board: Board) -> tuple[int, ...]:
    return board.terms.order if board.play and board.contract else board.terms.bidders


def calls_of(auction: Auction, seat: int) -> list[str]:
    invites = any(each.seat == seat and each.answer is not Answer.AGREED for each in auction.invitations)
    said, standing = [_("invites the dealer")] if invites else [], None
    for caller, call in auction.calls:
        standing = call.bid or standing
        if caller == seat:
            held = f"{terms.bid_name(standing)} " if call.verb is Verb.HOLD and standing else ""
            said.append(held + terms.call_name(call))
    return said[-_CALLS_SHOWN:]


def _seat_notes(board: Board, seat: int) -> list[str]:
    notes = [_("deals")] if seat == board.terms.sitting_out else []
    calls = board.whisting.calls if board.whisting else ()
    if board.phase is Phase.AUCTION:
        notes += [", ".join(said)] if (said := calls_of(board.auction, seat)) else []
    elif seat < len(calls) and (call := calls[seat]):
        notes.append(terms.verb_name(call))
    if seat == board.handed_over:
        notes.append(_("partner plays"))
    if board.play and (seat != board.terms.sitting_out or board.play.taken[seat]):
        notes.append(terms.tricks(board.play.taken[seat]))
    return notes


def presence_notes(view: TableView, deal: DealView, seat: int) -> list[str]:
    owner, bombs = view.seats[seat], deal.bombs[seat]
    notes = ["🤖 " + _("stand-in")] if owner.stand_in else [_("has left")] if owner.left else []
    runs = [(len(list(alike)), factor) for factor, alike in groupby(bombs)]
    listed = (
        (_("{count} of ×{factor}") if count > 1 else "×{factor}").format(count=count, factor=factor)
        for count, factor in runs
    )
    return [*notes, "💣 " + ", ".join(listed)] if bombs else notes
