"""What a table is asked to agree to, and what came of it, in words."""

from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import _
from bot.display.text import lines
from bot.tables.model import Declined, Vote
from bot.tables.proposals import AgreeResult, EndGame, Proposal, RaiseTarget, SeatStandIn, UndoMove
from bot.tables.view import GameView, TableView
from engine.deal.board import Board
from engine.deal.offers import Tricks, scored_seats


def vote_text(view: TableView, game: GameView, vote: Vote, names: Sequence[str]) -> str:
    what = _proposed(game, vote.proposal, vote.by, names)
    question = _("{name} proposes: {what}.").format(name=names[vote.by], what=what)
    waiting = _("Waiting for: {names}").format(names=", ".join(names[seat] for seat in vote.waiting))
    return lines(f"❓ <b>{question}</b>", _consequence(game, vote), waiting)


def declined_text(game: GameView, declined: Declined, names: Sequence[str]) -> str:
    proposal = declined.proposal
    # The cards have moved on since an offer, so its figures would no longer fit them.
    what = (
        _("the result offered") if isinstance(proposal, AgreeResult) else _proposed(game, proposal, declined.by, names)
    )
    text = _("{name} does not answer, so it is a no: {what}.") if declined.silent else _("{name} says no: {what}.")
    return "🚫 " + text.format(name=names[declined.seat], what=what)


def result_name(board: Board, tricks: Tricks, names: Sequence[str]) -> str:
    shares = ", ".join(f"{names[seat]} — {terms.tricks(tricks[seat])}" for seat in scored_seats(board))
    if not board.contract or board.declarer is None or board.misere:
        return shares
    return f"{terms.contract_name(board.contract)} {terms.verdict(board.contract, tricks[board.declarer])} ({shares})"


def _proposed(game: GameView, proposal: Proposal, by: int, names: Sequence[str]) -> str:
    match proposal:
        case AgreeResult(tricks) if game.deal:
            return result_name(game.deal.cards.board, tricks, names)
        case UndoMove():
            return _("take the last move back")
        case EndGame("now"):
            return _("settle now, and void this deal")
        case EndGame("deal"):
            return _("play this deal out, and settle")
        case EndGame():
            return _("play this round out, and settle")
        case RaiseTarget(target):
            return _("play on to {target}").format(target=target)
        case SeatStandIn(seat) if seat == by:
            return _("let a computer play in this seat for a while")
        case SeatStandIn(seat):
            return _("let a computer play for the absent player ({name})").format(name=names[seat])
    return _("take a break")


def _consequence(game: GameView, vote: Vote) -> str | None:
    if not isinstance(vote.proposal, EndGame):
        return None
    void = _("Nothing is written for a void deal, so each player must say yes.") if vote.proposal.when == "now" else ""
    others = [seat for seat in vote.waiting if seat != vote.by]
    if not others:
        return void
    if game.paused:
        silence = _("No clock runs on a break. If nobody answers, press Resume.")
    else:
        time = terms.duration(max(game.patience[seat] for seat in others))
        silence = _("For anyone who is silent for {time}, a computer plays the deal out.").format(time=time)
    return f"{void} {silence}".strip()
