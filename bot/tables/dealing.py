"""A game's course: dealing, moves, writing a deal's entries, and the end."""

import secrets

from bot.tables import absence, duplicate, newcomers, practice
from bot.tables.context import Context
from bot.tables.events import DealEnded, GameBegan, GameEnded, TurnBegan
from bot.tables.model import Ending
from bot.tables.proposals import AgreeResult, EndGame, RaiseTarget, UndoMove
from bot.tables.summary import summarise
from bot.tables.table import CurrentDeal, FiledDeal, Script, Table, Turn, new_token
from engine.analysis.claims import inevitable
from engine.cards import write_cards
from engine.deal.deal import Deal
from engine.moves import OUT_OF_TURN, Move, Verb
from engine.records.record import LONGEST_GAME, DealRecord, RaisedTarget, WrittenEntry
from engine.score.game import Game


def start(table: Table, context: Context) -> None:
    if table.carried:
        table.set_game(Game(table.rules, table.carried.totals.sheet, table.carried.series))
    else:
        order, dealer = context.cards.draw_seats(len(table.seats))
        table.seats = [table.seats[joined] for joined in order]
        table.set_game(Game.start(table.rules, len(order), dealer))
    table.stage, table.first_dealer, table.first_target = "playing", table.series.dealer, table.rules.target
    table.first_deal_limit = table.tempo.deals
    table.ends_at = context.now + 60 * table.tempo.duration if table.tempo.duration else None
    context.tell(GameBegan())
    _deal(table, context)


def make_move(table: Table, move: Move, context: Context, by: int | None = None) -> None:
    """`by` is the player who chose it; a forced move has none."""
    current, before = table.current, table.deal
    assert current
    deal = before.after(move)
    current.moves += (str(move),)
    if by is not None and not table.seats[by].automatic:
        current.last_mover, current.replies = None if move.verb in OUT_OF_TURN else by, 0
        _played_on(table, by)
    elif move == before.forced_move or (move.verb is Verb.PLAY and before.board.turn in before.board.open_hands):
        current.replies += 1
    else:
        current.last_mover = None
    _drop_votes(table, UndoMove)
    if move.verb in OUT_OF_TURN and deal.actor == before.actor:
        return
    play = deal.board.play
    if deal.over:
        finish_deal(table, deal, context)
    elif table.script:
        _follow_script(table, table.script, context)
    elif play and not play.trick.plays and (play.left == 1 or inevitable(deal)):
        finish_deal(table, deal, context, "played" if play.left == 1 else "inevitable")
    else:
        next_turn(table, context)


def finish_deal(table: Table, deal: Deal, context: Context, ending: Ending = "played") -> None:
    """Write a deal that is over, or whose remaining cards no longer matter, and deal the next."""
    game, current, last_seen = table.game, table.current, deal
    assert current
    while not deal.over:
        deal = deal.after(deal.legal_moves[0])
    entries = game.entries(deal.outcome)
    proof = {"hash": current.hash, "salt": current.salt, "stand_ins": tuple(current.stand_ins)}
    record = DealRecord.of(deal).model_copy(update=proof | {"entries": tuple(map(WrittenEntry.of, entries))})
    table.last = summarise(game.series.deals + 1, record, ending, last_seen, deal)
    table.last_bombs = [(*news,) for news in game.series.bomb_news(game.rules, deal.outcome)]
    table.unfiled.append(FiledDeal(summary=table.last, record=record, series=game.series))
    for seat in current.stand_ins:
        table.seats[seat].stand_in_deals += 1
    table.set_game(game := game.after(deal.outcome, entries))
    if table.practice:
        end_practice(table)
        return
    context.tell(DealEnded(table.last.number))
    if table.duplicate:
        duplicate.note_result(table, table.duplicate, deal, record)
        (next_turn if duplicate.next_board(table, table.duplicate) else duplicate.finish)(table, context)
    elif game.over or table.dealt_out:
        end(table, context, stopped=False)
    elif table.stop_after == "deal" or (table.stop_after == "round" and game.begins_round(table.first_dealer)):
        end(table, context, stopped=True)
    elif game.series.deals >= LONGEST_GAME:
        table.stop_reason = "length"
        end(table, context, stopped=True)
    elif not newcomers.begin_interval(table, context):
        _deal(table, context)


def deal_after_interval(table: Table, context: Context) -> None:
    if newcomers.end_interval(table, context):
        _deal(table, context)


def end(table: Table, context: Context, stopped: bool) -> None:
    """Settle the game; a deal in progress is void."""
    table.stage, table.current, table.votes, table.stopped = "finished", None, [], stopped
    table.stop_after = table.ends_at = table.paused_at = None
    table.stop_reason, table.declined, table.talk = table.stop_reason if stopped else None, None, []
    table.endings, table.watchers, table.newcomer = table.endings + 1, [], None
    context.tell(GameEnded(table.series.deals))


def end_practice(table: Table, stopped: bool = False) -> None:
    """Nothing is announced, filed or counted: its last screen says all, and its deal goes with it."""
    table.stage, table.current, table.votes, table.stopped = "finished", None, [], stopped
    if table.script and not stopped:
        table.lessons_passed = sorted({*table.lessons_passed, table.script.lesson})


def raise_target(table: Table, raised: RaiseTarget, context: Context) -> None:
    if raised.of == "deals":
        table.tempo = table.tempo.model_copy(update={"deals": raised.target})
    else:
        table.targets.append(RaisedTarget(from_deal=table.series.deals + 1, target=raised.target))
        table.set_game(table.game.with_target(raised.target))
    # Each has agreed to play on, so only a stand-in that he has asked for in mid-game stays.
    for seat, owner in enumerate(table.seats):
        if owner.left or table.stage == "finished":
            absence.come_back(table, seat)
            owner.silent = False
    if table.stage == "finished":
        table.stage, table.rematch = "playing", []
        _deal(table, context)


def _deal(table: Table, context: Context) -> None:
    layout, salt = context.cards.deal(table.game.terms), secrets.token_hex(16)
    hands = tuple(map(write_cards, layout.hands))
    table.current = CurrentDeal(hands=hands, talon=write_cards(layout.talon), salt=salt, hash=layout.hash(salt))
    table.current.looks = {each.user: each.shown for each in table.watchers if each.shown is not None}
    next_turn(table, context)


def next_turn(table: Table, context: Context) -> None:
    table.turn = Turn(token=new_token(), began=context.now)
    _drop_votes(table, AgreeResult, UndoMove)
    context.tell(TurnBegan(table.deal.actor))


def _follow_script(table: Table, script: Script, context: Context) -> None:
    if practice.moves_made(table) < len(script.steps):
        next_turn(table, context)
    elif script.tricks:
        finish_deal(table, table.deal.agreed(script.tricks), context, "agreed")
    else:
        end_practice(table)


def _played_on(table: Table, seat: int) -> None:
    for vote in table.votes:
        if vote.proposal == EndGame("now"):
            # Or the last to agree could play on, and void the deal if it went badly for him.
            vote.spare_the_deal(new_token())
        # Someone who is playing is not absent, whatever question he passes over. He has seen it, and needs no reminder.
        if wait := vote.waits.get(seat):
            wait.shown_at, wait.reminders = None, min(wait.reminders, 1)


def _drop_votes(table: Table, *kinds: type) -> None:
    table.votes = [vote for vote in table.votes if not isinstance(vote.proposal, kinds)]
