"""A person's games, and his settings."""

from collections.abc import Sequence

from bot.club.seating import FIRST_TARGET, USUAL_TARGET
from bot.dialogs.frame import Choice
from bot.display import terms
from bot.display.i18n import _, language
from bot.display.names import level_name, plain_names
from bot.display.practice import table_headline
from bot.display.preferences import preference_choices
from bot.miniapp.screens.parts import Json, block, opener, panel
from bot.miniapp.screens.welcome import latin_ranks
from bot.tables.model import Preferences
from bot.tables.view import TableView


def games_panel(
    games: Sequence[tuple[TableView, bool]],
    sheets: Sequence[Choice],
    novice: bool,
    bot_link: str,
    trouble: str | None,
    retry: str | None,
) -> Json:
    """Each game comes with whether it waits for him. `trouble` is why the table `retry` could not be shown."""
    again = [{"label": _("Try again"), "table": retry}] if trouble and retry and retry.isalnum() else []
    target = FIRST_TARGET if novice else USUAL_TARGET
    solo = (
        {"label": terms.capital(level_name(level)), "do": f"new:{target} {level}"}
        for level in ("easy", "normal", "strong")
    )
    learn = [opener(_("🎓 Learn to play"), "learn", style="primary" if novice and not games else None)]
    running = any(view.solo and view.stage == "playing" and not view.practice for view, _waits in games)
    title = _("Play against computers") + ", " + _("to a pool of {target}").format(target=target)
    friends = [opener(_("My clubs"), "club"), {"label": _("Add me to a group"), "href": f"{bot_link}?startgroup=new"}]
    blocks = [
        block(again, lines=trouble and [trouble]),
        block((opener(sheet.label, sheet.go, style="primary") for sheet in sheets), layout="list"),
        block(learn if novice else []),
        block((_game(view, waits) for view, waits in games), layout="list"),
        block() if running else block(solo, title=title),
        block([opener("📅 " + _("Deals of the day"), "daily")]),
        block(friends, title=_("Play with friends")),
        block([opener(_("A puzzle"), "puzzle"), opener(_("Constructor"), "build")], title=_("Open cards")),
        block([] if novice else [opener(_("📊 My figures"), "stats"), *learn]),
    ]
    return panel("games", _("My games"), blocks)


def _game(view: TableView, waits: bool) -> Json:
    others = ", ".join(name for seat, name in enumerate(plain_names(view.seats)) if seat != view.seat)
    state = (
        _("Your turn.") if waits else {"lobby": _("Not started."), "finished": _("The game is over.")}.get(view.stage)
    )
    note = " ".join(filter(None, (state, table_headline(view), others and f"· {others}")))
    found = {"label": view.title or _("Against computers"), "note": note, "table": view.id}
    return found | {"style": "primary"} if waits else found


def settings_panel(preferences: Preferences, novice: bool) -> Json:
    chosen = dict(preferences) | {"language": language(), "latin_ranks": latin_ranks(preferences)}
    chosen["hints"] = novice if preferences.hints is None else preferences.hints
    blocks = []
    for name in ("one_tap", "four_colours", "latin_ranks", "speed", "hints", "auto_play", "language"):
        title, explanation, values = preference_choices()[name]
        controls = (
            {"label": label, "do": f"prefer:{name}={value}", "chosen": chosen[name] == value, "stay": True}
            for value, label in values.items()
        )
        blocks.append(block(controls, title=title, lines=explanation and [explanation], layout="choice"))
    return panel("settings", _("⚙️ Settings"), blocks, back="more")
