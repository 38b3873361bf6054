"""`preferans run`."""

import asyncio
import gc
import logging

from bot.app import App, run_until_signalled
from bot.cli.failure import fail
from bot.runtime.logs import set_up_logs
from bot.settings import Settings, SettingsError, load_settings


def run() -> None:
    """Run the bot: by long polling, or by webhook when PREFERANS_WEBHOOK_URL is set."""
    try:
        settings = load_settings()
        set_up_logs(settings.secrets)
        gc.freeze()  # the collector would otherwise stop everything to walk through the libraries again and again
        gc.set_threshold(10_000)  # and through every open socket, since a move makes thousands of short-lived objects
        asyncio.run(run_until_signalled(_serve(settings)))
    except SettingsError as error:
        fail(error)
    except Exception:
        # Python's own traceback would print the exception's text, which may hold the token or a hand.
        logging.getLogger(__name__).exception("The bot has crashed")
        raise SystemExit(1) from None


async def _serve(settings: Settings) -> None:
    await App(settings).run()
