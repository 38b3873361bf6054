"""The group that a club's dialog is about. Its id is a word of the address, so the screen can stand anywhere."""

import re

from bot.club import league
from bot.dialogs.frame import Caller
from bot.store.documents import Documents
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require


async def group_of(caller: Caller, word: str) -> Room:
    """Under the id that it has now, for a member alone. With no word, or his own id, it is the caller's room."""
    if word in ("", str(caller.room.id)) and caller.room.private:
        return caller.room
    if word and not re.fullmatch(r"-[1-9][0-9]{0,17}", word):
        raise RefusedError(Why.STALE)
    group = await present_id(caller.study.documents, int(word) if word else caller.room.id)
    if group == caller.room.id or word in ("", str(caller.room.id)):
        return caller.room if group == caller.room.id else Room(group, title=caller.room.title)
    # What stands in one group is read by all its members, who need not be the other's.
    require(caller.room.private, Why.STALE)
    directory, user = caller.study.directory, caller.who.id
    room = Room(group, title=(await directory.account(user)).groups.get(group, ""))
    member = await caller.is_member(room)
    require(member is not False, Why.NOT_IN_THE_CLUB)
    require(member or await directory.proven_member(user, group), Why.CLUB_HIDDEN)
    return room


async def present_id(documents: Documents, group: int) -> int:
    """A group's league is where it is written that it has become a supergroup."""
    while moved_to := (await league.of_group(documents, group)).moved_to:
        group = moved_to
    return group
