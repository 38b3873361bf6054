"""`preferans check`."""

import asyncio
import sys
from collections.abc import Iterable

import aiohttp

from bot.cli.checks.card_table import card_table_stand_in, check_card_table
from bot.cli.checks.finding import Finding, Verdict
from bot.cli.checks.listener import listening
from bot.cli.checks.store import check_store
from bot.cli.checks.token import check_token
from bot.cli.checks.webhook import check_webhook, webhook_stand_in
from bot.cli.failure import fail
from bot.runtime.logs import set_up_logs
from bot.settings import Settings, SettingsError, load_settings

_TIMEOUT = aiohttp.ClientTimeout(total=10)


def check() -> None:
    """Try the settings, the store, the proxy, the token, the webhook and the card table. Changes nothing."""
    try:
        settings = load_settings()
    except SettingsError as error:
        fail(error)
    set_up_logs(settings.secrets)
    if not asyncio.run(_all_well(settings)):
        raise SystemExit(2)


async def _all_well(settings: Settings) -> bool:
    well = _show([Finding(Verdict.OK, "settings", "all are well formed")])
    well &= _show(await check_store(settings))
    token = await check_token(settings)
    well &= _show(token.findings)
    stand_in = webhook_stand_in(settings) + card_table_stand_in(settings)
    async with aiohttp.ClientSession(timeout=_TIMEOUT) as session, listening(session, settings, stand_in) as listener:
        well &= _show(listener.findings)
        well &= _show(await check_webhook(session, settings, token.webhook, listener.taken))
        return well & _show(await check_card_table(session, settings, token.bot))


def _show(findings: Iterable[Finding]) -> bool:
    """False if any is to be mended."""
    well = True
    for verdict, subject, words in findings:
        well &= verdict is not Verdict.MEND
        print(f"{verdict:<5} {subject:<9} {words}", file=sys.stderr if verdict is Verdict.MEND else None, flush=True)
    return well
