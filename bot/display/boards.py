"""What a table that plays boards says in place of a game's rules, target and settlement."""

from fractions import Fraction

from bot.display import terms
from bot.display.i18n import _
from bot.display.options import convention_name
from bot.display.text import lines
from bot.tables.view import BoardsView, GameView, TableView


def boards_headline(view: TableView, boards: BoardsView) -> str:
    billing = boards.billing
    tournament = _("Tournament, round {number} of {count}").format(number=billing.round, count=billing.rounds)
    occasion = tournament if billing.occasion == "tournament" else _("Deals of the day")
    return f"{occasion} · {convention_name(view.rules.convention)}"


def tenths(whists: Fraction) -> str:
    """With its sign. A mean has no end of digits."""
    return terms.number(round(whists, 1), signed=True)


def standings_label() -> str:
    return _("🏆 Standings")


def clock_line(view: TableView, game: GameView) -> str | None:
    """Under the first calls of a round, and for as long as he has less time than that said."""
    if view.boards and view.boards.billing.occasion == "daily" and game.deal and not game.deals:
        one_try = _("The same cards for everyone, one try, and no clock. The day turns at 00:00 UTC.")
        return None if game.deal.cards.board.play else one_try
    if not (view.boards and view.tempo.standin and view.seat is not None and game.deal):
        return None
    if not view.seats[view.seat].present or not (view.boards.hurried or not (game.deals or game.deal.cards.board.play)):
        return None
    text = _("{time} for a move. Then a stand-in plays, and the deal scores you 0 at most.")
    return "⏱ " + text.format(time=terms.duration(game.patience[view.seat]))


def stand_in_question() -> str:
    return _("Let a stand-in play for you? Each deal in which it moves scores you 0 at most.")


def stand_in_text(view: TableView) -> str:
    """For a player who is not in his seat."""
    assert view.seat is not None
    owner = view.seats[view.seat]
    if not view.boards:
        return _("A computer is playing for you.") if owner.stand_in else _("You have left, but the seat is yours.")
    if owner.left:
        return _("You are out, and a stand-in is finishing your deals.")
    return _("A stand-in is playing for you. Each deal in which it moves scores you 0 at most.")


def boards_verdict(view: TableView, boards: BoardsView) -> str:
    """HTML. His own table's whists, which say nothing of any other."""
    assert view.seat is not None
    own = " · ".join(tenths(result.whists[view.seat]) for result in boards.results)
    following = _("What counts is how they compare with your seat's at the other tables.")
    if boards.billing.occasion == "tournament" and boards.sealed:
        following += " " + _("The standings and reviews come when all have finished.")
    return lines("<b>" + _("Your whists, deal by deal: {whists}").format(whists=own) + "</b>", following)
