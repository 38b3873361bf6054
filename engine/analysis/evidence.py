"""What the others have said and played, as the scales that weigh layouts need it.

Evidence rules nothing out: people bid and play as they like.
"""

from array import array

from engine.analysis.allpass_model import likings
from engine.analysis.bits import above, beats, below
from engine.analysis.hand_strength import TRUMPS, trump_number
from engine.analysis.knowledge import Knowledge
from engine.analysis.opponent_model import OPENING_LEEWAY, lowest_games, needs_for, whist_habit
from engine.analysis.weighing import Scales
from engine.cards import Suit, to_bits
from engine.contracts import Bid, Contract
from engine.deal.board import Board
from engine.deal.view import View
from engine.moves import Verb


def tell(scales: Scales, view: View, knowledge: Knowledge) -> None:
    board, order = view.board, view.board.terms.order
    odd, declarer = _odd_cards(board), _hidden_declarer(view)
    closed = [place for place in range(3) if knowledge.room[place] and order[place] != board.terms.dummy]
    for place in closed if declarer is None else (*closed, declarer):
        scales.hand(place, odd[place])
    _tell_auction(scales, board)
    if (whisting := board.whisting) and not whisting.compulsory:
        for place in closed:
            if call := whisting.calls[order[place]]:
                count, sharpness = whist_habit(whisting, order[place])
                # Around a half-whist the first defender may have changed his mind, and it is his first call that tells.
                if Verb.HALF in whisting.calls and order[place] == board.terms.defenders(whisting.declarer)[0]:
                    call = Verb.WHIST if call is Verb.HALF else Verb.PASS
                trump = trump_number(whisting.contract.trump)
                scales.whist_call(place, trump, count, sharpness if call is Verb.WHIST else -sharpness)
    if declarer is not None:
        assert board.contract and board.auction.standing
        levels = {game.trump: game.level for game in lowest_games(Bid(board.auction.standing.contract).step)}
        lowest = [levels.get(trump, 0) for trump in TRUMPS]
        scales.declared(declarer, board.contract.level, trump_number(board.contract.trump), lowest, board.auction.dark)
        if board.talon_taken:
            scales.took_talon(to_bits(view.talon), knowledge.possible[declarer])
    if board.allpass and (play := board.play):
        scales.ducked(
            [
                likings(play, seat, knowledge.hidden) if place in closed else array("f")
                for place, seat in enumerate(order)
            ]
        )


def low_discarder(view: View) -> int | None:
    """The place of a declarer whose discard is unseen, and is likely to be low cards."""
    return _hidden_declarer(view) if view.board.talon_taken and not view.board.misere else None


def _hidden_declarer(view: View) -> int | None:
    board = view.board
    if not board.contract or board.declarer is None or board.declarer == view.seat:
        return None
    return board.terms.order.index(board.declarer)


def _tell_auction(scales: Scales, board: Board) -> None:
    """Each seat's highest bid, and the step that it would not bid; dark calls say nothing."""
    terms, bids = board.terms, {}
    standing, lowest = None, terms.lowest_level
    for seat, call in board.auction.calls:
        standing, place = call.bid or standing, terms.order.index(seat)
        if call.dark and call.verb is Verb.PASS:
            lowest = max(lowest, 6 + terms.dark_doublings)
        elif call.verb is Verb.PASS:
            step = standing.step + 1 if standing else Bid(Contract(lowest, Suit.SPADES)).step
            scales.bid(place, needs_for(step), passed=True)
        elif standing and not call.dark:
            bids[place] = standing.contract, standing.step == Bid(Contract(lowest, Suit.SPADES)).step
    for place, (contract, opening) in bids.items():
        if contract.misere:
            scales.bid_misere(place)
        else:
            scales.bid(place, [need - opening * OPENING_LEEWAY for need in needs_for(Bid(contract).step)])


def _odd_cards(board: Board) -> list[int]:
    """For each place, the cards that its player would have preferred to one that he played in a contract."""
    play, marked = board.play, [0, 0, 0]
    if not play or board.allpass:
        return marked
    declarer, misere = board.declarer, board.misere
    for trick in (*play.done, play.trick):
        best = holder = None
        for turn, (seat, card) in enumerate(trick.plays, 1):
            last, odd = turn == len(play.order), 0
            wins = best is None or beats(card, best, play.trump)
            if best is not None and misere and seat == declarer:
                if card >> 3 != best >> 3:
                    odd = above(card)
                else:
                    odd = below(best) | above(card) * last if wins else above(card) & below(best)
            elif best is not None and not misere:
                if not wins:
                    against = declarer in (seat, holder)
                    odd = below(card) | above(best) * (last and against and card >> 3 == best >> 3)
                elif last:
                    odd = below(card) & (above(best) if card >> 3 == best >> 3 else -1)
            # A card that touches the one played would have done the same.
            marked[board.terms.order.index(seat)] |= odd & ~(5 << card >> 1)
            if wins:
                best, holder = card, seat
    return marked
