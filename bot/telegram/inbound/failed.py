"""Updates that crashed their handlers are kept for a week, so that the fault can be found."""

from typing import Any, Literal

from telegram import Update

from bot.store.documents import Documents, Stored

_KEPT_SECONDS = 7 * 24 * 3600


class FailedUpdate(Stored):
    kind = "failed"
    format: Literal[2] = 2
    upgrades = (lambda update: {"update": update},)

    update: dict[str, Any]


async def keep(documents: Documents, update: Update) -> None:
    failed = FailedUpdate(update=update.to_dict())
    await documents.save(f"failed:{update.update_id}", failed, documents.time.now() + _KEPT_SECONDS)
