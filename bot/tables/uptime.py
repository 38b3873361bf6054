"""The game clock: wall time less the time that the bot was down, which never counts against a player."""

import time

from bot.tables.documents import Documents, Stored

BEAT_SECONDS = 5
_OUTAGE_SECONDS = 3 * BEAT_SECONDS


class Pulse(Stored):
    seen: float | None = None
    lost: float = 0


class Uptime:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._pulse = Pulse()

    def now(self) -> float:
        wall = time.time()
        return wall - self._pulse.lost - self._gap(self._pulse, wall)

    def wall(self, game_time: float) -> float:
        return game_time + time.time() - self.now()

    async def beat(self) -> None:
        """Called every few seconds by each process that can serve players."""

        def note(pulse: Pulse) -> None:
            wall = time.time()
            pulse.lost += self._gap(pulse, wall)
            pulse.seen = wall

        self._pulse = await self._documents.update(Pulse, "uptime", note)

    @staticmethod
    def _gap(pulse: Pulse, wall: float) -> float:
        gap = wall - (pulse.seen or wall)
        return gap if gap > _OUTAGE_SECONDS else 0
