"""League tables, personal figures and the list of earlier games."""

from datetime import UTC, datetime
from decimal import Decimal

from babel.dates import format_date

from bot.club.league import Ledger, PlayedGame
from bot.club.standings import Standing, standings
from bot.display import terms
from bot.display.i18n import _, language, ngettext
from bot.display.names import as_html, html_names, shortened
from bot.display.options import convention_name
from bot.display.text import lines, paragraphs
from bot.telegram.page import Button, Page, Row

_LEAGUE_ROWS, _GAMES_A_PAGE = 15, 5


def league_page(league: Ledger, own: Ledger, user: int, name: str) -> Page:
    """In a private chat the league is empty, and only the person's own figures are shown."""
    parts = []
    for title, games in _apart(league):
        rows = list(standings(games).values())[:_LEAGUE_ROWS]
        parts.append(lines("🏆 <b>" + _("League: {kind}").format(kind=title) + "</b>", *map(_row, rows, range(1, 99))))
    for title, games in _apart(own):
        parts.append(lines(f"<b>{as_html(name)}: {title}</b>", *_figures(standings(games)[user])))
    if not parts:
        return Page(_("No game has been finished yet. /new opens a table."))
    return Page(paragraphs(parts), [[Button(_("Earlier games"), "h:games:0")]])


def games_page(ledger: Ledger, start: int) -> Page:
    games = sorted(ledger.games.items(), key=lambda item: -item[1].ended)
    texts = []
    rows: list[Row] = []
    for number, (table_id, game) in list(enumerate(games, 1))[start : start + _GAMES_A_PAGE]:
        day = format_date(datetime.fromtimestamp(game.ended, UTC), locale=language())
        rules = _("{convention} to {target}").format(convention=convention_name(game.convention), target=game.target)
        scores = zip(html_names(game.players), game.players, strict=True)
        results = ", ".join(f"{name} {terms.number(player.result, signed=True)}" for name, player in scores)
        texts.append(f"<b>{number}. {day}</b> · {rules}\n{results}")
        pulka = Button(_("{number}: pulka").format(number=number), f"h:pulka:{table_id}")
        rows.append([pulka, Button(_("{number}: record").format(number=number), f"h:record:{table_id}")])
    turns = [Button(_("‹ Newer"), f"h:games:{max(0, start - _GAMES_A_PAGE)}")] if start else []
    turns += [Button(_("Older ›"), f"h:games:{start + _GAMES_A_PAGE}")] if start + _GAMES_A_PAGE < len(games) else []
    return Page(
        paragraphs(texts) or _("No game has been finished yet. /new opens a table."), [*rows, *filter(None, [turns])]
    )


def erase_page() -> Page:
    text = _(
        "Erase your name and figures? Your games against computers are deleted, and in the others your seat "
        "becomes nameless. Messages already sent stay in their chats. This cannot be undone."
    )
    return Page(text, [[Button(_("Yes, erase"), "h:erase:", style="danger")]])


def _apart(ledger: Ledger) -> list[tuple[str, list[PlayedGame]]]:
    kinds = ((_("games among people"), False), (_("games with computers"), True))
    found = [(title, [game for game in ledger.games.values() if game.with_computers == kind]) for title, kind in kinds]
    return [(title, games) for title, games in found if games]


def _games(standing: Standing) -> str:
    games = ngettext("{count} game", "{count} games", standing.games).format(count=standing.games)
    return f"{games}, {terms.whists(standing.whists, signed=True)}"


def _row(standing: Standing, rank: int) -> str:
    name = as_html(shortened(standing.name.strip()) or _("Player {number}").format(number=rank))
    return f"{rank}. {name}: {_games(standing)}, " + _("rating {rating}").format(rating=standing.rating)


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
