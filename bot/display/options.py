"""The rules and house rules, each explained in a line."""

from bot.display.i18n import _, ngettext, pgettext
from bot.display.terms import number
from bot.display.text import lines, paragraphs
from bot.tables.model import Tempo
from bot.tables.options import LIMITS, choices, typed
from engine.rules import MAX_TARGET, Rules

TARGETS, DURATIONS = (6, 10, 20, 30, 50), (30, 60, 120, 180)
DEAL_LIMITS = (12, 24, 36)  # whole rounds for two, three or four
STAKES = ("0", "0.1", "0.5", "1", "2", "5", "10", "100")
_COMMON_VALUES = {
    "allpass_prices": ("1", "2", "1,2,3", "2,4,6", "1,2,4", "2,4,8", "5"),
    "allpass_exit": ("6", "6,7", "6,7,8"),
    "opening_rounds": ("0", "1", "2", "3"),
}


def offered_values(name: str, rules: Rules) -> tuple[str, ...]:
    """Those that a menu offers, in their plain form; none for an option that means nothing under these rules."""
    if name == "opening_rounds" and not rules.traits.dark_calls:
        return ()
    if name in ("allpass_talon", "allpass_amnesty", "clean_allpass") and rules.traits.allpass_in_whists:
        return ()
    return _COMMON_VALUES.get(name) or choices(name)


def convention_name(convention: str) -> str:
    return {"sochi": _("Sochi"), "leningrad": _("Leningrad"), "rostov": _("Rostov"), "classic": _("Classic")}[
        convention
    ]


def convention_line(convention: str) -> str:
    return {
        "sochi": _("greedy, responsible whist; pools close with help"),
        "leningrad": _("mountain and whists count double; gentleman's whist; no help"),
        "rostov": _("all-passes are paid in whists; consolation is 10 a trick"),
        "classic": _("Sochi with dark calls and bombs"),
    }[convention]


