import pytest

from bot.dialogs import routes
from bot.dialogs.frame import Choice, Dialog, Screen
from bot.dialogs.groups import group_of
from bot.sandbox import Fault
from bot.tables.model import Room


@pytest.fixture
def board(monkeypatch):
    """A dialog that shows whatever is written on it, to its group's members."""
    written = ["one"]

    async def show(caller, word):
        group = await group_of(caller, word)
        return Screen("", f"{written[-1]} in {group.id}", [[Choice("Again", go=f"board_{word}")]])

    monkeypatch.setitem(routes.DIALOGS, "board", Dialog(show, in_groups=True))
    return written


def texts(chat):
    return [message.text.split()[0] for message in chat.messages if message.from_bot]


async def post(club, **how):
    await club.services.study.posts.post("news", Room(club.group.id), f"board_{club.group.id}", **how)
    await club.settle()


async def test_a_post_is_sent_once_and_a_later_edition_edits_or_replaces_it(club, board):
    await post(club)
    first = club.group.last
    board.append("two")
    await post(club)
    assert texts(club.group) == ["one"]
    await post(club, edition=2)
    assert (texts(club.group), club.group.last.id) == (["two"], first.id)
    board.append("three")
    await club.services.study.posts.refresh("news", anew=True)
    await club.settle()
    assert texts(club.group) == ["three"]
    assert club.group.last.id > first.id


async def test_a_post_outlasts_a_failed_call_a_deleted_message_and_its_groups_new_id(club, board):
    club.sandbox.faults.next(Fault.SERVER_ERROR, "sendMessage")
    await post(club)
    club.group.delete(await club.group.until(lambda: club.group.live))
    board.append("two")
    await post(club, edition=2)
    assert texts(club.group) == ["two"]
    club.group.upgrade()
    board.append("three")
    await club.services.study.posts.refresh("news")
    await club.settle()
    assert club.group.last.text == f"three in {club.group.id}"
    club.sandbox.refusals.clear()


async def test_a_groups_screen_opens_in_private_for_its_members_alone(club, board):
    anna, stranger = club.people[0], club.sandbox.person("Чужой", started=True)
    link = f"/start board_{club.group.id}"
    assert (await club.say(anna, link, anna.chat)).text == f"one in {club.group.id}"
    assert "только для участников" in (await club.say(stranger, link, stranger.chat)).text
    club.group.hidden_members = True
    assert "Я не вижу" in (await club.say(anna, link, anna.chat)).text
    await club.say(anna, "/help")
    assert (await club.say(anna, link, anna.chat)).text == f"one in {club.group.id}"
    club.sandbox.refusals.clear()


async def test_a_persons_only_club_opens_at_once_and_is_still_one_as_a_supergroup(club):
    anna = club.people[0]
    assert "Мои клубы" in (await club.say(anna, "/start club", anna.chat)).text
    await club.say(anna, "/help")
    club.group.upgrade()
    await club.say(anna, "/help")
    assert (await club.say(anna, "/start club", anna.chat)).text.startswith("Клуб")
