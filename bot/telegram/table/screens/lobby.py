"""The table before the deal, and its menus."""

from decimal import Decimal
from functools import partial

from bot.dialogs.rule_sets import at_table
from bot.display import options, terms
from bot.display.i18n import _
from bot.display.names import html_names, level_name, mention
from bot.display.practice import table_headline
from bot.display.rows import in_rows
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables import commands
from bot.tables.model import Seat
from bot.tables.options import choices, typed
from bot.tables.view import TableView
from bot.telegram.dialog_pages import dialog_button
from bot.telegram.page import Button, Page, Row
from bot.telegram.table import button_data
from bot.telegram.table.button_data import OpenMenu, setting_button
from bot.telegram.table.screens.keypad import Keypad
from bot.telegram.table.screens.links import Links, join_link
from bot.telegram.table.screens.next_table import next_table_button
from engine.players import Level

_LEVELS: tuple[Level, ...] = ("easy", "normal", "strong")


def open_table_button() -> Button:
    return Button(_("Open a table"), "n:", style="primary")


def lobby_page(view: TableView, menu: str, links: Links) -> Page:
    if view.stage == "cancelled":
        return Page(labelled(view.number, _("The table is closed. /new opens another.")), [[open_table_button()]])
    names = html_names(view.seats)
    seats = [f"{number + 1}. {names[number]}{_marks(seat)}" for number, seat in enumerate(view.seats)]
    note, rows = _menu(view, menu)
    heading = f"🃏 <b>{table_headline(view)}</b>"
    text = [lines(heading, *options.difference_lines(view.rules, view.tempo)), lines(*seats), note]
    if strangers := ", ".join(name for name, seat in zip(names, view.seats, strict=True) if not seat.reachable):
        text.append(
            "❗ " + _("{names}: open our chat and press Start, or I cannot send you cards.").format(names=strangers)
        )
        rows.insert(0, [Button(_("Open our chat"), url=join_link(links.bot, view.id))])
    if unasked := ", ".join(mention(names[at], seat.user) for at, seat in enumerate(view.seats) if not seat.agreed):
        stake = terms.number(view.rules.stake)
        text.append(
            "❔ " + _("{names}: do you play by these rules, at {stake} a whist?").format(names=unasked, stake=stake)
        )
        label = _("I play at {stake}").format(stake=stake)
        rows[:0] = (
            [button_data.button(view.id, label, each, "primary")] for each in view.allowed(commands.ConfirmRules)
        )
    card_table = links.card_table_buttons(view.id, private=False) if not menu else []
    return Page(paragraphs(text), [*([card_table] if card_table else []), *rows, _seating(view)])


def _marks(seat: Seat) -> str:
    return (
        (f" ({level_name(seat.level)})" if seat.level else "")
        + " ❗" * (not seat.reachable)
        + " ❔" * (not seat.agreed)
    )


def _seating(view: TableView) -> Row:
    """Both stay in their places under every menu, so that a second tap on Join never lands on Start."""
    button = partial(button_data.button, view.id)
    join = [button(_("Join"), command, "primary") for command in view.allowed(commands.Join)]
    start = button(_("Start"), commands.StartGame(), "success" if view.allowed(commands.StartGame) else None)
    return [*(join or [next_table_button(_("Full: next table"))]), start]


def _menu(view: TableView, menu: str) -> tuple[str, list[Row]]:
    button, rules = partial(button_data.button, view.id), view.rules
    current = options.values(rules, view.tempo)
    back = [button(_("‹ Back"), OpenMenu())]
    saved = [dialog_button(_("💾 Saved rules"), at_table(view.id))]
    computers = sum(seat.level is not None for seat in view.seats)

    def setting(label: str, name: str, value: object) -> Button:
        chosen = typed(current[name]) == str(value)
        return setting_button(view.id, f"✓ {label}" if chosen else label, name, value)

    if menu == "convention":
        names = {name: options.convention_name(name) for name in choices("convention")}
        note = lines(*(f"<b>{title}</b>: {options.convention_line(name)}" for name, title in names.items()))
        return note, [*in_rows([setting(title, "convention", name) for name, title in names.items()], 2), saved, back]
    if menu == "target":
        targets = [setting(str(target), "target", target) for target in options.TARGETS]
        durations = [setting(options.duration_name(minutes), "duration", minutes) for minutes in options.DURATIONS]
        deals = [setting(options.deal_count(count), "deals", count) for count in options.DEAL_LIMITS]
        note = _(
            "Play until the pools are full, for a number of deals, or for a time and then to the end of the round."
        )
        return note, [
            [*targets, button("…", OpenMenu(Keypad("target").menu))],
            [*deals, button("…", OpenMenu(Keypad("deals").menu))],
            durations,
            back,
        ]
    if menu == "stake":
        stakes = [setting(terms.number(Decimal(stake)), "stake", stake) for stake in options.STAKES]
        rows: list[Row] = [*in_rows(stakes, 4), [button(_("Another stake…"), OpenMenu(Keypad("stake").menu))], back]
        return _("The price of a whist. The bot only counts: it never handles money."), rows
    if keypad := Keypad.read(menu):
        return keypad.screen(view.id)
    if menu == "close":
        close = button(_("Yes, close it"), commands.CloseLobby(), "danger")
        return "❗ <b>" + _("Close the table? Its seats and rules will be lost.") + "</b>", [[close], back]
    if menu == "computers":
        levels = [button(terms.capital(level_name(level)), commands.AddComputer(level, computers)) for level in _LEVELS]
        remove = [[button(_("Remove a computer"), command)] for command in view.allowed(commands.RemoveComputer)]
        return _("How well should the computer play?"), [levels, *remove, back]
    if menu == "house":
        sections = [button(title, OpenMenu(key)) for key, (title, _options) in options.sections().items()]
        return _("House rules. They cannot change once the cards are dealt."), [*in_rows(sections, 2), saved, back]
    if menu in options.sections():
        return _section(view, menu)
    wanted = _("Two to four can play.") if len(view.seats) < 2 else None
    warning = _("If you step away, a computer may be voted in to play for you. What it scores is yours.")
    # The last person to leave would close the table.
    alone = sum(seat.user is not None for seat in view.seats) == 1
    return lines(wanted, f"<i>{warning}</i>"), [
        [
            button(_("Leave"), OpenMenu("close") if alone else commands.LeaveLobby()),
            button(_("Close the table"), OpenMenu("close")),
        ],
        [button(_("House rules"), OpenMenu("house")), button(_("+ Computer"), OpenMenu("computers"))],
        [
            button(options.convention_name(rules.convention), OpenMenu("convention")),
            button(_("Length"), OpenMenu("target")),
            button(_("Stake"), OpenMenu("stake")),
        ],
    ]


def _section(view: TableView, menu: str) -> tuple[str, list[Row]]:
    current, notes = options.values(view.rules, view.tempo), []
    rows: list[Row] = []
    for name, (title, explanation) in options.sections()[menu][1].items():
        cycle, value = options.offered_values(name, view.rules), typed(current[name])
        if not cycle:
            continue
        following = cycle[(cycle.index(value) + 1) % len(cycle)] if value in cycle else cycle[0]
        notes.append(f"<b>{title}</b>: {explanation}")
        label = f"{title}: {options.value_name(name, current[name])}"
        rows.append([setting_button(view.id, label, name, following)])
    return lines(*notes), [*rows, [button_data.button(view.id, _("‹ Back"), OpenMenu("house"))]]
