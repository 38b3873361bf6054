"""From a control's text to its command."""

from functools import partial
from hashlib import blake2b

from bot.club.directory import Visitor
from bot.display.typed_rules import read_rules
from bot.miniapp.access import require_access
from bot.miniapp.surroundings import Surroundings
from bot.tables import command_text, commands
from bot.tables.commands import Actor, Command
from bot.tables.model import Room
from bot.tables.options import OptionError
from bot.tables.refusals import Why, require
from bot.tables.table import Table


def request_id(who: Visitor, name: str) -> int:
    """Negative, unlike an update's; and his own, so that nobody can use up another's."""
    return -1 - int.from_bytes(blake2b(f"{who.id}:{name}".encode(), digest_size=6).digest())


async def start_solo(around: Surroundings, who: Visitor, words: str, request: int) -> None:
    await around.seating.open(Room(who.id), who, read_rules(words), request)


async def sit_at_next(around: Surroundings, who: Visitor, full: Table, request: int) -> str:
    require(not full.solo and not full.practice, Why.STALE)
    await require_access(around, full, who.id)
    return await around.seating.sit_at_next(full.room, who, request)


async def set_preference(around: Surroundings, who: Visitor, setting: str) -> None:
    name, _equals, value = setting.partition("=")
    if name != "language":
        await around.directory.set_preference(who.id, name, value)
    else:
        require(value in ("ru", "en"), Why.STALE)
        await around.directory.set_language(who.id, "ru" if value == "ru" else "en", "ru" if value == "ru" else "en")


def read_command(token: str, words: str) -> Command:
    if words == "stop":
        return commands.Stop()
    if words.startswith("rules "):
        choice = read_rules(words.removeprefix("rules "))
        if choice.private_only:
            raise OptionError("private", choice.private_only)
        return commands.ChangeRules(choice)
    return command_text.read(token, words)


async def perform(around: Surroundings, who: Visitor, table: Table, command: Command, request: int) -> None:
    match command:
        case commands.Join(seen=seen):
            await require_access(around, table, who.id)
            await around.seating.sit_down(table, who, request, seen=seen or "unseen")
        case commands.AskForSeat():
            await require_access(around, table, who.id)
            await around.seating.ask_for_seat(table.id, who, command, request)
        case commands.AskRematch():
            await _unseat_departed(around, table, who)
            await around.seating.ask_rematch(table.id, who, request)
        case _:
            if isinstance(command, commands.StartGame):
                require(not await _unseat_departed(around, table, who), Why.PLAYER_GONE)
            actor = Actor(who.id, who.language, partial(_is_admin, around, who.id), who.connection)
            await around.tables.execute(table.id, actor, command, request)


async def _is_admin(around: Surroundings, user: int, room: Room) -> bool:
    return not room.private and await around.is_admin(room, user)


async def _unseat_departed(around: Surroundings, table: Table, who: Visitor) -> bool:
    return await around.seating.unseat_departed(table, who.id, around.is_member)
