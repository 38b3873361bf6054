"""Whether the bot can listen, and whether updates sent to its webhook would arrive."""

import errno
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web
from telegram import WebhookInfo
from yarl import URL

from bot.cli.checks.finding import Finding, Verdict
from bot.settings import Settings
from bot.telegram.inbound.listener import Listener
from bot.telegram.inbound.web import NOT_AN_UPDATE, SECRET_HEADER, is_signed, webhook_path
from bot.telegram.inbound.webhook import delivery_failure
from bot.telegram.outbound.transport import why_unreachable

_TELEGRAM_PORTS = (443, 80, 88, 8443)
_TIMEOUT = aiohttp.ClientTimeout(total=10)
_PROBE = b"{}"  # a running bot refuses it, in words that prove the path and the secret right
_OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SAME_SECRET = f"the running bot has another PREFERANS_WEBHOOK_SECRET, or the TLS proxy drops {SECRET_HEADER}"
_FORWARD = "have the TLS proxy forward its path, unchanged, to PREFERANS_LISTEN"


async def check_webhook(settings: Settings, info: WebhookInfo | None) -> list[Finding]:
    """`info` is what Telegram says, if it could be asked."""
    findings, running = [], False
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession(timeout=_TIMEOUT))
        if settings.listen:
            host, port = settings.listen
            try:
                await stack.enter_async_context(Listener(_stand_in(settings), host, port))
                findings.append(Finding(Verdict.OK, "listener", f"{host}:{port} is free"))
            except OSError as error:
                findings.append(await _occupant(session, host, port, error))
                running = True
        if settings.webhook_url:
            findings.append(_refused_by_telegram(settings) or await _probe(session, settings))
        else:
            findings.append(Finding(Verdict.OK, "webhook", "none, so the bot will poll"))
    if info and info.url and info.url != settings.webhook_url:
        fate = "replace" if settings.webhook_url else "remove"
        words = f"the token has a webhook elsewhere, which `preferans run` will {fate}: is another bot using it?"
        findings.append(Finding(Verdict.NOTE, "webhook", words))
    elif info and running and (failure := delivery_failure(info)):  # with no bot running, that is to be expected
        findings.append(Finding(Verdict.MEND, "webhook", failure))
    return findings


def _stand_in(settings: Settings) -> web.Application:
    """Answers the probe as the bot would. A real update is put off, so that Telegram sends it again."""

    async def webhook(request: web.Request) -> web.Response:
        if not is_signed(request, settings):
            raise web.HTTPForbidden
        raise web.HTTPBadRequest(text=NOT_AN_UPDATE) if await request.read() == _PROBE else web.HTTPServiceUnavailable()

    site = web.Application()
    if settings.webhook_url:
        site.router.add_post(webhook_path(settings.webhook_url), webhook)
    return site


async def _occupant(session: aiohttp.ClientSession, host: str, port: int, error: OSError) -> Finding:
    if error.errno == errno.EADDRINUSE:
        address = URL.build(scheme="http", host=_OWN_ADDRESS.get(host, host), port=port)
        with suppress(aiohttp.ClientError, TimeoutError):
            async with session.get(address / "metrics", allow_redirects=False) as metrics:
                ours = b"preferans_" in await metrics.read()
            if ours:
                async with session.get(address / "health", allow_redirects=False) as health:
                    state = await health.text()
                verdict = Verdict.OK if state == "ok" else Verdict.MEND
                return Finding(verdict, "listener", f"a bot is running on {host}:{port}, and says: {state}")
    return Finding(Verdict.MEND, "listener", f"PREFERANS_LISTEN: cannot listen on {host}:{port}: {error.strerror}")


def _refused_by_telegram(settings: Settings) -> Finding | None:
    """A Bot API server of one's own takes any address."""
    url = urlsplit(settings.webhook_url or "")
    if urlsplit(settings.api_url).hostname != "api.telegram.org":
        return None
    if url.scheme == "https" and (url.port or 443) in _TELEGRAM_PORTS:
        return None
    return Finding(Verdict.MEND, "webhook", "PREFERANS_WEBHOOK_URL must be https://, on port 443, 80, 88 or 8443")


async def _probe(session: aiohttp.ClientSession, settings: Settings) -> Finding:
    assert settings.webhook_url and settings.webhook_secret
    headers = {SECRET_HEADER: settings.webhook_secret.get_secret_value()}
    try:
        async with session.post(settings.webhook_url, data=_PROBE, headers=headers, allow_redirects=False) as reply:
            if reply.status == 400 and await reply.read() == NOT_AN_UPDATE.encode():
                return Finding(Verdict.OK, "webhook", "a request to PREFERANS_WEBHOOK_URL arrives, with its secret")
            cure = _SAME_SECRET if reply.status == 403 else _FORWARD
            fault = f"is answered with HTTP {reply.status}: {cure}"
    except aiohttp.ClientConnectorCertificateError:
        fault = "has a certificate that is not trusted, and Telegram will refuse it too"
    except (aiohttp.ClientError, TimeoutError) as error:
        fault = f"cannot be reached from this machine ({why_unreachable(error)}): check its name, port and firewall"
    return Finding(Verdict.MEND, "webhook", f"PREFERANS_WEBHOOK_URL {fault}")
