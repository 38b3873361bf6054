"""Everything that a player can ask for beside his move, and the votes that follow."""

from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.display.text import lines
from bot.tables import commands, proposals
from bot.tables.model import Vote
from bot.tables.view import GameView, TableView
from bot.telegram.page import Button, Row, in_rows
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens.keyboards import Keyboard
from bot.telegram.table.screens.results import review_button
from engine.deal.board import Board
from engine.deal.offers import Tricks, claimed_result, distinct_results, may_offer, scored_seats
from engine.moves import Verb


def open_menu(keyboard: Keyboard, game: GameView, names: Sequence[str]) -> tuple[str, list[Row]] | None:
    """The prompt and buttons of the menu that takes the cards' place, if one is open."""
    view, back = keyboard.view, [keyboard.menu(_("‹ Back"))]
    match keyboard.open_menu.split():
        case ["more"]:
            return "", [*_more(keyboard, game), back]
        case ["stop"]:
            return _("End the game and settle. Everyone must agree."), [*([b] for b in _stops(view)), back]
        case ["target"]:
            return _("Raise the target. Everyone must agree."), [higher_targets(view), back]
        case ["offer", *chosen] if view.seat is not None and may_offer(keyboard.deal.cards.board, view.seat):
            prompt, buttons = _offer(keyboard, chosen, names)
            return lines(_("An offer lays your cards open."), prompt), [*buttons, back]
    return None


def higher_targets(view: TableView) -> Row:
    return [
        button(view.id, _("Play to {target}").format(target=command.proposal.target), command)
        for command in view.allowed(commands.Propose)
        if isinstance(command.proposal, proposals.RaiseTarget)
    ]


def vote_text(view: TableView, game: GameView, vote: Vote, names: Sequence[str]) -> str:
    if isinstance(vote.proposal, proposals.FinishDeal):
        text = _("{name} is the declarer, and is absent. Should a stand-in finish the deal before the game stops?")
        question = text.format(name=names[vote.proposal.declarer])
    else:
        question = _("{name} proposes: {what}.").format(name=names[vote.by or 0], what=_proposed(game, vote, names))
    waiting = _("Waiting for: {names}").format(names=", ".join(names[seat] for seat in vote.waiting))
    return f"❓ <b>{question}</b>\n{waiting}"


def _proposed(game: GameView, vote: Vote, names: Sequence[str]) -> str:
    match vote.proposal:
        case proposals.AgreeResult(tricks) if game.deal:
            return _result(game.deal.cards.board, tricks, names)
        case proposals.UndoMove():
            return _("take the last move back")
        case proposals.EndGame(when):
            return _stop_names()[when]
        case proposals.RaiseTarget(target):
            return _("play on to {target}").format(target=target)
        case proposals.SeatStandIn(seat):
            return _("let a computer play for the absent player ({name})").format(name=names[seat])
    return _("take a break")


def vote_rows(view: TableView, game: GameView) -> list[Row]:
    """The group gets the votes on the game as a whole; a seat, those that wait for it."""
    rows: list[Row] = []
    for vote in game.votes:
        topic = {
            "offer": _("Accept the result"),
            "undo": _("Allow the take-back"),
            "stop": _("Agree to stop"),
            "target": _("Agree to play on"),
            "pause": _("Agree to a break"),
            "standin": _("Seat a stand-in"),
            "finish": _("Finish the deal"),
        }[vote.proposal.kind]
        yes, no = commands.CastVote(vote.token, True), commands.CastVote(vote.token, False)
        if yes in view.may:
            refusal = _("Void it") if isinstance(vote.proposal, proposals.FinishDeal) else _("No")
            rows.append([button(view.id, topic, yes, "success"), button(view.id, refusal, no)])
            if vote.proposal == proposals.EndGame("now") and view.seat is None:
                rows.append(_stops(view)[1:])
        elif view.seat is not None and view.seat == vote.by:
            rows.append([button(view.id, _("Withdraw my proposal"), no)])
    return rows


