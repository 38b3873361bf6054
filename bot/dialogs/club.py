"""A person's groups, and each one's home screen."""

from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.groups import group_of, present_id
from bot.display.i18n import _
from bot.tables.model import Room


def _entries(group: Room) -> list[list[Choice]]:
    return [
        [Choice(_("📊 Statistics"), go=f"stats_{group.id}"), Choice(_("🏆 Seasons"), go=f"season_{group.id}")],
        [Choice("📝 " + _("Real cards"), go=f"sheets_{group.id}")],
        [Choice(_("💰 Debts"), go=f"debts_{group.id}")],
        [Choice("🏆 " + _("Tournaments"), go=f"tournaments_{group.id}")],
        [Choice("📅 " + _("Deals of the day"), go=f"daily_today_{group.id}")],
        [Choice(_("💾 Saved rules"), go=f"sets_{group.id}")],
    ]


async def _show(caller: Caller, word: str) -> Screen:
    if not word and caller.room.private:
        known = (await caller.study.directory.account(caller.who.id)).groups
        groups = {await present_id(caller.study.documents, group): title for group, title in known.items()}
        if len(groups) != 1:
            return _list(groups, caller.study.bot_link)
        word = str(*groups)
    group = await group_of(caller, word)
    return Screen(group.title or _("The club"), rows=_entries(group))


def _list(groups: dict[int, str], bot_link: str) -> Screen:
    text = _("A club is a group in which I play. To see yours here, send me any command there.")
    rows = [[Choice(title or _("The club"), go=f"club_{group}")] for group, title in reversed(groups.items())]
    rows.append([Choice("📝 " + _("Real cards"), go="sheets")])
    return Screen(_("My clubs"), text, [*rows, [Choice(_("Add me to a group"), url=f"{bot_link}?startgroup=new")]])


CLUB = Dialog(_show, in_groups=True)
