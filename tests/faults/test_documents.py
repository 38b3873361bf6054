"""Damaged, foreign and old documents, and backups of a running bot."""

import json
import time

from tests.support.company import Company
from tests.support.processes import eventually, later_by, open_stage


async def rewrite(store, key, change):
    """Returns the body that was there."""
    while True:
        found = await store.get(key)
        if await store.put(key, change(found.body if found else None), found.revision if found else 0, time.time()):
            return found and found.body


def edited(change):
    def edit(body):
        document = json.loads(body)
        change(document)
        return json.dumps(document)

    return edit


async def test_a_corrupt_a_crashing_and_a_newer_table_harm_no_other_and_are_kept_for_repair(stage):
    stage.crashes_expected = True
    bot = await stage.start()
    damages = {
        "is damaged": lambda body: body[:-20],
        "Something went wrong": edited(lambda stored: stored["table"].update(current=None)),
        "newer version": edited(lambda stored: stored.update(format=3, novelty=True)),
    }
    async with stage.store() as store:
        for words, damage in damages.items():
            company = await Company(stage).start()
            turn, key = await company.next_turn(), f"table:{company.table}"
            sound = await rewrite(store, key, damage)
            assert words in (await turn.person.press(turn.message, "pass")).text
            await bot.says(key)
            await (await Company(stage).start()).finish()
            assert (await store.get(key)).body == damage(sound)
            await rewrite(store, key, lambda body, sound=sound: sound)
            await company.finish()
        assert len([update async for update in store.scan("failed:")]) == 1


async def test_a_table_is_settled_though_its_league_its_first_deal_and_the_clock_are_corrupt(stage, company):
    await company.play(1)
    async with stage.store() as store:
        await eventually(lambda: store.get(f"deal:{company.table}:1"), "the deal to be filed")
        await company.until(lambda: company.posts("· deal 2"))
        await stage.bot.stop()
        sound = {}
        for key in (f"deal:{company.table}:1", f"league:{company.group.id}", "uptime"):
            sound[key] = found = await store.get(key)
            assert await store.put(key, "{", found.revision if found else 0)
        await stage.start()
        await company.play(2)
        for person in company.people:
            company.say(person, "/stop")
        await company.until(lambda: company.posts("Another?"))
        assert len(company.posts("Settlement")) == 1
        await stage.bot.says(f"deal:{company.table}:1 is corrupt")
        await stage.bot.stop()
        deal = sound[f"deal:{company.table}:1"]
        assert await store.put(deal.key, deal.body, deal.revision + 1)
        assert await store.delete(f"league:{company.group.id}", 1)
    await stage.start()
    await company.settle()
    assert await company.games_counted() == [1, 1, 1]


async def test_an_idle_lobby_expires_and_an_idle_game_does_not(stage, company):
    lobby = Company(stage)
    await lobby.open()
    await company.next_turn()
    await stage.bot.stop()
    month = 30 * 24 * 3600
    async with stage.store() as store:
        # As if the bot had been running all that month.
        pulse = await store.get("uptime")
        await store.put("uptime", edited(lambda p: p.update(seen=p["seen"] + month))(pulse.body), pulse.revision)
    await stage.start(code=later_by(month))
    await lobby.until(lambda: lobby.posts("The table is closed"))
    await company.until(lambda: company.posts("it is your turn"))
    await company.finish()


async def test_a_game_moves_from_a_running_bot_to_one_running_on_the_other_store(stage, company, redis_url):
    await company.play(1)
    await company.move(2)
    await company.next_turn()
    old = stage.bot
    assert await (await stage.launch("backup", "saved")).exited() == 0
    await old.stop()
    stage.redis_url = redis_url
    await stage.start()
    restore = await stage.launch("restore", "saved")
    assert await restore.exited() == 0, restore.log
    await company.finish()


async def test_going_back_to_a_backup_needs_consent_and_repaints_every_screen(tmp_path, redis_url):
    async with open_stage(tmp_path, redis_url) as stage:
        await stage.start()
        company = await Company(stage).start()
        await company.until(lambda: all(map(company.screen, company.chats)))
        before = [company.screen(chat) for chat in company.chats]
        assert await (await stage.launch("backup", "saved")).exited() == 0
        person, hand = await company.next_turn()
        await person.press(hand, "pass")
        await company.until(lambda: not any(company.screen(m.chat).looks_like(m) for m in before))

        refused = await stage.launch("restore", "saved")
        assert await refused.exited() == 2 and "--overwrite" in refused.log
        assert await (await stage.launch("restore", "--overwrite", "saved")).exited() == 0
        await company.until(lambda: all(company.screen(m.chat).looks_like(m) for m in before))
        await company.finish()
