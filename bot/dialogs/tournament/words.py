"""What several of a tournament's screens say alike."""

from bot.club.tournament.model import DrawnTable, Tournament
from bot.club.tournament.standings import TournamentPlace, standings
from bot.dialogs.board_across import STAND_IN, stand_in_key
from bot.display import options
from bot.display.boards import tenths
from bot.display.i18n import _, ngettext
from bot.display.names import as_html, plain_names, shortened
from bot.display.text import lines
from bot.tables.model import DEFAULT_LEVEL, Seat, Tempo

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SAID_APART = ("allpass_prices", "allpass_exit", "opening_rounds")


def title() -> str:
    return "🏆 " + _("Duplicate tournament")


def terms_line(tournament: Tournament) -> str:
    rounds = ngettext("{count} round", "{count} rounds", tournament.round_count).format(count=tournament.round_count)
    deals = [] if tournament.cut_to else [options.deal_count(tournament.tempo.deals)]
    return " · ".join((options.convention_name(tournament.rules.convention), *deals, rounds))


def rules_lines(tournament: Tournament) -> str:
    rules, text = tournament.rules, _("In every deal the all-pass price is {price}, and bids start at {level}.")
    changed = options.differences(rules, Tempo(pace=tournament.tempo.pace))
    return lines(
        f"<b>{terms_line(tournament)}</b>",
        text.format(price=rules.allpass_prices[0], level=rules.allpass_exit[0]),
        *(f"• {options.setting_line(name, value)}" for name, value in changed.items() if name not in _SAID_APART),
    )


def entrant_names(tournament: Tournament) -> list[str]:
    """HTML."""
    return [as_html(shortened(name)) for name in plain_names(tournament.entrants)]


def table_names(tournament: Tournament, table: DrawnTable) -> list[str]:
    """Plain, by seat."""
    people, computers = plain_names(tournament.entrants), iter(plain_names([Seat(level=DEFAULT_LEVEL)] * 3))
    return [next(computers) if entrant is None else people[entrant] for entrant in table.seats]


def round_name(tournament: Tournament, number: int) -> str:
    return _("Round {number} of {count}").format(number=number, count=tournament.round_count)


def cut_line(tournament: Tournament) -> str | None:
    text = "🏁 " + _("It ends early, with round {number}.")
    return text.format(number=tournament.cut_to) if tournament.cut_to else None


def standings_title(tournament: Tournament, rounds: int) -> str:
    if rounds == tournament.round_count:
        return _("Final standings")
    return _("Standings after round {number} of {count}").format(number=rounds, count=tournament.round_count)


def standings_text(tournament: Tournament, rounds: int, reader: int | None = None) -> str:
    """After so many rounds, with the line of the entrant who reads it in bold."""
    names, final = entrant_names(tournament), rounds == tournament.round_count
    played = tournament.played_rounds[:rounds]
    replaced = {
        table.seats[seat]
        for each in played
        for table in each.tables
        for result in table.results
        for seat in result.stand_ins
    }

    def line(each: TournamentPlace) -> str:
        place = "—" if each.place is None else (final and _MEDALS.get(each.place)) or f"{each.place}."
        latest = f" ({tenths(each.latest)})" if rounds > 1 and each.latest is not None else ""
        out = " · " + _("withdrawn") if each.place is None else ""
        text = (
            f"{place} {names[each.entrant]}{STAND_IN * (each.entrant in replaced)}: {tenths(each.total)}{latest}{out}"
        )
        return f"<b>{text}</b>" if each.entrant == reader else text

    key = _("Whists above the mean of those who held the same cards.")
    key += " " + _("In brackets, the last round.") if rounds > 1 else ""
    places = map(line, standings(tournament.entrants, played))
    return lines(*places, f"<i>{key}</i>", stand_in_key() if replaced else None)