def duration_name(minutes: int) -> str:
    if minutes % 60:
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    return ngettext("{count} hour", "{count} hours", minutes // 60).format(count=minutes // 60)


def deal_count(deals: int) -> str:
    return ngettext("{count} deal", "{count} deals", deals).format(count=deals)


def headline(rules: Rules, tempo: Tempo) -> str:
    name = convention_name(rules.convention)
    no_target = (tempo.duration or tempo.deals) and rules.target == MAX_TARGET
    parts = [name if no_target else _("{convention} to {target}").format(convention=name, target=rules.target)]
    if tempo.deals:
        parts.append(deal_count(tempo.deals))
    if tempo.duration:
        parts.append(duration_name(tempo.duration))
    if rules.stake:
        parts.append(_("stake {stake}").format(stake=number(rules.stake)))
    return ", ".join(parts)


def sections() -> dict[str, tuple[str, dict[str, tuple[str, str]]]]:
    """Each section's title, and its options with their titles and explanations."""
    auction = {
        "hold": (_("Holding"), _("the earlier of two bidders may repeat the other's bid")),
        "jumps": (_("Jump bids"), _("a bid may skip steps of the ladder")),
        "no_talon_bids": (_("Bids without talon"), _("misère and nines may be overcalled without the talon")),
        "concession": (_("Conceding"), _("the declarer may write three undertricks instead of playing")),
        "concession_whists": (_("Whists on conceding"), _("consolation is written for those three undertricks")),
        "talon_bonus": (_("Talon bonus"), _("aces and a marriage in the talon earn whists on the declarer")),
    }
    whisting = {
        "whist_style": (_("Whist"), _("a gentleman shares a failed contract's tricks with the passer")),
        "whister_penalty": (_("Whister's fine"), _("for each trick short of the quota: the game's value, or half")),
        "consolation": (_("Consolation"), _("each defender writes whists for the declarer's undertricks")),
        "half_whist": (_("Half-whist"), _("on a six or seven, half the quota may be written without play")),
        "stalingrad": (_("Stalingrad"), _("6♠ must be whisted")),
        "stalingrad_fines": (_("Fines in Stalingrad"), _("whether those who had to whist 6♠ answer for the quota")),
        "ten": (_("A ten"), _("whisted like any game, or only checked in the open")),
        "six_split": (_("3–0 on a six"), _("the whister without tricks pays for one, or for his own two")),
        "high_responsibility": (_("Fined on 8–10"), _("who pays when two whisters take nothing")),
    }
    allpass = {
        "allpass_prices": (_("All-pass prices"), _("a trick's price in the first, second… all-pass in a row")),
        "allpass_exit": (_("Way out"), _("the lowest bid after none, one, two… all-passes")),
        "series_ends": (_("A series ends with"), _("what brings the price back down")),
        "allpass_talon": (_("All-pass talon"), _("its cards set the suit of two tricks, or are not turned")),
        "allpass_amnesty": (_("Amnesty"), _("the table's fewest tricks are taken off everyone's")),
        "clean_allpass": (_("No tricks earn"), _("what goes to the pool for a clean all-pass")),
        "opening_rounds": (_("Opening all-passes"), _("Classic: rounds of compulsory all-passes that earn bombs")),
    }
    play = {
        "lone_whist": (_("A lone whister plays"), _("whether he may keep the cards closed")),
        "expose": (_("Hands open"), _("whether a declarer on lead sees them before his first card")),
        "misere_hand": (_("Misère shows"), _("whether the defenders know the discard")),
    }
    seats = {
        "dealer_whists": (_("Dealer may whist"), _("four players: when nobody else does")),
        "dealer_consolation": (_("Dealer's consolation"), _("four players: he too writes it when a contract fails")),
        "dealer_zero_bonus": (_("Dealer's clean all-pass"), _("four players: no tricks earn him pool points")),
        "shared_misere": (_("Shared misère"), _("four players: the dealer may be invited to go halves on a misère")),
        "duel_mountain": (_("Mountain for two"), _("two players: whether it is halved at the settlement")),
    }
    tempo = {
        "pace": (_("Pace"), _("ten minutes of silence count as absence, or two days")),
        "standin": (_("Automatic stand-in"), _("a computer then moves for the absent player, at his expense")),
    }
    return {
        "auction": (_("Auction"), auction),
        "whisting": (_("Whisting"), whisting),
        "allpass": (_("All-pass"), allpass),
        "play": (_("Play"), play),
        "seats": (_("Two or four players"), seats),
        "tempo": (_("Pace"), tempo),
    }


def titles() -> dict[str, str]:
    return {name: title for _section, options in sections().values() for name, (title, _line) in options.items()}


def value_names(name: str) -> dict[str, str]:
    """Those values of an option that have words, by their plain form."""
    if name == "convention":
        return {value: convention_name(value) for value in choices(name)}
    if name == "misere_hand":
        return {"twelve": _("twelve cards"), "open": _("the real ten")}
    if name == "allpass_exit":
        return {"6": _("with a six"), "6,7": _("with a seven")}
    words = {
        "on": _("yes"),
        "off": _("no"),
        "greedy": _("greedy"),
        "gentleman": _("gentleman's"),
        "full": pgettext("fine", "full"),
        "half": pgettext("fine", "half"),
        "any": _("any contract"),
        "made": _("a made contract"),
        "whisted": _("whisted"),
        "checked": _("checked"),
        "capped": _("one trick"),
        "personal": _("two tricks"),
        "second": _("the second"),
        "both": _("both"),
        "choice": _("as he likes"),
        "open": _("always open"),
        "before_lead": _("before the lead"),
        "after_declarer_lead": _("after the lead"),
        "divided": _("halved"),
        "undivided": _("in full"),
        "leads": _("is turned"),
        "closed": _("stays closed"),
        "price": _("a trick's price"),
        "one": _("one point"),
        "live": _("live"),
        "correspondence": _("by correspondence"),
    }
    return {value: words.get(value, value) for value in choices(name)}


def value_name(name: str, value: object) -> str:
    return value_names(name).get(typed(value)) or typed(value).replace(",", "–")


def setting_line(name: str, value: object) -> str:
    return f"{titles()[name]}: {value_name(name, value)}"


def values(rules: Rules, tempo: Tempo) -> dict[str, object]:
    return dict(rules) | dict(tempo)


def differences(rules: Rules, tempo: Tempo) -> dict[str, object]:
    changed = {name: value for name, value in tempo if name not in LIMITS and value != getattr(Tempo(), name)}
    return {name: value for name, value in rules.house_rules().items() if offered_values(name, rules)} | changed


def difference_lines(rules: Rules, tempo: Tempo) -> list[str]:
    return [f"• {setting_line(name, value)}" for name, value in differences(rules, tempo).items()]


def rules_text(rules: Rules, tempo: Tempo) -> str:
    current, changed = values(rules, tempo), difference_lines(rules, tempo)
    everything = (
        lines(f"<b>{title}</b>", *(setting_line(name, current[name]) for name in listed if offered_values(name, rules)))
        for title, listed in sections().values()
    )
    return paragraphs(
        [
            f"<b>{headline(rules, tempo)}</b>\n{convention_line(rules.convention)}",
            lines(_("Differs from the preset:"), *changed) if changed else _("No house rules: the preset as it is."),
            f"<blockquote expandable>{paragraphs(everything)}</blockquote>",
        ]
    )
