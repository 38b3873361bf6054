"""What a seated player's buttons ask of a game. Anything may arrive here: a client can send any data."""

from bot.tables import absence, dealing, votes
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Now, Table
from engine.cards import Card
from engine.deal.board import Phase
from engine.errors import IllegalMoveError, NotationError
from engine.moves import Move


def require_seat(table: Table, user: int) -> int:
    seat = table.seat_of(user)
    if seat is None:
        raise RefusedError(Why.NOT_SEATED)
    require(table.game, Why.NOT_STARTED)
    return seat


def act(table: Table, user: int, token: str, action: str, now: Now, proven: bool = False) -> None:
    """`proven` says that the solver has confirmed the offer in `action`, for the turn that `token` names."""
    seat = require_seat(table, user)
    game, words = table.started, action.split()
    absence.heard_from(table, seat, now)
    menu = game.menus.pop(seat, None)
    match words:
        case ["yes" | "no" as answer]:
            votes.answer(table, seat, token, answer == "yes", now)
        case ["target", target]:
            votes.raise_target(table, seat, _number(target), now)
        case ["rematch"]:
            require(table.stage == "finished" and not table.superseded, Why.STALE)
            game.rematch = sorted({*game.rematch, seat})
        case _ if table.stage != "playing":
            raise RefusedError(Why.NO_GAME)
        case ["menu", *name]:
            require(menu != " ".join(name) and (menu or name), Why.STALE)
            game.menus |= {seat: " ".join(name)} if name else {}
        case ["stop", "now"]:
            votes.stop(table, seat, "now", now)
        case ["stop", "deal" | "round" as when]:
            votes.stop(table, seat, "deal" if when == "deal" else "round", now)
        case ["pause"]:
            votes.pause(table, seat, now)
        case ["resume"]:
            require(game.paused_at is not None, Why.STALE)
            absence.resume(table, now)
        case ["away"]:
            require(not table.seats[seat].stand_in, Why.STAND_IN_PLAYS)
            absence.seat_stand_in(table, seat, now)
        case ["back"]:
            absence.come_back(table, seat)
        case ["standin", missing]:
            votes.stand_in(table, seat, _number(missing), now)
        case _:
            try:
                _in_deal(table, seat, token, words, now, proven)
            except NotationError:
                raise RefusedError(Why.STALE) from None


def rematch_agreed(table: Table) -> bool:
    """One tap is enough, but nobody is put in a game for a stake without a tap of his own."""
    people = {place for place, seat in enumerate(table.seats) if seat.user and not seat.left}
    return people <= set(table.started.rematch) if table.rules.stake else bool(table.started.rematch)


def _in_deal(table: Table, seat: int, token: str, words: list[str], now: Now, proven: bool) -> None:
    game, deal = table.started, table.deal
    require(game.paused_at is None, Why.PAUSED)
    require(not table.seats[seat].stand_in, Why.STAND_IN_PLAYS)
    table.seats[seat].left = False
    match words:
        case ["why", card]:
            # Who pressed is checked before the card: the reason for a refusal can betray a void.
            require(deal.actor == seat, Why.NOT_YOUR_TURN)
            rule = deal.refusal(Move.play(Card.parse(card)))
            raise IllegalMoveError(rule) if rule else RefusedError(Why.STALE)
        case ["look" | "handover", _]:
            # These last for the whole deal, so their buttons carry its number.
            move = Move.parse(" ".join(words))
            require(token == str(game.series.deals) and move in deal.view(seat).free_moves, Why.STALE)
            dealing.make_move(table, move, now, seat)
        case _ if token != game.turn.token:
            raise RefusedError(Why.STALE)
        case ["offer", *tricks]:
            votes.offer(table, seat, tuple(map(_number, tricks)), now, proven)
        case ["undo"]:
            votes.undo(table, seat, now)
        case _ if deal.actor != seat:
            raise RefusedError(Why.NOT_YOUR_TURN)
        case ["pick" | "unpick" as verb, card]:
            picked, picks = Card.parse(card), game.turn.picks
            require(deal.board.phase is Phase.DISCARD and picked in deal.hands[seat], Why.STALE)
            require((str(picked) in picks) == (verb == "unpick"), Why.STALE)
            game.turn.picks = [*picks[-1:], str(picked)] if verb == "pick" else [p for p in picks if p != str(picked)]
        case _:
            move = Move.parse(" ".join(words))
            require(move.verb != "show", Why.STALE)
            dealing.make_move(table, move, now, seat)


def _number(word: str) -> int:
    require(word.isascii() and word.isdigit() and len(word) < 5, Why.STALE)
    return int(word)
