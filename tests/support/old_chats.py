"""The chats and the stores that a release left when it was stopped, and people who see only those chats.

A folder of samples holds one moment three times over: `preferans.sqlite3`, `redis.json` (every raw key) and
`preferans.backup`. Its `chats.json` has the people, the groups, the bot's messages in them, and for each scene:

    chat, topic, table    where it is played, and the id that its buttons carry
    people                in the order of the hands, the dealer last; in a lobby, the opener first
    moves, hash           of the deal in progress
    export                the record of the finished deals, as that release wrote it
"""

import asyncio
import json
import shutil
import time
from itertools import count

from bot.sandbox import Attachment, SentButton
from bot.sandbox.markup import parse_html
from engine import Rules
from tests.support.buttons import action, moves
from tests.support.processes import later_by

PATIENCE = 20
_SERIALS = 1_000_000  # the sandbox makes a person's or a group's id from a round number and a serial
_SHORTEST_WAY = ("bid 6s", "pass", "discard", "pick", "declare")  # to the end of a deal


def fill_data_dir(samples, data_dir):
    data_dir.mkdir()
    shutil.copyfile(samples / "preferans.sqlite3", data_dir / "preferans.sqlite3")


def fill_redis(samples, client):
    for key, value in _read(samples / "redis.json").items():
        if value["type"] == "hash":
            client.hset(key, mapping=value["content"])
        else:
            client.zadd(key, value["content"])
    # Leases and budgets go by Redis's own clock, and lapse within seconds, unless that clock is behind the samples.
    receipts = client.keys("*:receipts")
    if time.time() < 5 + max(client.zrange(key, -1, -1, withscores=True)[0][1] for key in receipts) / 1000:
        client.delete("preferans:{budgets}", *client.keys("*:leases"))


def offered(message):
    """What its callback buttons ask for."""
    return [action(button) for button in (message.buttons if message else ()) if button.data]


