"""`preferans run` as real processes, on a sandbox and a store that a test may then mistreat."""

import asyncio
import os
import re
import signal
import sys
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.sandbox import UNLIMITED, Message, Sandbox
from bot.store.opening import open_store
from tests.support.forking import Forked
from tests.support.servers import free_port

PATIENCE = 60  # a hang is the only failure that time can show, so it is generous
MAIN = "from bot.cli.main import main; main()"
LIFTED = dict.fromkeys(("PREFERANS_DM_PER_MINUTE", "PREFERANS_GROUP_PER_MINUTE", "PREFERANS_TOTAL_PER_SECOND"), "1e7")
SECRET = "a-webhook-secret"
_CARD = re.compile(r"(?<![\w/.-])[789TJQKA][scdh](?![\w/.-])|[♠♣♦♥]")


async def eventually(condition, what):
    """For what the sandbox does not see: a log, a store, a process. The condition may be a coroutine function."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := await found if asyncio.iscoroutine(found := condition()) else found):
                await asyncio.sleep(0.02)
            return result
    except TimeoutError:
        raise TimeoutError(f"gave up waiting for {what}") from None


async def all_handled(sandbox, store):
    """A slow update is confirmed before it is handled, from the inbox."""
    return not sandbox.pending_updates and not [batch async for batch in store.scan("inbox:")]


def later_by(seconds):
    """The code of a bot whose wall clock is that much further on."""
    return f"import time; time.time = lambda now=time.time: now() + {seconds}; {MAIN}"


class BotProcess:
    def __init__(self, process, log_file):
        self.process, self._log_file = process, log_file

    @property
    def log(self):
        return self._log_file.read_text()

    async def says(self, words):
        await eventually(lambda: words in self.log or self.process.returncode is not None, f"{words!r} in the log")
        assert words in self.log, self.log

    async def exited(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def end(self, how):
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                self.process.send_signal(how)
        return await self.exited()

    async def kill(self):
        assert await self.end(signal.SIGKILL) == -signal.SIGKILL, f"it had died by itself:\n{self.log}"

    async def stop(self):
        assert await self.end(signal.SIGTERM) == 0, self.log


class Stage:
    def __init__(self, sandbox, folder, redis_url):
        self.sandbox, self.folder, self.redis_url = sandbox, folder, redis_url
        self.bots = []
        self.crashes_expected = False
        self.forking = True  # the benchmarks start each process from nothing
        self.watchers = defaultdict(list)  # by chat: what to call with each new version of a message there
        sandbox.observe(self._tell_watchers)

    def _tell_watchers(self, event):
        if isinstance(event, Message):
            for watcher in self.watchers[event.chat]:
                watcher(event)

    @property
    def bot(self):
        return self.bots[-1]

    def environment(self, settings):
        """The caller's own token, Redis or proxy never reaches the process, and bytecode is kept for the next start."""
        left_out = ("TELEGRAM_", "PREFERANS_", "PYTHONDONTWRITEBYTECODE")
        own = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
        own = {name: value for name, value in own.items() if not name.upper().endswith("_PROXY")}
        store = {"REDIS_URL": self.redis_url or "", "PREFERANS_DATA_DIR": str(self.folder / "data")}
        return own | self.sandbox.env | store | LIFTED | {"PREFERANS_PAUSE_SECONDS": "0"} | settings

    async def launch(self, *arguments, code=MAIN, **settings):
        """Any command of `preferans`, by default `run`; its output goes to its log."""
        log_file, arguments = self.folder / f"{len(self.bots)}.log", arguments or ["run"]
        environment = self.environment(settings)
        with log_file.open("wb") as log:
            if self.forking:
                process = Forked(code, arguments, environment, self.folder, log_file)
            else:
                command = (sys.executable, "-c", code, *arguments)
                process = await asyncio.create_subprocess_exec(
                    *command, env=environment, cwd=self.folder, stdout=log, stderr=log
                )
        self.bots.append(BotProcess(process, log_file))
        return self.bot

    async def start(self, **settings):
        bot = await self.launch(**settings)
        await bot.says("is running")
        return bot

    async def restart(self, **settings):
        await self.bot.kill()
        return await self.start(**settings)

    @asynccontextmanager
    async def store(self):
        """For doing damage and repairs. Players never look here."""
        store = await open_store(self.redis_url, self.folder / "data")
        try:
            yield store
        finally:
            await store.close()

    async def caught_up(self):
        async with self.store() as store:
            await eventually(lambda: all_handled(self.sandbox, store), "the updates to be handled")

    def check_logs(self):
        for bot in self.bots:
            log = bot.log
            assert self.sandbox.token.partition(":")[2] not in log and SECRET not in log, log
            assert not _CARD.search(log), log
            assert self.crashes_expected or ('File "' not in log), log


@asynccontextmanager
async def open_stage(folder, redis_url=None, limits=UNLIMITED, **options):
    """At the end every process is killed, and no log may hold a secret, a card or an unexpected traceback."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    async with Sandbox(limits=limits, **options) as sandbox:
        stage = Stage(sandbox, Path(folder), redis_url)
        try:
            yield stage
        finally:
            for bot in stage.bots:
                await bot.end(signal.SIGKILL)
        stage.check_logs()


def webhook_settings(url=None):
    port = free_port()
    return {
        "PREFERANS_WEBHOOK_URL": url or f"http://127.0.0.1:{port}/telegram",
        "PREFERANS_WEBHOOK_SECRET": SECRET,
        "PREFERANS_LISTEN": f"127.0.0.1:{port}",
    }
