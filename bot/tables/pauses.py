"""How long the bot waits before it moves for anyone."""

from random import Random

from bot.tables.table import Table
from engine.moves import Move

_SPEEDS = {"slow": 2, "normal": 1, "fast": 0.3}
_VOTE_HOLD_SECONDS = 60  # an automatic move would cancel an offer or a take-back before anyone had read it
_TIMES_NEEDED, _TIMES_KEPT = 3, 20
_LONGEST_TIME = 30
_RECENT_SECONDS = 120  # someone who has done nothing for longer may have walked off


def automatic_move_at(table: Table, pause: float) -> float:
    """A computer's, or a forced one. The table goes at the speed of its slowest person."""
    assert table.current
    speeds = (_SPEEDS[table.personal_of(seat).preferences.speed] for seat in table.people if table.seats[seat].present)
    unwatched = table.current.hurried or (table.duplicate and all(table.seats[seat].left for seat in table.people))
    return _after_votes(table, table.turn.began + (0 if unwatched else pause * max(speeds, default=1)))


def note_move_time(table: Table, seat: int, now: float) -> None:
    """Of a card that he had to choose."""
    deal, shown_at = table.deal, table.turn.shown_at
    if deal.board.play and len(deal.legal_moves) > 1 and shown_at is not None and now - shown_at <= _LONGEST_TIME:
        personal = table.personal_of(seat)
        personal.move_times = [*personal.move_times[1 - _TIMES_KEPT :], round(now - shown_at, 1)]


def only_card(table: Table, pause: float) -> tuple[Move, float] | None:
    """The only legal card of a player who wants it played for him, and when.

    A quick card would betray that he had no choice, and so would one from an empty chair. So it comes after one of his
    own earlier move times, and only while he is plainly there.
    """
    deal, turn = table.deal, table.turn
    if deal.actor is None or not deal.board.play or turn.shown_at is None or not table.current:
        return None
    owner, personal = table.seats[deal.actor], table.personal_of(deal.actor)
    if not personal.preferences.auto_play or len(deal.legal_moves) > 1 or len(personal.move_times) < _TIMES_NEEDED:
        return None
    recent = turn.began - personal.seen_at < _RECENT_SECONDS
    if not (recent and owner.present and owner.reachable) or owner.silent or owner.resting:
        return None
    lot = Random(table.current.salt + turn.token)  # the same in every process, and unknown to the players
    delay = lot.choice(personal.move_times) * lot.uniform(0.85, 1.15) if pause else 0
    return deal.legal_moves[0], _after_votes(table, turn.shown_at + delay)


def _after_votes(table: Table, moment: float) -> float:
    return max([moment, *(vote.opened + _VOTE_HOLD_SECONDS for vote in table.votes if vote.holds)])
