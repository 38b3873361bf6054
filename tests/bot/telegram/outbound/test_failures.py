import pytest
from telegram.error import BadRequest, Forbidden

from bot.telegram.outbound.failures import MAX_WAIT_SECONDS, DeliveryError, Failure


@pytest.mark.parametrize("kind", [BadRequest, Forbidden])
@pytest.mark.parametrize(
    ("words", "failure"),
    [
        ("have no write access to the chat", Failure.MUTED),
        ("CHAT_RESTRICTED", Failure.MUTED),
        ("CHAT_SEND_PLAIN_FORBIDDEN", Failure.MUTED),
        ("CHAT_SEND_PHOTOS_FORBIDDEN", Failure.NO_MEDIA),
        ("CHAT_SEND_DOCS_FORBIDDEN", Failure.NO_MEDIA),
        ("CHAT_SEND_MEDIA_FORBIDDEN", Failure.NO_MEDIA),
    ],
)
def test_every_way_of_saying_that_the_bot_may_not_post(kind, words, failure):
    assert DeliveryError.of(kind(f"Bad Request: {words}")).failure is failure


async def test_a_settlement_arrives_once_the_bot_may_post_again_though_nobody_tells_it(club, rigged, monkeypatch):
    monkeypatch.setattr("bot.telegram.outbound.failures._TRIES", 2)  # for a message that is wrong in itself
    people = await club.declare("7s", "pass", "pass")
    club.group.refuses_posts = "CHAT_RESTRICTED"
    for person in people:
        await club.say(person, "/stop")
    for _ in range(3):
        await club.wait(MAX_WAIT_SECONDS)
    club.sandbox.refusals.clear()
    club.group.refuses_posts, posted = None, club.group.last
    await club.wait(MAX_WAIT_SECONDS)
    assert any(message.photo and message.id > posted.id for message in club.group.messages)
