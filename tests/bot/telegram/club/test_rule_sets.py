"""A group's saved rules."""

from decimal import Decimal

import pytest

from bot.club import rule_sets
from bot.club.rule_sets import MOST_SETS, RuleSet, Saving
from bot.club.tournament.course import USUAL_BOARDS
from bot.dialogs.tournament.access import tournaments_of
from bot.display.typed_sets import read_rules_in
from bot.store.backups import restore_backup, write_backup
from bot.tables.model import Room, Tempo
from bot.tables.options import OptionError
from engine import Rules
from tests.support.card_table import controls_in, open_card_club
from tests.support.core import running_core

FRIDAY = Rules(convention="leningrad", target=200, stake="0.5", shared_misere=True), Tempo(deals=12)
TYPED = "ленинград 12 сдач ставка=0,5 мизер пополам"


def named(name, rules=FRIDAY[0], tempo=FRIDAY[1]):
    return RuleSet(name=name, rules=rules, tempo=tempo, author=7)


async def tap(club, person, *labels):
    """On the group's newest message with such a button."""
    for label in labels:
        message, button = next(
            (each, button) for each in reversed(club.group.messages) for button in each.buttons if label in button.text
        )
        answer = await person.press(message, button)
        await club.settle()
    return answer.text


async def test_a_name_stands_for_every_option_and_others_may_follow_it(tmp_path):
    async with running_core(tmp_path) as core:
        for name in ("Пятница", "Без", "Пятница ёлок"):
            rules = FRIDAY[0].changed(hold=name == "Пятница")
            assert await rule_sets.save(core.documents, -1, named(name, rules)) is Saving.SAVED

        async def read(text, group=-1):
            earlier = Rules(stalingrad=True), Tempo(duration=30)
            return (await read_rules_in(core.documents, Room(group), text)).applied(*earlier)

        assert await read("пятница") == FRIDAY
        assert await read("Пятница: 10, ставка=1") == (FRIDAY[0].changed(target=10, stake=1), Tempo())
        assert not (await read("пятница елок"))[0].hold
        assert (await read("без полвиста"))[0] == Rules(stalingrad=True, half_whist=False)
        for text, group, hint in (("пятниця", -1, "пятница"), ("пятница", -2, "")):
            with pytest.raises(OptionError) as refused:
                await read(text, group)
            assert refused.value.hint == hint


async def test_a_name_keeps_its_rules_and_the_shelf_has_an_end(tmp_path):
    async with running_core(tmp_path) as core:

        async def save(name, rules=FRIDAY[0]):
            return await rule_sets.save(core.documents, -1, named(name, rules))

        assert [await save("Ours"), await save("ours"), await save("OURS", Rules())] == ["saved", "saved", "taken"]
        assert {await save(name) for name in ("<b>", "a_b", "x" * 25, "")} == {Saving.UNFIT}
        assert [await save(f"Set {number}") for number in range(MOST_SETS)][-2:] == [Saving.SAVED, Saving.FULL]
        assert len((await rule_sets.saved_in(core.documents, -1)).sets) == MOST_SETS


async def test_in_the_chat_a_set_is_saved_used_and_removed(club):
    anna, boris = club.people[:2]
    await club.say(anna, f"/new {TYPED}")
    assert "уже кое-что значат" in (await club.say(anna, "/rules сохранить сочи")).text
    assert "/new Пятница" in (await club.say(anna, "/rules сохранить Пятница")).text
    await club.say(anna, "/new ростов 10")
    await tap(club, anna, "Договорённости", "Наборы правил", "Пятница")
    assert "открыл" in await tap(club, boris, "Играть по этим")
    await tap(club, anna, "Играть по этим")
    assert ((await club.table()).rules, (await club.table()).tempo) == FRIDAY
    await club.say(anna, "/stop")
    await club.say(boris, "/new пятница ставка=1")
    assert (await club.table()).rules == FRIDAY[0].changed(stake=1)
    await club.say(boris, "/rules наборы")
    await tap(club, boris, "Пятница", "Удалить")
    assert "автор или админ" in club.group.last.text
    await tap(club, club.admin, "Назад", "Удалить…", "Да, удалить")
    assert "пока нет" in club.group.last.text


async def test_sets_follow_a_supergroup_and_outlast_their_author(club):
    anna, boris = club.people[:2]
    await club.say(anna, f"/new {TYPED}")
    await club.say(anna, "/rules save Friday")
    await club.say(anna, "/stop")
    club.group.upgrade()
    await club.settle()
    await club.say(boris, "/new friday")
    assert (await club.table()).rules == FRIDAY[0]
    for keeper in club.services.seating.keepers:
        await keeper.erase(anna.id)
    stored = [each.body async for each in club.services.documents.store.scan("rulesets:")]
    assert len(stored) == 1 and "Friday" in stored[0] and str(anna.id) not in stored[0]


async def test_a_tournament_takes_a_set_without_its_stake(club):
    await rule_sets.save(club.services.documents, club.group.id, named("Пятница"))
    await club.say(club.people[0], "/tournament пятница deals=6")
    opened = await tournaments_of(club.services.study).latest(club.group.id)
    assert (opened.rules.convention, opened.rules.stake, opened.tempo.deals) == ("leningrad", 0, 6)


@pytest.mark.parametrize(("typed", "deals"), [("пятница", USUAL_BOARDS), ("пятница 6", 6)])
async def test_a_sets_pool_is_not_a_tournaments_number_of_deals(club, typed, deals):
    await rule_sets.save(club.services.documents, club.group.id, named("Пятница", Rules(target=20), Tempo()))
    await club.say(club.people[0], f"/tournament {typed}")
    assert (await tournaments_of(club.services.study).latest(club.group.id)).tempo.deals == deals


async def test_sets_come_back_from_a_backup(tmp_path):
    async with running_core(tmp_path / "lost") as lost, running_core(tmp_path / "new") as new:
        await rule_sets.save(lost.documents, -1, named("Пятница"))
        with (tmp_path / "backup").open("w+b") as file:
            await write_backup(lost.documents.store, file)
            file.seek(0)
            await restore_backup(new.documents.store, file, overwrite=False)
        assert (await rule_sets.saved_in(new.documents, -1)).sets == [named("Пятница")]


async def test_at_the_card_table_a_set_is_named_and_chosen(tmp_path):
    async with open_card_club(tmp_path) as club:
        await club.say(club.people[0], f"/new {TYPED}")
        page = await club.page(club.people[0], (await club.table()).id)
        await page.tap("💾", "Сохранить правила")
        field = next(block["field"] for block in page.panel["blocks"] if "field" in block)
        assert not await page.do(field["do"] + "На даче")
        assert not await page.do(":rules stake=5")
        await page.show(next(each["open"] for each in controls_in(page.scene) if "💾" in each["label"]))
        assert not await page.tap("На даче", "Играть по этим")
        assert (await club.table()).rules.stake == Decimal("0.5")
