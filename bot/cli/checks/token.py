"""Whether Telegram can be reached, through the proxy if there is one, and takes the token."""

from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.app import NO_TOKEN, TOKEN_REJECTED
from bot.cli.checks.finding import Finding, Verdict
from bot.settings import Settings, SettingsError
from bot.telegram.outbound.proxy import choose_proxy
from bot.telegram.outbound.transport import make_bot


async def check_token(settings: Settings) -> tuple[list[Finding], WebhookInfo | None]:
    """It never asks for updates, which would interrupt a bot that is polling."""
    if not settings.token:
        return [Finding(Verdict.MEND, "token", NO_TOKEN)], None
    try:
        proxy = choose_proxy(settings)
    except SettingsError as error:
        return [Finding(Verdict.MEND, "proxy", str(error))], None
    way = Finding(Verdict.OK, "proxy", f"calls go through {proxy}" if proxy else "none; Telegram answers directly")
    bot = make_bot(settings.token.get_secret_value(), settings.api_url, proxy)
    try:
        await bot.initialize()
        info = await bot.get_webhook_info()
    except InvalidToken:
        return [way, Finding(Verdict.MEND, "token", TOKEN_REJECTED)], None
    except TelegramError as error:
        cure = f"check {proxy.setting} and" if proxy else "if it is blocked here, set TELEGRAM_PROXY; or check"
        words = f"Telegram does not answer ({error.message}): {cure} TELEGRAM_API_URL"
        return [Finding(Verdict.MEND, "proxy" if proxy else "network", words)], None
    finally:
        await bot.shutdown()
    findings = [way, Finding(Verdict.OK, "token", f"it is @{bot.username}'s")]
    if not bot.can_join_groups:
        findings.append(Finding(Verdict.NOTE, "token", "it cannot join groups: send @BotFather /setjoingroups"))
    return findings, info
