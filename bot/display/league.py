"""A league's figures in words."""

from decimal import Decimal
from fractions import Fraction

from bot.club.games import Division
from bot.club.ledger import Ledger
from bot.club.standings import Order, Standing
from bot.display import terms
from bot.display.i18n import _, ngettext
from bot.display.names import as_html, plain_names, shortened


def member_labels(ledger: Ledger, short: bool = True) -> dict[int, str]:
    """Plain, by member, leaving out the erased. In full, fifteen long names twice over would not fit a message."""
    known = {
        number: member.model_copy(update={"name": shortened(member.name)}) if short else member
        for number, member in enumerate(ledger.members)
        if member.user
    }
    return dict(zip(known, plain_names(list(known.values())), strict=True))


def division_names() -> dict[Division, str]:
    return {"people": _("games among people"), "computers": _("games with computers")}


def order_labels() -> dict[Order, str]:
    return {"whists": _("Total whists"), "deal": _("Per deal"), "rating": _("By rating")}


def order_name(order: Order) -> str:
    return {"whists": _("by whists"), "deal": _("by whists a deal"), "rating": _("by rating")}[order]


def game_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def standing_line(place: int, name: str, standing: Standing, order: Order) -> str:
    last = _per_deal(standing) if order == "deal" else _("rating {rating}").format(rating=standing.rating)
    return f"{place}. {as_html(name)}: {_games(standing)}, {last}"


def figure_lines(standing: Standing) -> list[str]:
    figures = standing.figures
    average = f"{figures.allpass_tricks / (figures.allpasses or 1):.1f}"
    return [
        _games(standing) + ", " + _("won {count}").format(count=standing.wins),
        terms.capital(_per_deal(standing)) if standing.deals else "",
        _("Contracts made: {made} of {all}").format(made=figures.contracts_made, all=figures.contracts),
        _("Whists without a fine: {made} of {all}").format(
            made=figures.whists - figures.whists_fined, all=figures.whists
        ),
        _("Misères made: {made} of {all}").format(made=figures.miseres_made, all=figures.miseres),
        _("All-passes: {count}, with {average} tricks on average").format(
            count=figures.allpasses, average=terms.number(Decimal(average))
        ),
    ]


def _games(standing: Standing) -> str:
    games = game_count(standing.games)
    if standing.took_back:
        games += " (" + _("{count} with moves taken back").format(count=standing.took_back) + ")"
    return f"{games}, {terms.whists(standing.whists, signed=True)}"


def _per_deal(standing: Standing) -> str:
    """With its working, since games whose deals were not counted are left out of it."""
    if not standing.deals:
        return _("deals not counted")
    average = Decimal(round(100 * Fraction(standing.deals_whists, standing.deals))).scaleb(-2)
    return _("{average} a deal ({whists} ÷ {deals})").format(
        average=terms.number(average, signed=True), whists=terms.number(standing.deals_whists), deals=standing.deals
    )
