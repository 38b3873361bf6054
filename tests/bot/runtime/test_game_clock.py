"""Each `GameClock` stands for a process. All share one store, and each sees the system clock that the test gives it."""

import pytest

from bot.runtime.game_clock import GameClock
from bot.store.documents import Documents
from bot.store.opening import open_store

HOUR = 3600


class Machine:
    """Its clocks move only when they are told to."""

    def __init__(self):
        self.elapsed, self.error = 0, 0

    def time(self):
        return 2e9 + self.elapsed + self.error

    def monotonic(self):
        return self.elapsed


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr("bot.store.steady_time.time", machine)
    return machine


@pytest.fixture
async def start(tmp_path, machine):
    async def start_process():
        clock = GameClock(Documents(store))
        await clock.beat()
        return clock

    store = await open_store(None, tmp_path)
    yield start_process
    await store.close()


@pytest.mark.parametrize("step", [-HOUR, -5, HOUR])
async def test_changing_the_system_clock_neither_stops_nor_hurries_the_game(machine, start, step):
    clock = await start()
    began = clock.now()
    machine.error = step
    assert clock.now() == began
    await clock.beat()
    for _ in range(5):
        machine.elapsed += 2
        await clock.beat()
    assert clock.now() == began + 10


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_timer_is_not_late_after_a_restart_with_another_clock(machine, start, step):
    clock = await start()
    began = clock.now()
    due = clock.wall(began + 5)
    machine.error = step
    clock = await start()
    assert clock.now() == began
    machine.elapsed += 5
    assert due <= clock.wall(clock.now())


async def test_nor_is_one_that_was_set_by_a_wrong_clock_while_telegram_was_away(machine, start):
    clock = await start()
    began = clock.now()
    machine.error = 365 * 24 * HOUR
    clock.miss_beat()
    await clock.catch_up()
    due = clock.wall(began + 5)
    machine.error = 0
    clock = await start()
    assert clock.now() == began
    assert due - clock.wall(began) < 30


@pytest.mark.parametrize("skew", [-HOUR, HOUR])
async def test_replicas_agree_whatever_their_system_clocks_say(machine, start, skew):
    async def on_second_machine(work):
        machine.error = skew
        try:
            return await work()
        finally:
            machine.error = 0

    first = await start()
    began = first.now()
    machine.elapsed += 1.5
    second = await on_second_machine(start)
    for tick in range(1, 201):
        machine.elapsed += 0.1
        await (first.beat if tick % 20 == 5 else first.catch_up)()
        await on_second_machine(second.beat if tick % 20 == 0 else second.catch_up)
    assert second.now() == pytest.approx(first.now(), abs=0.15)
    assert second.wall(began) == pytest.approx(first.wall(began), abs=0.15)
    assert first.now() - began == pytest.approx(21, abs=2)
