"""Three people who see only their chats, press each button once, and remember what they pressed.

Nobody ever presses again, so a lost move hangs the game, and `settle` finds any other difference in the record.
"""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from bot.display.refusals import store_down_text
from bot.sandbox import Message, Person
from engine.deal.deal import Deal
from engine.moves import Move
from engine.records.checks import recorded_layout
from engine.records.replay import score_record
from engine.records.text import read_record
from engine.score.series import Series
from engine.score.sheet import whole
from tests.support.buttons import action, moves, plausible
from tests.support.processes import PATIENCE

_serials = count(1)


class Turn(NamedTuple):
    person: Person
    message: Message

    @property
    def deal(self):
        return int(re.search(r" · deal (\d+)", self.message.text)[1])

    @property
    def choice(self):
        """The same for every copy of one keyboard, and different for any other."""
        return frozenset(button.data for button in moves(self.message))


class Company:
    def __init__(self, stage, people=None, *, title="Club", seed=1, patience=PATIENCE, forum=False):
        self.stage, self.random, self.patience = stage, Random(seed), patience
        self.people = people or [newcomer(stage) for _ in range(3)]
        self.group = stage.sandbox.group(title, self.people, forum=forum)
        self.topic = self.group.open_topic("Cards") if forum else None
        self.table = None  # its id, as the buttons give it
        self.chats = [self.group, *(person.chat for person in self.people)]
        self.presses, self.choose = [], plausible
        self._made, self._answered = defaultdict(list), set()
        self._changed = asyncio.Event()
        for chat in self.chats:
            stage.watchers[chat].append(lambda message: self._changed.set())

    async def until(self, condition, seconds=None):
        try:
            async with asyncio.timeout(seconds or self.patience):
                while not (result := condition()):
                    self._changed.clear()
                    await self._changed.wait()
                return result
        except TimeoutError:
            screens = "\n".join(repr(chat.last) for chat in self.chats)
            raise TimeoutError(f"the table hangs:\n{screens}\n{self.stage.bot.log}") from None

    def say(self, person, text):
        person.say(text, self.group, topic=self.topic)

    def posts(self, words):
        return [message for message in self.group.messages if message.from_bot and words in message.text]

    def screen(self, chat):
        """The lowest message with this table's buttons, which is the one that a person looks at."""
        own = f"t:{self.table}:"
        return next((m for m in reversed(chat.messages) if any(own in (b.data or "") for b in m.buttons)), None)

    async def open(self, options="sochi 50"):
        self.say(self.people[0], f"/new {options}")
        lobby = await self.until(lambda: self.group.live)
        self.table = lobby.button("join").data.split(":")[1]
        return lobby

    async def start(self, options="sochi 50"):
        await self.open(options)
        for person in self.people[1:]:
            self.say(person, "/join")
        await self.until(lambda: any(all(p.name in m.text for p in self.people) for m in self.posts("")))
        self.say(self.people[0], "/go")
        await self.until(lambda: self.posts("deal 1"))
        return self

    def turn(self):
        turns = (Turn(person, self.screen(person.chat)) for person in self.people if not person.chat.blocked)
        return next((turn for turn in turns if turn.choice and turn.choice not in self._answered), None)

    async def next_turn(self):
        return await self.until(self.turn)

    def press(self, turn):
        button = self.choose(moves(turn.message), self.random)
        self._answered.add(turn.choice)
        if not action(button).startswith("pick"):
            self._made[turn.deal].append(action(button))
        self.presses.append(turn.person.press(turn.message, button, timeout=self.patience))
        return self.presses[-1]

    async def move(self, times=1):
        for _ in range(times):
            self.press(await self.next_turn())

    async def play(self, deals=None, think=0):
        """Until that many deals are over, by default the one in progress, or the pulka is."""
        deals = deals or max(self._made, default=1)
        while isinstance(turn := await self.until(lambda: self.turn() or self.posts("Settlement")), Turn):
            if turn.deal > deals:
                return
            await asyncio.sleep(self.random.uniform(0, 2 * think))
            self.press(turn)

    async def finish(self):
        await self.play()
        return await self.settle()

    async def settle(self):
        """Agree to stop, and compare what was pressed, what is exported and what was posted. Returns the record."""
        if not self.posts("Settlement"):
            # The first to ask is then asked too, unless nothing had been played in the deal.
            for person in self.people:
                self.say(person, "/stop")
            asker = self.people[0]
            if not isinstance(asked := await self.until(lambda: self.posts("Settlement") or self._asked(asker)), list):
                asker.press(asked, "yes", timeout=self.patience)
        await self.until(lambda: self.posts("Settlement"))
        export = (await self.ask("/export", lambda message: message.document)).document.data.decode()
        record, score = read_record(export), score_record(export)
        self._check_moves(record)
        assert score.finished and not score.warnings
        for post in self.posts("Settlement"):
            text = post.text.replace("−", "-")
            posted = [int(re.search(rf"{name}: ([+-]?\d+) whist", text)[1]) for name in score.players]
            assert posted == list(whole(score.results))
        assert {press.answer.text for press in self.presses if press.answer} <= {"", store_down_text()}
        return record

    def _asked(self, person):
        screen = self.screen(self.group)
        return screen and f"Waiting for: {person.name}\n" in screen.text and screen

    async def ask(self, command, is_reply):
        """A crash may lose a reply, and then a person asks again."""
        asked = self.stage.sandbox.now()

        def reply():
            return next((m for m in reversed(self.posts("")) if m.time > asked and is_reply(m)), None)

        for _ in range(self.patience // 3):
            self.say(self.people[0], command)
            with suppress(TimeoutError):
                return await self.until(reply, 3)
        raise TimeoutError(f"{command} gets no reply")

    async def games_counted(self):
        """How many games /stats gives each player in the group's league."""
        league = await self.ask("/stats", lambda message: "League" in message.text)
        return [int(re.search(rf"{person.name}\D.*?(\d+) game", league.text)[1]) for person in self.people]

    def _check_moves(self, record):
        assert sorted(self._made) == list(range(1, len(record.deals) + 1))
        series = Series.start(len(record.players), record.deals[0].dealer)
        for number, written in enumerate(record.deals, 1):
            terms = series.terms(record.rules)
            deal, chosen = Deal.start(terms, recorded_layout(written, terms)), []
            for move in written.moves:
                chosen += [] if deal.forced_move else [str(Move.parse(move))]
                deal = deal.after(move)
            made = self._made[number]
            assert chosen[: len(made)] == made, f"deal {number}: pressed {made}, recorded {chosen}"
            # The bot plays out a deal whose remaining cards cannot matter.
            assert all(move.startswith("play") for move in chosen[len(made) :]), (number, made, chosen)
            series = series.after(record.rules, deal.outcome)


def newcomer(stage, started=True):
    person = stage.sandbox.person(f"Player{next(_serials)}x", language="en")
    if started:
        person.say("/start")
    return person
