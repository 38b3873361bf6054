"""Everything that a player can ask for beside his move, and the votes that follow."""

from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.display.results import review_button
from bot.tables.model import Vote
from bot.tables.view import GameView, TableView
from bot.telegram.page import Button, Row, in_rows, lines, table_button
from bot.telegram.table.screens.keyboards import Keyboard
from engine.deal.board import Board
from engine.deal.offers import Tricks, claimed_result, distinct_results, may_offer, scored_seats
from engine.moves import Verb
from engine.rules import MAX_TARGET


def open_menu(keyboard: Keyboard, game: GameView, names: Sequence[str]) -> tuple[str, list[Row]] | None:
    """The prompt and buttons of the menu that takes the cards' place, if one is open."""
    view, back = keyboard.view, [keyboard.menu(_("‹ Back"))]
    match view.menu.split():
        case ["more"]:
            return "", [*_more(keyboard, game), back]
        case ["stop"]:
            return _("End the game and settle. Everyone must agree."), [*([b] for b in _stops(view)), back]
        case ["target"]:
            return _("Raise the target. Everyone must agree."), [higher_targets(view, game), back]
        case ["offer", *chosen] if view.seat is not None and may_offer(keyboard.deal.cards.board, view.seat):
            prompt, buttons = _offer(keyboard, chosen, names)
            return lines(_("An offer lays your cards open."), prompt), [*buttons, back]
    return None


def higher_targets(view: TableView, game: GameView) -> Row:
    targets = (view.rules.target + more for more in (5, 10, 20))
    return [
        table_button(view.id, _("Play to {target}").format(target=target), f"target {target}")
        for target in targets
        if target <= MAX_TARGET and not game.totals.sheet.closed(view.rules.changed(target=target))
    ]


def vote_text(view: TableView, game: GameView, vote: Vote, names: Sequence[str]) -> str:
    subject = vote.figures[0] if vote.figures else 0
    if vote.kind == "finish" or vote.by is None:
        text = _("{name} is the declarer, and is absent. Should a stand-in finish the deal before the game stops?")
        question = text.format(name=names[subject])
    else:
        match vote.kind:
            case "offer" if game.deal:
                what = _result(game.deal.cards.board, tuple(vote.figures), names)
            case "undo":
                what = _("take the last move back")
            case "stop":
                what = _stop_names()[vote.when]
            case "target":
                what = _("play on to {target}").format(target=subject)
            case "standin":
                what = _("let a computer play for the absent player ({name})").format(name=names[subject])
            case _:
                what = _("take a break")
        question = _("{name} proposes: {what}.").format(name=names[vote.by], what=what)
    waiting = _("Waiting for: {names}").format(names=", ".join(names[seat] for seat in vote.waiting))
    return f"❓ <b>{question}</b>\n{waiting}"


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
        }[vote.kind]
        if view.seat in vote.waiting or (view.seat is None and vote.kind not in ("offer", "undo")):
            no = _("Void it") if vote.kind == "finish" else _("No")
            rows.append(
                [
                    table_button(view.id, topic, "yes", vote.token, "success"),
                    table_button(view.id, no, "no", vote.token),
                ]
            )
            if vote.kind == "stop" and vote.when == "now" and view.seat is None:
                rows.append(_stops(view)[1:])
        elif view.seat is not None and view.seat == vote.by:
            rows.append([table_button(view.id, _("Withdraw my proposal"), "no", vote.token)])
    return rows


def stand_in_rows(view: TableView, game: GameView) -> list[Row]:
    if any(vote.kind in ("standin", "finish") for vote in game.votes):
        return []
    names, label = plain_names(view.seats), _("🤖 Stand-in: {name}")
    away = (seat for seat in game.away if seat != view.seat)
    return [[table_button(view.id, label.format(name=names[seat]), f"standin {seat}")] for seat in away]


def _stop_names() -> dict[str, str]:
    return {"now": _("settle now"), "deal": _("settle after this deal"), "round": _("settle after this round")}


def _stops(view: TableView) -> list[Button]:
    return [table_button(view.id, terms.capital(name), f"stop {when}") for when, name in _stop_names().items()]


def _more(keyboard: Keyboard, game: GameView) -> list[Row]:
    view, deal = keyboard.view, keyboard.deal
    buttons = [keyboard.button(_("Take my move back"), "undo")] if deal.may_undo else []
    buttons += [
        table_button(view.id, _("Hand my cards over"), str(move), str(deal.number - 1))
        for move in deal.cards.free_moves
        if move.verb is Verb.HANDOVER
    ]
    buttons += [table_button(view.id, _("The pulka"), "pulka")]
    buttons += [review_button(view.id, game.last.number)] if game.last else []
    if not view.private:
        buttons += [table_button(view.id, _("🤖 Play for me"), "away"), table_button(view.id, _("Break"), "pause")]
    buttons += [keyboard.menu(_("Raise the target"), "target")] if higher_targets(view, game) else []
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
    return keyboard.button(label, "offer " + " ".join(map(str, tricks)))


def _result(board: Board, tricks: Tricks, names: Sequence[str]) -> str:
    shares = ", ".join(f"{names[seat]} — {terms.tricks(tricks[seat])}" for seat in scored_seats(board))
    if board.contract and board.declarer is not None and not board.misere:
        return (
            f"{terms.contract_name(board.contract)} {terms.verdict(board.contract, tricks[board.declarer])} ({shares})"
        )
    return shares
