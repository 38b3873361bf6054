"""Other views of a period's games: head to head, a chart, and a file."""

from bot.club.comparisons import HeadToHead, Rivalry, RunningWhists
from bot.club.standings import main_division, ranked
from bot.dialogs.frame import Choice, Screen, read_number
from bot.dialogs.stats.query import LeagueQuery
from bot.dialogs.stats.table import LEAGUE_ROWS, nothing_then, ticked
from bot.display import terms
from bot.display.i18n import _
from bot.display.league import division_names, game_count, member_labels
from bot.display.league_file import LeagueFile
from bot.display.names import as_html
from bot.display.picture_key import picture_key
from bot.display.pictures.chart import MOST_LINES, draw_league
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs
from bot.runtime.workers import Lane
from bot.tables.refusals import Why, require


async def head_to_head_screen(query: LeagueQuery, subject: str) -> Screen:
    """Of the caller, unless another is chosen. A person's own games tell only of him."""
    names, standings = member_labels(query.ledger), await query.excerpt().standings()
    games = {each: sum(rows[each].games for rows in standings.values() if each in rows) for each in names}
    players = sorted((each for each in names if games[each]), key=lambda each: -games[each])
    own = query.ledger.number_of(query.caller.who.id)
    title = f"{_('Head to head')} · {query.title}"
    if not players:
        return Screen(title, nothing_then(), [[query.back()]])
    member = own if own in players else players[0]
    if subject and not query.room.private:
        member = read_number(subject)
    require(member in names, Why.STALE)
    found = HeadToHead(member)
    await query.excerpt().go_through(found.take)
    parts = []
    for division, kind in division_names().items():
        rivals = [(names[other], each) for other, each in found.rivals.get(division, {}).items() if other in names]
        if rows := [
            _rivalry(names[member], *each) for each in sorted(rivals, key=lambda each: -each[1].games)[:LEAGUE_ROWS]
        ]:
            parts.append(lines(f"<b>{terms.capital(kind)}</b>", *rows))
    key = _("How often each finished above the other, their games together, and the whists of each in them.")
    text = paragraphs([*parts, f"<i>{key}</i>"]) if parts else _("No games with other members in this period.")
    listed = [] if query.room.private else players[:LEAGUE_ROWS]
    choices = [Choice(ticked(names[each], each == member), go=query.at("vs", each)) for each in listed]
    return Screen(title, text, [*in_rows(choices, 3), [query.back()]])


def _rivalry(name: str, rival: str, rivalry: Rivalry) -> str:
    own, theirs = (terms.number(each, signed=True) for each in (rivalry.own_whists, rivalry.their_whists))
    score = f"{as_html(name)} <b>{rivalry.ahead} : {rivalry.behind}</b> {as_html(rival)}"
    return f"{score} · {game_count(rivalry.games)} · {own} : {theirs}"


async def chart_screen(query: LeagueQuery, subject: str) -> Screen:
    """Of those who played most, as far as there are inks; in a private chat, of the person alone."""
    ledger, names, standings = query.ledger, member_labels(query.ledger), await query.excerpt().standings()
    own, divisions = ledger.number_of(query.caller.who.id), [each for each in division_names() if standings.get(each)]
    division = next((each for each in divisions if each == subject), main_division(standings))
    rows = standings.get(division, {})
    known = [each for each in rows if each in names and (each == own or not query.room.private)]
    drawn = sorted(known, key=lambda each: -rows[each].games)[:MOST_LINES]
    placings = ranked({each: rows[each] for each in drawn}, "whists")
    title, members = f"📈 {query.title}", [each.member for each in placings]
    if not members:
        return Screen(title, nothing_then(), [[query.back()]])
    running = RunningWhists(division, members)
    await query.excerpt().go_through(running.take)
    plain = [names[each] for each in members]
    labels = [_("Player {number}").format(number=number) for number, _each in enumerate(members, 1)]
    heading = _("Whists, game by game")
    picture = await query.caller.study.workers.run(
        Lane.DRAWING, lambda: draw_league(f"{heading} · {query.title}", plain, labels, running.histories())
    )
    totals = (f"{as_html(names[each])} {terms.number(rows[each].whists, signed=True)}" for each in members)
    text = lines(
        f"{terms.capital(division_names()[division])}: {', '.join(totals)}",
        _("Only those who played most are drawn.") if len(drawn) < len(known) else None,
        picture_key(plain, labels, [as_html(name) for name in plain]),
    )
    others = [
        Choice(terms.capital(division_names()[each]), go=query.at("chart", each), anew=True)
        for each in divisions
        if each != division
    ]
    return Screen(title, text, [*filter(None, [others]), [query.back()]], picture=picture)


async def file_screen(query: LeagueQuery) -> Screen:
    study, file = query.caller.study, LeagueFile(query.ledger, with_seasons=not query.room.private)
    await query.excerpt().go_through(file.take)
    if not file.games:
        return Screen(query.title, nothing_then(), [[query.back()]])
    content = await study.workers.run(Lane.DRAWING, file.content)
    text = _("{games}, with a row for each player. It opens in any spreadsheet.").format(games=game_count(file.games))
    rows = [[to_our_chat(study.link(query.at("csv")))], [query.back()]]
    return Screen(query.title, text, rows, file=(f"preferans-{query.period.word}.csv", content))


def to_our_chat(link: str) -> Choice:
    """For a file, which Telegram lets no Mini App save, and a group may forbid."""
    return Choice(_("Get the file in our chat"), url=link)
