"""The dialog `sets`: a group's saved rules. PLACE is a group's id, or `t` and the id of one of its tables.

sets_PLACE                  the list
sets_PLACE_see|drop_SET     one set; whether to remove it
sets_PLACE_name[_TROUBLE]   naming the table's rules
Its actions are `use_SET`, `drop_SET`, `pick_N` for a suggested name, and `save_NAME`.
"""

from dataclasses import dataclass
from html import escape

from bot.club import rule_sets
from bot.club.rule_sets import LONGEST_NAME, MOST_SETS, RuleSet, RuleSets, Saving
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, ToTable
from bot.dialogs.groups import group_of
from bot.display import options
from bot.display.i18n import _
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs
from bot.display.typed_sets import reads_as_rules
from bot.tables.commands import Actor, ChangeRules
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.view import TableView, outline_of

_RESERVED = "reserved"


def at_table(table_id: str) -> str:
    return f"sets_t{table_id}"


@dataclass(frozen=True, slots=True)
class _Shelf:
    """The group's sets, and the table that they are looked at from while it is open."""

    place: str
    group: Room
    saved: RuleSets
    table: TableView | None

    def address(self, *words: str) -> str:
        return "_".join(("sets", self.place, *words))

    @property
    def back(self) -> list[Choice]:
        return [Choice(_("‹ Back"), go=self.address())]


async def _open(caller: Caller, place: str) -> _Shelf:
    table, word = None, place
    if place.startswith("t"):
        if not (found := await caller.study.tables.load(place[1:])):
            raise RefusedError(Why.TABLE_CLOSED)
        table, word = outline_of(found.table, None) if found.table.active else None, str(found.table.room.id)
    group = await group_of(caller, word)
    require(not group.private, Why.STALE)
    return _Shelf(place or str(group.id), group, await rule_sets.saved_in(caller.study.documents, group.id), table)


async def _show(caller: Caller, words: str) -> Screen:
    place, *rest = words.split("_")
    shelf = await _open(caller, place)
    match rest:
        case ["see", set_id] if chosen := shelf.saved.find(set_id):
            return _one(shelf, chosen)
        case ["drop", set_id] if chosen := shelf.saved.find(set_id):
            return _removal(shelf, chosen, await _may_remove(caller, shelf, chosen))
        case ["name", *trouble] if shelf.table:
            return _naming(shelf, shelf.table, "".join(trouble))
    return _list(shelf)


def _list(shelf: _Shelf) -> Screen:
    sets = shelf.saved.sets
    listed = (f"<b>{escape(each.name)}</b>: {options.headline(each.rules, each.tempo)}" for each in sets)
    about = _("To save a set, open a table, choose its rules, and send <code>/rules save NAME</code>.")
    if shelf.table:
        about = _("Save this table's rules, and /new with their name will open a table by them.")
    names = [Choice(each.name, go=shelf.address("see", each.id)) for each in sets]
    rows = in_rows(names, 2)
    rows += [[Choice(_("Save this table's rules…"), go=shelf.address("name"))]] if shelf.table else []
    return Screen(_("💾 Saved rules"), paragraphs([lines(*listed) or _("This group has none yet."), about]), rows)


def _described(rules: RuleSet | TableView) -> str:
    return lines(options.headline(rules.rules, rules.tempo), *options.difference_lines(rules.rules, rules.tempo))


def _one(shelf: _Shelf, chosen: RuleSet) -> Screen:
    table = shelf.table
    in_force = table and (table.rules, table.tempo) == (chosen.rules, chosen.tempo)
    usage = _("<code>/new {name}</code> opens a table by them. Other options may follow the name.")
    text = [_described(chosen), "✓ " + _("This table plays by them.") if in_force else None]
    use = Choice(_("Play by these rules"), do=shelf.address("use", chosen.id), style="primary")
    rows = [[use]] if table and table.stage == "lobby" and not in_force else []
    rows.append([*shelf.back, Choice(_("Remove…"), go=shelf.address("drop", chosen.id))])
    return Screen(chosen.name, paragraphs([*text, usage.format(name=escape(chosen.name))]), rows)


def _removal(shelf: _Shelf, chosen: RuleSet, allowed: bool) -> Screen:
    back = Choice(_("‹ Back"), go=shelf.address("see", chosen.id))
    if not allowed:
        return Screen(chosen.name, _("Only whoever saved this set, or an admin, can remove it."), [[back]])
    # A second tap on Remove lands on Back.
    rows = [[Choice(_("Yes, remove it"), do=shelf.address("drop", chosen.id), style="danger")], [back]]
    return Screen(chosen.name, _("Remove this set for the whole group? Open tables keep their rules."), rows)


def _suggested_names() -> list[str]:
    return [_("Ours"), _("Friday"), _("Quick")]


def _naming(shelf: _Shelf, table: TableView, trouble: str) -> Screen:
    cause = {
        Saving.UNFIT: _("A name is letters and digits, at most {count}.").format(count=LONGEST_NAME),
        Saving.TAKEN: _("Other rules are saved under that name. Choose another, or remove that set first."),
        Saving.FULL: _("A group keeps at most {count} sets. Remove one first.").format(count=MOST_SETS),
        _RESERVED: _("After /new those words already mean something. Choose another name."),
    }.get(trouble)
    prompt = _("Pick a name, or send your own in the group: <code>/rules save NAME</code>.")
    names = [Choice(name, do=shelf.address("pick", str(at))) for at, name in enumerate(_suggested_names())]
    return Screen(
        _("Save these rules"),
        paragraphs([_described(table), cause and f"❗ {cause}", prompt]),
        [names, shelf.back],
        typed=Choice(_("Another name"), do=shelf.address("save", "")),
    )


async def _may_remove(caller: Caller, shelf: _Shelf, chosen: RuleSet) -> bool:
    return chosen.author in (None, caller.who.id) or await caller.is_admin(shelf.group)


async def _do(caller: Caller, words: str) -> str | ToTable:
    place, verb, subject = (*words.split("_", 2), "", "")[:3]
    shelf = await _open(caller, place)
    chosen = shelf.saved.find(subject)
    match verb:
        case "drop" if chosen and not await _may_remove(caller, shelf, chosen):
            return shelf.address("drop", chosen.id)
        case "drop":
            if chosen:
                await rule_sets.remove(caller.study.documents, shelf.group.id, chosen)
            return shelf.address()
        case "use" if chosen and shelf.table:
            actor = Actor(caller.who.id, connection=caller.who.connection)
            await caller.study.tables.execute(shelf.table.id, actor, ChangeRules(chosen.choice()), caller.request)
            return ToTable(shelf.table.id) if caller.who.connection else shelf.address("see", chosen.id)
        case "pick" if shelf.table and subject in ("0", "1", "2"):
            return await _save(caller, shelf, shelf.table, _suggested_names()[int(subject)])
        case "save" if shelf.table:
            return await _save(caller, shelf, shelf.table, rule_sets.tidy_name(subject))
    raise RefusedError(Why.STALE)


async def _save(caller: Caller, shelf: _Shelf, table: TableView, name: str) -> str:
    if not name or reads_as_rules(name):
        return shelf.address("name", _RESERVED) if name else shelf.address("name")
    new = RuleSet(name=name, rules=table.rules, tempo=table.tempo, author=caller.who.id)
    saving = await rule_sets.save(caller.study.documents, shelf.group.id, new)
    return shelf.address("see", new.id) if saving is Saving.SAVED else shelf.address("name", saving)


SETS = Dialog(_show, _do, in_groups=True)
