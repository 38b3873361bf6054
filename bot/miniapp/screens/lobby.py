"""The table before the deal, and its rules."""

from decimal import Decimal

from bot.dialogs.rule_sets import at_table
from bot.display import options, terms
from bot.display.i18n import _
from bot.display.names import level_name, plain_names
from bot.display.practice import table_headline
from bot.miniapp.screens.menus import general_controls
from bot.miniapp.screens.notices import own
from bot.miniapp.screens.parts import Json, block, control, next_table, opener, panel, plain_lines
from bot.tables import command_text, commands
from bot.tables.model import Seat
from bot.tables.options import choices, typed
from bot.tables.view import TableView


def lobby_panel(view: TableView) -> Json:
    if view.stage == "cancelled":
        return panel("lobby", _("The table is closed."), [block([opener(_("My games"), "games")])])
    view, stake = own(view), terms.number(view.rules.stake)
    seated = zip(plain_names(view.seats), view.seats, strict=True)
    places = [{"name": name, "figure": "", "note": _note(seat), "first": False} for name, seat in seated]
    first = [
        *(control(_("Join"), each, style="primary") for each in view.allowed(commands.Join)),
        *(
            control(_("I play at {stake}").format(stake=stake), each, style="primary")
            for each in view.allowed(commands.ConfirmRules)
        ),
    ]
    if view.seat is not None:
        first.append(control(_("Start"), commands.StartGame(), style=view.allowed(commands.StartGame) and "primary"))
    elif not view.has_room:
        first.append(next_table(_("Full: next table"), style="primary"))
    menus = (
        [
            opener(_("Rules and stake"), "game"),
            opener(_("House rules"), "house"),
            opener(_("💾 Saved rules"), at_table(view.id)),
        ]
        if view.allowed(commands.ChangeRules)
        else []
    )
    menus += [opener(_("+ Computer"), "computers")] if view.seat is not None else []
    alone, question = (
        sum(bool(seat.user) for seat in view.seats) == 1,
        _("Close the table? Its seats and rules will be lost."),
    )
    leaving = [
        *(control(_("Leave"), each, ask=alone and question) for each in view.allowed(commands.LeaveLobby)),
        *(control(_("Close the table"), each, ask=question) for each in view.allowed(commands.CloseLobby)),
    ]
    about = [options.convention_line(view.rules.convention), *options.difference_lines(view.rules, view.tempo)]
    warning = _("If you step away, a computer may be voted in to play for you. What it scores is yours.")
    blocks = [
        block(lines=[*map(terms.capital, about)]),
        block(first, places=places),
        block(menus),
        block(leaving, lines=[warning]),
    ]
    return panel("lobby", table_headline(view), blocks)


def _note(seat: Seat) -> str:
    return level_name(seat.level) if seat.level else "" if seat.agreed else _("has yet to agree to the stake")


def lobby_menu(view: TableView, name: str) -> Json | None:
    view = own(view)
    if name == "more":
        return panel(name, _("The table"), [block(general_controls(), layout="list")])
    if name == "computers" and view.seat is not None:
        levels = (each for each in view.allowed(commands.AddComputer) if each.level != "random")
        adding = (control(terms.capital(level_name(each.level)), each) for each in levels)
        removing = (control(_("Remove a computer"), each) for each in view.allowed(commands.RemoveComputer))
        return panel(name, _("How well should the computer play?"), [block(adding), block(removing)])
    if not view.allowed(commands.ChangeRules):
        return None
    if name == "game":
        return _game(view)
    if name == "house":
        sections = (opener(title, key) for key, (title, _options) in options.sections().items())
        return panel(name, _("House rules"), [block(sections, layout="list")])
    return _section(view, name) if name in options.sections() else None


def _setting(view: TableView, label: str, name: str, value: object, **more: object) -> Json:
    chosen = typed(options.values(view.rules, view.tempo)[name]) == str(value)
    return {"label": label, "do": ":" + command_text.setting_words(name, value), "chosen": chosen, "stay": True, **more}


def _field(label: str, name: str, value: str, numeric: bool = True) -> Json:
    return {"label": label, "value": value, "numeric": numeric, "do": f":rules {name}="}


def _game(view: TableView) -> Json:
    conventions = (
        _setting(view, options.convention_name(name), "convention", name, note=options.convention_line(name))
        for name in choices("convention")
    )
    targets = (_setting(view, str(target), "target", target) for target in options.TARGETS)
    times = (_setting(view, options.duration_name(time), "duration", time) for time in options.DURATIONS)
    deals = (_setting(view, str(count), "deals", count) for count in options.DEAL_LIMITS)
    other_count = _field(_("Another"), "deals", str(view.tempo.deals or ""))
    stakes = (_setting(view, terms.number(Decimal(stake)), "stake", stake) for stake in options.STAKES)
    other = _("Another")
    blocks = [
        block(conventions, layout="list"),
        block(targets, title=_("Length"), layout="choice", field=_field(other, "target", str(view.rules.target))),
        block(deals, title=_("Or a number of deals"), layout="choice", field=other_count),
        block(times, title=_("Or for a time"), layout="choice"),
        block(stakes, title=_("Stake"), layout="choice", field=_field(other, "stake", terms.number(view.rules.stake))),
    ]
    return panel("game", _("Rules and stake"), blocks)


def _section(view: TableView, name: str) -> Json:
    title, listed = options.sections()[name]
    blocks = []
    for option, (heading, explanation) in listed.items():
        if values := options.offered_values(option, view.rules):
            controls = (_setting(view, options.value_name(option, value), option, value) for value in values)
            blocks.append(block(controls, title=heading, lines=[terms.capital(explanation)], layout="choice"))
    return panel(name, title, blocks, back="house")


def rules_panel(view: TableView) -> Json:
    current = options.values(view.rules, view.tempo)
    blocks = [block(lines=plain_lines(terms.capital(options.convention_line(view.rules.convention))))]
    for title, listed in options.sections().values():
        offered = (name for name in listed if options.offered_values(name, view.rules))
        blocks.append(block(title=title, lines=[options.setting_line(name, current[name]) for name in offered]))
    return panel("rules", options.headline(view.rules, view.tempo), blocks, back="more")
