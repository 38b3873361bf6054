"""The game clock: wall time less the time that the bot was down, which never counts against a player.

An outage is counted from the last beat before it, so the clock may step back a little; a restore steps it back further.
"""

import logging
import time

from bot.store.backups import CLOCK_BEAT_SECONDS, CLOCK_KEY
from bot.store.documents import Documents, Stored, UnreadableError
from bot.tables.table import Now, Table

log = logging.getLogger(__name__)
_OUTAGE_SECONDS = 5 * CLOCK_BEAT_SECONDS  # of silence that no process has owned up to
_SKEW_SECONDS = 0.25  # between replicas


class Pulse(Stored):
    seen: float | None = None
    lost: float = 0


class Uptime:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._pulse = Pulse()
        self._missed_beat = True

    def now(self) -> float:
        wall = time.time()
        silence = _silence(self._pulse, wall)
        return wall - self._pulse.lost - (silence if silence > _OUTAGE_SECONDS else 0)

    def wall(self, game_time: float) -> float:
        return game_time + time.time() - self.now()

    async def beat(self) -> None:
        """Called every few seconds by each process that can serve players."""
        missed, self._missed_beat = self._missed_beat, True

        def note(pulse: Pulse) -> None:
            wall = time.time()
            silence = _silence(pulse, wall)
            pulse.lost += silence if missed or silence > _OUTAGE_SECONDS else 0
            pulse.seen = wall

        await self._read()
        self._pulse = await self._documents.update(Pulse, CLOCK_KEY, note)
        self._missed_beat = False

    def miss_beat(self) -> None:
        self._missed_beat = True

    async def catch_up(self) -> None:
        """What was an outage for this process may have been none for the other replicas."""
        if _silence(self._pulse, time.time()) > _OUTAGE_SECONDS:
            await self._read()

    async def _read(self) -> None:
        try:
            self._pulse = await self._documents.load(Pulse, CLOCK_KEY) or self._pulse
        except UnreadableError as error:
            if error.newer:
                raise
            # Every table needs the clock, and it holds nothing worth a repair.
            log.error("%s, and is started afresh", error)
            await self._documents.remove(CLOCK_KEY)
            await self._documents.save(CLOCK_KEY, self._pulse.model_copy(update={"revision": 0}))


def _silence(pulse: Pulse, wall: float) -> float:
    return max(0, wall - (pulse.seen or wall))


def step_back(table: Table, now: Now) -> bool:
    """Bring to the present whatever began in the clock's future, or the table would wait for it. True if any did."""
    moments: list[tuple[object, str]] = [(table, "touched")]
    if game := table.game:
        moments += [(game.turn, "began"), (game.turn, "prompted"), *((vote, "opened") for vote in game.votes)]
    ahead = [(part, name) for part, name in moments if (getattr(part, name) or 0) > now.time + _SKEW_SECONDS]
    for part, name in ahead:
        setattr(part, name, now.time)
    return bool(ahead)
