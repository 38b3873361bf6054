"""The bot's own HTTP endpoints: the webhook, health and metrics."""

import asyncio
import hmac
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.settings import Settings
from bot.telegram.inbound.intake import Intake

MAX_BODY_BYTES = 256 * 1024
_HANDLING_SECONDS = 10


def make_site(settings: Settings, intake: Intake, trouble: Callable[[], str | None]) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        cause = trouble()
        return web.Response(status=503 if cause else 200, text=cause or "ok")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def webhook(request: web.Request) -> web.Response:
        assert settings.webhook_secret
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "").encode(errors="replace")
        if not hmac.compare_digest(given, settings.webhook_secret.get_secret_value().encode()):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except (ValueError, LookupError, RecursionError):
            update = None
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            raise web.HTTPBadRequest(text="not an update")
        # Nothing goes into the inbox here. Telegram queues each chat's updates itself, and so keeps their order
        # among replicas, which know nothing of one another's queues.
        if task := intake.take(update):
            await asyncio.wait([task], timeout=_HANDLING_SECONDS)
        # On anything but a 2xx Telegram sends the update again, perhaps to another replica.
        return web.Response(status=503 if update["update_id"] in intake.unsaved else 200)

    site = web.Application(client_max_size=MAX_BODY_BYTES)
    site.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    if settings.webhook_url:
        site.router.add_post(unquote(urlsplit(settings.webhook_url).path) or "/", webhook)
    return site
