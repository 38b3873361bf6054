"""Whose turn it is and for what; and, for a first game, what the decision commits one to."""

from collections.abc import Sequence

from bot.display.i18n import _
from engine.deal.board import Board, Phase
from engine.moves import CONCEDE, INVITE, SHARE, Move, Verb


def turn_line(board: Board, viewer: int | None, names: Sequence[str]) -> str:
    text = turn_text(board, viewer, names)
    return f"👉 <b>{text}</b>" if board.actor == viewer else f"⏳ {text}"


def turn_text(board: Board, viewer: int | None, names: Sequence[str]) -> str:
    actor, turn = board.actor, board.turn
    assert actor is not None and turn is not None
    choosing = board.phase is Phase.WHIST and board.whisting and board.whisting.choosing
    if invitation := board.auction.invitation:
        if actor != viewer:
            text = _("{name} invites the dealer to share a misère. {dealer} to answer.")
        elif invitation.seen:
            text = _("{name} invites you to share a misère. Do you agree?")
        else:
            text = _("{name} invites you to share a misère. Look at the hand?")
        return text.format(name=names[invitation.seat], dealer=names[actor])
    if turn == board.terms.dummy:
        text = _("Your turn, from the dummy.") if actor == viewer else _("{name} to play, from the dummy.")
        return text.format(name=names[actor])
    if actor != viewer:
        waiting = {
            Phase.DISCARD: _("{name} is discarding."),
            Phase.DECLARE: _("{name} is naming the contract."),
            Phase.PLAY: _("{name} to play.") if actor == turn else _("{name} to play, from the other hand: {other}."),
        }.get(board.phase, _("{name} chooses open or closed play.") if choosing else _("{name} to speak."))
        return waiting.format(name=names[actor], other=names[turn])
    mine = {
        Phase.AUCTION: _("Call in the dark, or look first.") if turn in board.auction.blind else _("Your bid."),
        Phase.DISCARD: _("Discard two cards."),
        Phase.DECLARE: _("Name your contract."),
        Phase.WHIST: _("Open or closed?") if choosing else _("Do you whist?"),
        Phase.PLAY: _("Your turn.") if turn == viewer else _("Your turn, from the other hand: {name}."),
    }[board.phase]
    return mine.format(name=names[turn])


def dealer_part(board: Board) -> str:
    """What the dealer of four has to do with a deal in which he holds no cards."""
    rules, auction, parts = board.terms.rules, board.auction, []
    if auction.shared or (auction.invitation and auction.invitation.seen):
        return _("In a shared misère half of the pool or of the mountain is yours.")
    if auction.invitation:
        return _("A look binds you to nothing, but you cannot then whist in this deal.")
    if board.declarer is None and rules.traits.allpass_in_whists:
        parts.append(_("An all-pass earns you 1 in the pool."))
    elif board.declarer is None and board.terms.talon_leads:
        parts.append(_("In an all-pass the talon's tricks are yours."))
    elif board.declarer is None:
        parts.append(_("In an all-pass you score as the player with the fewest tricks."))
    if not (board.allpass or board.misere):
        parts += (
            [_("If nobody whists, you may; first you can look at one passer's hand, which binds you to nothing.")]
            if rules.dealer_whists and not board.play and not auction.dealer_looked
            else []
        )
        consoled = rules.consolation and rules.dealer_consolation
        parts += [_("If the contract fails, you write consolation.")] if consoled else []
    return " ".join([_("You deal, so you hold no cards this time."), *parts])


def asks_twice(move: Move) -> bool:
    return move in (CONCEDE, INVITE, SHARE) or bool(move.bid and move.bid.contract.misere)


def confirmation(move: Move) -> str:
    if move == INVITE:
        return "❗ <b>" + _("Invite the dealer? He may see your hand, and if he agrees, your call is misère.") + "</b>"
    if move == SHARE:
        return "❗ <b>" + _("Share the misère? Half of its pool or of its mountain will be yours.") + "</b>"
    if move.verb is Verb.HANDOVER:
        return "❗ <b>" + _("Hand your cards over? Your partner plays them to the end of this deal.") + "</b>"
    if move == CONCEDE:
        return "❗ <b>" + _("Concede? Three undertricks go to your mountain.") + "</b>"
    return "❗ <b>" + _("Misère? You promise to take no trick at all.") + "</b>"


def hint(board: Board) -> str:
    if board.auction.invitation:
        return _("If you decline, the player calls as he likes, and may still bid misère alone.")
    if board.phase is Phase.AUCTION:
        if board.turn in board.auction.blind:
            return _("A call made before looking doubles the game, or the all-pass.")
        return _("A bid promises that many tricks with that trump. A pass is final.")
    if board.phase is Phase.DISCARD:
        return _("The talon is now in your hand. Nobody will see the two cards that you discard.")
    if board.phase is Phase.DECLARE:
        return _("A higher contract earns more, and each trick that you fall short costs more.")
    if board.phase is Phase.WHIST and board.whisting:
        if board.whisting.choosing:
            return _("In open play both defenders' hands are shown, and you play them both.")
        return _("A whister scores for tricks, but is fined if the defence falls short. A pass risks nothing.")
    if board.play and board.play.trick.led is None and board.contract and not board.misere:
        return _("You lead, and may play any card.")
    if board.allpass:
        return _("No trumps; follow suit, and take as few tricks as you can.")
    if board.misere:
        return _("No trumps; follow suit. Every trick that the declarer takes is a penalty for him.")
    if board.contract and board.contract.trump is None:
        return _("No trumps; follow suit, and with none play any card.")
    return _("Follow suit; with none, you must trump.")
