"""A game's course: dealing, moves, writing a deal's entries, and the end."""

import secrets
from typing import Literal

from bot.tables.model import Notice, ShownTrick, Summary, Totals
from bot.tables.refusals import Why, require
from bot.tables.table import Dealing, FiledDeal, Game, Now, Table, Turn, new_token
from engine.analysis.claims import inevitable
from engine.cards import write_cards
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.deal.play import Trick
from engine.moves import OUT_OF_TURN, Move
from engine.records.record import DealRecord, RaisedTarget, WrittenEntry
from engine.score.series import Series
from engine.score.sheet import Sheet

_LOT = secrets.SystemRandom()
_LASTING_MENUS = ("more", "stop", "target")  # another player's move does not close these


def start(table: Table, now: Now) -> None:
    players = len(table.seats)
    require(players >= 2, Why.TOO_FEW)
    _LOT.shuffle(table.seats)
    dealer = _LOT.randrange(players)
    table.stage, table.menu = "playing", ""
    table.game = Game(
        first_dealer=dealer,
        first_target=table.rules.target,
        series=Series.start(players, dealer),
        totals=Totals.of(Sheet.blank(players)),
        turn=Turn(token=new_token(), began=now.time),
        ends_at=now.time + 60 * table.tempo.duration if table.tempo.duration else None,
    )
    _deal(table, now)


def make_move(table: Table, move: Move, now: Now, by: int | None = None) -> None:
    """`by` is the player who chose it; a forced move has none."""
    game, dealing = table.started, table.started.dealing
    assert dealing
    before = table.deal
    deal = before.after(move)
    dealing.moves += (str(move),)
    dealing.last_mover = None if move.verb in OUT_OF_TURN else by
    game.votes = [vote for vote in game.votes if vote.kind != "undo"]
    for vote in game.votes:
        if vote.kind == "stop" and vote.when == "now" and by is not None and table.seats[by].user:
            # Or the last to agree could play on, and void the deal if it went badly for him.
            vote.when, vote.token = "deal", new_token()
    if move.verb in OUT_OF_TURN and deal.actor == before.actor:
        return
    play = deal.board.play
    if deal.over:
        finish_deal(table, deal, now)
    elif play and not play.trick.plays and (play.left == 1 or inevitable(deal)):
        finish_deal(table, deal, now, "played" if play.left == 1 else "inevitable")
    else:
        next_turn(table, now)


def check_take_back(table: Table, seat: int) -> None:
    dealing = table.started.dealing
    require(dealing and dealing.last_mover == seat, Why.NOTHING_TO_UNDO)
    after = table.deal
    before = Deal.start(after.board.terms, after.layout).after(*after.moves[:-1])
    for viewer in (None, *range(len(table.seats))):
        require(_known(after, viewer) <= _known(before, viewer) | set(after.moves[-1].cards), Why.CARDS_UNCOVERED)


def take_back(table: Table, now: Now) -> None:
    dealing = table.started.dealing
    assert dealing
    dealing.moves, dealing.last_mover = dealing.moves[:-1], None
    next_turn(table, now)


def next_turn(table: Table, now: Now) -> None:
    game, actor = table.started, table.deal.actor
    game.turn = Turn(token=new_token(), began=now.time)
    game.votes = [vote for vote in game.votes if vote.kind not in ("offer", "undo")]
    game.menus = {seat: menu for seat, menu in game.menus.items() if menu in _LASTING_MENUS and seat != actor}
    table.notices = [notice for notice in table.notices if notice.kind != "mention"]
    if actor is not None and (screen := table.screens.get(table.seats[actor].user or 0)) and screen.buried:
        screen.bring_down()


def finish_deal(
    table: Table, deal: Deal, now: Now, ending: Literal["played", "agreed", "claimed", "inevitable"] = "played"
) -> None:
    """Write a deal that is over, or whose remaining cards no longer matter, and deal the next."""
    game, dealing, last_seen = table.started, table.started.dealing, deal
    assert dealing
    while not deal.over:
        deal = deal.after(deal.legal_moves[0])
    sheet = game.totals.sheet
    entries = sheet.entries(deal.board.terms, deal.outcome)
    proof = {"hash": dealing.hash, "salt": dealing.salt, "stand_ins": tuple(dealing.stand_ins)}
    record = DealRecord.of(deal).model_copy(update=proof | {"entries": tuple(map(WrittenEntry.of, entries))})
    public = record.model_copy(update=dict.fromkeys(("hands", "dummy", "talon", "moves", "salt")))
    game.last = Summary(number=game.series.deals + 1, record=public, ending=ending)
    if last_seen.board.play and deal.board.play:
        seen = last_seen.board.play.done
        shown = (*seen[-1:], *(deal.board.play.done[len(seen) :] if ending == "played" else ()))
        game.last.tricks = [_shown(trick) for trick in shown]
        laid_open = {"played": (), "inevitable": last_seen.board.play.order}.get(ending, last_seen.board.shown)
        game.last.rest = {seat: write_cards(last_seen.hands[seat]) for seat in laid_open}
    game.unfiled.append(FiledDeal(summary=game.last, record=record, series=game.series))
    game.totals = Totals.of(sheet := sheet.plus(entries))
    game.series = game.series.after(table.rules, deal.outcome)
    game.votes = [vote for vote in game.votes if vote.kind != "finish"]
    table.announce(Notice(kind="deal", subject=game.last.number))
    round_over = game.series.dealer == game.first_dealer and not game.series.redeals
    if sheet.closed(table.rules):
        end(table, stopped=False)
    elif game.stop_after == "deal" or (game.stop_after == "round" and round_over):
        end(table, stopped=True)
    else:
        _deal(table, now)


def end(table: Table, stopped: bool) -> None:
    """Settle the game; a deal in progress is void."""
    game = table.started
    table.stage = "finished"
    game.dealing, game.votes, game.menus, game.stopped = None, [], {}, stopped
    game.stop_after = game.ends_at = game.paused_at = None
    game.endings += 1
    table.notices = [notice for notice in table.notices if notice.kind in ("deal", "settlement")]
    table.announce(Notice(kind="settlement", subject=game.series.deals))


def raise_target(table: Table, target: int, now: Now) -> None:
    game = table.started
    game.targets.append(RaisedTarget(from_deal=game.series.deals + 1, target=target))
    table.rules = table.rules.changed(target=target)
    if table.stage == "finished":
        table.stage, game.rematch = "playing", []
        _deal(table, now)


def _deal(table: Table, now: Now) -> None:
    layout, salt = Layout.shuffled(table.started.series.terms(table.rules), _LOT), secrets.token_hex(16)
    hands = tuple(map(write_cards, layout.hands))
    table.started.dealing = Dealing(hands=hands, talon=write_cards(layout.talon), salt=salt, hash=layout.hash(salt))
    next_turn(table, now)


def _known(deal: Deal, viewer: int | None) -> set[int]:
    view = deal.view(viewer)
    return {card for cards in (*view.hands, view.talon, view.misere_cards) for card in cards or ()}


def _shown(trick: Trick) -> ShownTrick:
    plays = [(seat, str(card)) for seat, card in trick.plays]
    return ShownTrick(talon=str(trick.talon) if trick.talon else None, plays=plays, winner=trick.winner)
