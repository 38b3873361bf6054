"""The data of a table's buttons, `t:TABLE:TOKEN:ACTION`: a command's text, or an action of the chat's own."""

from dataclasses import dataclass
from enum import Enum

from bot.display.card_buttons import NOTHING
from bot.tables import command_text
from bot.tables.commands import Command
from bot.tables.refusals import RefusedError, Why
from bot.telegram.page import Button, Style
from engine.cards import Card
from engine.errors import NotationError


class ChatAction(Enum):
    NOTHING = NOTHING
    SHOW_PULKA = "pulka"
    SHOW_LAYOUT = "layout"
    SHOW_SEATS = "seats"
    ADVISE = "hint"
    PLAY_HERE = "here"


@dataclass(frozen=True, slots=True)
class OpenMenu:
    name: str = ""  # none closes it


@dataclass(frozen=True, slots=True)
class MarkCard:
    turn: str
    card: Card
    mark: bool


@dataclass(frozen=True, slots=True)
class PressKey:
    """On the lobby's keypad."""

    key: str


@dataclass(frozen=True, slots=True)
class PassOn:
    """The answer to whether a player's text is for the table."""

    token: str
    yes: bool


Action = Command | ChatAction | OpenMenu | MarkCard | PressKey | PassOn

_CHAT_ACTIONS = {action.value: action for action in ChatAction}


def button(table_id: str, text: str, action: Action, style: Style | None = None) -> Button:
    return worded_button(table_id, text, *_write(action), style)


def worded_button(table_id: str, text: str, token: str, words: str, style: Style | None = None) -> Button:
    return Button(text, f"t:{table_id}:{token}:{words}", None, style)


def setting_button(table_id: str, text: str, name: str, value: object) -> Button:
    return worded_button(table_id, text, "", command_text.setting_words(name, value))


def _write(action: Action) -> tuple[str, str]:
    match action:
        case Command():
            return command_text.write(action)
        case ChatAction():
            return "", action.value
        case OpenMenu(name):
            return "", f"menu {name}".strip()
        case MarkCard(turn, card, mark):
            return turn, f"{'pick' if mark else 'unpick'} {card}"
        case PressKey(key):
            return "", f"key {key}"
        case PassOn(token, yes):
            return token, "say" if yes else "unsay"


def read(token: str, words: str) -> Action:
    match words.split():
        case ["menu", *name]:
            return OpenMenu(" ".join(name))
        case ["pick" | "unpick" as verb, card]:
            try:
                return MarkCard(token, Card.parse(card), verb == "pick")
            except NotationError:
                raise RefusedError(Why.STALE) from None
        case ["key", key]:
            return PressKey(key)
        case ["say" | "unsay" as answer]:
            return PassOn(token, answer == "say")
    return _CHAT_ACTIONS.get(words) or command_text.read(token, words)