def stand_in_rows(view: TableView, game: GameView) -> list[Row]:
    if any(isinstance(vote.proposal, proposals.SeatStandIn | proposals.FinishDeal) for vote in game.votes):
        return []
    return [
        [button(view.id, _("🤖 Stand-in: {name}").format(name=plain_names(view.seats)[command.proposal.seat]), command)]
        for command in view.allowed(commands.Propose)
        if isinstance(command.proposal, proposals.SeatStandIn)
    ]


def _stop_names() -> dict[proposals.StopTime, str]:
    return {"now": _("settle now"), "deal": _("settle after this deal"), "round": _("settle after this round")}


def _stops(view: TableView) -> list[Button]:
    stops = ((terms.capital(name), proposals.EndGame(when)) for when, name in _stop_names().items())
    return [button(view.id, label, commands.Propose(stop)) for label, stop in stops]


def _more(keyboard: Keyboard, game: GameView) -> list[Row]:
    view, deal = keyboard.view, keyboard.deal
    undo = commands.TakeBack(deal.turn)
    buttons = [button(view.id, _("Take my move back"), undo)] if deal.last_mover == view.seat else []
    buttons += [
        button(view.id, _("Hand my cards over"), commands.MakeFreeMove(deal.number, move))
        for move in deal.cards.free_moves
        if move.verb is Verb.HANDOVER
    ]
    buttons += [button(view.id, _("The pulka"), ChatAction.SHOW_PULKA)]
    buttons += [review_button(view.id, game.last.number)] if game.last else []
    if not view.solo:
        buttons.append(button(view.id, _("🤖 Play for me"), commands.StepAway()))
        buttons.append(button(view.id, _("Break"), commands.Propose(proposals.TakeBreak())))
    buttons += [keyboard.menu(_("Raise the target"), "target")] if higher_targets(view) else []
    return in_rows([*buttons, keyboard.menu(_("End the game"), "stop")], 2)


def _offer(keyboard: Keyboard, chosen: list[str], names: Sequence[str]) -> tuple[str, list[Row]]:
    """Asks for one player's final tricks at a time, until one result is left."""
    board, seat = keyboard.deal.cards.board, keyboard.view.seat or 0
    seats, results = scored_seats(board), distinct_results(board)
    for owner, count in zip(seats[:-1], chosen, strict=False):
        results = [tricks for tricks in results if str(tricks[owner]) == count] or results
    asked = seats[min(len(chosen), len(seats) - 1)]
    buttons = []
    for taken in sorted({tricks[asked] for tricks in results}, reverse=not (board.misere or board.allpass)):
        label = str(taken)
        if asked == board.declarer and board.contract and not board.misere:
            label += f": {terms.verdict(board.contract, taken)}"
        fitting = [tricks for tricks in results if tricks[asked] == taken]
        further = " ".join(["offer", *chosen[: len(seats)], str(taken)])
        buttons.append(
            _offer_button(keyboard, label, fitting[0]) if len(fitting) == 1 else keyboard.menu(label, further)
        )
    rows = in_rows(buttons, 3 if asked == board.declarer and not board.misere else 6)
    if not chosen and (claim := claimed_result(board, seat)):
        label = _("I take no more") if board.misere or board.allpass else _("The rest are mine")
        rows.insert(0, [_offer_button(keyboard, label, claim)])
    return "<b>" + _("{name}: how many tricks in the end?").format(name=names[asked]) + "</b>", rows


def _offer_button(keyboard: Keyboard, label: str, tricks: Tricks) -> Button:
    return button(keyboard.view.id, label, commands.Offer(keyboard.deal.turn, tricks))


def _result(board: Board, tricks: Tricks, names: Sequence[str]) -> str:
    shares = ", ".join(f"{names[seat]} — {terms.tricks(tricks[seat])}" for seat in scored_seats(board))
    if board.contract and board.declarer is not None and not board.misere:
        return (
            f"{terms.contract_name(board.contract)} {terms.verdict(board.contract, tricks[board.declarer])} ({shares})"
        )
    return shares
