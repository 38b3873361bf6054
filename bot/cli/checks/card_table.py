"""Whether players would reach the card table: its page, its socket, and the link from a group."""

import re

import aiohttp
from aiohttp import web
from telegram import User
from yarl import URL

from bot.cli.checks.finding import Finding, Verdict
from bot.miniapp.site import PAGE
from bot.settings import Settings
from bot.telegram.outbound.transport import why_unreachable

_FORWARD = "it must lead to /app/ on PREFERANS_LISTEN, as https://example.org/app/ does with the Caddyfile"


def card_table_stand_in(settings: Settings) -> list[web.RouteDef]:
    """A player's page that comes just now is told to try again."""

    async def to_page(request: web.Request) -> web.Response:
        raise web.HTTPFound("app/")

    async def page(request: web.Request) -> web.Response:
        return web.Response(body=_title(), content_type="text/html", charset="utf-8")

    async def socket(request: web.Request) -> web.WebSocketResponse:
        response = web.WebSocketResponse(timeout=1)
        await response.prepare(request)
        await response.close(code=aiohttp.WSCloseCode.TRY_AGAIN_LATER)
        return response

    return [web.get("/app", to_page), web.get("/app/", page), web.get("/app/ws", socket)] if settings.app_url else []


async def check_card_table(session: aiohttp.ClientSession, settings: Settings, bot: User | None) -> list[Finding]:
    """`bot` is what Telegram says of it, if it could be asked."""
    if not settings.app_url:
        return [Finding(Verdict.OK, "table", "no card table, since PREFERANS_APP_URL is not set")]
    if URL(settings.app_url).scheme != "https" and URL(settings.api_url).host == "api.telegram.org":
        return [Finding(Verdict.MEND, "table", "PREFERANS_APP_URL must be https://, or Telegram will not open it")]
    if fault := await _fault(session, settings.app_url):
        findings = [Finding(Verdict.MEND, "table", f"PREFERANS_APP_URL {fault}")]
    else:
        findings = [Finding(Verdict.OK, "table", "PREFERANS_APP_URL gives the page, and its socket opens")]
    if bot and bot.has_main_web_app:
        findings.append(Finding(Verdict.OK, "table", "the bot has a main Mini App, whose address must be the same"))
    elif bot:
        words = (
            "a group's button will lead through the private chat. For one tap, give @BotFather PREFERANS_APP_URL"
            " under /mybots > Bot Settings > Configure Mini App, and restart the bot"
        )
        findings.append(Finding(Verdict.NOTE, "table", words))
    return findings


async def _fault(session: aiohttp.ClientSession, address: str) -> str | None:
    try:
        async with session.get(address) as page:
            if page.status != 200:
                return f"is answered with HTTP {page.status}: {_FORWARD}"
            if _title() not in await page.read():
                return f"gives some other page: {_FORWARD}"
        async with session.ws_connect(page.url.join(URL("ws"))):
            return None
    except aiohttp.WSServerHandshakeError as error:
        return f"gives the page, but its WebSocket gets HTTP {error.status}: have the TLS proxy pass Upgrade on"
    except aiohttp.ClientConnectorCertificateError:
        return "has a certificate that is not trusted, and players' phones will refuse it too"
    except (aiohttp.ClientError, TimeoutError) as error:
        return f"cannot be reached from this machine ({why_unreachable(error)}): check its name, port and firewall"


def _title() -> bytes:
    """The page is known by this, since a running bot may be of another release."""
    (title,) = re.finditer(rb"<title>.*?</title>", (PAGE / "index.html").read_bytes())
    return title[0]
