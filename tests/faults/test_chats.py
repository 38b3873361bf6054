"""What people and admins can do to the bot's chats."""

import asyncio

from bot.sandbox import Fault, Limits
from tests.support.buttons import moves
from tests.support.company import Company, newcomer

UNREACHABLE = "I cannot write to you"


async def test_the_group_is_told_once_of_a_player_out_of_reach_and_the_link_brings_his_hand(stage):
    await stage.start()
    stranger = newcomer(stage, started=False)
    company = await Company(stage, [newcomer(stage), newcomer(stage), stranger]).start()
    (notice,) = await company.until(lambda: company.posts(UNREACHABLE))
    assert stranger.name in notice.text
    stranger.open(notice.buttons[0])
    await company.until(lambda: company.screen(stranger.chat))

    waiting = (await company.next_turn()).person
    blocker = next(person for person in company.people if person is not waiting)
    blocker.block()
    await company.move()
    await company.until(lambda: len(company.posts(UNREACHABLE)) == 2)
    blocker.open(company.posts(UNREACHABLE)[1].buttons[0])
    await company.finish()
    assert len(company.posts(UNREACHABLE)) == 2


async def test_a_block_that_is_reported_after_its_end_does_not_hang_the_game(stage, company):
    person = (await company.next_turn()).person
    stage.sandbox.faults.next(Fault.REORDERED_UPDATE)
    person.block()
    person.unblock()
    await stage.caught_up()
    await company.play(2)
    await company.settle()


async def test_deleted_live_messages_come_back_and_the_game_follows_its_group_to_a_supergroup(stage, company):
    await company.until(lambda: all(map(company.screen, company.chats)))
    turn = await company.next_turn()
    for chat in company.chats:
        chat.delete(company.screen(chat))
    company.press(turn)
    await company.until(lambda: all(map(company.screen, company.chats)))
    await company.move()
    company.group.upgrade()
    await company.play(1)
    await company.until(lambda: company.screen(company.group))
    await company.settle()
    assert await company.games_counted() == [1, 1, 1]


async def test_play_goes_on_while_the_bot_is_kicked_or_muted_and_the_group_then_catches_up(stage, company):
    company.group.kick_bot()
    await company.play(7)
    company.group.add_bot()
    await company.until(lambda: company.posts("· deal 8"))
    assert 1 <= len(company.posts("Deal ")) <= 4, "the latest results, and not a flood"

    company.group.allow_bot(text=False, photos=False)
    await company.play(8)
    await stage.sandbox.until(lambda: any("rights" in call.error for call in stage.sandbox.refusals))
    company.group.allow_bot(photos=False)
    await company.until(lambda: company.posts("· deal 9"))
    await company.settle()
    assert not company.posts("Settlement")[0].photo


async def test_a_closed_topic_is_waited_for_and_a_deleted_one_gives_way_to_the_general(stage):
    await stage.start()
    company = await Company(stage, forum=True).start()
    company.group.close_topic(company.topic)
    await company.play(1)
    await stage.sandbox.until(lambda: any("TOPIC_CLOSED" in call.error for call in stage.sandbox.refusals))
    company.group.reopen_topic(company.topic)
    assert (await company.until(lambda: company.posts("· deal 2")))[0].topic == company.topic
    company.group.delete_topic(company.topic)
    company.topic = None
    await company.play(2)
    await company.until(lambda: company.posts("· deal 3"))
    await company.settle()


async def test_one_persons_hands_in_two_groups_are_labelled_and_never_mixed(stage):
    await stage.start()
    both = newcomer(stage)
    companies = [Company(stage, [both, newcomer(stage), newcomer(stage)], title=title) for title in ("Home", "Work")]
    await asyncio.gather(*(company.start() for company in companies))
    await asyncio.gather(*(company.finish() for company in companies))
    for company, other in (companies, companies[::-1]):
        shown = [m for m in stage.sandbox.versions if m.chat is both.chat and company.table in str(m.buttons)]
        assert len({message.id for message in shown}) == 1
        for message in shown:
            assert company.group.title in message.text and other.table not in str(message.buttons)
            assert not any(person.name in message.text for person in other.people[1:])


async def test_a_passed_on_join_link_and_forged_presses_change_nothing(stage):
    await stage.start()
    guest, outsider = newcomer(stage, started=False), newcomer(stage)
    lobby = Company(stage, [newcomer(stage), guest])
    outsider.open((await guest.press(await lobby.open(), "join")).url)
    refusal = await outsider.chat.until(lambda: outsider.chat.find("members of its group"))
    assert (await outsider.forge(refusal, f"t:{lobby.table}::join")).text

    company = await Company(stage).start()
    await company.play(1)
    person, hand = await company.next_turn()
    await company.until(lambda: company.posts("· deal 2"))
    result, move = company.posts("Deal 1")[0], moves(hand)[0].data
    other, prefix = next(p for p in company.people if p is not person), move.rpartition(":")[0]
    forgeries = [(other, company.screen(company.group), move), (outsider, refusal, move)]
    forgeries += [(other, result, data) for data in ("l:ru", "h:games:0", "n:")]
    junk = ("play As", "bid 11s", "discard", "offer 10 0 0", "standin -1", "target 1e9", "yes", "go", "\0", "")
    forgeries += [(person, hand, f"{prefix}:{words}") for words in junk]
    forgeries += [(person, hand, data) for data in ("t", "t::::", "x:y", "t:uptime::pass", f"t:{company.table}:0:pass")]
    for forger, message, data in forgeries:
        assert (await forger.forge(message, data)).text, data
    await company.play(2)
    await company.settle()
    assert company.group.get(result.id).looks_like(result)
    assert outsider.name not in lobby.group.live.text


async def test_a_spammer_neither_uses_up_the_chats_budget_nor_stalls_its_game(stage):
    stage.sandbox.limits = Limits(None, 240, None)
    await stage.start(PREFERANS_GROUP_PER_MINUTE="240")
    company = await Company(stage).start()
    company.group.add(spammer := newcomer(stage))
    await stage.caught_up()
    began, earlier = stage.sandbox.now(), len(company.posts(""))
    for _ in range(100):
        for command in ("/help", "/pulka", "/table", "/stop", "/new", "/language en"):
            company.say(spammer, command)
    await company.play(1)
    await company.until(lambda: company.posts("· deal 2"))
    budget = 4 * (stage.sandbox.now() - began)
    assert len(company.posts("")) - earlier <= 8 + budget / 5
    assert stage.sandbox.call_counts["getChatMember"] <= 10 + budget, "each of these holds up the chat's next update"
    await company.settle()
    assert not stage.sandbox.errors[429] and not stage.sandbox.held_calls