class OldChats:
    """Puts the chats into an empty sandbox, under the ids that they had."""

    def __init__(self, samples, sandbox, restored=False):
        self.restored = restored  # from the backup, after which the bot sends every live message afresh
        self.sandbox, self._saved = sandbox, _read(samples / "chats.json")
        self.people, self.chats, self.messages = {}, {}, {}
        for saved in self._saved["people"]:
            sandbox.world.serials = count(saved["id"] % _SERIALS)
            person = sandbox.person(saved["name"], language=saved["language"], started=saved["started"])
            self.people[person.id], person.chat.blocked = person, saved["blocked"]
            self._fill(person.chat, saved)
        for saved in self._saved["groups"]:
            sandbox.world.serials = count(-saved["id"] % _SERIALS)
            group = sandbox.group(saved["title"], map(self.people.get, saved["members"]), forum=saved["forum"])
            for topic in saved["topics"]:
                group._last_id = topic - 1
                group.open_topic("Cards")
            self._fill(group, saved)
        sandbox.world.serials = count(_SERIALS // 2)
        sandbox.world.updates.pending.clear()
        # A table knows the ids of the updates that it has applied, and would take new ones for repeats.
        sandbox.restart_update_ids(self._saved["next_update"])

    def _fill(self, chat, saved):
        assert chat.id == saved["id"]
        for message in saved["messages"]:
            chat._last_id = message["id"] - 1
            chat.post(
                html=message["html"],
                **parse_html(message["html"])._asdict(),
                keyboard=tuple(tuple(map(_button, row)) for row in message.get("buttons", ())),
                photo=Attachment("old", "old.png", b"old", "image/png", 1, 1) if message.get("photo") else None,
                topic=message.get("topic"),
            )
        chat._last_id = saved["last_message"]
        self.chats[chat.id], self.messages[chat] = chat, chat.messages

    def clock(self, seconds):
        """The code of a process for which it is that long since the release stopped, whatever today's date."""
        return later_by(self._saved["stopped_at"] + seconds - time.time())

    def scene(self, name):
        return Scene(self, **self._saved["scenes"][name])

    def scenes(self):
        return map(self.scene, self._saved["scenes"])


def _with_later_options(record):
    """A record lists every option, and one that came after its release stands at its default."""
    return record | {"rules": Rules(convention=record["rules"]["convention"]).model_dump(mode="json") | record["rules"]}


class Scene:
    """One table. `old` and `press` know only the messages that the release left; the rest see the chats as they are."""

    def __init__(self, old_chats, chat, topic, table, people, moves=(), hash=None, export=None):
        self.sandbox, self.chat, self.topic, self.table = old_chats.sandbox, old_chats.chats[chat], topic, table
        self.people = [old_chats.people[user] for user in people]
        self.chats = list(dict.fromkeys([self.chat, *(person.chat for person in self.people)]))
        self.moves, self.hash, self.exported = list(moves), hash, export and _with_later_options(export)
        self.active = bool(hash or (table and not export))  # a game in progress, or a lobby
        self._old, self._answered = old_chats.messages, set()

    async def until(self, condition):
        try:
            return await self.sandbox.until(condition, PATIENCE)
        except TimeoutError:
            raise TimeoutError("\n".join(repr(chat.messages[-2:]) for chat in self.chats)) from None

    def _own(self, messages):
        return [m for m in messages if any((b.data or "").startswith(f"t:{self.table}:") for b in m.buttons)]

    def screens(self, chat):
        """The messages with this table's buttons, of which there should be one."""
        return self._own(chat.messages)

    def screen(self, chat):
        return next(reversed(self.screens(chat)), None)

    def old_screen(self, chat):
        return next(reversed(self._own(self._old[chat])), None)

    def old(self, chat, wanted):
        """The lowest old message with a button for this action, or with this callback data."""
        return next(m for m in reversed(self._old[chat]) if any(wanted in (b.data, action(b)) for b in m.buttons))

    def added(self, chat):
        known = {message.id for message in self._old[chat]}
        return [message for message in chat.messages if message.from_bot and message.id not in known]

    async def press(self, person, wanted, chat=None):
        """Press an old button, and return the pop-up's text."""
        message = self.old(chat or person.chat, wanted)
        if wanted in map(action, moves(message)):
            self._answered.add(_choice(message))
        return (await person.press(message, wanted, timeout=PATIENCE)).text

    async def offers(self, chat, wanted):
        """Wait for the table's message to have this button, and return the message."""
        return await self.until(lambda: wanted in offered(message := self.screen(chat)) and message)

    async def drops(self, chat, unwanted):
        return await self.until(lambda: unwanted not in offered(message := self.screen(chat)) and message)

    def result(self, number):
        """The announcements of that deal's result, which are known by their button for the review."""
        review, live = f"r:{self.table}:{number}", self.screens(self.chat)
        return [m for m in self.chat.messages if m not in live and any(b.data == review for b in m.buttons)]

    def _turn(self):
        screens = ((person, self.screen(person.chat)) for person in self.people)
        return next(((p, m) for p, m in screens if moves(m) and _choice(m) not in self._answered), None)

    async def play_until(self, done):
        """Go on with whatever buttons are offered now, by the shortest way."""
        while await self.until(lambda: done() or self._turn()) and not done():
            person, message = self._turn()
            self._answered.add(_choice(message))
            liked = (button for start in _SHORTEST_WAY for button in moves(message) if action(button).startswith(start))
            assert not (await person.press(message, next(liked, moves(message)[0]), timeout=PATIENCE)).text

    async def finish_deal(self, *further):
        """Check the record against the earlier deals, the old moves and these further ones; return this deal's."""
        earlier = self.exported["deals"]
        await self.play_until(lambda: self.result(len(earlier) + 1))
        record = await self.export()
        deal, expected = record["deals"][len(earlier)], [*self.moves, *further]
        assert record["deals"][: len(earlier)] == earlier
        assert (record["players"], record["rules"]) == (self.exported["players"], self.exported["rules"])
        assert (deal["hash"], deal["moves"][: len(expected)]) == (self.hash, expected)
        return deal

    async def ask(self, command, is_reply, person=None, chat=None):
        chat = chat or self.chat
        asked = (person or self.people[0]).say(command, chat, topic=self.topic if chat is self.chat else None)
        return await self.until(lambda: next((m for m in chat.messages if m.id > asked.id and is_reply(m)), None))

    async def export(self):
        return json.loads((await self.ask("/export", lambda message: message.document)).document.data)

    async def games_in_stats(self, person, chat):
        """The ids of the tables that /stats lists; it is asked until it has any."""

        def is_reply(message):
            return message.from_bot and not message.photo and not self._own([message])

        async with asyncio.timeout(PATIENCE):
            while not (stats := await self.ask("/stats", is_reply, person, chat)).buttons:
                await asyncio.sleep(0.1)
        await person.press(stats, "h:games:0", timeout=PATIENCE)
        games = await self.until(lambda: (now := chat.get(stats.id)).version > stats.version and now)
        return [action(button) for button in games.buttons if button.data.startswith("h:record:")]


def _read(file):
    return json.loads(file.read_text(encoding="utf-8"))


def _button(saved):
    return SentButton(saved["text"], saved.get("callback_data"), saved.get("url"), saved.get("style"))


def _choice(message):
    """The same for every copy of one keyboard, and different for any other."""
    return frozenset(button.data for button in moves(message))
