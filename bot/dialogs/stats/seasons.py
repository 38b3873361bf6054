"""A group's seasons: `season_GROUP` lists them, and `season_GROUP_won_N` is what is posted when one is closed.

An admin's actions are `…_ask_N`, which leads to the question, `…_close_N_ORDER_TOKEN`, and `…_name_N:` with a name.
"""

from bot.club import league, seasons
from bot.club.games import calendar_time
from bot.club.ledger import Ledger
from bot.club.periods import Excerpt, season_period
from bot.club.standings import Order, Season
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.dialogs.groups import group_of
from bot.dialogs.stats.query import read_order
from bot.dialogs.stats.table import club_choice, ticked
from bot.display.i18n import _, language
from bot.display.league import division_names, member_labels, order_labels, order_name, standing_line
from bot.display.names import as_html
from bot.display.periods import day_name, period_name
from bot.display.text import lines, paragraphs
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require

_SEASONS_A_PAGE, _MOST_NAMED = 4, 6
_NEWS_SECONDS = 24 * 3600  # a post is forgotten in time, and a button pressed long after must not make it again


async def _open(caller: Caller, words: str) -> tuple[Room, Ledger, list[str]]:
    word, *rest = words.split("_")
    group = await group_of(caller, word)
    require(not group.private, Why.SEASONS_IN_GROUPS)
    return group, await league.of_group(caller.study.documents, group.id), rest


async def _show(caller: Caller, words: str) -> Screen:
    group, ledger, rest = await _open(caller, words)
    match rest:
        case []:
            return await _list(caller, group, ledger, 0)
        case ["from", skipped]:
            return await _list(caller, group, ledger, read_number(skipped))
        case ["won" | "ask" | "again", number, *_order] if 0 < read_number(number) <= len(ledger.seasons):
            return _result(group, ledger, int(number))
        case ["ask" | "again" as how, number, order] if number == str(len(ledger.seasons) + 1):
            return await _question(caller, group, ledger, read_order(order), changed=how == "again")
    raise RefusedError(Why.STALE)


async def _outcome(caller: Caller, ledger: Ledger, order: Order) -> Season:
    excerpt = Excerpt(caller.study.documents, caller.study.workers, ledger, season_period(ledger))
    return seasons.outcome(ledger, await excerpt.standings(), order)


def _name(ledger: Ledger, number: int) -> str:
    return period_name(season_period(ledger, number), ledger)


def _podium(ledger: Ledger, season: Season) -> list[str]:
    names = member_labels(ledger)
    return [
        standing_line(each.place, names.get(each.member, _("a former player")), each.standing, season.order)
        for each in season.podium[:_MOST_NAMED]
    ]


def _winners(ledger: Ledger, season: Season) -> str:
    labels = member_labels(ledger)
    names = [as_html(labels.get(each.member, _("a former player"))) for each in season.podium if each.place == 1]
    listed = ", ".join(names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)
    text = _("Winner {how}: {names}") if len(names) == 1 else _("Winners {how}: {names}")
    kind = f" ({division_names()[season.division]})" if season.division == "computers" else ""
    return text.format(how=order_name(season.order), names=f"<b>{listed}</b>") + kind


def _dates(ledger: Ledger, number: int) -> str:
    period = season_period(ledger, number)
    if number > len(ledger.seasons):
        return _("open since {day}").format(day=day_name(period.start)) if period.start else _("open now")
    end = day_name(period.end)
    return f"{day_name(period.start)} — {end}" if period.start else _("closed on {day}").format(day=end)


