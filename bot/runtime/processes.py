"""Processes for work that would fight the event loop for the interpreter's lock."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

_NICENESS = 10


def process_pool(count: int) -> ProcessPoolExecutor:
    """They yield the processor to the bot, and end when it does, however it ends."""
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=_settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the bot stops its own
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(0)
