"""What a page cannot do: change what is not its viewer's to change, or be a burden to anyone else."""

import asyncio
import logging
import time
from contextlib import suppress

import pytest
from prometheus_client import REGISTRY

from bot.miniapp import line, presenter, switchboard
from bot.miniapp.requests import MAX_BYTES
from bot.miniapp.sign_in import MAX_AGE_SECONDS
from bot.miniapp.site import PAGE
from bot.runtime.rate_limit import RateLimit
from bot.telegram.inbound import listener
from tests.support.card_table import Page, init_data, open_card_club
from tests.support.processes import eventually

pytestmark = pytest.mark.usefixtures("rigged")


@pytest.fixture
def closed():
    """How many sockets have closed for a cause since the test began."""

    def counts():
        samples = (sample for metric in REGISTRY.collect() for sample in metric.samples)
        return {each.labels["cause"]: each.value for each in samples if each.name == "preferans_sockets_closed_total"}

    before = counts()
    return lambda cause: counts().get(cause, 0) - before.get(cause, 0)


def kinds(page):
    return [reply["type"] for reply in page.received]


async def test_forged_or_aged_launch_data_gets_a_last_word_and_nothing_else(club):
    anna, token = (await club.start())[0], club.sandbox.token
    for signed, words in (
        (init_data("1:another", anna), "from Telegram"),
        (init_data(token, anna, age=MAX_AGE_SECONDS + 60), "open too long"),
    ):
        page = await Page(club.session, club.address, signed).open()
        assert page.closed and kinds(page) == ["fatal"] and words in page.received[0]["text"]


async def test_a_forged_or_stale_command_changes_nothing(club):
    people = await club.start()
    first, second = await club.page(people[0]), await club.page(people[1])
    old = first.scene["deal"]["token"]
    watcher = await club.page(club.admin, first.scene["table"])
    assert not await first.move("bid 6s")
    await club.settle()
    before, token = await club.document(), first.scene["deal"]["token"]
    for page, command in (
        (first, f"{token}:pass"),
        (watcher, f"{token}:pass"),
        (watcher, ":away"),
        (watcher, f"1:reveal {club.admin.id}"),
        (second, f"{old}:pass"),
        (second, f"{token}:bid 6s"),
        (second, f"{token}:play As"),
        *((second, junk) for junk in ("", ":go", ":standin 99", "9:see 9", ":rules \0", "prefer:x=1", "x" * 300)),
    ):
        assert await page.do(command), command
    await second.send(type="do", id="elsewhere", table="another", do=f"{token}:pass")
    await second.until(lambda: second.received[-1].get("id") == "elsewhere")
    assert second.received[-1]["refusal"]
    assert await club.document() == before


async def test_a_command_that_is_repeated_after_a_reconnection_is_done_once_and_its_id_is_no_one_elses(club):
    people = await club.start()
    first, second = await club.page(people[0]), await club.page(people[1])
    move = f"{first.scene['deal']['token']}:bid 6s"
    for _ in range(8):  # more than a person may say at once
        assert not await first.do(move, id="move")
        assert not await first.do("привет", id="word", type="say")
        await first.close()
        await first.open()
    assert not await second.do(f"{second.scene['deal']['token']}:pass", id="move")
    table = await club.table()
    assert table.current.moves == ("bid 6s", "pass") and len(table.talk) == 1


async def test_a_move_is_made_though_the_page_closes_right_after_it(club):
    people = await club.start()
    first, second = await club.page(people[0]), await club.page(people[1])
    await first.send(type="do", id="last", table=first.scene["table"], do=f"{first.scene['deal']['token']}:pass")
    await first.close()
    assert await second.until(lambda: second.moves)


async def test_half_an_emoji_is_refused_rather_than_sent_again_for_ever_and_talk_has_a_limit(club):
    page = await club.page((await club.start())[0])
    assert await page.say("ход \ud83d") and await page.say("я" * 301)
    assert [bool(await page.say("да")) for _ in range(6)] == [False] * 5 + [True]


async def test_no_name_of_a_panel_or_a_table_does_harm(club):
    page = await club.page((await club.start())[0])
    for name in (" ", "why", "why 0", "why ²", "why " + "9" * 50, "offer 1 x", "pulka 1", "__class__"):
        assert await page.show(name) is None
    for table in ("../uptime", "a:b", "é", "x" * 600):
        assert (await club.page(club.people[0], table)).home


@pytest.mark.parametrize("signed_in", [False, True])
async def test_junk_closes_the_socket_without_a_line_in_the_log(club, caplog, closed, signed_in):
    junk = ["{", "[]", '{"type": "do"}', "[" * 5000, b"\0", '{"type": "ping"}' + " " * MAX_BYTES]
    with caplog.at_level(logging.INFO):
        for each in junk:
            async with club.session.ws_connect(club.address + "ws") as sent:
                if signed_in:
                    await sent.send_json({"type": "hello", "initData": init_data(club.sandbox.token, club.admin)})
                await (sent.send_str(each) if isinstance(each, str) else sent.send_bytes(each))
                assert signed_in | (not [reply async for reply in sent])
    assert closed("junk") == len(junk)
    assert not [record for record in caplog.records if "is running" not in record.message]


async def test_a_socket_that_says_nothing_is_closed(club, monkeypatch, closed):
    monkeypatch.setattr(switchboard, "_HELLO_SECONDS", 0.05)
    async with club.session.ws_connect(club.address + "ws") as silent:
        assert not [reply async for reply in silent]
    assert closed("silent") == 1


