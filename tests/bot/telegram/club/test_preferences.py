from bot.tables.model import Preferences
from tests.support.buttons import live
from tests.support.secrecy import cards_in


async def test_settings_are_kept_and_reach_a_running_game_and_the_next(club, rigged):
    first, second, _third = await club.start(options="2")
    first.open((await club.say(first, "/settings")).buttons[0])
    await club.settle()
    for label in ("Контурные: ♤ ♧", "Без подсказок", "Быстро", "Единственную — за меня"):
        await first.press(first.chat.last, label)
        await club.settle()
        assert first.chat.last.button(f"✓ {label}")
    assert ("♤" in live(first.chat).text, "♤" in live(second.chat).text) == (True, False)
    assert "♠" not in (await club.say(first, "/solve", first.chat)).text
    for junk in ("o:speed:warp", "o:nothing:1", "o:hints"):
        assert (await first.forge(first.chat.last, junk)).text
    await club.declare("8s", "pass", "pass")
    await club.press(first, "rematch")
    chosen = Preferences(outline_suits=True, hints=False, speed="fast", auto_play=True)
    assert (await club.table()).personal[first.id].preferences == chosen


async def test_the_drawn_layout_is_a_tap_away_in_open_play(club, rigged):
    first, *_ = await club.declare("6s", "pass", "whist", "open")
    for chat in (first.chat, club.group):
        await club.press(first, "layout", chat)
    assert first.chat.last.photo.data != club.group.last.photo.data
    assert [len(cards_in(chat.last.text)) for chat in (first.chat, club.group)] == [30, 20]
