"""Why a text cannot be read as a problem."""

from bot.display.i18n import _
from bot.display.problems import about, naming_seats, printable, seat_names, typed_cards
from engine.cards import Card, Suit
from engine.problems import Compass, ProblemError, ProblemFault


def fault_text(error: ProblemError) -> str:
    """Plain text that may quote the user's: escape it before putting it in markup."""
    with naming_seats(error.draft.points):
        details = {name: _detail(name, value) for name, value in error.details.items()}
        if error.fault is ProblemFault.UNEQUAL_HANDS:
            sizes = ((seat, details[seat.name.lower()]) for seat in Compass)
            details["sizes"] = ", ".join(about(_("{of_seat} has {count}"), seat, count=count) for seat, count in sizes)
    return _template(error.fault).format_map(details)


def _detail(name: str, value: object) -> str:
    if isinstance(value, Card):
        return typed_cards([value])
    if isinstance(value, Suit):
        return value.sign
    if isinstance(value, Compass):
        return seat_names()[value]
    if name == "seat":
        return _("Talon") if value == "talon" else _("Discard")
    return printable(str(value))


def _template(fault: ProblemFault) -> str:
    return {
        ProblemFault.TOO_LONG: _("the text is over {limit} characters: send one problem alone"),
        ProblemFault.NO_LAYOUT: _("no hands found: start each with West, East or South, as in “West: ♠ A K 7 ♣ Q J”"),
        ProblemFault.MISSING_HAND: _("{seat}: the hand is missing"),
        ProblemFault.NO_SUCH_SEAT: _("“{text}” names a seat that has no hand here: correct one or the other"),
        ProblemFault.FOUR_HANDS: _("there are more than three hands: leave three, and call two odd cards the talon"),
        ProblemFault.HAND_TWICE: _("{seat}: the hand is given twice; send one problem at a time"),
        ProblemFault.SUIT_TWICE: _("{seat}: {suit} is given twice"),
        ProblemFault.UNREAD: _("line {line}: cannot read “{text}”"),
        ProblemFault.NO_SUIT: _("{seat}: some cards have no suit"),
        ProblemFault.AMBIGUOUS_T: _("{seat}: cannot tell whether T in {suit} is the ace or the ten; write A or 10"),
        ProblemFault.AMBIGUOUS_CLUBS: _(
            "{seat}: cannot tell which «т» is the ace and which is clubs; write ♣ for the suit"
        ),
        ProblemFault.SMALL_CARDS: _(
            "{seat}: x does not say which card it is; name every card, and write 10 for the ten"
        ),
        ProblemFault.NOT_HELD: _("{seat}: the first card cannot be “{text}”; check that hand, and who leads"),
        ProblemFault.CARD_TWICE: _("{card} appears twice"),
        ProblemFault.UNEQUAL_HANDS: _("the hands are unequal: {sizes}"),
        ProblemFault.BAD_CONTRACT: _("cannot read the contract “{text}”: write 6♠ … 10NT, misère or all-pass"),
        ProblemFault.CONFLICT: _("“{first}” contradicts “{second}”: leave one"),
        ProblemFault.NO_DECLARER: _("say who plays the contract, as in “South plays”"),
        ProblemFault.NO_LEADER: _("say who leads, as in “West leads”"),
        ProblemFault.NO_TRUMP: _("with fewer than ten cards, name the trump, or no trump, misère or all-pass"),
        ProblemFault.BAD_TALON: _("the talon must be two cards, or one for an all-pass after its first trick"),
        ProblemFault.BAD_DISCARD: _("the discard must be two of the declarer's twelve cards"),
    }[fault]
