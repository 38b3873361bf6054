"""The game clock: wall time less the time that the bot was down, which never counts against a player.

An outage is counted from the last beat before it, so the clock may step back a little; a restore steps it back further.
"""

import logging
import time
from typing import Literal

from bot.store.backups import CLOCK_BEAT_SECONDS, CLOCK_KEY
from bot.store.documents import Documents, Stored, UnreadableError

log = logging.getLogger(__name__)
_OUTAGE_SECONDS = 5 * CLOCK_BEAT_SECONDS  # of silence that no process has owned up to


class Uptime(Stored):
    kind = CLOCK_KEY
    format: Literal[1] = 1

    seen: float | None = None
    lost: float = 0


class GameClock:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._uptime = Uptime()
        self._missed_beat = True

    def now(self) -> float:
        wall = time.time()
        silence = _silence(self._uptime, wall)
        return wall - self._uptime.lost - (silence if silence > _OUTAGE_SECONDS else 0)

    def wall(self, game_time: float) -> float:
        return game_time + time.time() - self.now()

    async def beat(self) -> None:
        """Called every few seconds by each process that can serve players."""
        missed, self._missed_beat = self._missed_beat, True

        def note(uptime: Uptime) -> None:
            wall = time.time()
            silence = _silence(uptime, wall)
            uptime.lost += silence if missed or silence > _OUTAGE_SECONDS else 0
            uptime.seen = wall

        await self._read()
        self._uptime = await self._documents.update(Uptime, CLOCK_KEY, note)
        self._missed_beat = False

    def miss_beat(self) -> None:
        self._missed_beat = True

    async def catch_up(self) -> None:
        """What was an outage for this process may have been none for the other replicas."""
        if _silence(self._uptime, time.time()) > _OUTAGE_SECONDS:
            await self._read()

    async def _read(self) -> None:
        try:
            self._uptime = await self._documents.load(Uptime, CLOCK_KEY) or self._uptime
        except UnreadableError as error:
            if error.newer:
                raise
            # Every table needs the clock, and it holds nothing worth a repair.
            log.error("%s, and is started afresh", error)
            await self._documents.remove(CLOCK_KEY)
            await self._documents.save(CLOCK_KEY, self._uptime.model_copy(update={"revision": 0}))


def _silence(uptime: Uptime, wall: float) -> float:
    return max(0, wall - (uptime.seen or wall))
