"""Whether updates sent to the bot's webhook would arrive."""

from urllib.parse import urlsplit

import aiohttp
from aiohttp import web
from telegram import WebhookInfo

from bot.cli.checks.finding import Finding, Verdict
from bot.settings import Settings
from bot.telegram.inbound.web import NOT_AN_UPDATE, SECRET_HEADER, is_signed, webhook_path
from bot.telegram.inbound.webhook import delivery_failure
from bot.telegram.outbound.transport import why_unreachable

_TELEGRAM_PORTS = (443, 80, 88, 8443)
_PROBE = b"{}"  # a running bot refuses it, in words that prove the path and the secret right
_SAME_SECRET = f"the running bot has another PREFERANS_WEBHOOK_SECRET, or the TLS proxy drops {SECRET_HEADER}"
_FORWARD = "have the TLS proxy forward its path, unchanged, to PREFERANS_LISTEN"


async def check_webhook(
    session: aiohttp.ClientSession, settings: Settings, info: WebhookInfo | None, running: bool
) -> list[Finding]:
    """`info` is what Telegram says, if it could be asked."""
    if settings.webhook_url:
        findings = [_refused_by_telegram(settings) or await _probe(session, settings)]
    else:
        findings = [Finding(Verdict.OK, "webhook", "none, so the bot will poll")]
    if info and info.url and info.url != settings.webhook_url:
        fate = "replace" if settings.webhook_url else "remove"
        words = f"the token has a webhook elsewhere, which `preferans run` will {fate}: is another bot using it?"
        findings.append(Finding(Verdict.NOTE, "webhook", words))
    elif info and running and (failure := delivery_failure(info)):  # with no bot running, that is to be expected
        findings.append(Finding(Verdict.MEND, "webhook", failure))
    return findings


def webhook_stand_in(settings: Settings) -> list[web.RouteDef]:
    """Answers the probe as the bot would. A real update is put off, so that Telegram sends it again."""

    async def webhook(request: web.Request) -> web.Response:
        if not is_signed(request, settings):
            raise web.HTTPForbidden
        raise web.HTTPBadRequest(text=NOT_AN_UPDATE) if await request.read() == _PROBE else web.HTTPServiceUnavailable()

    return [web.post(webhook_path(settings.webhook_url), webhook)] if settings.webhook_url else []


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
