import pytest
from telegram.error import NetworkError, RetryAfter, TimedOut

from bot.sandbox import Fault


async def test_a_scripted_fault_hits_only_its_method_and_chat(sandbox, bot, anna, group):
    sandbox.faults.next(Fault.SERVER_ERROR, "sendMessage", times=2, chat=group)
    await bot.get_chat_member(group.id, anna.id)
    await bot.send_message(anna.id, "x")
    for _ in range(2):
        with pytest.raises(NetworkError, match="Bad Gateway"):
            await bot.send_message(group.id, "x")
    await bot.send_message(group.id, "x")
    assert (len(group.messages), sandbox.errors) == (1, {502: 2})


async def test_a_429_locks_the_chat_for_as_long_as_it_says(sandbox, bot, anna):
    sandbox.faults.retry_after = 120
    sandbox.faults.next(Fault.FLOOD)
    for _ in range(2):
        with pytest.raises(RetryAfter):
            await bot.send_message(anna.id, "x")
    sandbox.skip(120)
    await bot.send_message(anna.id, "x")
    assert [call.fault for call in sandbox.refusals] == [Fault.FLOOD, None]


async def test_a_timeout_does_nothing_and_a_lost_reply_does_it_all(sandbox, bot, anna):
    sandbox.faults.next(Fault.TIMEOUT)
    with pytest.raises(TimedOut):
        await bot.send_message(anna.id, "never", read_timeout=0.1)
    await sandbox.until(lambda: sandbox.faults.injected)
    sandbox.faults.next(Fault.LOST_REPLY)
    with pytest.raises(NetworkError):
        await bot.send_message(anna.id, "landed")
    assert [message.text for message in anna.chat.messages] == ["landed"]


async def test_a_late_edit_overwrites_a_newer_one(sandbox, bot, anna):
    sent = await bot.send_message(anna.id, "first")
    sandbox.faults.next(Fault.LATE, "editMessageText")
    with pytest.raises(TimedOut):
        await sent.edit_text("old", read_timeout=0.1)
    await sent.edit_text("new")
    await anna.chat.until(lambda: anna.chat.find("old"))
    assert [version.text for version in sandbox.versions] == ["first", "new", "old"]


async def test_random_faults_follow_their_seed_and_rate(sandbox, call):
    async def outcomes(seed):
        sandbox.faults.randomly({Fault.FLOOD: 0.3}, seed=seed)
        return [(await call("getMe"))["ok"] for _ in range(100)]

    first = await outcomes(1)
    assert first == await outcomes(1) != await outcomes(2)
    assert 15 < first.count(False) < 45
    sandbox.faults.clear()
    assert all([(await call("getMe"))["ok"] for _ in range(20)])


async def test_a_misspelt_method_is_not_silently_spared(sandbox):
    with pytest.raises(ValueError, match="no method 'editMessage'"):
        sandbox.faults.next(Fault.FLOOD, "editMessage")


async def test_a_held_call_is_done_though_the_bot_hangs_up(sandbox, bot, anna):
    sandbox.faults.held_seconds = 0.3
    sandbox.faults.next(Fault.HELD, times=2)
    with pytest.raises(TimedOut):
        await bot.send_message(anna.id, "given up", read_timeout=0.1)
    await bot.send_message(anna.id, "waited for")
    assert [message.text for message in anna.chat.messages] == ["given up", "waited for"]


async def test_latency_comes_before_a_message_is_shown(sandbox, bot, anna):
    sandbox.faults.latency = (0.1, 0.2)
    began = sandbox.now()
    await bot.send_message(anna.id, "x")
    assert anna.chat.last.time - began >= 0.1
