"""Why a sheet refuses, as plain text for a pop-up or a reply."""

from bot.club.paper.faults import PaperError, Slip
from bot.display.i18n import _
from bot.display.options import titles


def slip_text(error: PaperError) -> str:
    details = error.details | {"name": error.name}
    if option := details.get("option"):
        details["option"] = titles().get(str(option)) or _("Dark calls and bombs")
    cause = (_opening() | _reading() | _deals() | _changes())[error.slip].format(**details)
    if error.later_deal:
        cause = _("Then deal {number} could not be. {cause} Correct that one first.").format(
            number=error.later_deal, cause=cause
        )
    return (
        _("Nothing is written. Line {number}: {cause}").format(number=error.line, cause=cause) if error.line else cause
    )


def _opening() -> dict[Slip, str]:
    return {
        Slip.NAMES_COUNT: _("Name two to four players, clockwise from the dealer: /score Anna Boris Vera sochi 10"),
        Slip.NAME_TWICE: _("“{word}” is there twice. Give namesakes a letter each, and part the names with commas."),
        Slip.NAME_UNFIT: _(
            "“{word}” will not do as a name: it must have up to {most} letters, and be no word of the game."
        ),
        Slip.NO_SUCH_OPTION: _("“{word}” is for online tables. A sheet ends by its pools, by deals=N or by /stop."),
        Slip.SHEET_OPEN: _("Your sheet no. {number} is still open here. /score shows it, and /stop settles it."),
    }


def _reading() -> dict[Slip, str]:
    return {
        Slip.UNREADABLE: _(
            "I cannot read that. Write it like “Boris 7h, Anna whist 2, Vera pass”, “all-pass 2 3 5” or "
            "“Anna mountain 2”."
        ),
        Slip.UNKNOWN_WORD: _("I do not know “{word}”. The players are: {names}."),
        Slip.WHICH_NAME: _("“{word}” fits more than one: {names}. Write the name in full."),
        Slip.SAID_TWICE: _("{name} is there twice. Say of each player once."),
        Slip.NO_DECLARER: _("Who is the declarer? Put the name before the contract."),
        Slip.NO_CONTRACT: _("What is the contract? It is 6 to 10, a misère or an all-pass."),
        Slip.NO_CALLS: _("Who whists? Add each whister's name and tricks, or “pass pass”."),
        Slip.WHOSE_CALLS: _("Whose call is which? Put the defender's name before each."),
        Slip.NO_TRICKS: _("{name}: how many tricks? Put the number after the name and the call."),
        Slip.TRICKS_COUNT: _("An all-pass needs everyone's tricks: {count} numbers, in the order of the names."),
        Slip.ON_WHOM: _("On whom are the whists? Name another player: “Anna 10 whists on Boris”."),
        Slip.BAD_AMOUNT: _("An entry is a whole number or a half, from 0.5 to 100,000."),
        Slip.BAD_TALON: _("Give the talon as its two cards, or as its worth in tricks, 0 to 3."),
        Slip.WHO_IS_DARK: _("Who passes in the dark? Bombs go by it: “all-pass 2 3 5, Anna dark”, or “all dark”."),
    }


def _deals() -> dict[Slip, str]:
    return {
        Slip.TRICKS_SUM: _("The tricks add up to {total}, and a deal has 10."),
        Slip.TOO_MANY_TRICKS: _("That makes more tricks than a deal has: there are only 10."),
        Slip.TRICKS_DISAGREE: _("The declarer's result and the tricks contradict each other."),
        Slip.NOT_PLAYED: _("With no whister the deal is not played, so it has no tricks. Who whists?"),
        Slip.DEALER_SITS_OUT: _(
            "{name} deals, and so has no cards. If someone else deals, write “deals” and the name."
        ),
        Slip.DEALER_TRICKS: _("{name} deals, and in this all-pass can take no more than {most}."),
        Slip.DEALER_CALL: _("{name} deals, and may whist only when nobody else does."),
        Slip.DECLARER_CALLS: _("{name} is the declarer, and neither whists nor passes."),
        Slip.BELOW_EXIT: _("The exit from the all-pass is at {level}, so a lower game cannot be played."),
        Slip.COMPULSORY_ALLPASS: _(
            "Classic opens with compulsory all-passes, and this deal is one. To do without them, open the sheet with "
            "opening_rounds=0."
        ),
        Slip.NOBODY_CALLS: _("Nobody whists or passes on a misère, a checked ten or a concession."),
        Slip.MUST_WHIST: _("This six must be whisted by every defender."),
        Slip.SUIT_NEEDED: _("Name the suit: by these rules nobody is fined on 6♠."),
        Slip.NO_HALF: _("A half-whist is called by one defender, on a six or a seven."),
        Slip.NOT_IN_RULES: _("This sheet's rules do not have that: “{option}”."),
        Slip.WRONG_FACTOR: _(
            "By my count this deal is at ×{factor}. I add the bombs myself; say only who is in the dark."
        ),
        Slip.IMPOSSIBLE: _("The rules allow no such thing. Check the contract, the calls and the tricks."),
        Slip.POOL_OUT_OF_RANGE: _("{name}: the pool would be below 0, or above the {target} at which it closes."),
        Slip.TARGET_TOO_LOW: _("The pool is to {target} now. It can only be raised, up to 200."),
    }


def _changes() -> dict[Slip, str]:
    return {
        Slip.NO_SHEET: _("There is no such sheet here. To open one: /score Anna Boris Vera sochi 10"),
        Slip.WHICH_SHEET: _("You have several open sheets. Reply to the one that you mean."),
        Slip.NOT_A_WRITER: _(
            "Only this sheet's players and whoever opened it may write. If you play, tap your name under “Players”."
        ),
        Slip.CHANGED: _(
            "The sheet has changed since, so this tap writes nothing. Go back to the sheet, or send /score."
        ),
        Slip.SETTLED: _("This sheet is settled. /undo reopens it, and /score with names opens another."),
        Slip.PUT_AWAY: _("Sheet no. {number} is settled. To change it, open it by /score and reply to it."),
        Slip.MOVED: _("This game has gone on online, so its sheet no longer changes."),
        Slip.EMPTY: _("Nothing is written on this sheet yet."),
        Slip.FULL: _("A sheet takes 500 lines, and a message 60."),
        Slip.NO_SUCH_DEAL: _("This sheet has no deal {number}."),
        Slip.START_TOO_LATE: _("Figures from paper go in before the first deal. Now write each as an entry by hand."),
        Slip.START_UNCONFIRMED: _("The players must confirm the figures from paper first. /score shows the button."),
        Slip.NOT_YOURS: _("That button is for this player: {name}."),
        Slip.NAME_TAKEN: _("{name} is already tied to someone else."),
        Slip.ALREADY_PLAYING: _("You already have a place on this sheet."),
        Slip.STAYS_TIED: _("{name}: the result is confirmed, so the name stays tied."),
        Slip.GUESTS_STAY: _("Online play is for members of a group. First each must tap their name under “Players”."),
        Slip.OPENING_UNFINISHED: _("Finish the compulsory all-passes first."),
        Slip.NOT_MOVABLE: _(
            "Only a game between people that was stopped early can go on with real cards, by one of its players."
        ),
    }
