"""The league's table for a period, with the caller's own figures; and choosing the period."""

from bot.club import league
from bot.club.games import calendar_time, month_of
from bot.club.periods import ALL_TIME, period_at, season_period
from bot.club.standings import Placing, Standings, ranked
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.stats.query import LeagueQuery
from bot.display.i18n import _
from bot.display.league import division_names, figure_lines, member_labels, order_labels, standing_line
from bot.display.names import as_html
from bot.display.periods import month_name
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs
from bot.tables.refusals import Why, require

LEAGUE_ROWS = 15


def no_games() -> Screen:
    return Screen(
        _("📊 Statistics"), _("No game has been counted yet. /new opens a table; a sheet counts once confirmed.")
    )


def nothing_then() -> str:
    return _("No game was finished in this period.")


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


async def table_screen(query: LeagueQuery) -> Screen:
    """In a private chat only the person's own figures are shown. They are of all his games, wherever played."""
    who, room = query.caller.who, query.room
    own = query.ledger if room.private else await league.of_person(query.caller.study.documents, who.id)
    if not (query.ledger.games or query.ledger.seasons or own.games):
        return no_games()
    names = {} if room.private else member_labels(query.ledger)
    standings = {} if room.private else await query.excerpt().standings()
    parts = _tables(query, standings, names)
    parts += [f"<i>{_note(query)}</i>"] if parts else []
    if (season := query.closed_season) and not season.agrees_with(standings):
        parts.append("⚠️ " + _("Games of this season have changed since it was closed. Its winner stands: /season"))
    in_league, number = query.ledger.number_of(who.id), own.number_of(who.id)
    name = who.name if in_league is None else names.get(in_league, who.name)
    figures = await query.excerpt(own).standings()
    mine = paragraphs(
        lines(f"<b>{as_html(name)}: {title}</b>", *figure_lines(rows[number]))
        for division, title in division_names().items()
        if number in (rows := figures.get(division, {}))
    )
    # Under a table they are folded away, or its buttons would be a screen further down.
    text, folded = (paragraphs(parts), mine or None) if parts else (mine or nothing_then(), None)
    return Screen(f"📊 {query.title}", text, _rows(query), footnote=folded)


def _tables(query: LeagueQuery, standings: Standings, names: dict[int, str]) -> list[str]:
    def line(each: Placing) -> str:
        return standing_line(each.place, names[each.member], each.standing, query.order)

    parts, caller = [], query.ledger.number_of(query.caller.who.id)
    for division, title in division_names().items():
        known = {member: row for member, row in standings.get(division, {}).items() if member in names}
        placings = ranked(known, query.order)
        shown = [each for row, each in enumerate(placings) if row < LEAGUE_ROWS or each.member == caller]
        more = _("…and {count} more").format(count=len(known) - len(shown)) if len(shown) < len(known) else None
        if shown:
            parts.append(lines("<b>🏆 " + _("League: {kind}").format(kind=title) + "</b>", *map(line, shown), more))
    return parts


def _note(query: LeagueQuery) -> str:
    if query.order == "deal":
        return _("Games whose number of deals is unknown are left out of the average.")
    if query.period == ALL_TIME:
        return _(
            "A rating starts at 1000, and moves with places, not whists: more for beating stronger players, less in "
            "a short game."
        )
    return _("In each period a rating starts afresh at 1000.")


def _rows(query: LeagueQuery) -> list[list[Choice]]:
    room, here = query.room, query.room.id == query.caller.room.id
    orders = [
        Choice(ticked(label, order == query.order), go=query.at(order=order)) for order, label in order_labels().items()
    ]
    views = [
        Choice(_("📅 Period"), go=query.at("when")),
        Choice(_("📈 Chart"), go=query.at("chart"), anew=True),
        Choice("CSV", go=query.at("csv"), anew=True),
    ]
    games = Choice(_("Earlier games"), go=f"earlier_{room.id}_0", in_chat="h:games:0" if here else "")
    rest = [Choice(_("Head to head"), go=query.at("vs")), games]
    if room.private:
        return [views, rest]
    return [orders, views, rest, [Choice(_("🏆 Seasons"), go=f"season_{room.id}"), club_choice(room.id)]]


def club_choice(group: int) -> Choice:
    return Choice(_("‹ The club"), go=f"club_{group}")


def periods_screen(query: LeagueQuery, subject: str) -> Screen:
    """One year at a time, with those of its months in which games were played."""
    months, period = query.ledger.months_played() or [month_of(calendar_time())], query.period
    year = subject or (period.word[:4] if period.kind in ("year", "month") else months[-1][:4])
    require(year.isdigit() and period_at(year, query.ledger), Why.STALE)

    def choice(label: str, word: str) -> Choice:
        return Choice(ticked(label, word == period.word), go=query.at(period=word))

    first = [choice(_("All time"), ALL_TIME.word)]
    first += [] if query.room.private else [choice(_("This season"), season_period(query.ledger).word)]
    played = (period_at(month, query.ledger) for month in months if month.startswith(year))
    buttons = [choice(month_name(each, "LLLL"), each.word) for each in played if each]
    years = sorted({month[:4] for month in months})
    earlier = [Choice(f"‹ {each}", go=query.at("when", each)) for each in years if each < year][-1:]
    later = [Choice(f"{each} ›", go=query.at("when", each)) for each in years if each > year][:1]
    rows = [
        first,
        [*earlier, choice(_("All of {year}").format(year=year), year), *later],
        *in_rows(buttons, 3),
        [query.back()],
    ]
    text = _("A period can be typed too: <code>/stats 2026</code>, <code>/stats december</code>.")
    return Screen(_("📅 Period"), text, rows, typed=Choice(_("Or type a period"), do=f"{query.at()}:"))
