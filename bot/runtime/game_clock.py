"""The game clock: steady time less the time that the bot was down, which never counts against a player.

An outage is counted from the last beat before it, so the clock may step back a little; a restore steps it back further.
"""

import logging
from typing import Literal

from bot.store.backups import CLOCK_BEAT_SECONDS, CLOCK_KEY
from bot.store.documents import Documents, Stored, UnreadableError

log = logging.getLogger(__name__)
_OUTAGE_SECONDS = 5 * CLOCK_BEAT_SECONDS  # of silence that no process has owned up to
_SKEW_SECONDS = 0.05  # by which a replica may be behind another without looking into it


class Uptime(Stored):
    kind = CLOCK_KEY
    format: Literal[1] = 1

    seen: float | None = None
    lost: float = 0


class GameClock:
    def __init__(self, documents: Documents) -> None:
        self._documents, self._time = documents, documents.time
        self._uptime = Uptime()
        self._missed_beat = True
        self._behind_until = 0.0

    def now(self) -> float:
        return self._at(self._time.now())

    @property
    def standing(self) -> bool:
        return _silence(self._uptime, self._time.now()) > _OUTAGE_SECONDS

    def wall(self, game_time: float) -> float:
        """The due time for a moment on this clock."""
        steady = self._time.now()
        return game_time + steady - self._at(steady)

    async def beat(self) -> None:
        """Called every few seconds by each process that can serve players."""
        missed, self._missed_beat = self._missed_beat, True

        def note(uptime: Uptime) -> None:
            self._follow(uptime)
            steady = self._time.now()
            silence = _silence(uptime, steady)
            uptime.lost += silence if missed or silence > _OUTAGE_SECONDS else 0
            uptime.seen = steady

        await self._read()
        self._uptime = await self._documents.update(Uptime, CLOCK_KEY, note)
        self._missed_beat = False

    def miss_beat(self) -> None:
        self._missed_beat = True

    async def catch_up(self) -> None:
        """What was an outage for this process may have been none for the other replicas."""
        steady = self._time.now()
        if _silence(self._uptime, steady) > _OUTAGE_SECONDS or steady < self._behind_until:
            await self._read()
        if _silence(self._uptime, steady) > 3 * _OUTAGE_SECONDS:
            self._uptime = await self._documents.update(Uptime, CLOCK_KEY, self._note_outage)

    def _at(self, steady: float) -> float:
        silence = _silence(self._uptime, steady)
        return steady - self._uptime.lost - (silence if silence > _OUTAGE_SECONDS else 0)

    def _note_outage(self, uptime: Uptime) -> None:
        """Leaves the game clock standing, but keeps `seen` near the due times being written, for the next process."""
        self._follow(uptime)
        if uptime.seen and (passed := _silence(uptime, self._time.now()) - _OUTAGE_SECONDS - 1) > 0:
            uptime.seen, uptime.lost = uptime.seen + passed, uptime.lost + passed

    def _follow(self, uptime: Uptime) -> None:
        """The beat that shows this process to be behind may be an old one, so it looks out for the next."""
        if self._time.reach(uptime.seen or 0) > _SKEW_SECONDS:
            self._behind_until = self._time.now() + 1.5 * CLOCK_BEAT_SECONDS

    async def _read(self) -> None:
        known = self._uptime
        try:
            found = await self._documents.load(Uptime, CLOCK_KEY)
        except UnreadableError as error:
            if error.newer:
                raise
            # Every table needs the clock, and it holds nothing worth a repair.
            log.error("%s, and is started afresh", error)
            await self._documents.remove(CLOCK_KEY)
            await self._documents.save(CLOCK_KEY, self._uptime.model_copy(update={"revision": 0}))
            return
        if found and self._uptime is known:  # or a beat has overtaken this read
            self._follow(found)
            self._uptime = found


def _silence(uptime: Uptime, steady: float) -> float:
    return max(0, steady - (uptime.seen or steady))
