"""Whether Telegram can be reached, through the proxy if there is one, and takes the token."""

from typing import NamedTuple

from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.app import NO_TOKEN, TOKEN_REJECTED
from bot.cli.checks.finding import Finding, Verdict
from bot.settings import Settings, SettingsError
from bot.telegram.outbound.proxy import choose_proxy
from bot.telegram.outbound.transport import make_bot


class TokenCheck(NamedTuple):
    findings: list[Finding]
    bot: User | None = None  # these two are what Telegram says, if it could be asked
    webhook: WebhookInfo | None = None


async def check_token(settings: Settings) -> TokenCheck:
    """It never asks for updates, which would interrupt a bot that is polling."""
    if not settings.token:
        return TokenCheck([Finding(Verdict.MEND, "token", NO_TOKEN)])
    try:
        proxy = choose_proxy(settings)
    except SettingsError as error:
        return TokenCheck([Finding(Verdict.MEND, "proxy", str(error))])
    way = Finding(Verdict.OK, "proxy", f"calls go through {proxy}" if proxy else "none; Telegram answers directly")
    bot = make_bot(settings.token.get_secret_value(), settings.api_url, proxy)
    try:
        await bot.initialize()
        info = await bot.get_webhook_info()
    except InvalidToken:
        return TokenCheck([way, Finding(Verdict.MEND, "token", TOKEN_REJECTED)])
    except TelegramError as error:
        cure = f"check {proxy.setting} and" if proxy else "if it is blocked here, set TELEGRAM_PROXY; or check"
        words = f"Telegram does not answer ({error.message}): {cure} TELEGRAM_API_URL"
        return TokenCheck([Finding(Verdict.MEND, "proxy" if proxy else "network", words)])
    finally:
        await bot.shutdown()
    findings = [way, Finding(Verdict.OK, "token", f"it is @{bot.username}'s")]
    if not bot.can_join_groups:
        findings.append(Finding(Verdict.NOTE, "token", "it cannot join groups: send @BotFather /setjoingroups"))
    return TokenCheck(findings, bot.bot, info)
