"""The table before the deal, and its menus."""

from decimal import Decimal
from functools import partial

from bot.display import options
from bot.display.i18n import _
from bot.display.names import html_names, level_name
from bot.display.terms import capital, number
from bot.tables.model import MAX_SEATS
from bot.tables.options import choices, typed
from bot.tables.view import TableView
from bot.telegram.page import Button, Page, Row, in_rows, lines, paragraphs, table_button

_TARGETS = (6, 10, 20, 30, 50)
_DURATIONS = (30, 60, 120, 180)
_STAKES = ("0", "0.1", "0.5", "1", "2", "5", "10", "100")
_COMMON_VALUES = {
    "allpass_prices": ("1", "2", "1,2,3", "2,4,6", "1,2,4", "2,4,8", "5"),
    "allpass_exit": ("6", "6,7", "6,7,8"),
    "opening_rounds": ("0", "1", "2", "3"),
}


def join_link(bot_link: str, table_id: str) -> str:
    return f"{bot_link}?start=join_{table_id}"


def lobby_page(view: TableView, bot_link: str) -> Page:
    if view.stage == "cancelled":
        return Page(_("The table is closed. /new opens another."))
    seats = [
        f"{place}. {name}" + (f" ({level_name(seat.level)})" if seat.level else "")
        for place, (name, seat) in enumerate(zip(html_names(view.seats), view.seats, strict=True), 1)
    ]
    note, rows = _menu(view)
    heading = f"🃏 <b>{options.headline(view.rules, view.tempo)}</b>"
    text = [lines(heading, *options.difference_lines(view.rules, view.tempo)), lines(*seats), note]
    strangers = [name for name, seat in zip(html_names(view.seats), view.seats, strict=True) if not seat.started]
    if strangers:
        text.append(
            "❗ "
            + _("{names}: open our chat and press Start, or I cannot send you cards.").format(
                names=", ".join(strangers)
            )
        )
        rows.append([Button(_("Open our chat"), url=join_link(bot_link, view.id))])
    return Page(paragraphs(text), [*rows, _seating(view)])


def _seating(view: TableView) -> Row:
    """Stays under every menu, so that choosing the rules keeps nobody from sitting down."""
    button, seated = partial(table_button, view.id), len(view.seats)
    join = [button(_("Join"), "join", style="primary")] if seated < MAX_SEATS else []
    return join + ([button(_("Start"), "go", style="success")] if seated >= 2 else [])


def _menu(view: TableView) -> tuple[str, list[Row]]:
    button, rules = partial(table_button, view.id), view.rules
    current = options.values(rules, view.tempo)
    back = [button(_("‹ Back"), "menu")]
    computers = sum(seat.level is not None for seat in view.seats)

    def setting(label: str, name: str, value: object) -> Button:
        chosen = typed(current[name]) == str(value)
        return button(f"✓ {label}" if chosen else label, f"set {name}={value}")

    if view.menu == "convention":
        names = {name: options.convention_name(name) for name in choices("convention")}
        note = lines(*(f"<b>{title}</b>: {options.convention_line(name)}" for name, title in names.items()))
        return note, [*in_rows([setting(title, "convention", name) for name, title in names.items()], 2), back]
    if view.menu == "target":
        targets = [setting(str(target), "target", target) for target in _TARGETS]
        durations = [setting(options.duration_name(minutes), "duration", minutes) for minutes in _DURATIONS]
        return _("Play until the pools are full, or for a time and then to the end of the round."), [
            targets,
            durations,
            back,
        ]
    if view.menu == "stake":
        stakes = [setting(number(Decimal(stake)), "stake", stake) for stake in _STAKES]
        return _("The price of a whist. The bot only counts: it never handles money."), [*in_rows(stakes, 4), back]
    if view.menu == "computers":
        levels = [
            button(capital(level_name(level)), f"addbot {level} {computers}") for level in ("easy", "normal", "strong")
        ]
        remove = [[button(_("Remove a computer"), f"dropbot {computers}")]] if computers else []
        return _("How well should the computer play?"), [levels, *remove, back]
    if view.menu == "house":
        sections = [button(title, f"menu {key}") for key, (title, _options) in options.sections().items()]
        return _("House rules. They cannot change once the cards are dealt."), [*in_rows(sections, 2), back]
    if view.menu in options.sections():
        return _section(view)
    wanted = _("Two to four can play.") if len(view.seats) < 2 else None
    warning = _("If you step away, a computer may be voted in to play for you. What it scores is yours.")
    return lines(wanted, f"<i>{warning}</i>"), [
        [
            button(options.convention_name(rules.convention), "menu convention"),
            button(_("Length"), "menu target"),
            button(_("Stake"), "menu stake"),
        ],
        [button(_("House rules"), "menu house"), button(_("+ Computer"), "menu computers")],
        [button(_("Leave"), "leave"), button(_("Close the table"), "cancel")],
    ]


def _section(view: TableView) -> tuple[str, list[Row]]:
    current, notes = options.values(view.rules, view.tempo), []
    rows: list[Row] = []
    for name, (title, explanation) in options.sections()[view.menu][1].items():
        if name == "opening_rounds" and not view.rules.traits.dark_calls:
            continue
        cycle, value = _COMMON_VALUES.get(name) or choices(name), typed(current[name])
        following = cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]
        notes.append(f"<b>{title}</b>: {explanation}")
        label = f"{title}: {options.value_name(name, current[name])}"
        rows.append([table_button(view.id, label, f"set {name}={following}")])
    return lines(*notes), [*rows, [table_button(view.id, _("‹ Back"), "menu house")]]
