"""What a command's button says, in any front end."""

from bot.display import terms
from bot.display.advice import move_words
from bot.display.i18n import _
from bot.display.names import plain_names, viewer_names
from bot.tables.commands import LookAtHand, ShowHand
from bot.tables.model import Vote
from bot.tables.proposals import EndGame, StopTime
from bot.tables.view import TableView
from engine.deal.board import Board
from engine.moves import Move, Verb

DARK = "🙈"


def move_label(view: TableView, board: Board, move: Move) -> str:
    """For a call, a contract or a concession."""
    if move.contract:
        return terms.contract_name(move.contract)
    if move.bid:
        return terms.capital(terms.bid_name(move.bid)) + DARK * move.dark
    if move.verb is Verb.PEEK:
        if board.auction.invitation:
            return _("Look, and not whist")
        return _("Look at the hand: {name}").format(name=plain_names(view.seats)[move.seat or 0])
    if move.verb in (Verb.INVITE, Verb.SHARE, Verb.DECLINE):
        return move_words(move)
    whisting = board.whisting
    if move.verb is Verb.WHIST and whisting and Verb.HALF in whisting.calls and view.seat != board.terms.sitting_out:
        return _("Return the whist")
    if move.verb in (Verb.OPEN, Verb.CLOSED):
        return _("Play open") if move.verb is Verb.OPEN else _("Play closed")
    if move.verb is Verb.CONCEDE:
        return _("Concede, down three")
    return terms.capital(terms.verb_name(move.verb)) + DARK * move.dark


def agreement_label(vote: Vote) -> str:
    if vote.proposal == EndGame("now"):
        return _("Void this deal, and settle")
    return {
        "offer": _("Accept the result"),
        "undo": _("Allow the take-back"),
        "stop": _("Agree to stop"),
        "target": _("Agree to play on"),
        "pause": _("Agree to a break"),
        "standin": _("Seat a stand-in"),
    }[vote.proposal.kind]


def refusal_label(vote: Vote) -> str:
    """Two votes may stand together, so a bare no would not do."""
    return {
        "offer": _("No, play on"),
        "undo": _("No, it stands"),
        "stop": _("No, play on"),
        "target": _("Do not extend"),
        "pause": _("No break"),
        "standin": _("No stand-in"),
    }[vote.proposal.kind]


def stop_label(when: StopTime) -> str:
    return {"now": _("Now, without this deal"), "deal": _("After this deal"), "round": _("After this round")}[when]


def showing_label(view: TableView, command: ShowHand | LookAtHand) -> str:
    if isinstance(command, LookAtHand):
        return _("See the hand ({name}), and not whist").format(name=plain_names(view.seats)[command.seat])
    text = _("Show my hand: {name}") if command.shown else _("Stop showing it: {name}")
    return text.format(name=viewer_names(view.seats, view.game.watchers if view.game else ())[command.viewer])
