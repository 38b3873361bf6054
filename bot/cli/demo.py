"""`preferans demo`."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from pydantic import SecretStr

from bot.app import App, run_until_signalled
from bot.cli.failure import fail
from bot.runtime.logs import set_up_logs
from bot.sandbox import Limits, Sandbox, set_up_demo
from bot.settings import Settings, SettingsError, load_settings

# One person plays every seat here, faster than a table of people would, so the budgets are ten times Telegram's.
_BUDGETS = {"dm_per_minute": 600, "group_per_minute": 200, "total_per_second": 300}


def demo(port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8080) -> None:
    """Play at the card table and in the chats of a local page, without Telegram. Nothing is kept afterwards."""
    try:
        settings = load_settings(demo=True)
        set_up_logs([], logging.WARNING)
        asyncio.run(run_until_signalled(_serve(settings, port)))
    except SettingsError as error:
        fail(error)


async def _serve(settings: Settings, port: int) -> None:
    async with AsyncExitStack() as stack:
        try:
            sandbox = await stack.enter_async_context(Sandbox(port=port, page=True, limits=Limits(*_BUDGETS.values())))
        except OSError as error:
            raise SettingsError(
                f"cannot listen on port {port} ({error.strerror}): choose another with --port"
            ) from None
        set_up_demo(sandbox, on_open=lambda person: person.say("/new"))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="preferans-demo-")))
        own = {"token": SecretStr(sandbox.token), "api_url": sandbox.url, "data_dir": folder}
        host, table_port = _free_address()
        sandbox.profile.main_app = f"http://{host}:{table_port}/app/"
        card_table = {"listen": (host, table_port), "app_url": sandbox.profile.main_app}
        print(f"The demo is at {sandbox.url}/ (Ctrl+C stops it)", flush=True)
        await App(settings.model_copy(update=own | card_table | _BUDGETS)).run()


def _free_address() -> tuple[str, int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    return host, port
