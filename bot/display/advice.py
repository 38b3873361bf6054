"""What a move is worth and why, in a sentence of plain text."""

from collections.abc import Sequence
from decimal import Decimal

from bot.display import terms
from bot.display.i18n import _, ngettext, pgettext
from engine.analysis.appraisal import Appraisal, Code, Reason
from engine.deal.view import View
from engine.moves import Move, Verb

_SURE = 0.97


def advice(view: View, appraisal: Appraisal) -> str:
    """`view` is that of the seat whose move it is."""
    return f"{move_words(appraisal.move)}: {grounds(view, appraisal)}"


def advice_lines(view: View, appraisals: Sequence[Appraisal]) -> list[str]:
    """Moves that are good for the same reasons share a line."""
    moves: dict[str, list[str]] = {}
    for each in appraisals:
        moves.setdefault(grounds(view, each), []).append(move_words(each.move))
    return [f"{' / '.join(alike)}: {reasons}" for reasons, alike in moves.items()]


def move_words(move: Move) -> str:
    if move.verb is Verb.PLAY:
        return terms.card_names(move.cards)
    if move.verb is Verb.DISCARD:
        return _("Discard {cards}").format(cards=terms.card_names(move.cards))
    if move.contract:
        return terms.capital(terms.contract_name(move.contract))
    return {
        Verb.OPEN: _("Play open"),
        Verb.CLOSED: _("Play closed"),
        Verb.CONCEDE: _("Concede, down three"),
        Verb.LOOK: _("Look at my cards"),
        Verb.PEEK: _("Look at the hand"),
        Verb.INVITE: _("Misère in halves"),
        Verb.SHARE: _("Go halves"),
        Verb.DECLINE: pgettext("invitation", "Decline"),
        Verb.HANDOVER: _("Hand my cards over"),
    }.get(move.verb) or terms.capital(terms.call_name(move))


def grounds(view: View, appraisal: Appraisal) -> str:
    reasons = {reason.code: reason for reason in appraisal.reasons}
    if Code.FREE_LOOK in reasons:
        return _("looking costs nothing")
    if Code.INVITED in reasons:
        return _("a look costs only the right to whist in this deal")
    if Code.BOMB in reasons:
        return _("it earns a bomb, which doubles your next game")
    figures = [_prospect(view, appraisal.move, reason) for reason in appraisal.reasons]
    average = _("{whists} on average").format(whists=terms.whists(round(appraisal.whists), signed=True))
    return "; ".join(filter(None, (", ".join(filter(None, (*figures, average))), _preference(appraisal))))


def _prospect(view: View, move: Move, reason: Reason) -> str | None:
    board, chance = view.board, reason.figure
    declaring = board.declarer in (None, view.seat)
    match reason.code:
        case Code.MAKES if move.verb in (Verb.BID, Verb.HOLD, Verb.INVITE):
            return _("if the game is yours, it makes {often}").format(often=_often(chance))
        case Code.MAKES if declaring and move.verb is Verb.PLAY:
            return _("the contract makes {often}").format(often=_often(chance))
        case Code.MAKES if declaring and (move.verb is not Verb.DISCARD or board.misere):
            return _("makes {often}").format(often=_often(chance))
        case Code.MAKES if move.verb is Verb.PLAY:
            text = _("the misère is caught {often}") if board.misere else _("the declarer goes down {often}")
            return text.format(often=_often(1 - chance))
        case Code.DECLARER_TRICKS if declaring and not board.misere and move.verb in (Verb.DISCARD, Verb.PLAY):
            return _about_tricks(reason.figure)
        case Code.DECLARER_TRICKS if not declaring and not board.misere and move.verb is Verb.PLAY:
            return _("he takes ≈{count}").format(count=_tenths(reason.figure))
        case Code.OWN_TRICKS:
            return _about_tricks(reason.figure)
        case Code.FINE if chance >= 0.05:
            return _("a fine {often}").format(often=_often(chance))
        case Code.ALLPASS if chance >= 0.05:
            return _("an all-pass follows {often}").format(often=_often(chance))
        case Code.HOLES:
            return _("holes: {cards}").format(cards=terms.card_names(reason.cards)) if reason.cards else _("no holes")
    return None


def _preference(appraisal: Appraisal) -> str | None:
    """Why it stands before a move with more whists, or as many."""
    words = {
        Code.OPENING_MARGIN: _("a bid gains too little to be worth opening"),
        Code.SURE_CATCH: _("a sure catch, with no guessing"),
        Code.TRAP: _("the next hand may well misplay it"),
    }
    return next((words[reason.code] for reason in appraisal.reasons if reason.code in words), None)


def _often(chance: float) -> str:
    """A sample of layouts proves neither "always" nor "never"."""
    if not 1 - _SURE < chance < _SURE:
        return _("almost always") if chance > 0.5 else _("only by a miracle")
    count = min(9, max(1, round(10 * chance)))
    return ngettext("{count} time in 10", "{count} times in 10", count).format(count=count)


def _about_tricks(tricks: float) -> str:
    return _("≈{count} tricks for you").format(count=_tenths(tricks))


def _tenths(figure: float) -> str:
    return terms.number(Decimal(round(10 * figure)) / 10)
