"""`preferans run`."""

import asyncio

from bot.cli.failure import fail
from bot.settings import Settings, SettingsError, load_settings
from bot.telegram.app import App, run_until_signalled
from bot.telegram.logs import set_up_logs


def run() -> None:
    """Run the bot: by long polling, or by webhook when PREFERANS_WEBHOOK_URL is set."""
    try:
        settings = load_settings()
        set_up_logs([secret.get_secret_value() for secret in (settings.token, settings.webhook_secret) if secret])
        asyncio.run(run_until_signalled(_serve(settings)))
    except SettingsError as error:
        fail(error)


async def _serve(settings: Settings) -> None:
    await App(settings).run()
