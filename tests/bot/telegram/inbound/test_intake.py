import asyncio
import time

import pytest
from prometheus_client import REGISTRY

from bot.sandbox import UNLIMITED, Fault, Sandbox
from bot.tables.model import Room
from bot.telegram.inbound import routes
from bot.telegram.page import Button, Page
from tests.support.club import running_bot
from tests.support.processes import all_handled, eventually

NOT_SO_FAST = "Not so fast"
SLOW_BUDGETS = {"dm_per_minute": 1, "group_per_minute": 1}  # so that no allowance comes back during a test


class Notes:
    """`/note WORD` is written down. `/note slow` first waits until it is let go."""

    def __init__(self):
        self.taken, self.go = [], asyncio.Event()

    async def __call__(self, request):
        if request.text == "slow":
            await self.go.wait()
        self.taken.append(request.text)

    async def reach(self, count):
        await eventually(lambda: len(self.taken) >= count, f"{count} notes")
        return self.taken


@pytest.fixture
def notes(monkeypatch):
    monkeypatch.setitem(routes.COMMANDS, "note", Notes())
    monkeypatch.setitem(routes.BUTTONS, "note", routes.COMMANDS["note"])
    return routes.COMMANDS["note"]


@pytest.fixture
async def sandbox():
    async with Sandbox(limits=UNLIMITED) as sandbox:
        yield sandbox


@pytest.fixture
def anna(sandbox):
    return sandbox.person("Anna", language="en", started=True)


@pytest.fixture
def boris(sandbox):
    return sandbox.person("Boris", language="en", started=True)


async def confirmed(sandbox):
    await sandbox.until(lambda: not sandbox.pending_updates)


async def handled(sandbox, services):
    await eventually(lambda: all_handled(sandbox, services.documents.store), "the updates to be handled")


async def inbox_of(services):
    return [document async for document in services.documents.store.scan("inbox:")]


def counted(outcome):
    return REGISTRY.get_sample_value("preferans_updates_total", {"outcome": outcome}) or 0


async def test_a_slow_handler_holds_up_only_its_own_chat_and_person(sandbox, tmp_path, notes, anna, boris):
    vera = sandbox.person("Vera")
    group = sandbox.group("Club", [anna, vera])
    async with running_bot(sandbox, tmp_path) as services:
        anna.say("/note slow", group)
        for number in range(120):  # more than one poll brings
            vera.say(f"/note {number}", group)
        anna.say("/note private")
        boris.say("/note stranger")
        await confirmed(sandbox)
        assert await notes.reach(1) == ["stranger"]
        notes.go.set()
        taken = await notes.reach(123)
        assert taken[1] == "slow" and [note for note in taken if note.isdigit()] == list(map(str, range(120)))
        await handled(sandbox, services)


async def test_anonymous_admins_of_two_groups_are_not_one_person(sandbox, tmp_path, notes, anna, boris):
    async with running_bot(sandbox, tmp_path):
        anna.say("/note slow", sandbox.group("One", [anna]), anonymous=True)
        boris.say("/note other", sandbox.group("Two", [boris]), anonymous=True)
        assert await notes.reach(1) == ["other"]
        notes.go.set()


async def test_what_waited_when_the_bot_stopped_comes_before_what_is_new(sandbox, tmp_path, notes, anna):
    async with running_bot(sandbox, tmp_path):
        for word in ("done", "slow", "second", "third"):
            anna.say(f"/note {word}")
            await confirmed(sandbox)
    sandbox.restart_update_ids()
    anna.say("/note new")
    notes.go.set()
    async with running_bot(sandbox, tmp_path):
        assert await notes.reach(5) == ["done", "slow", "second", "third", "new"]


async def test_a_poll_that_was_saved_but_never_confirmed_is_done_once(sandbox, tmp_path, notes, anna):
    def lose_later_polls(call):
        if call.method == "getUpdates" and not notes.go.is_set():
            sandbox.faults.next(Fault.TIMEOUT, "getUpdates")

    for word in ("done", "slow", "last"):
        anna.say(f"/note {word}")
    sandbox.observe(lose_later_polls)
    async with running_bot(sandbox, tmp_path):
        await eventually(lambda: sandbox.faults.injected, "the second poll")
    assert sandbox.pending_updates == 3
    notes.go.set()
    sandbox.faults.clear()
    async with running_bot(sandbox, tmp_path) as services:
        await handled(sandbox, services)
    assert notes.taken == ["done", "slow", "last"]


