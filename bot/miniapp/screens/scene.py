"""The table as one viewer sees it now."""

from collections.abc import Iterable, Sequence

from bot.display import position, prompts, terms
from bot.display.i18n import _
from bot.display.labels import move_label
from bot.display.names import plain_names, viewer_names, with_dummy
from bot.display.practice import lesson_of, on_a_sheet, table_headline, teaching
from bot.display.refusals import broken_rule_text, refusal_text
from bot.display.results import bomb_lines, ending, result_brief, seat_names
from bot.display.table_label import table_label
from bot.miniapp.screens.boards import finished_boards
from bot.miniapp.screens.lobby import lobby_panel
from bot.miniapp.screens.newcomers import interval_panel
from bot.miniapp.screens.notices import notices, shortcuts
from bot.miniapp.screens.parts import Json, plain, plain_lines
from bot.miniapp.screens.practice import finished_practice
from bot.miniapp.screens.score import settlement_panel
from bot.tables import commands
from bot.tables.refusals import Why
from bot.tables.view import DealView, GameView, TableView
from engine.cards import Card
from engine.deal.board import Board, Phase
from engine.deal.play import TRICKS, Trick
from engine.moves import Move, Verb

_TALON = 2


def scene(view: TableView, version: int) -> Json:
    game, names = view.game, with_dummy(plain_names(view.seats))
    deal = game.deal if game else None
    moves = [command.move for command in view.allowed(commands.MakeMove)]
    asked = any(vote.yes for vote in view.allowed(commands.CastVote)) and view.seat is not None
    asked |= any(answer.yes for answer in view.allowed(commands.AnswerNewcomer))
    return {
        "type": "scene",
        "table": view.id,
        "version": version,
        "stage": view.stage,
        "title": view.title,
        "label": table_label(view.number) if view.number else "",
        "headline": table_headline(view),
        "practice": bool(view.practice or view.boards),
        "me": view.seat,
        "shown": deal.shown if deal else None,
        "seats": _seats(view, names),
        "deal": _deal(view, deal, moves, names) if deal else None,
        "result": _result(view, game) if game else None,
        "main": None if deal else _main(view),
        "prompt": _prompt(view, game, deal, names) if game and deal else "",
        "hint": _hint(view, deal.cards.board, bool(view.hints and moves)) if deal else "",
        "awaited": bool(moves) or asked,
        "notices": notices(view, game) if game and deal else [],
        "shortcuts": shortcuts(view),
        "talk": [dict(remark) for remark in game.talk] if game and deal and not view.solo else None,
        "mayTalk": bool(view.allowed(commands.Say)),
    }


def _main(view: TableView) -> Json:
    if not view.game:
        return lobby_panel(view)
    if view.game.newcomer:
        return interval_panel(view, view.game, view.game.newcomer)
    if view.boards:
        return finished_boards(view, view.boards)
    return finished_practice(view, view.game, view.practice) if view.practice else settlement_panel(view, view.game)


def _written(cards: Iterable[Card] | None) -> list[str] | None:
    return None if cards is None else [str(card) for card in cards]


def _seats(view: TableView, names: Sequence[str]) -> list[Json]:
    game = view.game
    balances = list(game.totals.balances(view.rules) if game else ())
    for handover, taken in zip(view.handovers, view.lineup.leavers_portions, strict=True):
        balances[handover.seat] -= taken.whole  # a substitute is shown his own
    seats = []
    for seat in range(len(names) if game else len(view.seats)):
        real = seat < len(view.seats)
        kind = "dummy" if not real else "computer" if view.seats[seat].level else "person"
        found: Json = {"name": names[seat], "kind": kind, "role": None, "call": "", "notes": [], "tricks": None}
        found |= {"count": 0, "hand": None, "dealt": None, "withDiscard": False, "score": None}
        if game and real and on_a_sheet(view):
            found["score"] = {
                "pool": terms.number(game.totals.pool[seat]),
                "mountain": terms.number(game.totals.mountain[seat]),
                "balance": terms.number(balances[seat], signed=True),
            }
        seats.append(found | _in_deal(view, game.deal, seat) if game and game.deal else found)
    return seats


def _in_deal(view: TableView, deal: DealView, seat: int) -> Json:
    cards, board = deal.cards, deal.cards.board
    whist_call = board.whisting.calls[seat] if board.whisting and seat < len(view.seats) else None
    bids = position.calls_of(board.auction, seat) if not board.contract and not board.play else []
    notes = [] if seat != board.terms.dealer else [_("deals") if seat == board.terms.sitting_out else _("dealer")]
    notes += [_("partner plays")] if board.controller(seat) != seat != board.terms.dummy else []
    notes = [*_onlookers(view, seat), *notes]
    notes += position.presence_notes(view, deal, seat) if seat < len(view.seats) else []
    twelve = seat == board.declarer and cards.hands[seat] is None and bool(cards.misere_cards)
    call = terms.verb_name(whist_call) if whist_call else plain(bids[-1]) if bids else ""
    return {
        "role": "declarer" if seat == board.declarer else "whister" if whist_call is Verb.WHIST else None,
        "call": plain(terms.contract_name(board.contract)) if board.contract and seat == board.declarer else call,
        "notes": notes,
        "tricks": board.play.taken[seat] if board.play else None,
        "count": _count(board, seat),
        "hand": _written(cards.misere_cards if twelve else cards.hands[seat]),
        "dealt": _written(cards.misere_cards if twelve else deal.dealt[seat]),
        "withDiscard": twelve and bool(board.play) and position.discard_among(cards),
    }


