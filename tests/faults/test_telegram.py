import asyncio

from bot.sandbox import Fault
from tests.support.company import Company, newcomer
from tests.support.processes import PATIENCE, webhook_settings


async def test_games_go_on_through_every_fault_of_telegram_at_once(stage):
    faults = stage.sandbox.faults
    faults.hang_seconds, faults.held_seconds, faults.late_seconds = 0.1, 0.1, 0.01
    await stage.start()
    companies = [await Company(stage, seed=seed).start() for seed in range(4)]
    rates = dict.fromkeys(Fault, 0.02) | {Fault.FLOOD: 0.005, Fault.REPEATED_UPDATE: 0.2}
    faults.randomly(rates, seed=1)
    for fault in Fault:
        faults.next(fault)
    await asyncio.gather(*(company.finish() for company in companies))
    assert set(faults.injected) == set(Fault)


async def test_a_429_is_waited_out_and_holds_up_no_other_chat(stage, company):
    stage.sandbox.faults.retry_after = 600
    await company.next_turn()
    stage.sandbox.faults.next(Fault.FLOOD, "editMessageText", chat=company.group)
    await company.play(1)
    await stage.bot.stop()
    await stage.start()
    await company.play(2)
    assert stage.sandbox.errors[429] == 1


async def test_a_hand_that_lands_late_below_the_live_one_is_cleared_by_a_press(stage, company):
    faults = stage.sandbox.faults
    faults.hang_seconds, faults.late_seconds = 0.01, 1
    person, first = await company.next_turn()
    faults.next(Fault.LATE, "sendMessage", chat=person.chat)
    person.say("/hand")
    await stage.sandbox.until(lambda: any(call.fault for call in stage.sandbox.calls))
    await company.until(lambda: not person.chat.get(first.id) and company.screen(person.chat).id == first.id + 3)
    late = company.screen(person.chat)
    await company.move()
    await company.until(lambda: not person.chat.get(late.id))
    await company.finish()


async def test_a_command_that_comes_again_after_a_crash_is_applied_once(stage):
    await stage.start()
    company = Company(stage)
    await company.open()
    await stage.caught_up()
    # Every later poll hangs, so the next update is never confirmed.
    await asyncio.sleep(0.1)
    stage.sandbox.faults.next(Fault.TIMEOUT, "getUpdates", times=1000)
    company.say(company.people[0], "/addbot easy")
    await company.until(lambda: "\n2. " in company.group.live.text)
    await stage.bot.kill()
    assert stage.sandbox.pending_updates == 1
    stage.sandbox.faults.clear()
    await stage.start()
    await stage.caught_up()
    stage.sandbox.restart_update_ids()
    company.say(company.people[1], "/join")
    await company.until(lambda: company.people[1].name in company.group.live.text)
    assert f"\n3. {company.people[1].name}" in company.group.live.text


async def test_a_join_link_works_though_telegram_fails_to_say_who_is_a_member(stage):
    await stage.start()
    guest = newcomer(stage, started=False)
    company = Company(stage, [newcomer(stage), guest])
    link = (await guest.press(await company.open(), "join")).url
    stage.sandbox.faults.next(Fault.SERVER_ERROR, "getChatMember")
    guest.open(link)
    assert "You are at the table" in (await company.until(lambda: guest.chat.last)).text


async def test_a_second_poller_gets_one_clear_line_and_harms_no_game(stage, company):
    first, second = stage.bot, await stage.start()
    await first.says("Another process is polling with this token")
    await company.finish()
    await second.says("Another process is polling with this token")
    await company.ask("/help", lambda message: "/new" in message.text)
    assert first.log.count("Another process") == second.log.count("Another process") == 1


async def test_a_poller_that_takes_the_token_from_a_webhook_is_noticed_by_both_and_so_is_its_revocation(stage):
    hooked = await stage.start(**webhook_settings())
    polling = await stage.start()
    await polling.says("webhook")
    await hooked.says("webhook is no longer")
    stage.sandbox.revoke_token()
    assert await polling.exited() == 2
    assert "Telegram rejected TELEGRAM_BOT_TOKEN" in polling.log.splitlines()[-1]


async def test_a_held_call_is_waited_for_and_holds_up_no_other_chat(stage, company):
    stage.sandbox.faults.held_seconds = 6
    held = Company(stage)
    stage.sandbox.faults.next(Fault.HELD, "sendMessage", chat=held.group)
    held.say(held.people[0], "/new")
    await company.move(2)
    assert not held.group.live
    await stage.sandbox.until(lambda: any(call.fault for call in stage.sandbox.calls), PATIENCE)
    assert len(held.posts("")) == 1


async def test_commands_queued_behind_a_slow_one_are_confirmed_and_outlive_a_kill_in_their_order(stage):
    await stage.start()
    seated, guest, last = newcomer(stage, started=False), newcomer(stage), newcomer(stage)
    company = Company(stage, [newcomer(stage), seated, guest, last])
    link = (await seated.press(await company.open(), "join")).url
    stage.sandbox.faults.next(Fault.TIMEOUT, "getChatMember", times=100)
    guest.open(link)  # he has no seat, so Telegram is asked whether he is in the group
    company.say(guest, "/leave")
    company.say(guest, "/join")
    company.say(last, "/join")
    await stage.sandbox.until(lambda: stage.sandbox.faults.injected and not stage.sandbox.pending_updates)
    await stage.bot.kill()
    assert last.name not in company.group.live.text
    stage.sandbox.faults.clear()
    await stage.start()
    await company.until(lambda: last.name in company.group.live.text)
    assert company.group.live.text.rindex(guest.name) < company.group.live.text.rindex(last.name)
