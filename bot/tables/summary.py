"""A finished deal as the table saw it end."""

from bot.tables.model import Ending, ShownTrick, Summary
from engine.cards import write_cards
from engine.deal.deal import Deal
from engine.deal.play import Trick
from engine.records.record import DealRecord


def summarise(number: int, record: DealRecord, ending: Ending, last_seen: Deal, finished: Deal) -> Summary:
    public = record.model_copy(update=dict.fromkeys(("hands", "dummy", "talon", "moves", "salt")))
    summary = Summary(number=number, record=public, ending=ending)
    if last_seen.board.play and finished.board.play:
        seen = last_seen.board.play.done
        shown = (*seen[-1:], *(finished.board.play.done[len(seen) :] if ending == "played" else ()))
        summary.tricks = [_shown(trick) for trick in shown]
        laid_open = {"played": (), "inevitable": last_seen.board.play.order}.get(ending, last_seen.board.shown)
        summary.rest = {seat: write_cards(last_seen.hands[seat]) for seat in laid_open}
    return summary


def _shown(trick: Trick) -> ShownTrick:
    plays = [(seat, str(card)) for seat, card in trick.plays]
    return ShownTrick(talon=str(trick.talon) if trick.talon else None, plays=plays, winner=trick.winner)
