"""The state that the bot's side and the people's side of the sandbox share."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from bot.sandbox.clock import Clock
from bot.sandbox.faults import Faults
from bot.sandbox.journal import Journal
from bot.sandbox.limits import FloodControl, Limits
from bot.sandbox.presses import Presses
from bot.sandbox.profile import Profile
from bot.sandbox.updates import Updates
from bot.sandbox.webhook import Webhook
from bot.sandbox.wire import Json

if TYPE_CHECKING:
    from bot.sandbox.chats import Chat
    from bot.sandbox.messages import Attachment
    from bot.sandbox.people import Person


class World:
    def __init__(self, bot_id: int, username: str, limits: Limits, history: int, log_size: int) -> None:
        self.bot: Json = {"id": bot_id, "is_bot": True, "first_name": "Preferans", "username": username}
        self.username = username
        self.history = history
        self.polled = False
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}  # an upgraded group is here under both its ids
        self.files: WeakValueDictionary[str, Attachment] = WeakValueDictionary()  # kept while a message shows them
        self.serials = itertools.count(1)
        self.clock = Clock()
        self.faults = Faults()
        self.flood = FloodControl(limits, self.clock)
        self.journal = Journal(log_size)
        self.presses = Presses(self.clock, first_id=4_000_000_000_000_000_001)
        self.profile = Profile()
        self.updates = Updates(self.clock, self.faults)
        self.webhook = Webhook(self.updates, self.clock, self.journal.wake)
