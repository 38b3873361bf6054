"""What a table is asked to agree to, and what came of it, in words."""

from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import _
from bot.display.text import lines
from bot.tables.model import Declined, Vote
from bot.tables.proposals import AgreeResult, EndGame, Proposal, RaiseTarget, SeatStandIn, TakeBreak, UndoMove
from bot.tables.view import GameView, TableView
from engine.deal.board import Board
from engine.deal.offers import Tricks, scored_seats

_VOID = EndGame("now")


def vote_text(view: TableView, game: GameView, vote: Vote, names: Sequence[str]) -> str:
    what = _proposed(game, vote.proposal, vote.by, names)
    if vote.waiting == [vote.by] and sum(bool(seat.user) for seat in view.seats) == 1:
        return f"❓ <b>{terms.capital(what)}?</b>"
    if isinstance(vote.proposal, UndoMove):
        question = _("{name} asks to take the last move back.").format(name=names[vote.by])
    else:
        question = _("{name} proposes: {what}.").format(name=names[vote.by], what=what)
    return lines(f"❓ <b>{question}</b>", _consequence(game, vote), _awaited(game, vote, names))


def declined_text(declined: Declined, names: Sequence[str]) -> str:
    outcome = {
        "offer": _("The offered result is declined"),
        "undo": _("The move stands"),
        "stop": _("The game goes on"),
        "target": _("The target stays"),
        "pause": _("There is no break"),
        "standin": _("No stand-in is seated"),
    }[declined.proposal.kind]
    cause = _("{name} does not answer.") if declined.silent else _("{name} says no.")
    return f"🚫 {outcome}: {cause.format(name=names[declined.seat])}"


def extension_label(raised: RaiseTarget) -> str:
    words = _("To deal {target}") if raised.of == "deals" else _("Extend to {target}")
    return words.format(target=raised.target)


def result_name(board: Board, tricks: Tricks, names: Sequence[str]) -> str:
    shares = ", ".join(f"{names[seat]} — {terms.tricks(tricks[seat])}" for seat in scored_seats(board))
    if not board.contract or board.declarer is None or board.misere:
        return shares
    return f"{terms.contract_name(board.contract)} {terms.verdict(board.contract, tricks[board.declarer])} ({shares})"


def _proposed(game: GameView, proposal: Proposal, by: int, names: Sequence[str]) -> str:
    match proposal:
        case AgreeResult(tricks) if game.deal:
            return result_name(game.deal.cards.board, tricks, names)
        case EndGame("now"):
            return _("settle now, and void this deal")
        case EndGame("deal"):
            return _("play this deal out, and settle")
        case EndGame():
            return _("play this round out, and settle")
        case RaiseTarget(deals, "deals"):
            return _("play on to deal {number}").format(number=deals)
        case RaiseTarget(target):
            return _("play on to {target}").format(target=target)
        case SeatStandIn(seat) if seat == by:
            return _("let a computer play in this seat for a while")
        case SeatStandIn(seat):
            return _("let a computer play for the absent player ({name})").format(name=names[seat])
    return _("take a break")


def _consequence(game: GameView, vote: Vote) -> str | None:
    void = _("Nothing is written for a void deal, so each player must say yes.") if vote.proposal == _VOID else ""
    if not _silence_decides(vote):
        return void
    if game.paused:
        silence = _("No clock runs on a break. If nobody answers, press Resume.")
    elif isinstance(vote.proposal, EndGame):
        silence = _("Silence will not stop it: the game then ends, and a computer finishes the deal for the silent.")
    else:
        silence = _("Silence counts as a yes.")
    return f"{void} {silence}".strip()


def _silence_decides(vote: Vote) -> bool:
    return isinstance(vote.proposal, EndGame | TakeBreak) and vote.waiting != [vote.by]


def _awaited(game: GameView, vote: Vote, names: Sequence[str]) -> str:
    """With how long each may take, which after a break is not the same for all."""
    timed = _silence_decides(vote) and not game.paused
    awaited = (names[seat] + f" ({terms.duration(game.patience[seat])})" * timed for seat in vote.waiting)
    return _("Waiting for: {names}").format(names=", ".join(awaited))
