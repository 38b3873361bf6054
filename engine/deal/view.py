"""What one seat, or the public, may know of a deal."""

from dataclasses import dataclass

from engine.cards import Cards
from engine.deal.board import Board
from engine.moves import Move


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for the public
    board: Board
    hands: tuple[Cards | None, ...]  # by seat, the dummy's included; None where hidden
    talon: Cards  # the cards of it that this seat has seen
    discard: Cards  # empty unless this seat knows it
    misere_cards: Cards  # the twelve that a misère's declarer showed, less those played and `misere_discard`
    misere_discard: Cards  # those of the twelve in a suit that he has shown out of
    legal_moves: tuple[Move, ...]  # empty unless this seat is to act
    free_moves: tuple[Move, ...]  # what it may do at any time: look at its cards, or hand them over
