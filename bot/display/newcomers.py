"""Changing players, in words: the seats on offer, the question between deals, and what came of it."""

from bot.display import options, terms
from bot.display.i18n import _
from bot.display.names import html_names, mention, plain_names, shortened
from bot.display.results import column_names
from bot.display.text import lines
from bot.tables.commands import AnswerNewcomer, AskForSeat
from bot.tables.view import GameView, NewcomerView, TableView
from engine.score import fourth
from engine.score.sheet import whole, worth


def asking_label() -> str:
    return _("🙋 Ask for a seat")


def seat_label(view: TableView, asking: AskForSeat) -> str:
    if asking.takes is None:
        return _("Be the fourth")
    return _("Substitute: {name}").format(name=shortened(plain_names(view.seats)[asking.takes]))


def how_seats_are_taken() -> str:
    return _("A seat in a running game is taken after the deal, once you have seen the score and the players agree.")


def answer_label(view: TableView, newcomer: NewcomerView, answer: AnswerNewcomer) -> str:
    if answer.yes:
        return _("I agree")
    if view.seat is None and view.allowed(AnswerNewcomer) == [answer]:
        return _("Withdraw my request")
    return _("Take my seat back") if view.seat is not None and view.seat == newcomer.takes else _("No")


def waiting_text(view: TableView, newcomer: NewcomerView) -> str:
    stuck = newcomer.takes is not None and not view.seats[newcomer.takes].stand_in
    when = _("It is decided after this deal.")
    return lines(
        "🙋 " + _request(view, newcomer, _names(view, newcomer)[-1]),
        _("It is decided after this deal, which a stand-in may finish.") if stuck else when,
    )


def question(view: TableView, newcomer: NewcomerView) -> str:
    """It mentions the newcomer, who may have looked away while the deal was played."""
    return _request(view, newcomer, mention(_names(view, newcomer)[-1], newcomer.owner.user))


def score_lines(view: TableView, game: GameView) -> list[str]:
    line, totals = _("{name}: pool {pool}, mountain {mountain}, in all {whists}"), game.totals
    names = column_names(view, html_names(view.lineup.everyone))
    figures = zip(names, totals.pool, totals.mountain, totals.balances(view.rules), strict=True)
    return [
        line.format(
            name=name, pool=terms.number(pool), mountain=terms.number(up), whists=terms.whists(result, signed=True)
        )
        for name, pool, up, result in figures
    ]


def terms_lines(view: TableView, game: GameView, newcomer: NewcomerView) -> list[str]:
    """What a yes agrees to."""
    names, sheet, stake = _names(view, newcomer), game.totals.sheet, view.rules.stake
    if (seat := newcomer.takes) is not None:
        final = view.lineup.portions(sheet, view.rules)[seat].whole
        start = _("{leaver} leaves with {whists}. {name} carries on the columns, and answers only for what follows.")
        start = start.format(leaver=names[seat], name=names[-1], whists=terms.whists(final, signed=True))
    else:
        assert game.last
        seat = game.last.record.dealer + 1
        joined = fourth.with_fourth(sheet, seat)
        start = _(
            "{name} deals next, and starts from the others' mean pool, rounded down, and mean mountain, rounded up: "
            "pool {pool}, mountain {mountain}, {whists}."
        )
        start = start.format(
            name=names[-1],
            pool=terms.number(joined.pool[seat]),
            mountain=terms.number(joined.mountain[seat]),
            whists=terms.whists(whole(joined.results(view.rules))[seat], signed=True),
        )
    money = _("The stake is {stake} a whist.").format(stake=terms.number(stake)) if stake else _("There is no stake.")
    return [start, f"<b>{money}</b>", *options.difference_lines(view.rules, view.tempo)]


def awaited_lines(view: TableView, newcomer: NewcomerView) -> list[str]:
    names = _names(view, newcomer)
    awaited = [names[seat] for seat in newcomer.awaited] + names[-1:] * (not newcomer.confirmed)
    silence = _("Silence for {time} is a no.").format(time=terms.duration(newcomer.patience))
    return [_("Waiting for: {names}").format(names=", ".join(awaited)), silence]


def change_text(view: TableView, deal: int) -> str:
    """The change that was made before that deal."""
    lineup = view.lineup.in_deal(deal)
    names = html_names(lineup.everyone)
    if lineup.fourth and lineup.fourth.from_deal == deal:
        joins = _("From deal {number} there are four at the table: {name} joins.")
        return "🪑 " + joins.format(number=deal, name=names[lineup.fourth.seat])
    final = terms.whists(lineup.leavers_portions[-1].whole, signed=True)
    joins = _("From deal {number} {name} plays as a substitute. {leaver} leaves with {whists}.")
    return "🪑 " + joins.format(number=deal, name=names[lineup.handovers[-1].seat], leaver=names[-1], whists=final)


def leaver_text(view: TableView, user: int) -> str:
    place = view.lineup.place_of(user)
    assert place is not None
    own, stake = view.lineup.leavers_portions[place - len(view.seats)], view.rules.stake
    result = terms.whists(own.whole, signed=True)
    if stake:
        result += " · " + _("money {amount}").format(amount=terms.number(worth(own.whole, stake), signed=True))
    text = _("A substitute has taken your seat. Your result is final: {result}. It is counted when the game ends.")
    return text.format(result=f"<b>{result}</b>")


def _request(view: TableView, newcomer: NewcomerView, name: str) -> str:
    if newcomer.takes is None:
        return _("{name} asks to be the fourth.").format(name=name)
    leaver = _names(view, newcomer)[newcomer.takes]
    return _("{name} asks for the vacated seat ({leaver}).").format(name=name, leaver=leaver)


def _names(view: TableView, newcomer: NewcomerView) -> list[str]:
    """His is the last."""
    return html_names([*view.seats, newcomer.owner])
