"""The bot's own HTTP endpoints: the webhook, health and metrics."""

import asyncio
import hmac
import json
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.settings import Settings
from bot.telegram.inbound.intake import Intake
from bot.telegram.inbound.listener import befriend

MAX_BODY_BYTES = 256 * 1024
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
NOT_AN_UPDATE = "not an update"
_HANDLING_SECONDS = 10


class Health(NamedTuple):
    serving: bool
    trouble: str | None


def make_site(settings: Settings, intake: Intake, state: Callable[[], Health]) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        serving, cause = state()
        return web.Response(status=200 if serving else 503, text=cause or "ok")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def webhook(request: web.Request) -> web.Response:
        if not is_signed(request, settings):
            raise web.HTTPForbidden
        body = await request.read()
        befriend(request)
        try:
            update = json.loads(body)
        except (ValueError, RecursionError):
            update = None
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            raise web.HTTPBadRequest(text=NOT_AN_UPDATE)
        # Nothing goes into the inbox here. Telegram queues each chat's updates itself, and so keeps their order
        # among replicas, which know nothing of one another's queues.
        if task := intake.take(update):
            await asyncio.wait([task], timeout=_HANDLING_SECONDS)
        # On anything but a 2xx Telegram sends the update again, perhaps to another replica.
        return web.Response(status=503 if update["update_id"] in intake.unsaved else 200)

    site = web.Application(client_max_size=MAX_BODY_BYTES)
    site.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    if settings.webhook_url:
        site.router.add_post(webhook_path(settings.webhook_url), webhook)
    return site


def webhook_path(url: str) -> str:
    return unquote(urlsplit(url).path) or "/"


def is_signed(request: web.Request, settings: Settings) -> bool:
    assert settings.webhook_secret
    given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
    return hmac.compare_digest(given, settings.webhook_secret.get_secret_value().encode())
