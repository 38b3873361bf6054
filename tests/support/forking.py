"""Real processes that start at once: each is forked from a server that has already imported the bot's libraries."""

import asyncio
import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([__name__, "bot.cli.main", "bot.cli.run", "bot.cli.check"])


def _run(code, arguments, environment, folder, log_file):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    log = os.open(log_file, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(log, stream)
    sys.argv = ["preferans", *arguments]
    exec(code, {})


class Forked:
    """Stands for `python -c CODE ARGUMENTS`, with the part of asyncio's Process that the tests use."""

    def __init__(self, code, arguments, environment, folder, log_file):
        self._process = _CONTEXT.Process(target=_run, args=(code, arguments, environment, folder, log_file))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.005)
        return self.returncode
