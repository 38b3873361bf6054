"""A strict local Bot API server with a chat page, for the demo, tests and benchmarks."""

from bot.sandbox.chats import Chat, PrivateChat
from bot.sandbox.demo import Demo
from bot.sandbox.faults import Fault
from bot.sandbox.groups import Group
from bot.sandbox.journal import Call
from bot.sandbox.limits import UNLIMITED, Limits
from bot.sandbox.messages import Attachment, Message, SentButton
from bot.sandbox.people import Person
from bot.sandbox.presses import Press, PressAnswer
from bot.sandbox.server import Sandbox, set_up_demo

__all__ = [
    "UNLIMITED",
    "Attachment",
    "Call",
    "Chat",
    "Demo",
    "Fault",
    "Group",
    "Limits",
    "Message",
    "Person",
    "Press",
    "PressAnswer",
    "PrivateChat",
    "Sandbox",
    "SentButton",
    "set_up_demo",
]
