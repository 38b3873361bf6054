"""League tables, personal figures and the list of earlier games."""

from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal

from babel.dates import format_date

from bot.club.games import Division, PlayedGame
from bot.club.ledger import Ledger
from bot.club.standings import Standing
from bot.display import terms
from bot.display.i18n import _, language, ngettext
from bot.display.names import as_html, html_names, plain_names, shortened
from bot.display.options import convention_name
from bot.display.text import lines, paragraphs
from bot.telegram.page import Button, Page, Row

_LEAGUE_ROWS, GAMES_A_PAGE = 15, 5


def league_page(league: Ledger, own: Ledger, user: int, name: str) -> Page:
    """In a private chat the league is empty, and only the person's own figures are shown."""
    parts, names = [], _labels(league)
    for title, standings in _apart(league):
        known = [(names[number], row) for number, row in standings.items() if number in names]
        best = sorted(known, key=lambda each: -each[1].rating)[:_LEAGUE_ROWS]
        ratings = [row.rating for _name, row in best]
        if rows := [_row(1 + ratings.index(row.rating), label, row) for label, row in best]:
            parts.append(lines("🏆 <b>" + _("League: {kind}").format(kind=title) + "</b>", *rows))
    parts += (
        ["<i>" + _("A rating starts at 1000, and moves with a game's places, not its whists.") + "</i>"]
        if parts
        else []
    )
    in_league, number = league.number_of(user), own.number_of(user)
    name = name if in_league is None else names[in_league]
    for title, standings in _apart(own):
        if number in standings:
            parts.append(lines(f"<b>{as_html(name)}: {title}</b>", *_figures(standings[number])))
    if not parts:
        return Page(_("No game has been finished yet. /new opens a table."))
    return Page(paragraphs(parts), [[Button(_("Earlier games"), "h:games:0")]])


def games_page(ledger: Ledger, games: Sequence[PlayedGame], start: int) -> Page:
    """The games from that place on, counted from the latest."""
    texts = []
    rows: list[Row] = []
    for number, game in enumerate(games, start + 1):
        day = format_date(datetime.fromtimestamp(game.ended, UTC), locale=language())
        rules = _("{convention} to {target}").format(convention=convention_name(game.convention), target=game.target)
        mark = " · ↩ " + _("moves taken back") if game.took_back else ""
        scores = zip(html_names(ledger.seated(game)), game.players, strict=True)
        results = ", ".join(f"{name} {terms.number(player.result, signed=True)}" for name, player in scores)
        texts.append(f"<b>{number}. {day}</b> · {rules}{mark}\n{results}")
        pulka = Button(_("{number}: pulka").format(number=number), f"h:pulka:{game.table}")
        rows.append([pulka, Button(_("{number}: record").format(number=number), f"h:record:{game.table}")])
    turns = [Button(_("‹ Newer"), f"h:games:{max(0, start - GAMES_A_PAGE)}")] if start else []
    turns += [Button(_("Older ›"), f"h:games:{start + GAMES_A_PAGE}")] if start + GAMES_A_PAGE < ledger.games else []
    return Page(
        paragraphs(texts) or _("No game has been finished yet. /new opens a table."), [*rows, *filter(None, [turns])]
    )


def erase_page() -> Page:
    text = _(
        "Erase your name and figures? Your games against computers are deleted, and in the others your seat "
        "becomes nameless. Messages already sent stay in their chats. This cannot be undone."
    )
    debts = _(
        "What you owe or are owed stays in your group's tally as “Former player”, and is no longer tied to you. "
        "See /debts first."
    )
    return Page(paragraphs([text, debts]), [[Button(_("Yes, erase"), "h:erase:", style="danger")]])


def _labels(ledger: Ledger) -> dict[int, str]:
    """By member, leaving out the erased."""
    # Fifteen long names twice over would not fit a message.
    known = {
        number: member.model_copy(update={"name": shortened(member.name)})
        for number, member in enumerate(ledger.members)
        if member.user
    }
    return dict(zip(known, plain_names(list(known.values())), strict=True))


def _apart(ledger: Ledger) -> list[tuple[str, dict[int, Standing]]]:
    titles: dict[Division, str] = {"people": _("games among people"), "computers": _("games with computers")}
    standings = ledger.standings()
    return [(title, standings[division]) for division, title in titles.items() if division in standings]


def _games(standing: Standing) -> str:
    games = ngettext("{count} game", "{count} games", standing.games).format(count=standing.games)
    if standing.took_back:
        games += " (" + _("{count} with moves taken back").format(count=standing.took_back) + ")"
    return f"{games}, {terms.whists(standing.whists, signed=True)}"


def _row(rank: int, name: str, standing: Standing) -> str:
    rating = _("rating {rating}").format(rating=standing.rating)
    return f"{rank}. {as_html(name)}: {_games(standing)}, {rating}"


def _figures(standing: Standing) -> list[str]:
    figures = standing.figures
    average = f"{figures.allpass_tricks / (figures.allpasses or 1):.1f}"
    return [
        _games(standing) + ", " + _("won {count}").format(count=standing.wins),
        _("Contracts made: {made} of {all}").format(made=figures.contracts_made, all=figures.contracts),
        _("Whists without a fine: {made} of {all}").format(
            made=figures.whists - figures.whists_fined, all=figures.whists
        ),
        _("Misères made: {made} of {all}").format(made=figures.miseres_made, all=figures.miseres),
        _("All-passes: {count}, with {average} tricks on average").format(
            count=figures.allpasses, average=terms.number(Decimal(average))
        ),
    ]
