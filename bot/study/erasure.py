"""Erasing a person from the problems that he asked for or played, and his rating at puzzles."""

from contextlib import suppress

from bot.store.documents import Documents, UnreadableError
from bot.study.attempt import Attempt
from bot.study.drafts import draft_keys
from bot.study.group_puzzle import change_group_puzzle, group_puzzle_key
from bot.study.problems import Solved
from bot.study.puzzle_rating import puzzler_key
from bot.study.solving_limit import spent_key


async def erase_problems(documents: Documents, user: int) -> None:
    """Those of his private chat are deleted, as is any that cannot be read. A group's stay for the others to play."""
    for model in (Solved, Attempt):
        async for stored in documents.mentioning(f"{model.kind}:", user):
            with suppress(UnreadableError):
                if await _left_to_its_chat(documents, model, stored.key, user):
                    continue
            await documents.remove(stored.key)
    async for stored in documents.mentioning(group_puzzle_key(""), user):
        try:
            await change_group_puzzle(documents, stored.key.partition(":")[2], lambda posted: posted.erase(user))
        except UnreadableError:
            await documents.remove(stored.key)
    await documents.remove(puzzler_key(user))
    for key in (*draft_keys(user), spent_key(user)):
        await documents.remove(key)


async def _left_to_its_chat(documents: Documents, model: type[Solved | Attempt], key: str, user: int) -> bool:
    while (found := await documents.load(model, key)) and found.chat != user:
        if not isinstance(found, Attempt) or found.player != user:
            return True
        found.player = None
        await documents.save(key, found, found.due)
    return False
