"""The state that the bot's side and the people's side of the sandbox share."""

from weakref import WeakValueDictionary

from bot.sandbox.chats import Messenger
from bot.sandbox.clock import Clock
from bot.sandbox.faults import Faults
from bot.sandbox.journal import Journal
from bot.sandbox.limits import FloodControl, Limits
from bot.sandbox.messages import Attachment
from bot.sandbox.presses import Presses
from bot.sandbox.profile import Profile
from bot.sandbox.updates import Updates
from bot.sandbox.users import ApiUser
from bot.sandbox.webhook import Webhook


class World(Messenger):
    def __init__(self, token: str, username: str, limits: Limits, history: int, log_size: int) -> None:
        bot = {"id": int(token.partition(":")[0]), "is_bot": True, "first_name": "Preferans", "username": username}
        clock, self.faults = Clock(), Faults()
        super().__init__(bot, history, clock, Journal(log_size), Updates(clock, self.faults))
        self.token = token
        self.username = username
        self.polled = False
        self.people: dict[int, ApiUser] = {}
        self.files: WeakValueDictionary[str, Attachment] = WeakValueDictionary()  # kept while a message shows them
        self.flood = FloodControl(limits, clock)
        self.presses = Presses(clock, first_id=4_000_000_000_000_000_001)
        self.profile = Profile()
        self.webhook = Webhook(self.updates, clock, self.journal.wake)
