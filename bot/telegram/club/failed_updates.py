"""Erasing a person from the updates that were kept because they crashed their handlers."""

import json
from contextlib import suppress

from bot.club.directory import Visitor
from bot.store.documents import Documents

_NAME_START = 8  # a screen may have shortened the rest


async def erase_failed_updates(documents: Documents, who: Visitor) -> None:
    """Another's update may quote a screen with his name in it. To delete one too many does no harm."""
    names = (word[:_NAME_START] for name in (who.name, who.surname) for word in name.split())
    traces = [str(who.id), *(json.dumps(name, ensure_ascii=False)[1:-1] for name in names)]
    async for stored in documents.store.scan("failed:"):
        text = stored.body
        with suppress(ValueError, RecursionError):
            text = json.dumps(json.loads(text), ensure_ascii=False)  # format 1 escaped every letter but the Latin
        if any(trace in text for trace in traces):
            await documents.remove(stored.key)
