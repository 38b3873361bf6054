"""The auction: dark calls, bidding by the count, and bidding by expected whists."""

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first, preferring
from engine.analysis.hand_strength import misere_holes
from engine.analysis.opponent_model import margin
from engine.analysis.thinking import Thinking
from engine.analysis.weighing import misere_risk
from engine.cards import to_bits
from engine.contracts import MISERE, Bid
from engine.deal.view import View
from engine.moves import HOLD, INVITE, PASS, Move, Verb
from engine.players.bid_values import BidValues, Gain
from engine.players.calls import bid_of, look, open_calls
from engine.players.sharing import invitation

_DARK_PASS = Move(Verb.PASS, dark=True)
_MISERE = Move(Verb.BID, bid=Bid(MISERE))
_SHARED_RISK = 1.3  # by the count: a misère that is too risky alone is still worth a half
_LAYOUTS, _SOLVED_LAYOUTS = 80, 120
_CLOSE = 4  # a gain within this many times the game's value is checked with the solver
_PERSISTENCE = 1  # the whists by which a pass must beat «здесь»: near a tie, whoever has bid goes on
_CAUTION = 2.5  # the whists by which opening the bidding must beat an all-pass: near a tie, people pass


def dark_calls(view: View, thinking: Thinking) -> list[Appraisal]:
    """A dark bid loses. A dark pass gives up the odd game for a bomb, which pays while one has none.

    It seldom starts a round of dark passes, or a table of computers would play little else.
    Cards that nobody has seen are worth nothing to anybody, so these moves carry no whists.
    """
    board, looking = view.board, look(view)
    assert looking and view.seat is not None
    wants_bomb = not thinking.stand_in and _DARK_PASS in view.legal_moves and board.terms.bombs[view.seat] == 1
    if wants_bomb and (board.auction.dark_passers or thinking.random.random() < 0.25):
        return [Appraisal(_DARK_PASS, 0.0, (Reason(Code.BOMB),))]
    return [Appraisal(looking, 0.0, (Reason(Code.FREE_LOOK),))]


def _choices(view: View, stand_in: bool) -> dict[Move, Bid]:
    """The cheapest call of each kind: a game or a misère, with the talon or without."""
    kinds: dict[tuple[bool, bool], tuple[Move, Bid]] = {}
    for call in open_calls(view):
        bid = bid_of(view, call)
        if (
            bid
            and not (bid.contract.misere and stand_in)
            and not (bid.no_talon and (bid.contract.misere, False) in kinds)
        ):
            kinds.setdefault((bid.contract.misere, bid.no_talon), (call, bid))
    return dict(kinds.values())


def _own_hand(view: View) -> tuple[int, int]:
    assert view.seat is not None
    return to_bits(view.hands[view.seat] or ()), view.board.terms.order.index(view.seat)


def call_by_count(view: View, thinking: Thinking) -> list[Appraisal]:
    """One call, with no figures."""
    hand, place = _own_hand(view)
    for call, bid in _choices(view, thinking.stand_in).items():
        if bid.contract.misere:
            enough = misere_risk(hand) <= (0 if bid.no_talon else 0.8)
        else:
            enough = margin(hand, place == 0, Bid(bid.contract).step) >= bid.no_talon
        if enough:
            return [Appraisal(call, 0.0)]
    invites = INVITE in view.legal_moves and not thinking.stand_in and misere_risk(hand) <= _SHARED_RISK
    return [Appraisal(INVITE if invites else PASS, 0.0)]


def calls_by_expected_whists(view: View, thinking: Thinking) -> list[Appraisal]:
    hand, place = _own_hand(view)
    choices = {
        call: bid
        for call, bid in _choices(view, thinking.stand_in).items()
        if (misere_risk(hand) < 2.2 if bid.contract.misere else margin(hand, place == 0, Bid(bid.contract).step) > -2)
    }
    if thinking.asked:
        asked = (_MISERE if call == INVITE else call for call in thinking.asked)
        choices = {call: bid for call in asked if (bid := bid_of(view, call))}
    values, thinking = BidValues(view), thinking.among([PASS, *choices])
    drawn = thinking.sample(view, thinking.layouts(_LAYOUTS, at_least=20))
    passing, rate = values.passing(drawn), view.board.terms.rules.traits.rate
    caution = 0 if view.board.auction.standing else _CAUTION * rate
    appraisals = [passing]
    for call, bid in choices.items():
        gain = values.gain(bid, drawn, solved=False)
        close = abs(gain.whists - caution) < _CLOSE * bid.contract.value * rate
        if (close or bid.contract.misere) and (count := thinking.solves(_SOLVED_LAYOUTS)) >= 20:
            solved = values.gain(bid, thinking.sample(view, count), solved=True)
            trust = 1 if bid.contract.misere else 0.7
            gain = Gain(*(own + trust * (other - own) for own, other in zip(gain, solved, strict=True)))
        holes = (Reason(Code.HOLES, cards=misere_holes(hand)),) if bid.contract.misere else ()
        reasons = (*holes, Reason(Code.MAKES, min(1.0, gain.makes)), Reason(Code.DECLARER_TRICKS, gain.tricks))
        appraisals.append(Appraisal(call, passing.whists + gain.whists, reasons))
    if INVITE in view.legal_moves and (alone := next((each for each in appraisals if each.move == _MISERE), None)):
        appraisals.append(invitation(view, alone, max(each.whists for each in appraisals)))
    ranked = best_first(appraisals)
    if caution and ranked[0].whists <= passing.whists + caution:
        return preferring(ranked, PASS, Reason(Code.OPENING_MARGIN, caution))
    holding = next((appraisal for appraisal in ranked if appraisal.move == HOLD), None)
    if holding and ranked[0].move == PASS and holding.whists >= passing.whists - _PERSISTENCE * rate:
        return preferring(ranked, HOLD, Reason(Code.NATURAL))
    return ranked