async def _list(caller: Caller, group: Room, ledger: Ledger, skipped: int) -> Screen:
    here, open_one = f"season_{group.id}", len(ledger.seasons) + 1

    def heading(number: int) -> str:
        return f"<b>{as_html(_name(ledger, number))}</b>\n{_dates(ledger, number)}"

    leaders = _podium(ledger, await _outcome(caller, ledger, "whists")) or [_("No games yet.")]
    closed = range(open_one - 1 - skipped, 0, -1)
    shown = closed[:_SEASONS_A_PAGE]
    text = [
        lines(heading(open_one), *leaders),
        *(lines(heading(number), "🏆 " + _winners(ledger, ledger.seasons[number - 1])) for number in shown),
        "<i>" + _("An admin closes a season, and can name it: /season name Winter") + "</i>",
    ]
    results = [Choice(_("Season {number}").format(number=each), go=f"{here}_won_{each}") for each in shown]
    turns = [Choice(_("‹ Newer"), go=f"{here}_from_{max(0, skipped - _SEASONS_A_PAGE)}")] if skipped else []
    turns += [Choice(_("Older ›"), go=f"{here}_from_{skipped + len(shown)}")] if len(closed) > len(shown) else []
    rows = [
        [Choice(_("This season's table"), go=f"stats_{group.id}_s{open_one}")],
        results,
        turns,
        [Choice(_("Close the season…"), do=f"{here}_ask_{open_one}"), club_choice(group.id)],
    ]
    typed = Choice(_("This season's name (for an admin)"), do=f"{here}_name_{open_one}:")
    return Screen(_("🏆 Seasons"), paragraphs(text), [row for row in rows if row], typed=typed)


async def _question(caller: Caller, group: Room, ledger: Ledger, order: Order, changed: bool) -> Screen:
    here, number = f"season_{group.id}", len(ledger.seasons) + 1
    season = await _outcome(caller, ledger, order)
    outcome = lines(_winners(ledger, season), *_podium(ledger, season)) if season.podium else None
    text = [
        "⚠️ " + _("The table has changed meanwhile, so the season is still open. Look again.") if changed else None,
        outcome or _("Nobody can win this way: no game of the season has that figure."),
        _("The winner is posted and kept, and games that end later go to the next season. This cannot be undone."),
    ]
    action = f"{here}_close_{number}_{order}_{seasons.token_of(season)}"
    rows = [
        [
            Choice(ticked(label, each == order), go=f"{here}_ask_{number}_{each}")
            for each, label in order_labels().items()
        ],
        [Choice(_("Yes, close it"), do=action, style="danger") if outcome else Choice("—")],
        [Choice(_("No, play on"), go=here)],  # where a second tap on «Close the season…» lands
    ]
    return Screen(_("{season}: close it?").format(season=_name(ledger, number)), paragraphs(text), rows)


def _result(group: Room, ledger: Ledger, number: int) -> Screen:
    season = ledger.seasons[number - 1]
    text = [lines(_dates(ledger, number), _winners(ledger, season)), lines(*_podium(ledger, season))]
    row = [
        Choice(_("The season's table"), go=f"stats_{group.id}_s{number}", anew=True),
        Choice(_("🏆 Seasons"), go=f"season_{group.id}", anew=True),
    ]
    return Screen(f"🏆 {_name(ledger, number)}", paragraphs(text), [row])


async def _do(caller: Caller, words: str) -> str:
    address, _colon, typed = words.partition(":")
    group, ledger, rest = await _open(caller, address)
    require(await caller.is_admin(group), Why.SEASON_ADMIN)
    study, here, open_one = caller.study, f"season_{group.id}", len(ledger.seasons) + 1
    match rest:
        case ["ask", *number] if number in ([], [str(open_one)]):
            require((await _outcome(caller, ledger, "whists")).podium, Why.SEASON_EMPTY)
            return f"{here}_ask_{open_one}_whists"
        case ["name", *number] if number in ([], [str(open_one)]):
            await seasons.rename(study.documents, group.id, open_one, typed)
            return here
        case ["close", which, order, token] if read_number(which):
            season = await seasons.close(study.documents, study.workers, group.id, int(which), read_order(order), token)
            if not season:
                return f"{here}_again_{which}_{order}"
            # Also on a repeat, which is what follows a crash between the two writes.
            if calendar_time() < season.closed + _NEWS_SECONDS:
                name = f"season:{ledger.book}:{season.closed}"
                await study.posts.post(name, group, f"{here}_won_{which}", language())
            return here
    raise RefusedError(Why.STALE)


SEASONS = Dialog(_show, _do, in_groups=True)