def _onlookers(view: TableView, seat: int) -> list[str]:
    game = view.game
    names = viewer_names(view.seats, game.watchers) if game and game.looks else {}
    return [f"👁 {names[user]}" for user, shown in game.looks if shown == seat] if game else []


def _count(board: Board, seat: int) -> int:
    if seat not in board.terms.order:
        return 0
    if board.play:
        return TRICKS - sum(player == seat for player, _card in board.play.played)
    return TRICKS + _TALON * (board.phase is Phase.DISCARD and seat == board.declarer)


def _trick(trick: Trick) -> Json:
    plays = [(seat, str(card)) for seat, card in trick.plays]
    return {"talon": str(trick.talon) if trick.talon else None, "plays": plays, "winner": trick.winner}


def _deal(view: TableView, deal: DealView, moves: Sequence[Move], names: Sequence[str]) -> Json:
    cards, board = deal.cards, deal.cards.board
    play, order, standing = board.play, board.terms.order, board.auction.standing
    sitting_out = board.terms.sitting_out
    contract = "allpass" if board.allpass else board.contract or (standing and standing.contract)
    return {
        "number": deal.number,
        "token": deal.turn,
        "phase": board.phase,
        "circle": [*order, *([] if sitting_out is None else [sitting_out])],
        "firstHand": order[0],
        "sittingOut": sitting_out,
        "turn": board.turn,
        "actor": board.actor,
        "title": position.contract_title(board, names).replace("\ufe0f", ""),
        "contract": str(contract) if contract else None,
        "multiplier": board.multiplier,
        "notes": [*position.deal_notes(board), *_look_notes(view)],
        "goals": _goals(board, names),
        "price": _("All-pass price: {price}").format(price=position.allpass_price(board)),
        "talon": _written(cards.talon),
        "talonDown": 0 if board.talon_taken else _TALON - len(cards.talon),
        "discard": _written(cards.discard),
        "trick": _trick(play.trick) if play else None,
        "lastTrick": _trick(play.done[-1]) if play and play.done else None,
        "tricksDone": len(play.done) if play else 0,
        "moves": [_move(view, board, move) for move in moves if move.verb is not Verb.DISCARD],
        "discarding": any(move.verb is Verb.DISCARD for move in moves),
        "whyNot": _why_not(deal, moves),
    }


def _look_notes(view: TableView) -> list[str]:
    game = view.game
    return plain_lines(*position.look_lines(view, game, seat_names(view))) if game and game.looks else []


def _goals(board: Board, names: Sequence[str]) -> list[Json]:
    if not board.contract or board.declarer is None:
        return []
    taken, done = (board.play.taken[board.declarer], len(board.play.done)) if board.play else (0, 0)
    goals = [{"label": names[board.declarer], "taken": taken, "needed": board.contract.level}]
    if board.whisting:
        goals.append({"label": _("Whisters"), "taken": done - taken, "needed": board.contract.quota})
    return goals


def _move(view: TableView, board: Board, move: Move) -> Json:
    label = terms.card_names(move.cards) if move.cards else move_label(view, board, move)
    made = {"move": str(move), "label": label.replace("\ufe0f", "")}
    if prompts.asks_twice(move):
        made["ask"] = plain(prompts.confirmation(move)).removeprefix("❗ ")
    return made


def _why_not(deal: DealView, moves: Sequence[Move]) -> str:
    board = deal.cards.board
    if not (moves and board.play and (hand := deal.cards.hands[board.play.turn])):
        return refusal_text(Why.NOT_YOUR_TURN)
    broken = next(filter(None, (board.play.refusal(hand, card) for card in hand)), None)
    return broken_rule_text(broken) if broken else ""


def _prompt(view: TableView, game: GameView, deal: DealView, names: Sequence[str]) -> str:
    if game.paused or game.deserted:
        return ""
    if (taught := teaching(view)) and taught.do:
        return plain(taught.do)
    present = view.seat is not None and view.seats[view.seat].present
    return (
        _("The move is forced.")
        if deal.forced
        else prompts.turn_text(deal.cards.board, view.seat if present else None, names)
    )


def _hint(view: TableView, board: Board, wanted: bool) -> str:
    if lesson_of(view):
        return ""
    if view.seat is not None and view.seat == board.terms.sitting_out and not board.play:
        return prompts.dealer_part(board)
    return prompts.hint(board) if wanted else ""


def _result(view: TableView, game: GameView) -> Json | None:
    if not (last := game.last):
        return None
    title, *written = plain_lines(result_brief(view, last), bomb_lines(game.last_bombs, seat_names(view)))
    # Once the next deal is being played, the last one's cards could only be mistaken for its own.
    play = game.deal and game.deal.cards.board.play
    news = not (play and play.started)
    return {
        "number": last.number,
        "review": f"review_{view.id}_{last.number}" if view.reviewable else "",
        "title": title,
        "lines": written,
        "tricks": [dict(trick) for trick in last.tricks if news],
        "ending": ""
        if last.ending == "played" or lesson_of(view)
        else plain_lines(ending(last, seat_names(view)))[0].rstrip(":"),
        "rest": [(seat, cards.split()) for seat, cards in last.rest.items() if news],
    }