async def test_an_update_that_is_not_yet_saved_is_not_confirmed_and_a_corrupt_batch_is_left_alone(
    sandbox, tmp_path, notes, anna, monkeypatch
):
    monkeypatch.setattr("bot.telegram.inbound.polling._SLOW_SECONDS", 10)
    async with running_bot(sandbox, tmp_path) as services:
        await services.documents.store.put("inbox:broken", "{", 0, time.time() + 60)
    async with running_bot(sandbox, tmp_path) as services:
        anna.say("/note slow")
        await asyncio.sleep(0.1)
        assert [document.body for document in await inbox_of(services)] == ["{"]
        assert sandbox.pending_updates == 1
        notes.go.set()
        await confirmed(sandbox)
        assert notes.taken == ["slow"]


@pytest.mark.parametrize("private", [True, False])
async def test_a_flood_is_refused_unread_and_told_so_once(sandbox, tmp_path, notes, anna, boris, private):
    chat = anna.chat if private else sandbox.group("Club", [anna, boris])
    async with running_bot(sandbox, tmp_path, **SLOW_BUDGETS) as services:
        for _ in range(300):
            anna.say("/note flood", chat)
        boris.say("/note other", None if private else chat)
        await eventually(lambda: "other" in notes.taken, "the other's command")
        await notes.reach(21)
        await chat.until(lambda: chat.find(NOT_SO_FAST))
        assert notes.taken.count("flood") == 20 and not services.replies.busy


async def test_a_burst_of_presses_passes_and_a_flood_of_them_is_told_to_wait(sandbox, tmp_path, notes, anna):
    async with running_bot(sandbox, tmp_path, **SLOW_BUDGETS) as services:
        await services.sender.send(Room(anna.id), Page("x", [[Button("x", "note:pressed")]]))
        presses = [anna.press(anna.chat.live, "x") for _ in range(300)]
        assert [(await press).text for press in presses[:40]] == [""] * 40
        assert NOT_SO_FAST in (await presses[40]).text
        await confirmed(sandbox)
    assert len(notes.taken) == 40 and sandbox.call_counts["answerCallbackQuery"] < 100


async def test_chatter_costs_no_work_and_nothing_of_a_persons_allowance(sandbox, tmp_path, notes, anna, boris):
    group = sandbox.group("Club", [anna, boris])
    async with running_bot(sandbox, tmp_path, **SLOW_BUDGETS) as services:
        group.promote_bot()
        await services.sender.send(Room(group.id), Page("A result"))
        before = counted("ignored")
        for text in ("hello", "/weather", "/note@other_bot x") * 30:
            anna.say(text, group)
        anna.say("I agree", group, reply_to=boris.say("hello", group))
        for _ in range(3):
            anna.say("well played", group, reply_to=group.last)
        boris.leave(group)
        await confirmed(sandbox)
        assert counted("ignored") - before == 92
        for _ in range(30):
            anna.say("well played", group, reply_to=group.last)
        anna.say("/note heard", group)
        assert await notes.reach(1) == ["heard"]
        assert not group.find(NOT_SO_FAST)


async def test_one_who_asks_for_too_many_replies_is_told_once_for_each_stretch(sandbox, tmp_path, anna, monkeypatch):
    group = sandbox.group("Club", [anna])
    async with running_bot(sandbox, tmp_path, group_per_minute=1200) as services:

        async def warnings_after(commands):
            for _ in range(commands):
                anna.say("/help", group)
            await handled(sandbox, services)
            await eventually(lambda: not services.replies.busy, "the replies")
            return sum(NOT_SO_FAST in message.text for message in group.messages)

        assert [await warnings_after(commands) for commands in (2, 15, 15)] == [0, 1, 1]
        monkeypatch.setattr("bot.telegram.outbound.replies._PAUSE_SECONDS", 0)
        assert await warnings_after(15) > 1