async def test_a_page_stays_while_it_answers_the_servers_pings_and_its_chat_takes_over_when_it_stops(club, monkeypatch):
    monkeypatch.setattr(line, "_HEARTBEAT_SECONDS", 0.4)
    people = await club.start()
    async with club.session.ws_connect(club.address + "ws", autoping=False) as locked_phone:
        await locked_phone.send_json({"type": "hello", "initData": init_data(club.sandbox.token, people[0])})
        while (message := await locked_phone.receive()).type.name != "PING":
            pass
        await locked_phone.pong(message.data)
        assert (await locked_phone.receive()).type.name == "PING"
        await people[0].chat.until(lambda: club.on_turn() is people[0])


async def test_strangers_from_the_players_own_address_neither_push_them_out_nor_keep_them_out(tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "_MAX_CONNECTIONS", 4)
    async with open_card_club(tmp_path) as club:
        people = await club.start()
        early = [await club.page(people[0]) for _ in range(5)]
        strangers = [await club.session.ws_connect(club.address + "ws") for _ in range(12)]
        late = await club.page(people[1])
        assert not await early[0].move("pass") and await late.until(lambda: late.moves)
        assert not any(page.closed for page in early)
        await asyncio.gather(*(each.close() for each in strangers))


async def test_a_persons_oldest_page_makes_room_and_a_full_server_asks_for_patience(tmp_path, monkeypatch, closed):
    monkeypatch.setattr(switchboard, "_MOST_SOCKETS", switchboard.MOST_OF_ONE_PERSON + 1)
    async with open_card_club(tmp_path) as club:
        oldest, *others = [await club.page(club.admin) for _ in range(switchboard.MOST_OF_ONE_PERSON + 1)]
        await oldest.until(lambda: oldest.closed)
        assert kinds(oldest)[-1] == "fatal" and not any(page.closed for page in others)
        await eventually(lambda: REGISTRY.get_sample_value("preferans_sockets") == len(others), "the count")
        last, refused = await club.page(club.people[0]), await club.page(club.people[1])
        assert last.home and refused.closed and not refused.received and closed("busy") == 1
        async with club.session.get(club.address.replace("/app/", "/metrics")) as metrics:
            assert f"preferans_sockets {len(others) + 1}.0" in await metrics.text()


async def test_a_flood_of_panels_is_read_at_one_persons_pace_while_the_others_play_on(club, monkeypatch):
    monkeypatch.setattr(switchboard, "_COSTLY", RateLimit(5, 1))
    people = await club.start()
    first, *flooders = [await club.page(person) for person in (people[0], people[2], people[2])]
    began = time.monotonic()
    for page in flooders * 20:
        await page.send(type="open", panel="pulka")
    await eventually(lambda: sum(kinds(page).count("panel") for page in flooders) >= 5, "the burst")
    assert not await first.move("pass")
    await flooders[0].until(lambda: flooders[0].scene["version"] == first.scene["version"])
    assert sum(kinds(page).count("panel") for page in flooders) <= 5 + time.monotonic() - began
    monkeypatch.setattr(switchboard, "_COSTLY", RateLimit(100, 0.001))  # or closing would wait its turn


async def test_a_page_that_does_not_read_holds_up_nobody_and_is_cut_off(club, monkeypatch, closed):
    monkeypatch.setattr(line, "_SEND_SECONDS", 0.3)
    people, welcome = await club.start(), presenter.welcome
    first = await club.page(people[0])
    monkeypatch.setattr(presenter, "welcome", lambda *given: welcome(*given) | {"more than fits": "x" * 20_000_000})
    async with club.session.ws_connect(club.address + "ws", max_msg_size=0) as deaf:
        deaf._response.connection.transport.pause_reading()
        await deaf.send_json({"type": "hello", "initData": init_data(club.sandbox.token, people[1])})
        assert not await first.move("pass")
        await eventually(lambda: closed("unread"), "the socket to be given up")
        await eventually(lambda: club.on_turn() is people[1], "his chat to take over")
        with suppress(ConnectionError):
            deaf._response.connection.transport.abort()


async def test_a_ping_is_answered_while_a_command_is_slow(club):
    page = await club.page((await club.start())[0])
    async with club.services.documents.lock((await club.document()).key):
        moving = asyncio.create_task(page.move("pass"))
        await asyncio.sleep(0)
        await page.send(type="ping")
        await page.until(lambda: "pong" in kinds(page))
    assert not await moving


async def test_a_table_that_a_newer_version_has_written_sends_its_pages_home(tmp_path):
    async with open_card_club(tmp_path) as club:
        page = await club.page((await club.start())[0])
        await club.settle()
        found = await club.document()
        assert await club.services.documents.store.put(found.key, '{"format": 99}', found.revision)
        assert await page.until(lambda: page.home)


async def test_every_file_is_served_under_a_policy_that_allows_nothing_foreign_or_inline(club):
    sandbox = [club.sandbox.url, club.sandbox.url.replace("127.0.0.1", "localhost")]
    for name in ("", *(path.name for path in PAGE.iterdir() if path.is_file())):
        async with club.session.get(club.address + name) as reply:
            policy = dict(part.strip().split(" ", 1) for part in reply.headers["Content-Security-Policy"].split(";"))
            assert policy.pop("frame-ancestors").split() == ["https://web.telegram.org", *sandbox]
            assert policy["default-src"] == policy["base-uri"] == "'none'"
            assert set(policy.values()) == {"'none'", "'self'"}
            assert reply.headers["X-Content-Type-Options"] == "nosniff" and "Set-Cookie" not in reply.headers
            assert await reply.read() == (PAGE / (name or "index.html")).read_bytes()
        async with club.session.get(club.address + name, headers={"If-None-Match": reply.headers["ETag"]}) as again:
            assert again.status == 304
    async with club.session.get(club.address + "..%2Fsite.py") as reply:
        assert reply.status == 404
